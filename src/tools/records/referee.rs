//! Replays what a record says, and refuses what the rules do not allow.

use super::claim::Claim;
use super::errors::{BadRecord, Cause};
use super::record::{Assumed, Record};
use super::rules::{Named, named_rule};
use super::writing::is_variation;
use crate::basics::reading::MoveOrPass;
use crate::basics::{Ending, Game, GameInfo, History, Side, Square};
use crate::gomoku::{self, Gomoku};
use crate::reversi::Reversi;
use crate::reversi::rules::{final_lead, get_score};

/// A game that has been read.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Found {
    pub record: Record,
    /// The moves of its first variation, from the start of the game.
    pub variation: Option<Vec<Square>>,
    pub info: GameInfo,
    /// The line on which it starts.
    pub line: usize,
    /// Something in the record that was not followed, and that its reader should know of.
    pub warning: Option<BadRecord>,
}

/// A game in a file, good or bad.
pub(crate) type Read = Result<Found, BadRecord>;

/// A game that records are kept of.
pub(super) trait Recorded: Game<Move = Square, Illegal: Into<Cause>> {
    fn record(history: History<Self>) -> Record;
    /// The final score, if this game has one and it does not give black this `lead`.
    fn score_unless(&self, lead: i32) -> Option<(usize, usize)>;
}

impl Recorded for Reversi {
    fn record(history: History<Reversi>) -> Record {
        Record::Reversi(history)
    }

    /// Some records give the empty squares to the winner, and some do not.
    fn score_unless(&self, lead: i32) -> Option<(usize, usize)> {
        let board = self.board();
        let fits = [final_lead(board, Side::Black), get_score(board, Side::Black)].contains(&lead);
        (!fits).then(|| (board.count(Side::Black), board.count(Side::White)))
    }
}

impl Recorded for Gomoku {
    fn record(history: History<Gomoku>) -> Record {
        Record::Gomoku(history)
    }

    fn score_unless(&self, _: i32) -> Option<(usize, usize)> {
        None
    }
}

/// A game that is being read.
#[derive(Clone)]
pub(super) struct Referee<G: Game> {
    pub history: History<G>,
    pub info: GameInfo,
    variation: Option<Vec<Square>>,
    /// The side whose forced pass the record may mention next. It may also leave it out.
    passer: Option<Side>,
    warning: Option<BadRecord>,
}

impl<G: Recorded> Referee<G> {
    pub fn new(start: G) -> Referee<G> {
        Referee {
            passer: start.passed(),
            history: History::new(start),
            info: GameInfo::default(),
            variation: None,
            warning: None,
        }
    }

    /// A referee for a variation, which starts after this game's first `count` moves.
    pub fn branch(&self, count: usize) -> Referee<G> {
        let mut branch = Referee::new(self.history.start().clone());
        branch.history = self.history.up_to(count);
        branch.passer = branch.history.now().passed();
        branch
    }

    /// Keeps the moves of a branch as this game's variation, unless they only repeat the game.
    pub fn keep_variation(&mut self, branch: &Referee<G>) {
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
    pub fn take(
        &mut self,
        line: usize,
        side: Option<Side>,
        deed: Result<MoveOrPass, impl Into<Cause>>,
    ) -> Result<(), BadRecord> {
        let move_number = Some(self.history.moves().len() + 1);
        let done = deed.map_err(Into::into).and_then(|deed| match (deed, self.history.ended) {
            // People play on when nobody notices the forbidden point.
            (_, Some(Ending::Forbidden(_, square))) => {
                self.warn(Cause::PlayedOn(square), line);
                Ok(())
            }
            (MoveOrPass::Play(square), _) => self.play(side, square),
            (MoveOrPass::Pass, _) => self.pass(side),
        });
        done.map_err(|cause| BadRecord { line, move_number, cause })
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
            played => played?,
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
        let (passer, turn) = (self.passer.take(), self.history.now().turn());
        let side = side.or(passer).unwrap_or(turn);
        if passer == Some(side) || self.is_over() {
            Ok(())
        } else if side == turn {
            Err(Cause::NeedlessPass(side))
        } else {
            Err(Cause::OutOfTurn(side))
        }
    }

    /// Takes the result that is `written` on a line. It ends a game that its moves have not
    /// ended. Otherwise the moves stand, and it must agree with them.
    pub fn take_result(&mut self, line: usize, written: &str, claim: Claim) {
        let written = || written.trim().to_owned();
        match (claim, self.history.outcome()) {
            (Claim::Ended(ending, _), None) => self.history.ended = Some(ending),
            (Claim::Ended(ending, _), Some(outcome)) if ending.outcome() != outcome => {
                self.warn(Cause::OtherWinner(written(), outcome), line);
            }
            (Claim::Ended(_, Some(lead)), Some(_)) if self.history.ended.is_none() => {
                if let Some((black, white)) = self.history.now().score_unless(lead) {
                    self.warn(Cause::OtherScore(written(), black, white), line);
                }
            }
            (Claim::Unreadable, None) => self.warn(Cause::NotAResult(written()), line),
            _ => {}
        }
    }

    /// Only the first warning is kept.
    pub fn warn(&mut self, cause: Cause, line: usize) {
        self.warning.get_or_insert(cause.at(line));
    }

    /// The game, which starts on `line`.
    pub fn finish(self, line: usize) -> Found {
        Found {
            record: G::record(self.history),
            variation: self.variation,
            info: self.info,
            line,
            warning: self.warning,
        }
    }
}

impl Referee<Reversi> {
    /// Tournament Reversi: 8×8, and black starts.
    pub fn usual() -> Referee<Reversi> {
        Referee::new(Reversi::new(Side::Black))
    }
}

impl Referee<Gomoku> {
    /// A game under the rule that is `named` on a line, or else under the assumed one.
    pub fn under(
        start: Gomoku,
        named: Option<(usize, &str)>,
        assumed: &Assumed,
    ) -> Referee<Gomoku> {
        let (line, name) = named.unwrap_or_default();
        let named = named_rule(name);
        let rule = match named {
            Named::Rule(rule) => rule,
            _ => assumed.gomoku.as_ref().map(Gomoku::rule).unwrap_or_default(),
        };
        let mut referee = Referee::new(start.under(rule));
        if named == Named::Unknown {
            referee.warn(Cause::OtherRule(name.trim().to_owned(), rule), line);
        }
        referee
    }
}
