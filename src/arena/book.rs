//! Openings that somebody chose: a text with one on each line.

use crate::basics::{BadSquare, Game, History, Locale, on_line, quote, tr};

/// How the moves of a game's openings are written.
pub(crate) struct BookStyle<G: Game> {
    pub example: &'static str,
    pub read: ReadOpening<G>,
}

/// Reads the moves on one line, which lead on from a start position.
type ReadOpening<G> = fn(&str, &G) -> Result<Vec<<G as Game>::Move>, BadSquare>;

/// Reads every opening in `text`, passing over blank lines and comments, which start with `#`.
/// `explain` puts a refused move into words.
pub(crate) fn read_book<G: Game>(
    text: &str,
    style: &BookStyle<G>,
    start: &G,
    explain: fn(&G::Illegal, Locale) -> String,
    locale: Locale,
) -> Result<Vec<History<G>>, String> {
    let read_line = |line: &str| {
        let moves = (style.read)(line, start).map_err(|bad| match bad {
            BadSquare::Unreadable => tr!(
                locale,
                "an opening looks like {}",
                "开局应写成 {} 的形式",
                quote(style.example)
            ),
            _ => tr!(locale, "a move is off the board", "有一步棋超出棋盘"),
        })?;
        let mut opening = History::new(start.clone());
        for made in moves {
            opening.play(made).map_err(|illegal| explain(&illegal, locale))?;
        }
        match opening.outcome() {
            Some(_) => Err(tr!(locale, "the opening ends the game", "这个开局走完时对局已经结束")),
            None => Ok(opening),
        }
    };
    let mut openings = Vec::new();
    for (number, line) in (1..).zip(text.lines()) {
        let line = line.split('#').next().unwrap_or_default().trim();
        if !line.is_empty() {
            openings.push(read_line(line).map_err(|cause| on_line(number, &cause, locale))?);
        }
    }
    let empty = || tr!(locale, "it holds no opening", "文件里没有开局");
    if openings.is_empty() { Err(empty()) } else { Ok(openings) }
}
