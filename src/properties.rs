//! Properties that hold for every game, tried on seeded random play.

use std::fmt::Debug;

use crate::console::dialogue::{Console, Manner, Stop};
use crate::console::input::{Input, Stream};
use crate::console::paint::Paint;
use crate::console::session::{self, Next};
use crate::console::words::{Lang, Say, Voice};
use crate::gomoku::Gomoku;
use crate::history::History;
use crate::junqi::{BoardKind, Junqi, Options};
use crate::notation::Numbering;
use crate::record::save::Saveable;
use crate::reversi::Reversi;
use crate::settings::{Program, Settings, Typed, Wishes};
use crate::sitting::Sitting;
use crate::{Dice, Game, Level, Side, Square};

/// How many times a fuzzing test tries. `QIPAN_FUZZ_ROUNDS` asks for more.
pub(crate) fn fuzz_rounds(usual: u64) -> u64 {
    std::env::var("QIPAN_FUZZ_ROUNDS").ok().and_then(|rounds| rounds.parse().ok()).unwrap_or(usual)
}

/// Up to 80 random moves from `start`, with both sides typed for.
pub(crate) fn random_game<G: Saveable>(start: G, dice: &mut Dice) -> Sitting<G> {
    let mut game =
        Sitting::new(Settings { typed: Typed::Both, ..start.settings() }, History::new(start));
    for _ in 0..80 {
        dice.pick(&game.history.now().moves())
            .into_iter()
            .for_each(|chosen| game.enter(chosen).unwrap());
    }
    game
}

/// Checks a property on random games of every kind and several sizes.
macro_rules! for_every_game {
    ($property:ident) => {
        for seed in 0..6 {
            let dice = &mut Dice::new(seed);
            let nth = seed as usize;
            $property(random_game(
                Reversi::with_size([4, 6, 8][nth % 3], Reversi::SIDES[nth % 2]).unwrap(),
                dice,
            ));
            $property(random_game(Gomoku::new([5, 11, 26][nth % 3]).unwrap(), dice));
            let options = Options {
                board: [BoardKind::Large, BoardKind::Small][nth % 2],
                ..Options::default()
            };
            $property(random_game(Junqi::dealt(options, dice), dice));
        }
    };
}

#[test]
fn undo_restores_every_position_and_redo_returns() {
    fn check<G: Game + PartialEq + Debug>(played: Sitting<G>) {
        let mut game = played.clone();
        let positions: Vec<G> = played.history.positions().collect();
        for earlier in positions.iter().rev().skip(1) {
            game.undo().unwrap();
            assert_eq!(game.history.now(), earlier);
        }
        assert_eq!(game.undo(), None);
        while game.redo().is_some() {}
        assert_eq!(game, played);
    }
    for_every_game!(check);
}

#[test]
fn a_moves_text_reads_back() {
    fn check<G: Saveable<Move: Say>>(game: Sitting<G>) {
        let from_zero = (game.settings.program != Program::Junqi).then_some(Numbering::FromZero);
        for numbering in from_zero.into_iter().chain([Numbering::FromOne]) {
            let (voice, moves) = (Voice { numbering, ..Voice::default() }, game.history.moves());
            moves
                .iter()
                .for_each(|made| assert_eq!(G::read_move(&made.say(voice), numbering), Ok(*made)));
            assert_eq!(G::read_moves(&moves.say(voice), numbering).unwrap(), moves);
        }
    }
    for_every_game!(check);
}

#[test]
fn there_are_moves_exactly_until_the_end_and_they_are_in_order() {
    fn check<G: Game<Move: Ord>>(game: Sitting<G>) {
        for position in game.history.positions() {
            assert_eq!(position.moves().is_empty(), position.outcome().is_some());
            assert!(position.moves().is_sorted_by(|a, b| a < b));
        }
    }
    for_every_game!(check);
}

#[test]
fn a_square_is_accepted_exactly_if_it_is_listed() {
    fn check<G: Saveable<Move = Square> + PartialEq + Debug>(start: G) {
        for position in random_game(start, &mut Dice::new(1)).history.positions() {
            for square in
                (0..10).flat_map(|row| (0..10).map(move |column| Square::new(row, column)))
            {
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

#[test]
fn any_line_is_safe_and_a_rejected_one_changes_nothing() {
    let pieces: Vec<&str> = PIECES.split(' ').collect();
    for seed in 0..fuzz_rounds(20) {
        let dice = &mut Dice::new(seed);
        let mut settings = Settings::of(Program::ALL[seed as usize % 5]);
        settings.computer = Level::Easy.into();
        settings.typed = dice.pick(&[settings.typed, Typed::Both]).unwrap();
        let mut script = String::new();
        for _ in 0..150 {
            let gap = dice.pick(&[" ", " ", ""]).unwrap();
            let words: Vec<&str> = (0..dice.pick(&[1, 1, 2, 2, 3, 4]).unwrap())
                .filter_map(|_| dice.pick(&pieces))
                .collect();
            script += &format!("{}\nposition\n", words.join(gap));
        }
        let mut out = Vec::new();
        let manner = Manner {
            lang: Lang::English,
            paint: Paint::Plain,
            quiet: seed % 2 == 0,
            strict: false,
        };
        let mut console =
            Console::new(Input::Script(Stream::new(script.as_bytes())), &mut out, manner);
        assert!(matches!(
            session::run(&mut console, Next::New(settings), &Wishes::default()),
            Stop::Quit
        ));
        drop(console);

        let out = String::from_utf8(out).unwrap();
        assert!(!out.contains(['\x1b', '\0', '\u{202e}']));
        let lines: Vec<&str> = out.lines().collect();
        for around in lines.windows(5).filter(|around| around[2].starts_with("Error: ")) {
            let both_positions =
                [around[0], around[4]].iter().all(|line| line.starts_with("Position: "));
            assert!(!both_positions || around[0] == around[4], "seed {seed}: {around:#?}");
        }
    }
}
