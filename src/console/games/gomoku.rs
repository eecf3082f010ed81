//! The three Gomoku programs at the prompt.

use super::{Drawing, Playable, Scene, how_to_type, position_command, square_noun};
use crate::console::explain::{self, Tutor};
use crate::console::paint::Ink;
use crate::console::picture::{Picture, style_of};
use crate::console::review;
use crate::console::words::{Say, Voice, rules, tr};
use crate::gomoku::Gomoku;
use crate::record::rows::{self, STONES};
use crate::settings::{Settings, Style};
use crate::{Game, Outcome, Side, Square};

/// A square that every board has.
const EXAMPLE: Square = Square::new(2, 3);

impl Playable for Gomoku {
    const IS_TALL: bool = false;
    const TUTOR: Option<Tutor<Gomoku>> = Some(Tutor {
        classic: explain::gomoku::classic,
        yours: explain::gomoku::yours,
        review: review::run,
    });

    fn title(&self, voice: Voice) -> String {
        tr!(voice, "Gomoku {0}x{0}", "五子棋 {0}x{0}", self.board().size())
    }

    fn name_of(side: Side, scene: &Scene<Gomoku>) -> String {
        tr!(scene.voice, "{} ({})", "{}（{}）", side.say(scene.voice), stone(side, false, scene))
    }

    fn example(_: &Settings, voice: Voice) -> String {
        EXAMPLE.say(voice)
    }

    fn move_noun(voice: Voice) -> String {
        square_noun(voice)
    }

    fn how_to_move(_: &Settings, voice: Voice) -> String {
        how_to_type(EXAMPLE, voice)
    }

    fn rules(_: &Settings, voice: Voice) -> String {
        rules::gomoku(voice)
    }

    fn extent(&self) -> (u8, u8) {
        (self.board().size(), self.board().size())
    }

    fn draw(scene: &Scene<Gomoku>) -> Drawing {
        let mut picture = stones(scene);
        picture.caption = last_moves(scene);
        Drawing::Squares(picture)
    }

    fn rows(scene: &Scene<Gomoku>) -> String {
        rows::write(scene.game().board(), STONES)
    }

    fn news(_: &Scene<Gomoku>) -> Option<String> {
        None
    }

    fn detail(scene: &Scene<Gomoku>) -> Option<String> {
        let (voice, line) = (scene.voice, scene.game().winning_line());
        Some(match scene.game().outcome()? {
            Outcome::Draw => tr!(voice, "the board is full", "棋盘已满"),
            Outcome::Win(_) => {
                let (length, from, to) =
                    (line.len(), line.first()?.say(voice), line.last()?.say(voice));
                tr!(
                    voice,
                    "{length} in a row from {from} to {to}",
                    "从 {from} 到 {to} 连成 {length} 子"
                )
            }
        })
    }

    fn keeps_secrets(_: &Scene<Gomoku>) -> bool {
        false
    }

    fn is_usual_start(&self) -> bool {
        Gomoku::new(self.board().size().into()).as_ref() == Ok(self)
    }

    fn script_opening(&self, settings: &Settings, whole: bool) -> String {
        let usual = Gomoku::new(settings.size).as_ref() == Ok(self);
        if whole && !usual { position_command(self) } else { String::new() }
    }
}

/// The board with its stones, the last one and the winning line marked.
pub(in crate::console) fn stones(scene: &Scene<Gomoku>) -> Picture {
    let board = scene.game().board();
    let mut picture = Picture::new(board.size(), scene.settings, scene.paint);
    for square in board.squares() {
        let Some(side) = board.at(square) else { continue };
        let winning = scene.game().winning_line().contains(&square);
        let ink = if winning {
            Ink::Winning
        } else if scene.history.moves().last() == Some(&square) {
            Ink::LastMove(side)
        } else {
            Ink::Piece(side)
        };
        picture.put(square, stone(side, winning, scene), ink);
    }
    picture
}

/// A winning stone has a shape of its own, so that the line shows without colour.
fn stone(side: Side, winning: bool, scene: &Scene<Gomoku>) -> char {
    match (style_of(scene.game().board().size(), scene.settings), winning) {
        (Style::Lines, false) => ['●', '○'][side.index()],
        (Style::Lines, true) => ['◆', '◇'][side.index()],
        (_, false) => STONES[side],
        (_, true) => STONES[side].to_ascii_uppercase(),
    }
}

/// Both sides' last moves, which the 20×20 coursework reports under its board.
fn last_moves(scene: &Scene<Gomoku>) -> Option<String> {
    let (voice, moves) = (scene.voice, scene.history.moves());
    let by_side = |&square: &Square| {
        Some(format!("{} {}", scene.game().board().at(square)?.say(voice), square.say(voice)))
    };
    let last: Vec<String> =
        moves[moves.len().saturating_sub(2)..].iter().filter_map(by_side).collect();
    (!last.is_empty())
        .then(|| tr!(voice, "Last moves: {}", "最近落子：{}", last.join(&tr!(voice, ", ", "，"))))
}
