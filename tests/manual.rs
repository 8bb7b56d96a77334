//! The README's examples run as shown, and the manual's links lead somewhere.

use std::path::{Path, PathBuf};
use std::process::Command;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

fn read(path: impl AsRef<Path>) -> String {
    std::fs::read_to_string(Path::new(ROOT).join(path)).unwrap()
}

/// What a shell prints for `algebrol ARGUMENTS`.
fn output_of(arguments: &str) -> String {
    let mut shell = Command::new("sh");
    shell.args(["-c", &format!("\"$0\" {arguments}"), env!("CARGO_BIN_EXE_algebrol")]);
    let output = shell.current_dir(ROOT).env_remove("ALGEBROL_DB").output().unwrap();
    assert!(output.status.success(), "{arguments}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn the_first_command_gives_the_table_of_answers() {
    let readme = read("README.md");
    let line = readme.lines().find_map(|line| line.strip_prefix("cargo run --release -- "));
    let shown = output_of(line.unwrap());
    assert!(shown.contains("Positive wins") && shown.contains("+ at the root"), "{shown}");
    assert_eq!(shown.matches("is a draw").count(), 2, "{shown}");
}

#[test]
fn every_example_prints_what_the_readme_shows() {
    let readme = read("README.md");
    let block = readme.split("```console\n").nth(1).unwrap().split("```").next().unwrap();
    let examples: Vec<&str> = block.split("$ algebrol ").skip(1).collect();
    assert_eq!(examples.len(), block.matches("$ ").count());
    for example in examples {
        let mut lines = example.lines();
        let shown = output_of(lines.next().unwrap());
        lines.for_each(|line| assert!(shown.contains(line), "{line} is not in\n{shown}"));
    }
}

#[test]
fn every_link_between_pages_has_a_target() {
    let docs = std::fs::read_dir(Path::new(ROOT).join("docs")).unwrap();
    let pages =
        docs.map(|entry| entry.unwrap().path()).chain([PathBuf::from(ROOT).join("README.md")]);
    for page in pages.filter(|page| page.extension().is_some_and(|ending| ending == "md")) {
        let text = read(&page);
        let targets = text.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next());
        for target in targets.filter(|target| !target.contains("://")) {
            assert!(page.with_file_name(".").join(target).exists(), "{page:?} links to {target}");
        }
    }
}
