//! How a program wants a square to be typed.

use crate::basics::Square;

/// How one of a square's two parts is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Script {
    /// With at least so many digits.
    Number(usize),
    /// From `a` or from `A`.
    Letter(char),
    /// One character: a digit, and after 9 a letter from `a` or from `A`.
    DigitThenLetter(char),
}

/// One way to type squares.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Notation {
    /// What stands before, between and after the two parts.
    texts: [String; 3],
    scripts: [Script; 2],
    row_is_first: bool,
    /// The number of the first row or column: 0 or 1.
    base: i32,
    rows_go_up: bool,
}

impl Notation {
    /// The usual notations, in families that differ only in how they count. Those come first that
    /// use letters if and as the board's labels do.
    pub(super) fn families(letter: Option<char>, rows_are_lettered: bool) -> Vec<Vec<Notation>> {
        let number = Script::Number(1);
        let cases = if letter == Some('A') { ['A', 'a'] } else { ['a', 'A'] }.map(Script::Letter);
        let mut shapes = Vec::new();
        for between in [" ", "", ",", "\n", ", ", "-", "，", "."] {
            let is_usual = [" ", "", ",", "\n"].contains(&between);
            shapes.push((["", between, ""], [number, number]));
            for case in cases.into_iter().filter(|_| is_usual) {
                for scripts in [[case, number], [number, case], [case, case]] {
                    shapes.push((["", between, ""], scripts));
                }
            }
        }
        shapes.push((["(", ",", ")"], [number, number]));
        let padded = Script::Number(2);
        shapes.extend(
            [[cases[0], padded], [padded, cases[0]], [padded, padded]].map(|it| ([""; 3], it)),
        );
        shapes.sort_by_key(|&([_, between, _], scripts)| {
            let letters =
                scripts.iter().filter(|script| matches!(script, Script::Letter(_))).count();
            let fits = match letters {
                0 => letter.is_none(),
                1 => letter.is_some(),
                _ => rows_are_lettered,
            };
            let is_rare = scripts.contains(&padded) || ![" ", "", ",", "\n"].contains(&between);
            (is_rare, !fits, letters > 0 && !between.is_empty(), scripts.contains(&cases[1]))
        });
        let family = |(texts, scripts): ([&str; 3], [Script; 2])| {
            let digits = [number, Script::DigitThenLetter('a'), Script::DigitThenLetter('A')];
            let with =
                |digits| scripts.map(|script| if script == number { digits } else { script });
            let mut all = digits.into_iter().map(with).collect::<Vec<_>>();
            all.dedup();
            let mut all: Vec<Notation> =
                all.into_iter().flat_map(|scripts| Notation::countings(texts, scripts)).collect();
            let is_letter = |script| matches!(script, Script::Letter(_));
            all.sort_by_key(|it| {
                is_letter(it.scripts[usize::from(!it.row_is_first)]) != rows_are_lettered
            });
            all
        };
        shapes.into_iter().map(family).collect()
    }

    fn countings(texts: [&str; 3], scripts: [Script; 2]) -> Vec<Notation> {
        let has_number = scripts.iter().any(|script| !matches!(script, Script::Letter(_)));
        let mut all = Vec::new();
        for rows_go_up in [false, true] {
            for base in [1, 0].into_iter().filter(|&base| has_number || base == 1) {
                for row_is_first in [true, false] {
                    let texts = texts.map(String::from);
                    all.push(Notation { texts, scripts, row_is_first, base, rows_go_up });
                }
            }
        }
        all
    }

    /// The notations in which row 3, column 5 is typed as `example`, on a board of this size.
    pub fn like(example: &str, size: u8) -> Vec<Notation> {
        let mut parts: Vec<(usize, usize, Script)> = Vec::new();
        for (at, letter) in example.char_indices().filter(|(_, it)| it.is_ascii_alphanumeric()) {
            match (letter, parts.last_mut()) {
                ('a'..='z', _) => parts.push((at, at + 1, Script::Letter('a'))),
                ('A'..='Z', _) => parts.push((at, at + 1, Script::Letter('A'))),
                (_, last) => {
                    let joins = matches!(last, Some((_, end, Script::Number(1))) if *end == at);
                    parts.push((at, at + 1, Script::Number(1)));
                    if joins {
                        parts.extend([1, 2].map(|width| (at - 1, at + 1, Script::Number(width))));
                    }
                }
            }
        }
        let mut all = Vec::new();
        for first in &parts {
            for second in parts.iter().filter(|second| second.0 >= first.1) {
                let texts =
                    [&example[..first.0], &example[first.1..second.0], &example[second.1..]];
                // The 1 of `13e` is part of a number, and not a word that comes before every square.
                let is_digit = |letter: char| letter.is_ascii_digit();
                if !(texts[0].ends_with(is_digit)
                    || texts[1].contains(is_digit)
                    || texts[2].starts_with(is_digit))
                {
                    all.extend(Notation::countings(texts, [first.2, second.2]));
                }
            }
        }
        all.retain(|notation| notation.write(Square::new(2, 4), size) == example);
        all
    }

    pub fn write(&self, square: Square, size: u8) -> String {
        self.halves(square.row.into(), square.column.into(), size).join(&self.texts[1])
    }

    /// What is typed before and after the separator, for a row and column that may be off the board.
    pub fn halves(&self, row: i32, column: i32, size: u8) -> [String; 2] {
        let (row, column) = (self.row(row, size), self.column(column));
        let (first, second) = if self.row_is_first { (row, column) } else { (column, row) };
        [format!("{}{first}", self.texts[0]), format!("{second}{}", self.texts[2])]
    }

    pub fn row(&self, row: i32, size: u8) -> String {
        let row = if self.rows_go_up { i32::from(size) - 1 - row } else { row };
        self.part(self.scripts[usize::from(!self.row_is_first)], row)
    }

    pub fn column(&self, column: i32) -> String {
        self.part(self.scripts[usize::from(self.row_is_first)], column)
    }

    pub fn separator(&self) -> &str {
        &self.texts[1]
    }

    fn part(&self, script: Script, place: i32) -> String {
        let letter = |from: char, by: i32| {
            char::from_u32((from as u32).wrapping_add_signed(by)).unwrap_or('?').to_string()
        };
        let number = place + self.base;
        match script {
            Script::Number(width) => format!("{number:0width$}"),
            Script::Letter(from) => letter(from, place),
            Script::DigitThenLetter(from) if number > 9 => letter(from, number - 10),
            Script::DigitThenLetter(_) => number.to_string(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_example_of_one_square_gives_the_notation_of_all() {
        let corner = |example, size| {
            let all = Notation::like(example, size);
            all.iter().map(|it| it.write(Square::new(size - 1, 0), size)).collect::<Vec<_>>()
        };
        assert_eq!(corner("3e", 8), ["8a"]);
        assert_eq!(corner("4\n2", 8), ["0\n7"]);
        assert_eq!(corner("E03", 9)[..1], ["A09"]);
        assert!(corner("E03", 15).contains(&"A15".into()));
        assert_eq!(corner("13e", 15)[..1], ["1a"]);
        assert_eq!(corner("put (3,5)", 8)[..1], ["put (8,1)"]);
        assert_eq!(corner("9 9", 8), [""; 0]);
    }
}
