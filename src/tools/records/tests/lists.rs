//! Lists of moves with more on their lines, tables, and positions.

use super::{check, games, tell};
use crate::basics::{Game, Numbering, Side};
use crate::gomoku::{Gomoku, Rule};
use crate::system::file::Contents;
use crate::tools::records::read;
use crate::tools::records::record::{AnyHistory, Assumed};

#[test]
fn numbers_that_run_on_join_lines_and_others_count_games() {
    check("1. f5 f6\n2. e6 f4", &["5f 6f 6e 4f"]);
    check("1. f5\n2. f6\n3. e6\n1. d3", &["5f 6f 6e", "3d"]);
    check("1. f5 d6\n2. f5 f6\n3. e6 f4", &["5f 6d", "5f 6f", "6e 4f"]);
    check("1. f5f6e6f4\n2. d3c3", &["5f 6f 6e 4f", "3d 3c"]);
    check("1. h8 i9\n2. j10 h9\n1. h8 h9\n2. h8 g7", &["8h 9i 10j 9h", "8h 9h", "8h 7g"]);
    check("1. h8 i9\n2. j10 h8\n3. a1 a2\n1. h8", &["move 4 (line 2): 8h is occupied", "8h"]);
    check("Black: f5\nWhite: d6", &["5f 6d"]);
    check("f5d6\nBest was c5", &["5f 6d", "move 1 (line 2): 5c flips nothing"]);
    check("1. f5 d6\n1. c3 d3\n1. c4 c3", &["5f 6d 3c 3d", "4c 3c"]);
    check("h8\ni9\nj10", &["8h 9i 10j"]);
    check("move,black,white\n1,f5,f6\n2,e6,f4", &["5f 6f 6e 4f"]);
}

#[test]
fn its_squares_tell_which_game_a_list_is_of() {
    let board = |text| match games(text).remove(0) {
        AnyHistory::Reversi(game) => ("Reversi", game.start().board().size(), game.start().turn()),
        AnyHistory::Gomoku(game) => ("Gomoku", game.start().board().size(), game.start().turn()),
    };
    assert_eq!(board("h8 g7 f6"), ("Gomoku", 15, Side::Black));
    assert_eq!(board("Record: 10j 11k"), ("Gomoku", 20, Side::Black));
    assert_eq!(board("Record: 3e 3f"), ("Reversi", 8, Side::White));
    check("f5d6c3i9", &["move 4 (line 1): 9i is off the board: rows are 1-8, columns a-h"]);
    check("h8 99 j10", &["line 1: \"99\" is not a move"]);
}

#[test]
fn a_list_of_gomoku_takes_the_present_board_rule_and_rows() {
    let assumed =
        Assumed::playing(&Gomoku::start(9).under(Rule::Renju), Numbering::ClubFromBottom(9));
    let file = Contents::of("a1 b2\nh8 i9\nf5d6c3");
    let found: Vec<_> = read(&file, assumed).collect();
    let AnyHistory::Gomoku(first) = found[0].clone().unwrap().record else { panic!("{found:?}") };
    assert_eq!((first.start().board().size(), first.start().rule()), (9, Rule::Renju));
    assert_eq!(found.into_iter().map(tell).collect::<Vec<_>>(), ["9a 8b", "8h 7i", "5f 6d 3c"]);
}

#[test]
fn a_header_names_the_column_of_moves() {
    for separator in [",", ";", "\t"] {
        let table = "Games of the club, 2025\nid|Opening|Number of moves|Transcript|Remarks\n\
            g1|f5d6|3|\"f5 d6 c3\"|\"not c4| d3\"\n\ng2|h8|4|h8i9j10h9|\nTotal||7||";
        check(&table.replace('|', separator), &["5f 6d 3c", "8h 9i 10j 9h"]);
    }
    check("Games, with moves\nid,note,moves\ng1,\"a\nb\",h8i9", &["8h 9i"]);
    check("note,moves\n\"a,f5d6\nb,f5f6\n\"c,d3c3", &["5f 6d", "5f 6f", "3d 3c"]);
    check("id,moves\n1,f5,d6,c3", &["5f 6d 3c"]);
    check("id,moves\n1,f5d6cc", &["move 3 (line 2): \"cc\" is not a move"]);
}

#[test]
fn moves_follow_a_position_on_its_line_or_below_it() {
    let small = "-----OX--XO----- O";
    check(
        &format!("{small} c1\nd1\n{small}; C1:+2\n{small}\nc1 d1\nf5d6"),
        &["1c 1d", "", "1c 1d", "5f 6d"],
    );
    check(&format!("{small}\na1"), &["move 1 (line 2): 1a flips nothing"]);
    check("Position: x..../...../...../...../..... white\n2b 3c", &["2b 3c"]);
}
