//! Replays what a record says, and refuses what the rules do not allow.

use super::errors::{BadRecord, Cause};
use super::record::{AnyHistory, Assumed};
use super::result::StatedResult;
use super::rule_names::{RuleName, named_rule};
use super::writing::is_variation;
use crate::basics::reading::{MoveOrPass, NotAMove};
use crate::basics::{Ending, Game, GameInfo, History, Numbering, Side, Square};
use crate::gomoku::{self, Gomoku};
use crate::reversi::Reversi;
use crate::reversi::rules::{final_lead, get_score};

/// A game that has been read.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct ParsedGame {
    pub record: AnyHistory,
    /// The moves of its first variation, from the start of the game.
    pub variation: Option<Vec<Square>>,
    pub info: GameInfo,
    /// The line on which the game starts.
    pub line: usize,
    /// Something in the record that was not followed, and that its reader should know of.
    pub warning: Option<BadRecord>,
}

/// A game in a file, good or bad.
pub(crate) type ParseResult = Result<ParsedGame, BadRecord>;

/// A game that records are kept of.
pub(super) trait RecordedGame: Game<Move = Square, Illegal: Into<Cause>> {
    fn into_any(history: History<Self>) -> AnyHistory;

    /// Black's and white's final score, if the game has one that contradicts black's stated `lead`.
    fn contradicting_score(&self, lead: i32) -> Option<(usize, usize)>;
}

impl RecordedGame for Reversi {
    fn into_any(history: History<Reversi>) -> AnyHistory {
        AnyHistory::Reversi(history)
    }

    /// Some records give the empty squares to the winner, and some do not.
    fn contradicting_score(&self, lead: i32) -> Option<(usize, usize)> {
        let board = self.board();
        if lead == final_lead(board, Side::Black) || lead == get_score(board, Side::Black) {
            return None;
        }
        Some((board.count(Side::Black), board.count(Side::White)))
    }
}

impl RecordedGame for Gomoku {
    fn into_any(history: History<Gomoku>) -> AnyHistory {
        AnyHistory::Gomoku(history)
    }

    fn contradicting_score(&self, _: i32) -> Option<(usize, usize)> {
        None
    }
}

/// A game that is being read. Every move that a reader finds goes through here to the rules.
#[derive(Clone)]
pub(super) struct RecordReferee<G: Game> {
    pub history: History<G>,
    pub info: GameInfo,
    variation: Option<Vec<Square>>,
    /// The side whose forced pass the record may mention next. A record may also leave it out.
    passer: Option<Side>,
    warning: Option<BadRecord>,
}

impl<G: RecordedGame> RecordReferee<G> {
    pub fn new(start: G) -> RecordReferee<G> {
        RecordReferee {
            passer: start.passed(),
            history: History::new(start),
            info: GameInfo::default(),
            variation: None,
            warning: None,
        }
    }

    /// A referee for a variation, which starts after this game's first `count` moves.
    pub fn branch(&self, count: usize) -> RecordReferee<G> {
        let mut branch = RecordReferee::new(self.history.start().clone());
        branch.history = self.history.up_to(count);
        branch.passer = branch.history.now().passed();
        branch
    }

    /// Keeps the moves of a branch as this game's variation, unless they only repeat the game.
    pub fn keep_variation(&mut self, branch: &RecordReferee<G>) {
        if is_variation(branch.history.moves(), &self.history) {
            self.variation = Some(branch.history.moves().to_vec());
        }
    }

    /// The side whose entry comes next in a record that writes every pass.
    pub fn next_to_write(&self) -> Side {
        self.passer.unwrap_or(self.history.now().turn())
    }

    pub fn is_over(&self) -> bool {
        self.history.outcome().is_some()
    }

    /// Takes one entry of a record: its line, its colour if it states one, and what it was read as.
    /// An entry that could not be read is passed in too, so that its error gets the move's number.
    pub fn take_move(
        &mut self,
        line: usize,
        side: Option<Side>,
        entry: Result<MoveOrPass, impl Into<Cause>>,
    ) -> Result<(), BadRecord> {
        let move_number = Some(self.history.moves().len() + 1);
        let fault = |cause| BadRecord { line, move_number, cause };
        let entry = entry.map_err(|bad| fault(bad.into()))?;
        if let Some(Ending::Forbidden(_, square)) = self.history.ended {
            // People play on when nobody notices the forbidden point.
            self.warn(Cause::PlayedOn(square), line);
            return Ok(());
        }
        match entry {
            MoveOrPass::Play(square) => self.play(side, square).map_err(fault),
            MoveOrPass::Pass => self.pass(side).map_err(fault),
        }
    }

    fn play(&mut self, side: Option<Side>, square: Square) -> Result<(), Cause> {
        let turn = self.history.now().turn();
        if side == Some(!turn) && !self.is_over() {
            return Err(Cause::OutOfTurn(!turn));
        }
        match self.history.play(square).map_err(Into::into) {
            Err(Cause::Gomoku(gomoku::Illegal::Forbidden(..))) => {
                self.history.ended = Some(Ending::Forbidden(turn, square));
            }
            Err(cause) => return Err(cause),
            Ok(()) => {}
        }
        self.passer = self.history.now().passed();
        Ok(())
    }

    /// In Renju a pass is a move. Elsewhere a side passes only when it has no move, and once the
    /// game is over, neither side has one.
    fn pass(&mut self, side: Option<Side>) -> Result<(), Cause> {
        if let Some(pass) = self.history.now().pass_move() {
            return if self.is_over() { Ok(()) } else { self.play(side, pass) };
        }
        let passer = self.passer.take();
        let turn = self.history.now().turn();
        let side = side.or(passer).unwrap_or(turn);
        if passer == Some(side) || self.is_over() {
            Ok(())
        } else if side == turn {
            Err(Cause::NeedlessPass(side))
        } else {
            Err(Cause::OutOfTurn(side))
        }
    }

    /// Takes the result that is `written` on a line. The result ends a game that its moves have
    /// not ended. Otherwise the moves stand, and a result that contradicts them gets a warning.
    pub fn take_result(&mut self, line: usize, written: &str, stated: StatedResult) {
        let written = written.trim().to_owned();
        let Some(outcome) = self.history.outcome() else {
            match stated {
                StatedResult::Ended(ending, _) => self.history.ended = Some(ending),
                StatedResult::Unreadable => self.warn(Cause::NotAResult(written), line),
                StatedResult::Open => {}
            }
            return;
        };
        let StatedResult::Ended(ending, lead) = stated else { return };
        if ending.outcome() != outcome {
            self.warn(Cause::OtherWinner(written, outcome), line);
        } else if let (Some(lead), None) = (lead, self.history.ended) {
            if let Some((black, white)) = self.history.now().contradicting_score(lead) {
                self.warn(Cause::OtherScore(written, black, white), line);
            }
        }
    }

    /// Only the first warning is kept.
    pub fn warn(&mut self, cause: Cause, line: usize) {
        self.warning.get_or_insert(cause.at(line));
    }

    /// The game, which starts on `line`.
    pub fn finish(self, line: usize) -> ParsedGame {
        ParsedGame {
            record: G::into_any(self.history),
            variation: self.variation,
            info: self.info,
            line,
            warning: self.warning,
        }
    }
}

impl RecordReferee<Reversi> {
    /// Tournament Reversi: 8×8, and black starts.
    pub fn for_usual_reversi() -> RecordReferee<Reversi> {
        RecordReferee::new(Reversi::new(Side::Black))
    }
}

impl RecordReferee<Gomoku> {
    /// A game under the rule that is `named` on a line, or else under the assumed one.
    pub fn for_gomoku(
        start: Gomoku,
        named: Option<(usize, &str)>,
        assumed: &Assumed,
    ) -> RecordReferee<Gomoku> {
        let (line, name) = named.unwrap_or_default();
        let named = named_rule(name);
        let rule = match named {
            RuleName::Rule(rule) => rule,
            RuleName::Nothing | RuleName::Unknown => assumed.rule(),
        };
        let mut referee = RecordReferee::new(start.under(rule));
        if named == RuleName::Unknown {
            referee.warn(Cause::OtherRule(name.trim().to_owned(), rule), line);
        }
        referee
    }
}

/// Turns over an entry of a record whose rows count from the bottom: on 15×15, `a1` becomes `a15`.
pub(super) fn with_rows_from_bottom(
    entry: Result<MoveOrPass, NotAMove>,
    size: u8,
) -> Result<MoveOrPass, Cause> {
    let MoveOrPass::Play(square) = entry? else { return Ok(MoveOrPass::Pass) };
    if square.row >= size || square.column >= size {
        return Err(Cause::NotOnBoard(Numbering::Club.write(square)));
    }
    Ok(MoveOrPass::Play(Square::new(size - 1 - square.row, square.column)))
}
