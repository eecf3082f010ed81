//! What only a person at a terminal gets: the menu's questions, short lists and a stepping replay.

use tempfile::tempdir;

use crate::window::{Window, at_home};

#[test]
fn the_menu_offers_the_options_and_remembers_them() {
    let home = tempdir().unwrap();
    let mut window = Window::open("", &home);
    window.see("renju").see("Choose> ").press("2\r").see("[classic]> ").press("11\r");
    window.see("Error").press("3\r").see("[black]> ").press("\r").see("[20]> ").press("9\r");
    window.see("[freestyle]> ").press("renju\r").see("[grid]> ").press("\r");
    window.see("Press Enter").press("\r").see("Move 1").press("\x04").wait();

    let mut window = Window::open("--size 5", &home);
    window.see("Choose> ").press("2\r").see("[3]> ").press("\r").see("[black]> ").press("\r");
    window.see("[renju]> ").press("\r").see("[grid]> ").press("\r");
    window.see("Press Enter").press("\r").see("Gomoku 5x5, renju").see("level 3");
    window.see("--level 3 --rule renju repeats");
}

#[test]
fn help_and_gomokus_moves_fit_the_window() {
    let home = tempdir().unwrap();
    let mut window = Window::open("gomoku", &home);
    window.see("Move 1").press("moves\r").see("Moves: any empty square").see(" 1|.|");
    window.press("help\r").see("(see help scripts)").see("Type a square as");
}

#[test]
fn a_replay_steps_both_ways_jumps_and_hands_over() {
    let home = tempdir().unwrap();
    std::fs::write(home.path().join("game"), "f5d6c3d3").unwrap();
    let mut window = Window::open("replay game", &home);
    window.see("0/4").press("3\r").see("3. Black plays 3c").see("3/4").press("b\r").see("2/4");
    window.press("play\r").see("Move 3, black").press("5c\r").see("Score: ").see("Move 5, black");
    window.press("back\r").see("Back at").press("record\r").see("Record: 5f 6d 3c 3d");
    assert_eq!(window.press("quit\r").wait(), Some(0));
}

#[test]
fn the_club_games_offer_a_middle_level() {
    for game in ["othello", "renju"] {
        let home = tempdir().unwrap();
        let mut window = Window::open("", &home);
        window.see("Choose> ").press(&format!("{game}\r")).see("[5]> ");
    }
}

#[test]
fn a_hint_keeps_the_top_of_a_tall_board_in_the_window() {
    let home = tempdir().unwrap();
    let mut window = Window::open("gomoku --play both --time 0.002", &home);
    window.see("Move 1").press("play 10j 11j 10k\r").see("Move 4").press("hint\r").see("Why:");
    let screen = window.screen();
    assert!(screen.contains("   a b c d e f") && screen.contains("|?|"), "{screen}");
}

#[test]
fn a_review_that_is_too_tall_ends_with_the_chart_and_your_own_mistakes() {
    let home = tempdir().unwrap();
    let mut window =
        Window::sized(&mut at_home("reversi --size 4 --play black --quiet", &home), 80, 20);
    window.see("Move 1").press("play 1b 1c 1d 3a 4a 1a 2a 3d 4d 4c\r").see("Play again?");
    window.press("review\r").see("move 5: 4a");
    let screen = window.screen();
    let chart = screen.find("Review of").unwrap();
    assert!(
        screen[chart..].contains("Black's") && !screen[chart..].contains("White's"),
        "{screen}"
    );
}
