//! From a file's bytes to its text, whichever encoding it was saved in.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, GB18030, UTF_8, UTF_16BE, UTF_16LE};

/// How many bytes are looked at to find the encoding's name, and to guess it.
const SAMPLE: usize = 16 << 10;

/// Tells the detector to expect Chinese. It takes a country's top-level domain as its hint.
const CHINA: Option<&[u8]> = Some(b"cn");

/// Decodes text that a user typed, such as a script, a layout or a program's source.
pub(crate) fn decode(bytes: &[u8]) -> String {
    to_text(bytes, None, CHINA)
}

/// Decodes a game record, which may come from any country, and may name its encoding.
pub(crate) fn decode_record(bytes: &[u8]) -> String {
    let hint = if has_only_high_pairs(bytes) { CHINA } else { None };
    to_text(bytes, declared(bytes), hint)
}

/// Turns bytes into text whose lines end in `\n`.
/// Bytes that make no character become U+FFFD, for the parser to refuse where they matter.
fn to_text(bytes: &[u8], declared: Option<&'static Encoding>, hint: Option<&[u8]>) -> String {
    let encoding = if let Some(encoding) = utf16(bytes) {
        encoding
    } else if std::str::from_utf8(bytes).is_ok() {
        // Editors save a record as UTF-8 and leave its old declaration in it.
        UTF_8
    } else if let Some(encoding) = declared {
        encoding
    } else {
        let end = bytes.len().min(Encoding::ascii_valid_up_to(bytes) + SAMPLE);
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(&bytes[..end], end == bytes.len());
        detector.guess(hint, Utf8Detection::Allow)
    };
    let (text, _, _) = encoding.decode(bytes);
    with_plain_line_ends(&text)
}

/// Changes CRLF and CR to LF, and drops the byte-order marks that joining files leaves inside.
fn with_plain_line_ends(text: &str) -> String {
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
    let as_utf8 = UTF_8.decode_without_bom_handling_and_without_replacement(bytes);
    as_utf8.or_else(|| GB18030.decode_without_bom_handling_and_without_replacement(bytes))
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

/// The encoding that SGF names as `CA[...]`, or XML as `encoding="..."`. A claim of UTF-8 is of
/// no use, since this is asked only about bytes that are not UTF-8.
fn declared(bytes: &[u8]) -> Option<&'static Encoding> {
    let start = String::from_utf8_lossy(&bytes[..bytes.len().min(SAMPLE)]).to_ascii_lowercase();
    let (_, rest) = start.split_once("ca[").or(start.split_once("encoding="))?;
    let name = rest.trim_start_matches(['"', '\'']).split([']', '"', '\'']).next()?;
    let encoding = Encoding::for_label(name.as_bytes())?;
    (encoding.is_ascii_compatible() && encoding != UTF_8).then_some(encoding)
}

/// Whether all that is not ASCII comes in pairs of high bytes, as everyday Chinese does in GBK.
/// Without a hint, the detector takes a short name such as 李四 for Japanese or Korean.
fn has_only_high_pairs(bytes: &[u8]) -> bool {
    let is_pairs = |run: &[u8]| run.len() % 2 == 0 && run.iter().all(|&byte| byte > 0xA0);
    bytes.split(u8::is_ascii).all(is_pairs)
}

#[cfg(test)]
mod tests {
    use encoding_rs::{BIG5, GBK, KOI8_R, WINDOWS_1250, WINDOWS_1251, WINDOWS_1252};

    use super::*;

    #[test]
    fn a_record_comes_back_by_its_declared_encoding_or_by_a_guess() {
        for (encoding, text) in [
            (KOI8_R, "(;CA[KOI8-R]PB[Иван])"),
            (BIG5, "<?xml version='1.0' encoding='Big5'?><a>五子棋</a>"),
            (GBK, "(;CA[GBK]PB[誠慮])"),
            (UTF_8, "(;CA[gb2312]PB[张三])"),
            (GBK, "(;CA[UTF-8]PB[张三])"),
            (GBK, "(;PB[李四]PW[甲队])"),
            (GBK, "黑"),
            (GBK, "Ｘ；"),
            (WINDOWS_1251, "Партия чемпионата России по рэндзю"),
            (WINDOWS_1252, "(;PB[René]C[joué])"),
            (WINDOWS_1250, "(;PB[Tomáš])"),
        ] {
            assert_eq!(decode_record(&encoding.encode(text).0), text);
        }
    }

    #[test]
    fn short_typed_text_in_gbk_is_read_as_chinese() {
        for text in ["悔棋", "３ｅ", "●○┼", "军长 师长", "保存 对局一"] {
            assert_eq!(decode(&GBK.encode(text).0), text);
        }
    }

    #[test]
    fn one_damaged_byte_does_not_spoil_text_that_is_marked_as_utf8() {
        let damaged = ["\u{feff}军长师长旅长团长\r\n".as_bytes(), &[0xE8], b"]\r"].concat();
        assert_eq!(decode(&damaged), "军长师长旅长团长\n\u{fffd}]\n");
    }
}
