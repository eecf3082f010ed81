//! `Opponent:` naming the method by which a program's computer chooses its moves.

use std::cmp::Ordering;

use super::exam::Verdict;
use crate::basics::{Board, Direction, Locale, Phrase, Side, Square, phrase, tr};
use crate::class::follow::{Kind, after};
use crate::gomoku::classic::{Run, score};
use crate::reversi::Reversi;
use crate::reversi::classic::candidates;
use crate::reversi::rules::get_score;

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
        let with_results = |words| tr!(locale, "{words}; {results}", "{words}；{results}");
        let choices: Vec<Choice> =
            self.moves.iter().filter_map(|it| Choice::new(kind, it)).collect();
        if choices.len() < FEWEST_CHOICES {
            return Verdict::Unknown(with_results(tr!(
                locale,
                "too few of its moves were seen",
                "看到的电脑着法太少"
            )));
        }
        match method(kind, &choices, locale) {
            Some(method) => Verdict::Pass(with_results(method)),
            None => {
                Verdict::Unknown(with_results(tr!(locale, "a method of its own", "自己设计的算法")))
            }
        }
    }
}

/// A position with more than one legal move, and which of them was played.
struct Choice<'a> {
    board: &'a Board,
    played: usize,
    among: usize,
}

impl Choice<'_> {
    fn new(kind: Kind, (board, square): &(Board, Square)) -> Option<Choice<'_>> {
        let moves = kind.moves(board, OWN);
        let played = moves.iter().position(|other| other == square)?;
        (moves.len() > 1).then_some(Choice { board, played, among: moves.len() })
    }
}

fn method(kind: Kind, choices: &[Choice], locale: Locale) -> Option<String> {
    if choices.iter().all(|choice| choice.played == 0) {
        return Some(tr!(locale, "it plays the first legal square", "总是下在第一个合法的位置"));
    }
    let methods = if kind == Kind::Reversi { &REVERSI[..] } else { &GOMOKU[..] };
    let (mut with_other_ties, mut is_like_chance) = (None, true);
    for (values, name) in methods {
        let all: Vec<Vec<i64>> = choices.iter().map(|choice| values(choice.board)).collect();
        let ranks = || {
            choices.iter().zip(&all).filter_map(|(choice, values)| {
                Some((choice.played, values, *values.get(choice.played)?))
            })
        };
        let is_best = ranks().count() == choices.len()
            && ranks().all(|(_, values, own)| values.iter().all(|&other| other <= own));
        if is_best && ranks().all(|(played, values, own)| !values[..played].contains(&own)) {
            return Some(name(locale));
        }
        with_other_ties = with_other_ties.or(is_best.then_some(name));
        is_like_chance &= is_even(ranks().map(|(_, values, own)| {
            let beaten = values.iter().map(|&other| own.cmp(&other) as i8 + 1).map(f64::from);
            beaten.sum::<f64>() / (2 * values.len()) as f64
        }));
    }
    if let Some(name) = with_other_ties {
        return Some(tr!(
            locale,
            "{}, with another tie-break",
            "{}，但同分时的取舍不同",
            name(locale)
        ));
    }
    let outwards = |choice: &Choice| {
        let last = choice.board.size() - 1;
        let edges =
            |at: &Square| [at.row, at.column].iter().filter(|&&it| it == 0 || it == last).count();
        let edges: Vec<usize> = kind.moves(choice.board, OWN).iter().map(edges).collect();
        let beaten = edges.iter().map(|other| f64::from(edges[choice.played].cmp(other) as i8 + 1));
        beaten.sum::<f64>() / (2 * choice.among) as f64
    };
    let places = choices.iter().map(|choice| (choice.played as f64 + 0.5) / choice.among as f64);
    (is_like_chance && is_even(places) && is_even(choices.iter().map(outwards)))
        .then(|| tr!(locale, "random", "随机落子"))
}

/// Whether some ranks between 0 and 1 average a half, to within three standard errors.
fn is_even(ranks: impl Iterator<Item = f64>) -> bool {
    let (sum, squares) = ranks
        .map(|rank| rank - 0.5)
        .fold((0.0, 0.0), |(sum, squares), off| (sum + off, squares + off * off));
    sum.abs() <= 3.0 * f64::sqrt(squares)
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
