//! Junqi's own commands, and what it changes in the common ones to keep hidden ranks hidden.

use std::path::PathBuf;

use super::deduction::Clues;
use super::fights::fights_page;
use super::layout::Layout;
use super::layout::files::ORIGINAL_FILE;
use super::moves::{BrokenRule, Move};
use super::notes::{list_notes, tidy_note};
use super::options::read_layout_file;
use super::rules::Junqi;
use super::screen::{hides_from_both, keeps_secrets, read_square, view};
use super::study::{explain, hint, review};
use crate::basics::{Game, Humans, Say, Square, phrase, tr};
use crate::console::{
    BACK, CommandResult, CommandSpec, Commands, EXPLAIN, GO, GOTO, HINT, LOAD, MOVES, NEW, PLAY,
    POSITION, QUIT, RECORD, REDO, REVIEW, SAVE, SCRIPT, ScriptStart, Session, TIME, Takes, UNDO,
    goto, list_moves, position, print_moves, time, typed_path, undo, write_script_from,
};
use crate::network::not_in_a_network_game;
use crate::system::file::write_file;
use crate::system::text::file_name;

pub(super) fn add_commands(commands: &mut Commands<Session<Junqi>>) {
    commands.add_after(RECORD, FIGHTS.does(fights));
    commands.add_after(FIGHTS, NOTE.does(note));
    let explain_a_move = EXPLAIN.takes(Takes::Optional, phrase!("[MOVE]", "[着法]"));
    commands.add_after(NOTE, explain_a_move.does(explain));
    commands.add_after(explain_a_move, REVIEW.does(review));
    commands.add_after(REVIEW, TIME.does(time));
    commands.add_after(NEW, CONNECT.does(connect_after_this_line));
    commands.add_after(LOAD, SAVE_LAYOUT.does(save_starting_layout));
    for spec in LAYOUT_STEP_ONLY {
        commands.0.push(spec.unlisted().does(only_before_the_game));
    }

    commands.set_action(HINT, hint);
    commands.set_action(MOVES, moves_of_a_piece);
    commands.set_action(UNDO, |session, times| go_back_and_stay_open(session, times, undo));
    commands.set_action(GOTO, |session, number| go_back_and_stay_open(session, number, goto));
    commands.set_action(POSITION, position_if_open);
    commands.set_action(SCRIPT, |session, name| write_script_from(session, name, layout_script));

    commands.set_guard(&[UNDO, REDO, GOTO, GO, BACK], may_take_back);
    commands.set_guard(&[PLAY], may_move_both_sides);
    commands.set_guard(&[CONNECT], require_offline);

    commands.set_help(
        SAVE,
        phrase!("save the game, with both sides' ranks", "保存对局（文件里有双方的布局）"),
    );
    commands.set_help(
        REVIEW,
        phrase!("find the costliest moves, once the game is over", "对局结束后找出损失最大的着法"),
    );
    commands.set_help(TIME, phrase!("set how long expert thinks", "设置“专家”思考多久"));
    commands.set_help(QUIT, phrase!("leave the program", "退出游戏"));
}

// The commands of the layout step, which `layout_step.rs` runs. The Chinese names of the last
// four are those of the original's buttons. Its other two buttons are `new` and `quit`.

pub(super) const SWAP: CommandSpec = CommandSpec::new(&["swap"], &["交换"])
    .takes(Takes::Words, phrase!("A B", "坐标 坐标"))
    .help(phrase!("exchange two of your pieces", "对调自己的两枚棋子"));

pub(super) const SHUFFLE: CommandSpec = CommandSpec::new(&["shuffle"], &["随机", "打乱"])
    .help(phrase!("take a random layout", "随机换一个布局"));

pub(super) const LAYOUT: CommandSpec = CommandSpec::new(&["layout"], &["布局", "布阵"])
    .takes(Takes::File, phrase!("save|load FILE", "保存|读取 文件"))
    .help(phrase!(
        "write or read a layout; layout ROWS types one in",
        "保存或读取布局；也可直接写出 30 个位置"
    ));

pub(super) const SAVE_LAYOUT: CommandSpec = CommandSpec::new(&["save-layout"], &["保存布阵"])
    .takes(Takes::OptionalFile, phrase!("[FILE]", "[文件]"))
    .help(phrase!(
        "write your layout; with no FILE, to MyFile.txt",
        "保存自己的布局；不写文件名则用原版的布阵文件"
    ));

pub(super) const LOAD_LAYOUT: CommandSpec = CommandSpec::new(&["load-layout"], &["读取布阵"])
    .takes(Takes::OptionalFile, phrase!("[FILE]", "[文件]"))
    .help(phrase!(
        "read a layout; with no FILE, from MyFile.txt",
        "读取布局；不写文件名则用原版的布阵文件"
    ));

pub(super) const CONNECT: CommandSpec = CommandSpec::new(&["connect"], &["联机"])
    .help(phrase!("host or join a network game", "创建或加入联机对局"));

pub(super) const START: CommandSpec = CommandSpec::new(&["start"], &["开始对战", "开始"])
    .help(phrase!("keep this layout and play", "就用这个布局，开始下棋"));

/// The commands that have no meaning once the game has begun.
pub(super) const LAYOUT_STEP_ONLY: [CommandSpec; 5] = [SWAP, SHUFFLE, LAYOUT, LOAD_LAYOUT, START];

fn only_before_the_game(session: &mut Session<Junqi>, _: &str) -> CommandResult {
    Err(tr!(
        session.locale(),
        "this command belongs to Junqi's layout step, before the first move",
        "这个命令只能在军棋开局前的布阵阶段使用"
    ))
}

/// The file that a layout command names. With no name it is the original program's file.
pub(super) fn layout_path(name: &str) -> PathBuf {
    if name.is_empty() { PathBuf::from(ORIGINAL_FILE) } else { typed_path(name) }
}

pub(super) fn save_layout(
    session: &mut Session<Junqi>,
    layout: Layout,
    name: &str,
) -> CommandResult {
    let locale = session.locale();
    let path = layout_path(name);
    if !session.console.may_replace(&[&path]) {
        return Ok(());
    }
    let bytes = layout.to_bytes(&path);
    // A file that holds something other than a layout is backed up first.
    if path.is_file() && read_layout_file(&path, locale).is_err() {
        session.console.keep_old_file(&path, &bytes)?;
    }
    write_file(&path, &bytes, locale)?;
    let name = file_name(&path);
    session.say(tr!(locale, "Saved the layout in {name}", "布局已保存到 {name}"));
    Ok(())
}

/// During a game, `save-layout` writes the layout that the player began with.
fn save_starting_layout(session: &mut Session<Junqi>, name: &str) -> CommandResult {
    let Some(layouts) = session.history.start().layouts() else {
        return Err(tr!(
            session.locale(),
            "this game began from a position, so it has no layout",
            "这局棋是从摆好的局面开始的，没有布局可以保存"
        ));
    };
    let own_layout = layouts[session.scene().viewer];
    save_layout(session, own_layout, name)
}

fn connect_after_this_line(session: &mut Session<Junqi>, _: &str) -> CommandResult {
    session.options.own.state.wants_to_connect = true;
    Ok(())
}

/// `script` runs the typed lines again, and that must not open a socket.
/// Without those lines it writes the moves alone.
pub(super) fn forget_typed_lines(session: &mut Session<Junqi>) {
    session.console.journal = Default::default();
}

// Keeping track of the other side's pieces. Both commands work from the player's view alone.

const FIGHTS: CommandSpec = CommandSpec::new(&["fights"], &["战况", "交战", "记牌"]).help(phrase!(
    "list the fights, the losses, and what enemies can be",
    "列出历次交战、双方损失和对方棋子可能是什么"
));

fn fights(session: &mut Session<Junqi>, _: &str) -> CommandResult {
    let scene = session.scene();
    session.say(fights_page(&view(&scene), &scene.own.state.notes, scene.locale));
    Ok(())
}

const NOTE: CommandSpec = CommandSpec::new(&["note", "notes"], &["标记", "备注"])
    .takes(Takes::Optional, phrase!("SQUARE TEXT", "坐标 文字"))
    .help(phrase!(
        "mark an enemy piece with your guess; no TEXT clears it",
        "给对方的棋子标上你的猜测；不写文字则清除"
    ));

/// `note SQUARE TEXT` makes a note, `note SQUARE` clears it, and `note` lists them all.
fn note(session: &mut Session<Junqi>, argument: &str) -> CommandResult {
    let locale = session.locale();
    let view = view(&session.scene());
    if argument.is_empty() {
        let notes = session.options.own.state.notes.visible_in(&view);
        let list = if notes.is_empty() {
            tr!(locale, "Notes: none", "标记：无")
        } else {
            list_notes(&notes, locale)
        };
        session.say(list);
        return Ok(());
    }

    let (square, text) = read_square_and_text(session, argument)?;
    let name = square.say(locale);
    let enemies = Clues::of(&view).enemies;
    let Some(enemy) = enemies.iter().find(|enemy| enemy.now == Some(square)) else {
        let side = (!view.side()).say(locale);
        return Err(tr!(locale, "there is no {side} piece on {name}", "{name} 没有{side}的棋子"));
    };
    let notes = &mut session.options.own.state.notes.by_start;
    if !text.is_empty() {
        let text = tidy_note(&text, locale)?;
        notes.insert(enemy.start, text.clone());
        session.say(tr!(locale, "Note: {name} {text}", "已标记：{name} {text}"));
    } else if notes.remove(&enemy.start).is_some() {
        session.say(tr!(locale, "Cleared the note on {name}", "已清除 {name} 的标记"));
    } else {
        return Err(tr!(
            locale,
            "{name} has no note to clear; to make one, type it after the square: note {name} 8",
            "{name} 还没有标记；要添加，请在坐标后面写上文字，例如“标记 {name} 军长”"
        ));
    }
    if session.to_move().is_some() {
        session.needs_redraw = true;
    }
    Ok(())
}

/// The square is the first word, or else the first two, as in `6 g`. The text is the rest.
fn read_square_and_text(
    session: &Session<Junqi>,
    argument: &str,
) -> Result<(Square, String), String> {
    let words: Vec<&str> = argument.split_whitespace().collect();
    let cause = match read_square(session, words.first().unwrap_or(&"")) {
        Ok(square) => return Ok((square, words[1..].join(" "))),
        Err(cause) => cause,
    };
    if words.len() >= 2 {
        if let Ok(square) = read_square(session, &words[..2].join(" ")) {
            return Ok((square, words[2..].join(" ")));
        }
    }
    Err(cause)
}

// The common commands, as Junqi changes them.

/// `moves SQUARE` lists one piece's moves.
fn moves_of_a_piece(session: &mut Session<Junqi>, square: &str) -> CommandResult {
    if square.is_empty() || !session.is_persons_turn() {
        return list_moves(session, "");
    }
    let from = read_square(session, square)?;
    // The referee is asked about a move from the square to itself, to learn whether the square
    // holds a piece of the player's. A piece that cannot move gets an empty list, and no error.
    match session.history.now().clone().play(Move { from, to: from }) {
        Ok(())
        | Err(
            BrokenRule::GoesNowhere(_) | BrokenRule::NeverMoves(..) | BrokenRule::InHeadquarters(_),
        ) => {}
        Err(other) => return Err(other.say(session.locale())),
    }
    let mut moves = session.history.now().moves();
    moves.retain(|legal| legal.from == from);
    print_moves(session, &moves);
    Ok(())
}

/// Runs `undo` or `goto`. The end of a game shows every rank, so going back from there leaves
/// the game open.
fn go_back_and_stay_open(
    session: &mut Session<Junqi>,
    argument: &str,
    go_back: fn(&mut Session<Junqi>, &str) -> CommandResult,
) -> CommandResult {
    let locale = session.locale();
    let was_over = session.to_move().is_none();
    go_back(session, argument)?;
    if !was_over || !keeps_secrets(&session.scene()) {
        return Ok(());
    }
    session.options.own.state.ranks_were_shown = true;
    if session.options.humans == Humans::Both {
        session.say(tr!(
            locale,
            "Both players have seen the ranks, so this game stays open.",
            "双方都已看到全部棋子，这一局改为明棋。"
        ));
    } else {
        session.say(tr!(
            locale,
            "You have seen the ranks, so this game stays open.",
            "你已看到全部棋子，这一局改为明棋。"
        ));
    }
    Ok(())
}

fn position_if_open(session: &mut Session<Junqi>, rows: &str) -> CommandResult {
    if rows.is_empty() {
        return position(session, rows);
    }
    if keeps_secrets(&session.scene()) {
        return Err(tr!(
            session.locale(),
            "a position can be set up only with --open",
            "只有明棋（--open）才能自己摆局面"
        ));
    }
    position(session, rows)?;
    session.options.own.state.notes.by_start.clear();
    Ok(())
}

/// The lines with which a script takes each person through the layout step.
fn layout_script(start: &Junqi, humans: Humans) -> ScriptStart {
    let mut lines = String::new();
    for side in Junqi::SIDES {
        if humans.includes(side) {
            if let Some(layouts) = start.layouts() {
                lines += &format!("{} {}\n", LAYOUT.english_name(), layouts[side].one_line());
            }
            lines += &format!("{}\n", START.english_name());
        }
    }
    ScriptStart { lines, reaches_start: start.layouts().is_some() }
}

// Guards: each says why a command cannot be used now, if it cannot.

pub(super) fn require_offline(session: &Session<Junqi>) -> CommandResult {
    if session.peer.is_some() {
        return Err(not_in_a_network_game(session.locale()));
    }
    Ok(())
}

fn may_take_back(session: &Session<Junqi>) -> CommandResult {
    if hides_from_both(&session.scene()) {
        return Err(tr!(
            session.locale(),
            "at one keyboard a move cannot be taken back: a fight could test a hidden rank",
            "两人共用键盘时不能悔棋，免得有人碰一下对方的棋子再退回去"
        ));
    }
    Ok(())
}

fn may_move_both_sides(session: &Session<Junqi>) -> CommandResult {
    if keeps_secrets(&session.scene()) && session.options.humans != Humans::Both {
        return Err(tr!(
            session.locale(),
            "play would move the computer's hidden pieces; it needs --open or --play both",
            "“连走”会动到电脑的暗子，只能在明棋（--open）或双人对局（--play both）中使用"
        ));
    }
    Ok(())
}
