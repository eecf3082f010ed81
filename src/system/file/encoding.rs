//! From bytes to text, whichever encoding they are in. The `chardetng` crate guesses the encoding.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, GBK, UTF_8, UTF_16BE, UTF_16LE};

/// How many bytes are looked at to find the encoding's name, and to guess it.
const SAMPLE: usize = 16 << 10;

/// Tells the detector to expect Chinese. It takes a country's top-level domain as its hint.
const CHINA: Option<&[u8]> = Some(b"cn");

/// Decodes text that a user typed, such as a script, a layout or a program's source.
pub(crate) fn decode(bytes: &[u8]) -> String {
    let (text, _) = to_text(bytes, utf16_encoding(bytes), CHINA);
    text
}

/// Decodes a game record, which may come from any country, and may name its encoding.
pub(super) fn decode_record(bytes: &[u8]) -> String {
    let known = utf16_encoding(bytes).or_else(|| declared_encoding(bytes));
    let hint = if looks_like_gbk(bytes) { CHINA } else { None };
    let (text, _) = to_text(bytes, known, hint);
    text
}

/// Decodes one line of a stream. A line is too short to trust a guess of any encoding but UTF-8
/// or GBK, so other bytes become U+FFFD.
pub(super) fn decode_line(bytes: &[u8]) -> String {
    let (text, encoding) = to_text(bytes, None, CHINA);
    if encoding == UTF_8 || encoding == GBK { text } else { String::from_utf8_lossy(bytes).into() }
}

/// The one place where bytes become text. It gives the text, whose lines end in `\n`, and the
/// encoding that was used. A byte-order mark overrules both the `known` encoding and the guess.
/// Bytes that make no character become U+FFFD, for the parser to refuse where they matter.
fn to_text(
    bytes: &[u8],
    known: Option<&'static Encoding>,
    hint: Option<&[u8]>,
) -> (String, &'static Encoding) {
    let encoding = known.unwrap_or_else(|| guess_encoding(bytes, hint));
    let (text, used, _) = encoding.decode(bytes);
    (with_plain_line_ends(&text), used)
}

/// The detector is slow, so it is spared valid UTF-8, and sees only a sample of a large file.
fn guess_encoding(bytes: &[u8], hint: Option<&[u8]>) -> &'static Encoding {
    if std::str::from_utf8(bytes).is_ok() {
        return UTF_8;
    }
    let end = bytes.len().min(Encoding::ascii_valid_up_to(bytes) + SAMPLE);
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[..end], end == bytes.len());
    detector.guess(hint, Utf8Detection::Allow)
}

/// Changes CRLF and CR to LF, and drops the byte-order marks that joining files leaves inside.
fn with_plain_line_ends(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    let mut after_cr = false;
    for c in text.chars() {
        match c {
            '\u{feff}' => continue,
            '\n' if after_cr => {}
            '\r' => plain.push('\n'),
            _ => plain.push(c),
        }
        after_cr = c == '\r';
    }
    plain
}

/// The kind of UTF-16 that some bytes start with, which the detector does not look for. It shows
/// by a byte-order mark, or else by the zero bytes beside two ASCII characters.
pub(crate) fn utf16_encoding(start: &[u8]) -> Option<&'static Encoding> {
    match start {
        [0xFF, 0xFE, ..] | [b'\t'..=b'~', 0, b'\t'..=b'~', 0, ..] => Some(UTF_16LE),
        [0xFE, 0xFF, ..] | [0, b'\t'..=b'~', 0, b'\t'..=b'~', ..] => Some(UTF_16BE),
        _ => None,
    }
}

/// The encoding that SGF names as `CA[...]`, or XML as `encoding="..."`, if it can be believed.
fn declared_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    // Editors save a record as UTF-8 and leave its old declaration in it.
    if std::str::from_utf8(bytes).is_ok() {
        return None;
    }
    let start = String::from_utf8_lossy(&bytes[..bytes.len().min(SAMPLE)]).to_ascii_lowercase();
    let (_, rest) = start.split_once("ca[").or(start.split_once("encoding="))?;
    let name = rest.trim_start_matches(['"', '\'']).split([']', '"', '\'']).next()?;
    let encoding = Encoding::for_label(name.as_bytes())?;
    // The bytes are not UTF-8, and the name was found as ASCII, so they are not UTF-16 either.
    if encoding != UTF_8 && encoding.is_ascii_compatible() { Some(encoding) } else { None }
}

/// Whether all that is not ASCII comes in pairs of high bytes, as everyday Chinese does in GBK.
/// Without a hint, the detector takes a short name such as 李四 for Japanese or Korean.
fn looks_like_gbk(bytes: &[u8]) -> bool {
    let is_pairs = |run: &[u8]| run.len() % 2 == 0 && run.iter().all(|&byte| byte > 0xA0);
    bytes.split(u8::is_ascii).all(is_pairs)
}

#[cfg(test)]
mod tests {
    use encoding_rs::{BIG5, KOI8_R, WINDOWS_1250, WINDOWS_1251, WINDOWS_1252};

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
        for text in ["悔棋", "３ｅ", "●○┼", "军长 师长", "保存 对局一", "save 張偉", "喆"]
        {
            assert_eq!(decode(&GBK.encode(text).0), text);
            assert_eq!(decode_line(&GBK.encode(text).0), text);
        }
    }

    #[test]
    fn one_damaged_byte_does_not_spoil_text_that_is_marked_as_utf8() {
        let damaged = ["\u{feff}军长师长旅长团长\r\n".as_bytes(), &[0xE8], b"]\r"].concat();
        assert_eq!(decode(&damaged), "军长师长旅长团长\n\u{fffd}]\n");
    }
}
