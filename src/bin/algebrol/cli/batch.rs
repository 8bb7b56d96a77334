//! `algebrol batch`, and what `merge` shares with it.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use algebrol::Control;

use super::args::LimitArgs;
use super::status::{Failure, Status};
use super::{describe, output, progress, proven};
use crate::batch::{
    self, Folder, FolderError, Game, Job, Limits, MAX_PLAN_BYTES, Plan, Record, Register, Shard,
    State, Worker,
};
use crate::input::text;

const EXAMPLES: &str = r#"A plan is a TOML file of lists, whose product is the work:
  height = [1, 2, 3]
  digits = ["0-9", "1-9"]
  ops = "subsets of +-*"
  time-limit = "10m"

Examples:
  algebrol batch results/plans/smoke.toml --out smoke
  algebrol batch plan.toml --dry-run
  algebrol batch plan.toml --out night --time-limit 2h
  algebrol batch plan.toml --out /shared/night --shard 2/8"#;

/// Run every job of a plan, and write the results as CSV, JSON lines and Markdown
///
/// Each result is journalled as it comes. The same command carries on after an interruption, and
/// after the plan has been edited. With a higher limit it retries the jobs that ran out.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("time_limit", |arg| arg.visible_alias("time-each").help("Time for each job, such as 90s or 2h [default: the plan's]")))]
#[command(mut_arg("memory", |arg| arg.help("Memory for each job, such as 512M or 8G [default: the plan's]")))]
pub struct Args {
    /// The TOML file that describes the jobs
    plan: PathBuf,
    /// The folder for the journal and the results
    #[arg(long, value_name = "DIR", required_unless_present = "dry_run")]
    out: Option<PathBuf>,
    /// Do only share I of N, counted from 1; shards may run at once in one folder
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// List the jobs, with what --out already holds of them, and do nothing
    #[arg(long)]
    dry_run: bool,
    /// Retry every job that has no answer, even if its limits are no higher
    #[arg(long)]
    retry: bool,
    /// At the end, print one JSON object for each job
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    limits: LimitArgs,
}

pub fn run(mut args: Args) -> Result<Status, Failure> {
    // The limits are for each job, not for the batch.
    let limits = Limits { time: args.limits.time_limit.take(), memory: args.limits.memory };
    let plan = read_plan(&args.plan, limits)?;
    let shard = args.shard.unwrap_or(Shard::WHOLE);
    if let misfits @ 1.. = plan.misfits() {
        output::note(format_args!("Pairs left out, as `root-ops` is not within `ops`: {misfits}"));
    }
    plan.remarks().iter().for_each(|remark| output::note(format_args!("note: {remark}")));
    let Some(out) = args.out.as_deref().filter(|_| !args.dry_run) else {
        return list(&plan, shard, &args);
    };
    let control = args.limits.start()?;
    let folder = Folder::create(out)?;
    work(&plan, shard, &folder, args.retry, &control)?;
    if control.is_stopped() {
        output::note("Stopped. The same command carries on from here.");
    }
    conclude(&plan, shard, &folder, args.json).map(|(status, _)| status)
}

fn work(
    plan: &Plan,
    shard: Shard,
    folder: &Folder,
    retry: bool,
    control: &Control,
) -> Result<(), Failure> {
    let mut journal = folder.journal(shard)?;
    let register = Register::read(plan, folder)?;
    register.flaws().for_each(output::note);
    let due = || plan.share(shard).filter(|job| register.is_due(*job, retry));
    let (total, count) = (plan.share(shard).count(), due().count());
    let settled = output::grouped((total - count) as u64);
    output::note(format_args!("{} to run, {settled} already in the journal", jobs(count)));
    control.announce(count as u64);
    let mut worker = Worker::new(plan, folder);
    progress::watch("batch", "jobs", control, || {
        for (number, job) in (1..).zip(due()).take_while(|_| !control.is_stopped()) {
            let (label, own) = (job.to_string(), control.child(job.limits.time));
            let ledger = Worker::ledger_for(job);
            let news = || proven::so_far(ledger.as_ref()?, &job.position()?);
            let perform = || worker.perform(job, ledger.as_ref(), &own);
            let record = progress::watch_with(&label, "steps", &own, &news, perform);
            // A job that the user stopped has not run out of anything.
            if control.is_stopped() && record.finding.status != State::Done {
                break;
            }
            journal.append(&record)?;
            control.advance(1);
            output::note(format_args!("[{number}/{count}] {label}: {}", result(&record)));
        }
        Ok(journal.sync()?)
    })
}

fn result(Record { finding, attempt, .. }: &Record) -> String {
    let result = match (finding.state(), &finding.error) {
        (State::Done, _) => finding.winner.clone(),
        (State::Partial, _) => format!("{}, partial", finding.winner),
        (status, None) => status.to_string(),
        (status, Some(error)) => format!("{status}: {error}"),
    };
    format!("{result} ({:.3} s)", attempt.as_ref().map_or(0.0, |attempt| attempt.seconds))
}

fn list(plan: &Plan, shard: Shard, args: &Args) -> Result<Status, Failure> {
    let mut register = match &args.out {
        Some(out) => Register::read(plan, &Folder::at(out))?,
        None => Register::empty(plan),
    };
    register.flaws().for_each(output::note);
    let mut due = 0;
    for job in plan.share(shard) {
        let is_due = register.is_due(job, args.retry);
        due += usize::from(is_due);
        match register.state(job) {
            _ if args.json => output::json(&register.record(job)?)?,
            State::Missing => output::line(job)?,
            state if is_due => output::line(format_args!("{job}: {state}, to be retried"))?,
            state => output::line(format_args!("{job}: {state}"))?,
        }
    }
    output::note(format_args!("{}, {due} to run", jobs(plan.share(shard).count())));
    Ok(Status::Answered)
}

/// Writes the reports, and says how the jobs of `shard` stand.
pub(super) fn conclude(
    plan: &Plan,
    shard: Shard,
    folder: &Folder,
    json: bool,
) -> Result<(Status, Register), Failure> {
    let mut register = batch::publish(plan, folder)?;
    register.remarks().chain(register.flaws()).for_each(output::note);
    let tally = register.tally(plan.share(shard));
    let counts: Vec<_> = tally
        .iter()
        .map(|(state, count)| format!("{} {state}", output::grouped(*count as u64)))
        .collect();
    let counts = if counts.is_empty() { "nothing to do".to_owned() } else { counts.join(", ") };
    let mut summary = format!("{}: {counts}.", jobs(tally.values().sum()));
    if shard != Shard::WHOLE {
        let missing = plan.jobs().filter(|job| register.state(*job) == State::Missing).count();
        summary = format!("Shard {shard}, {summary} The whole plan lacks {}.", jobs(missing));
    }
    if [State::Partial, State::Timeout, State::OutOfMemory]
        .iter()
        .any(|state| tally.contains_key(state))
    {
        summary.push_str(" A higher --time-limit or --memory retries those that ran out.");
    }
    let results = output::harmless(folder.path("results.csv").display());
    summary += &format!("\nResults: {results}, .jsonl and .md");
    // A shard leaves this to `merge`.
    if shard == Shard::WHOLE {
        let gathered = batch::gather(plan, folder, &mut register)?;
        gathered.remarks.iter().for_each(output::note);
        for (path, entries) in &gathered.files {
            let positions = output::counted(*entries as u64, "tall position");
            summary += &format!("\nProven: {}, with {positions}", output::harmless(path.display()));
        }
        gathered.games.iter().for_each(|game| summary += &format!("\n{}", split_game(game)));
    }
    if json {
        output::note(summary);
        plan.share(shard).try_for_each(|job| print_record(&mut register, job))?;
    } else {
        output::line(summary)?;
    }
    let status = tally.keys().map(|state| match state {
        State::Done => Status::Answered,
        State::Failed | State::Conflict => Status::Failed,
        _ => Status::Unknown,
    });
    Ok((status.max().unwrap_or_default(), register))
}

/// Such as `height=4 roles=open: draw, with 237 of 237 openings decided`.
fn split_game(Game { split, verdict, openings, decided }: &Game) -> String {
    let verdict = describe::verdict(*verdict, split.start.turn());
    format!("{split}: {verdict}, with {decided} of {openings} openings decided")
}

fn print_record(register: &mut Register, job: Job) -> Result<(), Failure> {
    Ok(output::json(&register.record(job)?)?)
}

fn jobs(count: usize) -> String {
    output::counted(count as u64, "job")
}

pub(super) fn read_plan(path: &Path, overrides: Limits) -> Result<Plan, Failure> {
    let refuse = |cause: String| Failure::bad_input(format!("{}: {cause}", path.display()));
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| text::plain(file)?.take(MAX_PLAN_BYTES + 1).read_to_end(&mut bytes))
        .map_err(|error| refuse(format!("cannot read the plan: {error}")))?;
    if bytes.len() as u64 > MAX_PLAN_BYTES {
        return Err(refuse(format!("a plan is at most {} MiB", MAX_PLAN_BYTES >> 20)));
    }
    let folder = path.parent().unwrap_or(Path::new(""));
    Plan::parse(&text::decode(&bytes), folder, overrides).map_err(|error| refuse(error.to_string()))
}

impl From<FolderError> for Failure {
    fn from(error: FolderError) -> Failure {
        Failure::new(if error.is_bad_input() { Status::BadInput } else { Status::Failed }, error)
    }
}
