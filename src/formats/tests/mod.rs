//! Samples of every format, and what must hold for all of them.

mod fuzz;
mod reading;
mod writing;

use super::errors::BadRecord;
use super::record::{Format, Record};
use super::{read, write};
use crate::basics::{Locale, Say};

/// Black must pass after these eight moves, and white can then play `e3`.
const TO_A_PASS: &str = "d3c3b3b2f5a3a1c1";

/// Black has taken every disc after these nine moves.
const WIPE_OUT: &str = "e6f4e3f6g5d6e7f5c5";

const TRANSCRIPTS: &str = "# moves\tblack\nf5d6c3\t5\t2\n1. d3 c3\n2. b3 b2\n3. f5 a3\n4. a1 c1\n\
    5. pass e3\n6e 4f 3e 6f 5g 6d 7e 5f 5c\n";

const PGN: &str = "[Event \"a \\\"b\\\"]\"]\n[Black \"张三\"]\n[Result \"0-64\"]\n\
    1. f5! {a note (】} d6 $1 (1... f6 (1... f4 *) 2. e6) ; c4\n2.c3 1-0\n\
    [Event \"2\"]\n[FEN \"8/8/8/3pp3/3Pp3/8/8/8 w - - 0 1\"]\n1. d6 *\n";

const GGF: &str = "2 (;GM[Othello]PB[a\\]TY[4]BO[4 ---- -O*- -*O- ---- O]W[c1/0.5/2]B[D1//1];) \
    (;GM[Othello]BO[4 O*-- ---- ---- ---- *]B[PA]W[c1]B[pass];)\n1 (;GM[Othello]TY[6]B[c2];)\n";

const SGF: &str = "(;FF[4]GM[4]SZ[9]C[a \\] 【注】(;GM[4\\]) \\\\]AB[aa:ad][ee]AE[ee]AW[ba]PL[W]\n\
    ;W[bb](;B[ae];W[]) (;B[cc](;W[dd])(;W[ff])))\n(;B[hh];W[hi])\n(;GM[2];B[f5];W[df])\n";

const PSQ: &str = "Piskvorky 15x15, 11:11, 0\n8,7,0\n9,7,125\n1,15\nONE.zip\npiskvorky.exe\n-1\n\
    2,Free_1\nPiskvorky 5x5, 0:0, 0\n1,2,0\n-1\n";

const SAMPLES: [&str; 5] = [TRANSCRIPTS, PGN, GGF, SGF, PSQ];

/// Each game of a text as its moves, or as its error in English.
fn told(text: &str) -> Vec<String> {
    let tell = |game| match game {
        Ok(Record::Reversi(game)) => game.moves().say(Locale::default()),
        Ok(Record::Gomoku(game)) => game.moves().say(Locale::default()),
        Err(bad) => BadRecord::say(&bad, Locale::default()),
    };
    read(text).map(tell).collect()
}

fn games(text: &str) -> Vec<Record> {
    read(text).collect::<Result<_, _>>().unwrap_or_else(|bad| panic!("{bad:?} in {text}"))
}

/// Checks that every format either refuses `game` or gives it back, and that one holds it.
fn assert_reads_back(game: &Record) {
    let texts: Vec<_> = <Format as strum::VariantArray>::VARIANTS
        .iter()
        .filter_map(|&format| write(game, format).ok())
        .collect();
    assert!(!texts.is_empty(), "{game:?}");
    for text in texts {
        assert_eq!(games(&text.repeat(2)), [game.clone(), game.clone()], "{text}");
    }
}
