//! The exchange under a clock that the test holds, and the wire under junk.

use std::net::SocketAddr;
use std::time::{Duration, Instant};

use super::exchange::{End, Exchange, News, SILENCE};
use super::wire;
use super::wire::{Dialect, Message, Spot, Stamp, Terms};
use crate::basics::{Dice, Side, Square};
use crate::junqi::variant::Variant;
use crate::tests::fuzz_rounds;

/// A host and a guest with a perfect line between them. No socket is opened.
struct Pair {
    ends: [Exchange; 2],
    now: Instant,
}

fn address(end: usize) -> SocketAddr {
    ([127, 0, 0, 1], 1 + end as u16).into()
}

fn terms() -> Terms {
    Terms { variant: Variant::default(), open: false }
}

impl Pair {
    fn met() -> Pair {
        let now = Instant::now();
        let ends = [
            End::Host { terms: terms(), peer_port: 2 },
            End::Guest { host: address(0), session: 7 },
        ];
        let mut pair = Pair { ends: ends.map(|end| Exchange::new(end, now)), now };
        pair.pass(Duration::from_secs(1), true);
        assert_eq!(pair.ends[1].inbox.pop_front(), Some(News::Message(Message::Welcome(terms()))));
        pair
    }

    fn pass(&mut self, time: Duration, connected: bool) {
        let until = self.now + time;
        while self.now < until {
            self.now += Duration::from_millis(50);
            for end in 0..2 {
                self.ends[end].tick(self.now);
                for (_, bytes) in
                    std::mem::take(&mut self.ends[end].outgoing).into_iter().filter(|_| connected)
                {
                    self.ends[1 - end].receive(address(end), &bytes, self.now);
                }
            }
        }
    }
}

#[test]
fn a_slow_thinker_is_not_taken_for_a_silent_peer() {
    let mut pair = Pair::met();
    pair.pass(100 * SILENCE, true);
    assert!(pair.ends.iter().all(|end| end.inbox.is_empty()));
    pair.pass(2 * SILENCE, false);
    assert!(pair.ends.iter().all(|end| end.inbox == [News::Silence]));
}

#[test]
fn a_lost_datagram_does_not_stall_the_game() {
    let mut pair = Pair::met();
    pair.ends[0].send(Message::Reset);
    pair.pass(SILENCE / 2, false);
    pair.ends[0].send(Message::Leave);
    pair.pass(2 * SILENCE, true);
    assert_eq!(pair.ends[1].inbox, [Message::Reset, Message::Leave].map(News::Message));
}

#[test]
fn only_the_partners_address_and_session_are_heard() {
    let mut pair = Pair::met();
    for (from, session, heard) in [(5, Some(7), 0), (1, Some(8), 0), (1, None, 0), (1, Some(7), 1)]
    {
        let bytes = wire::write(
            &Message::Reset,
            session.map(|session| Stamp { session, number: 0 }),
            Dialect::Report,
        );
        pair.ends[0].receive(address(from), &bytes, pair.now);
        assert_eq!(pair.ends[0].inbox.len(), heard);
    }
}

#[test]
fn every_message_reads_back_and_no_damage_to_it_panics() {
    let spot = Spot { square: Square::new(5, 10), index: Some(49) };
    let messages = [
        Message::Join,
        Message::BeginLayout,
        Message::Layout(vec![spot; 30]),
        Message::Move { to: Spot { index: None, ..spot }, from: spot },
        Message::Over(Some(Side::Green)),
        Message::Reset,
        Message::Welcome(terms()),
        Message::Leave,
        Message::Ack,
    ];
    let stamp = Some(Stamp { session: u64::MAX, number: 3 });
    for seed in 0..fuzz_rounds(2000) {
        let (dice, message) = (&mut Dice::new(seed), &messages[seed as usize % messages.len()]);
        let dialect = dice.pick(&[Dialect::Report, Dialect::Original]).unwrap();
        let mut bytes = wire::write(message, stamp, dialect);
        assert_eq!(wire::read(&bytes), Some((message.clone(), stamp, dialect)));
        let places: Vec<usize> = (0..bytes.len()).collect();
        bytes[dice.pick(&places).unwrap()] = dice.pick(b"|,09-\0\xFF ").unwrap();
        bytes.truncate(dice.pick(&places).unwrap() + dice.pick(&[0, bytes.len()]).unwrap());
        wire::read(&bytes);
    }
}
