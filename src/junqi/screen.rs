//! How Junqi looks and reads. All that is shown comes from a [`View`], which holds no hidden rank.

use super::board::{self, Spacing};
use super::fights::fight_report;
use super::map::{HOME_WIDTH, Map};
use super::moves::{BrokenRule, Move};
use super::options::JunqiOptions;
use super::rulebook::{introduction, rulebook};
use super::rules::Junqi;
use super::view::View;
use crate::basics::{BadSquare, Game, Humans, Say, Side, Square, is_off_board, tr};
use crate::console::{BadMove, GameTexts, Playable, Scene, Session, bad_move, plain_texts};

impl Playable for Junqi {
    type Options = JunqiOptions;

    const HAS_SECRETS: bool = true;

    fn display(scene: &Scene<Junqi>) -> String {
        let view = view(scene);
        let notes = scene.own.state.notes.visible_in(&view);
        board::draw(&view, &notes, spacing(scene), scene.locale, scene.paint)
    }

    /// Two squares, each in any form: `12g-11g`, `g12 g11`, `12 7 11 7`, `(12, 7) (11, 7)`.
    fn read_move(text: &str, scene: &Scene<Junqi>) -> Result<Move, BadMove> {
        let squares = scene.locale.numbering.read_all(&without_dashes(text));
        two_squares(&squares.map_err(|bad| no_square(bad, scene))?)
    }

    fn read_moves(text: &str, scene: &Scene<Junqi>) -> Result<Vec<Move>, BadMove> {
        let squares = scene.locale.numbering.read_many(&without_dashes(text));
        let squares = squares.map_err(|bad| no_square(bad, scene))?;
        let mut moves = Vec::new();
        for pair in squares.chunks(2) {
            moves.push(two_squares(pair)?);
        }
        Ok(moves)
    }

    fn refusal(broken: &BrokenRule, scene: &Scene<Junqi>) -> String {
        broken.say(scene.locale)
    }

    /// At one keyboard both players read this line, so it names only what both know.
    fn news(scene: &Scene<Junqi>) -> Option<String> {
        let view = if hides_from_both(scene) { scene.game().spectator_view() } else { view(scene) };
        fight_report(&view, scene.locale)
    }

    fn detail(scene: &Scene<Junqi>) -> Option<String> {
        Some(scene.game().ending()?.say(scene.locale))
    }
}

/// How closely the board must be drawn to fit the window.
pub(super) fn spacing(scene: &Scene<Junqi>) -> Spacing {
    Spacing::to_fit(scene.game().variant().board, scene.window)
}

/// Whether the players must not yet see all that there is.
pub(super) fn keeps_secrets(scene: &Scene<Junqi>) -> bool {
    let is_all_known = scene.is_over && !scene.own.state.enemy_is_made_up;
    !scene.own.is_open() && !is_all_known
}

/// Whether two players at one keyboard have secrets from each other.
pub(super) fn hides_from_both(scene: &Scene<Junqi>) -> bool {
    keeps_secrets(scene) && scene.humans == Humans::Both
}

/// The game as the person at the screen may see it.
pub(super) fn view(scene: &Scene<Junqi>) -> View {
    if keeps_secrets(scene) {
        scene.game().view(scene.viewer)
    } else {
        scene.game().open_view(scene.viewer)
    }
}

/// Changes the dashes that join squares into spaces. A dash at either end joins nothing, and is
/// left for the reader of squares to refuse.
fn without_dashes(text: &str) -> String {
    let text = text.trim().replace(['—', '–'], "-");
    let mut changed = String::new();
    for (at, c) in text.char_indices() {
        let is_inside = at > 0 && at + 1 < text.len();
        changed.push(if c == '-' && is_inside { ' ' } else { c });
    }
    changed
}

fn two_squares(squares: &[Square]) -> Result<Move, BadMove> {
    match *squares {
        [from, to] => Ok(Move { from, to }),
        _ => Err(BadMove::Unreadable),
    }
}

/// Reads the square that follows a command.
pub(super) fn read_square(session: &Session<Junqi>, text: &str) -> Result<Square, String> {
    let locale = session.locale();
    let bad = match locale.numbering.read(text) {
        Ok(square) => return Ok(square),
        Err(bad) => no_square(bad, &session.scene()),
    };
    if bad == BadMove::Unreadable {
        Err(tr!(locale, "{} is not a square", "{}不是坐标", locale.quote(text)))
    } else {
        Err(bad_move(session, text, bad))
    }
}

fn no_square(bad: BadSquare, scene: &Scene<Junqi>) -> BadMove {
    let map = Map::of(scene.game().variant().board);
    match bad {
        BadSquare::Unreadable => BadMove::Unreadable,
        _ => BadMove::Impossible(is_off_board(map.rows(), map.columns(), scene.locale)),
    }
}

/// What the menu, the welcome, `help` and `rules` say about Junqi.
pub(super) fn texts(session: &Session<Junqi>) -> GameTexts {
    let locale = session.locale();
    let options = &session.options;
    let kind = session.history.now().variant().board;
    // From the front row's corner into the camp behind it, which is legal at the start.
    let map = Map::of(kind);
    let side = if options.humans == Humans::One(Side::Green) { Side::Green } else { Side::Red };
    let example = Move { from: map.home(side, 0), to: map.home(side, HOME_WIDTH + 1) };

    let mut texts = plain_texts(session);
    texts.title = tr!(locale, "Junqi {kind}", "军棋 {kind}");
    texts.introduction = introduction(locale);
    texts.rules = rulebook(options.start.variant(), locale);
    texts.example = example.to_string();
    texts.move_noun = tr!(locale, "move of two squares", "着法（起点加终点）");
    texts.how_to_move = tr!(
        locale,
        "Type a move as two squares, such as {example}.",
        "输入起点和终点走棋，例如 {example}。"
    );
    if !options.own.state.welcome_is_short {
        let legend = board::legend(spacing(&session.scene()), locale);
        texts.how_to_move = format!("{legend}\n{}", texts.how_to_move);
    }
    texts
}
