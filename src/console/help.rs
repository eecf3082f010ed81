//! `help`: the commands that this game takes now, by topic.

use strum::VariantArray;

use super::command::{Obeyed, Topic};
use super::playable::Playable;
use super::session::Session;
use super::verb::{Verb, find_verb, help_page};
use crate::basics::{Say, capital, list_of, read_name, tr};

/// `help` alone shows every topic, and `help NAME` one topic or one command.
pub(super) fn help<G: Playable>(session: &mut Session<G>, name: &str) -> Obeyed {
    let (locale, all) = (session.locale(), session.program.commands.verbs());
    let page = if name.is_empty() {
        whole_page(session)
    } else if let Some(topic) = read_name(name, Topic::VARIANTS.iter().copied()) {
        in_full(session, topic)
    } else if let Some(verb) = find_verb(name, &all).filter(|verb| verb.help.is_some()) {
        help_page("", &[*verb], locale).trim_start_matches('\n').to_owned()
    } else {
        return Err(tr!(
            locale,
            "{} is neither a command nor a topic: {}",
            "{}既不是命令，也不是帮助的分类：{}",
            locale.quote(name),
            list_of(Topic::VARIANTS, locale)
        ));
    };
    session.console.page(page);
    Ok(())
}

/// In a window too small for all, the last topics give only their commands' names.
fn whole_page<G: Playable>(session: &Session<G>) -> String {
    let page = |shown: usize| {
        let (first, rest) = Topic::VARIANTS.split_at(shown);
        let mut parts = vec![session.manual().how_to_move];
        parts.extend(first.iter().map(|&topic| in_full(session, topic)));
        parts.extend(rest.iter().map(|&topic| in_brief(session, topic)));
        parts.join("\n")
    };
    let rows = session.console.window().map_or(usize::MAX, |window| window.rows);
    let mut pages = (2..=Topic::VARIANTS.len()).rev().map(page);
    pages.find(|page| page.lines().count() < rows).unwrap_or_else(|| page(1))
}

fn in_full<G: Playable>(session: &Session<G>, topic: Topic) -> String {
    let locale = session.locale();
    let heading = tr!(locale, "{}:", "{}：", capital(&topic.say(locale)));
    help_page(&heading, &usable(session, topic), locale)
}

fn in_brief<G: Playable>(session: &Session<G>, topic: Topic) -> String {
    let (locale, verbs) = (session.locale(), usable(session, topic));
    let names: Vec<&str> = verbs.iter().map(|verb| verb.name(locale)).collect();
    let (topic, names) = (topic.say(locale), names.join(&tr!(locale, ", ", "、")));
    tr!(
        locale,
        "{}: {names} (see help {topic})",
        "{}：{names}（详见“帮助 {topic}”）",
        capital(&topic)
    )
}

fn usable<G: Playable>(session: &Session<G>, topic: Topic) -> Vec<Verb> {
    let listed = session.program.commands.0.iter().filter(|command| command.verb.help.is_some());
    let usable =
        listed.filter(|command| command.topic == topic && (command.guard)(session).is_ok());
    usable.map(|command| command.verb).collect()
}
