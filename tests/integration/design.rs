//! The shape of the source: its layers, and no files that import each other in a circle.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use walkdir::WalkDir;

/// A module's path from the crate's root, such as `["console", "input"]`.
type Module = Vec<String>;

/// From the bottom up. A folder imports only from its own layer and those before it.
const LAYERS: [&[&str]; 4] =
    [&["basics", "system"], &["console"], &["reversi", "gomoku", "junqi"], &["tools", "cli"]];

/// Each module's code, less its comments and tests.
fn modules() -> BTreeMap<Module, String> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut modules = BTreeMap::new();
    for file in WalkDir::new(&root).into_iter().map(|entry| entry.unwrap().into_path()) {
        let path = file.strip_prefix(&root).unwrap().with_extension("");
        let mut module: Module = path.iter().map(|part| part.to_string_lossy().into()).collect();
        module.retain(|part| !["mod", "lib"].contains(&part.as_str()));
        if file.extension().is_some_and(|rs| rs == "rs") && !module.contains(&"tests".into()) {
            let text = std::fs::read_to_string(&file).unwrap();
            let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap().lines();
            let code: Vec<&str> = code.filter(|line| !line.trim().starts_with("//")).collect();
            modules.insert(module, code.join("\n"));
        }
    }
    modules
}

/// The whole path of each name that a module imports.
fn imports(module: &Module, code: &str) -> Vec<Module> {
    let mut found = Vec::new();
    let starts = ["\nuse ", "\npub use ", "\npub(crate) use ", "\npub(super) use "];
    let code = format!("\n{code}");
    for statement in starts.iter().flat_map(|start| code.split(start).skip(1)) {
        let statement = statement.split(';').next().unwrap();
        let (stem, names) = statement.split_once('{').unwrap_or(("", statement));
        for name in names.split([',', '}']).map(str::trim).filter(|name| !name.is_empty()) {
            let mut path = module.clone();
            for part in format!("{stem}{name}").split("::") {
                match part {
                    "crate" => path.clear(),
                    "super" => drop(path.pop()),
                    "self" => {}
                    _ => path.push(part.into()),
                }
            }
            found.push(path);
        }
    }
    found
}

/// The module that defines an imported name, following re-exports. `None` for another crate's.
fn home(path: &Module, modules: &BTreeMap<Module, String>) -> Option<Module> {
    if modules.contains_key(path) {
        return Some(path.clone());
    }
    let (name, parent) = path.split_last()?;
    let passed_on = imports(&parent.to_vec(), modules.get(parent)?);
    match passed_on.iter().find(|import| import.last() == Some(name) && *import != path) {
        Some(import) => home(import, modules),
        None => Some(parent.to_vec()),
    }
}

/// For each module, the others that it imports from.
fn graph() -> BTreeMap<Module, BTreeSet<Module>> {
    let modules = modules();
    let needs = |(module, code): (&Module, &String)| {
        let homes = imports(module, code).into_iter().filter_map(|path| home(&path, &modules));
        (module.clone(), homes.filter(|home| home != module).collect())
    };
    modules.iter().map(needs).collect()
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    let mut left = graph();
    assert!(left.values().map(BTreeSet::len).sum::<usize>() > 500);
    // Take away files that import none of the rest. Only a circle can hold any back.
    while let Some(free) =
        left.iter().find(|(_, needs)| needs.iter().all(|need| !left.contains_key(need)))
    {
        left.remove(&free.0.clone());
    }
    assert_eq!(left.keys().map(|module| module.join("/")).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn imports_point_only_downwards_and_no_game_imports_another() {
    let layer = |folder: &str| LAYERS.iter().position(|layer| layer.contains(&folder));
    for (module, needs) in graph() {
        let Some(own) = module.first().and_then(|folder| layer(folder)) else { continue };
        for need in needs.iter().filter(|need| need[0] != module[0]) {
            let other = layer(&need[0]).unwrap();
            let is_game = LAYERS[own].contains(&"reversi");
            assert!(other < own || (other == own && !is_game), "{module:?} imports {need:?}");
        }
    }
}

#[test]
fn the_console_names_no_game() {
    let shared = modules().into_iter().filter(|(module, _)| {
        module.first().is_some_and(|folder| LAYERS[1].contains(&folder.as_str()))
    });
    for (module, code) in shared {
        for name in ["reversi", "othello", "gomoku", "renju", "junqi", "黑白棋", "五子棋", "军棋"]
        {
            assert!(!code.to_lowercase().contains(name), "{module:?} names {name}");
        }
    }
}
