//! What a command is: its names, its help and its action. And how a typed line is read as one.

use std::path::PathBuf;

use crate::basics::{Language, Locale, Phrase, normalise, phrase, to_half_width, tr, words};
use crate::system::text::{closest_name, pad};

/// A command is done, or else it is rejected for this cause and has changed nothing.
pub(crate) type CommandResult = Result<(), String>;

/// Does something to an `S`, such as a game in progress, given the rest of the line.
type Action<S> = fn(&mut S, &str) -> CommandResult;

/// Says why a command cannot be used at present, if it cannot.
type Guard<S> = fn(&S) -> CommandResult;

/// What follows a command's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Takes {
    Nothing,
    /// Some words, or none.
    Optional,
    Words,
    /// The rest of the line as it stands, so no comment can follow.
    Text,
    /// The rest of the line as a file's name, which Tab can complete.
    File,
    /// A file's name, or nothing.
    OptionalFile,
}

impl Takes {
    pub fn is_a_file(self) -> bool {
        self == Takes::File || self == Takes::OptionalFile
    }
}

/// A command's names, what follows them, and its line of `help`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct CommandSpec {
    /// The names in each language, the usual one first.
    english: &'static [&'static str],
    chinese: &'static [&'static str],
    pub takes: Takes,
    /// What `help` calls the words after the name.
    argument: Option<Phrase>,
    /// What `help` says that the command does. Without this it is not listed.
    help: Option<Phrase>,
}

// The commands that work at every prompt, or that several prompts share.
pub(crate) const HELP: CommandSpec = CommandSpec::new(&["help", "?"], &["帮助"])
    .takes(Takes::Optional, phrase!("", ""))
    .help(phrase!("show this list", "显示本列表（英文命令同样可用）"));
pub(crate) const QUIT: CommandSpec = CommandSpec::new(&["quit", "exit"], &["退出", "退出游戏"])
    .help(phrase!("leave the program", "退出程序"));
pub(crate) const EXPECT: CommandSpec = CommandSpec::new(&["expect"], &["期望"])
    .takes(Takes::Text, phrase!("TEXT", "文字"))
    .help(phrase!("check that the last line printed TEXT", "检查上一行的输出里有没有这段文字"));
pub(crate) const EXPECT_NOT: CommandSpec = CommandSpec::new(&["expect-not"], &["期望没有"])
    .takes(Takes::Text, phrase!("TEXT", "文字"))
    .help(phrase!("check that it did not", "检查上一行的输出里没有这段文字"));
pub(crate) const YES: CommandSpec = CommandSpec::new(&["y", "yes"], &["是", "是的", "好"]);
pub(crate) const NO: CommandSpec = CommandSpec::new(&["n", "no"], &["否", "不", "不是"]);
/// The side to move loses on time. This is how a script repeats a game that the clock ended.
pub(crate) const TIMEOUT: CommandSpec = CommandSpec::new(&["timeout"], &["超时"]);

impl CommandSpec {
    /// A command that takes nothing after its name, and that `help` does not list.
    pub const fn new(english: &'static [&'static str], chinese: &'static [&'static str]) -> Self {
        CommandSpec { english, chinese, takes: Takes::Nothing, argument: None, help: None }
    }

    pub const fn takes(self, takes: Takes, argument: Phrase) -> CommandSpec {
        CommandSpec { takes, argument: Some(argument), ..self }
    }

    pub const fn help(self, help: Phrase) -> CommandSpec {
        CommandSpec { help: Some(help), ..self }
    }

    /// The same command, left out of `help` and taking any words after its name.
    pub const fn unlisted(self) -> CommandSpec {
        CommandSpec { help: None, takes: Takes::Optional, ..self }
    }

    /// The whole command: these names and this action.
    pub fn does<S>(self, action: Action<S>) -> Command<S> {
        Command { spec: self, action, guard: |_| Ok(()), topic: Topic::Playing }
    }

    /// Whether it is `expect` or `expect-not`, which only look at what has been printed.
    pub fn is_expectation(self) -> bool {
        self == EXPECT || self == EXPECT_NOT
    }

    pub fn is_listed(&self) -> bool {
        self.help.is_some()
    }

    pub fn english_name(&self) -> &'static str {
        self.english[0]
    }

    /// The usual name in the user's language.
    pub fn name(&self, locale: Locale) -> &'static str {
        match locale.language {
            Language::English => self.english[0],
            Language::Chinese => self.chinese[0],
        }
    }

    /// Every name, in both languages.
    pub fn names(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.english.iter().chain(self.chinese).copied()
    }

    /// The name and what follows it, such as `save FILE`.
    fn usage(&self, locale: Locale) -> String {
        let mut usage = self.name(locale).to_owned();
        if let Some(argument) = self.argument {
            usage += &format!(" {}", argument(locale));
        }
        usage.trim_end().to_owned()
    }

    /// The error for this command with nothing after it.
    pub fn needs_more(&self, locale: Locale) -> String {
        let name = self.name(locale);
        let usage = self.usage(locale);
        tr!(locale, "{name} needs more after it: {usage}", "“{name}”后面还缺内容：{usage}")
    }

    /// The error for this command with `rest` after it.
    pub fn takes_nothing(&self, rest: &str, locale: Locale) -> String {
        tr!(
            locale,
            "{} takes nothing after it, but {} follows",
            "“{}”后面不能有别的内容，却多了{}",
            self.name(locale),
            locale.quote(rest)
        )
    }
}

/// A command is known by its usual English name, since a game may give it another line of help.
impl PartialEq for CommandSpec {
    fn eq(&self, other: &CommandSpec) -> bool {
        self.english_name() == other.english_name()
    }
}

/// One command of a prompt, which acts on an `S`.
pub(crate) struct Command<S> {
    pub spec: CommandSpec,
    action: Action<S>,
    guard: Guard<S>,
    pub topic: Topic,
}

impl<S> Command<S> {
    pub fn is_allowed(&self, subject: &S) -> bool {
        (self.guard)(subject).is_ok()
    }

    pub fn run(&self, subject: &mut S, argument: &str) -> CommandResult {
        (self.guard)(subject)?;
        (self.action)(subject, argument)
    }
}

/// The parts of `help`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Topic {
    Playing,
    Study,
    Files,
    Scripts,
}

impl Topic {
    pub const ALL: [Topic; 4] = [Topic::Playing, Topic::Study, Topic::Files, Topic::Scripts];
}

words! { Topic, locale,
    Topic::Playing => ("playing", "对局"),
    Topic::Study => ("study", "研究"),
    Topic::Files => ("files", "文件"),
    Topic::Scripts => ("scripts", "测试"),
}

/// The commands of one prompt, in the order that `help` lists them.
pub(crate) struct Commands<S>(pub Vec<Command<S>>);

impl<S> Commands<S> {
    pub fn find(&self, spec: CommandSpec) -> Option<&Command<S>> {
        self.0.iter().find(|command| command.spec == spec)
    }

    pub fn specs(&self) -> Vec<CommandSpec> {
        self.0.iter().map(|command| command.spec).collect()
    }

    /// Adds commands at the end, under a topic of `help`.
    pub fn add(&mut self, topic: Topic, commands: Vec<Command<S>>) {
        for command in commands {
            self.0.push(Command { topic, ..command });
        }
    }

    /// Adds a command that `help` lists after the `earlier` one, under the same topic.
    pub fn add_after(&mut self, earlier: CommandSpec, mut command: Command<S>) {
        match self.0.iter().position(|known| known.spec == earlier) {
            Some(place) => {
                command.topic = self.0[place].topic;
                self.0.insert(place + 1, command);
            }
            None => self.0.push(command),
        }
    }

    /// Gives a command another line of `help`.
    pub fn set_help(&mut self, spec: CommandSpec, help: Phrase) {
        if let Some(command) = self.find_mut(spec) {
            command.spec.help = Some(help);
        }
    }

    /// Lets a command do something else in this game.
    pub fn set_action(&mut self, spec: CommandSpec, action: Action<S>) {
        if let Some(command) = self.find_mut(spec) {
            command.action = action;
        }
    }

    /// Allows some commands only when `guard` has nothing against them.
    pub fn set_guard(&mut self, specs: &[CommandSpec], guard: Guard<S>) {
        for &spec in specs {
            if let Some(command) = self.find_mut(spec) {
                command.guard = guard;
            }
        }
    }

    fn find_mut(&mut self, spec: CommandSpec) -> Option<&mut Command<S>> {
        self.0.iter_mut().find(|command| command.spec == spec)
    }
}

/// A heading, and then a line for each command that has one.
pub(crate) fn help_page(heading: &str, specs: &[CommandSpec], locale: Locale) -> String {
    let mut page = heading.to_owned();
    for spec in specs {
        if let Some(help) = spec.help {
            page += &format!("\n  {}{}", pad(&spec.usage(locale), 23), help(locale));
        }
    }
    page
}

/// A typed line, split into its command and the rest.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct ParsedLine {
    /// A move or a menu's choice names no command.
    pub command: Option<CommandSpec>,
    /// What follows the command. Without a command, it is the whole line less its comment.
    pub argument: String,
    /// The line as it was typed.
    pub text: String,
}

impl ParsedLine {
    /// Splits a line into one of `specs` and its argument, or says what is wrong with that.
    pub fn read(line: &str, specs: &[CommandSpec], locale: Locale) -> Result<ParsedLine, String> {
        let line = line.trim();
        let (word, mut rest) = split_first_word(without_comment(line));
        let mut command = find_command(word, specs);
        // `n 3` and `y 5` are squares, not answers.
        let is_answer = command == Some(YES) || command == Some(NO);
        if is_answer && word.chars().count() == 1 && !rest.is_empty() {
            command = None;
        }

        match command {
            None => rest = without_comment(line),
            Some(spec) => {
                let is_left_out = spec.takes == Takes::OptionalFile && rest.is_empty();
                if (spec.takes == Takes::Text || spec.takes.is_a_file()) && !is_left_out {
                    rest = split_first_word(line).1;
                }
                match spec.takes {
                    Takes::Nothing if !rest.is_empty() => {
                        return Err(spec.takes_nothing(rest, locale));
                    }
                    Takes::Words | Takes::Text | Takes::File if rest.is_empty() => {
                        return Err(spec.needs_more(locale));
                    }
                    _ => {}
                }
            }
        }
        Ok(ParsedLine { command, argument: rest.to_owned(), text: line.to_owned() })
    }

    pub fn is(&self, spec: CommandSpec) -> bool {
        self.command == Some(spec)
    }
}

/// The one of `specs` that has `word` among its names.
pub(crate) fn find_command(word: &str, specs: &[CommandSpec]) -> Option<CommandSpec> {
    let word = normalise(word);
    specs.iter().find(|spec| spec.names().any(|name| name == word)).copied()
}

/// The listed command that a mistyped line was probably meant to start with.
pub(crate) fn closest_command(line: &str, specs: &[CommandSpec]) -> Option<&'static str> {
    let mut names = Vec::new();
    for spec in specs {
        if spec.is_listed() {
            names.push(spec.english[0]);
            names.push(spec.chinese[0]);
        }
    }
    closest_name(&normalise(first_word(line)), &names)
}

/// Reads an argument as a file's name. Quotation marks are optional, and `~/` is the home folder.
pub(crate) fn typed_path(argument: &str) -> PathBuf {
    let name = without_quotes(argument);
    match (name.strip_prefix("~/"), dirs::home_dir()) {
        (Some(rest), Some(home)) => home.join(rest),
        _ => PathBuf::from(name),
    }
}

fn without_quotes(text: &str) -> &str {
    for (open, close) in [('"', '"'), ('\'', '\''), ('“', '”')] {
        if let Some(inside) = text.strip_prefix(open).and_then(|rest| rest.strip_suffix(close)) {
            return inside;
        }
    }
    // Tab completion on Windows writes only the opening mark.
    text.strip_prefix('"').unwrap_or(text)
}

/// Reads an argument as a number from 1 up. No argument means the `usual` number.
pub(crate) fn typed_count(argument: &str, usual: usize, locale: Locale) -> Result<usize, String> {
    if argument.is_empty() {
        return Ok(usual);
    }
    match normalise(argument).parse() {
        Ok(count) if count > 0 => Ok(count),
        _ => {
            Err(tr!(locale, "{} is not a number from 1 up", "{}不是正整数", locale.quote(argument)))
        }
    }
}

/// Whether a line holds nothing but blanks and a comment.
pub(crate) fn is_blank(line: &str) -> bool {
    without_comment(line).is_empty()
}

pub(crate) fn first_word(line: &str) -> &str {
    split_first_word(line.trim_start()).0
}

fn without_comment(line: &str) -> &str {
    match line.find(|c| to_half_width(c) == '#') {
        Some(start) => line[..start].trim(),
        None => line.trim(),
    }
}

fn split_first_word(text: &str) -> (&str, &str) {
    match text.split_once(char::is_whitespace) {
        Some((word, rest)) => (word, rest.trim()),
        None => (text, ""),
    }
}
