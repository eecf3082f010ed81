//! A remark on `Rules:` a Reversi program does not name the winner.
//!
//! No word is needed to see this: the program's final message is the same whichever side has won.
//! It is not marked, since a colour, a sound or a window may tell the winner.

use std::cmp::Ordering;

use crate::basics::{Board, Locale, Side, tr};
use crate::system::text::escape;
use crate::tools::marking::drive::TestGame;
use crate::tools::marking::judge::proof::ProvenFault;

/// Final messages differ by chance too, so each side should win this many games.
const WINS_WANTED: usize = 3;
/// The lines of a final message that a proof shows.
const LINES_SHOWN: usize = 3;

/// The side with more discs, unless they have as many.
pub(super) fn winner_on(board: &Board) -> Option<Side> {
    match board.count(Side::Black).cmp(&board.count(Side::White)) {
        Ordering::Greater => Some(Side::Black),
        Ordering::Less => Some(Side::White),
        Ordering::Equal => None,
    }
}

/// What a program printed at the end of a game that one side won.
struct FinalMessage {
    winner: Side,
    /// The winner's disc. It tells the colours apart where the one that starts is drawn by lot.
    winning_disc: Option<String>,
    board: Board,
    lines: Vec<String>,
    typed: Vec<String>,
}

impl FinalMessage {
    fn has_other_winner_than(&self, other: &FinalMessage) -> bool {
        let has_same_disc = self.winning_disc.is_some() && self.winning_disc == other.winning_disc;
        self.winner != other.winner && !has_same_disc
    }

    /// The text, less scores and squares. A number up to 2 stays, as in "player 2 wins".
    fn words(&self) -> Vec<&str> {
        let mut words = Vec::new();
        for line in &self.lines {
            for word in line.split_inclusive(|c: char| !c.is_ascii_alphanumeric()) {
                let mut numbers = word.split(|c: char| !c.is_ascii_digit());
                let is_score = numbers.any(|digits| matches!(digits.parse::<u32>(), Ok(3..)));
                if !is_score && !word.trim().is_empty() {
                    words.push(word.trim());
                }
            }
        }
        words
    }

    /// The score and the last lines, as a proof shows them.
    fn excerpt(&self, locale: Locale) -> Vec<String> {
        let black = self.board.count(Side::Black);
        let white = self.board.count(Side::White);
        let mut excerpt = vec![tr!(locale, "At {black} to {white}:", "{black} 比 {white} 时：")];
        for line in &self.lines[self.lines.len().saturating_sub(LINES_SHOWN)..] {
            excerpt.push(format!("  {}", escape(line)));
        }
        excerpt
    }
}

/// The final messages of the games so far.
#[derive(Default)]
pub(super) struct FinalMessages {
    messages: Vec<FinalMessage>,
}

impl FinalMessages {
    /// Notes a game that has ended on `board`.
    pub fn add(&mut self, game: &mut TestGame, board: &Board) {
        let Some(winner) = winner_on(board) else { return };
        // The program may keep the result until Enter is pressed.
        if !game.answer().has_restarted {
            game.type_line("");
        }
        let legend = &game.conventions.legend;
        let mut lines = Vec::new();
        for page in game.answer_pages() {
            lines.extend(legend.text_beside_boards(page, &game.conventions.layout));
        }
        self.messages.push(FinalMessage {
            winner,
            winning_disc: legend.stone_text(winner),
            board: board.clone(),
            lines,
            typed: game.run.typed.clone(),
        });
    }

    pub fn is_empty(&self) -> bool {
        self.messages.is_empty()
    }

    /// A side that has won too few games for a comparison.
    pub fn side_short_of_wins(&self) -> Option<Side> {
        let wins = |side| self.messages.iter().filter(|message| message.winner == side).count();
        let side = if wins(Side::Black) < wins(Side::White) { Side::Black } else { Side::White };
        if wins(side) < WINS_WANTED { Some(side) } else { None }
    }

    /// The remark, if two games with different winners ended with the same words.
    pub fn remark(&self, locale: Locale) -> Option<ProvenFault> {
        for one in &self.messages {
            for other in &self.messages {
                if one.has_other_winner_than(other) && one.words() == other.words() {
                    return Some(no_winner_named(one, other, locale));
                }
            }
        }
        None
    }
}

fn no_winner_named(one: &FinalMessage, other: &FinalMessage, locale: Locale) -> ProvenFault {
    ProvenFault {
        cause: tr!(
            locale,
            "no winner is named, for it closes with the same words whichever side has more discs: compare the two counts, and say who has won",
            "没有宣布胜方，无论哪一方棋子多，结束时的文字都一样：应当比较双方的棋子数，并说明谁获胜"
        ),
        typed: one.typed.clone(),
        boards: [one.excerpt(locale), other.excerpt(locale)].concat(),
        last_line: String::new(),
    }
}
