//! Talking to the player: the welcome, the prompt, and the answer to a line that is no move.

use super::commands::command::{
    CommandSpec, ParsedLine, closest_command, find_command, first_word,
};
use super::commands::moves::{PLAY, read_list};
use super::dialogue::Stop;
use super::input::line::{ClockFace, Prompt, Wake};
use super::playable::{BadMove, Playable};
use super::save::time_keeper::TimeKeeper;
use super::screen::picture::Picture;
use super::session::{GameTexts, Session};
use crate::basics::reading::{Cursor, FormatMark, WrittenPosition};
use crate::basics::{Humans, Say, Side, did_you_mean, normalise, tr};

/// Whose piece is whose, and how to move. It is two lines, so that it still shows above a
/// 20×20 board in a window of 24 lines.
pub(super) fn welcome<G: Playable>(session: &Session<G>) -> String {
    let locale = session.locale();
    let GameTexts { title, players, mut how_to_move, .. } = session.texts();
    if session.options.look.cursor && session.console.has_keys() {
        how_to_move = tr!(
            locale,
            "Arrows move, Space places, Esc leaves. Squares can be typed too.",
            "方向键移动，空格落子，Esc 退出；也可以输入坐标。"
        );
    }
    tr!(
        locale,
        "{title}. {players}\n{how_to_move} Commands: help",
        "{title}。{players}\n{how_to_move}输入“帮助”查看命令。"
    )
}

/// Says who plays whom. `name` gives the words for a side, such as `white (o)`.
pub(crate) fn describe_players<G: Playable>(
    session: &Session<G>,
    name: impl Fn(Side) -> String,
) -> String {
    let locale = session.locale();
    let options = &session.options;
    let level = options.computer.level.say(locale);
    // What follows "the computer". A game from outside the crate has no level to name.
    let which = if let Some(external) = &options.external {
        tr!(locale, " (the program {})", "（程序 {}）", locale.quote(external.name()))
    } else if !session.program.levels.contains(&options.computer.level) {
        String::new()
    } else if options.humans == Humans::Neither {
        tr!(locale, " ({level})", "（{level}）")
    } else {
        tr!(locale, ", level {level}", "，难度：{level}")
    };

    let [first, second] = G::SIDES.map(&name);
    match options.humans {
        Humans::One(you) if session.peer.is_some() => tr!(
            locale,
            "You are {}; the other player is {}.",
            "你是{}，对方是{}。",
            name(you),
            name(!you)
        ),
        Humans::Neither if session.peer.is_some() => tr!(
            locale,
            "The computer{which} plays {} for you.",
            "电脑{which}替你走{}。",
            name(options.watched)
        ),
        Humans::One(you) => tr!(
            locale,
            "You are {}; the computer is {}{which}.",
            "你是{}，电脑是{}{which}。",
            name(you),
            name(!you)
        ),
        Humans::Both => {
            tr!(locale, "Two players: {first} and {second}.", "双人对局：{first}对{second}。")
        }
        Humans::Neither => tr!(
            locale,
            "The computer{which} plays {first} and {second}.",
            "电脑{which}同时下{first}和{second}。"
        ),
    }
}

/// Asks for a move, or at the end of the game whether to play again.
pub(crate) fn ask_for_move<G: Playable>(session: &mut Session<G>) -> Result<ParsedLine, Stop> {
    let prompt = prompt_for_move(session);
    session.console.ask(&prompt)
}

/// Asks for a move, but gives `None` once the clock has run out.
pub(super) fn ask_for_move_in_time<G: Playable>(
    session: &mut Session<G>,
) -> Result<Option<ParsedLine>, Stop> {
    if session.clock.is_some() {
        ask_for_move_until(session, &|| false)
    } else {
        ask_for_move(session).map(Some)
    }
}

/// Asks for a move, but gives `None` once the clock has run out or `wake` says so.
pub(crate) fn ask_for_move_until<G: Playable>(
    session: &mut Session<G>,
    wake: Wake,
) -> Result<Option<ParsedLine>, Stop> {
    let prompt = prompt_for_move(session);
    let clock = session.clock;
    let is_over = || clock.is_some_and(|clock| clock.has_run_out()) || wake();
    ask_and_keep_time(session, &prompt, &is_over)
}

/// Asks until `wake` says so. Meanwhile the kept game follows the clock that the prompt shows.
pub(crate) fn ask_and_keep_time<G: Playable>(
    session: &mut Session<G>,
    prompt: &Prompt,
    wake: Wake,
) -> Result<Option<ParsedLine>, Stop> {
    let (Some(autosave), Some(face)) = (&session.autosave, prompt.clock) else {
        return session.console.ask_until(prompt, wake);
    };
    let keeper = TimeKeeper::new(autosave, face);
    session.console.ask_until(prompt, &|| {
        keeper.tick();
        wake()
    })
}

/// The prompt of a game, with its commands, its clock and any board for the arrow keys.
pub(crate) fn prompt_for_move<G: Playable>(session: &mut Session<G>) -> Prompt {
    let locale = session.locale();
    let scene = session.scene();
    let question = match session.to_move() {
        None => tr!(locale, "Play again? (y/n) ", "再来一局？（是/否）"),
        Some(side) => {
            let number = session.history.moves().len() + 1;
            let who = G::side_name(side, &scene);
            tr!(locale, "Move {number}, {who}> ", "第 {number} 手，{who}> ")
        }
    };
    let mut prompt = Prompt::new(question);
    prompt.commands = session.program.commands.specs();
    prompt.commands.retain(|&command| !gives_way_to_a_move(session, command));
    prompt.escape_leaves = session.options.look.cursor;

    // Tab completes the levels and the legal moves, as well as the commands.
    if session.console.has_keys() {
        for level in session.program.levels {
            prompt.arguments.push(level.name());
        }
        if session.is_persons_turn() {
            for legal in scene.game().moves() {
                let text = G::write_move(legal, &scene);
                prompt.first_words.push(text.clone());
                prompt.arguments.push(text);
            }
        }
    }

    let waits_for_peer = session.is_playing_online && session.options.humans != Humans::Neither;
    if session.is_persons_turn() || waits_for_peer {
        if let Some(board) = board_for_arrow_keys(session) {
            session.console.put_board_under(board, &mut prompt);
        }
    }
    if session.to_move().is_some() {
        if let Some(clock) = session.clock_in_use() {
            prompt.clock = Some(ClockFace { clock: *clock, sides: G::SIDES, locale });
        }
    }
    prompt
}

/// Whether a game from outside the crate has a move that starts with the name of `command`, as a
/// card game may have `draw`. Only commands that a game can do without give way like this.
fn gives_way_to_a_move<G: Playable>(session: &Session<G>, command: CommandSpec) -> bool {
    const DISPENSABLE: [&str; 5] = ["draw", "timeout", "accept", "decline", "say"];
    let is_outside_game = session.program.save_format.is_none();
    if !is_outside_game || !DISPENSABLE.contains(&command.english_name()) {
        return false;
    }
    let scene = session.scene();
    if command.names().any(|name| G::read_move(name, &scene).is_ok()) {
        return true;
    }
    for legal in scene.game().moves() {
        if find_command(first_word(&G::write_move(legal, &scene)), &[command]).is_some() {
            return true;
        }
    }
    false
}

/// Whether the arrow keys are wanted, and the window has room for their board.
pub(super) fn has_board_under_prompt<G: Playable>(session: &mut Session<G>) -> bool {
    match board_for_arrow_keys(session) {
        Some(board) => session.console.has_room_for(&board),
        None => false,
    }
}

fn board_for_arrow_keys<G: Playable>(session: &Session<G>) -> Option<Picture> {
    if !session.options.look.cursor || !session.console.at_terminal() {
        return None;
    }
    let draw = session.program.picture?;
    Some(draw(&session.scene()))
}

/// Reads the move that follows a command.
pub(crate) fn typed_move<G: Playable>(session: &Session<G>, text: &str) -> Result<G::Move, String> {
    G::read_move(&normalise(text), &session.scene()).map_err(|bad| bad_move(session, text, bad))
}

/// The error for some text that should have been a move.
pub(crate) fn bad_move<G: Playable>(session: &Session<G>, text: &str, bad: BadMove) -> String {
    let locale = session.locale();
    let text = locale.quote(text);
    match bad {
        BadMove::Unreadable => {
            tr!(locale, "{text} is not a {}", "{text}不是{}", session.texts().move_noun)
        }
        BadMove::Impossible(why) => tr!(locale, "{text} {why}", "{text}{why}"),
    }
}

/// The error for a line that is neither a move nor one of this game's commands.
pub(super) fn not_understood<G: Playable>(session: &Session<G>, text: &str) -> String {
    let locale = session.locale();
    if let Some(spec) = session.catalogue.listed_command(text) {
        return session.catalogue.only_in_other_games(spec, locale);
    }
    let GameTexts { example, move_noun, .. } = session.texts();
    let advice = if let Some(advice) = advice_for_paste(session, text) {
        advice
    } else if let Some(name) = closest_command(text, &session.program.commands.specs()) {
        did_you_mean(name, locale)
    } else if session.to_move().is_none() {
        tr!(locale, "answer y or n, or type help", "请回答“是”或“否”，或输入“帮助”")
    } else {
        tr!(
            locale,
            "type a move such as {example}, or help",
            "请输入 {example} 这样的着法，或输入“帮助”"
        )
    };
    let text = locale.quote(text);
    tr!(
        locale,
        "{text} is not a {move_noun} or a command; {advice}",
        "{text}既不是{move_noun}也不是命令；{advice}"
    )
}

/// Names the command that takes a pasted list of moves, position or record. The line is not
/// simply obeyed, since a position would replace the game, and two squares may be a slip for one.
fn advice_for_paste<G: Playable>(session: &Session<G>, text: &str) -> Option<String> {
    // A lesson or a puzzle has none of these commands.
    session.program.commands.find(PLAY)?;
    let locale = session.locale();
    let has_rows = text.split_whitespace().any(|word| word.matches('/').count() > 2);
    let is_position = has_rows || WrittenPosition::find(text).is_some();
    if FormatMark::at(Cursor::new(text)).is_some() {
        Some(tr!(
            locale,
            "it is part of a record: put that in a file, and type load FILE",
            "这是棋谱的一部分：请把棋谱存成文件，再输入“读取 文件”"
        ))
    } else if holds_several_moves(session, text) {
        Some(tr!(
            locale,
            "to enter a list of moves, type play before it",
            "要连续走多步，请在前面加上“连走”"
        ))
    } else if is_position && session.program.save_format.is_some() {
        Some(tr!(
            locale,
            "to set up a position, type position before it",
            "要摆出局面，请在前面加上“局面”"
        ))
    } else {
        None
    }
}

/// Whether a line is no single move, and `play` would find more than one move in it.
pub(crate) fn holds_several_moves<G: Playable>(session: &Session<G>, text: &str) -> bool {
    if typed_move(session, text).is_ok() {
        return false;
    }
    let Ok(entries) = read_list(session, text) else { return false };
    entries.iter().filter(|entry| entry.is_some()).count() > 1
}
