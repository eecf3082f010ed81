//! Finding the choices that a screen offers, and the key of each.

use std::ops::Range;

/// A lone letter after one of these is a key.
const KEY_VERBS: [&str; 8] = ["press", "enter", "type", "input", "choose", "按", "输入", "选择"];
/// These stand between two keys, in English, Chinese, French or Portuguese, Spanish and German.
const OR_WORDS: [&str; 5] = [" or ", "还是", " ou ", " u ", " oder "];
/// A line with more keys than this is the heading of a board.
pub(super) const MOST_KEYS_IN_LINE: usize = 5;
const QUOTES: [char; 6] = ['\'', '"', '“', '”', '‘', '’'];

/// One choice of a menu.
pub(super) struct MenuItem {
    /// A digit, a letter or a word.
    pub key: String,
    pub words: String,
}

/// The choices that some lines offer. A key that comes twice keeps the words of its first mention
/// that has any. The label of a board's row has none.
pub(super) fn menu_items(lines: &[String]) -> Vec<MenuItem> {
    let mut items: Vec<MenuItem> = Vec::new();
    for (index, line) in lines.iter().enumerate() {
        for mut item in items_in_line(line) {
            // `输入WAR` may stand alone under its heading.
            if index > 0 && line.starts_with("输入") && lines[index - 1].ends_with([':', '：']) {
                item.words += &lines[index - 1];
            }
            match items.iter_mut().find(|known| known.key == item.key) {
                Some(known) if !has_words(&known.words) => *known = item,
                Some(_) => {}
                None => items.push(item),
            }
        }
    }
    items
}

pub(super) fn has_words(text: &str) -> bool {
    text.contains(char::is_alphabetic)
}

/// Words follow their keys in `1. Play 2. Quit`, and come before them in `人机对战输入1，人人对战输入2`.
pub(super) fn items_in_line(line: &str) -> Vec<MenuItem> {
    // An example offers no choices.
    let line = line.split_once("e.g.").map_or(line, |(before, _)| before);
    let mut keys = ascii_words(line);
    keys.extend(quoted_phrases(line));
    keys.sort_by_key(|key| key.start);
    keys.retain(|key| is_key(&line[..key.start], &line[key.clone()], &line[key.end..]));
    // A word within a phrase is no key of its own.
    keys.dedup_by(|later, earlier| later.start < earlier.end);
    let (Some(first), Some(last)) = (keys.first(), keys.last()) else { return Vec::new() };
    if keys.len() > MOST_KEYS_IN_LINE {
        return Vec::new();
    }
    let ends_clause = line[first.end..].starts_with([',', '，', ';', '；']);
    let words_come_first =
        has_words(&line[..first.start]) && (ends_clause || !has_words(&line[last.end..]));

    let mut items = Vec::new();
    for (number, span) in keys.iter().enumerate() {
        let mut words = if words_come_first {
            let start = if number == 0 { 0 } else { keys[number - 1].end };
            line[start..span.start].to_owned()
        } else {
            let end = keys.get(number + 1).map_or(line.len(), |next| next.start);
            line[span.end..end].to_owned()
        };
        let key = line[span.clone()].to_owned();
        // A key such as `exit` speaks for itself.
        if key.len() > 1 {
            words += &key;
        }
        items.push(MenuItem { key, words });
    }
    items
}

/// Where each run of ASCII letters and digits lies in a line.
pub(super) fn ascii_words(line: &str) -> Vec<Range<usize>> {
    let mut words: Vec<Range<usize>> = Vec::new();
    for (index, byte) in line.bytes().enumerate() {
        if !byte.is_ascii_alphanumeric() {
            continue;
        }
        match words.last_mut() {
            Some(word) if word.end == index => word.end += 1,
            _ => words.push(index..index + 1),
        }
    }
    words
}

/// Where a line has two words in quotation marks, as in `Type "two players"`.
fn quoted_phrases(line: &str) -> Vec<Range<usize>> {
    let mut phrases = Vec::new();
    for pair in ascii_words(line).windows(2) {
        let is_quoted =
            line[..pair[0].start].ends_with(QUOTES) && line[pair[1].end..].starts_with(QUOTES);
        if is_quoted && &line[pair[0].end..pair[1].start] == " " {
            phrases.push(pair[0].start..pair[1].end);
        }
    }
    phrases
}

/// Whether a lone letter is set off as in `(y)`, `a. Play`, `B: Black` or `press S to start`.
fn is_letter_key(before: &str, letter: &str, after: &str) -> bool {
    let next_word = after.trim_start();
    let is_explained = after.starts_with(" for ") || after.starts_with(" to ");
    let is_in_prose = ["a", "A"].contains(&letter)
        && after.starts_with(' ')
        && next_word.starts_with(|c: char| c.is_ascii_alphabetic());
    let before = before.trim_end().to_lowercase();
    let follows_verb = KEY_VERBS.iter().any(|verb| before.ends_with(verb)) && !is_in_prose;
    let starts_item = !has_words(&before) || before.ends_with([',', '，', ';']);
    let is_labelled = next_word.starts_with([':', '：', '-', '=']) && has_words(after);
    // The `l` of the French `l'ordinateur` is none.
    let is_quoted =
        after.strip_prefix('\'').is_some_and(|rest| !rest.starts_with(char::is_alphabetic));
    after.starts_with([')', ']', '）', '】', '.', '、', '>'])
        || is_quoted
        || is_explained
        || follows_verb
        || (starts_item && is_labelled)
}

/// Whether a `word` is something to type: a lone digit, a lone letter that is set off,
/// or any letters as in `yes/no`, `'start'` and `X or O`.
fn is_key(before: &str, word: &str, after: &str) -> bool {
    if word.contains(char::is_numeric) {
        let before = before.trim_end().to_lowercase();
        let numbers_a_player = before.ends_with("player") || before.ends_with("玩家");
        // In `1.Player vs Player 2.Quit` the digit is a key all the same.
        let is_set_off = after.starts_with(['.', ')', '、', '-']);
        // The second digit of `2 for 2 players` is none.
        let counts_players =
            after.trim_start_matches([' ', '-']).to_lowercase().starts_with("player")
                && (before.ends_with("for") || before.ends_with(['.', ')', ':', '-']));
        return word.len() == 1 && !counts_players && (!numbers_a_player || is_set_off);
    }
    if ["enter", "return", "esc", "space"].contains(&word.to_lowercase().as_str()) {
        return false;
    }
    let is_offered = after.starts_with(['/', '或'])
        || before.ends_with(['/', '或', '按'])
        || before.ends_with("输入")
        || (before.ends_with(QUOTES) && after.starts_with(QUOTES));
    // In prose, `or` may join any two words.
    let is_in_question =
        word.len() == 1 || after.trim_end().ends_with(['?', ':', ')', '>', '？', '：']);
    let is_alternative = OR_WORDS.iter().any(|or| before.ends_with(or) || after.starts_with(or));
    let is_set_off = word.len() == 1 && is_letter_key(before, word, after);
    is_offered || is_set_off || (is_alternative && is_in_question)
}
