//! The `help` page.

use super::settings::list_of;
use super::{Voice, pad, tr};
use crate::console::command::Verb;
use crate::settings::Program;

/// How to move, and then a line for each command.
pub(in crate::console) fn page(
    how_to_move: &str,
    verbs: &[Verb],
    program: Program,
    voice: Voice,
) -> String {
    let mut page = how_to_move.to_owned();
    for &verb in verbs {
        page += &format!("\n  {}{}", pad(&usage(verb, voice), 23), purpose(verb, program, voice));
    }
    page
}

/// A command's name and what follows it.
pub(in crate::console) fn usage(verb: Verb, voice: Voice) -> String {
    let name = verb.name(voice);
    match verb {
        Verb::Level => tr!(voice, "{name} NAME", "{name} 名称"),
        Verb::Play => tr!(voice, "{name} MOVES", "{name} 着法…"),
        Verb::Position => tr!(voice, "{name} [ROWS SIDE]", "{name} [各行 行棋方]"),
        Verb::Explain => tr!(voice, "{name} [SQUARE]", "{name} [坐标]"),
        Verb::Save | Verb::Load | Verb::Script => tr!(voice, "{name} FILE", "{name} 文件"),
        Verb::Expect => tr!(voice, "{name} TEXT", "{name} 文字"),
        Verb::Swap => tr!(voice, "{name} A B", "{name} 坐标 坐标"),
        Verb::Layout => tr!(voice, "{name} save|load FILE", "{name} 保存|读取 文件"),
        _ => name.to_owned(),
    }
}

fn purpose(verb: Verb, program: Program, voice: Voice) -> String {
    match verb {
        Verb::Help => tr!(voice, "show this list", "显示本列表（英文命令同样可用）"),
        Verb::Rules => tr!(voice, "show the rules", "显示规则"),
        Verb::Board => tr!(voice, "show the board", "显示棋盘"),
        Verb::Quit => tr!(voice, "leave the program", "退出程序"),
        Verb::Moves => tr!(voice, "list the legal moves", "列出所有合法着法"),
        Verb::Hint => tr!(voice, "suggest a move", "推荐一步棋"),
        Verb::Undo => tr!(voice, "go back to your last turn", "退回到你的上一手之前"),
        Verb::Redo => tr!(voice, "make the undone moves again", "重新走出悔掉的棋"),
        Verb::Resign => tr!(voice, "give this game up", "放弃这一局"),
        Verb::New => tr!(voice, "start again with the same settings", "用同样的设置重新开始"),
        Verb::Level => {
            tr!(voice, "change the opponent: {}", "更换对手：{}", list_of(program.levels(), voice))
        }
        Verb::Play => tr!(
            voice,
            "enter moves for both sides, all or none",
            "替双方连走几步；有一步不合法就都不走"
        ),
        Verb::Record => tr!(voice, "list the moves so far", "列出至今的所有着法"),
        Verb::Position => tr!(
            voice,
            "print the position as one line, or set one up",
            "用一行文字显示局面，或摆出局面"
        ),
        Verb::Explain => tr!(
            voice,
            "show why the computer moved, or what your move does",
            "说明电脑为何这样走，或你这步棋的效果"
        ),
        Verb::Review => tr!(
            voice,
            "chart the game and find its costliest moves",
            "画出形势图，找出损失最大的着法"
        ),
        Verb::Save if program == Program::Junqi => {
            tr!(voice, "save the game, with both sides' ranks", "保存对局（文件里有双方的布局）")
        }
        Verb::Save => {
            let formats = if program == Program::Reversi { ".pgn .ggf" } else { ".sgf .psq" };
            tr!(
                voice,
                "save the game (for other programs: {formats})",
                "保存对局（给其他程序用：{formats}）"
            )
        }
        Verb::Load => tr!(
            voice,
            "go on with a saved game or another program's record",
            "读取存档或其他程序的棋谱，接着下"
        ),
        Verb::Script => tr!(
            voice,
            "write the game so far as a test for qipan test",
            "把这局棋写成 qipan test 的测试脚本"
        ),
        Verb::Expect => {
            tr!(voice, "check that the last line printed TEXT", "检查上一行的输出里有没有这段文字")
        }
        Verb::Swap => tr!(voice, "exchange two of your pieces", "交换自己的两个棋子"),
        Verb::Shuffle => tr!(voice, "take a random layout", "随机换一个布局"),
        Verb::Layout => tr!(
            voice,
            "write or read a layout; layout ROWS types one in",
            "保存或读取布局；也可直接写出 30 个位置"
        ),
        Verb::Start => tr!(voice, "keep this layout and play", "确定布局，开始对局"),
        Verb::Other | Verb::Pass | Verb::Yes | Verb::No => String::new(),
    }
}
