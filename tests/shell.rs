//! What the command offers a shell: help, manual pages, completions and plain output.

mod common;

use common::algebrol;

fn printed(arguments: &str) -> String {
    String::from_utf8(algebrol(arguments).unwrap().stdout).unwrap()
}

#[test]
fn every_command_has_a_manual_page_and_examples_in_its_help() {
    let folder = tempfile::tempdir().unwrap();
    let pages = folder.path().join("man1");
    algebrol("man --out").arg(&pages).assert().success();
    let mut commands = Vec::new();
    for entry in pages.read_dir().unwrap().map(Result::unwrap) {
        let name = entry.file_name().into_string().unwrap();
        let command = name["algebrol".len()..name.len() - ".1".len()].replace('-', " ");
        let page = std::fs::read_to_string(entry.path()).unwrap();
        assert!(page.is_ascii() && page.contains(".SH \"EXAMPLES\""), "{name}");
        assert_eq!(printed(&format!("man {command}")).trim_end(), page.trim_end());
        let help = printed(&format!("{command} --help"));
        let (_, examples) = help.split_once("\nExamples:\n").unwrap();
        assert!(examples.contains(&format!("algebrol{command}")), "{name}");
        commands.push(command);
    }
    for command in ["", " serve", " parell solve"] {
        assert!(commands.iter().any(|found| found == command), "{command}");
    }
    algebrol("man nothing").assert().code(2);
}

#[test]
fn completions_know_the_commands_and_their_flags() {
    for shell in ["bash", "zsh", "fish", "elvish", "powershell"] {
        let script = printed(&format!("completions {shell}"));
        assert!(script.contains("serve") && script.contains("allow-host"), "{shell}");
    }
}

#[test]
fn the_line_for_whatis_has_no_escape_that_it_cannot_read() {
    let page = printed("man");
    let name = page.lines().skip_while(|line| *line != ".SH NAME").nth(1).unwrap();
    assert!(name.contains(r"\('Algebrol") && !name.contains(r"\[u"), "{name}");
}
