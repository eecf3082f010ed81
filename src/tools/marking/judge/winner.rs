//! Whether a Reversi program names the winner.
//!
//! No word is needed to see that it does not: it closes in the same way whichever side has won.

use super::exam::Exam;
use super::proof::Fault;
use crate::basics::{Board, Side, tr};
use crate::system::text::escape;
use crate::tools::marking::drive::Table;

/// Closings differ by chance too, so each side should win this many games.
const WINS_WANTED: usize = 3;
/// The lines of a closing that a proof shows.
const LINES_SHOWN: usize = 3;

/// What a program printed at the end of a game that one side won.
struct Closing {
    winner: Side,
    /// The winner's disc. It tells colours apart where the one that starts is drawn by lot.
    symbol: Option<String>,
    /// The discs of black and of white.
    score: [usize; 2],
    lines: Vec<String>,
    typed: Vec<String>,
}

#[derive(Default)]
pub(super) struct Closings(Vec<Closing>);

impl Closings {
    /// Notes a game that has ended on `board`.
    pub fn add(&mut self, table: &mut Table, board: &Board) {
        let score = [Side::Black, Side::White].map(|side| board.count(side));
        if score[0] == score[1] {
            return;
        }
        // It may keep the result until Enter is pressed.
        if !table.answer().has_restarted {
            table.enter("");
        }
        let (legend, layout) = (&table.habits.legend, &table.habits.layout);
        let pages = table.pages().iter();
        let lines = pages.flat_map(|page| legend.beside_boards(page, layout)).collect();
        let winner = if score[0] > score[1] { Side::Black } else { Side::White };
        let (symbol, typed) = (legend.symbol(winner), table.run.typed.clone());
        self.0.push(Closing { winner, symbol, score, lines, typed });
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// A side that has won too few games for a comparison.
    pub fn wanted(&self) -> Option<Side> {
        let wins = |side| self.0.iter().filter(|it| it.winner == side).count();
        let fewer = [Side::White, Side::Black].into_iter().min_by_key(|&side| wins(side));
        fewer.filter(|&side| wins(side) < WINS_WANTED)
    }

    /// Only a remark, since a colour, a sound or a window may tell the winner.
    pub fn remark(&self, exam: &Exam) -> Option<Fault> {
        let is_opposite = |one: &Closing, other: &Closing| {
            one.winner != other.winner && (one.symbol.is_none() || one.symbol != other.symbol)
        };
        let pairs = self.0.iter().flat_map(|one| self.0.iter().map(move |other| [one, other]));
        let pair = pairs
            .filter(|[one, other]| is_opposite(one, other))
            .find(|[one, other]| one.words().eq(other.words()))?;
        let cause = tr!(
            exam.locale,
            "no winner is named, for it closes with the same words whichever side has more discs: compare the two counts, and say who has won",
            "没有宣布胜方，无论哪一方棋子多，结束时的文字都一样：应当比较双方的棋子数，并说明谁获胜"
        );
        let shown = |closing: &Closing| {
            let [black, white] = closing.score;
            let title = tr!(exam.locale, "At {black} to {white}:", "{black} 比 {white} 时：");
            let last = &closing.lines[closing.lines.len().saturating_sub(LINES_SHOWN)..];
            let last = last.iter().map(|line| format!("  {}", escape(line)));
            [title].into_iter().chain(last).collect::<Vec<_>>()
        };
        let boards = pair.into_iter().flat_map(shown).collect();
        Some(Fault { cause, typed: pair[0].typed.clone(), boards, last_line: String::new() })
    }
}

impl Closing {
    /// Its text, less scores and squares. A number up to 2 stays, as in "player 2 wins".
    fn words(&self) -> impl Iterator<Item = &str> {
        let pieces = self.lines.iter().flat_map(|line| {
            line.split_inclusive(|letter: char| !letter.is_ascii_alphanumeric()).map(str::trim)
        });
        let is_large = |word: &str| {
            word.split(|it: char| !it.is_ascii_digit()).flat_map(str::parse).any(|it: u32| it > 2)
        };
        pieces.filter(move |word| !word.is_empty() && !is_large(word))
    }
}
