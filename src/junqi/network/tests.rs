//! Secret fights, whole games between two referees, and a cheat for each kind of lie.

use super::coursework::wire::{CourseworkMessage, Dialect, WireSquare};
use super::fight::{Announcement, SecretFight};
use super::referee::{OwnArmy, SecretReferee};
use crate::basics::{BySide, Computer, Dice, Game, History, Level, Seed, Side, Square};
use crate::junqi::layout::Layout;
use crate::junqi::moves::Move;
use crate::junqi::piece::Rank;
use crate::junqi::rules::{EndCause, Junqi};
use crate::junqi::tests::{BOARDS, on, scene, step};
use crate::junqi::variant::{BoardKind, Variant};
use crate::network::tests::{EndReason, Message, Offer, TwoEnds, Verification, in_words};
use crate::network::{PeerFoul, Referee, Secret};
use crate::tests::fuzz_rounds;

const SECRETS: BySide<Secret> = BySide([Secret([1; 32]), Secret([2; 32])]);

fn referee(variant: Variant, side: Side, layout: Layout) -> Box<SecretReferee> {
    Box::new(SecretReferee::new(OwnArmy { variant, side, layout }, SECRETS[side]))
}

fn honest_ends(variant: Variant, BySide([red, green]): BySide<Layout>) -> TwoEnds<Junqi> {
    TwoEnds::new([referee(variant, Side::Red, red), referee(variant, Side::Green, green)])
}

#[test]
fn a_secret_fight_ends_as_the_rules_say_for_every_pair_of_ranks() {
    let attack = step("7a-6a");
    for attacker in Rank::ALL.into_iter().filter(|rank| rank.can_move()) {
        for defender in Rank::ALL {
            // Each end has the wrong rank for the other's piece.
            let board = |red: Rank, green: Rank| {
                let flag = if green == Rank::Flag { "" } else { "gF@1d" };
                let pieces = format!("r{}@7a g{}@6a rF@12b {flag}", red.symbol(), green.symbol());
                scene(on(BoardKind::Small), &pieces)
            };
            let seen = BySide([board(attacker, Rank::Major), board(Rank::Major, defender)]);
            let mut messages = Vec::new();
            for side in [Side::Red, Side::Green, Side::Red] {
                let fight =
                    SecretFight { secret: &SECRETS[side], game: &seen[side], attack, number: 1 };
                messages.push(fight.next_message(&messages).unwrap());
            }
            assert_eq!([messages[0].len(), messages[1].len()], [64, 136]);

            let mut truth = board(attacker, defender);
            truth.play(attack).unwrap();
            assert_eq!(Announcement::read(&messages[2]), Announcement::of_last_move(&truth));
        }
    }
}

#[test]
fn each_end_sees_the_true_game_until_it_ends_and_then_verifies_it() {
    let mut endings = Vec::new();
    for seed in 0..fuzz_rounds(4) {
        let dice = &mut Dice::new(seed);
        let variant = Variant { flying_bombs: seed % 3 == 0, ..on(BOARDS[usize::from(seed > 0)]) };
        let variant = Variant { draw_after: if seed > 1 { 0 } else { 70 }, ..variant };
        let mut truth = History::new(Junqi::dealt(variant, dice));
        let mut ends = honest_ends(variant, truth.start().layouts().unwrap());
        while truth.outcome().is_none() {
            let side = truth.now().turn();
            let chosen = if side == Side::Red && seed % 4 == 1 {
                truth.ask(&mut Computer::from(Level::Hard), Seed(seed)).unwrap().chosen
            } else {
                eager_move(truth.now(), dice)
            };
            truth.play(chosen).unwrap();
            ends.send_move(side, chosen).unwrap();
            ends.deliver_all().unwrap();
            let seen = ends.games[side].history.now();
            assert_eq!(seen.view(side), truth.now().view(side));
            assert_ne!(seen.layouts(), truth.start().layouts());
        }
        for game in &ends.games.0 {
            assert_eq!(game.result().map_err(in_words), Ok((truth.clone(), Verification::Passed)));
        }
        endings.push(truth.now().ending().unwrap());
    }
    assert!(endings.iter().any(|end| matches!(end, EndCause::NoMove(_))), "{endings:?}");
    assert!(endings.iter().any(|end| matches!(end, EndCause::FlagTaken(_))), "{endings:?}");
}

/// An attack if there is one, so that a game is short.
fn eager_move(game: &Junqi, dice: &mut Dice) -> Move {
    let moves = game.moves();
    let attacks: Vec<Move> = moves.iter().copied().filter(|it| game.at(it.to).is_some()).collect();
    dice.pick(&attacks).or(dice.pick(&moves)).unwrap()
}

#[test]
fn fights_that_cross_offers_and_resignations_leave_one_verified_game() {
    for seed in 0..fuzz_rounds(30) {
        let dice = &mut Dice::new(seed);
        let layouts = BySide([Layout::random(dice), Layout::random(dice)]);
        let mut ends = honest_ends(on(BoardKind::Small), layouts);
        ends.play_at_random(dice, 60);
        let [red, green] = ends.games.0.each_ref().map(|game| game.result().map_err(in_words));
        assert_eq!(red.clone().unwrap().0.start().layouts(), Some(layouts));
        assert_eq!(red, green, "seed {seed}");
    }
}

/// Commits to one layout, plays with another, and opens whichever it likes.
struct Cheat {
    committed: Box<SecretReferee>,
    playing: Box<SecretReferee>,
    opens_what_it_played: bool,
}

impl Referee<Junqi> for Cheat {
    fn commitment(&self) -> String {
        self.committed.commitment()
    }

    fn start(&mut self, peers_commitment: &str) -> Result<Junqi, PeerFoul> {
        self.playing.start(peers_commitment)
    }

    fn write_move(&self, history: &History<Junqi>, chosen: Move) -> String {
        self.playing.write_move(history, chosen)
    }

    fn read_move(&mut self, history: &mut History<Junqi>, text: &str) -> Result<(), PeerFoul> {
        self.playing.read_move(history, text)
    }

    fn awaited(&self) -> Option<Side> {
        self.playing.awaited()
    }

    fn write_reply(&self, history: &History<Junqi>) -> Result<String, PeerFoul> {
        self.playing.write_reply(history)
    }

    fn read_reply(&mut self, history: &mut History<Junqi>, text: &str) -> Result<(), PeerFoul> {
        self.playing.read_reply(history, text)
    }

    fn opening(&self) -> String {
        if self.opens_what_it_played { self.playing.opening() } else { self.committed.opening() }
    }
}

/// Red is honest. Green plays these moves as if two of its pieces had changed places.
fn against_cheat(swap: &str, moves: &str, opens_what_it_played: bool) -> TwoEnds<Junqi> {
    let variant = on(BoardKind::Small);
    let Move { from, to } = step(swap);
    let pretended = Layout::standard().swapped(variant.board, Side::Green, from, to).unwrap();
    let cheat = Cheat {
        committed: referee(variant, Side::Green, Layout::standard()),
        playing: referee(variant, Side::Green, pretended),
        opens_what_it_played,
    };
    let mut ends = TwoEnds::new([referee(variant, Side::Red, Layout::standard()), Box::new(cheat)]);
    for (index, made) in moves.split_whitespace().enumerate() {
        ends.send_move(Junqi::SIDES[index % 2], step(made)).unwrap();
        ends.deliver_all().unwrap();
    }
    ends
}

fn what_red_finds_when_it_resigns(mut ends: TwoEnds<Junqi>) -> Result<Verification, String> {
    let resignation = ends.games[Side::Red].over_message(EndReason::Resigned(Side::Red));
    ends.send(Side::Red, resignation)?;
    ends.deliver_all()?;
    Ok(ends.games[Side::Red].result().map_err(in_words)?.1)
}

#[test]
fn a_lie_about_a_rank_or_a_move_is_caught_when_the_game_ends() {
    for (swap, moves, opens_what_it_played, found) in [
        // A major general defends, and then attacks, as if it were the marshal.
        ("6a-4b", "7a-6a", false, "it lied in the fight at move 1"),
        ("6a-4b", "7b-8b 6a-7a", false, "it lied in the fight at move 2"),
        // A lie is caught even if it changed no result.
        ("6c-4b", "7b-8b 6d-5d 7c-7b 6b-5b 7d-7c 6c-7c", false, "fight at move 6"),
        ("6a-4b", "7a-6a", true, "is not the one that it began with"),
        // A mine moves.
        ("2d-2c", "7b-8b 2d-3d", false, "at move 2, its piece could not go 2d-3d"),
    ] {
        let ends = against_cheat(swap, moves, opens_what_it_played);
        let foul = what_red_finds_when_it_resigns(ends).unwrap_err();
        assert!(foul.contains(found), "{moves}: {foul}");
    }
}

#[test]
fn a_corner_turned_by_no_engineer_is_caught_even_if_the_move_was_taken_back() {
    let mut ends = against_cheat("6c-5c", "7c-8d 6d-5d 7b-8b", false);
    ends.send_move(Side::Green, step("6c-7b")).unwrap();
    ends.deliver_all().unwrap();
    for side in Junqi::SIDES {
        ends.send(side, Message::Offer { step: 4, offer: Offer::Undo(3) }).unwrap();
    }
    ends.deliver_all().unwrap();
    assert_eq!(ends.games[Side::Red].history.moves().len(), 3);
    let foul = what_red_finds_when_it_resigns(ends).unwrap_err();
    assert_eq!(foul, "at move 4, its piece could not go 6c-7b");
}

#[test]
fn a_false_announcement_is_caught_at_once_if_no_rank_gives_it_and_otherwise_at_the_end() {
    // Green's major general attacks red's, so both should go.
    for (announcement, is_possible) in [
        ("stays - -", true),
        ("falls - -", true),
        ("both-go - 1d", false),
        ("both-go 12b -", false),
        ("flag-taken - -", false),
        ("nonsense", false),
    ] {
        let mut ends = honest_ends(on(BoardKind::Small), BySide([Layout::standard(); 2]));
        ends.send_move(Side::Red, step("7b-8b")).unwrap();
        ends.deliver_all().unwrap();
        ends.send_move(Side::Green, step("6a-7a")).unwrap();
        ends.deliver(Side::Red).unwrap();
        ends.forge(Side::Green, Message::Reply(announcement.to_owned()));
        let mut found = ends.deliver(Side::Red).map(drop);
        assert_eq!(found.is_ok(), is_possible, "{announcement}");
        if is_possible {
            ends.forge(Side::Green, Message::Leave(ends.games[Side::Green].opening()));
            ends.deliver(Side::Red).unwrap();
            found = ends.games[Side::Red].result().map(drop).map_err(in_words);
        }
        assert_eq!(found.unwrap_err(), "it lied in the fight at move 2");
    }
}

#[test]
fn a_false_claim_to_have_no_move_is_caught() {
    let mut ends = honest_ends(on(BoardKind::Small), BySide([Layout::standard(); 2]));
    ends.send_move(Side::Red, step("7b-8b")).unwrap();
    ends.deliver_all().unwrap();
    ends.send(Side::Green, ends.games[Side::Green].over_message(EndReason::Rules)).unwrap();
    ends.deliver_all().unwrap();
    let foul = ends.games[Side::Red].result().map_err(in_words).unwrap_err();
    assert!(foul.contains("claimed a result"), "{foul}");
}

#[test]
fn a_peer_that_hides_having_no_move_and_takes_a_draw_is_caught() {
    for seed in 0.. {
        let dice = &mut Dice::new(seed);
        let variant = Variant { draw_after: 0, ..on(BoardKind::Small) };
        let mut truth = History::new(Junqi::dealt(variant, dice));
        while truth.outcome().is_none() {
            truth.play(eager_move(truth.now(), dice)).unwrap();
        }
        let Some(EndCause::NoMove(cheat)) = truth.now().ending() else { continue };

        let mut ends = honest_ends(variant, truth.start().layouts().unwrap());
        let (&last, earlier) = truth.moves().split_last().unwrap();
        for (index, &made) in earlier.iter().enumerate() {
            ends.send_move(Junqi::SIDES[index % 2], made).unwrap();
            ends.deliver_all().unwrap();
        }
        ends.send_move(!cheat, last).unwrap();
        // In a fight the cheat must still answer.
        if ends.games[!cheat].is_in_mid_move() {
            ends.deliver(cheat).unwrap();
            ends.deliver(!cheat).unwrap();
        }
        if ends.games[!cheat].is_over() {
            continue;
        }

        let step = truth.moves().len();
        ends.send(!cheat, Message::Offer { step, offer: Offer::Draw }).unwrap();
        let opening = ends.games[cheat].opening();
        ends.forge(cheat, Message::read(&format!("over {step} draw {opening}")).unwrap());
        ends.deliver(!cheat).unwrap();
        let foul = ends.games[!cheat].result().map_err(in_words).unwrap_err();
        assert_eq!(foul, "it played on although it had no move");
        return;
    }
}

#[test]
fn every_coursework_message_reads_back_and_no_damage_to_it_panics() {
    let square = WireSquare { square: Square::new(5, 10), index: Some(49) };
    let messages = [
        CourseworkMessage::Join,
        CourseworkMessage::BeginLayout,
        CourseworkMessage::Layout(vec![square; 30]),
        CourseworkMessage::Move { to: WireSquare { index: None, ..square }, from: square },
        CourseworkMessage::Over(Some(Side::Green)),
        CourseworkMessage::Reset,
        CourseworkMessage::Busy,
    ];
    for seed in 0..fuzz_rounds(2000) {
        let dice = &mut Dice::new(seed);
        let message = &messages[seed as usize % messages.len()];
        let dialect = dice.pick(&[Dialect::Report, Dialect::Original]).unwrap();
        let mut bytes = message.to_bytes(dialect);
        assert_eq!(CourseworkMessage::from_bytes(&bytes), Some((message.clone(), dialect)));
        let place = dice.below(bytes.len());
        bytes[place] = dice.pick(b"|,09-\0\xFF ").unwrap();
        bytes.truncate(dice.below(2 * bytes.len()));
        CourseworkMessage::from_bytes(&bytes);
    }
}
