//! Solving one exercise at the game's own prompt.
//!
//! The console asks for each line and runs it, as in a game. What is added here is that each move
//! is judged: a right one is answered, and a wrong one is refuted and taken back.

use super::exercise::{Exercise, GoalKind, MoveFault, Teachable};
use crate::basics::{History, Humans, Say, Square, phrase, tr};
use crate::console::{
    BOARD, CommandResult, CommandSpec, HELP, Next, ParsedLine, Program, Prompt, Session, Stop,
    Takes, Window, ask_for_move, help_page, holds_several_moves, judge_move, position, run_line,
    say_result, show_position,
};
use crate::system::text::{capital, wrap};

const HINT: CommandSpec = CommandSpec::new(&["hint"], &["提示"])
    .help(phrase!("name the next right move", "给出下一步的正确走法"));
const ANSWER: CommandSpec = CommandSpec::new(&["answer"], &["答案", "解答"])
    .help(phrase!("show the whole solution", "给出完整的解答"));
const AGAIN: CommandSpec = CommandSpec::new(&["again", "undo"], &["重来", "悔棋"])
    .help(phrase!("start this position again", "重做这道题"));
const NEXT: CommandSpec = CommandSpec::new(&["next", "skip"], &["继续", "下一题", "跳过"])
    .help(phrase!("go on, even if this is not solved", "继续；这道题没做完也可以跳过"));
/// Unlike a game's `position`, this one sets nothing up.
const POSITION: CommandSpec = CommandSpec::new(&["position"], &["局面"])
    .help(phrase!("print the position as one line", "用一行文字显示局面"));

/// The game's own commands that stay. The others would change the position or leave it.
const KEPT_COMMANDS: &[&str] = &[
    "moves",
    "board",
    "score",
    "marks",
    "rules",
    "help",
    "quit",
    "pass",
    "explain",
    "analyse",
    "numbers",
    "expect",
    "expect-not",
];

/// Turns a game's program into one for practice.
pub(super) fn set_practice_commands<G: Teachable>(program: &mut Program<G>) {
    let commands = &mut program.commands;
    commands.0.retain(|command| KEPT_COMMANDS.contains(&command.spec.english_name()));
    // These three need the exercise, so `Attempt::handle_line` does their work while there is one.
    let own = [HINT.does(no_exercise), ANSWER.does(no_exercise), AGAIN.does(no_exercise)];
    commands.0.splice(0..0, own);
    commands.add_after(AGAIN, NEXT.does(leave));
    commands.set_action(HELP, help);
    for command in &mut commands.0 {
        // No level chooses the replies, so there is no choice of the computer's to explain.
        if command.spec.english_name() == "explain" {
            let spec = command.spec.takes(Takes::Words, phrase!("SQUARE", "坐标"));
            command.spec =
                spec.help(phrase!("judge a move, and say why", "点评一步棋，并说明理由"));
        }
    }
    commands.add_after(BOARD, POSITION.does(position));
}

fn no_exercise<G: Teachable>(session: &mut Session<G>, _: &str) -> CommandResult {
    Err(nothing_to_solve(session))
}

fn nothing_to_solve<G: Teachable>(session: &Session<G>) -> String {
    tr!(
        session.locale(),
        "there is nothing to solve here: type next, or help",
        "现在没有要做的题：请输入“继续”或“帮助”"
    )
}

/// Ends the attempt. Its caller decides what comes next.
pub(super) fn leave<G: Teachable>(session: &mut Session<G>, _: &str) -> CommandResult {
    session.next = Some(Next::NewGame);
    Ok(())
}

fn help<G: Teachable>(session: &mut Session<G>, _: &str) -> CommandResult {
    let specs = session.program.commands.specs();
    let page = help_page(&session.texts().how_to_move, &specs, session.locale());
    session.console.page(page);
    Ok(())
}

/// Puts a position on the board, with the user to move.
pub(super) fn set_up<G: Teachable>(session: &mut Session<G>, start: &G) {
    session.replace(History::new(start.clone()));
    session.options.humans = Humans::One(start.turn());
}

/// The user's work on one page.
pub(super) struct Attempt<'a, G: Teachable> {
    /// A page that is only to be read has none.
    exercise: Option<&'a Exercise<G>>,
    /// What is said once the exercise is solved.
    comment: String,
    pub is_solved: bool,
}

impl<'a, G: Teachable> Attempt<'a, G> {
    pub fn new(exercise: Option<&'a Exercise<G>>, comment: String) -> Self {
        Attempt { exercise, comment, is_solved: false }
    }

    /// Takes lines until one asks to [`leave`], and gives that line.
    /// The session must have been [`set_up`].
    pub fn run(&mut self, session: &mut Session<G>) -> Result<ParsedLine, Stop> {
        loop {
            if session.needs_redraw {
                show_position(session);
            }
            let has_work = self.exercise.is_some() && !self.is_solved;
            let line = if has_work { ask_for_move(session)? } else { ask_to_go_on(session)? };
            if let Err(cause) = self.handle_line(session, &line) {
                session.console.reject(&cause);
            }
            if session.next.take().is_some() {
                return Ok(line);
            }
        }
    }

    fn handle_line(&mut self, session: &mut Session<G>, line: &ParsedLine) -> CommandResult {
        let is_move = line.command.is_none();
        match self.exercise {
            Some(exercise) if line.is(ANSWER) => say_answer(session, exercise),
            Some(exercise) if line.is(AGAIN) => {
                set_up(session, &exercise.start);
                self.is_solved = false;
            }
            Some(exercise) if line.is(HINT) && !self.is_solved => say_hint(session, exercise),
            Some(exercise) if is_move && !self.is_solved => {
                return self.try_move(session, exercise, line);
            }
            _ if is_move => return Err(nothing_to_solve(session)),
            _ => return run_line(session, line),
        }
        Ok(())
    }

    /// Lets the console play a typed move, and then judges it.
    fn try_move(
        &mut self,
        session: &mut Session<G>,
        exercise: &Exercise<G>,
        line: &ParsedLine,
    ) -> CommandResult {
        let locale = session.locale();
        if holds_several_moves(session, &line.argument) {
            return Err(tr!(
                locale,
                "type one move at a time, and only your own",
                "请一次只输入一步，而且只输入你自己的着法"
            ));
        }
        let before = session.history.clone();
        run_line(session, line)?;
        let Some(&played) = session.history.moves().last() else { return Ok(()) };

        if let Some(fault) = (exercise.goal.fault)(before.now(), played, locale) {
            refute(session, &fault, before);
            return Ok(());
        }
        if exercise.goal.is_played_out() && session.to_move().is_some() {
            session.say(tr!(locale, "Right: {}", "正确：{}", played.say(locale)));
            reply(session);
        }
        if !exercise.goal.is_played_out() || session.to_move().is_none() {
            self.is_solved = true;
            let words = tr!(locale, "Solved! {}", "做对了！{}", self.comment);
            show_board(session, &words);
            say_paragraph(session, &words);
        }
        Ok(())
    }
}

/// The prompt of a page that has been read or solved.
fn ask_to_go_on<G: Teachable>(session: &mut Session<G>) -> Result<ParsedLine, Stop> {
    let locale = session.locale();
    let question = if session.console.has_keys() {
        tr!(locale, "Enter goes on> ", "按回车继续> ")
    } else {
        tr!(locale, "Type next> ", "请输入“继续”> ")
    };
    let mut prompt = Prompt::new(question);
    prompt.commands = session.program.commands.specs();
    prompt.escape_leaves = session.options.look.cursor;
    session.console.let_enter_mean(NEXT);
    session.console.ask(&prompt)
}

/// The computer defends, until it is the user's turn again.
fn reply<G: Teachable>(session: &mut Session<G>) {
    let locale = session.locale();
    while session.is_computers_turn() {
        let side = session.history.now().turn();
        let Some(defence) = session.history.now().strongest_move() else { break };
        if session.history.play(defence).is_err() {
            break;
        }
        session.count_move();
        session.say(tr!(locale, "Computer plays {}", "电脑走 {}", defence.say(locale)));
        session.report_move(side, defence);
    }
}

/// Plays a wrong move's refutation on the board, and then goes back to the game `before` it.
fn refute<G: Teachable>(session: &mut Session<G>, fault: &MoveFault, before: History<G>) {
    let locale = session.locale();
    let mut words = tr!(locale, "Wrong: {}", "不对：{}", fault.why);
    if !fault.refutation.is_empty() {
        session.history.play_all(&fault.refutation);
        let line = written_line(session, &session.history, before.moves().len());
        words += &tr!(locale, "\nRefutation: {line}", "\n变化：{line}");
    }
    session.say(&words);
    // A line of several moves is hard to follow on the board without their numbers.
    let usual_look = session.options.look;
    session.options.look.numbers |= fault.refutation.len() > 1;
    show_board(session, &words);
    session.options.look = usual_look;

    session.replace(before);
    session.needs_redraw = false;
    session.console.let_enter_mean(BOARD);
    session.console.page(if session.console.has_keys() {
        tr!(
            locale,
            "Your move is taken back. Try another; Enter shows the board again.",
            "这步棋已退回，请换一步试试；按回车重新显示棋盘。"
        )
    } else {
        tr!(
            locale,
            "Your move is taken back. Try another; board shows the position again.",
            "这步棋已退回，请换一步试试；输入“棋盘”重新显示局面。"
        )
    });
}

/// Prints a position at which no move is asked for, so that it will not stand under a prompt.
/// A tall board leaves room in the window for the `words` that go with it.
fn show_board<G: Teachable>(session: &mut Session<G>, words: &str) {
    /// The result, the line after it, and the prompt.
    const LINES_BELOW: usize = 3;
    if !session.console.quiet {
        let mut picture = G::picture(&session.scene());
        if let Some(window) = session.console.window() {
            picture.crop_to(window.rows.saturating_sub(window.lines_for(words) + LINES_BELOW));
        }
        session.say(picture.draw(None));
    }
    say_result(session);
    session.needs_redraw = false;
}

fn say_hint<G: Teachable>(session: &mut Session<G>, exercise: &Exercise<G>) {
    let locale = session.locale();
    let solution = exercise.solution(&session.history);
    let Some(&next) = solution.moves().get(session.history.moves().len()) else { return };
    session.say(tr!(locale, "Hint: {}", "提示：{}", next.say(locale)));
    if exercise.goal.kind == GoalKind::Drill {
        return;
    }
    let Some(judgement) = judge_move(session.history.now(), next, G::QUICK_EFFORT) else { return };
    // This search may prefer another move, and its reason would then speak against the hint.
    if !judgement.is_mistake() {
        session.say(tr!(locale, "Why: {}", "理由：{}", judgement.why(locale)));
    }
}

/// Prints the solution from the first move on. It keeps the right moves that have been made.
fn say_answer<G: Teachable>(session: &mut Session<G>, exercise: &Exercise<G>) {
    let line = written_line(session, &exercise.solution(&session.history), 0);
    session.say(tr!(session.locale(), "Answer: {line}", "答案：{line}"));
}

/// The moves of a game but its first `skipped`, with passes, as `record` writes them.
fn written_line<G: Teachable>(session: &Session<G>, game: &History<G>, skipped: usize) -> String {
    let mut rest = History::new(game.up_to(skipped).now().clone());
    rest.play_all(&game.moves()[skipped..]);
    let mut line = Vec::new();
    for (_, made) in rest.turns() {
        // A pass before the first move is no part of the line.
        if made.is_some() || !line.is_empty() {
            line.push(made.unwrap_or(Square::PASS));
        }
    }
    line.say(session.locale())
}

/// Names the side to move and its pieces, such as `Black (x) to move`.
pub(super) fn who_is_to_move<G: Teachable>(session: &Session<G>) -> String {
    let side = G::side_name(session.history.now().turn(), &session.scene());
    tr!(session.locale(), "{} to move", "轮到{}", capital(&side))
}

/// Prints sentences in lines of a readable length, even in a wide window or a file.
pub(super) fn say_paragraph<G: Teachable>(session: &mut Session<G>, text: &str) {
    let window = session.console.window().unwrap_or(Window::USUAL);
    session.say(wrap(text.trim_end(), window.columns.min(Window::USUAL.columns)));
}
