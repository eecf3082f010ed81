//! `qipan puzzle`: new puzzles without end, or those from the user's own games.

use std::cmp::Reverse;

use super::attempt::{Attempt, set_up, who_is_to_move};
use super::exercise::{OwnMistake, Puzzle, Teachable};
use crate::basics::{History, Humans, Say, Seed, tr, write_rows};
use crate::console::{Catalogue, Session, Stop, finished_games, warning};
use crate::tools::failure::{Failure, ending};

/// One game gives no more puzzles than this, since its mistakes are often one and the same.
const MISTAKES_PER_GAME: usize = 3;

/// Sets one new puzzle after another. Each has a seed of its own, by which it can be repeated.
pub(super) fn set_new_puzzles<G: Teachable>(
    session: &mut Session<G>,
    level: usize,
    mut seed: Seed,
) -> Result<(), Stop> {
    let locale = session.locale();
    loop {
        let puzzle = G::make_puzzle(level, &mut seed.dice_for_setup(level));
        let mut heading =
            tr!(locale, "Level {level}, seed {}", "难度 {level}，随机种子 {}", seed.0);
        if puzzle.level < level {
            heading += &tr!(locale, " (an easier one)", "（这题偏易）");
        }
        set_puzzle(session, &puzzle, &heading)?;
        seed = seed.next_game();
    }
}

/// Sets the mistakes in the user's finished games: from the newest game on, or in the order that
/// a `seed` gives them.
pub(super) fn set_own_mistakes<G: Teachable>(
    session: &mut Session<G>,
    catalogue: &Catalogue,
    highest_level: usize,
    seed: Option<Seed>,
) -> Result<(), Failure> {
    let locale = session.locale();
    let mut games = Vec::new();
    for game in finished_games::<G>(catalogue, locale).map_err(Failure::Usage)? {
        match game {
            Ok(numbered_game) => games.push(numbered_game),
            Err(cause) => session.say(warning(&cause, locale)),
        }
    }
    let program = session.program.name.english;
    if games.is_empty() {
        return Err(Failure::Usage(tr!(
            locale,
            "--mine needs a finished game: play qipan {program} to the end at a terminal",
            "--mine 需要下完的对局：请先在终端里用 qipan {program} 下完一局"
        )));
    }
    if let Some(seed) = seed {
        seed.dice_for_setup(0).shuffle(&mut games);
    }

    let mut count = 0;
    for (number, game) in &games {
        match set_mistakes_of_game(session, game, *number, highest_level) {
            Ok(mistakes) => count += mistakes,
            Err(stop) => return ending(stop),
        }
    }
    session.say(if count == 0 {
        tr!(locale, "No mistake in your games makes a puzzle.", "你的对局里没有适合出题的失误。")
    } else {
        tr!(locale, "That was the last puzzle from your games.", "从你的对局里出的题都做完了。")
    });
    session.say(tr!(
        locale,
        "qipan puzzle {program} has new ones.",
        "用 qipan puzzle {program} 可以做新题。"
    ));
    Ok(())
}

/// Sets the user's worst mistakes in one finished game, and gives how many there were.
/// `number` is the game's number in `qipan history`.
fn set_mistakes_of_game<G: Teachable>(
    session: &mut Session<G>,
    game: &Session<G>,
    number: usize,
    highest_level: usize,
) -> Result<usize, Stop> {
    if !game.history.start().has_puzzles() {
        session.say(tr!(
            session.locale(),
            "Game {number} is passed over: there are no puzzles under its rule.",
            "跳过第 {number} 局：它的规则不能出题。"
        ));
        return Ok(0);
    }
    let mut mistakes = mistakes_in(&game.history, game.options.humans);
    mistakes.retain(|(_, mistake)| mistake.puzzle.level <= highest_level);
    mistakes.sort_by_key(|(_, mistake)| {
        Reverse((mistake.puzzle.has_one_winning_move, mistake.severity))
    });
    mistakes.truncate(MISTAKES_PER_GAME);

    for (index, mistake) in &mistakes {
        // The names of squares may depend on the size of the board, so it is set up first.
        set_up(session, &mistake.puzzle.exercise.start);
        let locale = session.locale();
        let heading = tr!(
            locale,
            "Game {number}, move {}: you played {}",
            "第 {number} 局第 {} 手：你走的是 {}",
            index + 1,
            game.history.moves()[*index].say(locale)
        );
        set_puzzle(session, &mistake.puzzle, &heading)?;
    }
    Ok(mistakes.len())
}

/// The mistakes that people made in a game, each with the number of moves before it.
fn mistakes_in<G: Teachable>(game: &History<G>, humans: Humans) -> Vec<(usize, OwnMistake<G>)> {
    let mut mistakes = Vec::new();
    for (index, (position, &played)) in game.positions().zip(game.moves()).enumerate() {
        if humans.includes(position.turn()) {
            if let Some(mistake) = position.mistake(played) {
                mistakes.push((index, mistake));
            }
        }
    }
    mistakes
}

/// Shows a puzzle, and lets the user work on it until the next is wanted.
fn set_puzzle<G: Teachable>(
    session: &mut Session<G>,
    puzzle: &Puzzle<G>,
    heading: &str,
) -> Result<(), Stop> {
    let start = &puzzle.exercise.start;
    set_up(session, start);
    let locale = session.locale();
    let position = format!("{} {}", write_rows(start.board(), G::PIECES), start.turn());
    // `Puzzle:` promises that exactly one first move wins. The line comes first, since it is the
    // one that can best scroll away above a large board.
    session.console.say_unbroken(&if puzzle.has_one_winning_move {
        tr!(locale, "Puzzle: {position}", "题目：{position}")
    } else {
        tr!(locale, "Mistake: {position}", "失误：{position}")
    });
    session.say(tr!(
        locale,
        "{heading}. Commands: hint, answer, next, help",
        "{heading}。命令：提示、答案、下一题、帮助"
    ));
    session.say(tr!(locale, "{}. {}", "{}。{}", who_is_to_move(session), (puzzle.task)(locale)));

    Attempt::new(Some(&puzzle.exercise), String::new()).run(session)?;
    session.say("");
    Ok(())
}
