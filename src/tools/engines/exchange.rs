//! The last question to another program, and all that it wrote in reply. This is the evidence that
//! is shown when the program forfeits a game.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use crate::basics::{Game, Locale, Say, Square, tr, words};
use crate::system::text::escape;

/// The lines that are shown from the start of a question: enough for the largest board.
const MOST_SENT_LINES: usize = 32;
/// The lines that are kept from the end of each output.
const MOST_OUTPUT_LINES: usize = 12;
/// The characters that are shown of one line.
const LONGEST_SHOWN: usize = 160;

/// A shared record of a program's last exchange, which can still be read when the program has gone.
pub(crate) type ExchangeLog = Rc<RefCell<LastExchange>>;

#[derive(Clone, Debug, Default)]
pub(crate) struct LastExchange {
    pub(super) sent: String,
    pub(super) stdout: OutputTail,
    pub(super) stderr: OutputTail,
    pub(super) advice: Option<Advice>,
}

/// The last lines that a program wrote on one of its outputs.
#[derive(Clone, Debug, Default)]
pub(super) struct OutputTail {
    lines: VecDeque<String>,
    left_out: usize,
}

impl OutputTail {
    pub fn add(&mut self, line: String) {
        self.lines.push_back(line);
        if self.lines.len() > MOST_OUTPUT_LINES {
            self.lines.pop_front();
            self.left_out += 1;
        }
    }

    pub fn last(&self) -> Option<String> {
        self.lines.back().cloned()
    }

    fn add_to_page(&self, page: &mut Vec<String>, locale: Locale) {
        if self.left_out > 0 {
            page.push(lines_left_out(self.left_out, locale));
        }
        for line in &self.lines {
            page.push(shown(line));
        }
    }
}

/// The likely mistake in a program.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Advice {
    Flush,
    EndTheLine,
    /// The program wrote the first text, and the protocol wants the second.
    Write(String, String),
    /// The square would be legal with its two numbers exchanged.
    RowFirst,
    ColumnFirst,
    /// The square would be legal if rows and columns were counted from the other number.
    FromOne,
    FromZero,
    OnlyASquare,
    MustEnd,
    /// No mistake, but the exchange cannot be understood without it.
    Mirrored,
}

words! { Advice, locale,
    Advice::Flush =>
        ("if the program did print an answer, call fflush(stdout) after it; in Python, print(..., flush=True)",
         "如果程序确实输出了回答，请在输出后调用 fflush(stdout)；Python 请用 print(..., flush=True)"),
    Advice::EndTheLine => ("an answer must end with \\n", "回答必须以 \\n 结尾"),
    Advice::Write(written, wanted) =>
        ("{} should have been {}", "{}应当写成{}", locale.quote(&written), locale.quote(&wanted)),
    Advice::RowFirst =>
        ("the other way round it is legal: the row comes first, and then the column",
         "行列对调后是合法的着法：应当先写行，再写列"),
    Advice::ColumnFirst =>
        ("the other way round it is legal: the column comes first, and then the row",
         "行列对调后是合法的着法：应当先写列，再写行"),
    Advice::FromOne =>
        ("rows and columns are counted from 1; does the program count from 0?",
         "行号和列号都从 1 开始，程序是不是从 0 开始数了？"),
    Advice::FromZero =>
        ("rows and columns are counted from 0; does the program count from 1?",
         "行号和列号都从 0 开始，程序是不是从 1 开始数了？"),
    Advice::OnlyASquare =>
        ("the answer is a line of standard output that holds only a square, such as 3 5",
         "回答必须在标准输出里单独占一行，且只写坐标，例如 3 5"),
    Advice::MustEnd =>
        ("the program is started again for each move, and must end once it has answered",
         "每走一步都会重新启动程序，程序回答之后必须结束"),
    Advice::Mirrored =>
        ("in GTP black starts, so the engine sees this game with the colours exchanged, and left and right",
         "GTP 规定黑方先走，所以引擎看到的棋局黑白互换、左右翻转"),
}

/// If `square` is illegal, finds the first of the `mix_ups` whose square is legal, and gives its
/// advice. For example, if `3 5` is illegal and `5 3` is legal, row and column were exchanged.
pub(super) fn explain_illegal_square<G: Game<Move = Square>>(
    game: &G,
    square: Square,
    mix_ups: [(Square, Advice); 2],
) -> Option<Advice> {
    let Err(refusal) = game.clone().play(square) else { return None };
    // A move on one of Renju's forbidden points is a mistake of play, and not of writing.
    if G::forbidden_point(&refusal).is_some() {
        return None;
    }
    for (meant, advice) in mix_ups {
        if game.clone().play(meant).is_ok() {
            return Some(advice);
        }
    }
    None
}

/// The text is empty if nothing has been sent.
impl Say for LastExchange {
    fn say(&self, locale: Locale) -> String {
        if self.sent.is_empty() {
            return String::new();
        }
        let mut page = vec![tr!(locale, "It was sent:", "程序收到的输入：")];
        for line in self.sent.lines().take(MOST_SENT_LINES) {
            page.push(shown(line));
        }
        let sent_lines = self.sent.lines().count();
        if sent_lines > MOST_SENT_LINES {
            page.push(lines_left_out(sent_lines - MOST_SENT_LINES, locale));
        }

        if self.stdout.lines.is_empty() {
            page.push(tr!(locale, "It wrote nothing on standard output.", "标准输出里没有内容。"));
        } else {
            page.push(tr!(locale, "It wrote:", "程序的输出："));
            self.stdout.add_to_page(&mut page, locale);
        }
        if !self.stderr.lines.is_empty() {
            page.push(tr!(locale, "It wrote on standard error:", "程序的标准错误输出："));
            self.stderr.add_to_page(&mut page, locale);
        }

        if let Some(advice) = &self.advice {
            page.push(tr!(locale, "Note: {}", "提示：{}", advice.say(locale)));
        }
        page.join("\n")
    }
}

fn lines_left_out(count: usize, locale: Locale) -> String {
    tr!(locale, "  (lines left out: {count})", "  （省略 {count} 行）")
}

/// A line of the exchange: indented, safe to print, and cut short if it is long.
fn shown(line: &str) -> String {
    match line.char_indices().nth(LONGEST_SHOWN) {
        Some((end, _)) => format!("  {}...", escape(&line[..end])),
        None => format!("  {}", escape(line)),
    }
}
