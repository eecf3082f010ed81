//! The search for a list of legal moves, from which a Reversi wants each move to be picked.

use std::io;

use super::trial::{TrialScreen, read_boards};
use super::try_moves::{try_moves, try_side_questions};
use crate::basics::Side;
use crate::tools::marking::drive::{IoConventions, Notation, OfferFormat, OfferPlace};
use crate::tools::marking::rules::MarkedGame;

/// The most blocks of the screen that are tried as the board.
const MOST_CANDIDATES: usize = 3;
const FIRST_KEYS: [char; 4] = ['1', '0', 'a', 'A'];
const OFFER_PLACES: [OfferPlace; 4] = [
    OfferPlace::OnBoard,
    OfferPlace::InList { item_length: 3 },
    OfferPlace::InList { item_length: 4 },
    OfferPlace::Implied,
];

/// The conventions of a program whose moves are picked from a list, if this is one.
pub(super) fn find_move_list(screen: &TrialScreen) -> io::Result<Option<IoConventions>> {
    if screen.kind != MarkedGame::Reversi {
        return Ok(None);
    }
    for guess in guesses_that_fit(screen) {
        for enters in 0..=1 {
            if !screen.may_go_on() {
                return Ok(None);
            }
            let lines_after_move = vec![String::new(); enters];
            let guess = IoConventions { lines_after_move, ..guess.clone() };
            let tried = try_side_questions(screen.program, try_moves(screen.program, &guess)?)?;
            if tried.score.is_perfect() || tried.score.has_landed_all() {
                return Ok(Some(tried.conventions));
            }
        }
    }
    Ok(None)
}

/// The conventions under which the screen offers exactly the legal first moves.
fn guesses_that_fit(screen: &TrialScreen) -> Vec<IoConventions> {
    let mut guesses = Vec::new();
    for candidate in screen.candidates.iter().take(MOST_CANDIDATES) {
        let legend = &screen.first_legends(candidate)[0];
        for plain in screen.guesses(&Notation::row_and_column(), &candidate.layout, legend) {
            let boards = read_boards(&screen.pages, &plain.legend, &plain.layout);
            let Some(printed) = boards.last() else { continue };
            let board = printed.to_board(|_| None);
            let legal = screen.kind.legal_moves(&board, Side::Black);
            for guess in with_each_list(&plain) {
                let offered = guess.offered_moves(&screen.pages, &board, Side::Black);
                let are_legal = offered.iter().all(|offer| legal.contains(&offer.square));
                if offered.len() > 1 && offered.len() == legal.len() && are_legal {
                    guesses.push(guess);
                }
            }
        }
    }
    guesses
}

/// The `plain` conventions with each kind of list, and each way in which a list may name a square.
fn with_each_list(plain: &IoConventions) -> Vec<IoConventions> {
    let mut guesses = Vec::new();
    for place in OFFER_PLACES {
        let notations = match place {
            OfferPlace::OnBoard => vec![Notation::row_and_column()],
            _ => Notation::for_lists(),
        };
        for notation in notations {
            for first_key in FIRST_KEYS {
                let move_list = Some(OfferFormat { place, first_key });
                let notation = notation.clone();
                guesses.push(IoConventions { move_list, notation, ..plain.clone() });
            }
        }
    }
    guesses
}
