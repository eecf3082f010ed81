//! Network games at a terminal: the menu, offers, the clock, and going on after a break.

use std::net::SocketAddr;
use std::path::Path;

use nix::sys::signal::Signal;
use tempfile::tempdir;

use super::relay::{Fate, Relay};
use crate::junqi::LAYOUT;
use crate::run::project;
use crate::window::Window;

/// The address on which a host says that it waits.
fn announced(host: &mut Window) -> SocketAddr {
    let screen = host.see("machine only").screen();
    screen.split("guest on ").nth(1).unwrap().split(',').next().unwrap().parse().unwrap()
}

#[test]
fn the_menu_asks_for_the_network_role_and_a_leaver_is_noticed_at_once() {
    let home = tempdir().unwrap();
    let mut host = Window::open("--quiet", &home);
    host.see("Choose>")
        .press("5\r")
        .see("Junqi>")
        .press("1\r")
        .see("Listen on")
        .press("0\r")
        .see("original")
        .press("\r")
        .see("[17x17]>")
        .press("12x5\r");
    let address = announced(&mut host);
    let mut guest = Window::open("--quiet", &home);
    guest
        .see("Choose>")
        .press("5\r")
        .see("Junqi>")
        .press("2\r")
        .see("address")
        .press(&format!("{address}\r"))
        .see("own port")
        .press("0\r");
    host.see("Layout, red").press("start\r");
    guest.see("board 12x5").see("Layout, green").press("start\r").see("Waiting for red...");
    host.see("Move 1, red");
    guest.press("6a 7a\r").see("not your turn").press("quit\r").wait();
    host.see("Result: red wins, green resigned").see("has left.\nPlay again?");
    host.press("y\r").see("has left.\nChoose> ");
}

/// A host and a guest with these homes, after red's first fight and with green to move.
fn network_game(homes: [&Path; 2]) -> ([Window; 2], SocketAddr) {
    let mut host = Window::open("junqi --quiet --host 0 --board 12x5", homes[0]);
    let address = announced(&mut host);
    let mut guest = Window::open(&format!("junqi --quiet --join {address} --port 0"), homes[1]);
    guest.see("Layout, green").press(&format!("layout {LAYOUT}\rstart\r"));
    host.see("Layout, red")
        .press("start\r")
        .see("Move 1")
        .press("7a 6a\r")
        .see("Waiting for green");
    guest.see("Move 2");
    ([host, guest], address)
}

#[test]
fn a_network_game_goes_on_after_either_end_or_both_are_killed() {
    let homes = [(); 2].map(|()| tempdir().unwrap());
    let ([mut host, mut guest], address) = network_game([homes[0].path(), homes[1].path()]);
    host.signal(Signal::SIGKILL).wait();
    guest.press("6b 5b\r").see("Waiting for red");
    host = Window::open("resume --quiet", &homes[0]);
    host.see("Green plays 6b-5b").see("Move 3").press("note 5b 7\r7c 8b\r");

    // The command that began the game finds it too, since the other end is waiting.
    guest.see("Move 4").signal(Signal::SIGTERM).wait();
    host.see("not answering");
    guest = Window::open(&format!("junqi --quiet --join {address} --port 0"), &homes[1]);
    guest.see("Move 4").press("6c 5d\r");
    host.see("Move 5").signal(Signal::SIGKILL).wait();
    host = Window::open(&format!("junqi --quiet --host {address}"), &homes[0]);
    host.see("Move 5").signal(Signal::SIGKILL).wait();

    guest.signal(Signal::SIGKILL).wait();
    [host, guest] = [0, 1].map(|end| Window::open("resume --quiet", &homes[end]));
    host.see("Move 5").press("note\rrecord\r").see("Notes: 5b 7").see("7a-6a 6b-5b 7c-8b 6c-5d");
    host.press("resign\r").see("Play again?");
    guest.see("Result: green wins");
    for home in &homes {
        assert_eq!(Window::open("resume", home).see("no unfinished game").wait(), Some(2));
    }
}

#[test]
fn two_players_on_one_computer_each_resume_their_own_end() {
    let home = tempdir().unwrap();
    let ([mut host, mut guest], _) = network_game([home.path(); 2]);
    host.signal(Signal::SIGKILL).wait();
    guest.press("6b 5b\r").see("Waiting for red");
    Window::open("resume --quiet", &home).see("Move 3, red");
}

#[test]
fn the_kept_copy_of_a_network_game_has_no_rank_of_the_peers() {
    let homes = [(); 2].map(|()| tempdir().unwrap());
    let ([mut host, _guest], _) = network_game([homes[0].path(), homes[1].path()]);
    host.press("quit\r").wait();
    let files = walkdir::WalkDir::new(&homes[0]).into_iter().flatten();
    let kept: String = files.filter_map(|file| std::fs::read_to_string(file.path()).ok()).collect();
    assert!(kept.contains("moves 7a-6a") && !kept.contains(LAYOUT), "{kept}");
    assert_eq!(Window::open("resume --open", &homes[0]).see("cannot be made open").wait(), Some(2));
    Window::open("resume", &homes[0])
        .see("for your guest")
        .press("resign\r")
        .see("given up")
        .wait();
    assert_eq!(Window::open("resume", &homes[0]).see("no unfinished game").wait(), Some(2));
}

#[test]
fn a_line_typed_after_a_notice_is_obeyed_and_enter_joins_a_rematch() {
    let homes = [(); 2].map(|()| tempdir().unwrap());
    let ([mut host, mut guest], _) = network_game([homes[0].path(), homes[1].path()]);
    guest.press("rec").see("green> rec");
    host.press("resign\r").see("Play again?");
    guest.see("Result:").see("(y/n) rec").press("ord\r").see("Record: 7a-6a\nPlay again?");
    host.press("y\r").see("Layout, red");
    guest.see("wants another game: press Enter").press("\r").see("Layout, green").press("start\r");
    // A move typed before the guest's layout has arrived would be refused.
    host.emulator.process(b"\x1b[2J");
    host.press("start\r").see("Move 1").press("7c 8b\r");
    guest.see("Red plays 7c-8b\nMove 2").press("6c 5b\r");
    host.see("Move 3");
    guest.press("quit\r").wait();
    host.see("has kept the game").press("fights\r").see("Fights: 0");
    assert_eq!(host.press("quit\r").see("The game is kept").wait(), Some(0));
}

#[test]
fn a_guest_sets_up_before_the_host_answers_and_hears_at_once_if_it_leaves() {
    let home = tempdir().unwrap();
    let relay = Relay::new();
    let address = relay.address();
    let mut guest = Window::open(&format!("junqi --quiet --join {address} --port 0"), &home);
    guest
        .see("No answer yet")
        .see("Layout, green")
        .press("start\r")
        .see("Waiting for red's layout");
    let mut host = Window::open("junqi --quiet --host 0 --board 12x5", &home);
    relay.connect(announced(&mut host), &[Fate::Delivered]);
    host.see("Layout, red");
    guest.see("board 12x5").press("quit\r").wait();
    assert_eq!(host.see("The other player has left").wait(), Some(0));
}

#[test]
fn the_menu_hosts_and_joins_any_game_and_an_offer_is_answered_at_the_prompt() {
    let homes = [(); 2].map(|()| tempdir().unwrap());
    let mut host = Window::open("", &homes[0]);
    host.see("h  host").press("h\r").see("Which game").press("reversi\r");
    host.see("Your colour").press("black\r").see("Size").press("4\r");
    host.see("Enter to start").press("\r").see("Listen on").press("0\r");
    let address = announced(&mut host);
    let mut guest = Window::open("--quiet", &homes[1]);
    guest.see("Choose>").press("j\r").see("Which game").press("\r").see("address");
    guest.press(&format!("{address}\r")).see("Reversi 4x4").see("Waiting for black");

    host.see("the other player is white").see("Move 1").press("rec");
    guest.press("say good luck\rdraw\r");
    host.see("White says: good luck").see("offers a draw").press("ord\r").see("Record:");
    host.press("y\r").see("Result: draw");
    guest.see("Result: draw");
}

#[test]
fn the_clock_stops_while_a_game_is_put_away_and_both_ends_see_it_run_out() {
    let homes = [(); 2].map(|()| tempdir().unwrap());
    let mut host = Window::open("easy --quiet --host 0 --clock 0.1", &homes[0]);
    let address = announced(&mut host);
    let mut guest = Window::open(&format!("easy --quiet --join {address} --port 0"), &homes[1]);
    host.see("Move 1").press("1a\r");
    guest.see("Move 2").press("1b\rquit\r").see("The game is kept").wait();
    let stopped = host.see("has kept the game").see("too.\n[black").screen();
    std::thread::sleep(std::time::Duration::from_millis(1500));
    assert_eq!(host.press("x").see("> x").screen().trim_end(), format!("{} x", stopped.trim_end()));

    guest = Window::open("resume --quiet", &homes[1]);
    for end in [&mut host, &mut guest] {
        end.see("Result: white wins, black ran out of time");
    }
}

/// A game of `easy` with these flags, after black's first move.
fn easy_game(flags: &str, homes: [&Path; 2]) -> [Window; 2] {
    let mut host = Window::open(&format!("easy --quiet --host 0 {flags}"), homes[0]);
    let address = announced(&mut host);
    let mut guest = Window::open(&format!("easy --quiet --join {address} --port 0"), homes[1]);
    host.see("Move 1").press("1a\r");
    guest.see("Move 2");
    [host, guest]
}

#[test]
fn a_kill_loses_no_offer_and_gains_no_time() {
    let homes = [(); 2].map(|()| tempdir().unwrap());
    let [mut host, mut guest] = easy_game("--clock 1", [homes[0].path(), homes[1].path()]);
    host.press("draw\r");
    guest.see("offers a draw").see("white 0:56").signal(Signal::SIGKILL).wait();
    guest = Window::open("resume --quiet", &homes[1]);
    let screen = guest.see("offers a draw. Accept?").see("Move 2").screen();
    let time = screen.rsplit_once("white 0:").unwrap().1;
    assert!(time[..2].parse::<u8>().unwrap() <= 57, "{screen}");
    guest.press("1b\r").see("Waiting for black").press("y\r").see("there is no offer to answer");
}

/// Waits until the kept game under `home` has this end's `over`.
fn wait_until_the_end_is_kept(home: &Path) {
    for _ in 0..3000 {
        for file in walkdir::WalkDir::new(home).into_iter().flatten() {
            let is_game = file.path().extension().is_some_and(|ending| ending == "qipan");
            let text = std::fs::read_to_string(file.path()).unwrap_or_default();
            if is_game && text.contains("message sent over") {
                return;
            }
        }
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    panic!("the end of the game is not kept");
}

#[test]
fn a_resignation_that_a_kill_holds_up_arrives_after_resume() {
    let homes = [(); 2].map(|()| tempdir().unwrap());
    let ([mut host, mut guest], _) = network_game([homes[0].path(), homes[1].path()]);
    guest.signal(Signal::SIGKILL).wait();
    host.press("resign\r");
    wait_until_the_end_is_kept(homes[0].path());
    host.signal(Signal::SIGKILL).wait();
    let mut ends = [0, 1].map(|end| Window::open("resume --quiet", &homes[end]));
    for end in &mut ends {
        end.see("Result: green wins, red resigned").see("Verified");
    }
}

#[test]
fn a_game_that_ends_during_a_kill_reaches_both_histories_once() {
    // The guest is killed first, so the host waits for it to confirm the end.
    for killed_after_result in [false, true] {
        let homes = [(); 2].map(|()| tempdir().unwrap());
        let [mut host, mut guest] = easy_game("", [homes[0].path(), homes[1].path()]);
        for (reply, next, number) in [("2a", "1b", 3), ("2b", "1c", 5), ("2c", "1d", 7)] {
            guest.press(&format!("{reply}\r"));
            host.see(&format!("Move {number}")).press(&format!("{next}\r"));
            guest.see(&format!("Move {}", number + 1));
        }
        guest.press("2d\r");
        host.see("Move 9").press("level hard\r").see("Level:");
        guest.signal(Signal::SIGKILL).wait();
        host.press("1e\r");
        if killed_after_result {
            host.see("Result:");
        }
        wait_until_the_end_is_kept(homes[0].path());
        host.signal(Signal::SIGKILL).wait();

        let mut ends = [0, 1].map(|end| Window::open("resume --quiet", &homes[end]));
        for (end, home) in ends.iter_mut().zip(&homes) {
            end.see("Result:").see("Play again?");
            let history = Window::open("history", home).see("Your score").screen();
            assert_eq!(history.matches("after move").count(), 1, "{history}");
            assert!(!history.contains("unscored"), "{history}");
        }
    }
}

#[test]
fn players_can_talk_while_they_set_up_and_between_games() {
    let homes = [(); 2].map(|()| tempdir().unwrap());
    let ([mut host, mut guest], _) = network_game([homes[0].path(), homes[1].path()]);
    host.press("resign\r").see("Play again?").press("y\r").see("Layout, red").press("say again?\r");
    guest.see("Red says: again?").press("y\r").see("Layout, green");
    host.press("start\r").see("Waiting for green's layout").press("say hurry\r");
    guest.see("Red says: hurry");
}

#[test]
fn a_game_that_release_0_2_kept_goes_on_and_is_verified() {
    // The guest made move 6 after the host was killed.
    let homes = ["host", "guest"].map(|end| {
        let home = tempdir().unwrap();
        let folder = home.path().join(".local/state/qipan");
        std::fs::create_dir_all(&folder).unwrap();
        let sample = project(&format!("tests/inputs/network/{end}-0.2.qipan"));
        std::fs::copy(sample, folder.join("unfinished-1.qipan")).unwrap();
        home
    });
    let mut host = Window::open("resume --quiet --host 0", &homes[0]);
    let screen = host.see("for your guest").screen();
    let address = screen.split(' ').nth(2).unwrap();
    let mut guest = Window::open(&format!("resume --quiet --join {address} --port 0"), &homes[1]);
    host.see("Green plays 6b-5b").see("Move 7").press("6a 6b\r");
    guest.see("Move 8").signal(Signal::SIGKILL).wait();
    guest = Window::open("resume --quiet", &homes[1]);
    guest.see("Move 8").press("note\rresign\r").see("Notes: 8b 7").see("Verified");
    host.see("Result: red wins").see("Verified");
}

#[test]
fn a_person_is_asked_before_the_courseworks_protocol_is_entered() {
    let home = tempdir().unwrap();
    let mut host = Window::open("junqi --quiet --host 0", &home);
    let address = announced(&mut host);
    let mut answers = Vec::new();
    for (keys, shown) in [("n\r", "Still waiting"), ("y\rstart\r", "green's layout")] {
        let other = std::net::UdpSocket::bind("127.0.0.1:0").unwrap();
        other.send_to(b"join|", address).unwrap();
        host.see(&format!("{} speaks", other.local_addr().unwrap())).press(keys).see(shown);
        let mut buffer = [0; 4096];
        let length = other.recv(&mut buffer).unwrap();
        answers.push(String::from_utf8_lossy(&buffer[..length]).into_owned());
    }
    assert_eq!(answers, ["busy|", "begin_layout|Red"]);
}
