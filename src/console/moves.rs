//! The commands that list and enter moves and positions.

use super::command::{Command, Obeyed};
use super::playable::{BadMove, Playable, Scene};
use super::prompt::{bad_move, typed_move};
use super::session::{Positions, Session};
use super::verb::{Takes, Verb};
use crate::basics::{History, Say, Side, game_over, phrase, plain, quote, tr};

pub(super) const PASS: Verb = Verb::new(&["pass"], &["停着", "跳过", "弃权"]);

pub(crate) fn list_moves<G: Playable>(session: &mut Session<G>, argument: &str) -> Obeyed {
    let mut moves = Vec::new();
    if session.to_move().is_some() {
        session.require_my_turn()?;
        if !argument.is_empty() {
            typed_move(session, argument)?;
            return Err(session.lacks("moves"));
        }
        moves = session.history.now().moves();
    }
    print_moves(session, &moves);
    Ok(())
}

pub(crate) fn print_moves<G: Playable>(session: &mut Session<G>, moves: &[G::Move]) {
    let moves = session.scene().list(moves);
    session.say(tr!(session.locale(), "Moves: {moves}", "走法：{moves}").trim_end());
}

/// Forced passes are made without waiting, so a typed one only confirms that there was one.
pub(super) fn pass<G: Playable>(session: &mut Session<G>, _: &str) -> Obeyed {
    session.passes = session.passes.checked_sub(1).ok_or_else(|| match session.to_move() {
        Some(_) => session.manual().no_pass,
        None => game_over(session.locale()),
    })?;
    Ok(())
}

/// `play MOVES` makes them all on a copy, so that a bad one leaves the game as it was.
pub(super) fn play_moves<G: Playable>(session: &mut Session<G>, text: &str) -> Obeyed {
    let (locale, mut copy) = (session.locale(), session.with_same_options());
    (copy.history, copy.passes, copy.console.locale) =
        (session.history.clone(), session.passes, locale);
    for (number, turn) in (1..).zip(read_turns(session, text)?) {
        let made = match turn {
            _ if copy.history.ended.is_some() => Err(game_over(locale)),
            Some(chosen) => {
                copy.enter(chosen).map(|()| copy.news.extend(copy.scene().consequences()))
            }
            None => pass(&mut copy, ""),
        };
        let which = tr!(
            locale,
            "nothing was played; move {number} of the list: ",
            "一步也没有走；所列第 {number} 步："
        );
        made.map_err(|cause| which + &cause)?;
    }
    session.passes = copy.passes;
    let played = session.history.moves().len();
    if copy.history.moves().len() > played {
        session.choices.split_off(&played);
        session.undone.clear();
        session.history = copy.history;
        session.report(copy.news);
    }
    Ok(())
}

/// Reads a list of moves, with `None` for each `pass` among them.
fn read_turns<G: Playable>(
    session: &Session<G>,
    text: &str,
) -> Result<Vec<Option<G::Move>>, String> {
    let refuse = |text: &str, bad| match bad {
        BadMove::Unreadable => tr!(
            session.locale(),
            "{} is not a list of moves written like {}",
            "{} 不是一串 {} 这样的着法",
            quote(text),
            session.manual().example
        ),
        _ => bad_move(session, text, bad),
    };
    let mut turns = Vec::new();
    let list = PASS.names().fold(plain(text), |list, name| list.replace(name, PASS.id()));
    for between_passes in list.split(PASS.id()) {
        let moves = G::read_moves(between_passes, &session.scene());
        turns
            .extend(moves.map_err(|bad| refuse(between_passes.trim(), bad))?.into_iter().map(Some));
        turns.push(None);
    }
    turns.pop();
    if turns.is_empty() { Err(refuse(text, BadMove::Unreadable)) } else { Ok(turns) }
}

/// `position`, for a game whose program has [`Positions`].
pub(crate) fn position_command<G: Playable>() -> Command<Session<G>> {
    Verb::new(&["position"], &["局面"])
        .takes(Takes::Optional, phrase!("[ROWS SIDE]", "[各行 行棋方]"))
        .help(phrase!(
            "print the position as one line, or set one up",
            "用一行文字显示局面，或摆出局面"
        ))
        .does(position)
}

pub(crate) fn position<G: Playable>(session: &mut Session<G>, argument: &str) -> Obeyed {
    let (locale, program) = (session.locale(), session.program.clone());
    let positions = program.positions.as_ref().ok_or_else(|| session.lacks("position"))?;
    if argument.is_empty() {
        session.say(position_line(positions, &session.scene()));
        return Ok(());
    }
    let [first, second] = G::SIDES.map(|side| side.say(locale));
    let form = tr!(
        locale,
        "a position is its rows joined by /, then the side to move: {first} or {second}",
        "局面的写法是用 / 连接各行，再写轮到哪一方：{first}或{second}"
    );
    let [rows, turn] = argument.split_whitespace().collect::<Vec<_>>()[..] else {
        return Err(form);
    };
    let over = plain(turn) == "over";
    let side = Side::read(turn).or(over.then_some(G::SIDES[0]));
    let side = side.filter(|side| G::SIDES.contains(side)).ok_or(&form)?;
    let start = (positions.read)(rows, side, &session.options, locale)?;
    if over && start.outcome().is_none() {
        return Err(tr!(locale, "that game is not over; {form}", "这个局面还没有结束；{form}"));
    }
    session.replace(History::new(start));
    session.report(session.scene().consequences());
    Ok(())
}

/// The `Position:` line. In either language it can be given back to `position`.
pub(super) fn position_line<G: Playable>(positions: &Positions<G>, scene: &Scene<G>) -> String {
    let turn = if scene.is_over { "over".into() } else { scene.game().turn().to_string() };
    tr!(scene.locale, "Position: {} {turn}", "局面：{} {turn}", (positions.write)(scene))
}
