//! Junqi's ranks on the wire: what a relay can record, and what comes of a guest that cheats.

use std::collections::BTreeMap;

use sha2::{Digest, Sha256};

use super::relay::{Fate, Relay};
use super::{game, guest, host};
use crate::junqi::LAYOUT;
use crate::run::Run;

/// Red attacks, green attacks, and then green resigns.
const RED: &str = "start\n7a 6a\n7b 8b\n";
const GREEN: &str = "start\n6e 7e\nresign\n";

/// Plays that game through a relay that changes the guest's datagrams, and gives the host's run.
fn play(
    green_layout: &str,
    relay: &Relay,
    change: impl Fn(&str) -> String + Send + 'static,
) -> Run {
    let (red, address) = host("--board 12x5", RED);
    relay.connect_and_change(address, &[Fate::Delivered], change);
    let mut green = guest(relay.address(), "", &format!("layout {green_layout}\n{GREEN}"));
    let red = game(red);
    let _ = green.kill();
    green.wait().unwrap();
    red
}

/// Each end's messages before the end of the game, in order.
fn messages_before_the_end(relay: &Relay) -> Vec<String> {
    let mut messages = BTreeMap::new();
    for (is_hosts, datagram) in relay.record.lock().unwrap().iter() {
        let words: Vec<&str> = datagram.splitn(6, ' ').collect();
        match words[..] {
            ["qipan", "2", _, "data", number, message] => {
                messages.insert((!is_hosts, number.parse::<u32>().unwrap()), message.to_owned());
            }
            ["qipan", "2", _, "ack", count] => assert!(count.parse::<u32>().is_ok()),
            ["qipan", "2", _, "join", "Junqi"] => {}
            _ => assert!(datagram.replace('\0', "").starts_with("join|qipan 2|"), "{datagram}"),
        }
    }
    let is_last_word =
        |message: &String| message.starts_with("over") || message.starts_with("leave");
    messages.into_values().filter(|message| !is_last_word(message)).collect()
}

#[test]
fn no_datagram_holds_a_rank_before_the_game_is_over() {
    let mut random_words = Vec::new();
    // The two layouts have the same results in these fights, with other ranks.
    for layout in [LAYOUT, "972336.B.284.B31.2.5M74615FMM1", LAYOUT] {
        let relay = Relay::new();
        let red = play(layout, &relay, str::to_owned).clean();
        assert!(red.out.contains("green resigned\nVerified: "), "{}", red.out);

        let mut shapes = Vec::new();
        for message in messages_before_the_end(&relay) {
            let mut words = Vec::new();
            for word in message.split(' ') {
                if word.len() >= 64 && word.chars().all(|c| c.is_ascii_hexdigit()) {
                    assert!(!random_words.contains(&word.to_owned()), "{word} came twice");
                    random_words.push(word.to_owned());
                    words.push(format!("<{}>", word.len() / 2));
                } else {
                    words.push(word.to_owned());
                }
            }
            shapes.push(words.join(" "));
        }
        let hosts = [
            "terms host=red|board=12x5|draw-after=70|own=|start=",
            "ready <32>",
            "move 0 0 7a-6a <32>",
            "reply stays - -",
            "reply <68>",
            "move 2 0 7b-8b",
        ];
        let guests = ["ready <32>", "reply <68>", "move 1 0 6e-7e <32>", "reply stays - -"];
        assert_eq!(shapes, [hosts.as_slice(), &guests].concat());
    }
}

#[test]
fn a_guest_that_lies_is_named_and_loses() {
    let other_layout = "972336.B.284.B31.2.5M74615FMM1";
    for (truth, lie, found) in [
        ("reply stays", "reply falls", "it lied in the fight at move 2"),
        ("6e-7e", "1a-2a", "its move \"1a-2a\" is illegal"),
        (LAYOUT, other_layout, "not the one that it began with"),
        ("resigned:green", "rules", "claimed a result"),
        ("resigned:green", "resigned:red", "claimed a result"),
        ("resigned:green", "timed-out:red", "claimed a result"),
        ("resigned:green", "draw", "you had not accepted"),
    ] {
        let red = play(LAYOUT, &Relay::new(), move |datagram| datagram.replace(truth, lie));
        assert_eq!((red.status, red.only("Result:")), (1, "red wins, green forfeited"), "{lie}");
        assert!(red.refuses(&[found]).after("Verified").is_empty());
    }
}

#[test]
fn a_guest_that_commits_to_an_illegal_layout_is_caught_when_it_opens_that() {
    let opening = format!("{} {}", "0".repeat(64), LAYOUT.replace('2', "9"));
    let commitment = format!("{:x}", Sha256::digest(format!("green {opening}")));
    let red = play(LAYOUT, &Relay::new(), move |datagram| {
        if let Some((start, _)) = datagram.split_once(" ready ") {
            format!("{start} ready {commitment}")
        } else if let Some((start, _)) = datagram.split_once(" resigned:green ") {
            format!("{start} resigned:green {opening}")
        } else {
            datagram.to_owned()
        }
    });
    red.refuses(&["its layout is illegal"]);
}

#[test]
fn a_guest_that_opens_nothing_leaves_a_result_that_is_not_verified_and_shows_no_ranks() {
    let relay = Relay::new();
    let (red, address) = host("--board 12x5", &format!("{RED}position\nsave game\ngoto 1\n"));
    relay.connect_and_change(address, &[Fate::Delivered], |datagram| {
        match datagram.split_once(" resigned:green ") {
            Some((start, _)) => format!("{start} resigned:green"),
            None => datagram.to_owned(),
        }
    });
    game(guest(relay.address(), "", &format!("layout {LAYOUT}\n{GREEN}"))).clean();
    let red = game(red).refuses(&["pieces are still hidden"; 2]);
    assert!(red.out.contains("red wins, green resigned\nNot verified: "), "{}", red.out);
    assert_eq!(red.only("Position:").matches("g?").count(), 24);
}
