//! What the prompt loop must know of a game beyond its rules: how it looks and reads.

mod gomoku;
mod junqi;
mod reversi;
mod scene;

pub(super) use gomoku::stones;
pub(super) use scene::{Scene, plays};

use super::dialogue::Console;
use super::explain::{Tutor, no_tutor};
use super::picture::Picture;
use super::words::{Say, Voice, tr};
use crate::level::Levels;
use crate::notation::Numbering;
use crate::record::save::Saveable;
use crate::settings::Settings;
use crate::sitting::Sitting;
use crate::{Side, Square};

/// A game that can be played at the prompt.
pub(super) trait Playable: Levels<Move: Say, Illegal: Say> + Saveable {
    /// Whether the board is taller than a window. Then it is not printed between the user's
    /// move and the computer's reply, and at a terminal the last moves are repeated under it.
    const IS_TALL: bool;
    /// How moves are explained and reviewed, if they can be.
    const TUTOR: Option<Tutor<Self>>;

    /// The game's name and board, for the welcome.
    fn title(&self, voice: Voice) -> String;
    /// A side's name with its piece: `white (o)`.
    fn name_of(side: Side, scene: &Scene<Self>) -> String;
    /// A move to show as an example, and what such a thing is called.
    fn example(settings: &Settings, voice: Voice) -> String;
    fn move_noun(voice: Voice) -> String;
    fn how_to_move(settings: &Settings, voice: Voice) -> String;
    fn rules(settings: &Settings, voice: Voice) -> String;

    /// The board's rows and columns.
    fn extent(&self) -> (u8, u8);
    fn draw(scene: &Scene<Self>) -> Drawing;
    /// The rows of the `position` line, as the viewer sees them.
    fn rows(scene: &Scene<Self>) -> String;
    /// What the last move did that the move itself does not say.
    fn news(scene: &Scene<Self>) -> Option<String>;
    /// What follows the winner on the `Result:` line.
    fn detail(scene: &Scene<Self>) -> Option<String>;
    /// Whether the players must not yet see all that there is.
    fn keeps_secrets(scene: &Scene<Self>) -> bool;

    /// Prints the review of a game, if this game has one.
    fn review(game: &Sitting<Self>, console: &mut Console) -> Result<(), String> {
        (Self::TUTOR.ok_or_else(|| no_tutor(console.voice))?.review)(game, console)
    }

    /// Why a move was refused, with any advice.
    fn refusal(&self, illegal: &Self::Illegal, voice: Voice) -> String {
        illegal.say(voice)
    }

    /// Why the side to move may not pass.
    fn cannot_pass(&self, voice: Voice) -> String {
        tr!(voice, "this game has no passing", "这种棋不能停着")
    }

    /// The legal moves of the piece on `square`, where pieces move.
    fn moves_from(&self, _square: Square, voice: Voice) -> Result<Vec<Self::Move>, String> {
        Err(tr!(voice, "moves takes a square only in Junqi", "只有军棋的“走法”后面可以跟坐标"))
    }

    /// Whether every game starts like this, so that nothing is lost with it.
    fn is_usual_start(&self) -> bool;
    /// The script lines that lead from a new game to this start. Those that a user would
    /// have typed after the first prompt are given only if `whole`.
    fn script_opening(&self, settings: &Settings, whole: bool) -> String;
}

/// A board, ready to print.
pub(super) enum Drawing {
    /// Cells that a cursor can move over.
    Squares(Picture),
    Text(String),
}

impl Drawing {
    pub fn text(self) -> String {
        match self {
            Drawing::Squares(picture) => picture.draw(None),
            Drawing::Text(text) => text,
        }
    }
}

/// How a square is typed, for Reversi and Gomoku.
fn how_to_type(square: Square, voice: Voice) -> String {
    let (row, column) = (square.row, square.column);
    match voice.numbering {
        Numbering::FromOne => tr!(
            voice,
            "Type a square as {square}, {}{} or {} {} (row, column).",
            "输入坐标落子，例如 {square}、{}{} 或 {} {}（先行后列）。",
            Square::letter(column),
            row + 1,
            row + 1,
            column + 1
        ),
        Numbering::FromZero => tr!(
            voice,
            "Type row and column, both from 0, as {row} {column} or {row},{column}.",
            "输入行号和列号落子（都从 0 开始），例如 {row} {column} 或 {row},{column}。"
        ),
    }
}

fn square_noun(voice: Voice) -> String {
    tr!(voice, "square", "坐标")
}

/// The `position` command that sets up `game`, as a script line.
fn position_command<G: Saveable>(game: &G) -> String {
    format!("position {}\n", game.write_start())
}
