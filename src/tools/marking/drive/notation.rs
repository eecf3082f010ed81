//! How a program wants a square to be typed: `3e`, `E3`, `2 4`, `(3,5)` and so on.

use crate::basics::Square;

/// What most programs want between a row and a column. With `\n`, each has its own prompt.
const COMMON_SEPARATORS: [&str; 4] = [" ", "", ",", "\n"];
const RARE_SEPARATORS: [&str; 4] = [", ", "-", "，", "."];

/// How a row or a column is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum CoordinateStyle {
    /// `5` or `12`.
    Number,
    /// `05` or `12`.
    TwoDigits,
    /// A letter, counted from `a` or from `A`.
    Letter(char),
    /// One character, as in hexadecimal: a digit, and after 9 a letter from `a` or from `A`.
    DigitThenLetter(char),
}

impl CoordinateStyle {
    fn is_letter(self) -> bool {
        matches!(self, CoordinateStyle::Letter(_))
    }

    /// Writes the row or column that is `index` from the first, whose number is `base`.
    fn write(self, index: i32, base: i32) -> String {
        let number = index + base;
        match self {
            CoordinateStyle::Number => number.to_string(),
            CoordinateStyle::TwoDigits => format!("{number:02}"),
            CoordinateStyle::Letter(first) => letter_after(first, index),
            CoordinateStyle::DigitThenLetter(first) if number > 9 => {
                letter_after(first, number - 10)
            }
            CoordinateStyle::DigitThenLetter(_) => number.to_string(),
        }
    }
}

fn letter_after(first: char, steps: i32) -> String {
    let code = u32::from(first).wrapping_add_signed(steps);
    char::from_u32(code).unwrap_or('?').to_string()
}

/// What a typed square looks like, whatever its two coordinates mean.
#[derive(Clone, Debug, PartialEq, Eq)]
struct SquareFormat {
    prefix: String,
    first: CoordinateStyle,
    separator: String,
    second: CoordinateStyle,
    suffix: String,
    /// The two coordinates make one number, which counts the squares line by line.
    is_one_number: bool,
}

impl SquareFormat {
    fn new(first: CoordinateStyle, separator: &str, second: CoordinateStyle) -> SquareFormat {
        let separator = separator.to_owned();
        SquareFormat {
            prefix: String::new(),
            first,
            separator,
            second,
            suffix: String::new(),
            is_one_number: false,
        }
    }

    fn uses(&self, style: CoordinateStyle) -> bool {
        self.first == style || self.second == style
    }

    fn letter_count(&self) -> usize {
        usize::from(self.first.is_letter()) + usize::from(self.second.is_letter())
    }

    /// This format with its plain numbers written in another style.
    fn with_numbers_as(&self, style: CoordinateStyle) -> SquareFormat {
        let mut format = self.clone();
        if format.first == CoordinateStyle::Number {
            format.first = style;
        }
        if format.second == CoordinateStyle::Number {
            format.second = style;
        }
        format
    }

    /// A notation for each way to count: from the top or the bottom, from 1 or 0, and with the row
    /// or the column first.
    fn notations(&self) -> Vec<Notation> {
        let bases: &[i32] = if self.letter_count() == 2 { &[1] } else { &[1, 0] };
        let mut notations = Vec::new();
        for rows_go_up in [false, true] {
            for &base in bases {
                for row_is_first in [true, false] {
                    let format = self.clone();
                    notations.push(Notation { format, row_is_first, base, rows_go_up });
                }
            }
        }
        notations
    }
}

/// The formats that are tried when the teacher has given none.
fn usual_formats(likely_case: CoordinateStyle, other_case: CoordinateStyle) -> Vec<SquareFormat> {
    use CoordinateStyle::{Number, TwoDigits};
    let mut formats = Vec::new();
    for separator in COMMON_SEPARATORS {
        formats.push(SquareFormat::new(Number, separator, Number));
        for letter in [likely_case, other_case] {
            formats.push(SquareFormat::new(letter, separator, Number));
            formats.push(SquareFormat::new(Number, separator, letter));
            formats.push(SquareFormat::new(letter, separator, letter));
        }
    }
    for separator in RARE_SEPARATORS {
        formats.push(SquareFormat::new(Number, separator, Number));
    }
    for letter in [likely_case, other_case] {
        formats.push(SquareFormat::new(letter, "-", Number));
        formats.push(SquareFormat::new(Number, "-", letter));
    }
    formats.push(SquareFormat::new(likely_case, "", other_case));
    formats.push(SquareFormat::new(other_case, "", likely_case));
    let with_comma = SquareFormat::new(Number, ",", Number);
    formats.push(SquareFormat { prefix: "(".into(), suffix: ")".into(), ..with_comma });
    formats.push(SquareFormat::new(likely_case, "", TwoDigits));
    formats.push(SquareFormat::new(TwoDigits, "", likely_case));
    formats.push(SquareFormat::new(TwoDigits, "", TwoDigits));
    formats.push(SquareFormat { is_one_number: true, ..SquareFormat::new(Number, "", Number) });
    formats
}

/// One way to type squares.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Notation {
    format: SquareFormat,
    row_is_first: bool,
    /// The number of the first row or column: 0 or 1.
    base: i32,
    /// Rows are counted from the bottom.
    rows_go_up: bool,
}

impl Notation {
    /// The row and then the column, counted from 1 at the top left: `3 5`.
    pub fn row_and_column() -> Notation {
        let format = SquareFormat::new(CoordinateStyle::Number, " ", CoordinateStyle::Number);
        Notation { format, row_is_first: true, base: 1, rows_go_up: false }
    }

    /// The ways in which a list of moves may name a square. What lies between the two coordinates
    /// does not matter there.
    pub fn for_lists() -> Vec<Notation> {
        use CoordinateStyle::{Letter, Number};
        let mut notations = SquareFormat::new(Number, " ", Number).notations();
        for letter in [Letter('a'), Letter('A')] {
            for (first, second) in [(letter, Number), (Number, letter), (letter, letter)] {
                notations.extend(SquareFormat::new(first, "", second).notations());
            }
        }
        notations
    }

    /// This notation with a command before each square, as in `play 3e`.
    pub fn after_command(&self, command: &str) -> Notation {
        let mut notation = self.clone();
        notation.format.prefix = format!("{command} {}", self.format.prefix);
        notation
    }

    pub fn has_command(&self) -> bool {
        self.format.prefix.contains(char::is_alphabetic)
    }

    /// The usual notations, in families that differ only in how they count. Those come first that
    /// use letters as the board's labels do. `label_letter` is `a` or `A` if the labels have letters.
    pub fn families(label_letter: Option<char>, rows_are_lettered: bool) -> Vec<Vec<Notation>> {
        let lower = CoordinateStyle::Letter('a');
        let upper = CoordinateStyle::Letter('A');
        let (likely_case, other_case) =
            if label_letter == Some('A') { (upper, lower) } else { (lower, upper) };

        let mut formats = usual_formats(likely_case, other_case);
        // `false` sorts before `true`, so each test names what makes a format less likely.
        formats.sort_by_key(|format| {
            let is_rare = format.uses(CoordinateStyle::TwoDigits)
                || format.is_one_number
                || RARE_SEPARATORS.contains(&format.separator.as_str());
            let fits_labels = match format.letter_count() {
                0 => label_letter.is_none(),
                1 => label_letter.is_some(),
                _ => rows_are_lettered,
            };
            let has_needless_separator = format.letter_count() > 0 && !format.separator.is_empty();
            (is_rare, !fits_labels, has_needless_separator, format.uses(other_case))
        });

        let mut families = Vec::new();
        for format in formats {
            let mut family = format.notations();
            if format.uses(CoordinateStyle::Number) && !format.is_one_number {
                for ten in ['a', 'A'] {
                    let like_hex = format.with_numbers_as(CoordinateStyle::DigitThenLetter(ten));
                    family.extend(like_hex.notations());
                }
            }
            family.sort_by_key(|notation| notation.row_style().is_letter() != rows_are_lettered);
            families.push(family);
        }
        families
    }

    /// The notations in which row 3, column 5 is typed as `example`, on a board of this size.
    pub fn from_example(example: &str, size: u8) -> Vec<Notation> {
        let is_digit = |c: char| c.is_ascii_digit();
        let spans = coordinate_spans(example);
        let mut notations = Vec::new();
        for first in &spans {
            for second in &spans {
                if second.start < first.end {
                    continue;
                }
                let format = SquareFormat {
                    prefix: example[..first.start].to_owned(),
                    first: first.style,
                    separator: example[first.end..second.start].to_owned(),
                    second: second.style,
                    suffix: example[second.end..].to_owned(),
                    is_one_number: false,
                };
                // The 1 of `13e` is part of a number, and not a prefix of every square.
                let splits_number = format.prefix.ends_with(is_digit)
                    || format.separator.contains(is_digit)
                    || format.suffix.starts_with(is_digit);
                if !splits_number {
                    notations.extend(format.notations());
                }
            }
        }
        notations.retain(|notation| notation.write(Square::new(2, 4), size) == example);
        notations
    }

    /// What is typed for a square, on a board of this size.
    pub fn write(&self, square: Square, size: u8) -> String {
        self.halves(square.row.into(), square.column.into(), size).join(self.separator())
    }

    /// What is typed before and after the separator, for a row and column that may be off the board.
    pub fn halves(&self, row: i32, column: i32, size: u8) -> [String; 2] {
        if self.format.is_one_number {
            let size = i32::from(size);
            let row = if self.rows_go_up { size - 1 - row } else { row };
            let index = if self.row_is_first { row * size + column } else { column * size + row };
            // Past the end of one line lies the start of the next, which is on the board.
            let is_on_board = (0..size).contains(&row) && (0..size).contains(&column);
            let index = if is_on_board { index } else { size * size };
            return [(index + self.base).to_string(), String::new()];
        }
        let row = self.write_row(row, size);
        let column = self.write_column(column);
        let (first, second) = if self.row_is_first { (row, column) } else { (column, row) };
        [format!("{}{first}", self.format.prefix), format!("{second}{}", self.format.suffix)]
    }

    pub fn write_row(&self, row: i32, size: u8) -> String {
        let index = if self.rows_go_up { i32::from(size) - 1 - row } else { row };
        self.row_style().write(index, self.base)
    }

    pub fn write_column(&self, column: i32) -> String {
        self.column_style().write(column, self.base)
    }

    pub fn separator(&self) -> &str {
        &self.format.separator
    }

    fn row_style(&self) -> CoordinateStyle {
        if self.row_is_first { self.format.first } else { self.format.second }
    }

    fn column_style(&self) -> CoordinateStyle {
        if self.row_is_first { self.format.second } else { self.format.first }
    }
}

/// The bytes of an example that may be its row or its column.
struct CoordinateSpan {
    start: usize,
    end: usize,
    style: CoordinateStyle,
}

/// Each letter, digit and pair of digits in `example`. In `E13` they are `E`, `1`, `3` and `13`.
fn coordinate_spans(example: &str) -> Vec<CoordinateSpan> {
    use CoordinateStyle::{Letter, Number, TwoDigits};
    let mut spans: Vec<CoordinateSpan> = Vec::new();
    for (start, c) in example.char_indices() {
        let style = match c {
            'a'..='z' => Letter('a'),
            'A'..='Z' => Letter('A'),
            '0'..='9' => Number,
            _ => continue,
        };
        let end = start + 1;
        let follows_digit =
            spans.last().is_some_and(|last| last.style == Number && last.end == start);
        spans.push(CoordinateSpan { start, end, style });
        if style == Number && follows_digit {
            spans.push(CoordinateSpan { start: start - 1, end, style: Number });
            spans.push(CoordinateSpan { start: start - 1, end, style: TwoDigits });
        }
    }
    spans
}

#[cfg(test)]
mod tests {
    use super::*;

    /// How the bottom left corner is typed in each notation that fits the example.
    fn corner(example: &str, size: u8) -> Vec<String> {
        let notations = Notation::from_example(example, size);
        notations.iter().map(|notation| notation.write(Square::new(size - 1, 0), size)).collect()
    }

    #[test]
    fn an_example_of_one_square_gives_the_notation_of_all() {
        assert_eq!(corner("3e", 8), ["8a"]);
        assert_eq!(corner("4\n2", 8), ["0\n7"]);
        assert_eq!(corner("E03", 9)[..1], ["A09"]);
        assert!(corner("E03", 15).contains(&"A15".into()));
        assert_eq!(corner("13e", 15)[..1], ["1a"]);
        assert_eq!(corner("put (3,5)", 8)[..1], ["put (8,1)"]);
        assert_eq!(corner("9 9", 8), [""; 0]);
    }
}
