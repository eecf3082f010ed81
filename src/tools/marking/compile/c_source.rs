//! The changes that every C and C++ source gets, so that it means here what it meant on Windows.
//! None of them moves a line, so the compiler's messages still fit the student's own file.

use std::path::Path;

use encoding_rs::GBK;

use super::project::{DecodedSource, Project, SavedAs};
use crate::tools::marking::tokens::{CodeToken, CodeTokenKind, has_texts, text_before, tokenize};

/// Words that show that a program has set Windows' console to UTF-8.
const SIGNS_OF_UTF8: [&str; 3] = ["65001", "CP_UTF8", "execution_character_set"];

/// What a source leaves open, so that it may be built in more than one way.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct BuildVariant {
    /// It was in GBK when it was written, although it is now in UTF-8.
    pub was_converted: bool,
    /// The value of a function that ends with no `return`. C leaves that undefined.
    pub missing_return: Option<i32>,
    pub is_optimised: bool,
}

/// The encoding of the strings in the built program. A program may count on it, as in
/// `char stone[3] = "●"`, which has room for two bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum StringEncoding {
    Utf8,
    Gbk,
}

impl StringEncoding {
    /// Compilers keep the bytes of a source, except that Visual C++ turns marked Unicode into the
    /// system's code page. A screen has one encoding, so files that differ are outvoted.
    /// Plain UTF-8 counts as GBK too if it `was_converted` from that after the program was written.
    pub fn of(files: &[&DecodedSource], was_converted: bool) -> StringEncoding {
        let sets_utf8 =
            files.iter().any(|file| SIGNS_OF_UTF8.iter().any(|sign| file.text.contains(sign)));
        let mut in_utf8 = 0;
        let mut in_gbk = 0;
        for file in files {
            let mut wide_letters = String::new();
            for token in tokenize(&file.text) {
                if token.kind == CodeTokenKind::Literal {
                    wide_letters.extend(token.text.chars().filter(|letter| !letter.is_ascii()));
                }
            }
            let (_, _, is_outside_gbk) = GBK.encode(&wide_letters);
            let is_gbk = match file.saved_as {
                SavedAs::PlainUtf8 if !was_converted => false,
                SavedAs::PlainUtf8 | SavedAs::MarkedUnicode => !sets_utf8 && !is_outside_gbk,
                SavedAs::CodePage => true,
            };
            if is_gbk {
                in_gbk += wide_letters.len();
            } else {
                in_utf8 += wide_letters.len();
            }
        }
        if in_gbk > in_utf8 { StringEncoding::Gbk } else { StringEncoding::Utf8 }
    }
}

/// The tokens of a source, with the changes made.
pub(super) fn adapt(
    file: &DecodedSource,
    project: &Project,
    encoding: StringEncoding,
) -> Vec<CodeToken> {
    let mut text = String::new();
    for line in file.text.lines() {
        text += &adapt_include(line, &file.path, project).unwrap_or_else(|| line.to_owned());
        text.push('\n');
    }

    let mut tokens = tokenize(&text);
    for index in 0..tokens.len() {
        if has_texts(&tokens, index, &["void", "main", "("])
            || has_texts(&tokens, index, &["void", "_tmain", "("])
        {
            tokens[index].text = "int".into();
        } else if tokens[index].text == "RAND_MAX" && !is_macro_name(&tokens, index) {
            tokens[index].text = "32767".into();
        } else if has_texts(&tokens, index, &["mkdir", "("]) && !cfg!(windows) {
            if has_one_argument(&tokens[index + 1..]) {
                tokens[index].text = "_mkdir".into();
            }
        } else if has_texts(&tokens, index, &["sleep_until", "("]) {
            // This would watch the clock until its time had come. Now the time is only worked out.
            tokens[index].text = "yield(), (void)".into();
        } else if has_texts(&tokens, index, &["for", "("]) {
            shorten_delay_loop(&mut tokens[index..]);
        } else if ["void", "int"].contains(&tokens[index].text.as_str()) {
            shorten_delay_function(&mut tokens[index..]);
        } else if tokens[index].kind == CodeTokenKind::Literal {
            let prefix = text_before(&tokens, index);
            tokens[index].text = adapt_literal(&tokens[index].text, prefix, encoding);
        }
    }
    tokens
}

/// Ends each function whose type is a whole number with `return` and this `value`.
pub(super) fn add_returns(tokens: &mut [CodeToken], value: i32) {
    for index in 0..tokens.len() {
        if !["int", "bool", "char"].contains(&tokens[index].text.as_str()) {
            continue;
        }
        let mut name = index + 1;
        // A method is defined as `Class::name`.
        if has_texts(tokens, name + 1, &[":", ":"]) {
            name += 3;
        }
        let Some(parameters_end) = closing_bracket(tokens, name + 1, "(", ")") else { continue };
        if let Some(body_end) = closing_bracket(tokens, parameters_end + 1, "{", "}") {
            tokens[body_end].space += &format!("return {value};");
        }
    }
}

/// The index of the bracket that closes the one at `start`. `None` if that is not an `open` one.
fn closing_bracket(tokens: &[CodeToken], start: usize, open: &str, close: &str) -> Option<usize> {
    if !has_texts(tokens, start, &[open]) {
        return None;
    }
    let mut depth = 0;
    for (index, token) in tokens.iter().enumerate().skip(start) {
        if token.text == open {
            depth += 1;
        } else if token.text == close {
            depth -= 1;
        }
        if depth == 0 {
            return Some(index);
        }
    }
    None
}

/// Takes the pause out of a loop such as `for (i = 0; i < 100000000; i++);`, if `tokens` start
/// with one.
fn shorten_delay_loop(tokens: &mut [CodeToken]) {
    const FEWEST_TURNS: u64 = 1_000_000;
    let Some(end) = tokens.iter().position(|token| token.text == ")") else { return };
    let is_idle = has_texts(tokens, end - 2, &["+", "+", ")", ";"])
        || has_texts(tokens, end - 2, &["+", "+", ")", "{", "}"]);
    if !is_idle {
        return;
    }
    for token in &mut tokens[..end] {
        if token.text.parse::<u64>().is_ok_and(|turns| turns >= FEWEST_TURNS) {
            token.text = "0".into();
        }
    }
}

/// Makes a function such as `void delay(int ms)` return at once, if `tokens` start with one that
/// only watches the clock.
fn shorten_delay_function(tokens: &mut [CodeToken]) {
    const CLOCKS: [&str; 3] = ["clock", "time", "GetTickCount"];
    const OTHER_WORDS: [&str; 5] = ["while", "for", "if", "difftime", "return"];
    let name = tokens.get(1).map_or(String::new(), |token| token.text.to_lowercase());
    if !["sleep", "delay", "wait"].iter().any(|word| name.contains(word)) {
        return;
    }
    let Some(parameters_end) = closing_bracket(tokens, 2, "(", ")") else { return };
    let body_start = parameters_end + 1;
    let Some(body_end) = closing_bracket(tokens, body_start, "{", "}") else { return };

    let mut watches_clock = false;
    for index in body_start..body_end {
        let text = tokens[index].text.as_str();
        let is_call = tokens[index].kind == CodeTokenKind::Word && tokens[index + 1].text == "(";
        if is_call && CLOCKS.contains(&text) {
            watches_clock = true;
        } else if (is_call && !OTHER_WORDS.contains(&text)) || text == "cout" || text == "cin" {
            return;
        }
    }
    if watches_clock {
        let early_return = if tokens[0].text == "void" { "return;" } else { "return 1;" };
        tokens[body_start + 1].space.insert_str(0, early_return);
    }
}

/// Whether the brackets at the start of `tokens` hold no comma of their own.
fn has_one_argument(tokens: &[CodeToken]) -> bool {
    let mut depth = 0;
    for token in tokens {
        match token.text.as_str() {
            "(" => depth += 1,
            ")" if depth == 1 => return true,
            ")" => depth -= 1,
            "," if depth == 1 => return false,
            _ => {}
        }
    }
    false
}

/// Whether the word at `index` is the subject of a directive such as `#define`.
fn is_macro_name(tokens: &[CodeToken], index: usize) -> bool {
    ["define", "undef", "ifdef", "ifndef", "defined"].contains(&text_before(tokens, index))
}

/// A string or character, where `prefix` is the token before it.
fn adapt_literal(literal: &str, prefix: &str, encoding: StringEncoding) -> String {
    match prefix {
        "include" | "L" | "u" | "U" | "u8" | "LR" | "u8R" => return literal.to_owned(),
        "R" if literal.is_ascii() || encoding == StringEncoding::Utf8 => return literal.to_owned(),
        // A raw string has no escapes. So it is left empty, and an ordinary string is joined to it.
        "R" => return format!("\"()\" {}", escape_bytes(&raw_to_ordinary(literal), encoding)),
        _ => {}
    }
    let mut literal = literal.to_owned();
    if !cfg!(windows) {
        literal = literal.replace("%I64", "%ll");
        // `std::locale` throws if it is given a name that only Windows knows.
        if literal == "\"chs\"" {
            literal = "\"C\"".into();
        }
    }
    // Clang refuses '●' unless it is written as bytes.
    if encoding == StringEncoding::Gbk || literal.starts_with('\'') {
        literal = escape_bytes(&literal, encoding);
    }
    literal
}

/// Turns `"(a\b)"` into `"a\\b"`. Its line breaks stay, each after a backslash.
fn raw_to_ordinary(literal: &str) -> String {
    let after_start = literal.split_once('(').map_or("", |(_, after)| after);
    let contents = after_start.rsplit_once(')').map_or("", |(before, _)| before);
    let escaped = contents.replace('\\', "\\\\").replace('"', "\\\"").replace('\n', "\\n\\\n");
    format!("\"{escaped}\"")
}

/// Writes each character outside ASCII as octal escapes, since Clang has no flag for GBK.
fn escape_bytes(literal: &str, encoding: StringEncoding) -> String {
    let mut escaped = String::new();
    let mut is_after_backslash = false;
    for letter in literal.chars() {
        if letter.is_ascii() {
            escaped.push(letter);
            is_after_backslash = letter == '\\' && !is_after_backslash;
            continue;
        }
        // Compilers ignore a stray backslash before such a character.
        if is_after_backslash {
            escaped.pop();
            is_after_backslash = false;
        }
        let text = letter.to_string();
        let (in_gbk, _, is_outside_gbk) = GBK.encode(&text);
        let bytes = match encoding {
            StringEncoding::Utf8 => text.as_bytes(),
            StringEncoding::Gbk if is_outside_gbk => b"?",
            StringEncoding::Gbk => &in_gbk,
        };
        for byte in bytes {
            escaped += &format!("\\{byte:03o}");
        }
    }
    escaped
}

/// An `#include` line of the file `includer`, made to find its header in any folder and letter
/// case. `None` if the line is something else, or needs no change.
fn adapt_include(line: &str, includer: &Path, project: &Project) -> Option<String> {
    let directive = line.trim_start().strip_prefix('#')?.trim_start();
    let argument = directive.strip_prefix("include")?.trim_start();
    let (name, rest) = argument.strip_prefix(['"', '<'])?.split_once(['"', '>'])?;
    let name = name.replace("\\\\", "/").replace('\\', "/");
    let is_quoted = argument.starts_with('"');

    let Some(header) = find_header(&name, includer, project) else {
        // The system's headers, and ours, have names in lower case.
        let is_own = project.other_files.iter().any(|path| path.ends_with(&name));
        return if is_own {
            None
        } else {
            Some(format!("#include <{}>{rest}", name.to_lowercase()))
        };
    };
    if is_quoted {
        let own_folder = includer.parent()?;
        let path = match header.strip_prefix(own_folder) {
            Ok(below) => below.to_owned(),
            Err(_) => Path::new(&"../".repeat(own_folder.components().count())).join(header),
        };
        Some(format!("#include \"{}\"{rest}", path.to_string_lossy().replace('\\', "/")))
    } else {
        // The student's folders are searched after the system's, as a project's setting has it.
        Some(format!("#include <{}>{rest}", header.file_name()?.to_string_lossy()))
    }
}

/// The student's own file that `name` means. Of several with its last part, this is the one that
/// has most of its folders too, and then the one nearest to the `includer`.
fn find_header<'a>(name: &str, includer: &Path, project: &'a Project) -> Option<&'a Path> {
    let wanted = name.to_lowercase();
    let mut best = None;
    for file in &project.code {
        let path = file.path.to_string_lossy().to_lowercase();
        let parts = path.rsplit(['/', '\\']).zip(wanted.rsplit('/'));
        let same_parts = parts.take_while(|(found, wanted)| found == wanted).count();
        let folders = file.path.components().zip(includer.components());
        let shared_folders = folders.take_while(|(a, b)| a == b).count();
        let depth = file.path.components().count();
        let score = (same_parts, shared_folders, std::cmp::Reverse(depth));
        if same_parts > 0 && best.is_none_or(|(best_score, _)| score > best_score) {
            best = Some((score, file.path.as_path()));
        }
    }
    best.map(|(_, path)| path)
}
