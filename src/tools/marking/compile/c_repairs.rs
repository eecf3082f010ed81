//! The changes that a C or C++ source gets only after the compiler has refused it.

use std::collections::BTreeSet;

use crate::tools::marking::tokens::{CodeToken, has_texts, is_word_letter, text_before};

/// The macro that takes the place of `_WIN32`, which would mislead the system's own headers.
pub(super) const WINDOWS_MACRO: &str = "QIPAN_WIN32";

/// How GCC and Clang say that one name has two meanings.
const CLASH_WORDS: [&str; 7] = [
    "redeclared as different kind",
    "as different kind of symbol",
    "conflicting types for",
    "conflicting declaration of C function",
    "ambiguating new declaration",
    "error: reference to",
    "follows non-static declaration",
];

/// The names that the compiler's `errors` show to have two meanings. As a rule the other meaning
/// is from a header that Windows lacks or words differently, as with `index`, `random` and `y1`.
pub(super) fn clashing_names(errors: &str) -> BTreeSet<String> {
    let mut names = BTreeSet::new();
    for line in errors.lines() {
        if !line.contains("error:") || !CLASH_WORDS.iter().any(|words| line.contains(words)) {
            continue;
        }
        // The quotation is a name, or a declaration such as `int index [9]` or `void random(int)`.
        let Some(quoted) = line.split(['\'', '‘', '’']).nth(1) else { continue };
        let declarator = quoted.split(['(', '[']).next().unwrap_or_default().trim_end();
        names.extend(declarator.rsplit(|letter| !is_word_letter(letter)).next().map(String::from));
    }
    names.remove("");
    names.remove("main");
    names
}

/// Adds `_` to each of the `names`, but not in `std::size`, `text.size()` or `<time.h>`.
pub(super) fn rename(tokens: &mut [CodeToken], names: &BTreeSet<String>) {
    for index in 0..tokens.len() {
        if !names.contains(&tokens[index].text) {
            continue;
        }
        let follows =
            |texts: &[&str]| index >= texts.len() && has_texts(tokens, index - texts.len(), texts);
        let is_member = follows(&["."]) || follows(&["-", ">"]);
        let is_method = is_member && has_texts(tokens, index + 1, &["("]);
        if !is_method && !follows(&["std", ":", ":"]) && !follows(&["include", "<"]) {
            tokens[index].text.push('_');
        }
    }
}

/// Old C lets a `void` function be called before it is declared, and Clang does not. This declares
/// each of the clashing `names` that is such a function, at the top of the file.
pub(super) fn declare_early(tokens: &mut [CodeToken], names: &BTreeSet<String>) {
    let mut declarations = String::new();
    for name in names {
        let name = format!("{name}_");
        let is_defined_at = |index| has_texts(tokens, index, &["void", &name, "("]);
        let Some(start) = (0..tokens.len()).find(|&index| is_defined_at(index)) else { continue };
        // With empty brackets any parameters will do, except those narrower than `int` or `double`.
        let parameters = tokens[start + 3..].iter().take_while(|token| token.text != ")");
        let words: Vec<&str> = parameters.map(|token| token.text.as_str()).collect();
        let is_narrow = words.iter().any(|word| ["char", "short", "float"].contains(word));
        let has_brackets = words.contains(&"[") || words.contains(&"(");
        let listed = if is_narrow && !has_brackets { words.join(" ") } else { String::new() };
        declarations += &format!("void {name}({listed});\n");
    }
    if !declarations.is_empty() {
        tokens[0].space.insert_str(0, &format!("{declarations}#line 1\n"));
    }
}

/// Makes `#ifdef _WIN32` true, for a program whose other branch was never tried.
pub(super) fn take_windows_branches(tokens: &mut [CodeToken]) {
    for token in tokens {
        if ["_WIN32", "WIN32", "_WIN64", "__WIN32__"].contains(&token.text.as_str()) {
            token.text = WINDOWS_MACRO.into();
        }
    }
}

/// In Visual C++ 6 a loop's variable lives on after the loop. So `for (int i = 0; …)` becomes
/// `int i = 0; for (; …)`, wherever a declaration may stand.
pub(super) fn widen_loop_scopes(tokens: &mut [CodeToken]) {
    for index in 0..tokens.len() {
        let is_statement = [";", "{", "}"].contains(&text_before(tokens, index));
        if !is_statement || !has_texts(tokens, index, &["for", "(", "int"]) {
            continue;
        }
        if let Some(semicolon) = tokens[index..].iter_mut().find(|token| token.text == ";") {
            semicolon.text = "; for (;".into();
            tokens[index].text.clear();
            tokens[index + 1].text.clear();
        }
    }
}
