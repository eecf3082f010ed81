//! What `expect` looks at, and how it looks.

/// What has been printed since the last line was read.
#[derive(Debug, Default)]
pub(super) struct Printed(String);

impl Printed {
    /// A watched game can print without end, so only the last part is kept.
    pub const MOST: usize = 2 << 20;

    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// Adds a line, without its colour codes.
    pub fn add(&mut self, text: &str) {
        if self.0.len() + text.len() > Printed::MOST {
            let middle = self.0.len() / 2;
            let line_end = self.0.bytes().skip(middle).position(|byte| byte == b'\n');
            self.0.drain(..line_end.map_or(0, |end| middle + end + 1));
        }
        let mut pieces = text.split('\x1b');
        self.0.extend(pieces.next());
        self.0.extend(pieces.filter_map(|piece| Some(piece.split_once('m')?.1)));
        self.0.push('\n');
    }

    pub fn text(&self) -> &str {
        self.0.trim_end()
    }

    /// Whether `wanted` occurs as whole words: `1a` is not in `11a`.
    /// Chinese has no spaces, so only ASCII letters and digits join into words.
    pub fn holds(&self, wanted: &str) -> bool {
        let (text, wanted) = (self.0.as_bytes(), wanted.as_bytes());
        let splits_a_word = |at: usize| {
            at > 0
                && text[at - 1].is_ascii_alphanumeric()
                && text.get(at).is_some_and(u8::is_ascii_alphanumeric)
        };
        (0..text.len()).any(|at| {
            text[at..].starts_with(wanted)
                && !splits_a_word(at)
                && !splits_a_word(at + wanted.len())
        })
    }
}
