//! The program at a terminal: the line editor, the arrow keys, signals and resuming.

use nix::sys::signal::Signal;
use tempfile::tempdir;

use crate::window::{Window, at_home};

const UP: &str = "\x1b[A";
const DOWN: &str = "\x1b[B";
const RIGHT: &str = "\x1b[C";
const LEFT: &str = "\x1b[D";

#[test]
fn lines_can_be_edited_completed_and_recalled() {
    let home = tempdir().unwrap();
    let mut window = Window::open("reversi --quiet", &home);
    window.see("--seed").see("Move 1, white (o)> ").press("rec\t\r").see("Record:");
    window.press("3\t\r").see("Computer plays 3f");
    window.press(&format!("{UP}{UP}\r")).see("Record: 3e 3f");
    window.press(&format!("udo{LEFT}{LEFT}n\r")).see("Undone: 3e 3f\nMove 1, white (o)> ");
    assert_eq!(window.press("\x04").wait(), Some(0));
}

#[test]
fn a_file_name_with_a_space_loads_as_tab_completes_it() {
    for typed in ["load my\t\r", "load \"my\t\r"] {
        let home = tempdir().unwrap();
        std::fs::write(home.path().join("my game"), "f5d6").unwrap();
        Window::open("reversi --quiet", &home).see("Move 1").press(typed).see("Loaded my game");
    }
}

#[test]
fn the_board_under_the_prompt_has_its_colours() {
    let home = tempdir().unwrap();
    let mut window = Window::open("reversi --cursor --quiet", &home);
    let screen = window.see("| * |[o]|").emulator.screen();
    let mut cells = (0..24).flat_map(|row| (0..80).filter_map(move |at| screen.cell(row, at)));
    assert!(cells.any(|cell| cell.contents() == "*" && cell.fgcolor() != vt100::Color::Default));
}

#[test]
fn lines_typed_ahead_or_pasted_are_all_played() {
    for keys in ["1a\r2a\r3a\rrecord\r", "\x1b[200~1a\n2a\r\n3a\nrecord\x1b[201~\r"] {
        let home = tempdir().unwrap();
        Window::open("easy --play both --quiet", &home)
            .see("Move 1")
            .press(keys)
            .see("Record: 1a 2a 3a");
    }
}

#[test]
fn a_duel_played_with_keys_alone_reaches_its_winner() {
    let home = tempdir().unwrap();
    let mut window = Window::open("duel", &home);
    window.see("Space places").see("Move 1, player 1, black (x)>").see("10|.|.|.|+|.|.|.|.|.[+].|");
    // The cursor stops at the top left corner.
    window.press(&[UP, LEFT].repeat(12).concat()).see(" 1[.].|");
    for turn in 1..=4 {
        window.press(" ").see(&format!("Move {}, player 2", 2 * turn));
        window.press(&format!("{DOWN} ")).see(&format!("Move {}, player 1", 2 * turn + 1));
        window.press(&format!("{UP}{RIGHT}"));
    }
    window.press(&format!("{LEFT} ")).see("1d is occupied");
    window
        .press(&format!("{RIGHT} "))
        .see("Result: black wins, 5 in a row from 1a to 1e")
        .see(" 1|X|X|X|X|X|.|");
    assert_eq!(window.see("Play again?").press("\x1b").wait(), Some(0));
}

#[test]
fn the_cursor_comes_to_other_games_and_typing_still_works() {
    let home = tempdir().unwrap();
    let mut window = Window::open("reversi --cursor", &home);
    window.see("| * |[o]|").press(&format!("{UP}{UP} ")).see("(o)> 3e\nComputer plays 3f");
    window.press("3 g\r").see("Move 5").see(" 8|");
    assert_eq!(window.screen().matches("a   b   c").count(), 1, "{}", window.screen());
}

#[test]
fn a_small_window_falls_back_to_typing_and_says_so() {
    let home = tempdir().unwrap();
    Window::sized(&mut at_home("duel --quiet", &home), 80, 15)
        .see("too small")
        .see("Move 1")
        .press("10j\rrecord\r")
        .see("Record: 10j");
    let mut window = Window::sized(&mut at_home("duel", &home), 80, 15);
    window.see("Move 1");
    assert!(window.screen().contains("too small"), "{}", window.screen());
}

#[test]
fn the_large_board_fits_the_window_with_its_welcome() {
    let home = tempdir().unwrap();
    let mut window = Window::open("gomoku", &home);
    window
        .see("Move 1")
        .see("You are black")
        .press("10j\r")
        .see("Move 3")
        .see("Computer plays 9i")
        .see(" a b c d");
}

#[test]
fn the_terminal_is_left_as_it_was_found_however_the_program_ends() {
    let home = tempdir().unwrap();
    let keys = [("\x1b", 0), ("\x04", 0), ("quit\r", 0), ("\x03", 130)]
        .map(|(keys, status)| (Ok(keys), status));
    let signals = [(Signal::SIGINT, 130), (Signal::SIGTERM, 143), (Signal::SIGHUP, 129)]
        .map(|(signal, status)| (Err(signal), status));
    for (ending, status) in keys.into_iter().chain(signals) {
        let mut window = Window::open("duel", &home);
        window.see("19|");
        match ending {
            Ok(keys) => window.press(keys),
            Err(signal) => window.signal(signal),
        };
        assert_eq!(window.wait(), Some(status), "{ending:?}");
        assert!(window.is_as_it_was_found(), "{ending:?}\n{}", window.screen());
    }
}

#[test]
fn a_killed_game_resumes_and_a_finished_one_does_not() {
    let home = tempdir().unwrap();
    Window::open("reversi --quiet", &home)
        .see("Move 1")
        .press("3e\r")
        .see("Move 3")
        .signal(Signal::SIGKILL)
        .wait();
    // A game in which the user made no move does not take its place.
    Window::open("easy --play white", &home)
        .see("Choose> ")
        .press("1\r")
        .see("Move 2")
        .press("quit\r")
        .wait();
    Window::open("resume --quiet", &home)
        .see("Move 3")
        .press("3g\r")
        .see("Move 5")
        .press("\x03")
        .wait();
    let mut window = Window::open("", &home);
    window
        .see("unfinished game: reversi, move 5")
        .press("r\r")
        .see("Move 5")
        .press("resign\r")
        .see("Play again?");
    assert_eq!(Window::open("resume", &home).see("no unfinished game").wait(), Some(2));
}

#[test]
fn ctrl_c_makes_the_expert_move_at_once() {
    let home = tempdir().unwrap();
    for (game, square) in [("reversi", "3e\r"), ("gomoku", "10j\r")] {
        let mut window = Window::open(&format!("{game} --quiet --level expert --time 3600"), &home);
        window
            .see("Move 1")
            .press(square)
            .see("Thinking")
            .signal(Signal::SIGINT)
            .see("Computer plays")
            .see("Move 3");
    }
}

#[test]
fn a_person_is_asked_before_a_file_is_replaced() {
    let home = tempdir().unwrap();
    let file = home.path().join("game");
    std::fs::write(&file, "precious").unwrap();
    let mut window = Window::open("easy --quiet", &home);
    window
        .see("Move 1")
        .press("save game\r")
        .see("Replace it?")
        .press("n\r")
        .see("Nothing was saved");
    assert_eq!(std::fs::read_to_string(&file).unwrap(), "precious");
    window.press("save game\ry\r").see("Saved game");
    assert!(std::fs::read_to_string(&file).unwrap().starts_with("qipan save 3\n"));
}

#[test]
fn colour_and_language_follow_the_environment() {
    let home = tempdir().unwrap();
    for (name, value, prompt, coloured) in [
        ("LANG", "zh_CN.UTF-8", "第 1 手", true),
        ("NO_COLOR", "1", "Move 1", false),
        ("TERM", "dumb", "Move 1", false),
    ] {
        let mut window = Window::sized(at_home("reversi", &home).env(name, value), 80, 24);
        let screen = window.see(prompt).emulator.screen().clone();
        let mut cells = (0..24).flat_map(|row| (0..80).map(move |column| (row, column)));
        let has_colour = cells.any(|(row, column)| {
            screen.cell(row, column).unwrap().fgcolor() != vt100::Color::Default
        });
        assert_eq!(has_colour, coloured, "{name}");
        assert_eq!(window.press("quit\r").wait(), Some(0));
    }
}

#[test]
fn at_one_keyboard_the_screen_is_cleared_between_players() {
    let home = tempdir().unwrap();
    let mut window = Window::sized(&mut at_home("junqi --play both --board 12x5", &home), 80, 40);
    for (side, flag, prompt, line) in [
        ("red", "rF", "Layout, red", "start"),
        ("green", "gF", "Layout, green", "start"),
        ("red", "rF", "Move 1", "7a 6a"),
        ("green", "gF", "Move 2", "quit"),
    ] {
        // Each line is sent with a second Enter, which must not answer this.
        window.see(&format!("Give the keyboard to {side}"));
        assert!(
            !window.screen().contains("rF") && !window.screen().contains("gF"),
            "{}",
            window.screen()
        );
        window.press("\r").see(prompt).see(flag).press(&format!("{line}\r\r"));
    }
    assert_eq!(window.wait(), Some(0));
}

#[test]
fn enter_steps_through_a_replay() {
    let home = tempdir().unwrap();
    std::fs::write(home.path().join("game"), "f5d6c3d3").unwrap();
    let mut window = Window::open("replay game", &home);
    window.see("Enter steps").press("\r").see("1. Black plays 5f");
    assert!(!window.screen().contains("2. White"));
    assert_eq!(window.press("end\r").see("unfinished after 4 moves").wait(), Some(0));
}

#[test]
fn help_stays_readable_until_an_arrow_brings_the_board_back() {
    let home = tempdir().unwrap();
    let mut window = Window::open("duel", &home);
    window.see("19|").press("help\r").see("brings the board back").see("list the legal moves");
    window.press(UP).see("10|.|.|.|+|.|.|.|.|.[+].|");
}

#[test]
fn a_fight_stays_in_sight_with_the_tall_board() {
    let home = tempdir().unwrap();
    let mut window = Window::open("junqi --level easy", &home);
    window.see("Layout, red").press("start\r").see("Move 1").see("Type a move").see("--seed");
    window.press("12g 6g\r").see("Move 3").see("12g 6g\nFight at 6g").see("Computer plays");
}

#[test]
fn a_small_window_shows_the_whole_of_junqi_with_its_last_fight_and_notes() {
    let home = tempdir().unwrap();
    let mut window = Window::open("junqi --level easy --seed 1", &home);
    for (prompt, line) in [
        ("Layout, red", "start"),
        ("Move 1", "12g 6g"),
        ("Move 3", "13i 14i"),
        ("Move 5", "note 1h flag?"),
        ("1h flag?\n", ""),
    ] {
        window.see(prompt).see("a   b   c").see(" 1    ").see("17    rM---[rF]");
        window.press(&format!("{line}\r"));
    }
    window.see("Last fight").see("[?F]");
}

#[test]
fn an_edited_layout_is_kept_for_the_next_game() {
    let home = tempdir().unwrap();
    let mut window = Window::open("junqi --board 12x5", &home);
    window.see("Layout, red").press("swap 7a 7b\rstart\r").see("Move 1").press("new\r");
    window.see("your layout of the last game").see(" 7 r3====r7====r5");
}

#[test]
fn the_seed_line_repeats_a_game_that_the_computer_starts() {
    let home = tempdir().unwrap();
    Window::open("reversi --quiet", &home)
        .see("Move 1")
        .press("resign\ry\r")
        .see("--first black repeats");
}
