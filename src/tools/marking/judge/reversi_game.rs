//! Refereeing one game of Reversi.

use std::collections::HashSet;

use super::endings::{End, ending, stalled, words};
use super::exam::Exam;
use super::flips::wrong_board;
use super::opponent::Opponent;
use super::passes::{Passer, Passing};
use super::plans::Plan;
use super::proof::Fault;
use super::winner::Closings;
use crate::basics::{Board, Side, Square};
use crate::tools::marking::drive::{State, Table};
use crate::tools::marking::follow::{Kind, Sequel, after, can_move, could_end, is_over, pieces};

/// What one game hands on to the next.
pub(super) struct Notes {
    /// For each [`Passer`].
    pub passing: [Passing; 2],
    /// The words that the program uses while a game goes on. Any other may announce its end.
    pub words: HashSet<String>,
    pub opponent: Opponent,
    pub passes: usize,
    pub closings: Closings,
}

pub(super) struct Referee<'a, 'b> {
    pub exam: &'b Exam<'a>,
    pub notes: &'b mut Notes,
    pub table: &'b mut Table<'a>,
    /// Who passed last, until a move has been seen to follow.
    pub passer: Option<Passer>,
}

impl Referee<'_, '_> {
    /// Plays a game to its end, or until `most_lines` have been typed.
    pub fn play(&mut self, plan: Plan, most_lines: usize) -> End {
        let near = self.table.board.size() / 2 - 1;
        let (mut is_mirrored, mut may_swap) = (false, true);
        while self.table.run.typed.len() < most_lines && !self.exam.is_long_overdue() {
            let board = &self.table.board;
            if pieces(board) == 4 {
                is_mirrored = board.at(Square::new(near, near)) == Some(Side::Black);
            }
            let Some(square) = plan.choose(board, self.table.turn, is_mirrored) else { break };
            let answer = self.table.send(square);
            if std::mem::take(&mut may_swap) && self.table.ignored_first_move(&answer) {
                self.table.swap_sides();
            } else if let Err(end) = self.follow(square) {
                return end;
            }
        }
        End::Dropped
    }

    /// Follows what comes of the move just typed, until it is a person's turn again.
    fn follow(&mut self, square: Square) -> Result<(), End> {
        let mine = after(&self.table.board, square, self.table.turn);
        // While the program lags behind the game: how far it has come, and the lines yet to try.
        let mut lag: Option<(Board, Fault, Vec<String>)> = None;
        // How many boards it had shown when the latest line was typed.
        let mut boards_before = 0;
        loop {
            let (table, answer) = (&*self.table, self.table.answer());
            let has_retyped = lag.as_ref().is_some_and(|lag| lag.2.is_empty());
            let goes_on = table.state().is_listening() && !answer.has_restarted;
            let sequels = answer.boards.iter().map(|seen| table.sequel(square, seen));
            let mut sequels: Vec<Sequel> = sequels.collect();
            if let Some(last) = sequels.iter().find(|it| it.wrong == 0 && is_over(&it.board)) {
                self.notes.opponent.saw(&last.replies);
                return Err(self.ending(&last.board, lag.is_some()));
            }
            let sequel = sequels.pop();
            if answer.is_garbled || sequel.as_ref().is_some_and(|it| it.is_unsure) {
                return Err(End::Dropped);
            }
            let shown = match sequel.filter(|sequel| sequel.wrong == 0) {
                Some(sequel) if goes_on && !sequel.is_unfinished => {
                    self.accept(sequel, !has_retyped);
                    return Ok(());
                }
                Some(sequel) => Some(sequel),
                None if answer.boards.last().is_none_or(|seen| seen.agrees_with(&table.board)) => {
                    None
                }
                None => {
                    let fault = wrong_board(self.exam, table, square, &answer.boards);
                    return Err(fault.map_or(End::Dropped, |fault| End::Wrong(fault, self.passer)));
                }
            };
            let other_passes = shown.is_none() && !can_move(&mine, !table.turn) && !is_over(&mine);
            // After a pass, the move may have been taken for the Enter that the program was waiting for.
            let was_heard = self.passer.is_none() || has_retyped;
            if goes_on && answer.boards.len() == boards_before && other_passes && was_heard {
                // Some programs show a board only to a side that can move.
                let unseen = Sequel {
                    board: mine,
                    replies: Vec::new(),
                    is_unfinished: false,
                    wrong: 0,
                    is_unsure: false,
                };
                self.accept(unseen, false);
                return Ok(());
            }
            let reached = shown.as_ref().map_or(&mine, |sequel| &sequel.board).clone();
            let awaits_computer = shown
                .as_ref()
                .map_or(table.computer().is_some() && can_move(&mine, Side::White), |it| {
                    it.is_unfinished
                });
            let may_pass = awaits_computer && may_have_to_pass(&reached);
            let fault =
                stalled(self.exam, table, square, &reached, shown.is_some(), self.passer.is_some());
            if may_pass && goes_on {
                self.passer = Some(Passer::Person);
            }
            let has_typed_more = lag.is_some();
            if lag.as_ref().is_none_or(|lag| lag.0 != reached) {
                let pass =
                    self.notes.passing[Passer::Person as usize].line.clone().filter(|_| may_pass);
                let again = Some(if shown.is_none() {
                    self.table.habits.write(square)
                } else {
                    String::new()
                });
                let lines = [again, Some(String::new()), pass].into_iter().flatten().collect();
                lag = Some((reached.clone(), fault.clone(), lines));
            }
            let Some((_, first_fault, lines)) = &mut lag else { return Err(End::Dropped) };
            if let Some(line) = lines.pop().filter(|_| goes_on) {
                boards_before = answer.boards.len();
                self.table.enter_as_move(&line, awaits_computer);
                continue;
            }
            let state = self.table.state();
            let may_be_thinking = (*state == State::Stuck && !has_typed_more)
                || (*state == State::Quiet && !may_pass);
            let has_left = matches!(state, State::Ended(_)) || answer.has_restarted;
            return Err(if is_over(&reached) {
                self.ending(&reached, has_typed_more)
            } else if awaits_computer && may_be_thinking {
                End::Dropped
            } else if awaits_computer
                && could_end(&reached, Side::White)
                && (has_typed_more || has_left)
            {
                End::Right(None)
            } else {
                End::Wrong(if has_left { fault } else { first_fault.clone() }, self.passer)
            });
        }
    }

    fn ending(&mut self, board: &Board, has_typed_more: bool) -> End {
        let passing = &self.notes.passing[Passer::Person as usize];
        ending(self.exam, self.table, board, passing, &self.notes.words, has_typed_more)
    }

    /// Takes the game on to a person's next turn. `was_smooth` if the move showed at the first try.
    fn accept(&mut self, sequel: Sequel, was_smooth: bool) {
        if let Some(passer) = self.passer.take().filter(|_| was_smooth) {
            self.notes.passing[passer as usize].is_settled = true;
        }
        self.notes.words.extend(words(self.table));
        self.notes.opponent.saw(&sequel.replies);
        let other_passes = match self.table.computer() {
            Some(_) => sequel.replies.is_empty(),
            None => !can_move(&sequel.board, !self.table.turn),
        };
        self.table.advance(sequel.board);
        if other_passes {
            let passer =
                if self.table.habits.has_computer { Passer::Computer } else { Passer::Person };
            if let Some(line) = &self.notes.passing[passer as usize].line {
                self.table.enter_as_move(line, false);
            }
            self.passer = Some(passer);
        } else if sequel.replies.len() > 1 {
            self.passer = Some(Passer::Person);
        }
        self.notes.passes += usize::from(other_passes) + sequel.replies.len().saturating_sub(1);
    }
}

/// Whether the person must pass on `board`, or may have to after the computer's next move.
fn may_have_to_pass(board: &Board) -> bool {
    let replies = Kind::Reversi.moves(board, Side::White);
    let boards = replies.into_iter().map(|square| after(board, square, Side::White));
    boards.chain([board.clone()]).any(|board| !can_move(&board, Side::Black))
}
