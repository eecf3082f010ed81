//! A line at the prompt that is a whole list of moves, a position or a piece of a record.

use super::playable::Playable;
use super::session::Session;
use crate::basics::reading::{Cursor, List, Position, Start};
use crate::basics::{plain, tr};

/// Names the command that takes a pasted line, if it is one. The line is not simply obeyed,
/// since a position would replace the game, and two squares may be a slip for one.
pub(super) fn advice_for_paste<G: Playable>(session: &Session<G>, text: &str) -> Option<String> {
    let locale = session.locale();
    let is_many = |list: &str| {
        let list = list.replace("pass", "");
        G::read_moves(&list, &session.scene()).is_ok_and(|moves| moves.len() > 1)
    };
    let has_rows = text.split_whitespace().any(|word| word.matches('/').count() > 2);
    let listed = || List::find(text).and_then(|list| list.tidy().ok());
    Some(if Start::at(Cursor::new(text)).is_some() {
        tr!(
            locale,
            "it is part of a record: put that in a file, and type load FILE",
            "这是棋谱的一部分：请把棋谱存成文件，再输入“读取 文件”"
        )
    } else if is_many(&plain(text)) || listed().is_some_and(|list| is_many(&list)) {
        tr!(
            locale,
            "to enter a list of moves, type play before it",
            "要连续走多步，请在前面加上“连走”"
        )
    } else if session.program.positions.is_some() && (has_rows || Position::find(text).is_some()) {
        tr!(
            locale,
            "to set up a position, type position before it",
            "要摆出局面，请在前面加上“局面”"
        )
    } else {
        return None;
    })
}
