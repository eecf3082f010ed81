//! A whole class, and programs that cannot be started or will not stop.

use std::fs;

use crate::{mark, mark_student};

#[test]
fn bad_flags_and_missing_programs_end_with_status_2_and_the_cause() {
    for (arguments, cause) in [
        (&["junqi", "x"][..], "reversi, gomoku"),
        (&["gomoku", "nobody.c"], "there is no nobody.c"),
        (&["gomoku", "no-such-program"], "cannot be started"),
        (&["gomoku", "x", "--size", "3"], "--size"),
        (&["gomoku", "x", "--square", "?"], "row 3, column 5"),
        (&["gomoku", "--class", "no-such-folder"], "no such file or folder"),
    ] {
        let marks = mark(arguments);
        assert!(marks.status == 2 && marks.err.contains(cause), "{arguments:?}: {}", marks.err);
    }
}

#[test]
fn a_wrong_size_is_unknown_and_no_fault() {
    let marks = mark_student("gomoku 7", &["--size", "12"]);
    assert!(marks.status == 0 && marks.line("Rules").starts_with("unknown"), "{}", marks.out);
}

#[test]
fn work_that_cannot_be_built_is_that_students_result() {
    let folder = tempfile::tempdir().unwrap();
    let class = folder.path().join("class");
    fs::create_dir_all(class.join("=李四")).unwrap();
    fs::write(class.join("bob.py"), "").unwrap();
    fs::write(class.join("bob.flags"), "# Two names first.\r\n--strat one\r\n").unwrap();
    let sheet = folder.path().join("marks.csv");
    let marks =
        mark(&["reversi", "--class", class.to_str().unwrap(), "--csv", sheet.to_str().unwrap()]);
    assert!(marks.status == 1 && marks.out.contains("2 not built or started"), "{}", marks.out);
    let sheet = fs::read_to_string(sheet).unwrap();
    assert!(sheet.contains("\r\n'=李四,error,error,error,error,,0,\"it holds no .c"), "{sheet}");
    let page = fs::read_to_string(folder.path().join("marks-feedback/bob.txt")).unwrap();
    assert!(page.contains("bob.flags: unexpected argument --strat"), "{page}");
}

#[cfg(unix)]
mod scripts {
    use std::os::unix::fs::PermissionsExt;
    use std::path::Path;

    use super::*;
    use crate::student;

    fn script(path: &Path, text: &str) {
        fs::write(path, format!("#!/bin/sh\n{text}\n")).unwrap();
        fs::set_permissions(path, fs::Permissions::from_mode(0o755)).unwrap();
    }

    #[test]
    fn a_class_gets_a_sheet_and_a_page_for_each_student() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name| folder.path().join(name);
        script(&path("张三"), &format!("exec {}", student::command("gomoku 6 menu")));
        fs::write(path("张三.flags"), "--start go").unwrap();
        script(&path("ann"), &student::command("gomoku 6 four-wins"));
        script(&path("flood"), "while :; do echo flood; done");
        let [class, sheet] = [path(""), path("marks.csv")].map(|it| it.display().to_string());
        let marks = mark(&["gomoku", "--class", &class, "--csv", &sheet, "--jobs", "3"]);
        let lines: Vec<&str> = marks.out.lines().collect();
        assert_eq!(
            lines[..4],
            [
                "ann: rules fail, illegal moves pass, bad input pass, end of input pass",
                "flood: before the first move it prints without end",
                "张三: rules pass, illegal moves pass, bad input pass, end of input pass",
                "Marked 3: 1 with no fail, 1 with a fail, 1 not built or started",
            ]
        );
        let sheet = fs::read_to_string(sheet).unwrap();
        assert!(sheet.starts_with("\u{feff}student,rules,illegal moves,bad input,end of input,"));
        assert!(
            sheet.contains("\nann,fail,pass,pass,pass,") && sheet.ends_with(",4,\r\n"),
            "{sheet}"
        );
        assert!(fs::read_to_string(path("marks-feedback/ann.txt")).unwrap().contains("Expected:"));
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn nothing_that_a_program_starts_outlives_the_run() {
        let folder = tempfile::tempdir().unwrap();
        let (program, ids) = (folder.path().join("daemon"), folder.path().join("ids"));
        let leave = format!("trap '' HUP TERM; setsid sleep 600 & echo $! >> {}", ids.display());
        script(&program, &format!("{leave}\nwhile :; do :; done"));
        let marks = mark(&["gomoku", program.to_str().unwrap()]);
        assert!(marks.status == 2 && marks.err.contains("hangs"), "{}", marks.err);
        let id = fs::read_to_string(ids).unwrap();
        let command = fs::read(format!("/proc/{}/cmdline", id.trim())).unwrap_or_default();
        assert_eq!(command, b"");
    }
}
