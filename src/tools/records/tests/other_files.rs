//! Files that are not records, and records whose encoding is hard to guess.

use encoding_rs::{BIG5, EUC_KR, GBK, KOI8_R, SHIFT_JIS, WINDOWS_1250, WINDOWS_1251, WINDOWS_1252};

use super::{check, read, tell};
use crate::basics::Numbering;
use crate::gomoku::Gomoku;
use crate::system::file::Contents;
use crate::tools::records::errors::Cause;
use crate::tools::records::record::Assumed;

#[test]
fn squares_among_other_words_are_no_game() {
    for text in [
        "Press F5 to refresh.",
        "F5 refreshes the page",
        "Paper: A4\nRoom: C4\n",
        "Room\nC4\n",
        "[C5]",
        "Laptops\ni7 i9 processors\nB6 B12 vitamins\n",
        "1. F5 (refresh)\n",
        "From: ann\nSubject: f5 d6\n\nDear Bo,\nI think that f5 d6 c3 was a mistake.\nAnn\n",
        "Try f5 d6 and see",
        "我觉得 f5 d6 不太好，下次再试。",
        "int i1, i2, j1, j2, k1;\nint main() {\n  print(a[0]);\n  for (; s[i]; i++) f5(d6);\n}\n",
        "/*-*-*-*-*-*-*-*-*/\n*-*-*-*-*-*-*-*-*\nxxxxxxxxxxxxxxxxx\nint c4;\n",
        "2024-05-04 10:00 INFO node c4 started\n2024-05-04 10:01 WARN disk d3 is full\n",
        "commit a1b2c3d4\ncommit e5f6a7b8\n",
        "{\"cell\": \"c5\", \"keys\": [\"f5\", \"d6\", \"c3\"]}",
        "[{\"position\": {\"moves\": [\"e4\"]}},\n{\"size\":\n\"c4\"}]",
        "<!DOCTYPE html>\n<h1>Games</h1>\n<p>f5 d6 c3</p>\n",
        "h1, h2, h3 {\n  margin: 0;\n}\n",
        "[core]\n\tbare = false\n[remote \"origin\"]\n\turl = c4\n",
        "moves = \"f5d6c3d3\"\nprint(moves)\n",
        "name,room\nann,C4\nbo,D3\n",
        "Scores\nMay\n1,2,3\n4,5,6\n",
        "10\n12\n7\n9\n",
        "#[AM][a][b][先手胜][2024][cup];\n1 g10g5(d5) a4c6(c9)\n",
        "\u{3}\u{7f}c5\u{1}",
    ] {
        assert_eq!(read(text), [Err(Cause::UnknownFormat.at(1))], "{text}");
        let in_gomoku = Assumed::playing(&Gomoku::start(20), Numbering::FromOne);
        let file = Contents::of(text);
        assert!(crate::tools::records::read(&file, in_gomoku).all(|game| game.is_err()), "{text}");
    }
}

#[test]
fn the_projects_own_text_is_no_game() {
    let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR"));
    let mut tried = 0;
    for entry in walkdir::WalkDir::new(root.join("examples")) {
        let path = entry.unwrap().into_path();
        if path.extension().is_some_and(|kind| ["c", "py", "rs", "md"].iter().any(|&k| kind == k)) {
            let games = read(std::fs::read(&path).unwrap());
            assert_eq!(games, [Err(Cause::UnknownFormat.at(1))], "{}", path.display());
            tried += 1;
        }
    }
    assert!(tried > 20);
}

#[test]
fn other_games_records_are_refused() {
    for text in [
        "{[C6][a][b][先手胜][2024][cup];B(J,10);W(I,11);W(I,12)}",
        "{[HEX][a][b][先手胜][2024][cup];R(E,7)MARK[1];B(E,6)}",
        "([NG][a][b][先手胜][2024][cup];B[D5]MARK[1];W[E5])",
        "[Event \"?\"]\n[GameType \"26,W,8,8,A0,0\"]\n1. c3-d4 *",
        "[Site \"PlayOK\"]\n1. 1 4 2. 2 5 1-0",
        "[Event \"Draughts\"]\n1. 32-28",
        "[Event \"?\"]\n[ECO \"A30\"]\n1. c4 c5 1/2-1/2",
        r#"{"gtype":"go9","position":{"size":9,"moves":[{"m":"B[ee]"}]}}"#,
    ] {
        assert!(matches!(read(text)[..], [Err(_)]), "{text}: {:?}", read(text));
    }
}

#[test]
fn titles_names_and_labels_stand_beside_lists() {
    for text in [
        "The Tiger\nf5 d6 c3",
        "Games of the spring championship\nRound one\nAnn against Bo\nf5d6c3",
        "Tiger f5 d6 c3",
        "f5d6c3 No Kung",
        "Game 1 f5 d6 c3 Tiger",
        "ann,bo,f5d6c3,33-31",
        "棋谱：f5d6c3 虎定石",
        "[\"f5\", \"d6\", \"c3\"]",
    ] {
        check(text, &["5f 6d 3c"]);
    }
    check("id,winner,moves\n1,#N/A,f5d6", &["5f 6d"]);
    check("Round 2: j10 k11 l10", &["10j 11k 10l"]);
    check("f5 Start\nf5d6 Perpendicular", &["5f", "5f 6d"]);
    let [Ok(_), Err(remark)] = &read("f5d6c3\nA better start is d3")[..] else { panic!() };
    assert_eq!(*remark, Cause::AmongWords.at(2));
    check("(;B[aa])\nWe tried i7 i9 at first", &["1a"]);
}

/// One or two characters are too few to guess an encoding from.
#[test]
fn a_wrong_guess_at_the_encoding_never_changes_a_game_in_silence() {
    let names = [
        (WINDOWS_1252, "é René joué Ñ ßü"),
        (WINDOWS_1250, "Łódź Dvořák Tomáš"),
        (WINDOWS_1251, "я Иван ход Сушков"),
        (KOI8_R, "я Иван ход"),
        (GBK, "张三 誠 慮 王淺 誠慮 乚"),
        (BIG5, "許 功 蓋 許功蓋 也"),
        (SHIFT_JIS, "表 ソ 能 ゾ ﾖ 十"),
        (EUC_KR, "김 바둑"),
    ];
    let forms = ["(;PB[?]SZ[20];B[hh]C[?];W[aa]C[ok])", "1. f5 {?} d6 {ok}", "(;B[hh]C[?])"];
    for (encoding, names) in names {
        for name in names.split(' ') {
            for text in forms.map(|form| form.replace('?', name)) {
                let right = read(text.as_str()).remove(0).unwrap().record;
                if let Ok(found) = read(encoding.encode(&text).0).remove(0) {
                    assert_eq!(found.record, right, "{text}");
                }
            }
        }
    }
    for text in ["f5\u{a0}d6–c3", "f5 d6\u{a0}c3"] {
        let game = read(WINDOWS_1252.encode(text).0).remove(0);
        assert!(game.is_err() || tell(game) == "5f 6d 3c", "{text}");
    }
    let swallowed =
        [b"(;CA[GBK];B[hh]C[jou\xe9];W[aa])".as_slice(), b"(;B[hh]C[\xc3\xa9\\];W[aa])"];
    for bytes in swallowed {
        assert_eq!(read(bytes), [Err(Cause::LostBracket.at(1))]);
    }
}
