//! `scripts/batch.sbatch`, with stand-ins for Slurm. `scripts/test-slurm` tries it on a real one.

use crate::desk::Run;
use crate::{Desk, SMALL};

const SCRIPT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/scripts/batch.sbatch");

/// Runs task `id` of the array `first-last`, after these shell commands.
fn task(desk: &Desk, id: u32, (first, last): (u32, u32), before: &str) -> Run {
    let count = last - first + 1;
    desk.shell(&format!(
        "export SLURM_ARRAY_JOB_ID=77 SLURM_ARRAY_TASK_ID={id} SLURM_ARRAY_TASK_COUNT={count}
         export SLURM_ARRAY_TASK_MIN={first} SLURM_ARRAY_TASK_MAX={last}
         scontrol() {{ echo \"scontrol $*\"; }}; export -f scontrol
         {before}
         bash '{SCRIPT}' plan.toml out"
    ))
}

#[test]
fn any_array_covers_the_plan_and_a_resubmitted_task_finds_its_own_shard() {
    for (first, last) in [(0, 3), (1, 4), (10, 13)] {
        let desk = Desk::new(SMALL);
        for id in first..=last {
            let ran = task(&desk, id, (first, last), "").exits(0).says("3 jobs to run");
            let again = task(&desk, id, (id, id), "export ALGEBROL_SHARDS=4").exits(0);
            assert_eq!(again.stdout.lines().next(), ran.stdout.lines().next());
            assert!(first != 1 || ran.stdout.starts_with(&format!("Shard {id}/4")));
        }
        desk.run("merge plan.toml --out out").exits(0);
    }
}

#[test]
fn a_task_that_runs_out_of_time_is_requeued_even_after_a_failed_job() {
    let desk = Desk::new(SMALL);
    for (status, is_requeued) in [(3, true), (1, true), (0, false), (2, false)] {
        // It sends the warning that Slurm would, and ends when it is told to.
        let worker = format!(
            "#!/usr/bin/env bash\ntrap 'exit {status}' TERM\nkill -USR1 $PPID\n\
             while :; do sleep 0.01; done"
        );
        desk.write("worker.txt", worker);
        let install = "cp worker.txt worker; chmod +x worker; export ALGEBROL=./worker";
        let ran = task(&desk, 2, (1, 4), install).exits(status);
        assert_eq!(ran.stdout.contains("scontrol requeue 77_2"), is_requeued, "{status}");
    }
}
