//! The words of a command, and a line read as one.

use std::path::PathBuf;

use crate::basics::{Language, Locale, Phrase, narrow, pad, phrase, plain, tr};

/// What follows a command's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Takes {
    Nothing,
    Optional,
    Words,
    /// The rest of the line as it stands, so no comment can follow.
    Text,
    /// The same, for a file's name.
    File,
}

/// The words of a command.
#[derive(Clone, Copy)]
pub(crate) struct Verb {
    /// Its names in each language, the usual one first.
    english: &'static [&'static str],
    chinese: &'static [&'static str],
    pub takes: Takes,
    /// What `help` calls the words after the name.
    argument: Option<Phrase>,
    /// What `help` says that it does. Without this it is not listed.
    pub help: Option<Phrase>,
}

/// The commands that work at every prompt, or that several prompts share.
pub(crate) const HELP: Verb = Verb::new(&["help", "?"], &["帮助"])
    .takes(Takes::Optional, phrase!("", ""))
    .help(phrase!("show this list", "显示本列表（英文命令同样可用）"));
pub(crate) const QUIT: Verb =
    Verb::new(&["quit", "exit"], &["退出"]).help(phrase!("leave the program", "退出程序"));
pub(crate) const EXPECT: Verb = Verb::new(&["expect"], &["期望"])
    .takes(Takes::Text, phrase!("TEXT", "文字"))
    .help(phrase!("check that the last line printed TEXT", "检查上一行的输出里有没有这段文字"));
pub(crate) const YES: Verb = Verb::new(&["y", "yes"], &["是", "是的", "好"]);
pub(crate) const NO: Verb = Verb::new(&["n", "no"], &["否", "不", "不是"]);

impl Verb {
    pub const fn new(english: &'static [&'static str], chinese: &'static [&'static str]) -> Verb {
        Verb { english, chinese, takes: Takes::Nothing, argument: None, help: None }
    }

    pub const fn takes(self, takes: Takes, argument: Phrase) -> Verb {
        Verb { takes, argument: Some(argument), ..self }
    }

    pub const fn help(self, help: Phrase) -> Verb {
        Verb { help: Some(help), ..self }
    }

    /// The usual English name, by which the code knows it.
    pub fn id(&self) -> &'static str {
        self.english[0]
    }

    /// The usual name in the user's language.
    pub fn name(&self, locale: Locale) -> &'static str {
        if locale.language == Language::Chinese { self.chinese[0] } else { self.id() }
    }

    pub fn names(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.english.iter().chain(self.chinese).copied()
    }

    /// The name and what follows it.
    fn usage(&self, locale: Locale) -> String {
        let argument = self.argument.map(|argument| argument(locale)).unwrap_or_default();
        format!("{} {argument}", self.name(locale)).trim_end().to_owned()
    }

    /// The error for this command with nothing after it.
    pub fn needs_more(&self, locale: Locale) -> String {
        let (name, usage) = (self.name(locale), self.usage(locale));
        tr!(locale, "{name} needs more after it: {usage}", "“{name}”后面还缺内容：{usage}")
    }
}

/// A heading, and then a line for each command.
pub(crate) fn help_page(heading: &str, verbs: &[Verb], locale: Locale) -> String {
    let line =
        |verb: &Verb| Some(format!("\n  {}{}", pad(&verb.usage(locale), 23), verb.help?(locale)));
    verbs.iter().filter_map(line).fold(heading.to_owned(), |page, line| page + &line)
}

/// One line, understood.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Request {
    /// The [`Verb::id`] of the command that it names. A move or a menu's choice names none.
    pub verb: Option<&'static str>,
    /// What follows the verb; without a verb, the whole line less its comment.
    pub argument: String,
    /// The line as it was typed.
    pub line: String,
}

impl Request {
    /// Splits a line into one of `verbs` and its argument, or says what is wrong with that.
    pub fn read(line: &str, verbs: &[Verb], locale: Locale) -> Result<Request, String> {
        let line = line.trim();
        let request = |verb, argument: &str| Request {
            verb,
            argument: argument.to_owned(),
            line: line.to_owned(),
        };
        let (word, rest) = split_word(without_comment(line));
        // `n 3` and `y 5` are squares.
        let is_square = |verb: &&Verb| {
            [YES.id(), NO.id()].contains(&verb.id())
                && word.chars().count() == 1
                && !rest.is_empty()
        };
        let Some(verb) = find_verb(word, verbs).filter(|verb| !is_square(verb)) else {
            return Ok(request(None, without_comment(line)));
        };
        let rest =
            if matches!(verb.takes, Takes::Text | Takes::File) { split_word(line).1 } else { rest };
        match verb.takes {
            Takes::Nothing if !rest.is_empty() => Err(tr!(
                locale,
                "{} takes nothing after it, but {} follows",
                "“{}”后面不能有别的内容，却多了{}",
                verb.name(locale),
                locale.quote(rest)
            )),
            Takes::Words | Takes::Text | Takes::File if rest.is_empty() => {
                Err(verb.needs_more(locale))
            }
            _ => Ok(request(Some(verb.id()), rest)),
        }
    }

    pub fn is(&self, verb: Verb) -> bool {
        self.verb == Some(verb.id())
    }
}

/// An argument as a file's name. Quotation marks are optional, and `~/` is the home folder.
/// Tab completion on Windows writes only the opening mark.
pub(crate) fn typed_path(argument: &str) -> PathBuf {
    let quoted = |(open, close)| argument.strip_prefix(open)?.strip_suffix(close);
    let marks = [('"', '"'), ('\'', '\''), ('“', '”')];
    let name =
        marks.into_iter().find_map(quoted).or(argument.strip_prefix('"')).unwrap_or(argument);
    let at_home = name.strip_prefix("~/").and_then(|rest| Some(dirs::home_dir()?.join(rest)));
    at_home.unwrap_or_else(|| PathBuf::from(name))
}

/// An argument as a number from 1 up, or the `usual` one if there is no argument.
pub(super) fn typed_count(argument: &str, usual: usize, locale: Locale) -> Result<usize, String> {
    let count = if argument.is_empty() { Some(usual) } else { plain(argument).parse().ok() };
    count.filter(|&count| count > 0).ok_or_else(|| {
        tr!(locale, "{} is not a number from 1 up", "{}不是正整数", locale.quote(argument))
    })
}

/// Whether a line holds nothing but blanks and a comment.
pub(super) fn is_blank(line: &str) -> bool {
    without_comment(line).is_empty()
}

/// Whether a line is a command that has come to a file's name.
pub(super) fn names_a_file(typed: &str, verbs: &[Verb]) -> bool {
    let verb = typed
        .trim_start()
        .split_once(char::is_whitespace)
        .and_then(|(word, _)| find_verb(word, verbs));
    verb.is_some_and(|verb| verb.takes == Takes::File)
}

/// The listed name among `verbs` that a mistyped line most nearly starts with, if any is near.
pub(crate) fn nearest_verb(line: &str, verbs: &[Verb]) -> Option<&'static str> {
    let word: String = plain(split_word(line).0).chars().take(20).collect();
    let listed = verbs.iter().filter(|verb| verb.help.is_some());
    let names = listed.flat_map(|verb| [verb.english[0], verb.chinese[0]]);
    let likeness = |name: &str| {
        let shortened = word.len() > 1 && name.starts_with(&word);
        strsim::normalized_damerau_levenshtein(&word, name).max(if shortened { 0.5 } else { 0.0 })
    };
    let near = names.filter(|name| likeness(name) >= 0.5);
    near.reduce(|best, name| if likeness(name) > likeness(best) { name } else { best })
}

pub(super) fn find_verb<'a>(word: &str, verbs: &'a [Verb]) -> Option<&'a Verb> {
    let word = plain(word);
    verbs.iter().find(|verb| verb.names().any(|name| name == word))
}

fn without_comment(line: &str) -> &str {
    line.split(|c| narrow(c) == '#').next().unwrap_or_default().trim()
}

fn split_word(text: &str) -> (&str, &str) {
    text.split_once(char::is_whitespace).map_or((text, ""), |(word, rest)| (word, rest.trim()))
}
