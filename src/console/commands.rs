//! The commands that every game has. A game's folder adds its own.

use super::catalogue::Next;
use super::command::{Command, Commands, Obeyed, Topic};
use super::files::{LOAD, load, save};
use super::goto::{back, go, goto};
use super::help::help;
use super::moves::{PASS, list_moves, pass, play_moves};
use super::playable::Playable;
use super::script::write_script;
use super::session::{Session, not_your_turn};
use super::undo::{redo, undo};
use super::verb::{EXPECT, HELP, NO, QUIT, Takes, Verb, YES};
use crate::basics::{Computer, Level, Levels, Say, game_over, level_of, list_levels, phrase, tr};

/// In the order that `help` lists them.
pub(crate) fn common_commands<G: Playable>() -> Commands<Session<G>> {
    Commands::by_topic([
        (Topic::Playing, for_playing()),
        (Topic::Study, for_study()),
        (Topic::Files, vec![SAVE.does(save), LOAD.does(load)]),
        (Topic::Scripts, for_scripts()),
    ])
}

fn for_playing<G: Playable>() -> Vec<Command<Session<G>>> {
    let times = phrase!("[N]", "[次数]");
    vec![
        Verb::new(&["moves"], &["走法", "着法"])
            .takes(Takes::Optional, phrase!("", ""))
            .help(phrase!("list the legal moves", "列出所有合法着法"))
            .does(list_moves),
        Verb::new(&["hint"], &["提示"]).help(phrase!("suggest a move", "推荐一步棋")).does(hint),
        Verb::new(&["undo"], &["悔棋", "撤销"])
            .takes(Takes::Optional, times)
            .help(phrase!(
                "go back to your last turn, or N turns",
                "退回到你的上一手之前，可以连悔几步"
            ))
            .does(undo),
        Verb::new(&["redo"], &["重做", "恢复"])
            .takes(Takes::Optional, times)
            .help(phrase!("make the undone moves again", "重新走出悔掉的棋"))
            .does(redo),
        BOARD.does(board),
        Verb::new(&["resign"], &["认输", "投降"])
            .help(phrase!("give this game up", "放弃这一局"))
            .does(resign),
        Verb::new(&["new"], &["新局", "重来", "重新开始", "新游戏"])
            .help(phrase!("start again with the same settings", "用同样的设置重新开始"))
            .does(restart),
        HELP.does(help),
        QUIT.does(only_when_asked),
        PASS.does(pass),
        YES.does(play_again),
        NO.does(play_no_more),
    ]
}

fn for_study<G: Playable>() -> Vec<Command<Session<G>>> {
    vec![
        Verb::new(&["record"], &["棋谱", "记录"])
            .help(phrase!("list the moves so far", "列出本局已走的着法"))
            .does(record),
        Verb::new(&["goto"], &["跳到", "转到"])
            .takes(Takes::Words, phrase!("N", "手数"))
            .help(phrase!(
                "see the position after N moves, and try others",
                "回到某一手之后的局面，可以试下"
            ))
            .does(goto),
        Verb::new(&["go"], &["电脑走"])
            .help(phrase!("let the computer move where it waits", "让等待中的电脑走棋"))
            .does(go),
        Verb::new(&["back"], &["返回", "回到实战"])
            .help(phrase!("return to the game as it was played", "结束试下，回到实战"))
            .does(back),
    ]
}

fn for_scripts<G: Playable>() -> Vec<Command<Session<G>>> {
    vec![
        Verb::new(&["play"], &["连走", "摆棋"])
            .takes(Takes::Words, phrase!("MOVES", "着法…"))
            .help(phrase!(
                "enter moves for both sides, all or none",
                "替双方连走几步；有一步不合法就都不走"
            ))
            .does(play_moves),
        Verb::new(&["script"], &["脚本"])
            .takes(Takes::File, phrase!("FILE", "文件"))
            .help(phrase!(
                "write the game so far as a test for qipan test",
                "把这局棋写成 qipan test 的测试脚本"
            ))
            .does(write_script),
        EXPECT.does(only_when_asked),
    ]
}

const SAVE: Verb = Verb::new(&["save"], &["保存", "存档", "存盘"])
    .takes(Takes::File, phrase!("FILE", "文件"))
    .help(phrase!("save the game", "保存对局"));

pub(crate) const BOARD: Verb =
    Verb::new(&["board"], &["棋盘"]).help(phrase!("show the board", "显示棋盘"));

/// `rules`, for a game that has written them down.
pub(super) fn rules_command<G: Playable>() -> Command<Session<G>> {
    Verb::new(&["rules"], &["规则"]).help(phrase!("show the rules", "显示规则")).does(
        |session, _| {
            session.console.page(session.manual().rules);
            Ok(())
        },
    )
}

/// `menu`, for a game that is on it.
pub(super) fn menu_command<G: Playable>() -> Command<Session<G>> {
    Verb::new(&["menu"], &["菜单"])
        .help(phrase!("go to the menu, keeping this game", "回到菜单，这局棋会保留"))
        .does(|session, _| {
            session.next = Some(Next::Menu(None));
            Ok(())
        })
}

/// `level`, for a game that has levels.
pub(crate) fn level_command<G: Playable + Levels>() -> Command<Session<G>> {
    Verb::new(&["level"], &["难度", "级别"])
        .takes(Takes::Words, phrase!("NAME", "名称"))
        .help(|locale| {
            tr!(locale, "set the level: {}", "更换对手：{}", list_levels(G::LEVELS, locale))
        })
        .does(|session, name| {
            let level = level_of::<G>(name, session.locale())?;
            (session.options.computer.level, session.options.guest) = (level, None);
            session.say(tr!(
                session.locale(),
                "Level: {}",
                "难度：{}",
                level.say(session.locale())
            ));
            Ok(())
        })
}

fn board<G: Playable>(session: &mut Session<G>, _: &str) -> Obeyed {
    session.say(G::display(&session.scene()));
    Ok(())
}

fn record<G: Playable>(session: &mut Session<G>, _: &str) -> Obeyed {
    session.say(session.scene().record());
    Ok(())
}

fn hint<G: Playable>(session: &mut Session<G>, _: &str) -> Obeyed {
    let locale = session.locale();
    session.require_my_turn()?;
    // The adviser is `hard`, or `expert` where the opponent may be stronger than that.
    let Computer { level, time } = session.options.computer;
    let may_be_stronger = level == Level::Expert || level.number().is_some();
    let has_expert = session.program.levels.contains(&Level::Expert);
    let level = if may_be_stronger && has_expert { Level::Expert } else { Level::Hard };
    let mut adviser = (session.program.opponent)(Computer { level, time });
    let mut think = || session.history.ask(adviser.as_mut(), session.options.seed);
    let advice = if level == Level::Expert { session.console.thinking(think) } else { think() };
    let chosen = advice.map_err(|why| why.say(locale))?.chosen;
    session.say(tr!(locale, "Hint: {}", "提示：{}", G::write_move(chosen, &session.scene())));
    Ok(())
}

fn resign<G: Playable>(session: &mut Session<G>, _: &str) -> Obeyed {
    session.to_move().ok_or_else(|| game_over(session.locale()))?;
    session.give_up(session.scene().viewer);
    Ok(())
}

fn restart<G: Playable>(session: &mut Session<G>, _: &str) -> Obeyed {
    session.put_away();
    session.next = Some(Next::NewGame);
    Ok(())
}

fn play_again<G: Playable>(session: &mut Session<G>, _: &str) -> Obeyed {
    require_the_end(session)?;
    (session.program.again)(&mut session.options);
    restart(session, "")
}

fn play_no_more<G: Playable>(session: &mut Session<G>, _: &str) -> Obeyed {
    require_the_end(session)?;
    session.next = Some(Next::Back);
    Ok(())
}

fn require_the_end<G: Playable>(session: &Session<G>) -> Obeyed {
    match session.to_move() {
        None => Ok(()),
        Some(_) => Err(tr!(
            session.locale(),
            "the game is not over: new restarts it, and quit leaves",
            "对局还没有结束：输入“新局”重新开始，输入“退出”离开"
        )),
    }
}

/// The console obeys these itself whenever it asks for a line, so this one was typed unasked.
fn only_when_asked<G: Playable>(session: &mut Session<G>, _: &str) -> Obeyed {
    Err(not_your_turn(session.locale()))
}
