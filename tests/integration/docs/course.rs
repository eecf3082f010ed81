//! The course's guides can be followed, and its two languages agree.

use std::fs;
use std::path::Path;
use std::process::Command;

use super::tools::{gcc, has_gcc, has_gxx};
use super::{blocks, check_transcript, texts};
use crate::run::{finish, project, qipan_in, start};

/// Each of these folders of `examples` has a guide, whose commands build on each other.
const FOLDERS: [&str; 2] = ["c", "teacher"];

pub fn is_a_guide(page: &Path) -> bool {
    let starts = |folder| page.starts_with(project("examples").join(folder));
    FOLDERS.into_iter().any(starts) && page.to_string_lossy().contains("README")
}

/// Does all that a guide says, in order, in the kit that `qipan course` writes for a game.
fn follow(game: &str, guide: &str) {
    if !has_gcc(&format!("the commands of {guide}")) {
        return;
    }
    let kit = tempfile::tempdir().unwrap();
    let language = if guide.ends_with(".zh.md") { "zh" } else { "en" };
    qipan_in(&kit, &format!("course {game} . --teacher --lang {language}"), "").clean();
    let page = kit.path().join(guide);
    let (text, folder) = (fs::read_to_string(&page).unwrap(), page.parent().unwrap());
    assert!(blocks(&text).count() >= 3);
    for (language, block) in blocks(&text) {
        match language {
            "console" => check_transcript(&page, block, folder),
            "sh" => block.lines().for_each(|line| obey(line, folder)),
            _ => check_question(block),
        }
    }
}

/// Runs one line as a shell would. A guide uses only what PowerShell has too.
fn obey(line: &str, folder: &Path) {
    let words = shlex::split(line).unwrap();
    match words.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["mkdir", name] => fs::create_dir(folder.join(name)).unwrap(),
        ["cp", from, to] => drop(fs::copy(folder.join(from), folder.join(to)).unwrap()),
        ["gcc", ref arguments @ ..] => gcc(folder, arguments.iter().copied()),
        ["pip", "install", "compare50"] => {}
        ["compare50", students, "-d", starter, "-a", model, "-o", _] => {
            for sources in [students, starter, model] {
                assert!(folder.join(sources.trim_end_matches("/*")).is_dir(), "{sources}");
            }
        }
        ["qipan", ..] => {
            let run = qipan_in(folder, &line["qipan".len()..], "3e\n").clean();
            assert!(!run.out.contains("forfeit") && !run.out.contains("判负"), "{}", run.out);
        }
        [starter] if starter.starts_with("./") => {
            // The starter does not stop at the end of input, but a junk line ends it.
            let (input, row) = match starter {
                "./gomoku" => ("2\n3e\njunk\n", " 3 . . . . x ."),
                _ => ("3e\njunk\n", " 3|   |   |   |   | o |"),
            };
            let run = finish(start(&mut Command::new(folder.join(starter)), input));
            assert!(run.out.contains(row), "{}", run.out);
        }
        _ => panic!("no test runs {line}"),
    }
}

/// What a player is shown to read is what the reference page shows.
fn check_question(block: &str) {
    assert!(fs::read_to_string(project("src/manual/engines.md")).unwrap().contains(block));
}

#[test]
fn a_student_can_follow_the_english_guide() {
    follow("reversi", "README.md");
}

#[test]
fn a_student_can_follow_the_chinese_guide() {
    follow("gomoku", "README.zh.md");
}

#[test]
fn a_teacher_can_follow_the_english_guide() {
    follow("gomoku", "teacher/README.md");
}

#[test]
fn a_teacher_can_follow_the_chinese_guide() {
    follow("reversi", "teacher/README.zh.md");
}

#[test]
fn each_page_of_the_course_has_the_same_sections_in_chinese() {
    let sections = |text: &str| text.matches("\n## ").count();
    let english = texts("md").into_iter().filter(|(path, _)| {
        path.starts_with(project("examples")) && !path.to_string_lossy().ends_with(".zh.md")
    });
    let mut checked = 0;
    for (path, text) in english {
        let chinese = fs::read_to_string(path.with_extension("zh.md")).unwrap();
        assert_eq!(sections(&text), sections(&chinese), "{path:?}");
        checked += 1;
    }
    assert!(checked >= 6);
}

#[test]
fn both_tables_of_steps_name_each_exercise_that_is_checked() {
    for page in ["examples/README.md", "examples/README.zh.md"] {
        let text = fs::read_to_string(project(page)).unwrap();
        let rows: Vec<&str> = text.lines().filter(|line| line.contains("](step")).collect();
        assert_eq!(rows.len(), fs::read_dir(project("examples/checks")).unwrap().count());
        for row in rows {
            let step = row.split('`').nth(1).unwrap();
            let name = row.split('|').nth(4).unwrap().split('`').nth(1).unwrap();
            let code = fs::read_to_string(project("examples").join(step)).unwrap();
            let mut lines = code.split_once("/// Exercise:").unwrap().1.lines().skip(1);
            let item = lines.find(|line| !line.starts_with("///")).unwrap();
            assert!(item.contains(&format!(" {name}")), "{page}: {name} is not {item}");
        }
    }
}

#[test]
fn cpp_written_for_windows_is_built_and_runs_without_its_pauses() {
    if !has_gxx("a C++ program written for Windows") {
        return;
    }
    let source = r#"#include <iostream>
        #include <windows.h>
        int main() { Sleep(3600000); system("cls"); system("pause"); std::cout << "Ready\n"; }"#;
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("game.cpp"), source).unwrap();
    fs::write(folder.path().join("start.moves"), "expect Ready\n").unwrap();
    let run = qipan_in(&folder, "test start.moves --program game.cpp", "");
    assert!(run.out.ends_with("1 passed, 0 failed\n"), "{}{}", run.out, run.err);
}
