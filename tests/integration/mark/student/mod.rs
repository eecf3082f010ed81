//! A student's program, with the habits and faults that its arguments name.
//!
//! The test binary starts itself to run it, so no compiler is needed. It shares no code with qipan.

mod gomoku;
mod reversi;

use std::cell::Cell;
use std::io::{Write, stdin, stdout};
use std::process::{abort, exit};

type Grid = Vec<Vec<u8>>;

/// The keys of moves that are shown on the board.
const KEYS: &[u8] = b"abcdefghijklmnopqrstuvwxyz";

/// The command that starts the program with these habits.
pub fn command(habits: &str) -> String {
    let program = std::env::current_exe().unwrap();
    format!(
        "\"{}\" --exact mark::student::run --nocapture --quiet --test-threads=1 -- {habits}",
        program.display()
    )
}

/// Does nothing as a test.
#[test]
fn run() {
    let student = Student {
        habits: std::env::args().skip_while(|word| word != "--").collect(),
        rest: Cell::default(),
    };
    while student.has("numbered-menu") {
        student.print("1. Play\n0. Leave\nChoose: ");
        match student.line().as_str() {
            "0" => exit(0),
            "1" => break,
            _ => student.print("No such choice.\n"),
        }
    }
    if student.has("menu") {
        student.print("1. Play\n2. Leave\n");
        if student.line() != "go" {
            exit(0);
        }
    }
    play(&student);
}

fn play(student: &Student) {
    match () {
        _ if student.has("reversi") => reversi::play(student),
        _ if student.has("both-at-once") => gomoku::play_both_at_once(student),
        _ if student.has("gomoku") && !student.has("chatter") => gomoku::play(student),
        _ if student.has("chatter") => loop {
            student.print("hello? ");
            student.line();
        },
        _ => return,
    }
    if student.has("again") {
        student.print("Another game? ");
        student.line();
    }
    if student.has("leftover-ends") || student.has("leftover-restarts") {
        student.print("Another game? ");
        let answer = student.rest.take();
        if answer == Some('y') || (answer != Some('n') && student.has("leftover-restarts")) {
            play(student);
        }
    }
    exit(0);
}

pub struct Student {
    habits: Vec<String>,
    /// The letter that followed the last square, which `scanf` would have left unread.
    rest: Cell<Option<char>>,
}

impl Student {
    fn has(&self, habit: &str) -> bool {
        self.habits.iter().any(|word| word == habit)
    }

    fn size(&self, usual: usize) -> usize {
        self.habits.iter().find_map(|word| word.parse().ok()).unwrap_or(usual)
    }

    fn print(&self, text: &str) {
        let encoding = if self.has("gbk") { encoding_rs::GBK } else { encoding_rs::UTF_8 };
        let text = text.replace('\n', if self.has("crlf") { "\r\n" } else { "\n" });
        if stdout().write_all(&encoding.encode(&text).0).and(stdout().flush()).is_err() {
            exit(0);
        }
    }

    fn line(&self) -> String {
        let mut line = String::new();
        while stdin().read_line(&mut line).unwrap_or(0) == 0 {
            match () {
                _ if self.has("eof-loops") => self.print("Your move: "),
                _ if self.has("eof-crashes") => abort(),
                _ => exit(0),
            }
        }
        line.trim().into()
    }

    /// Asks until it gets a row and a column, which may be off the board.
    fn square(&self, size: usize) -> (i32, i32) {
        loop {
            self.print(if self.has("gbk") { "请输入坐标：" } else { "Your move: " });
            match self.read_square(size as i32) {
                Some(square) => return square,
                None if self.has("junk-floods") => loop {
                    self.print("No such square.\n");
                },
                None if self.has("junk-spins") => loop {
                    std::hint::spin_loop();
                },
                None if self.has("junk-crashes") => panic!("not a number"),
                None if self.has("junk-costs-turn") => return (-1, -1),
                None if self.has("junk-plays") => return (0, 0),
                None => self.print("No such square.\n"),
            }
        }
    }

    fn read_square(&self, size: i32) -> Option<(i32, i32)> {
        let mut line = self.line();
        assert!(line.len() != 1 || !self.has("letter-crashes"));
        let is_x = line == "x" && self.has("x-leaves");
        if is_x || (line.starts_with('?') && self.has("query-leaves")) {
            exit(0);
        }
        let leaves_rest = self.habits.iter().any(|habit| habit.starts_with("leftover-"));
        self.rest.set((leaves_rest && line.ends_with(['y', 'n'])).then(|| line.pop()).flatten());
        let number = |text: &str| text.trim().parse::<i32>().ok();
        if let Some((row, _)) = line.split_once(',').filter(|_| self.has("comma-misplays")) {
            return Some((number(row)? - 1, 0));
        } else if let Some((row, _)) =
            line.split_once(',').filter(|_| self.has("comma-is-column-2"))
        {
            return Some((number(row)? - 1, 1));
        } else if self.has("comma-too") {
            line = line.replace(',', " ");
        }
        let letter =
            |from: u8| line.bytes().next().map(|letter| i32::from(letter) - i32::from(from));
        if self.has("e3") {
            Some((number(line.get(1..)?)? - 1, letter(b'a')?))
        } else if self.has("from-bottom") {
            Some((size - number(line.get(1..)?)?, letter(b'A')?))
        } else if self.has("lettered-rows") {
            Some((letter(b'a')?, i32::from(*line.as_bytes().get(1)?) - i32::from(b'a')))
        } else if self.has("two-prompts") {
            let column = number(&line).filter(|column| (0..size).contains(column))?;
            loop {
                self.print("Row: ");
                if let Some(row) = number(&self.line()).filter(|row| (0..size).contains(row)) {
                    return Some((row, column));
                }
            }
        } else if self.has("keeps-row") {
            let (row, column) = line.split_once(' ')?;
            let row = number(row).filter(|row| (1..=size).contains(row))?;
            let mut column = number(column);
            while !column.is_some_and(|column| (1..=size).contains(&column)) {
                self.print("Column: ");
                column = number(&self.line());
            }
            Some((row - 1, column? - 1))
        } else {
            let line = match ["put", "stone"].into_iter().find(|command| self.has(command)) {
                Some(command) => line.strip_prefix(command)?.trim(),
                None => &line,
            };
            let (row, column) = line.split_once(if self.has("comma") { ',' } else { ' ' })?;
            Some((number(row)? - 1, number(column)? - 1))
        }
    }

    /// Squares hold 0 if empty, 1 or 2 for a side, 3 for a hint or the last move, and from 4 a key.
    fn show(&self, grid: &Grid) {
        let size = grid.len();
        let rule = format!("  {}+\n", "+---".repeat(size));
        let mut text = String::from(if self.has("clears") { "\x1b[H\x1b[2J" } else { "\n" });
        if self.has("blank") {
            text +=
                &format!("  {}\n", (1..=size).map(|nth| format!("{nth:3}")).collect::<String>());
        }
        for (row, squares) in grid.iter().enumerate() {
            let label = if self.has("from-bottom") { size - row } else { row + 1 };
            let draw = |looks: [&str; 4]| {
                squares.iter().map(|&it| looks[usize::from(it)]).collect::<String>()
            };
            text += &match () {
                _ if self.has("grid") => {
                    format!("{rule}{label:2}|{}\n", draw(["   |", " X |", " O |", " . |"]))
                }
                _ if self.has("tall") => {
                    let air = format!("  |{}\n", "   |".repeat(size));
                    format!("{rule}{air}  |{}\n{air}", draw(["   |", " B |", " W |", " ? |"]))
                }
                _ if self.has("gbk") => format!("{label:2}{}\n", draw(["┼", "●", "○", "▲"])),
                _ if self.has("colours") => {
                    let looks =
                        ["  |", "\x1b[41m  \x1b[m|", "\x1b[44m  \x1b[m|", "\x1b[42m  \x1b[m|"];
                    format!("|{}\n", draw(looks))
                }
                _ if self.has("blank") => {
                    format!("{label:2}{}\n", draw(["   ", "  x", "  o", "  *"]))
                }
                _ if self.has("keys-on-board") => {
                    let look = |&it: &u8| [b".XO*".as_slice(), KEYS].concat()[usize::from(it)];
                    format!(
                        "{label} {}\n",
                        squares.iter().map(look).map(char::from).collect::<String>()
                    )
                }
                _ if self.has("digits") => format!("{}\n", draw(["0 ", "1 ", "2 ", "3 "])),
                _ if self.has("in-place") => {
                    format!("\x1b[{};9H{}\n", row + 3, draw(["+ ", "@ ", "O ", "* "]))
                }
                _ => format!("{label} {}\n", draw([". ", "X ", "O ", "* "])),
            };
        }
        self.print(&text);
    }
}

/// What stands on a square, if it is on the board.
fn at(grid: &Grid, (row, column): (i32, i32)) -> Option<u8> {
    grid.get(usize::try_from(row).ok()?)?.get(usize::try_from(column).ok()?).copied()
}

fn put(grid: &mut Grid, (row, column): (i32, i32), side: u8) {
    grid[row as usize][column as usize] = side;
}

fn squares(grid: &Grid) -> impl Iterator<Item = (i32, i32)> + use<> {
    let size = grid.len() as i32;
    (0..size * size).map(move |nth| (nth / size, nth % size))
}
