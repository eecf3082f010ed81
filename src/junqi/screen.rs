//! How Junqi looks and reads. All that is shown comes from a [`View`], which holds no hidden rank.

use super::board::{self, Spacing};
use super::fights::fight_report;
use super::map::Map;
use super::moves::{Illegal, Move};
use super::rulebook::rulebook;
use super::rules::Junqi;
use super::seating::JunqiOptions;
use super::view::View;
use crate::basics::{BadSquare, Game, Humans, Say, Side, Square, is_off_board, tr};
use crate::console::{BadMove, GameTexts, Playable, Scene, Session, bad_move, plain_texts};

impl Playable for Junqi {
    type Options = JunqiOptions;

    const HAS_SECRETS: bool = true;

    fn display(scene: &Scene<Junqi>) -> String {
        let view = view(scene);
        let notes = scene.own.notes.seen_in(&view);
        board::draw(&view, &notes, spacing(scene), scene.locale, scene.paint)
    }

    /// Two squares, each in any form: `12g-11g`, `g12 g11`, `12 7 11 7`, `(12, 7) (11, 7)`.
    fn read_move(text: &str, scene: &Scene<Junqi>) -> Result<Move, BadMove> {
        let squares = scene.locale.numbering.read_all(&without_dashes(text));
        two_squares(&squares.map_err(|bad| no_square(bad, scene))?)
    }

    fn read_moves(text: &str, scene: &Scene<Junqi>) -> Result<Vec<Move>, BadMove> {
        let squares = scene.locale.numbering.read_many(&without_dashes(text));
        squares.map_err(|bad| no_square(bad, scene))?.chunks(2).map(two_squares).collect()
    }

    fn refusal(illegal: &Illegal, scene: &Scene<Junqi>) -> String {
        illegal.say(scene.locale)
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
    !scene.own.is_open() && !scene.is_over
}

/// Whether two players at one keyboard have secrets from each other.
pub(super) fn hides_from_both(scene: &Scene<Junqi>) -> bool {
    keeps_secrets(scene) && scene.humans == Humans::Both
}

pub(super) fn view(scene: &Scene<Junqi>) -> View {
    if keeps_secrets(scene) {
        scene.game().view(scene.viewer)
    } else {
        scene.game().open_view(scene.viewer)
    }
}

/// A dash after something joins two squares. One at the start is left to be a minus sign.
fn without_dashes(text: &str) -> String {
    let text = text.replace(['—', '–'], "-");
    let text = text.trim();
    let inner = |(at, c)| if c == '-' && at > 0 && at + 1 < text.len() { ' ' } else { c };
    text.char_indices().map(inner).collect()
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
    locale.numbering.read(text).map_err(|bad| match no_square(bad, &session.scene()) {
        BadMove::Unreadable => tr!(locale, "{} is not a square", "{}不是坐标", locale.quote(text)),
        bad => bad_move(session, text, bad),
    })
}

fn no_square(bad: BadSquare, scene: &Scene<Junqi>) -> BadMove {
    let map = Map::of(scene.game().variant().board);
    match bad {
        BadSquare::Unreadable => BadMove::Unreadable,
        _ => BadMove::Impossible(is_off_board(map.rows(), map.columns(), scene.locale)),
    }
}

pub(super) fn texts(session: &Session<Junqi>) -> GameTexts {
    let (locale, options) = (session.locale(), &session.options);
    let kind = session.history.now().variant().board;
    // From the front row into a camp, which is legal at the start.
    let side = if options.humans == Humans::One(Side::Green) { Side::Green } else { Side::Red };
    let example = Move { from: Map::of(kind).home(side, 0), to: Map::of(kind).home(side, 6) };
    let over_the_network = || {
        let (you, other) = (options.watched.say(locale), (!options.watched).say(locale));
        let level = options.computer.level.say(locale);
        match options.humans {
            Humans::Neither => tr!(
                locale,
                "The computer ({level}) plays {you} for you.",
                "电脑（{level}）替你走{you}。"
            ),
            _ => tr!(
                locale,
                "You are {you}; the other player is {other}.",
                "你是{you}，对方是{other}。"
            ),
        }
    };
    let plain = plain_texts(session);
    GameTexts {
        title: tr!(locale, "Junqi {kind}", "军棋 {kind}"),
        players: if options.own.is_online() { over_the_network() } else { plain.players.clone() },
        how_to_move: tr!(
            locale,
            "{}\nType a move as two squares, such as {example}.",
            "{}\n输入起点和终点走棋，例如 {example}。",
            board::legend(spacing(&session.scene()), locale)
        ),
        rules: rulebook(options.start.variant(), locale),
        example: example.to_string(),
        move_noun: tr!(locale, "move of two squares", "着法（起点加终点）"),
        ..plain
    }
}
