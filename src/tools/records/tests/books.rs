//! Openings for a match.

use crate::basics::{Game, Locale, Numbering, Say, Side, Square};
use crate::gomoku::{Gomoku, Rule};
use crate::reversi::Reversi;
use crate::system::file::Contents;
use crate::tools::matches::book::Book;
use crate::tools::records::book::{GOMOKU, REVERSI};

/// The openings with `/` between them, or the error.
fn tell<G: Game<Move = Square>>(book: Result<Book<G>, String>) -> String {
    let book = match book {
        Ok(book) => book,
        Err(cause) => return cause,
    };
    let moves = |index| book.opening(index).moves().say(Locale::default());
    (0..book.count()).map(moves).collect::<Vec<_>>().join("/")
}

/// A book for a 9×9 board.
fn gomoku(text: &str, numbering: Numbering) -> String {
    let locale = Locale { numbering, ..Locale::default() };
    tell((GOMOKU.read)(&Contents::of(text), &Gomoku::start(9), locale))
}

fn reversi(text: &str) -> String {
    tell((REVERSI.read)(&Contents::of(text), &Reversi::new(Side::Black), Locale::default()))
}

#[test]
fn a_book_may_be_any_record_but_not_prose() {
    assert_eq!(gomoku("9\n9\n2\n4 4\n0 1\n", Numbering::FromOne), "5e 1b");
    assert_eq!(gomoku("c3 Corner\nCentre: e5", Numbering::FromOne), "3c/5e");
    assert_eq!(
        gomoku("Dear all,\nwe meet in C4 today.", Numbering::FromOne),
        "it holds no opening"
    );
    let renju = Gomoku::start(15).under(Rule::Renju);
    let book = (GOMOKU.read)(&Contents::of("h8 pass i9"), &renju, Locale::default());
    assert_eq!(tell(book), "line 1: an opening may not hold a pass");
}

#[test]
fn each_opening_keeps_its_own_start() {
    let file = Contents::of("(;SZ[9]AB[aa];W[bb])\n(;SZ[9];B[cc])\n(;SZ[9];B[dd])");
    let book = (GOMOKU.read)(&file, &Gomoku::start(9), Locale::default()).unwrap();
    let set_up = [0, 1, 2].map(|index| book.opening(index).start().board().count(Side::Black));
    assert_eq!(set_up, [1, 0, 0]);
}

#[test]
fn offsets_are_column_and_row_from_the_centre_and_may_stand_among_lists() {
    let book = "# openings\n4,-3, -4,0\n\n0,0  # the centre\nEdge 2: 0,4 (rare)\nh8i9\nc3";
    assert_eq!(gomoku(book, Numbering::FromOne), "2i 5a/5e/9e/8h 9i/3c");
    assert_eq!(gomoku(book, Numbering::ClubFromBottom(9)), "2i 5a/5e/9e/2h 1i/7c");
}

#[test]
fn each_line_of_a_book_is_an_opening_unless_its_number_runs_on() {
    assert_eq!(
        reversi("f5f6 Diagonal\ne6f4\n5 f 6 d\n1. f5 f6\n2. e6"),
        "5f 6f/6e 4f/5f 6d/5f 6f 6e"
    );
    assert_eq!(reversi("[Event \"?\"] 1. f5 0-1\n(;GM[2];B[d3])"), "5f/3d");
    assert_eq!(reversi("f5d6\nc3"), "line 2: 3c flips nothing");
}

#[test]
fn a_bad_opening_is_refused_with_its_line() {
    let five = "0,0, 0,1, 1,0, 1,1, 2,0, 2,1, 3,0, 3,1, 4,0";
    for (books, cause) in [
        (&["0,0\n0,0, 0,0"][..], "line 2: 5e is occupied"),
        (&["5,0", "0,-5", "256,0", "2147483647,0"], "line 1: a move is off the board"),
        (&["0,0, 1", "0.5,1", "0,0, x,1, 2,2", "0,0, 1,x"], "line 1: an opening looks like"),
        (&[five], "line 1: the opening ends the game"),
        (&["# nothing\n", ""], "it holds no opening"),
        (&["(;SZ[15];B[hh])"], "line 1: the opening is for 15x15, and the match is on 9x9"),
        (&["(;GM[2];B[f5])"], "line 1: this is a game of Reversi"),
    ] {
        for book in books {
            let refusal = gomoku(book, Numbering::FromOne);
            assert!(refusal.starts_with(cause), "{book}: {refusal}");
        }
    }
}
