//! `qipan learn`: the lessons, page by page, from where the user stopped.

use std::path::PathBuf;

use super::attempt::{Attempt, leave, say_paragraph, set_up, who_is_to_move};
use super::bookmark::{Bookmark, bookmark_file};
use super::exercise::Teachable;
use super::lesson::{Lesson, LessonPage, read_lessons};
use crate::basics::{Locale, Say, phrase, tr};
use crate::console::{
    BOARD, BadFlag, CommandResult, CommandSpec, FlagValue, Ink, Program, Session, Stop, Style,
    Takes, warning,
};
use crate::tools::failure::{Failure, ending};

const LESSON: CommandSpec = CommandSpec::new(&["lesson", "lessons"], &["课程", "目录"])
    .takes(Takes::Optional, phrase!("[N]", "[编号]"))
    .help(phrase!("list the lessons, or go to lesson N", "列出全部课程，或跳到某一课"));

pub(super) fn add_lesson_command<G: Teachable>(program: &mut Program<G>) {
    program.commands.add_after(BOARD, LESSON.does(list_or_leave));
}

/// `lesson` alone lists the lessons. With a good number it leaves the page, and
/// [`Course::teach`] then goes to that lesson.
fn list_or_leave<G: Teachable>(session: &mut Session<G>, number: &str) -> CommandResult {
    let locale = session.locale();
    if !number.is_empty() {
        first_page_of::<G>(number, locale)?;
        return leave(session, "");
    }
    let lessons = read_lessons(&session.options.start)?;
    session.console.page(list_of_lessons(&lessons, None, locale));
    session.say(tr!(locale, "Type lesson N to go to one.", "输入“课程 编号”跳到那一课。"));
    Ok(())
}

fn first_page_of<G: Teachable>(number: &str, locale: Locale) -> Result<Bookmark, BadFlag> {
    let value = FlagValue::new(LESSON.name(locale), number, locale);
    let number = value.number(1..=G::LESSONS.len())?;
    Ok(Bookmark { lesson: number - 1, page: 0 })
}

fn list_of_lessons<G: Teachable>(
    lessons: &[Lesson<G>],
    bookmark: Option<Bookmark>,
    locale: Locale,
) -> String {
    let mut list = tr!(locale, "Lessons:", "课程：");
    for (index, lesson) in lessons.iter().enumerate() {
        list += &format!("\n  {}  {}", index + 1, lesson.title.say(locale));
        if bookmark.is_some_and(|bookmark| bookmark.lesson == index) {
            list += &tr!(locale, "  (you are here)", "（学到这里）");
        }
    }
    list
}

/// Teaches from the lesson with this `number`, or else from the bookmark.
pub(super) fn learn<G: Teachable>(
    session: &mut Session<G>,
    number: Option<&str>,
    only_list: bool,
) -> Result<(), Failure> {
    let locale = session.locale();
    let lessons = read_lessons(&session.options.start).map_err(Failure::Check)?;
    let page_counts = lessons.iter().map(|lesson| lesson.pages.len()).collect();
    // A script that names its lesson leaves the user's bookmark alone.
    let is_script = number.is_some() && !session.console.at_terminal();
    let file = if is_script { None } else { bookmark_file(G::FILE_NAME) };
    let mut course = Course { lessons, page_counts, file };

    let start = match number {
        Some(number) => first_page_of::<G>(number, locale)?,
        None => course.recall(session),
    };
    if only_list {
        session.say(list_of_lessons(&course.lessons, Some(start), locale));
        return Ok(());
    }
    // A board in boxes would leave a window of 24 lines no room for the text.
    session.options.look.style.get_or_insert(Style::Compact);
    course.teach(session, start).or_else(ending)
}

/// A game's lessons, and the file that remembers the place in them.
struct Course<G: Teachable> {
    lessons: Vec<Lesson<G>>,
    page_counts: Vec<usize>,
    file: Option<PathBuf>,
}

impl<G: Teachable> Course<G> {
    fn teach(&mut self, session: &mut Session<G>, start: Bookmark) -> Result<(), Stop> {
        let locale = session.locale();
        let mut place = Some(start);
        while let Some(here) = place {
            self.remember(session, here);
            self.show(session, here);
            let page = &self.lessons[here.lesson].pages[here.page];
            let comment = page.solved.say(session.locale());
            let mut attempt = Attempt::new(page.exercise.as_ref(), comment);
            let ended_by = attempt.run(session);

            place = here.next(&self.page_counts);
            // Someone who leaves after solving a position has finished with its page.
            if attempt.is_solved {
                self.remember(session, place.unwrap_or_default());
            }
            let last_line = ended_by?;
            if last_line.is(LESSON) {
                place = first_page_of::<G>(&last_line.argument, locale).ok();
            }
            session.say("");
        }

        self.remember(session, Bookmark::default());
        let game = session.program.name.english;
        session.say(tr!(
            locale,
            "That was the last lesson. Well done!\n\
             Practise with qipan puzzle {game}, or play with qipan {game} --level 1.",
            "全部课程到此结束，恭喜！\n\
             可以用 qipan puzzle {game} 做题，或用 qipan {game} --level 1 下一局。"
        ));
        Ok(())
    }

    /// Prints a page, all but the board of an exercise, which the prompt shows.
    fn show(&self, session: &mut Session<G>, place: Bookmark) {
        let lesson = &self.lessons[place.lesson];
        let page = &lesson.pages[place.page];
        set_up(session, &page.position);

        // The names of squares may depend on the size of the board, so it is set up first.
        let locale = session.locale();
        session.say(tr!(
            locale,
            "Lesson {} of {}: {} (page {} of {})",
            "第 {} 课（共 {} 课）：{}（第 {}/{} 页）",
            place.lesson + 1,
            self.lessons.len(),
            lesson.title.say(locale),
            place.page + 1,
            lesson.pages.len()
        ));
        let text = page.text.say(locale);
        if page.exercise.is_some() {
            session.say(tr!(
                locale,
                "Commands: hint, answer, skip, lessons, help, quit\n",
                "命令：提示、答案、跳过、课程、帮助、退出\n"
            ));
            let task = tr!(locale, "{}. {text}", "{}。{text}", who_is_to_move(session));
            say_paragraph(session, &task);
        } else {
            session.say(tr!(
                locale,
                "Commands: next, lessons, help, quit\n",
                "命令：继续、课程、帮助、退出\n"
            ));
            say_paragraph(session, &text);
            show_diagram(session, page);
        }
    }

    /// The place where the user stopped. If that cannot be read, it is the first page.
    fn recall(&self, session: &mut Session<G>) -> Bookmark {
        let locale = session.locale();
        let Some(file) = &self.file else { return Bookmark::default() };
        match Bookmark::read(file, &self.page_counts, locale) {
            Ok(bookmark) => bookmark,
            Err(cause) => {
                let words =
                    tr!(locale, "the lessons start again; {cause}", "课程从头开始；{cause}");
                session.say(warning(&words, locale));
                Bookmark::default()
            }
        }
    }

    fn remember(&mut self, session: &mut Session<G>, place: Bookmark) {
        let locale = session.locale();
        let Some(file) = &self.file else { return };
        if let Err(cause) = place.write(file, locale) {
            let words = tr!(
                locale,
                "your place in the lessons is not kept; {cause}",
                "无法记住学习进度；{cause}"
            );
            session.say(warning(&words, locale));
            // The file is given up, so that this is said only once.
            self.file = None;
        }
    }
}

/// Prints the board of a page that is only to be read, with its marks.
fn show_diagram<G: Teachable>(session: &mut Session<G>, page: &LessonPage<G>) {
    session.needs_redraw = false;
    if session.console.quiet {
        return;
    }
    let mut picture = G::picture(&session.scene());
    for &(square, letter) in &page.marks {
        picture.put(square, letter, Ink::Notice);
    }
    session.say(picture.draw(None));
}
