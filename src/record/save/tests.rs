//! Tests of the save format.

use super::*;
use crate::Dice;
use crate::console::words::{Say, Voice};
use crate::gomoku::Gomoku;
use crate::junqi::Options;
use crate::properties::{fuzz_rounds, random_game};
use crate::reversi::Reversi;
use crate::sitting::whichever;

/// One sitting of each game, with moves undone and unusual settings.
fn sittings(seed: u64) -> [AnySitting; 3] {
    fn vary<G: Saveable>(start: G, wishes: &Wishes, dice: &mut Dice) -> Box<Sitting<G>> {
        let mut game = random_game(start, dice);
        (0..dice.pick(&[0, 1, 12]).unwrap()).for_each(|_| drop(game.undo()));
        game.history.resigned = dice.pick(&[None, Some(G::SIDES[1])]).unwrap();
        game.settings = game.settings.with(wishes).unwrap();
        Box::new(game)
    }
    let dice = &mut Dice::new(seed);
    let (seed, time) = (Some(Seed(u64::MAX - seed)), read_seconds("0.123"));
    let squares = Wishes {
        seed,
        time,
        zero_based: true,
        style: Some(Style::Lines),
        cursor: true,
        ..Wishes::default()
    };
    let ranks = Wishes {
        seed,
        open: true,
        layouts: BySide([None, Some(Layout::random(dice))]),
        ..Wishes::default()
    };
    let options = Options { board: BoardKind::Small, flying_bombs: true, draw_after: 0 };
    [
        AnySitting::Reversi(vary(Reversi::with_size(6, Side::White).unwrap(), &squares, dice)),
        AnySitting::Gomoku(vary(Gomoku::new(12).unwrap(), &squares, dice)),
        AnySitting::Junqi(vary(Junqi::dealt(options, dice), &ranks, dice)),
    ]
}

fn text_of(game: &AnySitting) -> String {
    whichever!(game, game => write(game))
}

#[test]
fn a_save_reads_back_whatever_its_case_and_spacing() {
    for game in (0..8).flat_map(sittings) {
        let text = text_of(&game);
        assert_eq!(read(&text).as_ref(), Ok(&game));
        let untidy = format!(
            "\n# a note\n{}",
            text.to_uppercase().replace(' ', " \t").replace('\n', " \n\n  ")
        );
        assert_eq!(read(&untidy).as_ref(), Ok(&game));
    }
}

#[test]
fn a_save_that_is_cut_short_never_reads() {
    let text = text_of(&sittings(0)[0]);
    for length in 0..text.trim_end().len() {
        assert!(read(&text[..length]).is_err(), "{}", &text[..length]);
    }
}

#[test]
fn a_damaged_save_is_refused_in_words_or_reads_as_a_game() {
    let texts = sittings(1).map(|game| text_of(&game));
    let splinters = [
        "",
        " ",
        "\n",
        "/",
        "-",
        "0",
        "9",
        "99999999999",
        "x",
        "o",
        "red",
        "black",
        "moves ",
        "end",
        "军",
    ];
    for seed in 0..fuzz_rounds(600) {
        let dice = &mut Dice::new(seed);
        let mut text = texts[seed as usize % 3].clone();
        let places: Vec<usize> = (0..text.len() - 8).collect();
        let at = dice.pick(&places).unwrap();
        text.replace_range(
            at..at + dice.pick(&[0, 1, 2, 8]).unwrap(),
            dice.pick(&splinters).unwrap(),
        );
        match read(&text) {
            Ok(game) => assert_eq!(read(&text_of(&game)), Ok(game), "seed {seed}"),
            Err(bad) => assert!(bad.say(Voice::default()).starts_with("line ")),
        }
    }
}
