//! Memory and time are kept to, or the work is refused with the figure.

use crate::desk::{Desk, objects};

#[test]
fn a_stop_does_not_wait_for_the_tables() {
    let run = Desk::new("").run("solve --roles positive-first --time-limit 0 --json").exits(3);
    assert_eq!(objects(&run.stdout)[0]["nodes"], 0);
}

#[test]
fn the_memory_of_a_slurm_job_is_kept_to() {
    let desk = Desk::new("");
    for job in ["SLURM_MEM_PER_NODE=40", "SLURM_MEM_PER_CPU=10 SLURM_CPUS_ON_NODE=4"] {
        for command in ["solve", "query ...............", "prove --digits 1-9 --root-ops=- --out a"]
        {
            let run = desk.shell(&format!("{job} algebrol {command}")).exits(2);
            run.says("needs about").says("the Slurm job leaves");
        }
        desk.shell(&format!("{job} algebrol solve --height 2")).exits(0);
    }
    let build = "SLURM_MEM_PER_NODE=300 algebrol build --height 3 --out a --memory 16G";
    desk.shell(build).exits(2).says("needs at least");
}

#[test]
#[cfg(target_os = "linux")]
fn under_any_ulimit_there_is_an_answer_or_an_error_about_memory() {
    let desk = Desk::new("");
    let under = |flag, mebibytes: u32, command| {
        desk.shell(&format!("ulimit -{flag} {}; algebrol {command} --threads 2", mebibytes << 10))
    };
    let solve = "solve --digits 1-9 --roles positive-first";
    for flag in ['v', 'd'] {
        under(flag, 60, solve).exits(2).says("needs about").says(&format!("`ulimit -{flag}`"));
        under(flag, 200, solve).exits(0);
    }
    // Its first tables are built before it knows what it needs.
    under('v', 50, "build --height 3 --out a").exits(2).says("out of memory");
}

#[test]
#[cfg(target_os = "linux")]
fn a_thread_that_the_system_refused_is_neither_a_wait_nor_a_panic() {
    let desk = Desk::new("");
    // Somewhere in this range the room ends between one thread's stack and the next.
    for mebibytes in 20..50 {
        let build = "algebrol build --height 1 --out a --threads 2 --time-limit 1m";
        let run = desk.shell(&format!("ulimit -v {}; {build}; exit", mebibytes << 10));
        let is_clean = run.code != 3 && !run.stderr.contains("panicked");
        assert!(is_clean, "{mebibytes} MiB: {}", run.stderr);
    }
}

#[test]
fn a_small_limit_on_the_tables_of_a_search_still_gives_the_answer() {
    Desk::new("").run("solve --digits 1-3 --roles positive-first --memory 1K").exits(0);
}

#[test]
fn a_parell_table_is_weighed_before_it_is_read() {
    let desk = Desk::new("");
    desk.run("parell build --takes 1-999 --out a.agdb").exits(0);
    desk.run("verify a.agdb --deep --memory 1M").exits(0);
    for command in
        ["verify a.agdb", "verify a.agdb --deep", "parell solve --db a.agdb --counters 1e18"]
    {
        let refusal =
            desk.run(&format!("{command} --memory 1K")).exits(2).says("a.agdb: this needs");
        let needed = refusal.stderr.split(' ').skip_while(|word| *word != "about").nth(1).unwrap();
        desk.run(&format!("{command} --memory {needed}")).exits(0);
    }
    let small_pile = |memory| {
        let command = format!("parell solve --db a.agdb --counters 301 --json --memory {memory}");
        objects(&desk.run(&command).exits(0).stdout).remove(0)
    };
    let (read, solved) = (small_pile("1M"), small_pile("1K"));
    assert_eq!((&read["source"], &solved["source"]), (&"database".into(), &"search".into()));
    assert_eq!((&read["winner"], &read["takes"]), (&solved["winner"], &solved["takes"]));
}
