//! The shape of the source: its layers, no files that import each other in a circle, and one
//! meaning for each type's name.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use walkdir::WalkDir;

/// A path from the crate's root, such as `["console", "input"]`.
type RustPath = Vec<String>;

/// For each module, the others that it needs.
type Graph = BTreeMap<RustPath, BTreeSet<RustPath>>;

/// From the bottom up. A folder imports only from its own layer and those before it.
const LAYERS: [&[&str]; 6] =
    [&["basics", "system"], &["console"], &["network"], &GAMES, &["tools"], &["cli"]];
const GAMES: [&str; 3] = ["reversi", "gomoku", "junqi"];

/// Each module's code, less its comments and tests.
fn modules() -> BTreeMap<RustPath, String> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut modules = BTreeMap::new();
    for entry in WalkDir::new(&root) {
        let file = entry.unwrap().into_path();
        let path = file.strip_prefix(&root).unwrap().with_extension("");
        let mut module: RustPath = path.iter().map(|part| part.to_string_lossy().into()).collect();
        module.retain(|part| part != "mod" && part != "lib");
        if file.extension().is_some_and(|rs| rs == "rs") && !module.contains(&"tests".into()) {
            let text = std::fs::read_to_string(&file).unwrap();
            let lines = text.lines().take_while(|&line| line != "mod tests {");
            let code: Vec<&str> = lines.filter(|line| !line.trim().starts_with("//")).collect();
            modules.insert(module, code.join("\n"));
        }
    }
    modules
}

/// Splits code into words, `::`, and single marks.
fn tokens(code: &str) -> Vec<&str> {
    let mut tokens = Vec::new();
    let mut rest = code.trim_start();
    while let Some(first) = rest.chars().next() {
        let word = rest.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(rest.len());
        let length = if rest.starts_with("::") { 2 } else { word.max(first.len_utf8()) };
        tokens.push(&rest[..length]);
        rest = rest[length..].trim_start();
    }
    tokens
}

/// A line without the `pub`, `pub(crate)` or the like at its start.
fn without_visibility(line: &str) -> &str {
    match line.strip_prefix("pub(") {
        Some(rest) => rest.split_once(") ").map_or(line, |(_, after)| after),
        None => line.strip_prefix("pub ").unwrap_or(line),
    }
}

/// The paths that one file writes, in `use` or anywhere else.
#[derive(Default)]
struct WrittenPaths {
    all: Vec<RustPath>,
    /// What each name that `use` brings in stands for.
    imported: BTreeMap<String, RustPath>,
}

impl WrittenPaths {
    fn of(module: &RustPath, code: &str) -> WrittenPaths {
        // Inside `mod name { ... }`, `super` is the file itself.
        let mut outer = String::new();
        let mut inner = String::new();
        let mut is_inside = false;
        for line in code.lines() {
            let bare = without_visibility(line.trim());
            is_inside |= line.ends_with(" {") && without_visibility(line).starts_with("mod ");
            *(if is_inside { &mut inner } else { &mut outer }) += &format!("{bare}\n");
            is_inside &= line != "}";
        }
        let mut paths = WrittenPaths::default();
        paths.scan(module, &tokens(&outer));
        paths.scan(&[module.clone(), vec!["inner".into()]].concat(), &tokens(&inner));
        paths
    }

    fn scan(&mut self, scope: &RustPath, tokens: &[&str]) {
        let mut at = 0;
        while at + 1 < tokens.len() {
            if tokens[at + 1] == "::" {
                let is_use = at > 0 && tokens[at - 1] == "use";
                at = self.read_path(scope.clone(), tokens, at, is_use);
            } else {
                at += 1;
            }
        }
    }

    /// Reads `a::b` or `a::{b, c::d}`, which starts at `at`, and gives the place after it.
    fn read_path(
        &mut self,
        mut path: RustPath,
        tokens: &[&str],
        mut at: usize,
        is_use: bool,
    ) -> usize {
        loop {
            match tokens[at] {
                "{" => {
                    while tokens[at] != "}" && tokens[at + 1] != "}" {
                        at = self.read_path(path.clone(), tokens, at + 1, is_use);
                    }
                    return if tokens[at] == "}" { at + 1 } else { at + 2 };
                }
                "crate" => path.clear(),
                "super" => path.truncate(path.len() - 1),
                "self" => {}
                name => path.push(name.into()),
            }
            // Outside `use`, a brace after `::` can only be in a format string.
            if tokens.get(at + 1) != Some(&"::") || (!is_use && tokens[at + 2] == "{") {
                break;
            }
            at += 2;
        }
        if is_use {
            let mut name = path.last().unwrap().clone();
            if tokens[at + 1] == "as" {
                at += 2;
                name = tokens[at].into();
            }
            self.imported.insert(name, path.clone());
        }
        self.all.push(path);
        at + 1
    }
}

/// The module that defines what `path` names, found by following imports and re-exports.
/// A name from another crate counts as defined in the module that imports it.
fn home(path: &RustPath, files: &BTreeMap<RustPath, WrittenPaths>) -> RustPath {
    let mut length = 0;
    while length < path.len() && files.contains_key(&path[..=length]) {
        length += 1;
    }
    let (module, rest) = path.split_at(length);
    match rest.first().and_then(|name| files[module].imported.get(name)) {
        Some(import) if !import.starts_with(&path[..=length]) => {
            home(&[import, &rest[1..]].concat(), files)
        }
        _ => module.to_vec(),
    }
}

fn graph(modules: &BTreeMap<RustPath, String>) -> Graph {
    let mut files = BTreeMap::new();
    for (module, code) in modules {
        files.insert(module.clone(), WrittenPaths::of(module, code));
    }
    let mut graph = Graph::new();
    for (module, paths) in &files {
        let mut needs: BTreeSet<RustPath> =
            paths.all.iter().map(|path| home(path, &files)).collect();
        needs.remove(module);
        graph.insert(module.clone(), needs);
    }
    graph
}

/// The modules that lie on a circle, or between two circles.
fn circles(mut graph: Graph) -> Vec<String> {
    // A module that needs none of the rest, or that none of the rest needs, is on no circle.
    loop {
        let before = graph.clone();
        graph.retain(|module, needs| {
            needs.iter().any(|need| before.contains_key(need))
                && before.values().any(|needs| needs.contains(module))
        });
        if graph.len() == before.len() {
            return graph.keys().map(|module| module.join("/")).collect();
        }
    }
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    let graph = graph(&modules());
    assert!(graph.values().map(BTreeSet::len).sum::<usize>() > 500);
    assert_eq!(circles(graph), [""; 0]);
}

#[test]
fn a_circle_is_found_however_its_paths_are_written() {
    let circles_with = |code_of_b: &str| {
        let mut modules = BTreeMap::new();
        modules.insert(vec![], "mod a;\nmod b;\npub use a::Thing as Other;".to_owned());
        modules.insert(vec!["a".to_owned()], "use super::b::f;".to_owned());
        modules.insert(vec!["b".to_owned()], code_of_b.to_owned());
        circles(graph(&modules))
    };
    for code in [
        "use super::a::Thing;",
        "fn f() { super::a::g(); }",
        "fn f() -> crate::Other {}",
        "fn f() {\n    use crate::{a::{self as x, Thing}, b,};\n}",
        "mod unix {\n    use super::super::a::Thing;\n}",
    ] {
        assert_eq!(circles_with(code), ["a", "b"], "{code}");
    }
    assert_eq!(circles_with("mod unix {\n    use super::a;\n}\nuse std::io;"), [""; 0]);
}

#[test]
fn imports_point_only_downwards_and_no_game_imports_another() {
    let layer = |folder: &str| LAYERS.iter().position(|layer| layer.contains(&folder)).unwrap();
    for (module, needs) in graph(&modules()) {
        if module.is_empty() || module[0] == "main" {
            continue;
        }
        for need in needs {
            assert!(!need.is_empty(), "{module:?} imports from lib.rs");
            let is_lower = layer(&need[0]) < layer(&module[0]);
            let is_beside = layer(&need[0]) == layer(&module[0]) && !GAMES.contains(&&*need[0]);
            assert!(need[0] == module[0] || is_lower || is_beside, "{module:?} imports {need:?}");
        }
    }
}

#[test]
fn the_console_and_the_network_name_no_game() {
    for (module, code) in modules() {
        if !module.first().is_some_and(|folder| folder == "console" || folder == "network") {
            continue;
        }
        for name in ["reversi", "othello", "gomoku", "renju", "junqi", "黑白棋", "五子棋", "军棋"]
        {
            assert!(!code.to_lowercase().contains(name), "{module:?} names {name}");
        }
    }
}

#[test]
fn no_type_name_is_declared_twice() {
    let mut homes: BTreeMap<String, Vec<String>> = BTreeMap::new();
    for (module, code) in modules() {
        for line in code.lines() {
            let name = match tokens(without_visibility(line.trim()))[..] {
                ["struct" | "enum" | "trait", name, ..] => name,
                // An indented `type` belongs to a trait, as `type Move` does.
                ["type", name, ..] if !line.starts_with(' ') => name,
                _ => continue,
            };
            homes.entry(name.to_owned()).or_default().push(module.join("/"));
        }
    }
    assert!(homes.len() > 200);
    // `reversi::Illegal` and `gomoku::Illegal` are public names, which users' code relies on.
    assert_eq!(homes.remove("Illegal").unwrap(), ["gomoku/rules", "reversi/rules"]);
    homes.retain(|_, modules| modules.len() > 1);
    assert!(homes.is_empty(), "{homes:#?}");
}
