//! The manual's examples run as shown, and its links lead somewhere, in the crate as in a clone.

use std::fs;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

/// The full path of something in the project.
fn in_project(path: impl AsRef<Path>) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).canonicalize().unwrap().join(path)
}

fn read(path: impl AsRef<Path>) -> String {
    fs::read_to_string(in_project(path)).unwrap()
}

fn pages() -> Vec<PathBuf> {
    let mut pages = vec![in_project("README.md")];
    for folder in ["docs", "proofs", "results/atlas"] {
        let files = in_project(folder).read_dir().unwrap().map(|entry| entry.unwrap().path());
        pages.extend(files.filter(|file| file.extension().is_some_and(|ending| ending == "md")));
    }
    pages
}

/// A folder that has the clone's `results`, and in which examples may write.
fn stand_in_for_the_clone() -> TempDir {
    let folder = TempDir::new().unwrap();
    symlink(in_project("results"), folder.path().join("results")).unwrap();
    folder
}

/// What a shell prints for `algebrol ARGUMENTS`.
fn output_of(arguments: &str, folder: &TempDir) -> String {
    let mut shell = Command::new("sh");
    shell.args(["-c", &format!("\"$0\" {arguments}"), env!("CARGO_BIN_EXE_algebrol")]);
    shell.current_dir(folder).env_remove("ALGEBROL_DB").env("XDG_DATA_HOME", folder.path());
    let output = shell.output().unwrap();
    assert!(output.status.success(), "{arguments}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn the_first_command_gives_the_table_of_answers() {
    let readme = read("README.md");
    let line = readme.lines().find_map(|line| line.strip_prefix("cargo run --release -- "));
    let shown = output_of(line.unwrap(), &stand_in_for_the_clone());
    assert!(shown.contains("Positive wins") && shown.contains("+ at the root"), "{shown}");
    assert_eq!(shown.matches("is a draw").count(), 2, "{shown}");
}

/// Each command in the `console` blocks of a page, with the lines that are shown under it.
fn examples(page: &str) -> impl Iterator<Item = &str> {
    let blocks = page.split("```console").skip(1).filter_map(|rest| rest.split("```").next());
    blocks.flat_map(|block| block.split("\n$ ").skip(1))
}

#[test]
fn every_example_prints_what_its_page_shows() {
    let mut count = 0;
    for page in pages() {
        let (text, folder) = (read(&page), stand_in_for_the_clone());
        for example in examples(&text).filter_map(|example| example.strip_prefix("algebrol ")) {
            let mut lines = example.lines();
            let shown = output_of(lines.next().unwrap(), &folder);
            for line in lines.filter(|line| line.trim() != "...") {
                assert!(shown.contains(line), "{page:?}: {line} is not in\n{shown}");
            }
            count += 1;
        }
    }
    assert!(count >= 10, "only {count} examples were found");
}

/// A link from a page to something in the project.
#[derive(Debug)]
struct Link {
    page: PathBuf,
    file: PathBuf,
    anchor: Option<String>,
}

fn links() -> Vec<Link> {
    let mut links = Vec::new();
    for page in pages() {
        let text = read(&page);
        let targets = text.split("](").skip(1).filter_map(|rest| rest.split(')').next());
        for target in targets.filter(|target| !target.contains("://")) {
            let (path, anchor) = match target.split_once('#') {
                Some((path, anchor)) => (path, Some(anchor.to_owned())),
                None => (target, None),
            };
            let file = if path.is_empty() { page.clone() } else { page.with_file_name(path) };
            let Ok(file) = file.canonicalize() else { panic!("{page:?} links to {target}") };
            links.push(Link { page: page.clone(), file, anchor });
        }
    }
    assert!(links.iter().any(|link| link.anchor.is_some()));
    links
}

/// The anchors that GitHub gives to the headings of a page.
fn anchors(page: &str) -> Vec<String> {
    let outside_code = page.split("```").step_by(2).flat_map(str::lines);
    let mut anchors = Vec::new();
    for heading in outside_code.filter(|line| line.starts_with('#')) {
        let mut anchor = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        anchor.retain(|c| c.is_alphanumeric() || c == '-' || c == '_');
        anchors.push(anchor);
    }
    anchors
}

#[test]
fn every_link_has_its_file_and_its_heading() {
    for Link { page, file, anchor } in links() {
        if let Some(anchor) = anchor {
            assert!(anchors(&read(&file)).contains(&anchor), "{page:?} links to {file:?}#{anchor}");
        }
    }
}

#[test]
fn the_crate_includes_all_that_the_pages_link_to() {
    let manifest: toml::Table = read("Cargo.toml").parse().unwrap();
    let patterns = manifest["package"]["include"].as_array().unwrap().iter();
    let included: Vec<PathBuf> =
        patterns.map(|path| in_project(path.as_str().unwrap().trim_start_matches('/'))).collect();
    for link in links() {
        assert!(included.iter().any(|path| link.file.starts_with(path)), "{link:?}");
    }
}
