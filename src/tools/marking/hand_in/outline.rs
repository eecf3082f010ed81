//! A rough reading of a source: whether it starts a program, what it defines, and what it uses.
//!
//! This is no parser. It only has to tell a student's programs apart, and the compiler does the rest.

use std::collections::HashSet;

use crate::tools::marking::source_language::SourceLanguage;
use crate::tools::marking::tokens::{is_word_letter, literal_length};

const MAIN_NAMES: [&str; 4] = ["main", "_tmain", "wmain", "WinMain"];

/// A source that has none of these words reads no input.
const INPUT_WORDS: [&str; 22] = [
    "scanf",
    "scanf_s",
    "wscanf",
    "getchar",
    "gets",
    "gets_s",
    "getch",
    "_getch",
    "getche",
    "_getche",
    "_getwch",
    "getline",
    "stdin",
    "cin",
    "wcin",
    "read",
    "STD_INPUT_HANDLE",
    "input",
    "raw_input",
    "fileinput",
    "Scanner",
    "InputStreamReader",
];

/// Words after which a name is not defined for other files to use.
const PRIVATE_WORDS: [&str; 6] = ["static", "inline", "template", "typedef", "extern", "using"];

#[derive(Debug, Default)]
pub(super) struct SourceOutline {
    /// Whether it has a `main`, or in Python a statement that is more than a definition.
    pub has_main: bool,
    /// Every name in its code.
    pub words: HashSet<String>,
    /// The paths in its `#include "..."` lines, or the modules that it imports, as `lib/board.py`.
    pub includes: Vec<String>,
    /// The functions, variables and Java classes that other files may use.
    pub defined_names: HashSet<String>,
    /// Its functions and Java classes, in a form that only one file of a program may have.
    pub signatures: HashSet<String>,
}

impl SourceOutline {
    /// A header has no `language`.
    pub fn of(text: &str, language: Option<SourceLanguage>) -> SourceOutline {
        let mut outline = SourceOutline::default();
        if language == Some(SourceLanguage::Python) {
            outline.read_python(text);
            return outline;
        }
        let code = outline.read_directives(&without_comments(text));
        let tokens = split_code(&code);
        outline.add_words(&tokens);
        outline.has_main = (0..tokens.len()).any(|at| defines_main(&tokens[at..]));
        for statement in top_level_statements(&tokens) {
            if language == Some(SourceLanguage::Java) {
                outline.add_java_class(statement);
            } else {
                outline.add_c_definition(statement, language == Some(SourceLanguage::C));
            }
        }
        outline
    }

    pub fn reads_input(&self) -> bool {
        INPUT_WORDS.iter().any(|word| self.words.contains(*word))
    }

    fn add_words(&mut self, tokens: &[&str]) {
        for token in tokens {
            if is_name(token) {
                self.words.insert((*token).to_owned());
            }
        }
    }

    fn read_python(&mut self, text: &str) {
        let mut in_long_string = false;
        for line in text.lines() {
            let was_in_long_string = in_long_string;
            if (line.matches("\"\"\"").count() + line.matches("'''").count()) % 2 == 1 {
                in_long_string = !in_long_string;
            }
            let tokens = split_code(line);
            self.add_words(&tokens);
            match tokens.first() {
                _ if was_in_long_string => {}
                Some(&("import" | "from")) => self.add_imports(line),
                _ if line.starts_with([' ', '\t']) => {}
                Some(&("def" | "class" | "async")) => {}
                Some(&("if" | "while" | "for" | "try" | "with")) => self.has_main = true,
                Some(first) if is_name(first) => {
                    // A call, but not one whose value is only stored.
                    let sign = tokens.iter().find(|token| matches!(**token, "(" | "="));
                    if sign == Some(&"(") {
                        self.has_main = true;
                    }
                }
                _ => {}
            }
        }
    }

    /// Notes each file that a line such as `from lib.rules import board` may stand for.
    fn add_imports(&mut self, line: &str) {
        let line = line.split('#').next().unwrap_or_default().trim();
        let mut package = String::new();
        let mut modules = line.trim_start_matches("import");
        if let Some((from, names)) = line.trim_start_matches("from").split_once(" import") {
            package = from.trim().trim_start_matches('.').replace('.', "/");
            self.add_module(&package);
            modules = names;
        }
        for module in modules.split(',') {
            let name = module.split([' ', '(', ')']).find(|word| !word.is_empty());
            let path = format!("{package}/{}", name.unwrap_or_default().replace('.', "/"));
            self.add_module(path.trim_start_matches('/'));
        }
    }

    /// A module is a file or a package, and the packages above it are imported too.
    fn add_module(&mut self, path: &str) {
        self.includes.push(format!("{path}.py"));
        let mut package = String::new();
        for part in path.split('/') {
            package = format!("{package}{part}/");
            self.includes.push(format!("{package}__init__.py"));
        }
    }

    /// Reads the preprocessor's lines, and gives the other lines, less those that are switched off.
    fn read_directives(&mut self, text: &str) -> String {
        let mut code = String::new();
        // For each `#if` that is open, whether its lines are switched off.
        let mut switched_off = Vec::new();
        for line in text.replace("\\\n", " ").lines() {
            let Some(directive) = line.trim_start().strip_prefix('#') else {
                if !switched_off.contains(&true) {
                    code += line;
                    code.push('\n');
                }
                continue;
            };
            let tokens = split_code(directive);
            match tokens.as_slice() {
                ["include", ..] => {
                    if let Some(path) = directive.split('"').nth(1) {
                        self.includes.push(path.replace("\\\\", "/").replace('\\', "/"));
                    }
                }
                ["if", "0", ..] => switched_off.push(true),
                // A file's own test is often a `main` under `#ifdef TEST`.
                ["ifdef", name] => {
                    switched_off.push(name.contains("TEST") || name.contains("DEBUG"))
                }
                ["if" | "ifdef" | "ifndef", ..] => switched_off.push(false),
                ["else" | "elif", ..] => {
                    switched_off.pop();
                    switched_off.push(false);
                }
                ["endif", ..] => {
                    switched_off.pop();
                }
                _ => self.add_words(&tokens),
            }
        }
        code
    }

    fn add_java_class(&mut self, statement: &[&str]) {
        for pair in statement.windows(2) {
            if matches!(pair[0], "class" | "interface" | "enum" | "record") {
                self.defined_names.insert(pair[1].to_owned());
                self.signatures.insert(pair[1].to_owned());
            }
        }
    }

    /// Notes the function or the variables that a statement defines, if it does.
    fn add_c_definition(&mut self, statement: &[&str], is_plain_c: bool) {
        if statement.iter().any(|token| PRIVATE_WORDS.contains(token)) {
            return;
        }
        let first_sign = statement.iter().position(|token| matches!(*token, "(" | "="));
        if let Some(bracket @ 1..) = first_sign.filter(|&at| statement[at] == "(") {
            // Without a body it is only a prototype.
            if statement.last() == Some(&"{") {
                let name = statement[bracket - 1];
                self.defined_names.insert(name.to_owned());
                // C++ allows several functions of one name, if their classes or parameters differ.
                let signature = if is_plain_c { name.to_owned() } else { statement.join(" ") };
                self.signatures.insert(signature);
            }
            return;
        }
        for pair in statement.windows(2) {
            if is_name(pair[0]) && matches!(pair[1], "=" | "[" | "," | ";") {
                self.defined_names.insert(pair[0].to_owned());
            }
        }
    }
}

/// Whether these tokens start with `main(...)` and its body. A prototype or a call has no body.
fn defines_main(tokens: &[&str]) -> bool {
    const MOST_PARAMETER_TOKENS: usize = 32;
    let [name, "(", rest @ ..] = tokens else { return false };
    if !MAIN_NAMES.contains(name) {
        return false;
    }
    let close = rest.iter().take(MOST_PARAMETER_TOKENS).position(|token| *token == ")");
    match close.and_then(|close| rest.get(close + 1)) {
        Some(next) => *next == "{" || is_name(next),
        None => false,
    }
}

/// The statements outside all braces, each with the `;` or `{` that ends it. The braces of a
/// `namespace` or of `extern "C"` do not count.
fn top_level_statements<'a>(tokens: &'a [&'a str]) -> Vec<&'a [&'a str]> {
    let mut statements = Vec::new();
    let mut start = 0;
    let mut depth: usize = 0;
    for (at, &token) in tokens.iter().enumerate() {
        if !matches!(token, ";" | "{" | "}") {
            continue;
        }
        let statement = &tokens[start..=at];
        start = at + 1;
        if depth == 0 {
            statements.push(statement);
        }
        if token == "}" {
            depth = depth.saturating_sub(1);
        } else if token == "{" && !matches!(statement, ["namespace", ..] | ["extern", "{"]) {
            depth += 1;
        }
    }
    statements
}

/// C, C++ or Java without its comments. Only a preprocessor's line keeps its strings.
fn without_comments(text: &str) -> String {
    let mut code = String::new();
    let mut in_directive = false;
    let mut rest = text;
    while let Some(letter) = rest.chars().next() {
        let length;
        if rest.starts_with("//") {
            length = rest.find('\n').unwrap_or(rest.len());
        } else if let Some(comment) = rest.strip_prefix("/*") {
            length = comment.find("*/").map_or(rest.len(), |end| end + "/**/".len());
            code.push(' ');
        } else if letter == '"' || letter == '\'' {
            length = literal_length(rest, letter);
            code += if in_directive { &rest[..length] } else { " " };
        } else {
            length = letter.len_utf8();
            code.push(letter);
            in_directive = letter == '#' || (in_directive && letter != '\n');
        }
        rest = &rest[length..];
    }
    code
}

/// Splits code into names, numbers and single signs.
fn split_code(code: &str) -> Vec<&str> {
    let mut tokens = Vec::new();
    let mut rest = code.trim_start();
    while let Some(first) = rest.chars().next() {
        let mut length = first.len_utf8();
        if is_word_letter(first) {
            length = rest.find(|letter| !is_word_letter(letter)).unwrap_or(rest.len());
        }
        tokens.push(&rest[..length]);
        rest = rest[length..].trim_start();
    }
    tokens
}

fn is_name(token: &str) -> bool {
    token.starts_with(|first: char| first.is_alphabetic() || first == '_')
}
