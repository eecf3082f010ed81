//! `Opponent:` naming the method by which a program's computer chooses its moves.

use std::cmp::Ordering;

use super::exam::Verdict;
use crate::basics::{Board, Direction, Locale, Phrase, Side, Square, phrase, tr};
use crate::gomoku::classic::{Run, score};
use crate::reversi::Reversi;
use crate::reversi::classic::candidates;
use crate::reversi::rules::get_score;
use crate::tools::marking::follow::{Kind, after, edges};

/// The computer's side.
const OWN: Side = Side::White;
/// Fewer choices than this could fit a method by luck, and more add nothing.
const FEWEST_CHOICES: usize = 12;
const MOST_CHOICES: usize = 300;

/// A way to value the legal moves of a position, in their order by row and then column.
type Values = fn(&Board) -> Vec<i64>;

const REVERSI: [(Values, Phrase); 3] = [
    (|board| two_ply(board, 0), phrase!("the classic opponent", "经典对手")),
    (
        |board| two_ply(board, i32::MIN),
        phrase!("the classic opponent without its floor at 0", "去掉了 0 下限的经典对手"),
    ),
    (most_flips, phrase!("greedy: it flips the most discs", "贪心：每步翻转最多的棋子")),
];
const GOMOKU: [(Values, Phrase); 2] = [
    (
        |board| board.empty_squares().map(|cell| score(board, cell, OWN).into()).collect(),
        phrase!("the classic opponent", "经典对手"),
    ),
    (
        blind_to_long_runs,
        phrase!(
            "the classic opponent with the original's fault: it scores a run of five or more as 0",
            "经典对手，但带有原程序的错误：五子及以上的连子得 0 分"
        ),
    ),
];

/// What the computer has been seen to do.
#[derive(Debug, Default)]
pub(crate) struct Opponent {
    /// Its moves, each with the board that it faced.
    moves: Vec<(Board, Square)>,
    /// For each finished game, how it did against the marker.
    pub(super) results: Vec<Ordering>,
}

impl Opponent {
    pub(super) fn saw(&mut self, replies: &[(Board, Square)]) {
        // Of several moves running, the order is only a guess.
        if replies.len() == 1
            && self.moves.len() < MOST_CHOICES
            && !self.moves.contains(&replies[0])
        {
            self.moves.extend_from_slice(replies);
        }
    }

    pub fn verdict(&self, kind: Kind, locale: Locale) -> Verdict {
        let count = |result| self.results.iter().filter(|&&found| found == result).count();
        let [won, drawn, lost] = [Ordering::Greater, Ordering::Equal, Ordering::Less].map(count);
        let results = tr!(
            locale,
            "in the test games it won {won}, drew {drawn} and lost {lost}",
            "测试对局中 {won} 胜 {drawn} 和 {lost} 负"
        );
        let with_results = |words| match self.results.is_empty() {
            true => words,
            false => tr!(locale, "{words}; {results}", "{words}；{results}"),
        };
        let choices: Vec<Choice> =
            self.moves.iter().filter_map(|it| Choice::new(kind, it)).collect();
        if choices.len() < FEWEST_CHOICES {
            return Verdict::Unknown(with_results(tr!(
                locale,
                "too few of its moves were seen",
                "看到的电脑着法太少"
            )));
        }
        // With no seed, `rand` picks the same squares in every game, which would look like a preference.
        let is_first = |(nth, choice): &(usize, &Choice)| {
            choices[..*nth].iter().all(|it| it.square != choice.square)
        };
        let distinct: Vec<Choice> =
            choices.iter().enumerate().filter(is_first).map(|it| *it.1).collect();
        let sample = if kind == Kind::Gomoku { &distinct } else { &choices };
        let random = || looks_random(kind, sample).then(|| tr!(locale, "random", "随机落子"));
        match method(kind, &choices, locale).or_else(random) {
            Some(method) => Verdict::Pass(with_results(method)),
            None => {
                Verdict::Unknown(with_results(tr!(locale, "a method of its own", "自己设计的算法")))
            }
        }
    }
}

/// A position with more than one legal move, and which of them was played.
#[derive(Clone, Copy)]
struct Choice<'a> {
    board: &'a Board,
    square: Square,
    played: usize,
}

impl Choice<'_> {
    fn new(kind: Kind, (board, square): &(Board, Square)) -> Option<Choice<'_>> {
        let moves = kind.moves(board, OWN);
        let played = moves.iter().position(|other| other == square)?;
        (moves.len() > 1).then_some(Choice { board, square: *square, played })
    }

    /// Where the move played stands among `values`, from -1 for the lowest to 1 for the highest.
    fn rank(&self, values: &[i64]) -> f64 {
        let Some(own) = values.get(self.played) else { return 0.0 };
        values.iter().map(|other| f64::from(own.cmp(other) as i8)).sum::<f64>()
            / values.len() as f64
    }
}

fn method(kind: Kind, choices: &[Choice], locale: Locale) -> Option<String> {
    if choices.iter().all(|choice| choice.played == 0) {
        return Some(tr!(locale, "it plays the first legal square", "总是下在第一个合法的位置"));
    }
    let mut with_other_ties = None;
    for (values, name) in methods(kind) {
        // For each choice, the first move that is as good as any, if the one played is too.
        let first_best = |choice: &Choice| {
            let values = values(choice.board);
            let own = values.get(choice.played).filter(|&own| Some(own) == values.iter().max())?;
            values.iter().position(|other| other == own).map(|first| first == choice.played)
        };
        match choices.iter().map(first_best).collect::<Option<Vec<bool>>>() {
            Some(firsts) if !firsts.contains(&false) => return Some(name(locale)),
            Some(_) => with_other_ties = with_other_ties.or(Some(name(locale))),
            None => {}
        }
    }
    with_other_ties
        .map(|name| tr!(locale, "{name}, with another tie-break", "{name}，但同分时的取舍不同"))
}

fn methods(kind: Kind) -> &'static [(Values, Phrase)] {
    if kind == Kind::Reversi { &REVERSI } else { &GOMOKU }
}

/// Whether the moves played rank in the middle by every measure: each method's values,
/// the order of the squares, and nearness to the edges.
fn looks_random(kind: Kind, choices: &[Choice]) -> bool {
    let outwards = |board: &Board| -> Vec<i64> {
        kind.moves(board, OWN).iter().map(|&at| edges(at, board.size()) as i64).collect()
    };
    let order = |board: &Board| (0..kind.moves(board, OWN).len() as i64).collect();
    let is_even = |values: &dyn Fn(&Board) -> Vec<i64>| {
        let offs: Vec<f64> = choices.iter().map(|it| it.rank(&values(it.board))).collect();
        // The sum of fair ranks is within three standard errors of 0.
        offs.iter().sum::<f64>().powi(2) <= 9.0 * offs.iter().map(|off| off * off).sum::<f64>()
    };
    choices.len() >= 2 * FEWEST_CHOICES
        && is_even(&outwards)
        && is_even(&order)
        && methods(kind).iter().all(|(values, _)| is_even(values))
}

/// The classic opponent's values, with the person's lead counted from `floor`.
fn two_ply(board: &Board, floor: i32) -> Vec<i64> {
    let all = Reversi::from_board(board.clone(), OWN).map(|game| candidates(&game));
    let leads =
        all.unwrap_or_default().into_iter().map(|it| it.reply.map_or(floor, |reply| reply.1));
    leads.map(|lead| -i64::from(lead.max(floor))).collect()
}

fn most_flips(board: &Board) -> Vec<i64> {
    let moves = Kind::Reversi.moves(board, OWN).into_iter();
    moves.map(|square| get_score(&after(board, square, OWN), OWN).into()).collect()
}

fn blind_to_long_runs(board: &Board) -> Vec<i64> {
    let line = |cell, direction| {
        let [own, other] = [OWN, !OWN].map(|side| Run::through(board, cell, direction, side));
        u32::from(own.stones < 5) * own.attack() + u32::from(other.stones < 5) * other.defence()
    };
    let value = |cell| Direction::LINES.into_iter().map(|it| i64::from(line(cell, it))).sum();
    board.empty_squares().map(value).collect()
}
