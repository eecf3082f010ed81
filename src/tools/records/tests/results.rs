//! What a record says of its rule and its result.

use super::{WIPE_OUT, read};
use crate::basics::{Game, History, Locale, Say};
use crate::tools::records::record::AnyHistory;

/// Black has six in a row after these stones and `fh`.
const OVERLINE: &str = "AB[ch:eh][gh:hh]PL[B];B[fh]";

/// Checks the outcome of a text's one game, with how it ended early and any warning.
#[track_caller]
fn check(text: &str, expected: &str) {
    fn words<G: Game>(game: &History<G>) -> Vec<String> {
        let outcome = game.outcome().map_or("unfinished".into(), |end| end.say(Locale::default()));
        [outcome].into_iter().chain(game.ended.map(|end| end.say(Locale::default()))).collect()
    }
    let [Ok(found)] = &read(text)[..] else { panic!("{text}: {:?}", read(text)) };
    let mut words = match &found.record {
        AnyHistory::Reversi(game) => words(game),
        AnyHistory::Gomoku(game) => words(game),
    };
    words.extend(found.warning.iter().map(|warning| warning.say(Locale::default())));
    assert_eq!(words.join("; "), expected, "{text}");
}

#[test]
fn an_unfinished_game_has_the_result_that_it_states() {
    let stated = "white wins; as the record states";
    let (resigned, late) = ("white wins; black resigned", "white wins; black ran out of time");
    for (text, expected) in [
        ("[Result \"0-1\"] 1. f5 *", stated),
        ("[Event \"?\"] 1. f5 20-44", stated),
        ("[Termination \"Time forfeit\"] 1. f5 0-1", late),
        ("[Result \"1/2-1/2\"] 1. f5", "draw; as the record states"),
        ("[Result \"0-0\"] 1. f5", "unfinished"),
        ("1. f5 d6 0-1", stated),
        ("(;GM[Othello]RE[-64.000:r]B[f5];)", resigned),
        ("(;GM[Othello]RE[-12.5:t]B[f5];)", late),
        ("(;GM[Othello]RE[-127.000]B[f5];)", "unfinished"),
        ("(;RE[W+Resign];B[hh])", resigned),
        ("(;RE[W+T];B[hh])", late),
        ("(;RE[W+1]TE[White win by opponent illegal move];B[hh])", "white wins; black forfeited"),
        ("(;RE[白中盘胜];B[hh])", resigned),
        ("(;RE[黑方超时负];B[hh])", late),
        ("(;RE[Void];B[hh])", "unfinished"),
        (
            "(;RE[Bob];B[hh])",
            "unfinished; line 1: \"Bob\" is not a result, so the game is unfinished",
        ),
        ("Piskvorky 9x9, 11:11, 0\n1,1,0\n-1\n2,Freestyle", "black wins; white forfeited"),
        ("Piskvorky 9x9, 11:11, 0\n1,1,0\n-1\n0,Freestyle", "draw; as the record states"),
    ] {
        check(text, expected);
    }
}

#[test]
fn a_result_that_contradicts_the_moves_is_reported_and_the_moves_stand() {
    for fitting in ["1-0", "64-0", "13-0", "*"] {
        check(&format!("[Result \"{fitting}\"] {WIPE_OUT}"), "black wins");
    }
    let other = |result| format!("the result \"{result}\" contradicts the game, whose outcome is");
    check(
        &format!("[Result \"0-1\"] {WIPE_OUT}"),
        &format!("black wins; line 1: {}: black wins", other("0-1")),
    );
    check(
        &format!("(;RE[0]{OVERLINE})"),
        &format!("black wins; line 1: {}: black wins", other("0")),
    );
    check(
        &format!("[Result \"40-24\"] {WIPE_OUT}"),
        "black wins; line 1: the result \"40-24\" contradicts the moves, which give black 13, white 0",
    );
    check(
        "[Result \"1-0\"]\n1. f5 0-1",
        &format!("black wins; as the record states; line 2: {}: black wins", other("0-1")),
    );
    check("(;GM[Othello]KM[-5.5]RE[+1.5]BO[4 O*-- ---- ---- ---- O]W[c1];)", "white wins");
}

#[test]
fn a_game_is_judged_by_the_rule_that_it_names() {
    let forbidden = "white wins; black played the forbidden point 8f";
    for (names, expected) in [
        ("0 Freestyle 无禁手 Japanese Gomoku", "black wins"),
        ("1 Standard swap2", "unfinished"),
        ("4 Renju RIF Soosyrv-8 有禁手", forbidden),
    ] {
        for name in names.split(' ') {
            check(&format!("(;GM[4]RU[{name}]{OVERLINE})"), expected);
        }
    }
    check(
        &format!("(;RU[Caro]{OVERLINE})"),
        "black wins; line 1: the rule \"Caro\" is not known, so the game is read as freestyle",
    );
    let left_out =
        "the game was lost on the forbidden point 8f, so the moves from here on are left out";
    check(
        &format!("(;RU[4]{OVERLINE}\n;W[aa];B[bb])"),
        &format!("{forbidden}; line 2: {left_out}"),
    );
}
