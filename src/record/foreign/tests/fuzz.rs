//! Damages records at random. `QIPAN_FUZZ_ROUNDS` sets how many are tried for each format.

use super::*;
use crate::Side;
use crate::console::words::Lang;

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
                for lang in [Lang::English, Lang::Chinese] {
                    let message = bad.say(Voice { lang, ..Voice::default() });
                    assert!(!message.contains(char::is_control));
                }
            }
        }
    }
}

fn fuzz(samples: &[&str]) {
    let rounds = crate::properties::fuzz_rounds(QUICK_ROUNDS);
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
    let reversi = Foreign::Reversi(random_game(Reversi::new(Side::White), 60, dice));
    let gomoku = Foreign::Gomoku(random_game(Gomoku::new(6).unwrap(), 36, dice));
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
