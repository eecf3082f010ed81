//! The exchange under a clock that the test holds, and the wire under junk.

use std::net::SocketAddr;
use std::time::{Duration, Instant};

use super::exchange::{End, Exchange, News, Presence, SILENCE};
use super::keeping::disguised;
use super::wire;
use super::wire::{Dialect, Message, Spot, Stamp, Terms, Ticket};
use crate::basics::{Dice, Game, History, Side, Square};
use crate::junqi::rules::Junqi;
use crate::junqi::tests::{BOARDS, on};
use crate::junqi::variant::Variant;
use crate::tests::fuzz_rounds;

const TICKET: Ticket = Ticket { secret: 7, fingerprint: 8 };
const HOST: usize = 0;
const GUEST: usize = 1;

/// A host and its guests, each at the port one above its place. No socket is opened.
struct Ends {
    ends: Vec<Exchange>,
    now: Instant,
    /// Each datagram has this chance in a hundred of being lost.
    loss: usize,
    dice: Dice,
}

fn address(end: usize) -> SocketAddr {
    ([127, 0, 0, 1], 1 + end as u16).into()
}

fn terms() -> Terms {
    Terms { variant: Variant::default(), open: false }
}

/// The start of a game as one end tells it: a layout, and then so many moves.
fn story(moves: u8) -> Vec<Message> {
    let spot = |index| Spot { square: Square::new(1, 1), index: Some(index) };
    let moves = (0..moves).map(|index| Message::Move { to: spot(index), from: spot(index) });
    [Message::Layout(vec![spot(0); 30])].into_iter().chain(moves).collect()
}

impl Ends {
    fn met() -> Ends {
        let mut all = Ends { ends: Vec::new(), now: Instant::now(), loss: 0, dice: Dice::new(1) };
        all.start(HOST, None);
        all.start(GUEST, None);
        all.pass(Duration::from_secs(1), true);
        assert_eq!(all.heard(GUEST), [Message::Welcome(terms())]);
        all
    }

    /// Both ends have told and heard a story of 40 moves.
    fn in_a_game() -> Ends {
        let mut all = Ends::met();
        for end in [HOST, GUEST] {
            all.ends[end].ticket = Some(TICKET);
            story(40).into_iter().for_each(|message| all.ends[end].send(message));
        }
        all.pass(Duration::from_secs(1), true);
        assert_eq!([all.heard(HOST), all.heard(GUEST)], [story(40), story(40)]);
        all
    }

    /// Starts an end afresh, in the place of any that was there.
    fn start(&mut self, end: usize, ticket: Option<Ticket>) {
        let role = match end {
            HOST => End::Host { terms: terms(), peer_port: 2 },
            _ => End::Guest { host: address(HOST), session: self.dice.below(1 << 30) as u64 },
        };
        self.ends
            .splice(end..self.ends.len().min(end + 1), [Exchange::new(role, ticket, self.now)]);
    }

    /// Takes an end's news, and gives the messages among it.
    fn heard(&mut self, end: usize) -> Vec<Message> {
        let messages = self.ends[end].inbox.drain(..).filter_map(|news| match news {
            News::Message(message) => Some(message),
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
    let mut pair = Ends::met();
    pair.pass(100 * SILENCE, true);
    assert!(pair.ends.iter().all(|end| end.inbox.is_empty()));
}

#[test]
fn a_game_outlasts_any_silence_and_a_change_of_address() {
    let mut all = Ends::in_a_game();
    all.pass(100 * SILENCE, false);
    assert!(all.ends.iter().all(|end| end.inbox == [News::Presence(Presence::Silent)]));
    all.ends[HOST].send(Message::Over(None));
    all.start(2, None);
    all.ends.swap(GUEST, 2);
    all.pass(SILENCE, false);
    assert_eq!(all.ends[HOST].inbox, [News::Presence(Presence::Here)]);
    assert_eq!(all.heard(2), [Message::Over(None)]);
}

#[test]
fn an_end_that_was_started_again_hears_the_whole_game_and_the_other_only_what_is_new() {
    for (restarted, other) in [(HOST, GUEST), (GUEST, HOST)] {
        let mut all = Ends::in_a_game();
        all.loss = 30;
        all.start(restarted, Some(TICKET));
        story(41).into_iter().for_each(|message| all.ends[restarted].send(message));
        all.ends[other].send(story(41)[41].clone());
        all.pass(SILENCE, true);
        assert_eq!(all.heard(restarted), story(41));
        assert_eq!(all.heard(other), story(41)[41..]);
    }
}

#[test]
fn only_the_ticket_of_a_silent_guest_takes_its_seat() {
    let another = Ticket { secret: 9, ..TICKET };
    for (ticket, connected, answer) in [
        (None, true, News::Busy(None)),
        (None, false, News::Busy(Some(TICKET.fingerprint))),
        (Some(another), false, News::Presence(Presence::Elsewhere)),
        (Some(TICKET), true, News::Presence(Presence::Elsewhere)),
        (Some(TICKET), false, News::Message(story(0)[0].clone())),
    ] {
        let mut all = Ends::in_a_game();
        all.start(2, ticket);
        all.pass(SILENCE, connected);
        assert_eq!(all.ends[2].inbox.front(), Some(&answer));
    }
}

#[test]
fn before_a_game_a_silent_guest_gives_way_and_is_told_so_when_it_wakes() {
    let mut all = Ends::met();
    all.start(2, None);
    all.pass(SILENCE / 2, false);
    assert_eq!(all.ends[HOST].inbox, [News::Replaced]);
    assert_eq!(all.heard(2), [Message::Welcome(terms())]);
    all.pass(SILENCE / 2, true);
    assert_eq!(all.ends[GUEST].inbox, [News::Replaced, News::Busy(None)]);
}

#[test]
fn a_silent_copy_of_release_1_is_given_up() {
    let mut all = Ends::met();
    all.start(HOST, None);
    for datagram in ["join|qipan,1,5,0", "ack|qipan,1,5,1"] {
        all.ends[HOST].receive(address(GUEST), datagram.as_bytes(), all.now);
    }
    all.pass(2 * SILENCE, false);
    assert_eq!(all.ends[HOST].inbox, [News::Gone]);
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
            let copy = disguised(&game, own).unwrap();
            assert_eq!(copy.now().view(own), game.now().view(own));
            assert_ne!(copy.start(), game.start());
            assert_eq!(disguised(&copy, own), Some(copy));
        }
    }
}

#[test]
fn a_lost_datagram_does_not_stall_the_game() {
    let mut pair = Ends::met();
    pair.ends[0].send(Message::Reset);
    pair.pass(SILENCE / 2, false);
    pair.ends[0].send(Message::Leave);
    pair.pass(2 * SILENCE, true);
    assert_eq!(pair.ends[1].inbox, [Message::Reset, Message::Leave].map(News::Message));
}

#[test]
fn only_the_partners_address_and_session_are_heard() {
    let mut pair = Ends::met();
    let ours = pair.ends[HOST].partner.unwrap().session;
    for (from, session, heard) in [(5, ours, 0), (1, Some(8), 0), (1, None, 0), (1, ours, 1)] {
        let stamp = session.map(|session| Stamp { session, number: 0, keeps: true });
        let bytes = wire::write(&Message::Reset, stamp, Dialect::Report);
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
        let stamp = Some(Stamp { session: u64::MAX, number: 3, keeps: seed % 2 == 0 });
        let mut bytes = wire::write(message, stamp, dialect);
        assert_eq!(wire::read(&bytes), Some((message.clone(), stamp, dialect)));
        let places: Vec<usize> = (0..bytes.len()).collect();
        bytes[dice.pick(&places).unwrap()] = dice.pick(b"|,09-\0\xFF ").unwrap();
        bytes.truncate(dice.pick(&places).unwrap() + dice.pick(&[0, bytes.len()]).unwrap());
        wire::read(&bytes);
    }
}
