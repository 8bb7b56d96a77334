//! Imports point one way: down the layers of `docs/architecture.md`, and never round a circle.
//!
//! The source is read as text. A name that a module re-exports counts for the file that defines it.
//! A module and its own children may use each other, and unit tests may use anything.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

/// The library, from the top. A module may import only from the layers below its own.
const LAYERS: &[&[&str]] = &[
    &["find"],
    &["solver"],
    &["database", "distance"],
    &["proof"],
    &["supply"],
    &["short", "tall"],
    &["strategy"],
    &["evaluation"],
    &["game", "parell"],
    &["number"],
    &["support"],
];

/// Imports, from one sibling to another, that close a circle of true mutual recursion.
const MUTUAL: &[(&str, &str)] = &[
    // A form is a sum of terms, and a term is a product of powers of forms.
    ("number/term", "number/form"),
];

/// Such as `["game", "board", "Board"]`, from the root of the crate.
type Name = Vec<String>;
/// For each module, the siblings that it or anything inside it imports.
type Imports = BTreeMap<String, BTreeSet<String>>;

/// The code of each module of a crate.
struct Crate(BTreeMap<Name, String>);

impl Crate {
    fn read(folder: &str) -> Crate {
        let mut found = Crate(BTreeMap::new());
        found.add(&Path::new(env!("CARGO_MANIFEST_DIR")).join(folder), &[]);
        found
    }

    fn add(&mut self, folder: &Path, module: &[String]) {
        for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
            let stem = path.file_stem().unwrap().to_str().unwrap();
            let name = match stem {
                "bin" | "tests" => continue,
                "lib" | "main" | "mod" => module.to_vec(),
                _ => [module, &[stem.to_owned()]].concat(),
            };
            if path.is_dir() {
                self.add(&path, &name);
            } else if path.extension().is_some_and(|extension| extension == "rs") {
                self.0.insert(name, code(&fs::read_to_string(path).unwrap()));
            }
        }
    }

    /// What `path` means in `module`, unless it leaves the crate or starts with a local name.
    fn absolute(&self, module: &[String], path: &[String]) -> Option<Name> {
        match path[0].as_str() {
            "crate" => Some(path[1..].to_vec()),
            "self" => Some([module, &path[1..]].concat()),
            "super" => {
                let steps = path.iter().take_while(|word| *word == "super").count();
                Some([&module[..module.len() - steps], &path[steps..]].concat())
            }
            _ => {
                self.0.contains_key(&[module, &path[..1]].concat()).then(|| [module, path].concat())
            }
        }
    }

    /// The module that defines `name`.
    fn home(&self, name: &[String]) -> Name {
        let depth = (0..=name.len()).rfind(|&depth| self.0.contains_key(&name[..depth])).unwrap();
        let (module, rest) = name.split_at(depth);
        let uses = self.0[module].split("use ").skip(1).filter_map(|rest| rest.split(';').next());
        for path in uses.flat_map(paths).filter(|path| path.last() == rest.first()) {
            if let Some(source) = self.absolute(module, &path) {
                return self.home(&[&source, &rest[1..]].concat());
            }
        }
        module.to_vec()
    }

    fn imports(&self) -> Imports {
        let mut imports = Imports::new();
        for (module, code) in &self.0 {
            for name in paths(code).iter().filter_map(|path| self.absolute(module, path)) {
                let home = self.home(&name);
                if let Some(fork) = module.iter().zip(&home).position(|(a, b)| a != b) {
                    let [from, to] = [module, &home].map(|name| name[..=fork].join("/"));
                    imports.entry(from).or_default().insert(to);
                }
            }
        }
        imports
    }
}

/// A file without its comments and its unit tests.
fn code(text: &str) -> String {
    let lines = text.lines().take_while(|line| *line != "mod tests {");
    lines.map(|line| line.split("//").next().unwrap()).collect::<Vec<_>>().join("\n")
}

/// Every path with a `::` in it, with groups such as `a::{b, c::d}` spelled out.
fn paths(code: &str) -> Vec<Name> {
    let mut found = Vec::new();
    // The prefix of each open brace, which is empty for a block.
    let mut prefixes = vec![String::new()];
    let is_in_path = |c: char| c.is_alphanumeric() || c == '_' || c == ':';
    for piece in code.split_inclusive(|c| !is_in_path(c)) {
        let word = piece.trim_end_matches(|c| !is_in_path(c));
        let path = prefixes.last().cloned().unwrap_or_default() + word;
        let opens_group = piece.ends_with("::{");
        if !word.is_empty() && !opens_group && path.contains("::") {
            found.push(path.split("::").map(str::to_owned).collect());
        }
        if piece.ends_with('{') {
            prefixes.push(if opens_group { path } else { String::new() });
        } else if piece.ends_with('}') {
            prefixes.pop();
        }
    }
    found
}

/// The imports that lie on a circle.
fn circles(imports: &Imports) -> Vec<String> {
    let reaches = |start: &String, goal: &String| {
        let (mut seen, mut pending) = (BTreeSet::new(), vec![start]);
        while let Some(module) = pending.pop() {
            if seen.insert(module) {
                pending.extend(imports.get(module).into_iter().flatten());
            }
        }
        seen.contains(goal)
    };
    let mut found = Vec::new();
    for (from, targets) in imports {
        let closing = targets.iter().filter(|to| reaches(to, from));
        found.extend(closing.map(|to| format!("{from} -> {to}")));
    }
    found
}

#[test]
fn the_library_imports_only_from_lower_layers() {
    let layer = |module: &str| {
        let layer = LAYERS.iter().position(|layer| layer.contains(&module));
        layer.unwrap_or_else(|| panic!("`{module}` needs a place among the layers"))
    };
    let imports = Crate::read("src").imports();
    assert!(imports["solver"].contains("game") && imports["solver"].contains("support"));
    for (from, targets) in imports.iter().filter(|(from, _)| !from.contains('/')) {
        for to in targets {
            assert!(layer(from) < layer(to), "`{from}` must not import `{to}`");
        }
    }
}

#[test]
fn the_manual_lists_the_layers_in_their_order() {
    let page = include_str!("../docs/architecture.md");
    let rows = page.lines().skip_while(|line| !line.starts_with("| in `src/`"));
    let mut listed = Vec::new();
    for row in rows.skip(2).take_while(|line| line.starts_with('|')) {
        let folders = row.split('|').nth(1).unwrap().split(',');
        listed.extend(folders.map(|folder| folder.trim_matches([' ', '`', '/'])));
    }
    assert_eq!(listed, [vec!["bin/algebrol"], LAYERS.concat()].concat());
}

#[test]
fn siblings_do_not_import_each_other_in_a_circle() {
    let mut library = Crate::read("src").imports();
    for (from, to) in MUTUAL {
        let excused = library.get_mut(*from).is_some_and(|targets| targets.remove(*to));
        assert!(excused, "{from} no longer imports {to}, so it needs no exception");
    }
    let command = Crate::read("src/bin/algebrol").imports();
    assert!(command["cli"].contains("batch"));
    let found = [circles(&library), circles(&command)].concat();
    assert!(found.is_empty(), "these imports lie on circles: {found:#?}");
}

#[test]
fn a_circle_is_found_through_groups_re_exports_and_folders() {
    let files = [
        ("", "mod a; mod b; mod c; mod d; pub use a::{A, Other};"),
        ("a", "use super::{b::{self, B}, d};"),
        ("b", "mod inner;"),
        ("b inner", "fn f() { super::super::c::g() }"),
        ("c", "use crate::A;"),
        ("d", "// use crate::A;\nmod tests {\nuse crate::A; }"),
    ];
    let module = |name: &str| name.split_whitespace().map(str::to_owned).collect();
    let files = Crate(files.map(|(name, text)| (module(name), code(text))).into());
    assert_eq!(circles(&files.imports()), ["a -> b", "b -> c", "c -> a"]);
}
