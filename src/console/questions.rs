//! What the menu asks a person before a game. Enter takes the last answer, or the coursework's.

use super::dialogue::Stop;
use super::flag::{BadFlag, Given, Source};
use super::playable::Playable;
use super::session::{Question, Session};
use crate::basics::{Humans, Say, list_levels, list_of, tr};
use crate::save::answers::LastAnswers;

pub(crate) fn level_question<G: Playable>() -> Question<G> {
    Question {
        flag: "level",
        words: |session| {
            let (locale, options) = (session.locale(), &session.options);
            let levels = list_levels(session.program.levels, locale);
            let question = tr!(locale, "Level ({levels})", "难度（{levels}）");
            let against_a_level = options.humans != Humans::Both && options.guest.is_none();
            against_a_level.then(|| [question, options.computer.level.say(locale)])
        },
    }
}

pub(crate) fn colour_question<G: Playable>() -> Question<G> {
    Question {
        flag: "play",
        words: |session| {
            let Humans::One(you) = session.options.humans else { return None };
            let (locale, sides) = (session.locale(), list_of(&G::SIDES, session.locale()));
            Some([tr!(locale, "Your colour ({sides})", "你执哪一方（{sides}）"), you.say(locale)])
        },
    }
}

/// Asks each of the program's questions that no flag has answered. `false` goes back to the menu.
pub(super) fn ask_questions<G: Playable>(
    session: &mut Session<G>,
    given: &Given,
) -> Result<bool, Stop> {
    let (locale, program) = (session.locale(), session.program.clone());
    let mut answers = LastAnswers::of(program.label.name);
    for &Question { flag, words } in &program.questions {
        if given.text(flag).is_some() || words(session).is_none() {
            continue;
        }
        let set = |session: &mut Session<G>, answer: &str| {
            session.set_flags(&Given::one(flag, answer), Source::NewGame, locale)
        };
        if let Some(Err(bad)) = answers.last(flag).map(|last| set(session, last)) {
            let cause = String::from(bad);
            session.say(tr!(
                locale,
                "Your last choice cannot be used: {cause}",
                "上次的选择不能用了：{cause}"
            ));
        }
        while let Some([question, usual]) = words(session) {
            let Some(answer) = session.console.ask_or(&question, &usual)? else { break };
            match answer.as_str() {
                "0" | "back" | "menu" | "返回" | "菜单" => return Ok(false),
                answer => match set(session, answer) {
                    // Two players or none is a choice for this game: it would hide these questions.
                    Ok(()) if words(session).is_none() => {}
                    Ok(()) => {
                        answers.remember(flag, answer);
                        break;
                    }
                    Err(BadFlag::Refused(cause)) => session.console.error(&cause),
                    Err(BadFlag::Unreadable(_)) => session.console.error(&tr!(
                        locale,
                        "{} is not one of these; Enter takes {usual}, and 0 goes back",
                        "没有{}这个选项；直接回车选择“{usual}”，输入 0 返回",
                        locale.quote(answer)
                    )),
                },
            }
        }
    }
    Ok(true)
}
