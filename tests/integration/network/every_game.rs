//! What every game has over the network: the host's terms, offers, `say` and the clock.

use std::io::Write;
use std::process::Stdio;

use super::relay::{Fate, LOSSY, Relay};
use super::{announced_address, game, guest_of, host_of};
use crate::run::{Run, command, finish, qipan};

/// Runs a script at each end, and gives the host's run and the guest's.
fn play(host: (&str, &str), guest: (&str, &str)) -> [Run; 2] {
    let (first, address) = host_of(host.0, host.1);
    let second = guest_of(guest.0, address, guest.1);
    [game(first), game(second)]
}

#[test]
fn reversi_and_gomoku_are_played_to_the_end_on_the_hosts_terms_through_a_lossy_relay() {
    for (hosts, guests, terms) in [
        ("reversi --size 6", "othello", "Reversi 6x6."),
        ("renju --size 7 --clock 5+1", "easy", "clock 5+1."),
    ] {
        let computer = "--play none --level easy --notation classic";
        let (host, address) = host_of(&format!("{hosts} {computer}"), "record\nposition\n");
        let relay = Relay::new();
        relay.connect(address, &LOSSY);
        let guest =
            guest_of(&format!("{guests} {computer}"), relay.address(), "record\nposition\n");
        let [host, guest] = [game(host).clean(), game(guest).clean()];
        for line in ["Result:", "Record:", "Position:"] {
            assert_eq!(host.only(line), guest.only(line));
        }
        assert!(guest.only(", on the host's terms:").ends_with(terms), "{}", guest.out);
    }
}

#[test]
fn a_guest_of_another_game_is_told_so_and_the_host_waits_on() {
    let (host, address) = host_of("gomoku", "10j\n");
    let wrong = finish(guest_of("reversi", address, ""));
    assert_eq!(wrong.refuses(&["another game: \"Gomoku\""]).status, 1);
    assert!(game(guest_of("duel", address, "")).clean().out.contains("Black plays 10j"));
    game(host).clean();
}

#[test]
fn undo_new_and_draw_happen_only_if_the_other_player_accepts() {
    let [host, guest] = play(
        ("easy", "1a\nundo\nundo\nnew\ndraw\n2a\nundo\nrecord\nnew\n3c\naccept\nrecord\n"),
        ("easy", "1b\nn\ndecline\nn\n2b\ny\ny\ndraw\nrecord\n"),
    );
    let host = host.refuses(&["just been declined"]);
    assert_eq!(host.after("White declines").len(), 3);
    assert_eq!(host.after("Record:"), ["1a 1b", "3c"]);
    for run in [host, guest.clean()] {
        assert_eq!(run.only("Undone:"), "2a 2b");
        assert_eq!(run.after("Both agree to start a new game").len(), 1);
        assert!(run.only("Result:").starts_with("draw"));
    }
}

#[test]
fn a_junqi_fight_cannot_be_undone_but_a_move_after_it_can() {
    let [red, green] = play(
        ("junqi --board 12x5", "start\n7a 6a\nundo\n7b 8b\nundo\nrecord\nresign\n"),
        ("junqi", "start\n6b 5b\n6d 5d\ny\n"),
    );
    let red = red.refuses(&["move 1 told both players something hidden"]);
    assert_eq!(red.only("Record:"), "7a-6a 6b-5b");
    assert_eq!(green.clean().after("Verified:").len(), 1);
}

#[test]
fn leaving_for_good_resigns_and_the_finished_game_can_be_saved_and_reviewed() {
    let [_, guest] = play(("reversi", "3e\n"), ("reversi", "3f\n3g\n"));
    assert_eq!(guest.clean().only("Result:").rsplit(", ").next(), Some("white resigned"));

    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("game").display().to_string().replace('\\', "/");
    let script =
        format!("hint\nanalyse\nreview\nexplain 1a\n1c\nreview\nsave {file}\ngoto 0\n2d\n");
    let [host, guest] = play(("reversi --size 4", &script), ("reversi", "resign\nrecord\n"));
    assert!(host.refuses(&["until it is over"; 3]).out.contains("Review of 1 of 1"));
    assert_eq!(guest.only("Record:"), "1c");
    assert!(guest.clean().out.contains("White has taken a hint."));
    let loaded = qipan(&format!("--quiet --load '{file}'"), "").clean();
    assert_eq!(loaded.only("Result:"), "white wins, black 1, white 4, black resigned");
}

#[test]
fn what_is_said_is_shown_as_plain_text() {
    let (host, address) = host_of("easy", "1a\n");
    let relay = Relay::new();
    relay.connect_and_change(address, &[Fate::Delivered], |it| it.replace('~', "\u{202e}"));
    let script = format!("say 你好 # {{0}} \x1b[2J~\nsay {}\n", "a".repeat(201));
    game(guest_of("easy", relay.address(), &script)).refuses(&["at most 200"]);
    assert_eq!(game(host).clean().only("White says:"), "你好 # {0} \\u{1b}[2J\\u{202e}");
    qipan("easy", "say hello\n").refuses(&["for a network game"]);
}

#[test]
fn a_player_whose_time_is_out_loses_at_both_ends_without_typing() {
    let mut host = command("easy --quiet --host 0 --clock 0.02");
    let mut host =
        host.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let address = announced_address(&mut host);
    let guest = game(guest_of("easy", address, "")).clean();
    host.stdin.take().unwrap().write_all(b"record\n").unwrap();
    for run in [game(host).clean(), guest] {
        assert_eq!(run.only("Result:"), "white wins, black ran out of time");
    }
}

#[test]
fn a_script_must_answer_an_offer_before_it_moves() {
    let [host, guest] = play(("easy", "draw\n"), ("easy", "1a\ny\n"));
    assert_eq!(guest.refuses(&["answer y or n"]).only("Result:"), "draw, by agreement");
    host.clean();
}

#[test]
fn talk_is_limited_at_the_sender_and_a_flood_forfeits() {
    // The terms and `ready` are two of the 500 messages that an end allows itself.
    let lines = "say a\n".repeat(499) + "resign\n";
    let [host, guest] = play(("easy", &lines), ("easy", ""));
    host.refuses(&["after the next move"]);
    assert_eq!(guest.clean().after("Black says:").len(), 498);

    // No copy of qipan floods, so a socket plays the guest.
    let (host, address) = host_of("easy", "1a\n");
    let flooder = std::net::UdpSocket::bind("127.0.0.1:0").unwrap();
    flooder.connect(address).unwrap();
    flooder.set_read_timeout(Some(std::time::Duration::from_millis(50))).unwrap();
    let send = |packet: &str| drop(flooder.send(format!("qipan 2 7 {packet}").as_bytes()));
    let host = std::thread::spawn(|| game(host));
    let mut buffer = [0; 4096];
    while !host.is_finished() {
        let length = flooder.recv(&mut buffer).unwrap_or(0);
        let answer = String::from_utf8_lossy(&buffer[..length]);
        match answer.strip_prefix("qipan 2 7 ack ") {
            Some("0") => send("data 0 ready"),
            Some(next) => send(&format!("data {next} hint")),
            None if answer.is_empty() => send("join Gomoku"),
            None => send("ack 1"),
        }
    }
    assert!(host.join().unwrap().only("Error:").contains("too many messages"));
}
