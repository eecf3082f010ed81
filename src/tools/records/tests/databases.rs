//! WTHOR, and RenjuNet's XML.

use super::{RIF, TO_A_PASS, WIPE_OUT, check, games, read, tell};
use crate::basics::{Numbering, Outcome, Side};
use crate::gomoku::Rule;
use crate::tools::records::errors::Cause;
use crate::tools::records::record::AnyHistory;

/// A database of games, each given as black's score and a transcript.
pub(super) fn wthor(games: &[(u8, &str)]) -> Vec<u8> {
    let mut bytes = vec![20, 25, 1, 31, games.len() as u8, 0, 0, 0, 0, 0, 0xE9, 0x07, 8, 0, 22, 0];
    for &(score, moves) in games {
        let mut game = vec![1, 0, 2, 0, 3, 0, score, score];
        let squares = Numbering::FromOne.read_many(moves).unwrap();
        game.extend(squares.iter().map(|square| 10 * (square.row + 1) + square.column + 1));
        game.resize(68, 0);
        bytes.extend(game);
    }
    bytes
}

#[test]
fn wthor_gives_its_games_and_the_score_of_an_unfinished_one() {
    let with_pass = format!("{TO_A_PASS}e3");
    let stated = games(&format!("{WIPE_OUT}\n{with_pass} 0-1"));
    let found = read(wthor(&[(64, WIPE_OUT), (20, &with_pass)]));
    let found: Vec<_> = found.into_iter().map(Result::unwrap).collect();
    assert!(found.iter().all(|found| found.warning.is_none()));
    assert_eq!(found.into_iter().map(|found| found.record).collect::<Vec<_>>(), stated);
}

#[test]
fn a_damaged_wthor_file_gives_its_whole_games_and_says_what_is_wrong() {
    let mut bytes = wthor(&[(32, "f5f5"), (32, "f5d6"), (32, "d3")]);
    bytes.pop();
    let told: Vec<String> = read(bytes.as_slice()).into_iter().map(tell).collect();
    let short = "the file is cut short or damaged: its header counts 3 games, and 2 are whole";
    assert_eq!(told, ["move 2: 5f is occupied", "5f 6d", short]);
    (bytes[4], bytes[8]) = (0, 9);
    assert_eq!(read(bytes), [Err(Cause::NoGamesInWthor.at(0))]);
}

#[test]
fn renjunet_counts_rows_from_the_bottom_and_names_each_rule() {
    check(RIF, &["8h 7h 15a", "1o"]);
    let about = |record| match record {
        AnyHistory::Gomoku(game) => {
            (game.start().board().size(), game.start().rule(), game.outcome())
        }
        AnyHistory::Reversi(game) => panic!("{game:?}"),
    };
    assert_eq!(
        games(RIF).into_iter().map(about).collect::<Vec<_>>(),
        [
            (15, Rule::Renju, Some(Outcome::Draw)),
            (15, Rule::Standard, Some(Outcome::Win(Side::White)))
        ]
    );
}

#[test]
fn a_bad_renjunet_game_spoils_no_other() {
    let deep = format!("<game>{}", "<a>".repeat(100_000));
    for (bad, message) in [
        ("<game>\n<move>h8 h8</move></game>", "move 2 (line 3): 8h is occupied"),
        ("<game><move>h8 99 h9</move></game>", "move 2 (line 2): \"99\" is not a move"),
        ("<game><move>h16</move></game>", "move 1 (line 2): \"h16\" is not a square of the board"),
        ("<game/>", "line 2: the game has no <move>"),
        ("<move>h8</move></game>", "line 2: \"<move>h8</move></gam\" does not belong here"),
        ("<game><move>h8</game>", "line 2: the XML is damaged: expected 'move' tag, not 'game'"),
        (&deep, "line 2: the XML is damaged: nodes limit reached"),
    ] {
        check(
            &format!("<database>\n{bad}<game><move>a1</move></game></database>"),
            &[message, "15a"],
        );
    }
    let cut = "line 1: <database> is never closed; the file may be cut short";
    check("<database><game><move>a1</move></game>", &["15a", cut]);
}
