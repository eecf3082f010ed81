//! Splitting a typed command into its words, in the same way on every system.

use std::path::PathBuf;

/// Splits a command at its blanks, except those in quotation marks. `None` if a mark is left open.
///
/// A backslash is part of a path, as in `.\student.exe`, unless it [`escapes`] what follows.
pub(crate) fn split_command(command: &str) -> Option<Vec<String>> {
    let mut words = Vec::new();
    let mut word = String::new();
    // A word may be empty, as `""` is, so its length does not tell whether it has begun.
    let mut in_word = false;
    let mut open_quote = None;
    let mut letters = command.chars().peekable();
    while let Some(letter) = letters.next() {
        if open_quote.is_none() && matches!(letter, ' ' | '\t' | '\n') {
            if in_word {
                words.push(std::mem::take(&mut word));
            }
            in_word = false;
            continue;
        }
        in_word = true;
        if open_quote.is_none() && matches!(letter, '"' | '\'') {
            open_quote = Some(letter);
        } else if open_quote == Some(letter) {
            open_quote = None;
        } else if letter == '\\' {
            let escaped = letters.next_if(|&next| escapes(next, open_quote));
            word.push(escaped.unwrap_or('\\'));
        } else {
            word.push(letter);
        }
    }
    if in_word {
        words.push(word);
    }
    if open_quote.is_some() { None } else { Some(words) }
}

/// What a typed command reads: its program, which may be a folder of sources, and the files among
/// its arguments.
pub(crate) fn paths_in_command(command: &str) -> Vec<PathBuf> {
    let whole = PathBuf::from(command);
    if whole.exists() {
        return vec![whole];
    }
    let words = split_command(command).unwrap_or_default();
    words.into_iter().map(PathBuf::from).filter(|path| path.is_file()).collect()
}

/// Whether a backslash only protects the `next` character, as it would in a Unix shell.
fn escapes(next: char, open_quote: Option<char>) -> bool {
    let special = match open_quote {
        None => " \"'\\$`&|;<>()[]*?!#",
        Some('"') => "\"\\$`",
        Some(_) => "",
    };
    cfg!(unix) && special.contains(next)
}

#[cfg(test)]
mod tests {
    use super::split_command;

    #[test]
    fn paths_keep_their_backslashes() {
        let words = split_command(r#" .\student.exe "C:\My Games\a.txt" ..\张三\_b 'c\ d' "" "#);
        let wanted = [r".\student.exe", r"C:\My Games\a.txt", r"..\张三\_b", r"c\ d", ""];
        assert_eq!(words.unwrap(), wanted);
        assert_eq!(split_command("a 'b"), None);
    }

    #[cfg(unix)]
    #[test]
    fn what_a_shell_has_quoted_comes_back() {
        let words = ["my engine", r#"it's "$1" \n `x`"#, r"a\\b"];
        assert_eq!(split_command(&shlex::try_join(words).unwrap()).unwrap(), words);
        assert_eq!(split_command(r"./my\ engine").unwrap(), ["./my engine"]);
    }
}
