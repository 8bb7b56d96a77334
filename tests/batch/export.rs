//! Censuses, and LaTeX tables and b-files of batches.

use crate::{Desk, column, forge, objects};

/// The lines of a b-file that are no comments, joined by commas.
fn terms(desk: &Desk, flags: &str, status: i32) -> String {
    let run = desk.run(&format!("export plan.toml --from out --format bfile {flags}"));
    let file = run.exits(status).stdout;
    assert!(file.is_ascii() && file.starts_with("# ") && file.ends_with('\n'), "{file}");
    Vec::from_iter(file.lines().filter(|line| !line.starts_with('#'))).join(",")
}

#[test]
fn a_census_counts_as_the_search_does() {
    let desk = Desk::new("kind = ['winner', 'census']\nheight = '0-2'\ndigits = ['0-2', '1,2']");
    desk.batch().exits(0);
    for rules in desk.results().chunks(18) {
        let (searched, counted) = rules.split_at(9);
        assert_eq!(column(counted, "winner"), column(searched, "winner"));
        for record in counted {
            let (roles, digits) = (record["roles"].as_str(), record["rules"]["digits"].as_str());
            let (height, roles, digits) = (&record["height"], roles.unwrap(), digits.unwrap());
            let find = format!("find --height {height} --roles {roles} --digits {digits} --json");
            let mut layers = record["census"].clone();
            for layer in layers.as_array_mut().unwrap() {
                layer.as_object_mut().unwrap().retain(|key, count| key == "empty" || *count != 0);
            }
            assert_eq!(layers, objects(&desk.run(&find).exits(0).stdout)[0]["by_empty"], "{find}");
        }
    }
    desk.batch().exits(0).says("0 jobs to run");
}

#[test]
fn a_census_reaches_every_report() {
    let desk = Desk::new("kind = 'census'\nheight = '0-1'\nops = '+'");
    desk.batch().exits(0);
    let csv = desk.read("out/results.csv");
    assert!(
        csv.contains("file,boards_positive,boards_first,boards_draw,boards_negative,"),
        "{csv}"
    );
    assert!(csv.lines().nth(1).unwrap().ends_with("done,positive,,,,10,,1,0,"), "{csv}");
    assert!(desk.read("out/results.md").contains("| 0 | negative-first | draw | 9 | 2 | 0 |\n"));
    assert_eq!(terms(&desk, "--only roles=positive-first --term draw", 0), "0 1,1 4");
    let layers = terms(&desk, "--only roles=positive-first --only height=1 --term positive", 0);
    assert_eq!(layers, "0 99,1 119,2 19,3 1");
    let journal = desk.read("out/journal/1-of-1.jsonl");
    desk.write("out/journal/other.jsonl", forge(&journal, "\"positive\":9", "\"positive\":8"));
    desk.run("merge plan.toml --out out").exits(1).says("1 conflict");
}

#[test]
fn a_census_is_of_whole_games_up_to_height_3() {
    Desk::new("kind = 'census'\nheight = 4")
        .batch()
        .exits(2)
        .says("`census` jobs go up to height 3");
    Desk::new("kind = 'census'\npositions = '1+_'").batch().exits(2).says("a whole game");
    let desk = Desk::new("kind = 'census'\nheight = 2\nroles = 'open'\nmemory = '1K'");
    desk.batch().exits(3).says("1 out-of-memory");
    assert_eq!(terms(&desk, "--term first", 3), "");
}

#[test]
fn latex_has_the_cells_of_the_markdown_table() {
    let desk = Desk::new("positions = ['_^_', '1?2']\nroles = ['positive-first', 'open']");
    desk.batch().exits(0);
    let latex = desk.run("export plan.toml --from out").exits(0).stdout;
    let rows = r"\begin{tabular}{lll}
\hline
position & positive-first & open \\
\hline
\texttt{\_\textasciicircum{}\_} & draw (\texttt{0} in cell 1) &";
    assert!(latex.contains(rows) && latex.ends_with("\\end{tabular}\n"), "{latex}");
    let markdown = desk.read("out/results.md");
    assert!(markdown.contains("| `_^_` | draw (`0` in cell 1) |"), "{markdown}");
}

#[test]
fn a_long_table_is_cut_into_pages_and_marks_what_is_missing() {
    let desk = Desk::new("game = 'parell'\ncounters = '1-79'");
    desk.batch().exits(0);
    desk.write("plan.toml", "game = 'parell'\ncounters = '1-80'");
    let latex = desk.run("export plan.toml --from out").exits(3).says("Not done: 1 job").stdout;
    assert_eq!((latex.matches("\\begin").count(), latex.matches("\\\\\n").count()), (3, 83));
    assert!(latex.contains("80 & unknown (missing)"), "{latex}");
}

#[test]
fn a_b_file_runs_over_the_one_number_that_varies() {
    let desk = Desk::new("game = 'parell'\ntakes = ['1-4', '1-2', '1-3']\ncounters = '1-9 step 2'");
    desk.batch().exits(0);
    assert_eq!(terms(&desk, "--only takes=1,2,3,4", 0), "0 -1,1 1,2 1,3 -1,4 1");
    assert_eq!(terms(&desk, "--only takes=1-4 --term least-take", 0), "0 0,1 2,2 4,3 0,4 2");
    assert_eq!(terms(&desk, "--only takes=1-4 --term best-moves", 0), "0 0,1 1,2 1,3 0,4 1");
    assert_eq!(terms(&desk, "--only counters=9 --term period", 0), "2 4,3 8,4 6");
    desk.run("export plan.toml --from out --format bfile --only takes=1-4").says("2*n + 1 is");

    let desk = Desk::new("kind = 'moves'\nheight = 0\ndigits = ['0-1', '0-2', '1-3']");
    desk.batch().exits(0);
    assert_eq!(terms(&desk, "--only roles=negative-first --term best-moves", 0), "1 1,2 1,3 0");
}

#[test]
fn a_b_file_ends_before_an_unknown_term() {
    let desk = Desk::new("roles = 'positive-first'\nheight = [0, 2]");
    desk.batch().exits(0);
    desk.write("plan.toml", "roles = 'positive-first'\nheight = '0-2'");
    assert_eq!(terms(&desk, "--term winner", 3), "0 1");
}

#[test]
fn what_is_no_sequence_is_refused() {
    let desk = Desk::new("height = [0, 1, 4]\nkind = 'winner'");
    desk.batch().exits(0);
    for (flags, cause) in [
        ("--format bfile", "differ in height, roles"),
        ("--format bfile --only roles=open", "1 is followed by 4"),
        ("--format bfile --only roles=open --term period", "does not find"),
        ("--term period", "needs --format bfile"),
        ("--only height=2", "no job"),
        ("--only takes=1", "one of kind, height, roles, digits"),
        ("--only open", "KEY=VALUE"),
    ] {
        let run = desk.run(&format!("export plan.toml --from out {flags}")).exits(2).says(cause);
        assert_eq!(run.stdout, "");
    }
    desk.run("export plan.toml --from nowhere").exits(2).says("no batch has run there");
}
