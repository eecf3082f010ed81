//! Squares as people type them.

use super::notation::BadSquare;
use super::square::{Numbering, Square};

const THREE_E: Square = Square::new(2, 4);

#[test]
fn every_form_gives_the_same_square() {
    let forms = ["3e", "e3", "3 e", "E3", "3,e", "3 5", "3,5", "(3, 5)", " 3\t5 ", "３Ｅ"];
    for form in forms.into_iter().chain(["（３，５）", "3\u{3000}5", "3、5", "【3，5】"]) {
        assert_eq!(form.parse(), Ok(THREE_E), "{form}");
    }
}

#[test]
fn anything_left_over_rejects_the_whole_text() {
    for text in ["", "3", "e", "35", "3e4", "3e 3f", "3ee", "3e!", "3,,5", "3,5,", "(3,5", "3.5"] {
        assert_eq!(text.parse::<Square>(), Err(BadSquare::Unreadable), "{text}");
    }
}

#[test]
fn huge_and_negative_numbers_do_not_wrap_onto_the_board() {
    for text in ["259e", "4294967299 5", "3 99999999999999999999999", "-1 3", "3,-5"] {
        assert_eq!(text.parse::<Square>(), Err(BadSquare::OutOfRange), "{text}");
    }
}

#[test]
fn zero_is_a_number_only_when_counting_from_it() {
    assert_eq!(Numbering::FromOne.read("0 2"), Err(BadSquare::Zero));
    assert_eq!(Numbering::FromZero.read("0 2"), Ok(Square::new(0, 2)));
    assert_eq!(Numbering::FromZero.write(THREE_E), "2,4");
}

#[test]
fn lists_are_read_apart_or_run_together_in_one_order() {
    let both = Ok(vec![THREE_E, Square::new(9, 5)]);
    for text in ["3e 10f", "e3f10", "3e10f", "3e, f10"] {
        assert_eq!(Numbering::FromOne.read_many(text), both, "{text}");
    }
    assert_eq!(Numbering::FromZero.read_many("2,4 9,5"), both);
    for text in ["3ef10", "3 5", "3,5", "3e 4"] {
        assert_eq!(Numbering::FromOne.read_many(text), Err(BadSquare::Unreadable), "{text}");
    }
}
