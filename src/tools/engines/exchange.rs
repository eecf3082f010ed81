//! The last question to another program, and all that it wrote then: the way to a forfeit's cause.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use crate::basics::{Game, Locale, Say, Square, tr, words};
use crate::system::text::escape;

/// The first lines of a question are shown: enough for the largest board.
const MOST_SENT: usize = 32;
/// The last lines of each output are kept.
const MOST_WRITTEN: usize = 12;
/// The characters shown of one line.
const WIDEST: usize = 160;

/// A program's last exchange, which can still be read when the program has gone.
pub(crate) type Log = Rc<RefCell<Exchange>>;

#[derive(Clone, Debug, Default)]
pub(crate) struct Exchange {
    pub(super) sent: String,
    pub(super) output: Written,
    pub(super) errors: Written,
    pub(super) advice: Option<Advice>,
}

/// The end of what a program wrote on one of its outputs.
#[derive(Clone, Debug, Default)]
pub(super) struct Written {
    pub lines: VecDeque<String>,
    left_out: usize,
}

impl Written {
    pub fn add(&mut self, line: String) {
        self.lines.push_back(line);
        if self.lines.len() > MOST_WRITTEN {
            self.lines.pop_front();
            self.left_out += 1;
        }
    }
}

/// The likely mistake in a program.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Advice {
    Flush,
    EndTheLine,
    /// It wrote the first, and the protocol wants the second.
    Write(String, String),
    /// The square would be legal with its two numbers exchanged.
    RowFirst,
    ColumnFirst,
    /// It would be legal if it were counted from the other number.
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

/// The advice for a square that is illegal: the first of the `misreadings` that would be legal.
pub(super) fn misread<G: Game<Move = Square>>(
    game: &G,
    square: Square,
    misreadings: [(Square, Advice); 2],
) -> Option<Advice> {
    let refusal = game.clone().play(square).err()?;
    let is_legal = |meant: Square| game.clone().play(meant).is_ok();
    let found = misreadings.into_iter().find(|&(meant, _)| is_legal(meant));
    found.map(|(_, advice)| advice).filter(|_| G::forbidden_point(&refusal).is_none())
}

/// It has no words if nothing was sent, as for a level.
impl Say for Exchange {
    fn say(&self, locale: Locale) -> String {
        if self.sent.is_empty() {
            return String::new();
        }
        let more = |count: usize| {
            (count > 0).then(|| tr!(locale, "  (lines left out: {count})", "  （省略 {count} 行）"))
        };
        let mut page = vec![tr!(locale, "It was sent:", "程序收到的输入：")];
        page.extend(self.sent.lines().take(MOST_SENT).map(shown));
        page.extend(more(self.sent.lines().count().saturating_sub(MOST_SENT)));
        if self.output.lines.is_empty() {
            page.push(tr!(locale, "It wrote nothing on standard output.", "标准输出里没有内容。"));
        }
        for (written, heading) in [
            (&self.output, tr!(locale, "It wrote:", "程序的输出：")),
            (&self.errors, tr!(locale, "It wrote on standard error:", "程序的标准错误输出：")),
        ] {
            page.extend((!written.lines.is_empty()).then_some(heading));
            page.extend(more(written.left_out));
            page.extend(written.lines.iter().map(|line| shown(line)));
        }
        let advice = self.advice.as_ref().map(|advice| advice.say(locale));
        page.extend(advice.map(|advice| tr!(locale, "Note: {advice}", "提示：{advice}")));
        page.join("\n")
    }
}

fn shown(line: &str) -> String {
    match line.char_indices().nth(WIDEST) {
        Some((end, _)) => format!("  {}...", escape(&line[..end])),
        None => format!("  {}", escape(line)),
    }
}
