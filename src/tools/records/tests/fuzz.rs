//! Damages records at random. `QIPAN_FUZZ_ROUNDS` sets how many are tried for each format.

use super::databases::wthor;
use super::info::assert_written_again_the_same;
use super::{
    CONTEST, GGF, PGN, PLAYOK, PSQ, QUEST, REC, RENLIB, RIF, SGF, TO_A_PASS, TRANSCRIPTS, WIPE_OUT,
    YIXIN, assert_reads_back, write,
};
use crate::basics::{Dice, Game, Language, Locale, Numbering, Say, Side};
use crate::gomoku::{Gomoku, Rule};
use crate::reversi::Reversi;
use crate::system::file::Contents;
use crate::tests::{fuzz_rounds, random_history};
use crate::tools::matches::book::Book;
use crate::tools::records::record::{AnyHistory, Assumed, Format};
use crate::tools::records::{book, read};

const QUICK_ROUNDS: u64 = 1500;

/// Pieces of every format's syntax, and awkward numbers and characters.
const SPLINTERS: &str = "( ) [ ] { } ; : , . / \\ \" # $ % * - \n \n\n \t \0 \u{1b} \u{fffd} 棋 ［ ］ \
    （ ） ｛ ５ \u{3000} 0 1 8 26 27 255 256 -1 18446744073709551616 a z p P x f5 pass tt (; (;GM[ \
    GM[1] GM[2] GM[Othello] SZ[26] SZ[4] AB[aa:zz] AW[ AE[ PL[W] B[] KM[6] BO[4 TY[ [Event \
    [FEN 1-0 O-O Piskvorky RU[4] RU[1] RE[B+R] RE[0] [Result 2,Renju h8 o15 1. 2. X O ---- ..../ Tiger moves, \
    | \r < > </ /> & <game> </game> <move> </move> <rule <!-- <?xml qipan {[C5] ][ B(H,8) MARK[ 先手胜 white black -- \
    61,15 {\"m\": \"s\": null homo-1 PB[ Event: b w ;C3";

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
fn check(bytes: &[u8], assumed: Assumed) {
    let file = Contents::of(bytes);
    let items: Vec<_> = read(&file, assumed).take(bytes.len() + 2).collect();
    assert!((1..bytes.len() + 2).contains(&items.len()));
    for item in items {
        let fault = item.map(|found| {
            assert_reads_back(&found.record);
            assert_written_again_the_same(&found);
            found.warning
        });
        if let Ok(Some(bad)) | Err(bad) = fault {
            assert!(bad.line <= file.text.split('\n').count());
            for language in [Language::English, Language::Chinese] {
                let message = bad.say(Locale { language, ..Locale::default() });
                assert!(!message.contains(char::is_control));
            }
        }
    }
}

/// Tries a file as a record, in a game of Renju every other round, and as a book of openings.
fn try_file(bytes: &[u8], round: u64) {
    let renju = Gomoku::start(15).under(Rule::Renju);
    let locale = Locale { numbering: Numbering::ClubFromBottom(15), ..Locale::default() };
    let tried = std::panic::catch_unwind(|| {
        let file = Contents::of(bytes);
        if round % 2 == 0 {
            check(bytes, Assumed::default());
            let book = (book::REVERSI.read)(&file, &Reversi::new(Side::Black), locale);
            assert!(book.iter().all(has_no_finished_game));
        } else {
            check(bytes, Assumed::playing(&renju, locale.numbering));
            let book = (book::GOMOKU.read)(&file, &renju, locale);
            assert!(book.iter().all(has_no_finished_game));
        }
    });
    assert!(tried.is_ok(), "round {round}: {}", bytes.escape_ascii());
}

fn has_no_finished_game<G: Game>(book: &Book<G>) -> bool {
    (0..book.count()).all(|index| book.opening(index).outcome().is_none())
}

fn fuzz(samples: &[&str]) {
    let rounds = fuzz_rounds(QUICK_ROUNDS);
    for round in 0..rounds {
        let dice = &mut Dice::new(round);
        let mut text: Vec<char> = dice.pick(samples).unwrap().chars().collect();
        for _ in 0..=dice.below(6) {
            damage(&mut text, dice);
        }
        try_file(String::from_iter(text).as_bytes(), round);
    }
}

/// Fuzzes a sample, and a whole game as `format` writes it.
fn fuzz_format(sample: &str, format: Format) {
    let dice = &mut Dice::new(0);
    let reversi = AnyHistory::Reversi(random_history(Reversi::new(Side::White), 60, dice));
    let gomoku = AnyHistory::Gomoku(random_history(Gomoku::new(6).unwrap(), 36, dice));
    let written: Vec<String> =
        [reversi, gomoku].iter().flat_map(|game| write(game, format)).collect();
    fuzz(&written.iter().map(String::as_str).chain([sample]).collect::<Vec<_>>());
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
fn lists_with_labels_and_tables() {
    fuzz(&[
        "Games\nMoves: f5d6c3 Tiger\n棋谱：h8 i9 j10\n1. h8 h9\n2. g7 1-0\n",
        "id,name,moves\ng1,\"Li, Wei\",f5d6c3\ng2,B,h8i9\n",
        "0,0, 1,-1, -2,0 # centre\nName: 7,-7\n",
    ]);
}

#[test]
fn positions() {
    let run = format!("% a note\n{0}OX------XO{0} X; D3:+0;\nf5d6\n", "-".repeat(27));
    let edax = format!("{0}wb......bw{0} b;F5D6", ".".repeat(27));
    fuzz(&[
        &run,
        &edax,
        "Position: x..../...../..o../...../..... black 2b\n..../.o*./.*o./.... white",
    ]);
}

#[test]
fn rif() {
    fuzz(&[RIF]);
}

#[test]
fn contest() {
    fuzz(&[CONTEST]);
}

#[test]
fn playok() {
    fuzz(&[PLAYOK]);
}

#[test]
fn othello_quest() {
    fuzz(&[QUEST]);
}

#[test]
fn yixin_and_piskvork() {
    fuzz(&[
        YIXIN,
        REC,
        "Piskvorky 9x9, 11:11, 1\n1,1,0\n1,1,0\nA.zip\nB.zip\n-1\n1,Renju\nEvent: x",
    ]);
}

#[test]
fn joined_formats() {
    fuzz(&[
        "f5d6\n(;B[aa])\n[Event \"?\"] d3 *\nPiskvorky 5x5, 0:0, 0\n1,2,0\n-1\n<game><move>h8</move></game>\nh8i9",
    ]);
}

/// Damages bytes rather than characters, which also tries the guessing of encodings.
#[test]
fn wthor_renlib_and_encodings() {
    let gbk = encoding_rs::GBK.encode(SGF).0.into_owned();
    let samples = [wthor(&[(64, WIPE_OUT), (20, TO_A_PASS)]), RENLIB.into(), gbk, PGN.into()];
    for round in 0..fuzz_rounds(QUICK_ROUNDS) {
        let dice = &mut Dice::new(round);
        let mut bytes = samples[dice.below(samples.len())].clone();
        for _ in 0..=dice.below(4) {
            let at = dice.below(bytes.len());
            match dice.below(8) {
                0 => bytes.truncate(at + 1),
                1 => bytes.insert(at, dice.below(256) as u8),
                _ => bytes[at] = dice.below(256) as u8,
            }
        }
        try_file(&bytes, round);
    }
}

/// A slip of one character in a list of moves may change a move, but never loses one in silence.
#[test]
fn no_slip_shortens_a_game() {
    for (list, length) in
        [("f5d6c3d3c4", 5), ("f5 d6 c3 d3", 4), ("h8 i9 g7 h9", 4), ("h8i9j10h9", 4)]
    {
        for at in (0..list.len()).filter(|&at| &list[at..=at] != " ") {
            for slip in ["", "q", "0", "9", "é", "_"] {
                let text = format!("{}{slip}{} Tiger", &list[..at], &list[at + 1..]);
                let is_digits = |word: &str| word.parse::<u32>().is_ok();
                let moves = match super::read(text.as_str()).remove(0).map(|found| found.record) {
                    // A number at either end is a move number or a score.
                    _ if text.split(' ').any(is_digits) => continue,
                    Ok(AnyHistory::Reversi(game)) => game.moves().len(),
                    Ok(AnyHistory::Gomoku(game)) => game.moves().len(),
                    Err(_) => continue,
                };
                assert_eq!(moves, length, "{text}");
            }
        }
    }
}
