//! Samples of every format, and what must hold for all of them.

mod books;
mod databases;
mod fuzz;
mod info;
mod lists;
mod other_files;
mod other_programs;
mod reading;
mod results;
mod writing;

use super::load::{write_gomoku, write_reversi};
use super::record::{AnyHistory, Assumed, CannotHold, Format};
use super::referee::ParseResult;
use crate::basics::{Locale, Outcome, Say};
use crate::system::file::Contents;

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

const RIF: &str = "<?xml version=\"1.0\"?>\n<database><!-- <game> -->\n<rules><rule id=\"7\" \
    name=\"Pro\" category=\"2\"><info>a &amp; b</info></rule></rules><players><player id=\"1\"/>\
    </players>\n<games><game rule=\"1\" bresult=\"0.5\">\n<move>h8 h9 a1</move></game>\n\
    <game rule=\"7\" bresult=\"0\"><move>o15</move><info/></game></games></database>\n";

const CONTEST: &str = "{[C5][甲队][乙队 [2]][后手胜][2024.05.04 10:00 某市][校赛];B(H,8)MARK[1];W(H,9);\n\
    B(I,8)MARK[-2]}\n{{C5}[a][b]平局;B(a,1)}\n";

const PLAYOK: &str = "[Black \"ann\"]\n[White \"bo\"]\n[Result \"1-0\"]\n[GameType \"61,15\"]\n\n\
    1. c12 d13 2. f12 black 3. e11 g9 1-0\n";

const QUEST: &str = r#"{"gtype":"reversi","created":"2024-05-04T10:00:00Z","players":[{"name":"ann"},
    {"name":"bo"}],"position":{"moves":[{"t":5,"m":"F5"},{"m":"d6"},{"s":"LOSE:TIMEUP"}]}}"#;

const YIXIN: &str = "15\n15\n3\n7 7\n6 8\n0 14\n";

const REC: &str = "pbrain-one.exe\nhomo-2\n7,7,0\n8,6,120\n0,19,80\n-1\n";

/// A root with a comment; h8 with a comment and board text; a label that is no move; i9 with an
/// old comment; a pass; j8; and then another line of play.
const RENLIB: &[u8] = b"\xffRenLib\xff\x03\x04\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\
    \x00\x08hi\0\0\x78\x09\x00\x01xyz\0A\0\x11\xc3\x00\x01ab\0\0\x69\xa0old\xa1\x00\x00\x7a\x40\x68\x40";

const SAMPLES: [&str; 5] = [TRANSCRIPTS, PGN, GGF, SGF, PSQ];

fn read(file: impl Into<Vec<u8>>) -> Vec<ParseResult> {
    super::read(&Contents::of(file), Assumed::default()).collect()
}

/// The text of a game that has no variation and no names.
fn write(game: &AnyHistory, format: Format) -> Result<String, CannotHold> {
    let written = match game.clone() {
        AnyHistory::Reversi(history) => write_reversi(&history.into(), format),
        AnyHistory::Gomoku(history) => write_gomoku(&history.into(), format),
    };
    written.map(|written| written.text)
}

/// A game as its moves, or as its error in English.
fn tell(game: ParseResult) -> String {
    match game.map(|found| found.record) {
        Ok(AnyHistory::Reversi(game)) => game.moves().say(Locale::default()),
        Ok(AnyHistory::Gomoku(game)) => game.moves().say(Locale::default()),
        Err(bad) => bad.say(Locale::default()),
    }
}

#[track_caller]
fn check(text: &str, expected: &[&str]) {
    assert_eq!(read(text).into_iter().map(tell).collect::<Vec<_>>(), expected, "{text}");
}

fn games(text: &str) -> Vec<AnyHistory> {
    let records = read(text).into_iter().map(|game| game.map(|found| found.record));
    records.collect::<Result<_, _>>().unwrap_or_else(|bad| panic!("{bad:?} in {text}"))
}

/// A game without its ending, whose reason not every format can give; and its outcome.
fn in_short(mut game: AnyHistory) -> (Option<Outcome>, AnyHistory) {
    let (outcome, ended) = match &mut game {
        AnyHistory::Reversi(game) => (game.outcome(), &mut game.ended),
        AnyHistory::Gomoku(game) => (game.outcome(), &mut game.ended),
    };
    *ended = None;
    (outcome, game)
}

/// Checks that every format either refuses `game` or gives it back, and that one holds it.
fn assert_reads_back(game: &AnyHistory) {
    let texts: Vec<_> = <Format as strum::VariantArray>::VARIANTS
        .iter()
        .filter_map(|&format| write(game, format).ok())
        .collect();
    assert!(!texts.is_empty(), "{game:?}");
    let joined = texts.concat().repeat(2);
    let again = read(joined.as_str());
    assert_eq!(again.len(), 2 * texts.len(), "{joined}");
    for found in again.into_iter().map(Result::unwrap) {
        assert_eq!(
            (in_short(found.record), found.warning),
            (in_short(game.clone()), None),
            "{joined}"
        );
    }
}
