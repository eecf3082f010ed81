//! `help`: the commands that this game takes now, by topic.

use super::command::{CommandResult, CommandSpec, Topic, find_command, help_page};
use crate::basics::{Say, list_of, read_name, tr};
use crate::console::playable::Playable;
use crate::console::session::Session;
use crate::system::text::capital;

/// `help` alone shows every topic, and `help NAME` one topic or one command.
pub(super) fn help<G: Playable>(session: &mut Session<G>, name: &str) -> CommandResult {
    let locale = session.locale();
    let command = find_command(name, &session.program.commands.specs());
    let page = if name.is_empty() {
        whole_page(session)
    } else if let Some(topic) = read_name(name, Topic::ALL) {
        topic_in_full(session, topic)
    } else if let Some(spec) = command.filter(CommandSpec::is_listed) {
        help_page("", &[spec], locale).trim_start_matches('\n').to_owned()
    } else {
        return Err(tr!(
            locale,
            "{} is neither a command nor a topic: {}",
            "{}既不是命令，也不是帮助的分类：{}",
            locale.quote(name),
            list_of(&Topic::ALL, locale)
        ));
    };
    session.console.page(page);
    Ok(())
}

/// Every topic. In a window too small for that, the last topics give only their commands' names.
fn whole_page<G: Playable>(session: &Session<G>) -> String {
    let rows = session.console.window().map_or(usize::MAX, |window| window.rows);
    let mut topics_in_full = Topic::ALL.len();
    loop {
        let mut parts = vec![session.texts().how_to_move];
        for (index, topic) in Topic::ALL.into_iter().enumerate() {
            if index < topics_in_full {
                parts.push(topic_in_full(session, topic));
            } else {
                parts.push(topic_in_brief(session, topic));
            }
        }
        let page = parts.join("\n");
        if page.lines().count() < rows || topics_in_full == 1 {
            return page;
        }
        topics_in_full -= 1;
    }
}

fn topic_in_full<G: Playable>(session: &Session<G>, topic: Topic) -> String {
    let locale = session.locale();
    let heading = tr!(locale, "{}:", "{}：", capital(&topic.say(locale)));
    help_page(&heading, &usable_commands(session, topic), locale)
}

fn topic_in_brief<G: Playable>(session: &Session<G>, topic: Topic) -> String {
    let locale = session.locale();
    let mut names = Vec::new();
    for spec in usable_commands(session, topic) {
        names.push(spec.name(locale));
    }
    let names = names.join(&tr!(locale, ", ", "、"));
    let topic = topic.say(locale);
    tr!(
        locale,
        "{}: {names} (see help {topic})",
        "{}：{names}（详见“帮助 {topic}”）",
        capital(&topic)
    )
}

/// The listed commands of a topic that are allowed at present.
fn usable_commands<G: Playable>(session: &Session<G>, topic: Topic) -> Vec<CommandSpec> {
    let mut specs = Vec::new();
    for command in &session.program.commands.0 {
        let peer_allows = session
            .peer
            .as_ref()
            .is_none_or(|peer| peer.borrow().allows(session, command.spec).is_ok());
        let is_allowed = peer_allows && command.is_allowed(session);
        if command.topic == topic && command.spec.is_listed() && is_allowed {
            specs.push(command.spec);
        }
    }
    specs
}
