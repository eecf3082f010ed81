//! `qipan course`: the kit that it writes.

use std::fs;

use crate::docs::tools::has_gcc;
use crate::run::{project, qipan, qipan_in};

#[test]
fn a_kit_is_in_one_language_and_has_the_model_solution_only_for_a_teacher() {
    let folder = tempfile::tempdir().unwrap();
    let run = qipan_in(&folder, "course 五子棋 kit --lang zh", "").clean();
    let kit = folder.path().join("kit");
    let mut names: Vec<_> = fs::read_dir(&kit).unwrap().map(|it| it.unwrap().file_name()).collect();
    names.sort();
    let expected =
        "README.zh.md gomoku-tests gomoku.c gomoku.zh.md player.c player.py report.zh.md";
    assert_eq!(names, Vec::from_iter(expected.split(' ')), "{}", run.out);
    assert!(!fs::read_to_string(kit.join("README.zh.md")).unwrap().contains("reversi"));
    assert!(qipan("--help", "").out.contains("qipan course"));
}

/// Only the paragraph that links to the translation may be missing from a page.
#[test]
fn each_page_of_a_kit_is_whole() {
    for game in ["reversi", "gomoku"] {
        for (language, ending) in [("en", ".md"), ("zh", ".zh.md")] {
            let kit = tempfile::tempdir().unwrap();
            qipan_in(&kit, &format!("course {game} . --teacher --lang {language}"), "").clean();
            for page in ["README", "report", game, "teacher/README"] {
                let folder = if page.starts_with("teacher") { "examples" } else { "examples/c" };
                let name = format!("{page}{ending}");
                let paragraphs = |path| fs::read_to_string(path).unwrap().split("\n\n").count();
                let whole = paragraphs(project(folder).join(&name));
                assert_eq!(paragraphs(kit.path().join(&name)), whole - 1, "{game}: {name}");
            }
        }
    }
}

#[test]
fn a_students_own_files_are_never_replaced() {
    let kit = tempfile::tempdir().unwrap();
    fs::write(kit.path().join("reversi.c"), "my work").unwrap();
    let run = qipan_in(&kit, "course reversi .", "").clean();
    assert!(run.only("Kept").contains("reversi.c"));
    assert_eq!(fs::read_to_string(kit.path().join("reversi.c")).unwrap(), "my work");
    assert!(kit.path().join("player.c").exists());

    let run = qipan_in(&kit, "course reversi player.c", "");
    assert!(run.status == 2 && run.err.contains("is not a folder"), "{}", run.err);
}

/// The guides' transcripts show that the starter fails them all.
#[test]
fn the_model_solutions_pass_the_kits_scripts() {
    if !has_gcc("the kit's scripts") {
        return;
    }
    for game in ["reversi", "gomoku"] {
        let command = format!("test c/{game}-tests --program teacher/{game}.c");
        let run = qipan_in(project("examples"), &command, "").clean();
        assert!(run.out.ends_with("5 passed, 0 failed\n"), "{}", run.out);
    }
}
