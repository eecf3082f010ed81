//! Endpoints under a clock that the test holds, games whose messages cross, and junk on the wire.

use std::collections::VecDeque;
use std::net::SocketAddr;
use std::time::{Duration, Instant};

use super::game::clock::NetworkClock;
pub(crate) use super::game::message::{Conclusion, EndReason, Message, Offer};
use super::game::referee::{PeerFoul, PlainReferee, Referee};
pub(crate) use super::game::{NetworkGame, Verification};
use super::link::endpoint::{Endpoint, PeerStatus, SILENT_AFTER, TurnedAway};
use super::link::wire::{Datagram, Packet, fingerprint};
use crate::basics::{BySide, Clock, Dice, Game, Locale, Say, Side, TimeControl};
use crate::reversi::Reversi;
use crate::tests::fuzz_rounds;

const HOST: usize = 0;
const GUEST: usize = 1;
const SECOND: Duration = Duration::from_secs(1);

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

/// The first so many messages that an end sends.
fn messages(count: usize) -> Vec<String> {
    (0..count).map(|number| format!("message {number}")).collect()
}

impl SimulatedNetwork {
    fn met() -> SimulatedNetwork {
        let mut all =
            SimulatedNetwork { ends: Vec::new(), now: Instant::now(), loss: 0, dice: Dice::new(1) };
        all.start(HOST);
        all.start(GUEST);
        all.pass(SECOND, true);
        assert!(all.ends.iter().all(Endpoint::is_up));
        all
    }

    /// Both ends have sent and received 40 messages.
    fn in_a_game() -> SimulatedNetwork {
        let mut all = SimulatedNetwork::met();
        for end in [HOST, GUEST] {
            all.ends[end].is_in_game = true;
            for message in messages(40) {
                all.ends[end].send(message);
            }
        }
        all.pass(SECOND, true);
        assert_eq!([all.heard(HOST), all.heard(GUEST)], [messages(40), messages(40)]);
        all
    }

    /// Starts an end afresh, in the place of any that was there.
    fn start(&mut self, end: usize) {
        let host = if end == HOST { None } else { Some(address(HOST)) };
        let endpoint = Endpoint::new("a game", host, self.now);
        if end < self.ends.len() {
            self.ends[end] = endpoint;
        } else {
            self.ends.push(endpoint);
        }
    }

    fn id(&self) -> u64 {
        self.ends[HOST].id.unwrap()
    }

    /// Takes the messages that an end has accepted.
    fn heard(&mut self, end: usize) -> Vec<String> {
        self.ends[end].inbox.drain(..).map(|arrival| arrival.text).collect()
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
    let changes = [pair.ends[HOST].changes, pair.ends[GUEST].changes];
    pair.pass(100 * SILENT_AFTER, true);
    assert_eq!([pair.ends[HOST].changes, pair.ends[GUEST].changes], changes);
}

#[test]
fn a_game_outlasts_any_silence_and_a_change_of_address() {
    let mut all = SimulatedNetwork::in_a_game();
    all.pass(100 * SILENT_AFTER, false);
    assert!(all.ends.iter().all(|end| end.status == PeerStatus::Silent));
    all.ends[HOST].send("later".to_owned());
    all.start(2);
    all.ends.swap(GUEST, 2);
    all.pass(SILENT_AFTER, false);
    assert_eq!(all.ends[HOST].status, PeerStatus::Connected);
    assert_eq!(all.heard(2), ["later"]);
}

#[test]
fn uptime_stops_while_the_connection_is_down_and_while_a_computer_sleeps() {
    let mut all = SimulatedNetwork::in_a_game();
    let before = all.ends[HOST].uptime;
    all.pass(60 * SECOND, true);
    assert_eq!(all.ends[HOST].uptime, before + 60 * SECOND);
    all.pass(600 * SECOND, false);
    all.pass(SECOND, true);
    all.now += 600 * SECOND;
    all.pass(SECOND, true);
    for end in &all.ends {
        assert!(end.is_up() && end.uptime < before + 65 * SECOND, "{:?}", end.uptime);
        assert!(end.last_break > before + 60 * SECOND);
    }
}

#[test]
fn an_end_that_was_started_again_hears_what_it_had_not_kept_and_the_other_only_what_is_new() {
    for (restarted, other) in [(HOST, GUEST), (GUEST, HOST)] {
        let mut all = SimulatedNetwork::in_a_game();
        let id = all.id();
        all.loss = 33;
        all.start(restarted);
        all.ends[restarted].resume(id, messages(41), 3);
        all.ends[other].send(messages(41)[40].clone());
        all.pass(SILENT_AFTER, true);
        assert_eq!(all.heard(restarted), messages(41)[3..]);
        assert_eq!(all.heard(other), messages(41)[40..]);
    }
}

#[test]
fn a_restart_is_a_break_for_the_peers_clock_however_quick_it_is() {
    for (restarted, other) in [(HOST, GUEST), (GUEST, HOST)] {
        let mut all = SimulatedNetwork::in_a_game();
        all.pass(60 * SECOND, true);
        let id = all.id();
        all.start(restarted);
        all.ends[restarted].resume(id, messages(40), 40);
        all.pass(SECOND, true);
        assert!(all.ends[other].is_up() && all.ends[other].last_break > 60 * SECOND);
    }
}

#[test]
fn an_old_copy_of_a_game_is_found_out() {
    let mut all = SimulatedNetwork::in_a_game();
    let id = all.id();
    all.start(GUEST);
    all.ends[GUEST].resume(id, messages(39), 39);
    all.pass(SECOND, true);
    assert_eq!(all.ends[GUEST].turned_away, Some(TurnedAway::OldCopy));
}

#[test]
fn only_the_id_of_a_silent_guest_takes_its_seat() {
    for (id_change, connected, status) in [
        (1, false, PeerStatus::InAnotherGame),
        (0, true, PeerStatus::InAnotherGame),
        (0, false, PeerStatus::Connected),
    ] {
        let mut all = SimulatedNetwork::in_a_game();
        let id = all.id() ^ id_change;
        all.start(2);
        all.ends[2].resume(id, messages(40), 40);
        all.pass(SILENT_AFTER, connected);
        assert_eq!(all.ends[2].status, status);
    }
    for connected in [true, false] {
        let mut all = SimulatedNetwork::in_a_game();
        let game = if connected { None } else { Some(fingerprint(all.id())) };
        all.start(2);
        all.pass(SILENT_AFTER, connected);
        assert_eq!(all.ends[2].turned_away, Some(TurnedAway::Busy(game)));
    }
}

#[test]
fn before_a_game_a_silent_guest_gives_way_and_is_told_so_when_it_wakes() {
    let mut all = SimulatedNetwork::met();
    all.start(2);
    all.pass(SILENT_AFTER / 2, false);
    assert!(all.ends[HOST].is_replaced && all.ends[2].is_up());
    all.pass(SILENT_AFTER / 2, true);
    assert!(all.ends[GUEST].is_replaced);
    assert_eq!(all.ends[GUEST].turned_away, Some(TurnedAway::Busy(None)));
}

#[test]
fn a_silent_guest_is_reported_but_a_stray_join_is_not() {
    for (joins, status) in [(1, PeerStatus::Unheard), (2, PeerStatus::Silent)] {
        let mut all = SimulatedNetwork::met();
        all.start(HOST);
        for _ in 0..joins {
            all.ends[HOST].receive(address(GUEST), b"qipan 2 5 join a game", all.now);
        }
        all.pass(2 * SILENT_AFTER, false);
        assert_eq!(all.ends[HOST].status, status);
    }
}

#[test]
fn a_lost_datagram_does_not_stall_the_game() {
    let mut pair = SimulatedNetwork::met();
    pair.ends[HOST].send("first".to_owned());
    pair.pass(SILENT_AFTER / 2, false);
    pair.ends[HOST].send("second".to_owned());
    pair.pass(2 * SILENT_AFTER, true);
    assert_eq!(pair.heard(GUEST), ["first", "second"]);
}

#[test]
fn only_the_peers_address_and_id_are_heard() {
    let mut pair = SimulatedNetwork::met();
    let ours = pair.id();
    for (from, id, heard) in [(5, ours, 0), (GUEST, ours ^ 1, 0), (GUEST, ours, 1)] {
        let bytes = Datagram { id, packet: Packet::Data(0, "again".to_owned()) }.to_bytes();
        pair.ends[HOST].receive(address(from), &bytes, pair.now);
        assert_eq!(pair.ends[HOST].inbox.len(), heard);
    }
}

#[test]
fn every_datagram_and_message_reads_back_and_no_damage_to_it_panics() {
    let over = |reason| Message::Over(Conclusion { step: 9, reason, opening: "a b".to_owned() });
    let mut packets = vec![
        Packet::Join("a game".to_owned()),
        Packet::Ack(3),
        Packet::Rejoin(0),
        Packet::Busy(None),
        Packet::Busy(Some(8)),
        Packet::OtherGame("another".to_owned()),
        Packet::Lost,
        Packet::Away,
        Packet::PutAway,
    ];
    for message in [
        Message::Again,
        Message::Terms("host=black|start=".to_owned()),
        Message::Ready(String::new()),
        Message::Move { step: 4, time_left: SECOND, text: "3e".to_owned() },
        Message::Reply("falls - -".to_owned()),
        Message::Offer { step: 4, offer: Offer::Undo(2) },
        Message::Offer { step: 4, offer: Offer::NewGame },
        Message::Decline { step: 4, offer: Offer::Draw },
        Message::Undo { step: 4, moves_left: 2 },
        Message::Hint,
        over(EndReason::Rules),
        over(EndReason::Resigned(Side::Red)),
        over(EndReason::TimedOut(Side::Black)),
        over(EndReason::Draw),
        over(EndReason::NewGame),
        Message::Say("你好 # 1".to_owned()),
        Message::Leave(String::new()),
    ] {
        assert_eq!(Message::read(&message.to_string()).as_ref(), Some(&message));
        packets.push(Packet::Data(7, message.to_string()));
    }
    assert_eq!(Message::read(&format!("say {}", "a".repeat(201))), None);
    assert_eq!(Datagram::from_bytes(b"qipan 2 1 data 0 say a\nend"), None);

    for seed in 0..fuzz_rounds(2000) {
        let dice = &mut Dice::new(seed);
        let datagram =
            Datagram { id: u64::MAX, packet: packets[seed as usize % packets.len()].clone() };
        let mut bytes = datagram.to_bytes();
        assert_eq!(Datagram::from_bytes(&bytes), Some(datagram));
        let place = dice.below(bytes.len());
        bytes[place] = dice.pick(b":,09-\0\xFF ").unwrap();
        bytes.truncate(dice.below(2 * bytes.len()));
        if let Some(Datagram { packet: Packet::Data(_, text), .. }) = Datagram::from_bytes(&bytes) {
            Message::read(&text);
        }
    }
}

/// Both ends of one game, and the messages that are on their way to each.
pub(crate) struct TwoEnds<G: Game> {
    pub games: BySide<NetworkGame<G>>,
    on_the_way: BySide<VecDeque<Message>>,
}

impl<G: Game> TwoEnds<G> {
    pub fn new([first, second]: [Box<dyn Referee<G>>; 2]) -> TwoEnds<G> {
        let [host, guest] = G::SIDES;
        let commitments = [first.commitment(), second.commitment()];
        let games = [
            NetworkGame::new(host, host, first, &commitments[1]).ok().unwrap(),
            NetworkGame::new(guest, host, second, &commitments[0]).ok().unwrap(),
        ];
        TwoEnds { games: BySide(games), on_the_way: BySide::default() }
    }

    /// Sends a message, and whatever is due after it.
    pub fn send(&mut self, side: Side, message: Message) -> Result<(), String> {
        self.games[side].apply(side, &message).map_err(in_words)?;
        self.on_the_way[!side].push_back(message);
        self.send_what_is_due(side)
    }

    /// Sends a message that the sender's own game has not been through.
    pub fn forge(&mut self, side: Side, message: Message) {
        self.on_the_way[!side].push_back(message);
    }

    pub fn send_move(&mut self, side: Side, chosen: G::Move) -> Result<(), String> {
        let game = &self.games[side];
        let text = game.write_move(chosen);
        self.send(side, Message::Move { step: game.step(), time_left: Duration::ZERO, text })
    }

    fn send_what_is_due(&mut self, side: Side) -> Result<(), String> {
        match self.games[side].message_due().map_err(in_words)? {
            Some(message) => self.send(side, message),
            None => Ok(()),
        }
    }

    /// Lets `side` receive one message, and says whether there was any.
    pub fn deliver(&mut self, side: Side) -> Result<bool, String> {
        let Some(message) = self.on_the_way[side].pop_front() else { return Ok(false) };
        self.games[side].apply(!side, &message).map_err(in_words)?;
        self.send_what_is_due(side)?;
        Ok(true)
    }

    pub fn deliver_all(&mut self) -> Result<(), String> {
        while self.deliver(G::SIDES[0])? || self.deliver(G::SIDES[1])? {}
        Ok(())
    }

    /// Both ends act and receive at random, so that their messages cross, until the game is over.
    /// An end gives up or offers to stop about once in `patience` steps.
    pub fn play_at_random(&mut self, dice: &mut Dice, patience: usize) {
        while !self.games.0.iter().all(NetworkGame::is_settled) {
            let side = G::SIDES[dice.below(2)];
            let game = &self.games[side];
            let step = game.step();
            let can_move = game.awaited() == side && !game.is_in_mid_move();
            let mut offers = vec![Offer::Draw, Offer::NewGame];
            let undone = game.history.moves().len().checked_sub(1 + dice.below(2));
            let undo = undone.filter(|&left| left >= game.final_moves()).map(Offer::Undo);

            let done = match dice.below(8) {
                _ if game.is_over() => self.deliver(side).map(drop),
                _ if dice.below(patience) == 0 => match dice.below(4) {
                    0 => self.send(side, game.over_message(EndReason::Resigned(side))),
                    1 => self.send(side, game.over_message(EndReason::TimedOut(side))),
                    _ if game.is_in_mid_move() => Ok(()),
                    _ => self
                        .send(side, Message::Offer { step, offer: offers.remove(dice.below(2)) }),
                },
                0 | 1 if can_move => {
                    let chosen = dice.pick(&game.history.now().moves()).unwrap();
                    self.send_move(side, chosen)
                }
                2 => match (game.open_offer(!side), undo) {
                    (Some(offer), _) if dice.below(2) == 0 => {
                        self.send(side, Message::Offer { step, offer })
                    }
                    (Some(offer), _) => self.send(side, Message::Decline { step, offer }),
                    (None, Some(offer)) if !game.is_in_mid_move() && dice.below(3) == 0 => {
                        self.send(side, Message::Offer { step, offer })
                    }
                    _ => Ok(()),
                },
                _ => self.deliver(side).map(drop),
            };
            done.unwrap();
        }
    }
}

pub(crate) fn in_words(foul: PeerFoul) -> String {
    foul.say(Locale::default())
}

fn reversi() -> TwoEnds<Reversi> {
    let start = Reversi::with_size(4, Side::Black).unwrap();
    let referee = || Box::new(PlainReferee { start: start.clone() });
    TwoEnds::new([referee(), referee()])
}

#[test]
fn however_messages_cross_both_ends_have_the_same_game_and_result() {
    let mut reasons = Vec::new();
    for seed in 0..fuzz_rounds(2000) {
        let mut ends = reversi();
        ends.play_at_random(&mut Dice::new(seed), [4, 40][seed as usize % 2]);
        let [first, second] = ends.games.0.each_ref().map(|game| game.result().map_err(in_words));
        assert_eq!(first.unwrap(), second.unwrap(), "seed {seed}");
        let reason = ends.games.0[0].conclusion().unwrap().reason;
        if !reasons.contains(&reason) {
            reasons.push(reason);
        }
    }
    assert_eq!(reasons.len(), 7, "{reasons:?}");
}

#[test]
fn offers_that_cross_agree_and_an_offer_that_crosses_a_move_has_lapsed() {
    let draw = Message::Offer { step: 0, offer: Offer::Draw };
    let mut ends = reversi();
    for side in Reversi::SIDES {
        ends.send(side, draw.clone()).unwrap();
    }
    ends.deliver_all().unwrap();
    assert!(ends.games.0.iter().all(|game| game.conclusion().unwrap().reason == EndReason::Draw));

    let mut ends = reversi();
    ends.send(Side::Black, draw.clone()).unwrap();
    ends.deliver_all().unwrap();
    ends.send(Side::White, draw).unwrap();
    let chosen = ends.games[Side::Black].history.now().moves()[0];
    ends.send_move(Side::Black, chosen).unwrap();
    ends.deliver_all().unwrap();
    assert!(ends.games.0.iter().all(|game| !game.is_over() && game.step() == 1));
}

#[test]
fn nothing_that_needs_both_players_can_be_done_by_one() {
    for (forged, foul) in [
        ("undo 1 0", "had not accepted"),
        ("over 1 draw", "had not accepted"),
        ("over 1 new", "had not accepted"),
        ("over 1 resigned:black", "claimed a result"),
        ("over 1 rules", "claimed a result"),
        ("over 7 resigned:white", "claimed a result"),
        ("offer 1 undo 5", "makes no sense"),
        ("move 0 0 1a", "out of turn"),
        ("move 1 0 2b", "is illegal"),
        ("reply 1", "out of turn"),
        ("ready", "makes no sense"),
    ] {
        let mut ends = reversi();
        let chosen = ends.games[Side::Black].history.now().moves()[0];
        ends.send_move(Side::Black, chosen).unwrap();
        ends.forge(Side::White, Message::read(forged).unwrap());
        let found = match ends.deliver(Side::Black) {
            Ok(_) => ends.games[Side::Black].result().map_err(in_words).unwrap_err(),
            Err(found) => found,
        };
        assert!(found.contains(foul), "{forged}: {found}");
    }
}

#[test]
fn a_peer_cannot_have_more_time_than_it_had_less_what_it_took() {
    let control = TimeControl::read("1+2").unwrap();
    let mut shown = Clock::new(control);
    for (last_break, reading, left) in [(0, 31, 33), (0, 999, 37), (29, 58, 60), (29, 999, 62)] {
        let mut clock = NetworkClock::new(control, &Clock::new(control), Side::Black, None);
        clock.start(Side::White, Duration::ZERO);
        clock.charge(30 * SECOND);
        assert_eq!(clock.peers_deadline(last_break * SECOND), Some((last_break + 65) * SECOND));
        clock.count_move(Side::White, reading * SECOND, last_break * SECOND);
        clock.show_on(&mut shown, false);
        assert_eq!(
            [shown.left(Side::Black), shown.left(Side::White)],
            [60 * SECOND, left * SECOND]
        );
        assert!(!clock.may_be_out(true));
    }
}

#[test]
fn a_large_increment_does_not_let_the_peer_claim_a_win_on_time() {
    let control = TimeControl::read("1+60").unwrap();
    let mut clock = NetworkClock::new(control, &Clock::new(control), Side::Black, None);
    assert!(!clock.may_be_out(false));
    clock.charge(58 * SECOND);
    assert!(clock.may_be_out(false));
    clock.count_move(Side::Black, 2 * SECOND, Duration::ZERO);
    assert!(clock.may_be_out(true) && !clock.may_be_out(false));
}
