//! What a person at the prompt is told of the peer at once, and what Enter then does.

use super::exchange::{News, Presence, SILENCE};
use super::remote::Remote;
use super::trouble::Trouble;
use super::wire::Message;
use crate::basics::{Locale, Say, Side, tr};
use crate::console::{BOARD, CommandSpec, Console, NO, YES};
use crate::system::text::capital;

/// From now on, news of `peer` is printed above any prompt that is showing.
pub(super) fn watch(console: &mut Console, peer: &Remote) {
    let (side, locale) = (peer.side(), console.locale);
    let Some(notices) = console.notices() else { return };
    peer.link.watch(move |news, in_game| {
        if let Some((notice, enter)) = notice(news, in_game, side, locale) {
            notices.show(&notice, enter.map(|verb| verb.english_name()));
        }
    });
}

/// The words for some news, and the command that Enter stands for after them.
fn notice(
    news: &News,
    in_game: bool,
    peer: Side,
    locale: Locale,
) -> Option<(String, Option<CommandSpec>)> {
    let who = capital(&peer.say(locale));
    let sentence = |trouble: Trouble| capital(&trouble.say(locale)) + &tr!(locale, ".", "。");
    let (what, enter) = match *news {
        News::Presence(presence) => return Some((presence_words(presence, locale), None)),
        News::Message(Message::Reset) if in_game => {
            return Some((rematch(peer, locale), Some(YES)));
        }
        News::Message(Message::Over(Some(winner))) if in_game && winner != peer => {
            (tr!(locale, "{who} concedes.", "{who}认输了。"), BOARD)
        }
        News::Message(Message::Move { .. }) if in_game => {
            (tr!(locale, "{who} has moved.", "{who}走棋了。"), BOARD)
        }
        News::Message(Message::Leave) => (has_left(locale), NO),
        News::Gone => (sentence(Trouble::Silent(SILENCE)), NO),
        News::Busy(game) if peer == Side::Red => (sentence(Trouble::Busy(game)), NO),
        _ => return None,
    };
    Some((tr!(locale, "{what} Press Enter.", "{what}请按回车。"), Some(enter)))
}

pub(super) fn rematch(peer: Side, locale: Locale) -> String {
    let who = capital(&peer.say(locale));
    tr!(
        locale,
        "{who} has gone on to a new game; Enter or y follows.",
        "{who}已开始新的一局，按回车或输入“是”加入。"
    )
}

pub(super) fn presence_words(presence: Presence, locale: Locale) -> String {
    match presence {
        Presence::Here => tr!(locale, "The other player is back.", "对方已重新连上。"),
        Presence::Silent => tr!(
            locale,
            "The other player is not answering. The game waits for them; quit leaves.",
            "对方掉线了。重新连上后可以接着下；不想等就输入“退出”。"
        ),
        Presence::Elsewhere => tr!(
            locale,
            "The host answers, but not for this game. It must run qipan resume.",
            "主机有回应，但开着的不是这局棋。请对方运行 qipan resume。"
        ),
    }
}

pub(super) fn has_left(locale: Locale) -> String {
    tr!(locale, "The other player has left.", "对方已经离开。")
}
