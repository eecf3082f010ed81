//! `qipan mark`, run on programs that are right in many ways and wrong in many ways.
//!
//! `student` is one program whose arguments choose its habits and faults. `right` and `faults` mark
//! it with each of them, `transports` on every system, and `class` tests `--class` and `--csv`.

#[cfg(target_os = "linux")]
mod asking;
#[cfg(target_os = "linux")]
mod blocking;
mod building;
mod class;
#[cfg(unix)]
mod hand_ins;
// Where only silence shows that a program waits, these would take most of an hour.
#[cfg(target_os = "linux")]
mod doubts;
#[cfg(target_os = "linux")]
mod faults;
#[cfg(target_os = "linux")]
mod neighbours;
#[cfg(target_os = "linux")]
mod playing;
#[cfg(target_os = "linux")]
mod right;
#[cfg(target_os = "linux")]
mod rounds;
mod student;
mod transports;
#[cfg(target_os = "linux")]
mod whole_checks;

use std::process::Command;

const CHECKS: [&str; 4] = ["Rules", "Illegal moves", "Bad input", "End of input"];

struct Marks {
    status: i32,
    out: String,
    err: String,
}

/// Runs `qipan mark`, with so much time that a busy machine changes nothing.
fn mark(arguments: &[&str]) -> Marks {
    let mut command = Command::new(env!("CARGO_BIN_EXE_qipan"));
    // The students' scripts start this test program, which is no part of their hand-ins.
    command.env("QIPAN_READABLE", std::env::current_exe().unwrap());
    command.args(["mark", "--time", "3600"]).args(arguments);
    if !cfg!(target_os = "linux") && !arguments.contains(&"--unconfined") {
        command.arg("--unconfined");
    }
    let output = command.output().unwrap();
    let out = String::from_utf8(output.stdout).unwrap();
    let err = String::from_utf8(output.stderr).unwrap();
    Marks { status: output.status.code().unwrap(), out, err }
}

/// Writes `source` to a file called `name`, and marks it as a program for `game`.
#[cfg(target_os = "linux")]
fn mark_source(game: &str, name: &str, source: &str) -> Marks {
    let path = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    std::fs::write(&path, source).unwrap();
    mark(&[game, path.to_str().unwrap()])
}

/// Marks the student's program. Its first habit is its game.
fn mark_student(habits: &str, flags: &[&str]) -> Marks {
    let game = habits.split(' ').next().unwrap();
    mark(&[&[game, &student::command(habits)], flags].concat())
}

impl Marks {
    fn line(&self, name: &str) -> &str {
        let found = self.out.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(": "));
        found.unwrap_or_else(|| panic!("no {name} in\n{}{}", self.out, self.err))
    }

    /// Checks each marked line: it fails with these words in it, or passes if they are empty.
    #[track_caller]
    fn fails(self, causes: [&str; 4]) -> Marks {
        for (check, cause) in CHECKS.into_iter().zip(causes) {
            let line = self.line(check);
            let word = if cause.is_empty() { "pass, " } else { "fail, " };
            assert!(line.starts_with(word) && line.contains(cause), "{check} in\n{}", self.out);
        }
        assert_eq!(self.status, i32::from(causes != [""; 4]));
        self
    }

    #[track_caller]
    fn passes(self) -> Marks {
        self.fails([""; 4])
    }
}
