//! `qipan learn` and `qipan puzzle`.

use std::fs;
use std::path::Path;

use tempfile::tempdir;
use unicode_width::UnicodeWidthStr;

use crate::run::{Run, command, finish, qipan, start};

/// Runs the program with its own folder for the user's data.
fn qipan_with(state: &Path, arguments: &str, input: &str) -> Run {
    finish(start(command(arguments).env("XDG_STATE_HOME", state), input))
}

/// The first, third and further odd turns of a line, each on a line of its own.
fn solvers_moves(line: &str) -> String {
    let mut typed = String::new();
    for turn in line.split(' ').step_by(2) {
        typed += &format!("{turn}\n");
    }
    typed
}

#[test]
fn every_lesson_can_be_solved_and_fits_the_window_in_both_languages() {
    for game in ["reversi", "gomoku"] {
        // A first run asks for the answer on each page. A page that is only read has none.
        let asked = qipan(&format!("learn {game} 1 --quiet"), "answer\nnext\n".repeat(50));
        let mut typed = String::new();
        for page in asked.out.split("\nLesson ") {
            if let Some(line) = page.lines().find_map(|line| line.strip_prefix("Answer: ")) {
                typed += &solvers_moves(line);
            }
            typed += "next\n";
        }
        let exercises = asked.after("Answer:").len();
        assert!(exercises >= 16);

        for (language, solved, last) in
            [("en", "Solved!", "That was the last lesson"), ("zh", "做对了！", "全部课程到此结束")]
        {
            let run = qipan(&format!("learn {game} 1 --lang {language}"), &typed).clean();
            assert_eq!(run.after(solved).len(), exercises, "{}", run.out);
            run.only(last);
            assert!(run.out.lines().all(|line| line.width() <= 80), "{}", run.out);
            // A terminal adds Reversi's score under the board.
            assert!(run.out.split("> ").all(|screen| screen.lines().count() <= 23), "{}", run.out);
        }
    }
}

#[test]
fn the_lessons_go_on_where_they_stopped() {
    let state = tempdir().unwrap();
    let first_page = |arguments| qipan_with(state.path(), arguments, "").only("Lesson").to_owned();
    qipan_with(state.path(), "learn reversi", "lesson 4\nnext\n8a\n").clean();
    assert_eq!(first_page("learn reversi"), "4 of 9: Corners (page 3 of 3)");
    assert!(first_page("learn gomoku").starts_with("1 of 8"));

    // A script that names its lesson does not move the bookmark.
    assert!(first_page("learn reversi 7").starts_with("7 of 9"));
    let list = qipan_with(state.path(), "learn reversi --list", "").clean();
    assert_eq!(list.only("  4 "), "Corners  (you are here)");

    fs::write(state.path().join("qipan/lessons-reversi.txt"), "lesson 4 page 99").unwrap();
    let damaged = qipan_with(state.path(), "learn reversi", "").clean();
    assert!(damaged.only("Warning:").contains("lessons-reversi.txt"));
    assert!(damaged.only("Lesson").starts_with("1 of 9"));
}

#[test]
fn a_lesson_names_squares_in_the_users_notation() {
    let run = qipan("learn othello 5 --quiet", "skip\nlesson 10\ng2\nc2\nc2\n")
        .refuses(&["from 1 to 9", "nothing to solve"]);
    assert_eq!(run.only("Wrong:"), "g2 lets white take the corner h1.");
    assert!(run.only("Solved!").contains("X-squares g2 and b7"));
}

#[test]
fn a_puzzle_repeats_and_its_answer_wins_in_a_game() {
    for game in ["reversi", "gomoku"] {
        let arguments = format!("puzzle {game} --seed 6 --quiet");
        let asked = qipan(&arguments, "answer\n").clean();
        let position = asked.only("Puzzle:");
        let line = asked.only("Answer:");
        let (_, side) = position.split_once(' ').unwrap();

        let pasted = format!("position {position}\nplay {line}\n");
        let played = qipan(&format!("{game} --play both --quiet"), pasted).clean();
        assert!(played.only("Result:").starts_with(&format!("{side} wins")));

        let solved = qipan(&arguments, solvers_moves(line)).clean();
        assert_eq!(solved.only("Puzzle:"), position);
        assert_eq!(solved.only("Result:"), played.only("Result:"));
        solved.only("Solved!");
    }
}

#[test]
fn a_wrong_move_is_refuted_on_the_board_and_taken_back() {
    let run = qipan("puzzle gomoku --seed 6", "1a\nposition\n").clean();
    assert!(run.only("Wrong:").ends_with("wins by force."));
    assert!(run.only("Refutation:").starts_with("1a "));
    assert!(run.only(" 1  x1").ends_with('.'));
    assert!(run.only("Result:").starts_with("white wins"));
    assert_eq!(run.only("Position:"), run.only("Puzzle:"));
}

#[test]
fn a_pass_of_ones_own_in_the_answer_may_be_typed() {
    let run =
        qipan("puzzle reversi --level 2 --seed 0 --quiet", "answer\n2h\n1g\npass\n2a\n").clean();
    assert_eq!(run.only("Answer:"), "2h 2f 1g 1h pass 1b 2a");
    run.only("Solved!");
}

#[test]
fn any_later_move_that_still_wins_is_accepted() {
    // The answer makes its open four at 2g. The other end wins too.
    let run = qipan("learn gomoku 8 --quiet", "skip\nskip\n5d\n9i\n6c\n7b\n").clean();
    assert_eq!(run.after("Right:"), ["5d", "6c"]);
    assert_eq!(run.after("Wrong:").len(), 1);
    run.only("Solved!");
}

#[test]
fn puzzles_are_taken_from_the_users_own_games() {
    let state = tempdir().unwrap();
    let none = qipan_with(state.path(), "puzzle reversi --mine", "");
    assert!(none.status == 2 && none.err.contains("needs a finished game"));

    // Black throws away the ending of the lesson on parity, where only 2a wins.
    let position = "o****o.o/.*****.o/o*oo*ooo/o*oooooo/o*oooo*o/oooo*ooo/oooooooo/*******o black";
    let folder = state.path().join("qipan/finished");
    fs::create_dir_all(&folder).unwrap();
    let save = folder.join("lost.qipan");
    let typed = format!("position {position}\n1g\n2a\n2g\nsave {}\n", save.display());
    assert!(qipan("reversi --play black --quiet", typed).only("Result:").starts_with("white"));
    fs::write(folder.join("damaged.qipan"), "no save").unwrap();

    let run = qipan_with(state.path(), "puzzle reversi --mine --quiet", "answer\nnext\n").clean();
    assert!(run.only("Warning:").contains("damaged.qipan"));
    assert!(run.only("Game").contains("move 1: you played 1g"));
    assert_eq!(run.only("Puzzle:"), position);
    assert!(run.only("Answer:").starts_with("2a "));
    run.only("That was the last puzzle");
}

#[test]
fn a_game_or_level_without_puzzles_is_refused() {
    for (arguments, cause) in [
        ("puzzle junqi", "one of reversi, othello, gomoku"),
        ("puzzle reversi --level 6", "from 1 to 5"),
        ("learn gomoku 9", "from 1 to 8"),
        ("learn gomoku --marks", "no use for --marks"),
    ] {
        let run = qipan(arguments, "");
        assert!(run.status == 2 && run.err.contains(cause), "{arguments}: {}", run.err);
    }
}

#[test]
fn a_pasted_line_is_refused_with_advice_that_works_here() {
    let script = "8a 7b 2b 1a\nexpect-not play\n8 1\nhelp\n";
    let run = qipan("puzzle reversi --seed 3 --quiet", script).refuses(&["one move at a time"]);
    assert_eq!(run.only("Right:"), "8a");
    run.only("  expect-not");
}
