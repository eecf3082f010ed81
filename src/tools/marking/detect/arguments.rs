//! Guessing the arguments of a program that stops without them.

/// Words that introduce a whole command line.
const INTRODUCTIONS: [&str; 4] = ["usage", "example", "e.g.", "用法"];
/// An argument whose name has one of these words is the size of the board.
const SIZE_NAMES: [&str; 5] = ["size", "dim", "row", "col", "大小"];

/// What programs call a person, where each argument names a player.
const PERSON_NAMES: [&str; 5] = ["human", "Human", "player", "h", "H"];

/// The lists of arguments to try, with the likeliest first. `lines` are what the program has printed.
pub(super) fn likely_arguments(lines: &[String], size: u8) -> Vec<Vec<String>> {
    let mut lists = Vec::from_iter(arguments_in(lines, size));
    for name in PERSON_NAMES {
        lists.push(vec![name.to_owned(), name.to_owned()]);
    }
    let size = size.to_string();
    lists.push(vec![size.clone()]);
    for second in [&size, "1", "B"] {
        lists.push(vec![size.clone(), second.to_owned()]);
    }
    lists
}

/// The arguments that the last such command line gives, with `size` in place of a name for the size.
/// `None` if each has some other name in it, for which there is no value.
fn arguments_in(lines: &[String], size: u8) -> Option<Vec<String>> {
    for line in lines.iter().rev() {
        let lower = line.to_lowercase();
        if !INTRODUCTIONS.iter().any(|word| lower.contains(word)) {
            continue;
        }
        let Some((_, command)) = line.split_once([':', '：']) else { continue };
        let mut words: Vec<&str> = command.split_whitespace().collect();
        words.retain(|word| !word.starts_with("python") && *word != "java");
        // The first word is the program.
        let values = words.iter().skip(1).map(|word| value_of(word, size));
        let arguments: Option<Vec<String>> = values.collect();
        if arguments.as_ref().is_some_and(|arguments| !arguments.is_empty()) {
            return arguments;
        }
    }
    None
}

/// A plain word stands for itself. One in brackets is a name.
fn value_of(word: &str, size: u8) -> Option<String> {
    if SIZE_NAMES.iter().any(|name| word.to_lowercase().contains(name)) {
        Some(size.to_string())
    } else if word.chars().all(|c| c.is_ascii_alphanumeric() || c == '-') {
        Some(word.to_owned())
    } else {
        None
    }
}

#[cfg(test)]
mod tests {
    use super::arguments_in;

    #[test]
    fn arguments_come_from_an_example_or_are_the_size() {
        let arguments = |line: &str| arguments_in(&[line.to_owned()], 8).map(|all| all.join(" "));
        assert_eq!(arguments("Example: ./game 6 X").as_deref(), Some("6 X"));
        assert_eq!(arguments("usage: python3 game.py <size>").as_deref(), Some("8"));
        assert_eq!(arguments("Usage: game <file>"), None);
    }
}
