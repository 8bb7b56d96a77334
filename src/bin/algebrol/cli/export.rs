//! `algebrol export`.

use std::path::PathBuf;

use super::batch::read_plan;
use super::output;
use super::status::{Failure, Status};
use crate::batch::{self, Folder, Limits, Register, Selection, Sequence, State, Term};
use crate::export::bfile;

const EXAMPLES: &str = "\
Examples:
  algebrol export plan.toml --from night > table.tex
  algebrol export plan.toml --from night --only height=3 --only digits=1-9
  algebrol export piles.toml --from piles --format bfile --term period > b000000.txt";

/// Print the results of a batch as a LaTeX table or an OEIS b-file
///
/// It runs no job and changes no file. The exit status is 3 if a result is missing.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The TOML file that describes the jobs
    plan: PathBuf,
    /// The folder of the batch
    #[arg(long, value_name = "DIR", alias = "out")]
    from: PathBuf,
    /// What to print
    #[arg(long, value_enum, default_value = "latex", ignore_case = true)]
    format: Format,
    /// What a b-file lists [default: winner]
    #[arg(long, value_enum, ignore_case = true)]
    term: Option<Term>,
    /// Only the jobs with this setting, such as roles=open or height=1-3; may be repeated
    #[arg(long, value_name = "KEY=VALUE")]
    only: Vec<String>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// The table of results.md
    #[value(alias = "tex")]
    Latex,
    /// A line for each height, pile, largest take or largest digit
    #[value(aliases = ["b-file", "oeis"])]
    Bfile,
}

pub fn run(args: Args) -> Result<Status, Failure> {
    let plan = read_plan(&args.plan, Limits::default())?;
    let selection = Selection::new(&plan, &args.only)
        .map_err(|why| Failure::bad_input(format!("--only: {why}")))?;
    let mut register = Register::read(&plan, &Folder::existing(&args.from)?)?;
    register.remarks().chain(register.flaws()).for_each(output::note);
    match (args.format, args.term) {
        (Format::Latex, None) => table(&selection, &mut register),
        (Format::Latex, Some(_)) => Err(Failure::bad_input("--term needs --format bfile")),
        (Format::Bfile, term) => sequence(&selection, term.unwrap_or(Term::Winner), &mut register),
    }
}

fn table(selection: &Selection, register: &mut Register) -> Result<Status, Failure> {
    output::line(batch::latex(selection, register)?)?;
    match selection.jobs().filter(|&job| register.state(job) != State::Done).count() {
        0 => Ok(Status::Answered),
        open => {
            output::note(format_args!("Not done: {}.", output::counted(open as u64, "job")));
            Ok(Status::Unknown)
        }
    }
}

fn sequence(selection: &Selection, term: Term, register: &mut Register) -> Result<Status, Failure> {
    let sequence = Sequence::new(selection, term).map_err(Failure::bad_input)?;
    let (axis, points) = (sequence.axis(), sequence.points(register)?);
    let file = bfile::write(&sequence.comments, &axis, points).map_err(Failure::bad_input)?;
    output::line(file.text)?;
    let Some(place) = file.cut_at else { return Ok(Status::Answered) };
    output::note(format_args!("It ends early: the term is unknown where {axis} is {place}."));
    Ok(Status::Unknown)
}
