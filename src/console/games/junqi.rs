//! Junqi at the prompt. All that is shown comes from a [`View`], which holds no hidden rank.

use super::{Drawing, Playable, Scene, position_command};
use crate::console::explain::Tutor;
use crate::console::junqi_board;
use crate::console::words::{Say, Voice, junqi, tr};
use crate::junqi::{Illegal, Junqi, Map, Move, View};
use crate::settings::{Settings, Typed};
use crate::{Game, Side, Square};

impl Playable for Junqi {
    const IS_TALL: bool = true;
    const TUTOR: Option<Tutor<Junqi>> = None;

    fn title(&self, voice: Voice) -> String {
        tr!(voice, "Junqi {}", "军棋 {}", self.options().board.name())
    }

    fn name_of(side: Side, scene: &Scene<Junqi>) -> String {
        side.say(scene.voice)
    }

    /// From the front row into a camp, which is legal at the start.
    fn example(settings: &Settings, _: Voice) -> String {
        let side = if settings.typed == Typed::One(Side::Green) { Side::Green } else { Side::Red };
        let map = Map::of(settings.junqi.board);
        Move { from: map.home(side, 0), to: map.home(side, 6) }.to_string()
    }

    fn move_noun(voice: Voice) -> String {
        tr!(voice, "move of two squares", "由两个坐标组成的着法")
    }

    fn how_to_move(settings: &Settings, voice: Voice) -> String {
        let (legend, example) = (junqi_board::legend(voice), Junqi::example(settings, voice));
        tr!(
            voice,
            "{legend}\nType a move as two squares, such as {example}.",
            "{legend}\n输入起点和终点走棋，例如 {example}。"
        )
    }

    fn rules(settings: &Settings, voice: Voice) -> String {
        junqi::rules(settings.junqi, voice)
    }

    fn extent(&self) -> (u8, u8) {
        let map = Map::of(self.options().board);
        (map.rows(), map.columns())
    }

    fn draw(scene: &Scene<Junqi>) -> Drawing {
        Drawing::Text(junqi_board::draw(&view(scene), scene.voice, scene.paint))
    }

    fn rows(scene: &Scene<Junqi>) -> String {
        view(scene).rows()
    }

    /// At one keyboard both players read this line, so it names only what both know.
    fn news(scene: &Scene<Junqi>) -> Option<String> {
        let shared = scene.hides_from_both();
        junqi::fight_report(
            &if shared { scene.game().spectator_view() } else { view(scene) },
            scene.voice,
        )
    }

    fn detail(scene: &Scene<Junqi>) -> Option<String> {
        Some(scene.game().ending()?.say(scene.voice))
    }

    fn keeps_secrets(scene: &Scene<Junqi>) -> bool {
        !scene.settings.open && scene.history.outcome().is_none()
    }

    fn moves_from(&self, from: Square, voice: Voice) -> Result<Vec<Move>, String> {
        // A move that goes nowhere is refused for the square's own fault first, if it has one.
        match self.clone().play(Move { from, to: from }) {
            Err(Illegal::GoesNowhere(_) | Illegal::NeverMoves(..) | Illegal::InHeadquarters(_))
            | Ok(()) => Ok(self.moves().into_iter().filter(|legal| legal.from == from).collect()),
            Err(illegal) => Err(illegal.say(voice)),
        }
    }

    fn is_usual_start(&self) -> bool {
        false
    }

    fn script_opening(&self, settings: &Settings, whole: bool) -> String {
        let mut lines = String::new();
        for side in Junqi::SIDES.into_iter().filter(|&side| settings.typed.includes(side)) {
            lines.extend(
                self.layouts().map(|layouts| format!("layout {}\n", layouts[side].one_line())),
            );
            lines += "start\n";
        }
        if whole && self.layouts().is_none() { lines + &position_command(self) } else { lines }
    }
}

fn view(scene: &Scene<Junqi>) -> View {
    if Junqi::keeps_secrets(scene) {
        scene.game().view(scene.viewer)
    } else {
        scene.game().open_view(scene.viewer)
    }
}
