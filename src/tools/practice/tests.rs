//! Every lesson's answers, and the proofs of seeded puzzles, held against the plain rules.

use super::exercise::{Exercise, PUZZLE_LEVELS, Teachable, after};
use super::lesson::{WrittenPage, read_lessons};
use crate::basics::{Game, History, Language, Locale, Outcome, Say, Seed, Side, Square};
use crate::gomoku::Gomoku;
use crate::gomoku::threats::{Attack, Stones};
use crate::reversi::Reversi;

/// The first moves that the goal accepts.
fn right_moves<G: Teachable>(exercise: &Exercise<G>) -> Vec<Square> {
    let mut moves = exercise.start.moves();
    moves.retain(|&at| (exercise.goal.fault)(&exercise.start, at, Locale::default()).is_none());
    moves
}

/// Checks every lesson's answers, and gives the exercises that are played out to a win.
fn check_lessons<G: Teachable>(like: &G) -> Vec<Exercise<G>> {
    let mut wins = Vec::new();
    for (lesson, file) in read_lessons(like).unwrap().into_iter().zip(G::LESSONS) {
        assert!(lesson.pages[0].exercise.is_none() && lesson.pages.len() >= 3);
        for (page, written) in lesson.pages.into_iter().zip(WrittenPage::all_in(file)) {
            for language in [Language::English, Language::Chinese] {
                let locale = Locale { language, ..Locale::default() };
                let words = page.text.say(locale) + &page.solved.say(locale);
                assert!(!words.contains(['{', '}']), "{words}");
            }
            let Some(exercise) = page.exercise else { continue };
            assert_eq!(right_moves(&exercise), written.answers().unwrap(), "{}", page.text.english);
            if exercise.goal.is_played_out() {
                wins.push(exercise);
            }
        }
    }
    assert!(!wins.is_empty());
    wins
}

/// Checks that the solution wins and is accepted move by move, and that the refutation of every
/// other first move is a legal line which does not win. Gives how each of those lines ends.
fn check_lines<G: Teachable>(exercise: &Exercise<G>) -> Vec<Outcome> {
    let start = History::new(exercise.start.clone());
    let solver = exercise.start.turn();
    let solution = exercise.solution(&start);
    assert_eq!(solution.outcome(), Some(Outcome::Win(solver)));
    for (position, &played) in solution.positions().zip(solution.moves()) {
        if position.turn() == solver {
            assert!((exercise.goal.fault)(&position, played, Locale::default()).is_none());
        }
    }

    let mut outcomes = Vec::new();
    for wrong in exercise.start.moves().into_iter().filter(|&at| at != exercise.answer) {
        let fault = (exercise.goal.fault)(&exercise.start, wrong, Locale::default()).unwrap();
        let mut game = after(&exercise.start, wrong);
        for next in fault.refutation {
            assert!(game.play(next).is_ok());
        }
        assert_ne!(game.outcome(), Some(Outcome::Win(solver)));
        outcomes.push(game.outcome().unwrap());
    }
    outcomes
}

/// Minimax by the plain rules.
fn can_win(game: &Reversi, side: Side) -> bool {
    if let Some(outcome) = game.outcome() {
        return outcome == Outcome::Win(side);
    }
    let wins = |square| can_win(&after(game, square), side);
    let mut moves = game.moves().into_iter();
    if game.turn() == side { moves.any(wins) } else { moves.all(wins) }
}

fn check_ending(exercise: &Exercise<Reversi>) {
    let game = &exercise.start;
    let mut winners = game.moves();
    winners.retain(|&square| can_win(&after(game, square), game.turn()));
    assert_eq!(winners, [exercise.answer]);
    check_lines(exercise);
}

fn check_that_all_others_lose(exercise: &Exercise<Gomoku>) {
    for outcome in check_lines(exercise) {
        assert_eq!(outcome, Outcome::Win(!exercise.start.turn()));
    }
}

#[test]
fn reversi_lessons_list_exactly_the_right_moves() {
    for exercise in check_lessons(&Reversi::new(Side::Black)) {
        check_ending(&exercise);
    }
}

#[test]
fn gomoku_lessons_list_exactly_the_right_moves() {
    for exercise in check_lessons(&Gomoku::start(15)) {
        check_that_all_others_lose(&exercise);
    }
}

#[test]
fn white_has_the_threat_that_a_gomoku_lesson_speaks_of() {
    // Each claim, and what white's next stone must then be able to make.
    let claims = [
        ("White has a four", Attack::Five),
        ("White has two open threes", Attack::OpenFour),
        ("Stop white from making an open four", Attack::OpenFour),
    ];
    let lessons = read_lessons(&Gomoku::start(15)).unwrap();
    for (claim, attack) in claims {
        let mut pages_checked = 0;
        for page in lessons.iter().flat_map(|lesson| &lesson.pages) {
            if page.text.english.contains(claim) {
                let attacks = Stones::of(&page.position).attacks(Side::White);
                let strongest = attacks.first().map(|&(strongest, _)| strongest);
                assert_eq!(strongest, Some(attack), "{}", page.text.english);
                pages_checked += 1;
            }
        }
        assert!(pages_checked > 0, "{claim}");
    }
}

#[test]
fn exactly_one_move_wins_a_reversi_puzzle() {
    for (level, empty_squares) in PUZZLE_LEVELS.zip([4, 6, 8, 10, 12]) {
        let puzzle = Reversi::make_puzzle(level, &mut Seed(1).dice_for_setup(level));
        assert_eq!(puzzle.exercise.start.board().empty_squares().count(), empty_squares);
        if empty_squares <= 10 {
            check_ending(&puzzle.exercise);
        } else {
            check_lines(&puzzle.exercise);
        }
    }
}

#[test]
fn one_move_wins_a_gomoku_puzzle_and_all_others_lose() {
    // These seeds give their puzzles soon, which keeps the test quick.
    for (level, seed) in PUZZLE_LEVELS.zip([6, 1, 4, 3, 6]) {
        let puzzle = Gomoku::make_puzzle(level, &mut Seed(seed).dice_for_setup(level));
        assert_eq!(puzzle.level, level);
        let solution = puzzle.exercise.solution(&History::new(puzzle.exercise.start.clone()));
        assert!(solution.moves().len().div_ceil(2) >= level + 2);
        check_that_all_others_lose(&puzzle.exercise);
    }
}

fn gomoku_after(moves: &str) -> Gomoku {
    let mut game = Gomoku::start(15);
    for name in moves.split(' ') {
        game.play(name.parse().unwrap()).unwrap();
    }
    game
}

#[test]
fn a_slower_win_is_no_mistake_and_a_missed_one_is() {
    // Black has an open four, so it may even wait a move.
    let open_four = gomoku_after("8e 1a 8f 1d 8g 1o 8h 15a");
    assert!(open_four.mistake("12c".parse().unwrap()).is_none());

    // Black has an open three, which white can block if black waits.
    let open_three = gomoku_after("8e 1a 8f 1d 8g 1o");
    let missed = open_three.mistake("15o".parse().unwrap()).unwrap().puzzle;
    assert_eq!((missed.exercise.goal.name, missed.has_one_winning_move), ("win", false));
}

#[test]
fn an_unblocked_three_becomes_an_exercise_in_defence() {
    let game = gomoku_after("8e 1a 8f 1d 8g");
    let exercise = game.mistake("15o".parse().unwrap()).unwrap().puzzle.exercise;
    assert_eq!(right_moves(&exercise).say(Locale::default()), "8d 8h");
    assert!(game.mistake("8h".parse().unwrap()).is_none());
}
