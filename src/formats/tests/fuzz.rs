//! Damages records at random. `QIPAN_FUZZ_ROUNDS` sets how many are tried for each format.

use super::{GGF, PGN, PSQ, SGF, TO_A_PASS, TRANSCRIPTS, WIPE_OUT, assert_reads_back};
use crate::basics::{Dice, Language, Locale, Say, Side};
use crate::formats::record::{Format, Record};
use crate::formats::{obf, read, write};
use crate::gomoku::Gomoku;
use crate::reversi::Reversi;
use crate::tests::{fuzz_rounds, random_history};

const QUICK_ROUNDS: u64 = 1500;

/// Pieces of every format's syntax, and awkward numbers and characters.
const SPLINTERS: &str = "( ) [ ] { } ; : , . / \\ \" # $ % * - \n \n\n \t \0 \u{1b} \u{fffd} 棋 ［ ］ \
    （ ） ｛ ５ \u{3000} 0 1 8 26 27 255 256 -1 18446744073709551616 a z p P x f5 pass tt (; (;GM[ \
    GM[1] GM[2] GM[Othello] SZ[26] SZ[4] AB[aa:zz] AW[ AE[ PL[W] B[] KM[6] BO[4 TY[ [Event \
    [FEN 1-0 O-O Piskvorky";

fn damage(text: &mut Vec<char>, dice: &mut Dice) {
    let from = dice.below(text.len() + 1);
    let longest = dice.pick(&[2, 8, 80]).unwrap();
    let to = text.len().min(from + dice.below(longest));
    let splinters: Vec<&str> = SPLINTERS.split(' ').chain([" "]).collect();
    let splinter = dice.pick(&splinters).unwrap().chars();
    match dice.below(8) {
        0 => text.truncate(from),
        1 | 2 => _ = text.drain(from..to),
        3 => {
            let (copy, at) = (text[from..to].to_vec(), dice.below(text.len() + 1));
            text.splice(at..at, copy);
        }
        4 => _ = text.splice(from..to, splinter),
        _ => _ = text.splice(from..from, splinter),
    }
}

/// Whatever the text: there is an item, an error is printable and names a real line,
/// and a game that was read can be written and read again.
fn check(text: &str) {
    let items: Vec<_> = read(text).take(text.len() + 2).collect();
    assert!((1..text.len() + 2).contains(&items.len()));
    for item in items {
        match item {
            Ok(game) => assert_reads_back(&game),
            Err(bad) => {
                assert!((1..=text.split('\n').count()).contains(&bad.line));
                for language in [Language::English, Language::Chinese] {
                    let message = bad.say(Locale { language, ..Locale::default() });
                    assert!(!message.contains(char::is_control));
                }
            }
        }
    }
}

fn fuzz(samples: &[&str]) {
    let rounds = fuzz_rounds(QUICK_ROUNDS);
    for round in 0..rounds {
        let dice = &mut Dice::new(round);
        let mut text: Vec<char> = dice.pick(samples).unwrap().chars().collect();
        for _ in 0..=dice.below(6) {
            damage(&mut text, dice);
        }
        let text = String::from_iter(text);
        assert!(std::panic::catch_unwind(|| check(&text)).is_ok(), "round {round}: {text:?}");
    }
}

/// Fuzzes a sample, and a whole game as `format` writes it.
fn fuzz_format(sample: &str, format: Format) {
    let dice = &mut Dice::new(0);
    let reversi = Record::Reversi(random_history(Reversi::new(Side::White), 60, dice));
    let gomoku = Record::Gomoku(random_history(Gomoku::new(6).unwrap(), 36, dice));
    fuzz(&[sample, &write(&reversi, format).or(write(&gomoku, format)).unwrap()]);
}

#[test]
fn transcripts() {
    fuzz(&[TRANSCRIPTS, &format!("{WIPE_OUT}\n{TO_A_PASS}\nf5\nf6\ne6\nf4\n")]);
}

#[test]
fn pgn() {
    fuzz_format(PGN, Format::Pgn);
}

#[test]
fn ggf() {
    fuzz_format(GGF, Format::Ggf);
}

#[test]
fn sgf() {
    fuzz_format(SGF, Format::Sgf);
}

#[test]
fn psq() {
    fuzz_format(PSQ, Format::Psq);
}

#[test]
fn a_damaged_file_is_refused_in_words_or_holds_whole_boards() {
    let good = format!("% a note\n{}OX------XO{} X; D3:+0;\n", "-".repeat(27), "-".repeat(27));
    let splinters = ["", " ", "\n", ";", "%", "#", "X", "o", "-", ".", "*", "Ｘ", "黑", "\0"];
    for seed in 0..fuzz_rounds(2000) {
        let dice = &mut Dice::new(seed);
        let mut text: Vec<char> = good.chars().collect();
        for _ in 0..=dice.below(4) {
            let at = dice.below(text.len());
            text.splice(at..at + dice.below(2), dice.pick(&splinters).unwrap().chars());
        }
        match obf::read(&String::from_iter(text)) {
            Ok(problems) => {
                assert!(problems.iter().all(|problem| problem.game.board().size() == 8))
            }
            Err(bad) => assert!(!bad.say(Locale::default()).contains('\0'), "seed {seed}"),
        }
    }
}
