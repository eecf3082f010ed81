//! A whole class, and programs that cannot be started or will not stop.

use std::fs;

use crate::mark::{mark, mark_student};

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

#[test]
fn the_sheet_is_never_a_students_work() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name).display().to_string();
    let sources = ["class/ann.c", "class/bob/main.c", "old-feedback/cid.c", "taken-feedback"];
    for name in sources {
        fs::create_dir_all(folder.path().join(name).parent().unwrap()).unwrap();
        fs::write(path(name), "int main;").unwrap();
    }
    let class = format!("--class={}", path("class"));
    for (program, sheet, cause) in [
        (path("class/ann.c"), "class/ann.c", "an input of this run"),
        (path("class/bob"), "class/ann.c", "it is not a marks sheet"),
        (path("class/bob"), "class/bob/marks.csv", "it lies in"),
        (class.clone(), "class/ann.c", "an input of this run"),
        (class.clone(), "class/bob/marks.csv", "it lies in"),
        (class.clone(), "class/marks.c", "the next run would find it"),
        (class.clone(), "taken.csv", "it is a file, not a folder"),
        (path("old-feedback/cid.c"), "old.csv", "it holds"),
    ] {
        let marks = mark(&["reversi", &program, "--csv", &path(sheet)]);
        assert!(marks.status == 2 && marks.err.contains(cause), "{sheet}: {}", marks.err);
        assert!(sources.iter().all(|name| fs::read(path(name)).unwrap() == b"int main;"));
        assert_eq!(walkdir::WalkDir::new(&folder).into_iter().count(), 8);
    }
}

#[test]
fn a_run_that_marks_nobody_leaves_the_earlier_sheet() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name).display().to_string();
    let earlier = "student,rules,illegal moves,bad input,end of input,essay\nann,pass\n";
    fs::write(path("marks.csv"), earlier).unwrap();
    fs::create_dir(path("marks-feedback")).unwrap();
    fs::write(path("marks-feedback/ann.txt"), "Well done").unwrap();
    fs::create_dir_all(path("class/ann")).unwrap();
    for (program, status) in [(path("ann.c"), 2), (format!("--class={}", path("class")), 1)] {
        let marks = mark(&["reversi", &program, "--csv", &path("marks.csv")]);
        assert_eq!(marks.status, status);
        assert!((marks.out + &marks.err).contains("are left as they were"));
        assert_eq!(fs::read_to_string(path("marks.csv")).unwrap(), earlier);
        assert_eq!(fs::read_to_string(path("marks-feedback/ann.txt")).unwrap(), "Well done");
        assert_eq!(folder.path().read_dir().unwrap().count(), 3);
    }
}

#[cfg(unix)]
mod scripts {
    use std::os::unix::fs::PermissionsExt;
    use std::path::Path;

    use super::*;
    use crate::mark::student;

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

    #[test]
    fn marking_again_keeps_the_teachers_sheet_with_its_feedback() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name: &str| folder.path().join(name);
        let edited =
            "学号;学生;规则;非法着法;无效输入;输入结束;总评\r\n7;张三;通过;通过;通过;通过;95\r\n";
        let edited = encoding_rs::GBK.encode(edited).0;
        fs::write(path("marks.csv"), &edited).unwrap();
        fs::set_permissions(path("marks.csv"), fs::Permissions::from_mode(0o600)).unwrap();
        fs::write(path("marks.old.csv"), "an older one").unwrap();
        fs::create_dir(path("marks-feedback")).unwrap();
        fs::write(path("marks-feedback/张三.txt"), "很好").unwrap();
        // The first student's error waits until the second has marks.
        fs::create_dir(path("ann")).unwrap();
        script(&path("bob"), &student::command("gomoku 6 four-wins"));

        let [class, sheet] = [path(""), path("marks.csv")].map(|it| it.display().to_string());
        let marks = mark(&["gomoku", "--class", &class, "--csv", &sheet, "--jobs", "1"]);
        assert!(marks.out.contains("Marked 2: "), "{}{}", marks.out, marks.err);
        assert!(marks.err.contains("marks.old2.csv") && marks.err.contains("marks.old2-feedback"));
        assert_eq!(fs::read(path("marks.old2.csv")).unwrap(), &edited[..]);
        let mode = fs::metadata(path("marks.old2.csv")).unwrap().permissions().mode();
        assert_eq!(mode & 0o777, 0o600);
        assert_eq!(fs::read_to_string(path("marks.old2-feedback/张三.txt")).unwrap(), "很好");
        assert_eq!(fs::read_to_string(path("marks.old.csv")).unwrap(), "an older one");
        let sheet = fs::read_to_string(sheet).unwrap();
        assert!(sheet.contains("\nann,error,") && sheet.contains("\nbob,fail,"), "{sheet}");
        assert!(path("marks-feedback/ann.txt").exists());
        assert!(!path("marks-feedback/张三.txt").exists());
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn nothing_that_a_program_starts_outlives_the_run() {
        let folder = tempfile::tempdir().unwrap();
        let (program, ids) = (folder.path().join("daemon"), folder.path().join("ids"));
        let leave = format!("trap '' HUP TERM; setsid sleep 600 & echo $! >> {}", ids.display());
        script(&program, &format!("{leave}\nwhile :; do :; done"));
        let marks = mark(&["gomoku", program.to_str().unwrap(), "--unconfined"]);
        assert!(marks.status == 2 && marks.err.contains("hangs"), "{}", marks.err);
        let id = fs::read_to_string(ids).unwrap();
        let command = fs::read(format!("/proc/{}/cmdline", id.trim())).unwrap_or_default();
        assert_eq!(command, b"");
    }
}
