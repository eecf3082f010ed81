//! What Junqi changes in the commands. Most changes keep a hidden rank from being given away.

use super::layout_step::layout_script;
use super::moves::{Illegal, Move};
use super::rules::Junqi;
use super::screen::{hides_from_both, keeps_secrets, read_square};
use crate::basics::{Game, Humans, Say, phrase, tr};
use crate::console::{
    BACK, CommandResult, Commands, GO, GOTO, LOAD, MENU, MOVES, PLAY, POSITION, REDO, SAVE, SCRIPT,
    Session, UNDO, goto, list_moves, position, print_moves, undo, write_script_from,
};

pub(super) fn add_commands(commands: &mut Commands<Session<Junqi>>) {
    commands.set_action(MOVES, moves_of_a_piece);
    commands.set_action(UNDO, |session, times| stay_open(session, times, undo));
    commands.set_action(GOTO, |session, number| stay_open(session, number, goto));
    commands.set_action(POSITION, position_if_open);
    commands.set_action(SCRIPT, |session, name| write_script_from(session, name, layout_script));
    commands.set_guard(&[UNDO, REDO, GOTO, GO, BACK], may_take_back);
    commands.set_guard(&[PLAY], may_move_both_sides);
    commands.set_guard(&[LOAD, MENU], is_offline);
    commands.set_guard(&[SAVE, SCRIPT], may_write_ranks);
    commands.set_help(
        SAVE,
        phrase!("save the game, with both sides' ranks", "保存对局（文件里有双方的布局）"),
    );
}

/// `moves SQUARE` lists one piece's moves.
fn moves_of_a_piece(session: &mut Session<Junqi>, square: &str) -> CommandResult {
    if square.is_empty() || !session.is_persons_turn() {
        return list_moves(session, "");
    }
    let (locale, scene) = (session.locale(), session.scene());
    let from = read_square(session, square)?;
    // A move that goes nowhere is refused for the square's own fault first, if it has one.
    match scene.game().clone().play(Move { from, to: from }) {
        Err(Illegal::GoesNowhere(_) | Illegal::NeverMoves(..) | Illegal::InHeadquarters(_))
        | Ok(()) => {}
        Err(illegal) => return Err(illegal.say(locale)),
    }
    let moves: Vec<Move> =
        scene.game().moves().into_iter().filter(|legal| legal.from == from).collect();
    print_moves(session, &moves);
    Ok(())
}

/// Goes back from the end of a game, where two players at one keyboard have seen every rank.
fn stay_open(
    session: &mut Session<Junqi>,
    argument: &str,
    go_back: fn(&mut Session<Junqi>, &str) -> CommandResult,
) -> CommandResult {
    let all_was_shown = session.to_move().is_none();
    go_back(session, argument)?;
    if all_was_shown && hides_from_both(&session.scene()) {
        session.options.own.revealed = true;
        session.say(tr!(
            session.locale(),
            "Both players have seen the ranks, so this game stays open.",
            "双方都已看到全部棋子，这一局改为明棋。"
        ));
    }
    Ok(())
}

fn position_if_open(session: &mut Session<Junqi>, rows: &str) -> CommandResult {
    if !rows.is_empty() {
        is_offline(session)?;
        if keeps_secrets(&session.scene()) {
            return Err(tr!(
                session.locale(),
                "a position can be set up only with --open",
                "只有明棋（--open）才能自己摆局面"
            ));
        }
    }
    position(session, rows)?;
    if !rows.is_empty() {
        session.options.own.notes.0.clear();
    }
    Ok(())
}

fn is_offline(session: &Session<Junqi>) -> CommandResult {
    if session.options.own.is_online() {
        let locale = session.locale();
        return Err(tr!(
            locale,
            "this is not allowed in a network game",
            "联机对局中不能使用这个命令"
        ));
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
    is_offline(session)
}

fn may_move_both_sides(session: &Session<Junqi>) -> CommandResult {
    is_offline(session)?;
    if keeps_secrets(&session.scene()) && session.options.humans != Humans::Both {
        return Err(tr!(
            session.locale(),
            "play would move the computer's hidden pieces; it needs --open or --play both",
            "“连走”会动到电脑的暗子，只能在明棋（--open）或双人对局（--play both）中使用"
        ));
    }
    Ok(())
}

/// A file would hold the peer's ranks.
fn may_write_ranks(session: &Session<Junqi>) -> CommandResult {
    if keeps_secrets(&session.scene()) { is_offline(session) } else { Ok(()) }
}
