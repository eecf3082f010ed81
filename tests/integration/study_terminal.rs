//! What only a person at a terminal gets: the menu's questions, short lists and a stepping replay.

use tempfile::tempdir;

use crate::window::Window;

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
