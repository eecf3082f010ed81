//! The list of the commands that every game has, and the short ones themselves.
//!
//! A new command is a constant with its names, a function that does its work, and a line in
//! [`common_commands`]. [`RECORD`] is a small one to copy.

use super::command::{
    Command, CommandResult, CommandSpec, Commands, EXPECT, EXPECT_NOT, HELP, NO, QUIT, TIMEOUT,
    Takes, Topic, YES,
};
use super::draw::{DRAW, offer_draw};
use super::help::help;
use super::moves::{MOVES, PASS, PLAY, list_moves, pass, play_moves};
use super::script::{SCRIPT, write_script};
use super::undo::{BACK, GO, GOTO, REDO, UNDO, back, go, goto, redo, undo};
use crate::basics::{Ending, Levels, Say, game_over, level_of, list_levels, phrase, tr};
use crate::console::catalogue::Next;
use crate::console::playable::Playable;
use crate::console::save::files::{LOAD, SAVE, load, save};
use crate::console::session::{Session, not_your_turn};
use crate::console::study::hint::{HINT, hint};

/// The commands of every game, in the order that `help` lists them.
pub(crate) fn common_commands<G: Playable>() -> Commands<Session<G>> {
    let mut commands = Commands(Vec::new());
    commands.add(
        Topic::Playing,
        vec![
            MOVES.does(list_moves),
            HINT.does(hint),
            UNDO.does(undo),
            REDO.does(redo),
            BOARD.does(board),
            RESIGN.does(resign),
            DRAW.does(offer_draw),
            NEW.does(new_game),
            HELP.does(help),
            QUIT.does(only_when_asked),
            PASS.does(pass),
            TIMEOUT.does(lose_on_time),
            YES.does(play_again),
            NO.does(play_no_more),
        ],
    );
    commands.add(
        Topic::Study,
        vec![RECORD.does(record), GOTO.does(goto), GO.does(go), BACK.does(back)],
    );
    commands.add(Topic::Files, vec![SAVE.does(save), LOAD.does(load)]);
    commands.add(
        Topic::Scripts,
        vec![
            PLAY.does(play_moves),
            SCRIPT.does(write_script),
            EXPECT.does(only_when_asked),
            EXPECT_NOT.does(only_when_asked),
        ],
    );
    commands
}

pub(crate) const RECORD: CommandSpec = CommandSpec::new(&["record"], &["棋谱", "记录"])
    .help(phrase!("list the moves so far", "列出本局已走的着法"));

fn record<G: Playable>(session: &mut Session<G>, _rest_of_line: &str) -> CommandResult {
    let line = session.scene().record();
    session.say(line);
    Ok(())
}

pub(crate) const BOARD: CommandSpec =
    CommandSpec::new(&["board"], &["棋盘"]).help(phrase!("show the board", "显示棋盘"));

fn board<G: Playable>(session: &mut Session<G>, _: &str) -> CommandResult {
    session.say(G::display(&session.scene()));
    Ok(())
}

pub(crate) const RESIGN: CommandSpec = CommandSpec::new(&["resign"], &["认输", "投降"])
    .help(phrase!("give this game up", "放弃这一局"));

fn resign<G: Playable>(session: &mut Session<G>, _: &str) -> CommandResult {
    if session.to_move().is_none() {
        return Err(game_over(session.locale()));
    }
    session.end(Ending::Resigned(session.scene().viewer));
    Ok(())
}

fn lose_on_time<G: Playable>(session: &mut Session<G>, _: &str) -> CommandResult {
    session.require_my_turn()?;
    session.end(Ending::TimedOut(session.history.now().turn()));
    Ok(())
}

pub(crate) const NEW: CommandSpec =
    CommandSpec::new(&["new"], &["新局", "重来", "重新开始", "新游戏"])
        .help(phrase!("start again with the same settings", "用同样的设置重新开始"));

fn new_game<G: Playable>(session: &mut Session<G>, _: &str) -> CommandResult {
    session.put_away();
    session.next = Some(Next::NewGame);
    Ok(())
}

/// The answer `y` to "Play again?".
pub(crate) fn play_again<G: Playable>(session: &mut Session<G>, _: &str) -> CommandResult {
    require_the_end(session)?;
    new_game(session, "")
}

/// The answer `n` to "Play again?".
fn play_no_more<G: Playable>(session: &mut Session<G>, _: &str) -> CommandResult {
    require_the_end(session)?;
    session.next = Some(Next::Back);
    Ok(())
}

fn require_the_end<G: Playable>(session: &Session<G>) -> CommandResult {
    if session.to_move().is_none() {
        return Ok(());
    }
    Err(tr!(
        session.locale(),
        "the game is not over: new restarts it, and quit leaves",
        "对局还没有结束：输入“新局”重新开始，输入“退出”离开"
    ))
}

/// The console itself obeys `quit` and `expect` whenever it asks for a line. So one that gets
/// here was typed while nothing was asked.
fn only_when_asked<G: Playable>(session: &mut Session<G>, _: &str) -> CommandResult {
    Err(not_your_turn(session.locale()))
}

// The commands below are not for a game from outside the crate.

pub(crate) const RULES: CommandSpec =
    CommandSpec::new(&["rules"], &["规则"]).help(phrase!("show the rules", "显示规则"));

pub(crate) fn rules<G: Playable>(session: &mut Session<G>, _: &str) -> CommandResult {
    session.console.page(session.texts().rules);
    Ok(())
}

pub(crate) const MENU: CommandSpec = CommandSpec::new(&["menu"], &["菜单"])
    .help(phrase!("go to the menu, keeping this game", "回到菜单，这局棋会保留"));

pub(crate) fn menu<G: Playable>(session: &mut Session<G>, _: &str) -> CommandResult {
    session.next = Some(Next::Menu(None));
    Ok(())
}

pub(crate) const LEVEL: CommandSpec =
    CommandSpec::new(&["level"], &["难度", "级别"]).takes(Takes::Words, phrase!("NAME", "名称"));

/// `level`, whose help lists the levels of the game.
pub(crate) fn level_command<G: Playable + Levels>() -> Command<Session<G>> {
    let spec = LEVEL.help(|locale| {
        tr!(locale, "set the level: {}", "更换对手：{}", list_levels(G::LEVELS, locale))
    });
    spec.does(set_level)
}

fn set_level<G: Playable + Levels>(session: &mut Session<G>, name: &str) -> CommandResult {
    let locale = session.locale();
    let level = level_of::<G>(name, locale)?;
    if level != session.options.computer.level || session.options.external.is_some() {
        session.note_new_opponent();
    }
    session.options.computer.level = level;
    session.options.external = None;
    session.say(tr!(locale, "Level: {}", "难度：{}", level.say(locale)));
    Ok(())
}
