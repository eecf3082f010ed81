//! What the menu asks and tells a person before a game.
//! Enter takes the last answer to a question, or else the coursework's.

use super::dialogue::Stop;
use super::flags::{BadFlag, FlagValues, Source};
use super::playable::Playable;
use super::save::answers::LastAnswers;
use super::session::Session;
use crate::basics::{Humans, Level, Locale, Say, list_levels, list_of, normalise, tr};
use crate::system::text::columns;

/// The answers that go back to the menu.
const BACK: [&str; 5] = ["0", "back", "menu", "返回", "菜单"];

/// An option as the menu offers it.
pub(crate) struct Question<G: Playable> {
    /// The name of the flag that takes the answer.
    pub flag: &'static str,
    /// Puts the question into words, unless it does not arise with the present options.
    pub wording: fn(&Session<G>) -> Option<Wording>,
}

/// A question in the user's language.
pub(crate) struct Wording {
    /// Lines that explain the choices. There may be none.
    pub notes: String,
    pub question: String,
    /// The option's present value, which Enter takes.
    pub usual: String,
}

pub(crate) fn level_question<G: Playable>() -> Question<G> {
    Question { flag: "level", wording: level_wording }
}

/// Lets Enter choose a middle level, since `classic` is no match for a club player.
/// A flag or an earlier answer still comes first.
pub(crate) fn offer_middle_level<G: Playable>(session: &mut Session<G>, given: &FlagValues) {
    if given.text("level").is_none() {
        session.options.computer.level = Level::Numbered(5);
    }
}

fn level_wording<G: Playable>(session: &Session<G>) -> Option<Wording> {
    let locale = session.locale();
    let options = &session.options;
    if options.humans == Humans::Both || options.external.is_some() {
        return None;
    }
    let levels = session.program.levels;
    Some(Wording {
        notes: describe_levels(levels, locale),
        question: tr!(locale, "Level ({})", "难度（{}）", list_levels(levels, locale)),
        usual: options.computer.level.say(locale),
    })
}

/// A line for each named level, and one for all the numbered ones.
fn describe_levels(levels: &[Level], locale: Locale) -> String {
    let mut rows = Vec::new();
    for level in levels {
        let about = match level {
            Level::Easy => tr!(locale, "moves at random", "随机走棋"),
            Level::Classic => tr!(locale, "the coursework's own opponent", "课程设计原版的对手"),
            Level::Hard => {
                tr!(locale, "thinks a little, and answers at once", "稍加思考，立即应对")
            }
            Level::Expert => {
                tr!(
                    locale,
                    "the strongest; may think for a second or two",
                    "最强，每步可能要想一两秒"
                )
            }
            Level::Numbered(_) => continue,
        };
        rows.push([level.say(locale), about]);
    }
    if let Some(top) = levels.iter().filter_map(|level| level.number()).max() {
        rows.push([
            tr!(locale, "1 to {top}", "1 到 {top}"),
            tr!(locale, "even steps up from 1, for a beginner", "从适合初学者的 1 级起，逐级变强"),
        ]);
    }
    columns(&rows)
}

pub(crate) fn colour_question<G: Playable>() -> Question<G> {
    Question { flag: "play", wording: colour_wording }
}

fn colour_wording<G: Playable>(session: &Session<G>) -> Option<Wording> {
    let Humans::One(you) = session.options.humans else { return None };
    let locale = session.locale();
    let sides = list_of(&G::SIDES, locale);
    Some(Wording {
        notes: String::new(),
        question: tr!(locale, "Your colour ({sides})", "你执哪一方（{sides}）"),
        usual: you.say(locale),
    })
}

/// The question for the size of a square board, which may have these `sizes`.
pub(crate) fn size_wording(sizes: &str, present: u8, locale: Locale) -> Wording {
    Wording {
        notes: String::new(),
        question: tr!(locale, "Size ({sizes})", "棋盘大小（{sizes}）"),
        usual: present.to_string(),
    }
}

/// Asks each question that no flag has answered. `false` goes back to the menu.
pub(crate) fn ask_questions<G: Playable>(
    session: &mut Session<G>,
    questions: &[Question<G>],
    given: &FlagValues,
) -> Result<bool, Stop> {
    let mut answers = LastAnswers::of(session.program.name.english);
    for question in questions {
        let is_answered = given.text(question.flag).is_some();
        if !is_answered && !ask_question(session, question, &mut answers)? {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Asks until there is an answer that the game takes. `false` goes back to the menu.
fn ask_question<G: Playable>(
    session: &mut Session<G>,
    question: &Question<G>,
    answers: &mut LastAnswers,
) -> Result<bool, Stop> {
    let locale = session.locale();
    let Some(Wording { notes, .. }) = (question.wording)(session) else { return Ok(true) };
    if let Some(last) = answers.last(question.flag) {
        if let Err(bad) = set_answer(session, question, last) {
            let cause = String::from(bad);
            session.say(tr!(
                locale,
                "Your last choice cannot be used: {cause}",
                "上次的选择不能用了：{cause}"
            ));
        }
    }
    if !notes.is_empty() {
        session.say(notes);
    }

    while let Some(Wording { question: words, usual, .. }) = (question.wording)(session) {
        let Some(answer) = session.console.ask_or(&words, &usual)? else { break };
        if BACK.contains(&answer.as_str()) {
            return Ok(false);
        }
        match set_answer(session, question, &answer) {
            Ok(()) => {
                // An answer such as `both` makes its own question disappear. If it were
                // remembered, the question could never be asked again.
                if (question.wording)(session).is_some() {
                    answers.remember(question.flag, &answer);
                }
                break;
            }
            Err(BadFlag::Refused(cause)) => session.console.error(&cause),
            Err(BadFlag::Unreadable(_)) => session.console.error(&tr!(
                locale,
                "{} is not one of these; Enter takes {usual}, and 0 goes back",
                "没有{}这个选项；直接回车选择“{usual}”，输入 0 返回",
                locale.quote(&answer)
            )),
        }
    }
    Ok(true)
}

fn set_answer<G: Playable>(
    session: &mut Session<G>,
    question: &Question<G>,
    answer: &str,
) -> Result<(), BadFlag> {
    session.set_flags(&FlagValues::one(question.flag, answer), Source::NewGame, session.locale())
}

/// Shows the rules in short and waits for Enter, as the coursework programs do.
/// `false` goes back to the menu.
pub(super) fn introduce<G: Playable>(session: &mut Session<G>) -> Result<bool, Stop> {
    if session.console.quiet {
        return Ok(true);
    }
    session.say(format!("\n{}", session.texts().introduction));
    let question = tr!(session.locale(), "Press Enter to start. ", "按回车键开始。");
    let line = session.console.ask_freely(question)?;
    if BACK.contains(&normalise(&line).as_str()) {
        return Ok(false);
    }
    // Someone who knows the game may type the first move at once.
    if !line.is_empty() {
        session.console.type_again(line);
    }
    session.is_introduced = true;
    Ok(true)
}
