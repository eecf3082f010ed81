//! `qipan solve`, run as a user runs it.

use std::error::Error;
use std::process::Command;

type Tested<T = ()> = Result<T, Box<dyn Error>>;

/// Black takes 1a and with it white's only disc.
const WIPE_OUT: &str = "-OX-------------------------------------------------------------";

/// Only 1a is empty. White can play there and flip 1b; black cannot.
const LAST_SQUARE: &str = "-XOOOOOOXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXX";

/// Two discs that do not touch, and a third for black.
const FINISHED: &str = "XX-------------------------------------------------------------O";

/// The exit status, standard output and standard error of solving a file that holds `bytes`.
fn solve(bytes: impl AsRef<[u8]>) -> Tested<(Option<i32>, String, String)> {
    let folder = tempfile::tempdir()?;
    std::fs::write(folder.path().join("a.obf"), bytes)?;
    let run = Command::new(env!("CARGO_BIN_EXE_qipan"))
        .args(["solve", "a.obf"])
        .current_dir(&folder)
        .env("LC_ALL", "C")
        .output()?;
    Ok((run.status.code(), String::from_utf8(run.stdout)?, String::from_utf8(run.stderr)?))
}

fn assert_answers(bytes: impl AsRef<[u8]>, answers: &str) -> Tested {
    assert_eq!(solve(bytes)?, (Some(0), answers.into(), String::new()));
    Ok(())
}

#[test]
fn each_position_gets_its_best_move_and_score() -> Tested {
    assert_answers(format!("{WIPE_OUT} X; A1:+0;\n{LAST_SQUARE} O;\n"), "1a +64\n1a -48\n")
}

#[test]
fn a_pass_and_a_finished_game_are_scored_for_the_side_named() -> Tested {
    let file = format!("{LAST_SQUARE} X\n{FINISHED} X\n{FINISHED} O\n{} O", "-".repeat(64));
    assert_answers(file, "pass +48\nover +62\nover -62\nover +0\n")
}

#[test]
fn case_spaces_comments_and_encodings_do_not_matter() -> Tested {
    let spaced = WIPE_OUT.to_lowercase().replace("--", ". .");
    let file = format!("% 残局\r\n\r\n  # another\r\n\t{spaced}Ｘ；a1\r\n");
    assert_answers(&file, "1a +64\n")?;
    assert_answers(encoding_rs::GBK.encode(&file).0, "1a +64\n")?;
    let utf16: Vec<u8> =
        format!("\u{feff}{file}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_answers(utf16, "1a +64\n")
}

#[test]
fn a_bad_line_is_named_before_anything_is_solved() -> Tested {
    for (line, cause) in [
        (WIPE_OUT.to_owned(), "65 marks, not 64"),
        (format!("{WIPE_OUT}- X"), "65 marks, not 66"),
        (format!("{WIPE_OUT} -"), "the side to move must be X or O"),
        (format!("{WIPE_OUT} \u{1b}"), r#""\u{1b}" is not X"#),
    ] {
        let (status, answers, complaint) = solve(format!("{WIPE_OUT} X\n\n{line}"))?;
        assert_eq!((status, answers.as_str()), (Some(2), ""));
        assert!(complaint.contains("a.obf: line 3: ") && complaint.contains(cause), "{complaint}");
    }
    Ok(())
}

#[test]
fn a_file_without_positions_is_refused() -> Tested {
    let (status, _, complaint) = solve("% nothing\n")?;
    assert_eq!(status, Some(2));
    assert!(complaint.contains("a.obf: it holds no positions"), "{complaint}");
    Ok(())
}

#[test]
fn a_position_may_be_given_by_its_moves_or_as_the_prompt_prints_it() -> Tested {
    let file = format!(
        "Problems\nd3c3b3d2e1d6d7e3f4\nPosition: o*../..../..../.... white\n{LAST_SQUARE} O a1"
    );
    assert_answers(file, "over -64\n1c +16\nover +48\n")
}
