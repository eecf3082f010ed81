//! Programs that are not played unasked: the coursework's, and release 0.2. The datagrams of 0.2
//! are spelled out here.

use std::io::{BufRead, BufReader};
use std::net::UdpSocket;
use std::time::Duration;

use super::{game, guest, host};
use crate::run::finish;

fn socket() -> UdpSocket {
    let socket = UdpSocket::bind("127.0.0.1:0").unwrap();
    socket.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
    socket
}

/// The next datagram that `is_wanted`, as text.
fn receive(socket: &UdpSocket, is_wanted: impl Fn(&str) -> bool) -> String {
    let mut buffer = [0; 4096];
    loop {
        let (length, from) = socket.recv_from(&mut buffer).unwrap();
        let text = String::from_utf8_lossy(&buffer[..length]).into_owned();
        if is_wanted(&text) {
            socket.connect(from).unwrap();
            return text;
        }
    }
}

#[test]
fn a_host_sends_no_layout_to_the_coursework_or_to_an_old_release_and_says_why() {
    for (join, answer, words) in [
        ("join|", "busy|", "--protocol coursework allows that"),
        ("join|keeps|qipan,1,5,0", "busy|keeps|qipan,1,5,0", "ask them to upgrade"),
        ("rejoin|7,8|keeps|qipan,1,5,0", "busy|keeps|qipan,1,5,0", "ask them to upgrade"),
    ] {
        let (mut red, address) = host("", "start\n");
        let other = socket();
        other.send_to(join.as_bytes(), address).unwrap();
        assert_eq!(receive(&other, |_| true), answer);
        let mut lines = BufReader::new(red.stdout.take().unwrap()).lines().map(Result::unwrap);
        assert!(lines.any(|line| line.contains(words)));

        game(guest(address, "", "start\n")).clean();
        assert!(lines.any(|line| line.starts_with("Move 1, red")));
        finish(red).clean();
        other.set_nonblocking(true).unwrap();
        assert!(other.recv(&mut [0; 4096]).is_err());
    }
}

#[test]
fn a_guest_sends_no_layout_to_the_coursework_and_names_the_flag() {
    let other = socket();
    let green = guest(other.local_addr().unwrap(), "", "start\n");
    receive(&other, |text| text.starts_with("join|"));
    other.send(b"begin_layout|Red").unwrap();
    assert_eq!(finish(green).refuses(&["--protocol coursework allows that"]).status, 1);
    other.set_nonblocking(true).unwrap();
    let mut buffer = [0; 4096];
    while other.recv(&mut buffer).is_ok() {
        assert!(!buffer.starts_with(b"layout"));
    }
}

#[test]
fn a_guest_tells_an_old_host_that_it_leaves_and_its_user_to_have_that_upgraded() {
    let old = socket();
    let green = guest(old.local_addr().unwrap(), "", "start\n");
    let join = receive(&old, |text| text.starts_with("join|"));
    let (_, stamp) = join.split_once("|keeps|").unwrap();
    old.send(format!("welcome|17x17,0,70,0|keeps|{stamp}").as_bytes()).unwrap();
    assert_eq!(receive(&old, |text| text.starts_with("leave")), format!("leave|keeps|{stamp}"));
    assert_eq!(finish(green).refuses(&["qipan 0.2"]).status, 1);
}

#[test]
fn two_copies_of_qipan_speak_the_courseworks_protocol_if_both_are_asked_to() {
    let (red, address) = host("--protocol coursework", "start\n12g 6g\nrecord\nresign\n");
    let green = game(guest(address, "--protocol coursework", "start\n6k 7k\n")).clean();
    assert_eq!(green.only("Result:"), "green wins, red resigned");
    assert!(green.out.starts_with(" to another program"));
    assert_eq!(game(red).clean().only("Record:"), "12g-6g 6k-7k");
}
