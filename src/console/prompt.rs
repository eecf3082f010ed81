//! Talking to the player: the welcome, the prompt, and the answer to a line that is no move.

use super::dialogue::Stop;
use super::input::line::Prompt;
use super::pasted::advice_for_paste;
use super::picture::Picture;
use super::playable::{BadMove, Playable};
use super::session::{Manual, Session};
use super::verb::{Request, nearest_verb};
use crate::basics::{Humans, Locale, Say, did_you_mean, plain, tr};

/// Two lines, so that they still show above a 20×20 board in a window of 24:
/// whose piece is whose, and how to move.
pub(super) fn welcome<G: Playable>(session: &Session<G>) -> String {
    let (locale, manual) = (session.locale(), session.manual());
    let (title, players) = (manual.title, manual.players.unwrap_or_else(|| players(session)));
    let how = if session.options.look.cursor && session.console.has_keys() {
        tr!(
            locale,
            "Arrows move, Space places, Esc leaves. Squares can be typed too.",
            "方向键移动，空格落子，Esc 退出；也可以输入坐标。"
        )
    } else {
        manual.how_to_move
    };
    tr!(
        locale,
        "{title}. {players}\n{how} Commands: help",
        "{title}。{players}\n{how}输入“帮助”查看命令。"
    )
}

fn players<G: Playable>(session: &Session<G>) -> String {
    let (locale, scene) = (session.locale(), session.scene());
    let name = |side| G::side_name(side, &scene);
    let [first, second] = G::SIDES.map(name);
    let guest = session.options.guest.as_ref().map(|guest| locale.quote(guest.name()));
    let level =
        Some(session.options.computer.level).filter(|level| session.program.levels.contains(level));
    let level = |words: fn(Locale, String) -> String| match &guest {
        Some(name) => tr!(locale, " (the program {name})", "（程序 {name}）"),
        None => level.map(|level| words(locale, level.say(locale))).unwrap_or_default(),
    };
    match session.options.humans {
        Humans::One(you) => {
            let level = level(|locale, level| tr!(locale, ", level {level}", "，难度：{level}"));
            let (you, it) = (name(you), name(!you));
            tr!(
                locale,
                "You are {you}; the computer is {it}{level}.",
                "你是{you}，电脑是{it}{level}。"
            )
        }
        Humans::Both if session.program.numbers_players => {
            tr!(
                locale,
                "Player 1 is {first}; player 2 is {second}.",
                "玩家 1 是{first}，玩家 2 是{second}。"
            )
        }
        Humans::Both => {
            tr!(locale, "Two players: {first} and {second}.", "双人对局：{first}对{second}。")
        }
        Humans::Neither => {
            let level = level(|locale, level| tr!(locale, " ({level})", "（{level}）"));
            tr!(
                locale,
                "The computer{level} plays {first} and {second}.",
                "电脑{level}同时下{first}和{second}。"
            )
        }
    }
}

/// Asks for a move, or at the end of the game whether to play again.
pub(crate) fn ask<G: Playable>(session: &mut Session<G>) -> Result<Request, Stop> {
    let (locale, scene) = (session.locale(), session.scene());
    let mut prompt = Prompt::new(match session.to_move() {
        None => tr!(locale, "Play again? (y/n) ", "再来一局？（是/否）"),
        Some(side) => {
            let (number, mut who) = (session.history.moves().len() + 1, G::side_name(side, &scene));
            if session.program.numbers_players {
                who = tr!(locale, "player {}, {who}", "玩家 {}，{who}", side.index() + 1);
            }
            tr!(locale, "Move {number}, {who}> ", "第 {number} 手，{who}> ")
        }
    });
    if session.console.has_keys() {
        prompt.offer(session.program.commands.verbs(), locale);
        prompt.arguments =
            session.program.levels.iter().map(|level| level.name().to_owned()).collect();
        let moves = if session.is_persons_turn() { scene.game().moves() } else { Vec::new() };
        prompt.first_words.extend(moves.iter().map(|&legal| G::write_move(legal, &scene)));
        prompt.arguments.extend(moves.iter().map(|&legal| G::write_move(legal, &scene)));
    }
    prompt.escape_leaves = session.options.look.cursor;
    if let Some(board) = board_for_keys(session).filter(|_| session.is_persons_turn()) {
        session.console.steer(board, &mut prompt);
    }
    session.console.ask(&prompt)
}

/// The board for the arrow keys, if they are wanted and the window has room for it.
pub(super) fn board_to_steer<G: Playable>(session: &mut Session<G>) -> Option<Picture> {
    board_for_keys(session).filter(|board| session.console.can_steer(board))
}

fn board_for_keys<G: Playable>(session: &Session<G>) -> Option<Picture> {
    let wanted = session.options.look.cursor && session.console.at_terminal();
    Some(session.program.picture.filter(|_| wanted)?(&session.scene()))
}

/// The error for a line that is neither a move nor a command.
pub(super) fn not_understood<G: Playable>(session: &Session<G>, text: &str) -> String {
    let (locale, Manual { example, move_noun, .. }) = (session.locale(), session.manual());
    let advice = match (nearest_verb(text, &session.program.commands.verbs()), session.to_move()) {
        (Some(name), _) => did_you_mean(name, locale),
        (None, None) => {
            tr!(locale, "answer y or n, or type help", "请回答“是”或“否”，或输入“帮助”")
        }
        (None, Some(_)) => tr!(
            locale,
            "type a move such as {example}, or help",
            "请输入 {example} 这样的着法，或输入“帮助”"
        ),
    };
    let (advice, text) = (advice_for_paste(session, text).unwrap_or(advice), locale.quote(text));
    tr!(
        locale,
        "{text} is not a {move_noun} or a command; {advice}",
        "{text}既不是{move_noun}也不是命令；{advice}"
    )
}

/// The error for some text that should have been a move.
pub(crate) fn bad_move<G: Playable>(session: &Session<G>, text: &str, bad: BadMove) -> String {
    let (locale, noun) = (session.locale(), || session.manual().move_noun);
    match bad {
        BadMove::Unreadable => {
            tr!(locale, "{} is not a {}", "{}不是{}", locale.quote(text), noun())
        }
        BadMove::Impossible(why) => tr!(locale, "{} {why}", "{}{why}", locale.quote(text)),
    }
}

/// Reads the move that follows a command.
pub(crate) fn typed_move<G: Playable>(session: &Session<G>, text: &str) -> Result<G::Move, String> {
    let read = G::read_move(&plain(text), &session.scene());
    read.map_err(|bad| bad_move(session, text, bad))
}
