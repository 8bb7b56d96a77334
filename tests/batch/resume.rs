//! Nothing finished is lost, and nothing finished is done again.

use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};

use rustix::process::{Pid, Signal, kill_process};

use crate::{Desk, SMALL, column};

const JOURNAL: &str = "out/journal/1-of-1.jsonl";

/// Its log overfills a pipe, so a batch whose log is not read cannot end.
const LONG: &str = "height = 1\ndigits = 'subsets of 0-4'\nops = 'subsets of +-*/^'";
const LONG_JOBS: usize = 31 * 31 * 3;

/// Starts a batch, and returns once it has reported `count` jobs.
fn start(desk: &Desk, count: usize) -> Child {
    let mut command = desk.command("batch plan.toml --out out");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let log = BufReader::new(child.stderr.as_mut().unwrap()).lines().map(Result::unwrap);
    assert_eq!(log.filter(|line| line.starts_with('[')).take(count).count(), count);
    child
}

#[test]
fn a_batch_that_is_killed_and_interrupted_ends_like_one_run() {
    let desk = Desk::new(LONG);
    let journalled = || desk.read(JOURNAL).lines().count();

    let mut child = start(&desk, 20);
    desk.batch().exits(2).says("another process is running shard 1/1");
    child.kill().unwrap();
    child.wait().unwrap();
    let after_kill = journalled();
    assert!((20..LONG_JOBS).contains(&after_kill));

    let child = start(&desk, 20);
    kill_process(Pid::from_child(&child), Signal::TERM).unwrap();
    assert_eq!(child.wait_with_output().unwrap().status.code(), Some(3));
    assert!(journalled() >= after_kill + 20);
    let results = desk.results();
    let done = column(&results, "status").iter().filter(|status| **status == "done").count();
    assert_eq!((done, results.len()), (journalled(), LONG_JOBS));

    desk.batch().exits(0);
    assert_eq!(journalled(), LONG_JOBS);
    assert_eq!(desk.read("out/results.csv"), desk.plain_results());
}

#[test]
fn a_torn_last_record_is_done_again() {
    let desk = Desk::new(SMALL);
    desk.batch().exits(0);
    let (journal, results) = (desk.read(JOURNAL), desk.read("out/results.csv"));
    let last = journal.lines().last().unwrap().len();
    let torn = [1, 2, last / 2, last].map(|cut| journal[..journal.len() - cut].to_owned());
    // After a power cut a file can be longer than what was written to it.
    let zeros = format!("{}{}", torn[2], "\0".repeat(5000));
    for torn in torn.into_iter().chain([zeros]) {
        desk.write(JOURNAL, torn);
        let run = desk.batch().exits(0).says("1 job to run, 11 already");
        assert!(!run.stderr.contains("damaged"));
        assert_eq!(desk.read(JOURNAL).lines().count(), 12);
        assert_eq!(desk.read("out/results.csv"), results);
    }
}

#[test]
fn a_changed_record_is_reported_and_never_believed() {
    let desk = Desk::new(SMALL);
    desk.batch().exits(0);
    let results = desk.read("out/results.csv");
    let changed =
        desk.read(JOURNAL).replacen("\"winner\":\"positive\"", "\"winner\":\"negative\"", 1);
    desk.write(JOURNAL, changed);
    desk.batch().exits(0).says("1 job to run").says("1-of-1.jsonl line 1 is damaged");
    assert_eq!(desk.read("out/results.csv"), results);
}

#[test]
fn an_edited_plan_reuses_what_still_applies() {
    let desk = Desk::new(SMALL);
    desk.batch().exits(0);
    desk.write(
        "plan.toml",
        "ops = ['*', '-', '^/*-+']\ndigits = '1,2,3-9'\nheight = 1\nmemory = '1G'",
    );
    desk.batch().exits(0).says("3 jobs to run, 6 already");
    assert_eq!(desk.read("out/results.csv"), desk.plain_results());
    desk.write("plan.toml", SMALL);
    desk.batch().exits(0).says("0 jobs to run, 12 already");
}

#[test]
fn only_a_higher_limit_retries_the_jobs_that_ran_out() {
    let desk = Desk::new(
        "digits = '1-3'\nops = '-/'\nroles = 'positive-first'\n\
         [[sweep]]\nheight = 1\n\
         [[sweep]]\nheight = 2\ntime-limit = 0\n\
         [[sweep]]\nkind = 'build'\nheight = 2\nmemory = '1K'\n",
    );
    let statuses = || column(&desk.results(), "status").join(" ");
    desk.batch().exits(3).says("3 jobs to run");
    assert_eq!(statuses(), "done timeout out-of-memory");
    assert_eq!(column(&desk.results(), "winner")[1..], ["unknown", "unknown"]);
    assert!(desk.results()[1]["possible"].as_array().unwrap().len() > 1);
    desk.batch().exits(3).says("0 jobs to run");
    desk.run("batch plan.toml --out out --retry").exits(3).says("2 jobs to run");
    desk.run("batch plan.toml --out out --time-limit 1h").exits(3).says("1 job to run");
    assert_eq!(statuses(), "done done out-of-memory");
    desk.run("batch plan.toml --out out --memory 1G").exits(0).says("1 job to run");
    assert_eq!(statuses(), "done done done");
}

#[test]
fn results_that_no_batch_wrote_are_not_overwritten() {
    let desk = Desk::new(SMALL);
    desk.write("out/results.csv", "mine");
    desk.batch().exits(2).says("results.csv was not written by a batch");
    assert_eq!(desk.read("out/results.csv"), "mine");
    desk.run("batch plan.toml --out plan.toml").exits(2).says("cannot use plan.toml");
}

#[test]
fn a_job_that_the_system_left_no_memory_is_retried_when_it_gives_more() {
    let desk =
        Desk::new("kind = ['solve', 'build']\nheight = 3\ndigits = '1'\nops = '+'\nroles = 'open'");
    let under = |mebibytes| {
        desk.shell(&format!(
            "SLURM_MEM_PER_NODE={mebibytes} algebrol batch plan.toml --out out --threads 1"
        ))
    };
    under(1).exits(3).says("2 out-of-memory").says("the Slurm job leaves");
    under(1).exits(3).says("0 jobs to run");
    under(4096).exits(0).says("2 jobs to run");
}
