//! Endpoints under a clock that the test holds, and the wire under junk.

use std::net::SocketAddr;
use std::time::{Duration, Instant};

use super::endpoint::{Endpoint, EndpointKind, PeerEvent, PeerStatus, SILENT_AFTER};
use super::resume::with_made_up_enemy;
use super::wire::{Datagram, Dialect, GameTerms, Message, Stamp, Ticket, WireSquare};
use crate::basics::{Dice, Game, History, Side, Square};
use crate::junqi::rules::Junqi;
use crate::junqi::tests::{BOARDS, on};
use crate::junqi::variant::Variant;
use crate::tests::fuzz_rounds;

const TICKET: Ticket = Ticket { secret: 7, fingerprint: 8 };
const HOST: usize = 0;
const GUEST: usize = 1;

/// A host and its guests, each at the port one above its place. No socket is opened.
struct SimulatedNetwork {
    ends: Vec<Endpoint>,
    now: Instant,
    /// Each datagram has this chance in a hundred of being lost.
    loss: usize,
    dice: Dice,
}

fn address(end: usize) -> SocketAddr {
    ([127, 0, 0, 1], 1 + end as u16).into()
}

fn terms() -> GameTerms {
    GameTerms { variant: Variant::default(), open: false }
}

/// What one end sends in a game: a layout, and then this many moves.
fn game_messages(moves: u8) -> Vec<Message> {
    let square = |index| WireSquare { square: Square::new(1, 1), index: Some(index) };
    let moves = (0..moves).map(|index| Message::Move { to: square(index), from: square(index) });
    [Message::Layout(vec![square(0); 30])].into_iter().chain(moves).collect()
}

impl SimulatedNetwork {
    fn met() -> SimulatedNetwork {
        let mut all =
            SimulatedNetwork { ends: Vec::new(), now: Instant::now(), loss: 0, dice: Dice::new(1) };
        all.start(HOST, None);
        all.start(GUEST, None);
        all.pass(Duration::from_secs(1), true);
        assert_eq!(all.heard(GUEST), [Message::Welcome(terms())]);
        all
    }

    /// Both ends have sent and received a layout and 40 moves.
    fn in_a_game() -> SimulatedNetwork {
        let mut all = SimulatedNetwork::met();
        for end in [HOST, GUEST] {
            all.ends[end].ticket = Some(TICKET);
            for message in game_messages(40) {
                all.ends[end].send(message);
            }
        }
        all.pass(Duration::from_secs(1), true);
        assert_eq!([all.heard(HOST), all.heard(GUEST)], [game_messages(40), game_messages(40)]);
        all
    }

    /// Starts an end afresh, in the place of any that was there.
    fn start(&mut self, end: usize, ticket: Option<Ticket>) {
        let role = match end {
            HOST => EndpointKind::Host { terms: terms(), peer_port: 2 },
            _ => EndpointKind::Guest {
                host: address(HOST),
                session: self.dice.below(1 << 30) as u64,
            },
        };
        let endpoint = Endpoint::new(role, ticket, self.now);
        if end < self.ends.len() {
            self.ends[end] = endpoint;
        } else {
            self.ends.push(endpoint);
        }
    }

    /// Takes an end's events, and gives the messages among it.
    fn heard(&mut self, end: usize) -> Vec<Message> {
        let messages = self.ends[end].inbox.drain(..).filter_map(|event| match event {
            PeerEvent::Message(message) => Some(message),
            _ => None,
        });
        messages.collect()
    }

    /// Lets time pass, with the first guest `connected` or not.
    fn pass(&mut self, time: Duration, connected: bool) {
        let until = self.now + time;
        while self.now < until {
            self.now += Duration::from_millis(50);
            for from in 0..self.ends.len() {
                self.ends[from].tick(self.now);
                for (to, bytes) in std::mem::take(&mut self.ends[from].outgoing) {
                    let to = usize::from(to.port() - 1);
                    let is_cut = !connected && [from, to].contains(&GUEST);
                    if !is_cut && self.dice.below(100) >= self.loss {
                        self.ends[to].receive(address(from), &bytes, self.now);
                    }
                }
            }
        }
    }
}

#[test]
fn a_slow_thinker_is_not_taken_for_a_silent_peer() {
    let mut pair = SimulatedNetwork::met();
    pair.pass(100 * SILENT_AFTER, true);
    assert!(pair.ends.iter().all(|end| end.inbox.is_empty()));
}

#[test]
fn a_game_outlasts_any_silence_and_a_change_of_address() {
    let mut all = SimulatedNetwork::in_a_game();
    all.pass(100 * SILENT_AFTER, false);
    assert!(all.ends.iter().all(|end| end.inbox == [PeerEvent::Status(PeerStatus::Silent)]));
    all.ends[HOST].send(Message::Over(None));
    all.start(2, None);
    all.ends.swap(GUEST, 2);
    all.pass(SILENT_AFTER, false);
    assert_eq!(all.ends[HOST].inbox, [PeerEvent::Status(PeerStatus::Connected)]);
    assert_eq!(all.heard(2), [Message::Over(None)]);
}

#[test]
fn an_end_that_was_started_again_hears_the_whole_game_and_the_other_only_what_is_new() {
    for (restarted, other) in [(HOST, GUEST), (GUEST, HOST)] {
        let mut all = SimulatedNetwork::in_a_game();
        all.loss = 30;
        all.start(restarted, Some(TICKET));
        for message in game_messages(41) {
            all.ends[restarted].send(message);
        }
        all.ends[other].send(game_messages(41)[41].clone());
        all.pass(SILENT_AFTER, true);
        assert_eq!(all.heard(restarted), game_messages(41));
        assert_eq!(all.heard(other), game_messages(41)[41..]);
    }
}

#[test]
fn only_the_ticket_of_a_silent_guest_takes_its_seat() {
    let another = Ticket { secret: 9, ..TICKET };
    for (ticket, connected, answer) in [
        (None, true, PeerEvent::Busy(None)),
        (None, false, PeerEvent::Busy(Some(TICKET.fingerprint))),
        (Some(another), false, PeerEvent::Status(PeerStatus::InAnotherGame)),
        (Some(TICKET), true, PeerEvent::Status(PeerStatus::InAnotherGame)),
        (Some(TICKET), false, PeerEvent::Message(game_messages(0)[0].clone())),
    ] {
        let mut all = SimulatedNetwork::in_a_game();
        all.start(2, ticket);
        all.pass(SILENT_AFTER, connected);
        assert_eq!(all.ends[2].inbox.front(), Some(&answer));
    }
}

#[test]
fn before_a_game_a_silent_guest_gives_way_and_is_told_so_when_it_wakes() {
    let mut all = SimulatedNetwork::met();
    all.start(2, None);
    all.pass(SILENT_AFTER / 2, false);
    assert_eq!(all.ends[HOST].inbox, [PeerEvent::Replaced]);
    assert_eq!(all.heard(2), [Message::Welcome(terms())]);
    all.pass(SILENT_AFTER / 2, true);
    assert_eq!(all.ends[GUEST].inbox, [PeerEvent::Replaced, PeerEvent::Busy(None)]);
}

#[test]
fn a_silent_guest_is_reported_but_a_stray_join_is_not() {
    let join = "join|qipan,1,5,0";
    let silent = vec![PeerEvent::Status(PeerStatus::Silent)];
    for (datagrams, events) in [(vec![join], vec![]), (vec![join, "ack|qipan,1,5,1"], silent)] {
        let mut all = SimulatedNetwork::met();
        all.start(HOST, None);
        for datagram in datagrams {
            all.ends[HOST].receive(address(GUEST), datagram.as_bytes(), all.now);
        }
        all.pass(2 * SILENT_AFTER, false);
        assert_eq!(all.ends[HOST].inbox, events);
    }
}

#[test]
fn a_kept_copy_looks_like_the_game_and_depends_on_no_hidden_rank() {
    for seed in 0..40 {
        let (dice, own) = (&mut Dice::new(seed), Junqi::SIDES[seed as usize / 2 % 2]);
        let mut game = History::new(Junqi::dealt(on(BOARDS[seed as usize % 2]), dice));
        // The last position before the end has the fewest armies to choose from.
        while let Some(chosen) = dice.pick(&game.now().moves()) {
            game.play(chosen).unwrap();
        }
        for count in [game.moves().len() / 2, game.moves().len() - 1] {
            let game = game.up_to(count);
            let copy = with_made_up_enemy(&game, own).unwrap();
            assert_eq!(copy.now().view(own), game.now().view(own));
            assert_ne!(copy.start(), game.start());
            assert_eq!(with_made_up_enemy(&copy, own), Some(copy));
        }
    }
}

#[test]
fn a_lost_datagram_does_not_stall_the_game() {
    let mut pair = SimulatedNetwork::met();
    pair.ends[0].send(Message::Reset);
    pair.pass(SILENT_AFTER / 2, false);
    pair.ends[0].send(Message::Leave);
    pair.pass(2 * SILENT_AFTER, true);
    assert_eq!(pair.ends[1].inbox, [Message::Reset, Message::Leave].map(PeerEvent::Message));
}

#[test]
fn only_the_peers_address_and_session_are_heard() {
    let mut pair = SimulatedNetwork::met();
    let ours = pair.ends[HOST].peer.unwrap().session;
    for (from, session, heard) in [(5, ours, 0), (1, Some(8), 0), (1, None, 0), (1, ours, 1)] {
        let stamp = session.map(|session| Stamp { session, number: 0 });
        let bytes =
            Datagram { message: Message::Reset, stamp, dialect: Dialect::Report }.to_bytes();
        pair.ends[0].receive(address(from), &bytes, pair.now);
        assert_eq!(pair.ends[0].inbox.len(), heard);
    }
}

#[test]
fn every_message_reads_back_and_no_damage_to_it_panics() {
    let square = WireSquare { square: Square::new(5, 10), index: Some(49) };
    let messages = [
        Message::Join,
        Message::BeginLayout,
        Message::Layout(vec![square; 30]),
        Message::Move { to: WireSquare { index: None, ..square }, from: square },
        Message::Over(Some(Side::Green)),
        Message::Reset,
        Message::Welcome(terms()),
        Message::Leave,
        Message::Ack,
        Message::Rejoin(TICKET),
        Message::Resume,
        Message::Busy(None),
        Message::Busy(Some(8)),
        Message::Lost,
        Message::Away,
    ];
    for seed in 0..fuzz_rounds(2000) {
        let (dice, message) = (&mut Dice::new(seed), &messages[seed as usize % messages.len()]);
        let dialect = dice.pick(&[Dialect::Report, Dialect::Original]).unwrap();
        let stamp = Some(Stamp { session: u64::MAX, number: 3 });
        let datagram = Datagram { message: message.clone(), stamp, dialect };
        let mut bytes = datagram.to_bytes();
        assert_eq!(Datagram::from_bytes(&bytes), Some(datagram));
        let places: Vec<usize> = (0..bytes.len()).collect();
        bytes[dice.pick(&places).unwrap()] = dice.pick(b"|,09-\0\xFF ").unwrap();
        bytes.truncate(dice.pick(&places).unwrap() + dice.pick(&[0, bytes.len()]).unwrap());
        Datagram::from_bytes(&bytes);
    }
}
