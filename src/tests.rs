//! Properties that hold for every game, tried on seeded random play.

use std::fmt::Debug;
use std::rc::Rc;

use crate::basics::{
    Board, Computer, Dice, Effort, Game, History, Humans, Level, Locale, Numbering, Player, Side,
    Square,
};
use crate::console::{
    BoardGame, Options, Playable, Program, REDO, Scene, Session, UNDO, judge_moves, rank_moves,
};
use crate::gomoku::Gomoku;
use crate::junqi::rules::Junqi;
use crate::junqi::tests::{BOARDS, on};
use crate::reversi::Reversi;

/// How many times a fuzzing test tries. `QIPAN_FUZZ_ROUNDS` asks for more.
pub(crate) fn fuzz_rounds(usual: u64) -> u64 {
    std::env::var("QIPAN_FUZZ_ROUNDS").ok().and_then(|rounds| rounds.parse().ok()).unwrap_or(usual)
}

/// A game of at most `length` random moves.
pub(crate) fn random_history<G: Game>(start: G, length: usize, dice: &mut Dice) -> History<G> {
    let mut game = History::new(start);
    for _ in 0..length {
        let Some(chosen) = dice.pick(&game.now().moves()) else { break };
        game.play(chosen).unwrap();
    }
    game
}

/// Up to 80 random moves from `start`, with both sides typed for.
fn random_session<G: Playable>(start: G, dice: &mut Dice) -> Session<G>
where
    Computer: Player<G>,
{
    let options =
        Options { humans: Humans::Both, ..Options::new(start.clone(), G::SIDES[0], Level::Easy) };
    let mut session =
        Session::of(&Rc::new(Program::new(options, Box::new(|computer| Box::new(computer)))));
    session.replace(random_history(start, 80, dice));
    session
}

/// Checks a property on random games of every kind and several sizes.
macro_rules! for_every_game {
    ($property:ident) => {
        for seed in 0..6 {
            let (dice, nth) = (&mut Dice::new(seed), seed as usize);
            let reversi = Reversi::with_size([4, 6, 8][nth % 3], Reversi::SIDES[nth % 2]);
            $property(random_session(reversi.unwrap(), dice));
            $property(random_session(Gomoku::new([5, 11, 26][nth % 3]).unwrap(), dice));
            $property(random_session(Junqi::dealt(on(BOARDS[nth % 2]), dice), dice));
        }
    };
}

#[test]
fn undo_restores_every_position_and_redo_returns() {
    fn check<G: Playable + PartialEq + Debug>(mut game: Session<G>) {
        let played = game.history.clone();
        let positions: Vec<G> = played.positions().collect();
        for earlier in positions.iter().rev().skip(1) {
            game.run_command(UNDO, "").unwrap();
            assert_eq!(game.history.now(), earlier);
        }
        assert!(game.run_command(UNDO, "").is_err());
        while game.run_command(REDO, "").is_ok() {}
        assert_eq!(game.history, played);
    }
    for_every_game!(check);
}

#[test]
fn a_moves_text_reads_back() {
    fn check<G: Playable>(game: Session<G>) {
        let from_zero = (G::SIDES[0] == Side::Black).then_some(Numbering::FromZero);
        for numbering in from_zero.into_iter().chain([Numbering::FromOne]) {
            let scene = Scene { locale: Locale { numbering, ..Locale::default() }, ..game.scene() };
            let moves = game.history.moves();
            for &made in moves {
                assert_eq!(G::read_move(&G::write_move(made, &scene), &scene), Ok(made));
            }
            assert_eq!(G::read_moves(&scene.list(moves), &scene).unwrap(), moves);
        }
    }
    for_every_game!(check);
}

#[test]
fn there_are_moves_exactly_until_the_end_and_they_are_in_order() {
    fn check<G: Playable<Move: Ord>>(game: Session<G>) {
        for position in game.history.positions() {
            assert_eq!(position.moves().is_empty(), position.outcome().is_some());
            assert!(position.moves().is_sorted_by(|a, b| a < b));
        }
    }
    for_every_game!(check);
}

#[test]
fn a_square_is_accepted_exactly_if_it_is_listed() {
    fn check<G: Game<Move = Square> + PartialEq + Debug>(start: G) {
        for position in random_history(start, 80, &mut Dice::new(1)).positions() {
            for square in Board::empty(10).squares() {
                let mut after = position.clone();
                let accepted = after.play(square).is_ok();
                assert_eq!(
                    (accepted, accepted),
                    (position.moves().contains(&square), after != position)
                );
            }
        }
    }
    check(Reversi::new(Side::White));
    check(Gomoku::new(7).unwrap());
}

/// Pieces of lines, right and wrong. Nothing here names a file, leaves, or thinks for long.
const PIECES: &str = "undo redo moves play position explain record board level pass resign new y start swap shuffle \
    layout hint easy classic black white red over 3e 4f 5c 3c e3 12g 11g 6g 7a 6a 1 2 3 26 -1 99999999999999999999 , ( ) - / # \
    ..../.o*./.*o./.... xxxx./...../oooo./...../..... ３ ， 悔棋 é e\u{301} \u{1b}[A \0 \u{202e} 😀";

/// What a script's line printed, and the state that it left.
struct Step<'a> {
    printed: &'a str,
    state: Vec<&'a str>,
}

#[test]
fn any_line_is_safe_and_a_rejected_one_changes_nothing() {
    const LINES: usize = 150;
    let pieces: Vec<&str> = PIECES.split(' ').collect();
    for seed in 0..fuzz_rounds(20) {
        let dice = &mut Dice::new(seed);
        let game = ["reversi", "gomoku", "duel", "easy", "junqi"][seed as usize % 5];
        let flags =
            [dice.pick(&["", "--play both"]).unwrap(), dice.pick(&["", "--quiet"]).unwrap()];
        // After each line, these show the whole state: of a game, or of Junqi's layout step.
        let probe = "record # probe\nposition\nboard\nrules # end\n";
        let mut script = format!("# qipan {game} --level easy {}\n{probe}", flags.join(" "));
        for _ in 0..LINES {
            let gap = dice.pick(&[" ", " ", ""]).unwrap();
            let count = dice.pick(&[1, 1, 2, 2, 3, 4]).unwrap();
            let words: Vec<&str> = (0..count).filter_map(|_| dice.pick(&pieces)).collect();
            script += &format!("{}\n{probe}", words.join(gap));
        }
        let out = crate::run_script(&script).unwrap();
        assert!(!out.contains(['\x1b', '\0', '\u{202e}']));

        let steps =
            out.split("rules # end\n").filter_map(|step| step.split_once("record # probe\n"));
        let steps: Vec<Step> = steps
            .map(|(printed, state)| Step { printed, state: state.lines().collect() })
            .collect();
        assert_eq!(steps.len(), LINES + 1, "seed {seed}");
        let rejected: Vec<_> =
            steps.windows(2).filter(|pair| pair[1].printed.contains("\nError: ")).collect();
        assert!(
            rejected.len() > LINES / 2,
            "seed {seed}: only {} lines were compared",
            rejected.len()
        );
        for pair in rejected {
            assert_eq!(pair[0].state, pair[1].state, "seed {seed}: {}", pair[1].printed);
        }
    }
}

#[test]
fn the_number_of_threads_changes_no_analysis() {
    fn check<G: BoardGame>(start: G) {
        for seed in 0..4 {
            let game = random_history(start.clone(), 9, &mut Dice::new(seed));
            let ranked = |threads| rank_moves(game.now(), 3, Effort::Positions(30_000), threads);
            let alone = ranked(1);
            assert_eq!(alone.len(), 3);
            assert!(alone.is_sorted_by(|a, b| a.score.worth() >= b.score.worth()));
            assert_eq!(alone, ranked(3));
        }
    }
    check(Reversi::new(Side::Black));
    check(Gomoku::new(15).unwrap());
}

#[test]
fn the_number_of_threads_changes_no_review() {
    let game = random_history(Reversi::with_size(4, Side::Black).unwrap(), 12, &mut Dice::new(1));
    let alone = judge_moves(&game, 1, |_| ());
    assert_eq!(alone.len(), game.moves().len());
    assert_eq!(alone, judge_moves(&game, 3, |_| ()));
}
