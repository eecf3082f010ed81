//! `Opponent:` naming the method by which a program's computer chooses its moves.
//!
//! The computer's moves in the test games are noted. Each known method then values the legal moves
//! of the same positions, and is named if the computer always played one of its best.

use super::verdict::CheckVerdict;
use crate::basics::{Board, Direction, Locale, Outcome, Phrase, phrase, tr};
use crate::gomoku::classic::{Run, score};
use crate::reversi::Reversi;
use crate::reversi::classic::candidates;
use crate::reversi::rules::get_score;
use crate::tools::marking::expected_board::ComputerMove;
use crate::tools::marking::rules::{COMPUTER, MarkedGame, after_flips, edge_count, piece_count};

/// Fewer choices than this could fit a method by luck.
const FEWEST_CHOICES: usize = 12;
/// With fewer choices than this, not even a strong preference shows in the test for randomness.
const FEWEST_FOR_RANDOM: usize = 16;
/// More moves than this add nothing, unless they come later in a game than all the others.
const MOST_MOVES: usize = 300;

/// A way to choose moves that students often write.
struct KnownMethod {
    /// The value of each legal move, by row and then column. The highest is played.
    values: fn(&Board) -> Vec<i64>,
    name: Phrase,
}

const REVERSI_METHODS: [KnownMethod; 3] = [
    KnownMethod {
        values: |board| classic_reversi_values(board, 0),
        name: phrase!("the classic opponent", "经典对手"),
    },
    KnownMethod {
        values: |board| classic_reversi_values(board, i32::MIN),
        name: phrase!("the classic opponent without its floor at 0", "去掉了 0 下限的经典对手"),
    },
    KnownMethod {
        values: greedy_values,
        name: phrase!("greedy: it flips the most discs", "贪心：每步翻转最多的棋子"),
    },
];

const GOMOKU_METHODS: [KnownMethod; 2] = [
    KnownMethod {
        values: classic_gomoku_values,
        name: phrase!("the classic opponent", "经典对手"),
    },
    KnownMethod {
        values: original_gomoku_values,
        name: phrase!(
            "the classic opponent with the original's fault: it scores a run of five or more as 0",
            "经典对手，但带有原程序的错误：五子及以上的连子得 0 分"
        ),
    },
];

fn known_methods(kind: MarkedGame) -> &'static [KnownMethod] {
    match kind {
        MarkedGame::Reversi => &REVERSI_METHODS,
        MarkedGame::Gomoku => &GOMOKU_METHODS,
    }
}

/// What a program's computer has been seen to do.
#[derive(Debug, Default)]
pub(crate) struct OpponentLog {
    moves: Vec<ComputerMove>,
    won: usize,
    drawn: usize,
    lost: usize,
}

impl OpponentLog {
    /// Notes the computer's answer to one move. Several moves running are left out, since their
    /// order is only a guess.
    pub(super) fn add_replies(&mut self, replies: &[ComputerMove]) {
        let [reply] = replies else { return };
        let pieces = piece_count(&reply.board_before);
        let is_latest = self.moves.iter().all(|old| piece_count(&old.board_before) < pieces);
        if (self.moves.len() < MOST_MOVES || is_latest) && !self.moves.contains(reply) {
            self.moves.push(reply.clone());
        }
    }

    pub(super) fn add_result(&mut self, outcome: Outcome) {
        match outcome {
            Outcome::Win(COMPUTER) => self.won += 1,
            Outcome::Win(_) => self.lost += 1,
            Outcome::Draw => self.drawn += 1,
        }
    }

    fn finished_games(&self) -> usize {
        self.won + self.drawn + self.lost
    }

    pub fn verdict(&self, kind: MarkedGame, locale: Locale) -> CheckVerdict {
        let choices = self.choices(kind);
        if choices.len() < FEWEST_CHOICES {
            let words = tr!(locale, "too few of its moves were seen", "看到的电脑着法太少");
            CheckVerdict::Unknown(self.with_results(words, locale))
        } else if let Some(name) = name_method(kind, &choices, locale) {
            CheckVerdict::Pass(self.with_results(name, locale))
        } else if looks_random(kind, &choices) {
            CheckVerdict::Pass(self.with_results(tr!(locale, "random", "随机落子"), locale))
        } else {
            let words = tr!(locale, "a method of its own", "自己设计的算法");
            CheckVerdict::Unknown(self.with_results(words, locale))
        }
    }

    fn with_results(&self, words: String, locale: Locale) -> String {
        if self.finished_games() == 0 {
            return words;
        }
        let OpponentLog { won, drawn, lost, .. } = self;
        tr!(
            locale,
            "{words}; in the test games it won {won}, drew {drawn} and lost {lost}",
            "{words}；测试对局中 {won} 胜 {drawn} 和 {lost} 负"
        )
    }

    /// The moves that were not forced.
    fn choices(&self, kind: MarkedGame) -> Vec<ComputerChoice<'_>> {
        let mut choices = Vec::new();
        for ComputerMove { board_before, square } in &self.moves {
            let legal_moves = kind.legal_moves(board_before, COMPUTER);
            let Some(index) = legal_moves.iter().position(|legal| legal == square) else {
                continue;
            };
            if legal_moves.len() > 1 {
                choices.push(ComputerChoice { board: board_before, index });
            }
        }
        choices
    }
}

/// A position with more than one legal move, and the move that was played.
struct ComputerChoice<'a> {
    board: &'a Board,
    /// The place of that move among the legal moves.
    index: usize,
}

impl ComputerChoice<'_> {
    /// Where the move played stands among `values`, from -1 for the lowest to 1 for the highest.
    fn rank(&self, values: &[i64]) -> f64 {
        let Some(&played) = values.get(self.index) else { return 0.0 };
        let lower = values.iter().filter(|&&value| value < played).count();
        let higher = values.iter().filter(|&&value| value > played).count();
        (lower as f64 - higher as f64) / values.len() as f64
    }
}

/// How well a method explains the computer's choices.
enum MethodFit {
    /// The computer always played the first of the method's best moves.
    Exact,
    /// The computer always played one of the method's best moves.
    OtherTieBreak,
    Misfit,
}

fn fit(method: &KnownMethod, choices: &[ComputerChoice]) -> MethodFit {
    let mut fit = MethodFit::Exact;
    for choice in choices {
        let values = (method.values)(choice.board);
        let Some(played) = values.get(choice.index) else { return MethodFit::Misfit };
        if values.iter().any(|value| value > played) {
            return MethodFit::Misfit;
        }
        if values[..choice.index].contains(played) {
            fit = MethodFit::OtherTieBreak;
        }
    }
    fit
}

fn name_method(kind: MarkedGame, choices: &[ComputerChoice], locale: Locale) -> Option<String> {
    if choices.iter().all(|choice| choice.index == 0) {
        return Some(tr!(locale, "it plays the first legal square", "总是下在第一个合法的位置"));
    }
    let mut near_fits = Vec::new();
    for method in known_methods(kind) {
        let name = (method.name)(locale);
        match fit(method, choices) {
            MethodFit::Exact => return Some(name),
            MethodFit::OtherTieBreak => near_fits.push(name),
            MethodFit::Misfit => {}
        }
    }
    let name = near_fits.first()?;
    Some(tr!(locale, "{name}, with another tie-break", "{name}，但同分时的取舍不同"))
}

/// Whether the moves played rank in the middle by every measure: nearness to the edges, the order
/// of the squares, and each known method's values.
fn looks_random(kind: MarkedGame, choices: &[ComputerChoice]) -> bool {
    // `rand` gives the same numbers in every game of Gomoku, which would look like a preference.
    // So each move number counts once.
    let mut sample: Vec<&ComputerChoice> = Vec::new();
    for choice in choices {
        let is_repeat =
            sample.iter().any(|earlier| piece_count(earlier.board) == piece_count(choice.board));
        if kind == MarkedGame::Reversi || !is_repeat {
            sample.push(choice);
        }
    }
    let by_edges = |board: &Board| {
        let moves = kind.legal_moves(board, COMPUTER);
        moves.iter().map(|&square| edge_count(square, board.size()) as i64).collect()
    };
    let by_order = |board: &Board| (0..kind.legal_moves(board, COMPUTER).len() as i64).collect();
    sample.len() >= FEWEST_FOR_RANDOM
        && is_unbiased(&sample, &by_edges)
        && is_unbiased(&sample, &by_order)
        && known_methods(kind).iter().all(|method| is_unbiased(&sample, &method.values))
}

/// A z-test: the ranks of random moves add up to within three standard errors of 0.
fn is_unbiased(sample: &[&ComputerChoice], values: &dyn Fn(&Board) -> Vec<i64>) -> bool {
    let mut sum = 0.0;
    let mut sum_of_squares = 0.0;
    for choice in sample {
        let rank = choice.rank(&values(choice.board));
        sum += rank;
        sum_of_squares += rank * rank;
    }
    sum * sum <= 9.0 * sum_of_squares
}

/// The classic opponent keeps the person's best lead small. Any lead below `floor` counts as that.
fn classic_reversi_values(board: &Board, floor: i32) -> Vec<i64> {
    let Ok(game) = Reversi::from_board(board.clone(), COMPUTER) else { return Vec::new() };
    let mut values = Vec::new();
    for candidate in candidates(&game) {
        let lead = match candidate.reply {
            Some((_, lead)) => lead.max(floor),
            None => floor,
        };
        values.push(-i64::from(lead));
    }
    values
}

fn greedy_values(board: &Board) -> Vec<i64> {
    let mut values = Vec::new();
    for square in MarkedGame::Reversi.legal_moves(board, COMPUTER) {
        let after = after_flips(board, square, COMPUTER);
        values.push(i64::from(get_score(&after, COMPUTER)));
    }
    values
}

fn classic_gomoku_values(board: &Board) -> Vec<i64> {
    board.empty_squares().map(|square| i64::from(score(board, square, COMPUTER))).collect()
}

/// The classic opponent as the coursework has it, where a run of five or more scores nothing.
fn original_gomoku_values(board: &Board) -> Vec<i64> {
    let mut values = Vec::new();
    for square in board.empty_squares() {
        let mut value = 0;
        for direction in Direction::LINES {
            let own = Run::through(board, square, direction, COMPUTER);
            let other = Run::through(board, square, direction, !COMPUTER);
            if own.stones < 5 {
                value += i64::from(own.attack());
            }
            if other.stones < 5 {
                value += i64::from(other.defence());
            }
        }
        values.push(value);
    }
    values
}
