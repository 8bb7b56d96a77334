//! Writing files, on file systems as they are.

use std::fs::{self, File};
use std::os::unix::fs::PermissionsExt;
use std::time::{Duration, SystemTime};

use algebrol::container::Aside;

use crate::desk::Desk;

const WRITERS: [&str; 3] =
    ["build --height 1 --out", "prove --height 1 --out", "parell build --out"];

#[test]
fn a_missing_folder_is_made_and_a_replaced_file_keeps_its_mode() {
    for writer in WRITERS {
        let desk = Desk::new("");
        let mode = || desk.path("new/folder/file").metadata().unwrap().permissions().mode() & 0o777;
        let write = format!("umask 077; algebrol {writer} new/folder/file");
        desk.shell(&write).exits(0);
        assert_eq!(mode(), 0o600);
        desk.shell(&format!("chmod 664 new/folder/file; {write}")).exits(0);
        assert_eq!(mode(), 0o664, "{writer}");
    }
}

#[test]
fn a_rerun_removes_the_drafts_of_the_dead_and_no_others() {
    let desk = Desk::new("kind = 'build'\nheight = 1");
    desk.batch().exits(0);
    for folder in ["out", "out/files", "out/journal"] {
        let drafts = || {
            let names = desk.path(folder).read_dir().unwrap().map(|e| e.unwrap().file_name());
            let names = names.map(|name| name.into_string().unwrap());
            names.filter(|name| name.starts_with(".algebrol-")).collect::<Vec<_>>()
        };
        let living = Aside::create(desk.path(folder).join("living")).unwrap();
        let mut kept = drafts();
        let killed = kept[0].replace(".algebrol-", ".algebrol-killed");
        kept.extend([".algebrol-new@elsewhere.draft", ".algebrol-notes"].map(String::from));
        let old = ".algebrol-old@elsewhere.draft";
        for name in [&kept[1], &kept[2], &killed, ".algebrol-first.draft", old] {
            desk.write(&format!("{folder}/{name}"), "half");
        }
        let last_week = SystemTime::now() - Duration::from_secs(7 * 24 * 60 * 60);
        File::open(desk.path(folder).join(old)).unwrap().set_modified(last_week).unwrap();

        desk.run("merge plan.toml --out out").exits(0);
        let mut left = drafts();
        left.sort();
        kept.sort();
        assert_eq!(left, kept);
        living.commit().unwrap();
    }
}

/// The command as it runs where `call` fails with `errno`.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
fn with_failing(desk: &Desk, calls: &[&str], errno: &str) -> String {
    let fail = |call| format!("int {call}(void) {{ errno = {errno}; return -1; }}\n");
    desk.write(
        "mock.c",
        format!("#include <errno.h>\n{}", String::from_iter(calls.iter().map(fail))),
    );
    desk.shell("cc -shared -fPIC -o mock.so mock.c").exits(0);
    "LD_PRELOAD=./mock.so algebrol".to_owned()
}

#[test]
#[cfg(all(target_os = "linux", target_env = "gnu"))]
fn a_file_system_needs_neither_locks_nor_syncs() {
    let syncs = &["fsync", "fdatasync"][..];
    for (calls, errno) in [(&["flock"][..], "ENOSYS"), (&["flock"], "ENOLCK"), (syncs, "ENOTSUP")] {
        let desk = Desk::new("kind = ['build', 'prove']\nheight = 1");
        let algebrol = with_failing(&desk, calls, errno);
        desk.shell(&format!("{algebrol} build --height 2 --digits 0-2 --out a.agdb")).exits(0);
        desk.run("verify a.agdb").exits(0);
        desk.shell(&format!("{algebrol} batch plan.toml --out out")).exits(0);
        desk.shell(&format!("{algebrol} merge plan.toml --out all --from out")).exits(0);
    }
}

#[test]
#[cfg(all(target_os = "linux", target_env = "gnu"))]
fn a_sync_that_really_fails_is_fatal() {
    let desk = Desk::new("");
    let algebrol = with_failing(&desk, &["fsync"], "EIO");
    desk.shell(&format!("{algebrol} build --height 1 --out a.agdb")).exits(1).says("a.agdb");
    assert!(!desk.path("a.agdb").exists());
}

#[test]
fn a_relative_data_folder_is_ignored() {
    let desk = Desk::new("");
    desk.write("here/algebrol/height1.agdb", "not a database");
    desk.run("build --height 1 --out .local/share/algebrol/height1.agdb").exits(0);
    let query = "HOME=$PWD XDG_DATA_HOME=here algebrol query ... --json";
    desk.shell(query).exits(0).says(r#""source":"database""#);
    fs::remove_dir_all(desk.path(".local")).unwrap();
    desk.shell(query).exits(0).says(r#""source":"search""#);
}
