//! Refereeing one game of Reversi.

use std::collections::HashSet;

use super::exam::{Exam, stopped};
use super::flips::wrong_board;
use super::opponent::Opponent;
use super::passes::{Passer, Passing};
use super::plans::Plan;
use super::proof::Fault;
use crate::basics::{Board, Side, Square, tr};
use crate::class::drive::{State, Table};
use crate::class::follow::{Kind, Sequel, after, can_move, could_end, is_over};

/// How a game came out.
pub(super) enum End {
    /// It ended where it should, on this board or one that was not shown.
    Right(Option<Board>),
    /// It is over, but whether the program knows cannot be told until its way of passing is known.
    Undecided,
    /// It could not be followed, or reached the limit on its length.
    Dropped,
    /// With who had just passed, in which case the marker may have typed the wrong thing.
    Wrong(Fault, Option<Passer>),
}

/// What one game hands on to the next.
pub(super) struct Notes {
    /// For each [`Passer`].
    pub passing: [Passing; 2],
    /// The words that the program uses while a game goes on. Any other may announce its end.
    pub words: HashSet<String>,
    pub opponent: Opponent,
    pub passes: usize,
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
            if board.count(Side::Black) + board.count(Side::White) == 4 {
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
        loop {
            let (table, answer) = (&*self.table, self.table.answer());
            let has_retyped = lag.as_ref().is_some_and(|lag| lag.2.is_empty());
            let goes_on = table.state().is_listening() && !answer.has_restarted;
            let sequels = answer.boards.iter().map(|seen| table.sequel(square, seen));
            let mut sequels: Vec<Sequel> = sequels.collect();
            if let Some(last) = sequels.iter().find(|it| it.wrong == 0 && is_over(&it.board)) {
                self.notes.opponent.saw(&last.replies);
                return Err(self.ending(&last.board.clone(), lag.is_some()));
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
            let other_passes = !can_move(&mine, !table.turn) && !is_over(&mine);
            // After a pass, the move may have been taken for the Enter that the program was waiting for.
            let was_heard = self.passer.is_none() || has_retyped;
            if goes_on && answer.boards.is_empty() && other_passes && was_heard {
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
            let fault = self.fault(square, &reached, shown.is_some(), answer.has_restarted);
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
                self.table.enter_as_move(&line, awaits_computer);
                continue;
            }
            let state = self.table.state();
            let has_left = matches!(state, State::Ended(_)) || answer.has_restarted;
            return Err(if is_over(&reached) {
                self.ending(&reached, has_typed_more)
            } else if awaits_computer && *state == State::Stuck && !has_typed_more {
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

    /// Takes the game on to a person's next turn. `was_smooth` if the move showed at the first try.
    fn accept(&mut self, sequel: Sequel, was_smooth: bool) {
        if let Some(passer) = self.passer.take_if(|_| was_smooth) {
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

    /// Why the game does not go on from `reached`, after a move on `square`.
    fn fault(&self, square: Square, reached: &Board, is_shown: bool, has_restarted: bool) -> Fault {
        let (locale, name, state) = (self.exam.locale, self.exam.name(square), self.table.state());
        let did = stopped(state, locale);
        let is_blocked = [Side::Black, Side::White].iter().any(|&side| !can_move(reached, side));
        let is_at_pass = self.passer.is_some() || is_blocked;
        let cause = match state {
            _ if has_restarted || matches!(state, State::Ended(_)) => match is_at_pass {
                true => tr!(
                    locale,
                    "the game ends at a pass, though a move is left: it ends only when neither side can move, so every move must clear a count of passes",
                    "一方停着时对局就结束了，但还有棋可下：双方都无子可下才算终局，所以任何一方落子后都要把停着计数清零"
                ),
                false => tr!(
                    locale,
                    "the game ends at {name}, though a move is left",
                    "下到 {name} 时对局就结束了，但还有棋可下"
                ),
            },
            State::Waiting | State::Quiet => match (is_at_pass, is_shown) {
                (true, _) => tr!(
                    locale,
                    "the game does not go on when a side has no move: that side must pass (if a pass is typed, give --pass)",
                    "一方无子可下时对局无法继续：这一方应当停着（如果停着需要输入，请用 --pass 指定）"
                ),
                (false, true) => tr!(
                    locale,
                    "after {name} the computer does not play, though it can: its search overlooks a legal move",
                    "下 {name} 之后电脑有棋可下却没有下：查找合法着法时有遗漏"
                ),
                (false, false) => tr!(
                    locale,
                    "the legal move {name} is refused: the test of a move leaves out a direction or an edge",
                    "合法的着法 {name} 被拒绝了：判断着法时漏掉了某个方向或者边线"
                ),
            },
            _ if is_at_pass => tr!(
                locale,
                "when a side has no move it {did}: that side must pass",
                "一方无子可下时程序{did}：这一方应当停着"
            ),
            _ => tr!(
                locale,
                "after the legal move {name} it {did}: a line may run on past the edge of the board",
                "下了合法的着法 {name} 之后程序{did}：查找时可能越过了棋盘边界"
            ),
        };
        Fault::at(self.table, cause, reached, locale)
    }

    /// The game is over on `board`: does the program know? `has_typed_more` if it was sent lines
    /// after the last move, which it may take as it likes.
    fn ending(&mut self, board: &Board, has_typed_more: bool) -> End {
        let (locale, did) = (self.exam.locale, stopped(self.table.state(), self.exam.locale));
        let cause = tr!(
            locale,
            "when neither side can move it {did}: the game ends then, even if the board is not full",
            "双方都无子可下时程序{did}：即使棋盘没有下满，这时也应当结束对局"
        );
        let fault = Fault::at(self.table, cause, board, locale);
        let has_news = |table: &Table| words(table).any(|word| !self.notes.words.contains(&word));
        let is_asking = |table: &Table| {
            table.state().is_listening() && !table.answer().has_restarted && !has_news(table)
        };
        let is_own_doing = !has_typed_more && self.table.habits.enters == 0;
        let passing = &self.notes.passing[Passer::Person as usize];
        match self.table.state() {
            State::Flooding | State::Stuck | State::Crashed(_) if is_own_doing => {
                return End::Wrong(fault, None);
            }
            _ if !is_asking(self.table) => return End::Right(Some(board.clone())),
            _ if !passing.is_settled => return End::Undecided,
            _ => {}
        }
        // Where passes are typed, it may take one from each side to end the game.
        let (pass, square) = (passing.line.clone().unwrap_or_default(), Square::new(0, 0));
        for line in [&pass, &pass, &pass, &self.table.habits.write(square)] {
            self.table.enter_as_move(line, false);
        }
        if is_asking(self.table) {
            End::Wrong(fault, None)
        } else {
            End::Right(Some(board.clone()))
        }
    }
}

/// Whether the person must pass on `board`, or may have to after the computer's next move.
fn may_have_to_pass(board: &Board) -> bool {
    let replies = Kind::Reversi.moves(board, Side::White);
    let boards = replies.into_iter().map(|square| after(board, square, Side::White));
    boards.chain([board.clone()]).any(|board| !can_move(&board, Side::Black))
}

/// The words of a table's present answer. Squares, numbers and rows of discs are not words.
pub(super) fn words(table: &Table) -> impl Iterator<Item = String> {
    let is_disc = |letter: char| {
        let symbols = [Side::Black, Side::White].map(|side| table.habits.legend.symbol(side));
        symbols.iter().flatten().any(|symbol| symbol.contains(letter))
    };
    let is_word = move |word: &String| word.len() > 1 && !word.chars().all(is_disc);
    let split = |line: String| {
        line.split(|it: char| !it.is_alphabetic()).map(String::from).collect::<Vec<_>>()
    };
    table.said().flat_map(split).filter(is_word)
}
