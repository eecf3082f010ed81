//! What helps someone at a terminal who has read nothing: the menu's questions, and the kept game.

use nix::sys::signal::Signal;
use tempfile::tempdir;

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
