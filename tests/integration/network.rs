//! Two copies of qipan over real sockets on the loopback address.

#[cfg(unix)]
mod at_a_terminal;
mod every_game;
mod other_programs;
mod relay;
mod secrets;

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{SocketAddr, UdpSocket};
use std::process::{Child, Stdio};

use crate::junqi::LAYOUT;
use crate::run::{Run, command, finish, qipan, start};
use relay::{Fate, LOSSY, Relay};

/// Starts a Junqi host on a free port, and gives the address that it announces.
pub fn host(flags: &str, script: &str) -> (Child, SocketAddr) {
    host_of(&format!("junqi {flags}"), script)
}

/// The same for any game, which is given with its flags.
fn host_of(game: &str, script: &str) -> (Child, SocketAddr) {
    let mut child = start(&mut command(&format!("{game} --quiet --host 0")), script);
    let address = announced_address(&mut child);
    (child, address)
}

/// Reads a host's output up to its address, a byte at a time, so that the rest stays unread.
fn announced_address(host: &mut Child) -> SocketAddr {
    let mut printed = String::new();
    while !printed.ends_with(", from this machine") {
        let mut byte = [0];
        host.stdout.as_mut().unwrap().read_exact(&mut byte).unwrap();
        printed.push(char::from(byte[0]));
    }
    let (_, address) = printed.rsplit_once("guest on ").unwrap();
    address.split(',').next().unwrap().parse().unwrap()
}

fn guest_of(game: &str, address: SocketAddr, script: &str) -> Child {
    start(&mut command(&format!("{game} --quiet --join {address} --port 0")), script)
}

pub fn guest(address: SocketAddr, flags: &str, script: &str) -> Child {
    start(&mut command(&format!("junqi --quiet --join {address} --port 0 {flags}")), script)
}

/// What was printed from the meeting on; the lines before it hold port numbers.
fn game(child: Child) -> Run {
    let run = finish(child);
    Run { out: run.out.split_once("Connected").unwrap().1.to_owned(), ..run }
}

#[test]
fn a_lossy_relay_changes_nothing() {
    let play = |relayed: bool| {
        let (red, address) = host("--play none --board 12x5 --seed 3", "record\n");
        let relay = Relay::new();
        relay.connect(address, &LOSSY);
        let green = guest(
            if relayed { relay.address() } else { address },
            "--play none --level easy --seed 0",
            "record\n",
        );
        let red = std::thread::spawn(|| game(red));
        (game(green).clean(), red.join().unwrap().clean())
    };
    let (green, red) = play(false);
    assert!(red.only("Result:").contains("flag"), "{}", red.out);
    assert_eq!(
        (red.only("Result:"), red.only("Record:")),
        (green.only("Result:"), green.only("Record:"))
    );
    assert_eq!(play(true), (green, red));
}

#[test]
fn the_guest_may_start_first_and_takes_the_hosts_terms() {
    let relay = Relay::new();
    let green = guest(relay.address(), "--open", "start\nposition\n");
    relay.socket.recv(&mut [0; 100]).unwrap();
    let (red, address) = host("--board 12x5 --flying-bombs --draw-after 9", "start\n7a 8b\n");
    relay.connect(address, &[Fate::Delivered]);
    let (red, green) = (game(red).clean(), game(green).clean());
    assert!(
        green.out.contains(
            "host's terms: board 12x5, a draw after 9 moves without a fight, flying bombs."
        )
    );
    assert!(green.only("Position:").contains("r?"));
    assert!(red.out.ends_with("The other player has left.\n"));
}

#[test]
fn resigning_playing_again_and_restarting_keep_both_ends_in_step() {
    let (red, address) =
        host("", "start\n12g 11g\ny\nstart\nnew\nshuffle\nstart\n12k 11k\nrecord\nquit\n");
    let green = game(guest(address, "", "start\nresign\ny\nstart\ny\nstart\n6k 7k\n")).clean();
    let red = game(red).clean();
    assert_eq!(red.only("Result:"), "red wins, green resigned");
    assert_eq!(green.after("Result:"), ["red wins, green resigned", "green wins, red resigned"]);
    assert_eq!(red.only("Record:"), "12k-11k 6k-7k");
    assert!(green.out.contains("Red asks for a new game") && green.out.ends_with("has left.\n"));
}

#[test]
fn nothing_is_taken_back_or_set_up_even_if_open() {
    let (red, address) = host(
        "--open",
        "start\ntimeout\nredo\nplay 12g-11g\nposition x red\nload x\ngoto 0\nmenu\n",
    );
    let green = guest(address, "", "start\n");
    game(red).refuses(&["network game"; 7]);
    game(green).clean();
}

#[test]
fn a_game_can_be_saved_only_once_it_has_no_secrets() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("game");
    let (red, address) =
        host("", &format!("start\nsave {0}\nscript {0}\nresign\nsave {0}\n", file.display()));
    let green = guest(address, "", "start\n");
    game(red).refuses(&["network game"; 2]);
    game(green).clean();
    assert!(std::fs::read_to_string(file).unwrap().contains("resigned red"));
}

#[test]
fn a_busy_port_or_a_bad_address_gets_a_clear_error() {
    let busy = UdpSocket::bind("127.0.0.1:0").unwrap();
    let port = busy.local_addr().unwrap().port();
    for (flags, cause) in [
        (format!("junqi --host {port}"), "already in use"),
        ("junqi --host 70000".to_owned(), "not a port"),
        ("junqi --join 127.0.0.999:1".to_owned(), "not an address"),
        ("junqi --join 127.0.0.1:0".to_owned(), "cannot be joined"),
        ("junqi --host 0 --play both".to_owned(), "red or none"),
        ("reversi --host 0 --play both".to_owned(), "black, white or none"),
        ("reversi --join 127.0.0.1:9 --play white".to_owned(), "the host chooses"),
        ("--host 0".to_owned(), "needs the game's name"),
    ] {
        let run = qipan(&flags, "");
        assert!(run.status == 2 && run.err.contains(cause), "{flags}: {run:?}");
    }
}

#[test]
fn a_guest_whose_port_is_taken_uses_a_free_one() {
    let busy = UdpSocket::bind("127.0.0.1:0").unwrap();
    let (red, address) = host("", "");
    let green =
        game(guest(address, &format!("--port {}", busy.local_addr().unwrap().port()), "")).clean();
    assert!(green.out.contains("Layout, green") && game(red).clean().out.contains("Layout, red"));
}

#[test]
fn a_second_guest_is_told_that_the_host_is_taken() {
    let (red, address) = host("", "start\n12g 11g\n");
    let mut first = command(&format!("junqi --quiet --join {address} --port 0"));
    let mut first =
        first.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(first.stdout.take().unwrap()).lines().map(Result::unwrap);
    lines.find(|line| line.starts_with("Connected")).unwrap();

    let second = finish(guest(address, "", "start\n")).refuses(&["the host is taken"]);
    assert_eq!(second.status, 1);
    first.stdin.take().unwrap().write_all(b"start\n").unwrap();
    assert!(lines.any(|line| line == "Red plays 12g-11g"));
    finish(first).clean();
    game(red).clean();
}

#[test]
fn a_stray_join_does_not_lock_the_real_guest_out() {
    let utf16: Vec<u8> = "join|".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for join in [b"join|".to_vec(), b"join|qipan,1,5,0".to_vec(), utf16] {
        let stray = UdpSocket::bind("127.0.0.1:0").unwrap();
        let flags = format!("--board 12x5 --peer-port {}", stray.local_addr().unwrap().port());
        let (red, address) = host(&flags, "start\n7a 8b\n");
        stray.send_to(&join, address).unwrap();
        stray.recv(&mut [0; 4096]).unwrap();
        let green = game(guest(address, "", "start\nrecord\n")).clean();
        assert_eq!(green.only("Record:"), "7a-8b");
        game(red).clean();
    }
}

#[test]
fn connect_hosts_or_joins_from_a_pipe_and_keeps_the_layout_being_edited() {
    // The host connects in the middle of a game against the computer, and the guest while setting up.
    let script = "start\n12k 11k\nconnect\n1\n0\n\nconnect\nstart\n12g 11g\n";
    let mut red = start(&mut command("junqi --quiet --level easy"), script);
    let address = announced_address(&mut red);
    let script = format!("layout {LAYOUT}\n联机\n2\n{address}\n0\n开始对战\nrecord\nposition\n");
    let green = game(start(&mut command("junqi --quiet"), script)).clean();
    assert_eq!(green.only("Record:"), "12g-11g");
    assert!(green.only("Position:").contains("g1g3g2g7g8"), "{green:?}");
    game(red).refuses(&["network game"]);
}

#[test]
fn a_shuffled_layout_follows_from_no_seed_unless_one_is_given() {
    for (flags, is_repeatable) in [("", false), ("--seed 5", true)] {
        let positions = [(); 2].map(|()| {
            let (red, address) = host(flags, "shuffle\nstart\nposition\n");
            game(guest(address, "", "start\n"));
            game(red).only("Position:").to_owned()
        });
        assert_eq!(positions[0] == positions[1], is_repeatable);
    }
}
