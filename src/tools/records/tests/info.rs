//! Players, events, dates and variations, read and written.

use std::path::Path;

use strum::VariantArray;

use super::{CONTEST, PSQ, QUEST, REC, read};
use crate::basics::{Dice, Ending, Game, GameInfo, History, Locale, Say, Side, Square};
use crate::gomoku::{Gomoku, Rule};
use crate::reversi::Reversi;
use crate::system::file::Contents;
use crate::tests::random_history;
use crate::tools::records::info::{LONGEST_INFO, game_info};
use crate::tools::records::load::{export_reversi, game_record, write_gomoku, write_reversi};
use crate::tools::records::record::{AnyHistory, CannotHold, Format};
use crate::tools::records::referee::ParsedGame;
use crate::tools::records::writing::{RecordPart, WrittenRecord};

fn write_found(found: &ParsedGame, format: Format) -> Result<WrittenRecord, CannotHold> {
    let ParsedGame { record, variation, info, .. } = found.clone();
    match record {
        AnyHistory::Reversi(game) => write_reversi(&game_record(game, variation, info), format),
        AnyHistory::Gomoku(game) => write_gomoku(&game_record(game, variation, info), format),
    }
}

/// In every format: all that is not said to be left out reads back, and gives the same text again.
pub(super) fn assert_written_again_the_same(found: &ParsedGame) {
    for &format in Format::VARIANTS {
        let Ok(WrittenRecord { text, left_out }) = write_found(found, format) else { continue };
        let [Ok(again)] = &read(text.as_str())[..] else { panic!("{text}") };
        let mut kept = found.clone();
        for part in left_out {
            match part {
                RecordPart::Variation => kept.variation = None,
                RecordPart::Player(side) => kept.info.players[side].clear(),
                RecordPart::Event => kept.info.event.clear(),
                RecordPart::Date => kept.info.date.clear(),
            }
        }
        assert_eq!((&again.info, &again.variation), (&kept.info, &kept.variation), "{text}");
        assert_eq!(write_found(again, format), Ok(WrittenRecord { text, left_out: Vec::new() }));
    }
}

/// A name made of pieces of every format's syntax.
fn awkward_name(dice: &mut Dice) -> String {
    const PIECES: &str = "Ann|张三|é| |\n|\r|\t|\0|\\|\"|]|[|\"]|＂］|【|】|(|)|;|;)|{|}|#|%|?|,|:|\
        (;GM[4]|(;GM［|;B[hh|[Event \"x\"]|8,8,0|-1|2,Renju|white resigned|f5 d6|homo-1|evil.exe|\
        Piskvorky 9x9, 0:0, 0|Date:|qipan save 1|CA[GBK]|\u{feff}|\u{3000}";
    let pieces: Vec<&str> = PIECES.split('|').collect();
    let length = dice.pick(&[0, 1, 2, 3, 5, 80]).unwrap();
    (0..length).map(|_| dice.pick(&pieces).unwrap()).collect()
}

/// A game with random names, perhaps an early ending, and perhaps a tried line.
fn random_record<G: Game<Move = Square>>(
    start: G,
    record: fn(History<G>) -> AnyHistory,
    dice: &mut Dice,
) -> ParsedGame {
    let mut game = random_history(start, dice.below(62), dice);
    if let Some(pass) = game.now().pass_move() {
        game.play_all(&vec![pass; dice.below(3)]);
    }
    if game.outcome().is_none() && dice.below(2) == 0 {
        game.ended = Some(Ending::Resigned(Side::White));
    }
    let mut line = game.up_to(dice.below(game.moves().len() + 3));
    line.play_all(random_history(line.now().clone(), dice.below(20), dice).moves());
    let goes_on_unended = line.moves().starts_with(game.moves()) && game.ended.is_none();
    let is_tried = !game.moves().starts_with(line.moves()) && !goes_on_unended;
    let [black, white, event, date] = [(); 4].map(|()| awkward_name(dice));
    ParsedGame {
        variation: is_tried.then(|| line.moves().to_vec()),
        record: record(game),
        info: game_info(&black, &white, &event, &date),
        line: 1,
        warning: None,
    }
}

#[test]
fn writing_reading_and_writing_again_gives_the_same_text() {
    let dice = &mut Dice::new(3);
    let mut variations = 0;
    for _ in 0..300 {
        let size = dice.pick(&[4, 8, 8]).unwrap();
        let reversi = Reversi::with_size(size, dice.pick(&Reversi::SIDES).unwrap()).unwrap();
        let gomoku = Gomoku::start(7).under(dice.pick(&Rule::ALL).unwrap());
        let reversi = random_record(reversi, AnyHistory::Reversi, dice);
        for found in [reversi, random_record(gomoku, AnyHistory::Gomoku, dice)] {
            variations += usize::from(found.variation.is_some());
            assert_written_again_the_same(&found);
            // Only GGF leaves out a name, and Piskvork finds people after the moves.
            for format in [Format::Pgn, Format::Sgf, Format::Psq] {
                let Ok(written) = write_found(&found, format) else { continue };
                assert!(written.left_out.iter().all(|&part| part == RecordPart::Variation));
                assert!(format != Format::Psq || written.text.contains("0\nhomo-1\nhomo-2\n-1\n"));
            }
        }
    }
    assert!(variations > 300);
}

fn info(file: impl Into<Vec<u8>>) -> String {
    let GameInfo { players, event, date } = read(file).remove(0).unwrap().info;
    format!("{}|{}|{event}|{date}", players[Side::Black], players[Side::White])
}

#[test]
fn each_format_gives_what_it_has() {
    let rif = "<database><players><player id=\"1\" name=\"Ann\" surname=\"O&apos;Neil\"/>\
        <player id=\"2\" surname=\"Bo\"></player></players><tournaments><tournament id=\"7\" \
        name=\"Cup\" year=\"2005\" start=\"2005-08-01\"/></tournaments><games>\
        <game tournament=\"7\" black=\"2\" white=\"1\"><move>h8</move></game></games></database>";
    for (text, expected) in [
        (
            r#"[Event "Cup"] [Date "2024.05.??"] [Black "A \"B\""] [White "张三"] *"#,
            "A \"B\"|张三|Cup|2024.05.??",
        ),
        (r#"[Event "?"] [Date "????.??.??"] [Black "-"] [White "Unknown"] *"#, "|||"),
        (r#"[Date "2026.??.??"] [Date "0.0.0"] [Black "a "b" c"] *"#, "a \"b\" c|||2026.??.??"),
        (
            "(;PB[a\\]\n\u{1b}b]PW[McKay]EV[x\\\ny]DT[2024-05-04];B[hh])",
            "a]  b|McKay|xy|2024-05-04",
        ),
        ("(;GM[Othello]DT[2003.12.15]PB[a\\]PW[?];)", "a\\|||2003.12.15"),
        (PSQ, "ONE.zip|piskvorky.exe||"),
        ("Piskvorky 9x9, 11:0, 1\n1,1,0\nONE.zip\nhomo-2\n-1", "|ONE.zip||"),
        (rif, "Bo|Ann O'Neil|Cup|2005-08-01"),
        (CONTEST, "甲队|乙队 [2]|校赛|2024.05.04 10:00 某市"),
        (QUEST, "ann|bo||2024-05-04T10:00:00Z"),
        (REC, "pbrain-one.exe|||"),
        ("Date,Black,White,Moves\n2024,\"Li, \"\"W\"\"\",33,f5d6c3", "Li, \"W\"|||2024"),
    ] {
        assert_eq!(info(text), expected, "{text}");
    }
    assert_eq!(info(encoding_rs::GBK.encode(CONTEST).0), info(CONTEST));
    assert_eq!(info(super::databases::wthor(&[(32, "f5")])), "|||2025");
}

#[test]
fn a_long_name_is_cut_at_the_limit() {
    let name = |length| info(format!("(;PB[{}])", "棋".repeat(length)));
    assert_eq!(name(LONGEST_INFO), "棋".repeat(LONGEST_INFO) + "|||");
    assert_eq!(name(LONGEST_INFO + 1), "棋".repeat(LONGEST_INFO - 1) + "…|||");
}

#[test]
fn the_first_variation_is_read_unless_it_has_a_fault() {
    for (text, expected) in [
        ("[Event \"?\"] 1. f5 d6 (1... f6 (1... f4) 2. e6) 2. c3 (2. c4) *", "5f 6f 6e"),
        ("[Event \"?\"] 1. f5 d6 (1... a1) *", ""),
        ("(;B[aa](;W[bb];B[cc])(;W[dd](;B[ee])(;B[ff])))", "1a 4d 5e"),
        ("(;B[aa](;W[bb](;B[cc]))(;W[dd]))", "1a 4d"),
        ("(;B[aa](;W[bb])(;AB[cc];W[dd]))", ""),
    ] {
        let variation = read(text).remove(0).unwrap().variation.unwrap_or_default();
        assert_eq!(variation.say(Locale::default()), expected, "{text}");
    }
}

#[test]
fn a_variation_is_written_or_named_as_left_out() {
    let file = Contents::of("[Event \"Cup\"] [Black \"a]\"] 1. f5 d6 (1... f6 2. e6) 2. c3 *");
    let found = crate::tools::records::read(&file, Default::default()).next().unwrap().unwrap();
    let AnyHistory::Reversi(history) = found.record else { panic!("it is not Reversi") };
    let record = game_record(history, found.variation, found.info);
    let export = |name| export_reversi(&record, Path::new(name), Locale::default()).unwrap();
    assert!(export("a.pgn").text.unwrap().ends_with("\n1. F5 D6\n(1... F6 2. E6)\n2. C3 *\n\n"));
    assert!(export("a.sgf").text.unwrap().ends_with("\n;B[f5]\n(;W[d6];B[c3])\n(;W[f6];B[e6]))\n"));
    assert_eq!(export("a.sgf").note, None);
    let ggf = export("a.ggf");
    assert!(ggf.text.unwrap().ends_with("B[F5]W[D6]B[C3];)\n"));
    assert!(ggf.note.unwrap().ends_with("left out: the tried line, black's name, the event"));
}
