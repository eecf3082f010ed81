//! Reversi at the prompt.

use super::{Drawing, Playable, Scene, how_to_type, position_command, square_noun};
use crate::console::explain::{self, Tutor};
use crate::console::paint::Ink;
use crate::console::picture::{Picture, style_of};
use crate::console::review;
use crate::console::words::{Say, Voice, rules, tr};
use crate::record::rows::{self, DISCS};
use crate::reversi::{Illegal, Reversi};
use crate::settings::{Settings, Style};
use crate::{Game, Side, Square};

impl Playable for Reversi {
    const IS_TALL: bool = false;
    const TUTOR: Option<Tutor<Reversi>> = Some(Tutor {
        classic: explain::reversi::classic,
        yours: explain::reversi::yours,
        review: review::run,
    });

    fn title(&self, voice: Voice) -> String {
        tr!(voice, "Reversi {0}x{0}", "黑白棋 {0}x{0}", self.board().size())
    }

    fn name_of(side: Side, scene: &Scene<Reversi>) -> String {
        tr!(scene.voice, "{} ({})", "{}（{}）", side.say(scene.voice), disc(side, scene))
    }

    fn example(settings: &Settings, voice: Voice) -> String {
        first_move(settings).say(voice)
    }

    fn move_noun(voice: Voice) -> String {
        square_noun(voice)
    }

    fn how_to_move(settings: &Settings, voice: Voice) -> String {
        how_to_type(first_move(settings), voice)
    }

    fn rules(_: &Settings, voice: Voice) -> String {
        rules::reversi(voice)
    }

    fn extent(&self) -> (u8, u8) {
        (self.board().size(), self.board().size())
    }

    fn draw(scene: &Scene<Reversi>) -> Drawing {
        let board = scene.game().board();
        let last = scene.history.moves().last();
        let mut picture = Picture::new(board.size(), scene.settings, scene.paint);
        for square in board.squares() {
            if let Some(side) = board.at(square) {
                let ink =
                    if last == Some(&square) { Ink::LastMove(side) } else { Ink::Piece(side) };
                picture.put(square, disc(side, scene), ink);
            }
        }
        Drawing::Squares(picture)
    }

    fn rows(scene: &Scene<Reversi>) -> String {
        rows::write(scene.game().board(), DISCS)
    }

    fn news(_: &Scene<Reversi>) -> Option<String> {
        None
    }

    fn detail(scene: &Scene<Reversi>) -> Option<String> {
        let [black, white] = Reversi::SIDES.map(|side| scene.game().board().count(side));
        Some(tr!(scene.voice, "black {black}, white {white}", "黑方 {black} 子，白方 {white} 子"))
    }

    fn keeps_secrets(_: &Scene<Reversi>) -> bool {
        false
    }

    fn refusal(&self, illegal: &Illegal, voice: Voice) -> String {
        match illegal {
            Illegal::FlipsNothing(_) => with_legal_moves(&illegal.say(voice), self, voice),
            _ => illegal.say(voice),
        }
    }

    fn cannot_pass(&self, voice: Voice) -> String {
        with_legal_moves(
            &tr!(voice, "only a side with no move passes", "只有无棋可走时才能停着"),
            self,
            voice,
        )
    }

    fn is_usual_start(&self) -> bool {
        Reversi::with_size(self.board().size().into(), self.turn()).as_ref() == Ok(self)
    }

    fn script_opening(&self, settings: &Settings, whole: bool) -> String {
        let usual = Reversi::with_size(settings.size, settings.first).as_ref() == Ok(self);
        if whole && !usual { position_command(self) } else { String::new() }
    }
}

fn disc(side: Side, scene: &Scene<Reversi>) -> char {
    match style_of(scene.game().board().size(), scene.settings) {
        Style::Lines => ['●', '○'][side.index()],
        Style::Grid | Style::Compact => DISCS[side],
    }
}

/// A move that is legal at the start.
fn first_move(settings: &Settings) -> Square {
    let start = Reversi::with_size(settings.size, settings.first).ok();
    start.and_then(|start| start.moves().first().copied()).unwrap_or(Square::new(0, 0))
}

fn with_legal_moves(cause: &str, game: &Reversi, voice: Voice) -> String {
    tr!(voice, "{cause}; the legal moves are {}", "{cause}；可以下在 {}", game.moves().say(voice))
}
