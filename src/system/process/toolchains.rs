//! Where Linux keeps what a compiler or a program must read in order to run.
//!
//! A toolchain is installed under a *prefix*, such as `/usr` or a Python's virtual environment. A
//! prefix may be someone's home or project too, so only its usual subfolders are opened.

use std::path::{Path, PathBuf};
use std::{env, fs};

/// The prefixes of the system's own programs.
const SYSTEM_PREFIXES: [&str; 3] = ["/", "/usr", "/usr/local"];
/// The system's other public places. Java learns of the machine from `/proc` and `/sys`.
const SYSTEM_PLACES: [&str; 6] =
    ["/usr/share", "/nix/store", "/gnu/store", "/proc", "/sys/devices/system", "/sys/fs/cgroup"];
/// How the names begin of the settings in `/etc` that are needed. Others there may be secret.
const SETTINGS: [&str; 12] = [
    "ld.so",
    "ld-musl",
    "locale",
    "passwd",
    "group",
    "nsswitch",
    "terminfo",
    "inputrc",
    "java",
    "python",
    "clang",
    "crypto-policies",
];
/// The parts of a prefix that belong to its toolchain.
const PARTS: [&str; 10] = [
    "bin",
    "sbin",
    "lib",
    "lib32",
    "lib64",
    "libexec",
    "include",
    "conf",
    "pyvenv.cfg",
    "share/terminfo",
];
/// The tools that are looked for in `PATH`, and the environment variables that may name others.
const TOOLS: [&str; 12] = [
    "gcc", "g++", "cc", "c++", "clang", "clang++", "as", "ld", "python3", "python", "java", "javac",
];
const TOOL_VARIABLES: [&str; 5] = ["CC", "CXX", "PYTHON", "JAVA", "JAVAC"];
/// Environment variables that list folders of libraries. The last is for anything else.
const FOLDER_VARIABLES: [&str; 8] = [
    "LD_LIBRARY_PATH",
    "LIBRARY_PATH",
    "CPATH",
    "C_INCLUDE_PATH",
    "CPLUS_INCLUDE_PATH",
    "PYTHONPATH",
    "JAVA_HOME",
    "QIPAN_READABLE",
];

/// The files and folders of the system and of the toolchains. None of them holds a `private`
/// place, the home folder, or the temporary folder in which the students' copies are.
pub(super) fn readable_places(private: &[PathBuf]) -> Vec<PathBuf> {
    let mut private = private.to_vec();
    private.extend(env::temp_dir().canonicalize());
    if let Some(home) = dirs::home_dir() {
        private.extend(home.canonicalize());
    }

    let mut places = Vec::new();
    for wanted in wanted_places() {
        // A relative path in a variable is not meant from our folder, but from the program's.
        if wanted.is_absolute() {
            if let Ok(real_path) = wanted.canonicalize() {
                add_all_but_private(real_path, &private, &mut places);
            }
        }
    }
    places.sort();
    // A folder sorts just before what is in it, which then needs no rule of its own.
    places.dedup_by(|later, earlier| later.starts_with(earlier));
    places
}

fn wanted_places() -> Vec<PathBuf> {
    let mut places = Vec::from(SYSTEM_PLACES.map(PathBuf::from));
    for prefix in SYSTEM_PREFIXES {
        add_prefix(Path::new(prefix), &mut places);
    }
    for setting in entries(Path::new("/etc")) {
        if SETTINGS.iter().any(|start| name_of(&setting).starts_with(start)) {
            places.push(setting);
        }
    }
    places.push("/etc/localtime".into());

    let mut tools = Vec::from(TOOLS.map(PathBuf::from));
    for variable in TOOL_VARIABLES {
        tools.extend(env::var_os(variable).map(PathBuf::from));
    }
    for tool in tools {
        if let Some(program) = find_program(&tool) {
            add_tool(&program, &mut places);
        }
    }

    for variable in FOLDER_VARIABLES {
        places.extend(env::split_paths(&env::var_os(variable).unwrap_or_default()));
    }
    // `pip install --user` puts Python's packages here.
    if let Some(home) = dirs::home_dir() {
        for folder in entries(&home.join(".local/lib")) {
            places.push(folder.join("site-packages"));
        }
    }
    places
}

/// The file that the shell would start for this name.
fn find_program(name: &Path) -> Option<PathBuf> {
    if name.components().count() > 1 {
        return std::path::absolute(name).ok();
    }
    let folders = env::var_os("PATH")?;
    env::split_paths(&folders).map(|folder| folder.join(name)).find(|path| path.is_file())
}

/// Adds a tool and its toolchain. If the tool is a link, both of its ends may have a prefix.
fn add_tool(program: &Path, places: &mut Vec<PathBuf>) {
    let Ok(real_program) = program.canonicalize() else { return };
    for path in [program, &real_program] {
        let Some(folder) = path.parent() else { continue };
        let Some(prefix) = folder.parent() else { continue };
        match name_of(folder).as_str() {
            "bin" => add_prefix(prefix, places),
            // A version manager, such as pyenv, keeps its toolchains beside its `shims`.
            "shims" => places.push(prefix.to_owned()),
            _ => {}
        }
        if let Some(base) = base_of_virtual_environment(prefix) {
            add_prefix(&base, places);
        }
    }
    places.push(real_program);
}

fn add_prefix(prefix: &Path, places: &mut Vec<PathBuf>) {
    for part in PARTS {
        places.push(prefix.join(part));
    }
    // A compiler may have its own C library, in a folder such as `x86_64-conda-linux-gnu`.
    for entry in entries(prefix) {
        let name = name_of(&entry);
        if name.starts_with(env::consts::ARCH) && name.contains("-linux") {
            places.push(entry);
        }
    }
}

/// The prefix of the Python that a virtual environment was made from. Its `pyvenv.cfg` has a line
/// such as `home = /opt/python/bin`.
fn base_of_virtual_environment(prefix: &Path) -> Option<PathBuf> {
    let settings = fs::read_to_string(prefix.join("pyvenv.cfg")).ok()?;
    let folder = settings.lines().find_map(|line| line.strip_prefix("home = "))?;
    Some(Path::new(folder.trim()).parent()?.to_owned())
}

/// Landlock can allow a folder, but cannot make an exception inside it. So a folder that holds a
/// private place is replaced by its other entries.
fn add_all_but_private(path: PathBuf, private: &[PathBuf], places: &mut Vec<PathBuf>) {
    if private.contains(&path) {
        return;
    }
    if !private.iter().any(|place| place.starts_with(&path)) {
        places.push(path);
        return;
    }
    for entry in entries(&path) {
        // A rule for a link would open whatever the link leads to.
        if !entry.is_symlink() {
            add_all_but_private(entry, private, places);
        }
    }
}

/// What is in a folder, or nothing if it cannot be read.
fn entries(folder: &Path) -> Vec<PathBuf> {
    match fs::read_dir(folder) {
        Ok(entries) => entries.flatten().map(|entry| entry.path()).collect(),
        Err(_) => Vec::new(),
    }
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}
