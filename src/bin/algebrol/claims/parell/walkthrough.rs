//! The post's walk through the four-row table for takes 1 to 3, cell by cell.

use algebrol::parell::{Layout, Value};

use super::lines::Says::{Gives, Lost, Take};
use super::lines::{self, Line, cell};
use super::solved::{SolvedGame, cell_name, name_of};
use super::{Finding, Report, Verdict, joined, slip};
use Verdict::{Confirmed, Refuted, Typo};

const K: u32 = 3;

/// A cell; the take that wins it, if the post says that one does; and the cell that this gives.
type Step = (&'static str, Option<u32>, Option<&'static str>);

const FIRST_CELLS: [Step; 6] = [
    ("1-Sp", None, None),
    ("1-Ss", Some(1), None),
    ("2-Pp", Some(2), None),
    ("2-Ps", Some(1), Some("1-Sp")),
    ("3-Sp", Some(2), Some("1-Sp")),
    ("3-Ss", Some(3), None),
];

/// What the post says that takes 1, 2 and 3 give from 5-Ss.
const SUCCESSORS_OF_5SS: [&str; 3] = ["4-Pp", "3-Sp", "2-Pp"];

/// The four-row names that the post merges into each of the two rows.
const MERGED: [(&str, [&str; 2]); 2] = [("O", ["Pp", "Ss"]), ("E", ["Ps", "Sp"])];

pub fn add(report: &mut Report) {
    let statement = "only even piles have cells in rows Pp and Ps, and only odd ones in Sp and Ss.";
    report.add_for(K, "W-grey", Confirmed, statement, grey_cells);
    let statement = "a cell is won just if a take leads to a lost one, so column 7 follows from \
                     columns 6, 5 and 4.";
    report.add_for(K, "W-step", Confirmed, statement, induction_step);
    for step in FIRST_CELLS {
        add_step(report, step);
    }
    let after = |take| cell("4-Pp").then(&[take]);
    report.add_lines(
        K,
        "W-4Pp",
        "4-Pp is lost, since 3 beats a take of 1, and 1 beats a take of 2 or 3.",
        &[(cell("4-Pp"), Lost), (after(1), Take(3)), (after(2), Take(1)), (after(3), Take(1))],
    );
    add_step(report, ("4-Ps", Some(3), Some("1-Sp")));
    report.add_for(K, "W-5Sp", Typo, "taking 5 wins 5-Sp.", |game| {
        let finding = lines::check(game, &[(cell("5-Sp"), Take(5))]);
        // The post's own table has a 1 in this cell.
        let verdict = slip(finding.verdict == Confirmed, Take(1).holds(game, &cell("5-Sp")));
        Finding { verdict, ..finding }
    });
    add_step(report, ("5-Ss", None, None));
    let statement = format!("from 5-Ss, takes 1, 2, 3 give {}.", SUCCESSORS_OF_5SS.join(", "));
    report.add_for(K, "W-5Ss-why", Refuted, &statement, successors);
    let statement = "one player's 3-Sp is the other player's 3-Ss.";
    report.add_for(K, "W-view", Refuted, statement, other_view);
    let statement = "rows Pp and Ss merge into row O, and rows Ps and Sp into row E.";
    report.add_for(K, "W-merge", Confirmed, statement, merged_rows);
}

fn add_step(report: &mut Report, (name, take, gives): Step) {
    let (mut statement, mut said) = match take {
        None => (format!("{name} is lost"), vec![(cell(name), Lost)]),
        Some(take) => (format!("taking {take} wins {name}"), vec![(cell(name), Take(take))]),
    };
    if let Some((take, gives)) = take.zip(gives) {
        statement += &format!(", and leaves the opponent {gives}");
        said.push((cell(name), Gives(take, cell(gives))));
    }
    report.add_lines(K, &format!("W-{}", name.replace('-', "")), &(statement + "."), &said);
}

fn table_finding(game: &SolvedGame, wrong: Option<String>, if_true: String) -> Finding {
    let verdict = Verdict::of(wrong.is_none());
    let evidence = wrong.map_or(if_true, |name| format!("It fails at {name}."));
    Finding::new(verdict, evidence).replay(game.command("table --rows four"))
}

fn grey_cells(game: &SolvedGame) -> Finding {
    let table = game.table(Layout::FourRows, 0);
    let mut cells = table.rows.iter().flat_map(|row| {
        let columns = table.piles.iter().zip(&row.cells);
        columns.map(|(pile, cell)| (*pile, row.name, cell.is_some()))
    });
    let wrong =
        cells.find(|(pile, row, exists)| *exists != (row.starts_with('P') == (pile % 2 == 0)));
    let if_true = "The capital letter is the pile's parity, so each column has two cells.";
    table_finding(game, wrong.map(|(pile, row, _)| format!("{pile}-{row}")), if_true.to_owned())
}

fn induction_step(game: &SolvedGame) -> Finding {
    let wrong = game.cells().find(|cell| {
        let reaches_lost = game.moves(*cell).any(|(_, next)| game.value(&next) == Value::Lost);
        let columns = game.moves(*cell).map(|(_, next)| next.pile());
        reaches_lost != (game.value(cell) == Value::Won)
            || (cell.pile() == 7 && columns.ne([6, 5, 4]))
    });
    let if_true = format!("True of every cell up to pile {}, and so of all.", game.horizon());
    table_finding(game, wrong.as_ref().map(name_of), if_true)
}

fn successors(game: &SolvedGame) -> Finding {
    let gives = |from: &Line| {
        let takes = (1..).zip(SUCCESSORS_OF_5SS);
        takes.map(|(take, name)| (from.clone(), Gives(take, cell(name)))).collect::<Vec<_>>()
    };
    let mut finding = lines::check(game, &gives(&cell("5-Ss")));
    let fits = |from: &Line| gives(from).iter().all(|(line, says)| says.holds(game, line));
    let owners: Vec<_> =
        game.cells().filter(|at| at.pile() >= K.into()).map(Line::from).filter(fits).collect();
    if finding.verdict == Refuted && !owners.is_empty() {
        finding.evidence += &format!(" The cells named are those of {}.", joined(owners, " and "));
    }
    finding
}

fn other_view(game: &SolvedGame) -> Finding {
    let line = cell("3-Sp");
    let position = line.position(game);
    let seen = cell_name(position.pile(), position.total(position.to_move().other()));
    let evidence = format!(
        "For the other player it is {seen}. With N odd, the totals have the same parity when the \
         pile is odd, and differ when it is even."
    );
    Finding::new(Verdict::of(seen == "3-Ss"), evidence).replay(line.replay(game))
}

fn merged_rows(game: &SolvedGame) -> Finding {
    let (two, four) = (game.two_rows(), game.table(Layout::FourRows, 0));
    let mut wrong = None;
    for (row, (name, parts)) in two.rows.iter().zip(MERGED) {
        for (column, pile) in two.piles.iter().enumerate() {
            let parts = four.rows.iter().filter(|part| parts.contains(&part.name));
            if row.name != name || parts.flat_map(|part| &part.cells[column]).ne(&row.cells[column])
            {
                wrong.get_or_insert(format!("{name}({pile})"));
            }
        }
    }
    let if_true = format!("The cells agree up to pile {}, and so for ever.", game.horizon());
    table_finding(game, wrong, if_true).replay(game.command("table"))
}
