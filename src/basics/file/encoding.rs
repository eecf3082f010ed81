//! From a file's bytes to its text, whichever encoding it was saved in.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, GB18030, SHIFT_JIS, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// How many bytes are looked at to find the encoding's name, and to guess it.
const SAMPLE: usize = 16 << 10;

/// Turns bytes into text whose lines end in `\n`.
/// Bytes that make no character become U+FFFD, for the parser to refuse where they matter.
pub(crate) fn decode(bytes: &[u8]) -> String {
    let text = match utf16(bytes) {
        Some(encoding) => encoding.decode(bytes).0,
        None if is_utf8(bytes) => String::from_utf8_lossy(bytes),
        None => decode_old(bytes),
    };
    let mut tidy = String::with_capacity(text.len());
    let mut after_return = false;
    for c in text.chars().filter(|&c| c != '\u{feff}') {
        match c {
            '\n' if after_return => {}
            '\r' => tidy.push('\n'),
            _ => tidy.push(c),
        }
        after_return = c == '\r';
    }
    tidy
}

/// Decodes a typed line, which is too short for a guess: wholly UTF-8, or else wholly GBK.
pub(crate) fn decode_narrow(bytes: &[u8]) -> Option<Cow<'_, str>> {
    [UTF_8, GB18030].into_iter().find_map(|encoding| decode_whole(bytes, encoding))
}

/// The kind of UTF-16 that a text starts with: by its byte-order mark, or else by
/// the zero bytes beside two plain characters.
pub(crate) fn utf16(start: &[u8]) -> Option<&'static Encoding> {
    match start {
        [0xFF, 0xFE, ..] | [9..=126, 0, 9..=126, 0, ..] => Some(UTF_16LE),
        [0xFE, 0xFF, ..] | [0, 9..=126, 0, 9..=126, ..] => Some(UTF_16BE),
        _ => None,
    }
}

fn decode_whole<'a>(bytes: &'a [u8], encoding: &'static Encoding) -> Option<Cow<'a, str>> {
    encoding.decode_without_bom_handling_and_without_replacement(bytes)
}

/// Whether the bytes are UTF-8, perhaps with a little damage. Other text hardly ever is by chance.
fn is_utf8(bytes: &[u8]) -> bool {
    const SOUND_FOR_EACH_DAMAGED: usize = 8;
    let (mut sound, mut damaged) = (0, 0);
    for chunk in bytes.utf8_chunks() {
        sound += chunk.valid().chars().filter(|c| !c.is_ascii()).count();
        damaged += usize::from(!chunk.invalid().is_empty());
    }
    bytes.starts_with("\u{feff}".as_bytes()) || sound >= damaged * SOUND_FOR_EACH_DAMAGED
}

/// Decodes text from before Unicode.
///
/// In GBK and its like, a character's second byte may be that of `]` or `\`. So a wrong choice
/// either swallows a bracket or makes one up. The likeliest encoding is therefore taken only if
/// no other leaves the text in better shape.
fn decode_old(bytes: &[u8]) -> Cow<'_, str> {
    let chinese = has_only_high_pairs(bytes).then_some(GB18030);
    let likely = declared(bytes).into_iter().chain(chinese).chain([guess(bytes)]);
    let encodings = likely.chain([GB18030, SHIFT_JIS, WINDOWS_1252]);
    let readings = encodings.filter_map(|encoding| decode_whole(bytes, encoding));
    readings.min_by_key(|text| flaws(text)).unwrap_or_default()
}

/// The encoding that SGF names as `CA[...]`, or XML as `encoding="..."`.
fn declared(bytes: &[u8]) -> Option<&'static Encoding> {
    let start = String::from_utf8_lossy(&bytes[..bytes.len().min(SAMPLE)]).to_ascii_lowercase();
    let (_, rest) = start.split_once("ca[").or(start.split_once("encoding="))?;
    let name = rest.trim_start_matches(['"', '\'']).split([']', '"', '\'']).next()?;
    Encoding::for_label(name.as_bytes()).filter(|encoding| encoding.is_ascii_compatible())
}

/// Whether all that is not ASCII comes in pairs of bytes, as everyday Chinese does in GBK.
/// A few such characters are too little for [`guess`] to tell from Korean or Japanese.
fn has_only_high_pairs(bytes: &[u8]) -> bool {
    bytes.split(u8::is_ascii).all(|run| run.len() % 2 == 0)
}

fn guess(bytes: &[u8]) -> &'static Encoding {
    let from = Encoding::ascii_valid_up_to(bytes).saturating_sub(SAMPLE / 2);
    let to = bytes.len().min(from + SAMPLE);
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[from..to], to == bytes.len());
    detector.guess(None, Utf8Detection::Deny)
}

/// Counts what a wrong encoding leaves behind: brackets without partners, marks that may be
/// half of a character, and digits that may have lost the letter of their square.
fn flaws(text: &str) -> usize {
    let (mut flaws, mut awaited, mut previous) = (0, None, ' ');
    let mut chars = text.chars();
    while let Some(c) = chars.next() {
        match (c, awaited) {
            ('\\', Some(']')) => _ = chars.next(),
            ('[', None) => awaited = Some(']'),
            ('{', None) => awaited = Some('}'),
            _ if awaited == Some(c) => awaited = None,
            ('[', Some(']')) | ('{', Some('}')) | (']' | '}', None) => flaws += 1,
            ('0'..='9', None) | ('\\' | '[' | ']', Some('}')) if !previous.is_ascii() => flaws += 1,
            _ => {}
        }
        previous = c;
    }
    flaws + usize::from(awaited.is_some())
}

#[cfg(test)]
mod tests {
    use encoding_rs::{BIG5, EUC_KR, GBK, KOI8_R, WINDOWS_1250, WINDOWS_1251};

    use super::*;

    #[test]
    fn no_name_in_any_encoding_gains_or_loses_a_bracket() {
        let names = [
            (WINDOWS_1252, "é René joué Ñ ßü"),
            (WINDOWS_1250, "Łódź Dvořák Tomáš"),
            (WINDOWS_1251, "я Иван ход Сушков"),
            (KOI8_R, "я Иван ход"),
            (GBK, "张三 誠 慮 王淺 誠慮 乚"),
            (BIG5, "許 功 蓋 許功蓋 也"),
            (SHIFT_JIS, "表 ソ 能 ゾ ﾖ 十"),
            (EUC_KR, "김 바둑"),
        ];
        let brackets = |text: &str| text.replace(|c| !"[]{}\\".contains(c), "");
        for (encoding, names) in names {
            for name in names.split(' ') {
                for form in ["(;PB[?]SZ[20];B[hh]C[?])", "1. f5 {?} d6 {ok}", "(;B[hh]C[?])"] {
                    let text = form.replace('?', name);
                    let read = decode(&encoding.encode(&text).0);
                    assert_eq!(brackets(&read), brackets(&text), "{text} was read as {read}");
                }
            }
        }
    }

    #[test]
    fn a_text_comes_back_by_its_declared_encoding_or_by_a_guess() {
        for (encoding, text) in [
            (KOI8_R, "(;CA[KOI8-R]PB[Иван])"),
            (BIG5, "<?xml version='1.0' encoding='Big5'?><a>五子棋</a>"),
            (UTF_8, "(;CA[gb2312]PB[张三])"),
            (GBK, "(;CA[UTF-8]PB[张三])"),
            (GBK, "黑"),
            (GBK, "Ｘ；"),
            (WINDOWS_1251, "Партия чемпионата России по рэндзю"),
            (WINDOWS_1252, "f5\u{a0}d6–c3"),
        ] {
            assert_eq!(decode(&encoding.encode(text).0), text);
        }
    }

    #[test]
    fn one_damaged_byte_does_not_spoil_utf8() {
        let damaged = ["军长师长旅长团长\r\n".as_bytes(), &[0xE8], b"]\r"].concat();
        assert_eq!(decode(&damaged), "军长师长旅长团长\n\u{fffd}]\n");
    }
}
