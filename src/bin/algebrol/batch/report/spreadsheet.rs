//! `results.csv`: a row for each job, with nothing that differs from run to run.
//!
//! Sets, targets, margins and positions stand in braces. Bare, a spreadsheet would run `+-*/^` as a
//! formula and turn `1-9` into a date. Every other cell is a number or starts with a letter.

use std::io::{self, Write};

use algebrol::game::Winner;

use crate::batch::job::{Job, Kind, Start};
use crate::batch::plan::Plan;
use crate::batch::record::Finding;
use crate::batch::variant::{Game, needs_braces};

pub struct Spreadsheet<W: Write> {
    out: csv::Writer<W>,
    switches: Vec<&'static str>,
    has_positions: bool,
    has_census: bool,
    has_copying: bool,
    has_margin: bool,
}

impl<W: Write> Spreadsheet<W> {
    pub fn new(out: W, plan: &Plan) -> io::Result<Spreadsheet<W>> {
        let (game, has_positions) = (plan.game(), plan.has_positions());
        let (start, findings): (&[_], &[_]) = match game {
            Game::Algebrol => (&["height", "roles"], &["possible"]),
            Game::Parell => (&["counters"], &["pre-period", "period"]),
        };
        let switches = plan.switches();
        let answer = ["status", "winner", "best-moves"];
        let mut names = [&["kind"], start, &switches, &answer, findings, &["file"]].concat();
        if game == Game::Parell {
            names.push("counters-text");
        }
        if has_positions {
            names.extend(["position", "to-move"]);
        }
        let mut names: Vec<_> = names.iter().map(|name| name.replace('-', "_")).collect();
        let has_census = plan.has_kind(Kind::Census);
        if has_census {
            names.extend(Winner::ALL.iter().map(|winner| format!("boards_{winner}")));
        }
        let has_copying = plan.has_kind(Kind::Copying);
        names.extend(has_copying.then(|| "copying".to_owned()));
        let has_margin = plan.has_kind(Kind::Margin);
        if has_margin {
            names.extend(["floor", "ceiling"].map(String::from));
        }
        let mut out = csv::Writer::from_writer(out);
        out.write_record(names)?;
        Ok(Spreadsheet { out, switches, has_positions, has_census, has_copying, has_margin })
    }

    pub fn add(&mut self, job: Job, finding: &Finding) -> io::Result<()> {
        let number = |number: Option<u64>| number.map_or(String::new(), |n| n.to_string());
        let (start, findings) = match job.start {
            Start::Tree { height, roles } => {
                (vec![height.to_string(), roles.to_string()], vec![finding.possible.join("; ")])
            }
            Start::Pile { counters } => (
                vec![counters.to_string()],
                vec![number(finding.pre_period), number(finding.period)],
            ),
        };
        let mut row = vec![job.kind.name().to_owned()];
        row.extend(start);
        row.extend(self.switches.iter().map(|switch| match job.variant.get(switch) {
            set if needs_braces(switch) => format!("{{{set}}}"),
            word => word,
        }));
        let moves: Vec<_> = finding.best_moves.iter().map(ToString::to_string).collect();
        row.extend([finding.state().to_string(), finding.winner.clone(), moves.join("; ")]);
        row.extend(findings);
        row.push(finding.file.clone().unwrap_or_default());
        // A spreadsheet rounds a number to 15 digits.
        if let Start::Pile { counters } = job.start {
            row.push(format!("pile {counters}"));
        }
        if let Some(position) = job.position().filter(|_| self.has_positions) {
            row.extend([format!("{{{}}}", position.board()), position.turn().name().to_owned()]);
        }
        if self.has_census {
            row.extend(Winner::ALL.iter().map(|who| number(finding.boards_won_by(who.name()))));
        }
        row.extend(self.has_copying.then(|| finding.copying.clone().unwrap_or_default()));
        if self.has_margin {
            for limit in [&finding.floor, &finding.ceiling] {
                row.push(limit.as_ref().map_or(String::new(), |limit| limit.cell('{', '}')));
            }
        }
        Ok(self.out.write_record(row)?)
    }

    pub fn finish(self) -> io::Result<W> {
        self.out.into_inner().map_err(|error| error.into_error())
    }
}
