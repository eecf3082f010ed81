//! `qipan history`, and the finished games that it lists.

use std::fs;
use std::path::{Path, PathBuf};

use tempfile::tempdir;

use crate::run::{Run, command, finish, start};

fn run_at(home: impl AsRef<Path>, arguments: &str, input: &str) -> Run {
    let state = home.as_ref().join(".local/state");
    finish(start(command(arguments).env("XDG_STATE_HOME", state), input))
}

fn finished_folder(home: impl AsRef<Path>) -> PathBuf {
    home.as_ref().join(".local/state/qipan/finished")
}

/// Puts a game of 4×4 Reversi into the history, as if it had ended `order` moments after others.
fn add_game(home: impl AsRef<Path>, order: u64, lines: &str) {
    let start = "start ..../.o*./.*o./.... white";
    let save = format!("qipan save 4\ngame reversi\nsize 4\n{start}\nmoves 1c\n{lines}\nend\n");
    let name = format!("reversi-{}-0.qipan", 1_700_000_000_000 + order);
    fs::create_dir_all(finished_folder(&home)).unwrap();
    fs::write(finished_folder(&home).join(name), save).unwrap();
}

#[test]
fn a_piped_game_is_not_kept_and_gets_no_closing_line() {
    let home = tempdir().unwrap();
    let run = run_at(&home, "reversi --quiet", "3e\nresign\n").clean();
    assert!(run.out.contains("white resigned\nPlay again?"), "{}", run.out);
    assert!(run_at(&home, "history", "").clean().out.contains("no finished game"));
    assert!(!home.path().join(".local").exists());
    assert_eq!(run_at(&home, "history 1", "").status, 2);
}

#[test]
fn the_list_scores_each_level_and_names_a_damaged_file_without_touching_it() {
    let home = tempdir().unwrap();
    add_game(&home, 1, "resigned black");
    add_game(&home, 2, "resigned white");
    add_game(&home, 3, "moves 9z");
    add_game(&home, 4, "level 2\nended draw agreed");
    add_game(&home, 5, "resigned black\nunscored");
    add_game(&home, 6, "play both\nfirst white\nresigned white");
    add_game(&home, 7, "played-online\nresigned black");

    let out = run_at(&home, "history", "").clean().out;
    let words = out.split_whitespace().collect::<Vec<_>>().join(" ");
    for expected in [
        "level classic you won after move 1 2 ",
        "level classic you won, unscored 6 ",
        "Reversi 4x4 level classic won 1, lost 1, drawn 0",
        "Reversi 4x4 level 2 won 0, lost 0, drawn 1",
        "Reversi 4x4 two players black 1, white 0, drawn 0",
        "Reversi 4x4 network won 1, lost 0, drawn 0",
        "game 3 is left out; cannot read reversi-1700000000003-0.qipan: line 6",
    ] {
        assert!(words.contains(expected), "{expected} in {out}");
    }
    assert_eq!(fs::read_dir(finished_folder(&home)).unwrap().count(), 7);

    assert!(run_at(&home, "history 4", "").clean().only("Result:").ends_with("by agreement"));
    let review = run_at(&home, "history --review", "").clean();
    assert!(
        review.out.starts_with("Game 7: ") && review.out.contains("Review of 1 of 1"),
        "{}",
        review.out
    );
    for bad in ["3", "0", "8", "x"] {
        assert_eq!(run_at(&home, &format!("history {bad}"), "").status, 2, "{bad}");
    }
}

#[cfg(unix)]
mod at_a_terminal {
    use super::*;
    use crate::window::Window;

    #[test]
    fn a_run_of_results_suggests_the_next_level_and_a_loss_offers_the_review() {
        let home = tempdir().unwrap();
        add_game(&home, 1, "level 4\nresigned black");
        add_game(&home, 2, "level 4\nresigned white");
        add_game(&home, 3, "play both\nfirst white\nresigned white");
        let mut window = Window::open("reversi --size 4 --level 4 --quiet", &home);
        window.see("Move 1").press("1c\rresign\r");
        window.see("You lose.\nType review to see your mistakes. Kept: qipan history 4\nPlay");
        window.press("y\rresign\r").see("After 3 losses in a row, try level 3.\nPlay");

        let other_home = tempdir().unwrap();
        let mut window = Window::open("easy --quiet --level classic", &other_home);
        window.see("Move 1").press(&"play 1a 2a 1b 2b 1c 2c 1d 2d 1e\ry\r".repeat(3));
        window.see("3 wins in a row: type level 4");
    }

    #[test]
    fn a_game_counts_once_whatever_is_undone_loaded_or_resumed() {
        let home = tempdir().unwrap();
        let mut window = Window::open("easy --quiet --play both", &home);
        window.see("Move 1").press("play 1a 2a 1b 2b 1c 2c 1d 2d 1e\r");
        window.see("Score so far: black 1, white 0, drawn 0. Kept: qipan history 1");
        window.press("undo\rredo\rgoto 2\rback\ry\r1a\rdraw\ry\r");
        window.see("Score so far: black 1, white 0, drawn 1. Kept: qipan history 2");
        assert_eq!(window.press("save a\rload a\rundo\rquit\r").wait(), Some(0));

        Window::open("resume --quiet", &home).see("Move 2").press("resign\r").see("history 3");
        let out = run_at(&home, "history", "").clean().out;
        assert!(out.contains("black wins, unscored"), "{out}");
        assert!(out.contains("black 1, white 0, drawn 1"), "{out}");
    }
}
