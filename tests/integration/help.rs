//! `qipan --help`, and the pages that it leads to.

use unicode_width::UnicodeWidthStr;

use crate::run::qipan;

const GAMES: [&str; 7] = ["reversi", "gomoku", "duel", "easy", "junqi", "othello", "renju"];
const TOOLS: [&str; 12] = [
    "replay",
    "test",
    "match",
    "tournament",
    "engine",
    "solve",
    "mark",
    "course",
    "grade",
    "history",
    "learn",
    "puzzle",
];

fn page(arguments: &str) -> String {
    qipan(arguments, "").clean().out
}

fn flags(page: &str) -> Vec<&str> {
    let words = page.split([' ', ',', '\n']).filter(|word| word.starts_with("--"));
    let mut flags: Vec<&str> = words.collect();
    flags.sort();
    flags.dedup();
    flags
}

#[test]
fn every_page_fits_80_columns_and_a_players_pages_leave_room_for_the_prompt() {
    for language in ["en", "zh"] {
        for name in GAMES.into_iter().chain(TOOLS).chain(["", "all", "resume"]) {
            let page = page(&format!("help {name} --lang {language}"));
            assert!(page.lines().all(|line| line.width() <= 80), "{page}");
            let is_a_players = name.is_empty() || GAMES.contains(&name);
            assert!(!is_a_players || page.lines().count() < 24, "{page}");
        }
    }
}

#[test]
fn the_overview_names_every_game_and_tool_and_each_flag_under_its_game() {
    let overview = page("--help");
    assert!(GAMES.iter().chain(&TOOLS).all(|name| overview.contains(name)), "{overview}");
    assert_eq!(flags(&overview), flags(&page("help all")));
    assert!(overview.contains("\n  Reversi             --first --marks\n"), "{overview}");
    for other_way in ["-h", "help", "/?", "帮助"] {
        assert_eq!(page(other_way), overview);
    }
}

#[test]
fn a_games_page_has_its_own_flags_and_values_alone() {
    let junqi = page("junqi --help");
    assert_eq!(page("help junqi"), junqi);
    assert!(junqi.contains("--open") && junqi.contains("easy, hard, expert, 1 to 7"), "{junqi}");
    assert!(!junqi.contains("--size") && !junqi.contains("classic"), "{junqi}");
    assert!(page("reversi -h").contains("--first") && !page("othello -h").contains("--first"));
    assert_eq!(page("help match"), page("match --help"));
}

#[test]
fn resume_has_a_page_and_a_tool_without_its_game_names_the_games() {
    assert!(page("help resume").contains("qipan resume --list  List"));
    assert!(!page("help match").contains("fresh"));
    for tool in ["learn", "puzzle", "course", "grade"] {
        let refusal = qipan(tool, "").err;
        assert!(refusal.contains("<reversi|") && refusal.contains("|gomoku>"), "{refusal}");
    }
}
