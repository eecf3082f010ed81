//! What helps someone at a terminal who has read nothing: the menu's questions, and the kept game.

use nix::sys::signal::Signal;
use tempfile::tempdir;

use crate::run::qipan;
use crate::window::Window;

#[test]
fn a_question_of_the_menu_says_what_enter_and_0_do() {
    let home = tempdir().unwrap();
    let mut window = Window::open("", &home);
    window.see("Choose> ").press("1\r").see("[classic]> ").press("help\r");
    window.see("\"help\" is not one of these; Enter takes classic, and 0 goes back");
    window.press("\r").see("[white]> ").press("red\r").see("black and white, not red");
}

#[test]
fn a_move_is_kept_while_another_program_thinks_about_its_reply() {
    let home = tempdir().unwrap();
    let mut window = Window::open("reversi --opponent 'simple:sleep 60'", &home);
    window.see("Move 1").press("3e\r").see("black 1, white 4").signal(Signal::SIGTERM).wait();
    Window::open("resume --quiet", &home).see("Computer plays 3f");
}

#[test]
fn a_game_from_the_menu_names_its_levels_and_opens_with_its_rules() {
    let home = tempdir().unwrap();
    let mut window = Window::open("", &home);
    window.see("Choose> ").press("1\r").see("the coursework's own opponent").see("[classic]> ");
    window.press("\r").see("[white]> ").press("\r").see("[8]> ").press("\r");
    window.see("Welcome to Reversi!").see("Press Enter to start");
    assert!(!window.screen().contains("Move 1"));
    window.press("\r").see("Move 1, white (o)> ");
}

#[test]
fn the_menu_offers_the_box_drawn_board_on_its_blue_ground() {
    let home = tempdir().unwrap();
    let mut window = Window::open("--level easy --play black --size 9 --rule standard", &home);
    window.see("Choose> ").press("gomoku\r").see("blue ground").see("[grid]> ").press("lines\r");
    // A first move starts the game, as Enter does.
    window.see("Press Enter to start").press("5e\r").see("Move 3").see("┼");
    let screen = window.emulator.screen();
    let mut cells = (0..24).flat_map(|row| (0..80).filter_map(move |at| screen.cell(row, at)));
    assert!(cells.any(|cell| cell.contents() == "┼" && cell.bgcolor() == vt100::Color::Idx(4)));
}

#[test]
fn a_person_is_told_who_won_and_a_script_gets_the_plain_result() {
    let home = tempdir().unwrap();
    let win = "play 1a 2a 1b 2b 1c 2c 1d 2d 1e";
    let mut window = Window::open("easy --quiet", &home);
    window.see("Move 1").press(&format!("{win}\r")).see("from 1a to 1e. You win!");
    window.press("y\r").see("Move 1").press("resign\r").see("black resigned. You lose.");
    assert_eq!(qipan("easy", win).only("Result:"), "black wins, 5 in a row from 1a to 1e");
}

#[test]
fn easy_starts_at_its_menu_where_a_move_starts_the_game_too() {
    let home = tempdir().unwrap();
    assert_eq!(Window::open("easy", &home).see("0  Leave").press("0\r").wait(), Some(0));
    let mut window = Window::open("easy", &home);
    window.see("1  Start").press("7\r").see("type 1 to start").press("1\r").see("Move 1");
    Window::open("easy", &home).see("Choose> ").press("3c\r").see("Move 3");
}

#[test]
fn a_large_board_has_star_points_for_a_person_alone() {
    let home = tempdir().unwrap();
    Window::open("gomoku", &home).see(" 4|.|.|.|+|.|.|.|.|.|+|.|.|.|.|.|.|+|.|.|.|");
    assert!(!qipan("gomoku", "").out.contains('+'));
}
