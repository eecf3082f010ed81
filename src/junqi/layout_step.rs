//! The layout step: each player arranges its pieces before the first move.

use super::arranging::arrange;
use super::layout::Layout;
use super::network::meeting::{exchange_layouts, greet_peer};
use super::rules::Junqi;
use crate::basics::{BySide, Game, History, Humans};
use crate::console::{ScriptStart, Session, Stop};

/// Gets both layouts, each from a file, a person, the computer or the peer.
pub(super) fn set_up(session: &mut Session<Junqi>) -> Result<(), Stop> {
    greet_peer(session)?;
    if session.next.is_some() {
        return Ok(());
    }
    let (peer, news) = (session.options.own.peer.clone(), std::mem::take(&mut session.news));
    let away = peer.as_ref().map(|peer| peer.borrow().side());
    let mut layouts = session.options.own.last_layouts.unwrap_or(BySide([Layout::standard(); 2]));
    for side in Junqi::SIDES.into_iter().filter(|&side| Some(side) != away) {
        layouts[side] = match session.options.own.layouts[side] {
            Some(given) => given,
            None if session.options.humans.includes(side) => arrange(session, side, layouts[side])?,
            None => Layout::random(&mut session.options.seed.dice_for_setup(side.index())),
        };
        if session.next.is_some() {
            return Ok(());
        }
    }
    match peer {
        Some(peer) => exchange_layouts(session, &mut peer.borrow_mut(), &mut layouts)?,
        None => session.news = news,
    }
    session.replace(History::new(Junqi::new(session.options.start.variant(), layouts)));
    Ok(())
}

/// The script lines that type the people's layouts, and whether the game began from layouts.
pub(super) fn layout_script(start: &Junqi, humans: Humans) -> ScriptStart {
    let lines = |side| {
        let layout =
            start.layouts().map(|layouts| format!("layout {}\n", layouts[side].one_line()));
        layout.unwrap_or_default() + "start\n"
    };
    let typed = Junqi::SIDES.into_iter().filter(|&side| humans.includes(side));
    ScriptStart { lines: typed.map(lines).collect(), reaches_start: start.layouts().is_some() }
}
