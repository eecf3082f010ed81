//! qipan against a stand-in for each dialect, which speaks datagrams that are spelled out here.

use std::io::Write;
use std::net::{SocketAddr, UdpSocket};
use std::process::{Child, Stdio};
use std::time::Duration;

use crate::network::{guest, host};
use crate::run::{command, finish};

/// Both sides' layout. Each marshal stands in front on the left, facing a captain.
const LAYOUT: &str = "layout 972336.B.284.B31.2.5M74615FMM1\nstart\n";
/// Its wire indices, front row first.
const INDICES: [u8; 30] = [
    24, 21, 9, 12, 13, 19, 101, 4, 101, 10, 23, 15, 101, 5, 14, 6, 101, 11, 101, 17, 1, 22, 16, 20,
    7, 18, 0, 2, 3, 8,
];
/// Red's marshal fights its way down column g and takes the flag at 1j, while green waits.
const WINNING: [&str; 9] =
    ["12g-6g", "6g-5g", "5g-4g", "4g-3g", "3g-2g", "2g-2h", "2h-2i", "2i-2j", "2j-1j"];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Dialect {
    Report,
    Original,
}

const DIALECTS: [Dialect; 2] = [Dialect::Report, Dialect::Original];

struct StandIn {
    socket: UdpSocket,
    dialect: Dialect,
    qipan: SocketAddr,
}

fn socket() -> UdpSocket {
    let socket = UdpSocket::bind("127.0.0.1:0").unwrap();
    socket.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
    socket
}

/// The layout as it goes out: column by column, each point turned round.
fn layout(first_index: u8) -> String {
    let mut text = "layout|".to_owned();
    for (x, y) in (7..=11).flat_map(|x| (12..=17).map(move |y| (x, y))) {
        let index = INDICES[(y - 12) * 5 + x - 7];
        text += &format!(
            "{},{},{},",
            18 - x,
            18 - y,
            if index == 101 { index } else { index + first_index }
        );
    }
    text
}

impl StandIn {
    /// Joins a qipan host, and takes its layout.
    fn join(dialect: Dialect, script: &str) -> (StandIn, Child) {
        let socket = socket();
        let (child, qipan) = host(
            &format!("--peer-port {}", socket.local_addr().unwrap().port()),
            &format!("{LAYOUT}{script}"),
        );
        let stand_in = StandIn { socket, dialect, qipan };
        stand_in.send("join|");
        stand_in.expect("begin_layout|Red");
        stand_in.expect(&layout(0));
        (stand_in, child)
    }

    fn encode(&self, text: &str) -> Vec<u8> {
        match self.dialect {
            Dialect::Report => text.into(),
            Dialect::Original => {
                let text =
                    if text.starts_with("move") { text.replace(',', "|") } else { text.to_owned() };
                text.encode_utf16().flat_map(u16::to_le_bytes).collect()
            }
        }
    }

    fn send(&self, text: &str) {
        // The original sends each datagram from a new port.
        let sender = match self.dialect {
            Dialect::Report => &self.socket,
            Dialect::Original => &socket(),
        };
        sender.send_to(&self.encode(text), self.qipan).unwrap();
    }

    /// The next datagram, other than a late `join`, must be exactly this.
    #[track_caller]
    fn expect(&self, text: &str) {
        let mut buffer = [0; 4096];
        loop {
            let length = self.socket.recv(&mut buffer).unwrap();
            if buffer[0] != b'j' {
                let shown = String::from_utf8_lossy(&buffer[..length]).replace('\0', "");
                return assert!(
                    buffer[..length] == self.encode(text),
                    "wanted {text}, got {shown}"
                );
            }
        }
    }
}

/// Red's marshal on its way, as green sees it.
fn red_move(text: &str) -> String {
    let point = |square: &str| {
        let square: qipan::Square = square.parse().unwrap();
        format!("{},{},24", 17 - square.column, 17 - square.row)
    };
    let (from, to) = text.split_once('-').unwrap();
    format!("move|{},{}", point(to), point(from))
}

/// Green's marshal steps out and back, as red sees it; and the same as it is typed.
fn green_move(turn: usize) -> (&'static str, &'static str) {
    [("move|11,7,49,11,6,49", "6k-7k"), ("move|11,6,49,11,7,49", "7k-6k")][turn % 2]
}

#[test]
fn a_host_plays_to_the_flag_in_each_dialect() {
    for dialect in DIALECTS {
        let (stand_in, child) = StandIn::join(dialect, &(WINNING.join("\n") + "\ny\n"));
        stand_in.send(&layout(25));
        for (turn, made) in WINNING.iter().enumerate() {
            if turn + 1 == WINNING.len() {
                stand_in.expect("over|红方");
                stand_in.expect(&red_move(made));
            } else {
                stand_in.expect(&red_move(made));
                stand_in.send(green_move(turn).0);
            }
        }
        stand_in.expect("reset|");
        let run = finish(child).clean();
        assert!(run.only("Result:").starts_with("red wins") && run.out.contains("no draw rule"));
    }
}

#[test]
fn a_guest_plays_to_the_flag_in_each_dialect() {
    for dialect in DIALECTS {
        let socket = socket();
        let turns: String =
            (0..WINNING.len() - 1).map(|turn| format!("{}\n", green_move(turn).1)).collect();
        let child = guest(
            socket.local_addr().unwrap(),
            "--protocol coursework",
            &format!("{LAYOUT}{turns}"),
        );
        let mut stand_in = StandIn { qipan: socket.local_addr().unwrap(), socket, dialect };
        let mut join = [0; 200];
        while !join.starts_with(&stand_in.encode("join|")) {
            stand_in.qipan = stand_in.socket.recv_from(&mut join).unwrap().1;
        }
        // A guest ignores a join, and needs no `begin_layout`.
        stand_in.send("join|");
        stand_in.send(&layout(0));
        stand_in.expect(&layout(25));
        for (turn, made) in WINNING.iter().enumerate() {
            if turn + 1 == WINNING.len() {
                stand_in.send(if dialect == Dialect::Original { "over|红方" } else { "over|1" });
                stand_in.send(&red_move(made));
            } else {
                stand_in.send(&red_move(made));
                stand_in.expect(green_move(turn).0);
            }
        }
        assert!(finish(child).clean().only("Result:").starts_with("red wins"));
    }
}

#[test]
fn malformed_repeated_and_strangers_datagrams_change_nothing() {
    for dialect in DIALECTS {
        let (stand_in, child) = StandIn::join(dialect, "12g-6g\n6g-5g\nrecord\n");
        stand_in.send(&layout(25));
        stand_in.expect(&red_move("12g-6g"));
        for junk in [
            "",
            "|",
            "move|",
            "move|1,2,3",
            "move|a,b,c,d,e,f",
            "move|99,7,49,11,6,49",
            "layout|1,2,3,",
            "chat|hello",
            "join|",
        ] {
            stand_in.send(junk);
        }
        stand_in.send(&layout(25));
        socket().send_to(b"reset|", stand_in.qipan).unwrap();
        stand_in.send(&format!("{}|extra", green_move(0).0));
        stand_in.send(green_move(0).0);
        stand_in.expect(&red_move("6g-5g"));
        stand_in.send(green_move(1).0);
        assert_eq!(finish(child).clean().only("Record:"), "12g-6g 6k-7k 6g-5g 7k-6k");
    }
}

#[test]
fn the_peers_word_is_checked_against_the_rules() {
    let flag_in_front = layout(25).replace("11,6,49", "11,6,25").replace("10,1,25", "10,1,49");
    for (datagrams, cause) in [
        (vec![flag_in_front], "layout is illegal"),
        (vec![layout(0)], "not its own 25 pieces"),
        (vec![layout(25).replace(",48,", ",49,")], "not its own 25 pieces"),
        (vec![layout(25), "move|10,3,26,11,2,26".into()], "move 2k-3j is illegal"),
        (vec![layout(25), "move|7,6,37,8,6,37".into()], "wrong piece or survivor"),
        (vec![layout(25), "over|绿方".into(), green_move(0).0.into()], "claimed a result"),
    ] {
        let (stand_in, child) = StandIn::join(Dialect::Report, "12g-6g\n");
        stand_in.send(&datagrams[0]);
        if datagrams.len() > 1 {
            stand_in.expect(&red_move("12g-6g"));
            for datagram in &datagrams[1..] {
                stand_in.send(datagram);
            }
        }
        let run = finish(child).refuses(&[cause]);
        assert!(run.status == 1 && run.after("Result:").is_empty());
    }
}

#[test]
fn a_restart_clears_the_old_map_and_a_concession_is_a_resignation() {
    let (stand_in, child) = StandIn::join(Dialect::Original, &format!("12g-6g\n{LAYOUT}12g-6g\n"));
    for last_word in ["reset|", "over|红方"] {
        stand_in.send(&layout(25));
        if last_word != "reset|" {
            stand_in.expect("begin_layout|Red");
            stand_in.expect(&layout(0));
        }
        stand_in.expect(&red_move("12g-6g"));
        stand_in.send(last_word);
    }
    assert_eq!(finish(child).clean().only("Result:"), "red wins, green resigned");
}

#[test]
fn a_move_out_of_turn_is_reported() {
    let socket = socket();
    let flags = "--quiet --port 0 --protocol coursework";
    let mut child = command(&format!("junqi --join {} {flags}", socket.local_addr().unwrap()));
    let mut child =
        child.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let (_, qipan) = socket.recv_from(&mut [0; 4096]).unwrap();
    let stand_in = StandIn { socket, dialect: Dialect::Report, qipan };
    for early in [layout(0), red_move("12g-6g"), red_move("6g-5g")] {
        stand_in.send(&early);
    }
    let mut input = child.stdin.take().unwrap();
    input.write_all(LAYOUT.as_bytes()).unwrap();
    stand_in.expect(&layout(25));
    input.write_all(b"6k-7k\n").unwrap();
    finish(child).refuses(&["out of turn"]);
}

#[test]
fn of_the_programs_that_say_join_the_one_that_sends_a_layout_is_the_guest() {
    let (early, child) = StandIn::join(Dialect::Report, "12g-6g\n");
    let [real, late] = [(); 2].map(|()| StandIn { socket: socket(), ..early });
    for candidate in [&real, &late] {
        candidate.send("join|");
        candidate.expect("begin_layout|Red");
        candidate.expect(&layout(0));
    }
    real.send(&layout(25));
    real.expect(&red_move("12g-6g"));
    early.expect("busy|");
    late.expect("busy|");
    real.send("over|红方");
    assert_eq!(finish(child).clean().only("Result:"), "red wins, green resigned");
}
