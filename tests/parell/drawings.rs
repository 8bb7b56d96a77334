//! `table` and `tree`.

use crate::naive::Naive;
use crate::{algebrol, finish, parell};

fn squeezed(text: &str) -> Vec<String> {
    text.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ")).collect()
}

#[test]
fn the_tables_are_those_of_the_post() {
    let two = squeezed(&parell("table --takes 1-2").text());
    assert_eq!(two[3], "O 1 2 x 1 1/2 2 x 1 1/2 2 x 1 1/2 2 x 1 1/2 2 x");
    assert_eq!(two[4], "E x 1 2 x x 1 2 x x 1 2 x x 1 2 x x 1 2");
    let four = squeezed(&parell("table --takes 1-3 --rows 4 --counters 9").text());
    let expected = [
        "pile 1 2 3 4 5 6 7 8 9",
        "Pp - 2 - x - 1 - 3 -",
        "Ps - 1 - 3 - 2 - x -",
        "Sp x - 2 - 1 - 3 - x",
        "Ss 1 - 3 - x - 2 - 1",
    ];
    assert_eq!(four[2..7], expected);
}

#[test]
fn lost_cells_are_green_only_where_colour_is_wanted() {
    let table = "parell table --takes 1-3 --to 8";
    let coloured = finish(algebrol(table).env("CLICOLOR_FORCE", "1").env_remove("NO_COLOR")).text();
    assert_eq!(coloured.matches("\x1b[42m").count(), 4);
    assert!(!finish(algebrol(table).env_remove("CLICOLOR_FORCE")).text().contains('\x1b'));
}

#[test]
fn latex_holds_every_pile_once() {
    let short = parell("table --takes 1-2 --from 3 --to 5 --format latex").text();
    let rows = "pile & 3 & 4 & 5 \\\\\n\\hline\nO & \\textbf{x} & 1 & 1/2 \\\\\n";
    assert!(short.contains("{tabular}{|l|c|c|c|}") && short.contains(rows), "{short}");
    let long = parell("table --to 100 --format tex --blank").text();
    let headings = long.lines().filter_map(|line| line.strip_prefix("pile & "));
    let piles = headings.flat_map(|line| line.trim_end_matches(['\\', ' ']).split(" & "));
    assert!(piles.map(|pile| pile.parse::<u32>().unwrap()).eq(1..=100), "{long}");
    assert!(!long.contains("textbf"));
}

#[test]
fn a_b_file_is_one_row() {
    let terms = |flags: &str| {
        let file = parell(&format!("table --takes 1-3 --to 9 --format bfile {flags}")).text();
        assert!(file.is_ascii() && file.ends_with('\n'), "{file}");
        Vec::from_iter(file.lines().filter(|line| !line.starts_with('#'))).join(",")
    };
    assert_eq!(terms("--from 7"), "7 1,8 -1,9 -1");
    assert_eq!(terms("--term lost-piles"), "1 1,2 8,3 9");
    assert_eq!(terms("--rows 4 --term least-take"), "0 0,1 2,2 1,3 3,4 0");
    assert_eq!(terms("--rows 4 --row ps --term best-moves"), "1 1,2 1,3 1,4 0");
    parell("table --format bfile --row Sp").fails(2, "one of O, E");
    parell("table --format bfile --blank").fails(2, "--blank");
    parell("table --term value").fails(2, "need --format bfile");
}

#[test]
fn other_formats_hold_the_same_cells() {
    let table = |flags: &str| parell(&format!("table --takes 1-2 --from 3 --to 5 {flags}")).text();
    assert_eq!(table("--format csv"), "pile,3,4,5\nO,x,1,1 or 2\nE,2,x,x\n");
    assert!(table("--format markdown").contains("|---|:-:|:-:|:-:|\n| O | **x** | 1 | 1/2 |\n"));
    let svg = table("--format svg");
    assert_eq!((svg.matches(">x</text>").count(), svg.matches(">1/2</text>").count()), (3, 1));
    assert!(table("--json").contains(r#"{"value":"won","takes":[1,2]}"#));
    let drawn = parell("table --takes 2-4 --leftover stop --to 4 --format csv").text();
    assert_eq!(drawn.lines().last(), Some("E,draw,x,draw 2,draw 3"));
}

#[test]
fn a_blank_table_gives_nothing_away() {
    for format in ["text", "csv", "markdown", "svg"] {
        let blank = |goal: &str| {
            let flags = format!("--rows four --goal {goal} --blank --format {format}");
            parell(&format!("table {flags}")).text().replace(&format!("an {goal} total"), "")
        };
        assert_eq!(blank("even"), blank("odd"), "{format}");
    }
}

#[test]
fn a_wide_table_is_wrapped_without_losing_a_column() {
    let text = parell("table --to 100").text();
    let headings = text.lines().filter_map(|line| line.strip_prefix("pile"));
    let piles = headings.flat_map(str::split_whitespace).map(|pile| pile.parse::<u64>().unwrap());
    assert!(piles.eq(1..=100) && text.lines().all(|line| line.len() <= 120));
}

#[test]
fn a_tree_shows_take_pile_and_total() {
    let expected = "\
start: pile 3
├─ first takes 1?: pile 2, total 1
│  ├─ second takes 1?: pile 1, total 1
│  │  └─ first takes 1: pile 0, total 2  [first wins]
│  └─ second takes 2: pile 0, total 2  [second wins]
└─ first takes 2: pile 1, total 2
   └─ second takes 1: pile 0, total 1  [first wins]
";
    let tree =
        |format: &str| parell(&format!("tree --counters 3 --takes 1-2 --format {format}")).text();
    assert!(tree("text").ends_with(expected), "{}", tree("text"));
    assert_eq!(tree("dot").matches(" -> ").count(), 6);
    assert!(tree("dot").contains(r#"n4 [label="second takes 2\npile 0, total 2\nsecond wins""#));
    assert_eq!(
        (tree("svg").matches("<path").count(), tree("svg").matches(">pile ").count()),
        (6, 7)
    );
}

#[test]
fn trees_branch_as_they_should_and_are_measured_exactly() {
    for seed in 0..12 {
        let naive = Naive::random(seed, 4);
        let rules = naive.rules();
        let flags = format!("--{}", rules.to_string().replace(' ', " --"));
        for kind in ["", "--strategy"] {
            let command = format!("tree --counters {} {flags} {kind} --json", 9 + seed % 3);
            let nodes = parell(&command).objects();
            let owner = if nodes[0]["winner"] == "second" { 1 } else { 0 };
            for node in &nodes {
                let takes: Vec<_> =
                    nodes.iter().filter(|child| child["parent"] == node["id"]).collect();
                let legal = naive.legal(node["pile"].as_u64().unwrap());
                if !kind.is_empty() && node["depth"].as_u64().unwrap() % 2 == owner {
                    assert_eq!(takes.len(), legal.len().min(1), "{command}");
                    assert!(
                        takes.iter().all(|child| child["winner"] == node["winner"]),
                        "{command}"
                    );
                } else {
                    assert!(takes.iter().map(|child| child["take"].as_u64().unwrap()).eq(legal));
                }
            }
            let refusal = parell(&format!("{command} --max-nodes {}", nodes.len() - 1));
            refusal.fails(2, "nodes, and the limit is");
            assert!(refusal.err.replace(',', "").contains(&format!("has {} nodes", nodes.len())));
        }
    }
}

#[test]
fn a_tree_too_large_is_refused_with_its_size() {
    // With takes 1 and 2 the sizes are one less than Fibonacci numbers: F(53) - 1.
    parell("tree --counters 50 --takes 1-2").fails(2, "has 53,316,291,172 nodes");
    parell("tree --counters 10^18 --takes 1-10000").fails(2, "has at least");
    parell("tree --counters 10^18 --takes 1").fails(2, "at least 1,000,000,000,000,000,000 nodes");
    parell("tree --counters 999999999999 --takes 1-10000 --strategy").fails(2, "has at least");
    parell("tree --counters 2000 --takes 1").fails(2, "2,000 moves deep");
}
