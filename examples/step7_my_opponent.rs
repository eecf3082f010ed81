//! Step 7: an opponent of your own.
//!
//! Edit `worth` or `my_opponent`, and run `cargo run --release --example step7_my_opponent`
//! to see it matched against the levels. Add `-- mine` to play against it yourself.
//!
//! This step goes beyond the coursework: it replaces `computer_move` of `reversi.rs`.

use std::process::ExitCode;

use qipan::arena::Match;
use qipan::reversi::Reversi;
use qipan::{Dice, Game, Level, Side, Square};

/// How much you like a legal move. A corner can never be flipped, so it is worth the most.
///
/// Exercise: win 9 games in 10 against `classic`. Ideas, easiest first: keep off the squares
/// next to an empty corner; flip few discs early; play the move on a `game.clone()` and count
/// the replies that it leaves; put your `worth` under the search of step 6.
fn worth(game: &Reversi, square: Square) -> i32 {
    let last = game.board().size() - 1;
    let at_top_or_bottom = square.row == 0 || square.row == last;
    let at_left_or_right = square.column == 0 || square.column == last;
    let is_corner = at_top_or_bottom && at_left_or_right;
    let flips = game.flips(square).len() as i32;
    if is_corner { 100 + flips } else { flips }
}

/// Chooses the move with the highest `worth`. Returning `None` resigns, and an illegal move loses.
fn my_opponent(game: &Reversi, _dice: &mut Dice) -> Option<Square> {
    let mut best = None;
    let mut highest = i32::MIN;
    for square in game.moves() {
        let value = worth(game, square);
        if value >= highest {
            highest = value;
            best = Some(square);
        }
    }
    best
}

fn main() -> ExitCode {
    // With anything on the command line, this is qipan with one game in it, called `mine`.
    // In C: `if (argc > 1)`. `ExitCode` is the `int` that `main` returns.
    if std::env::args().len() > 1 {
        return qipan::play("mine", Reversi::new(Side::Black), my_opponent);
    }
    for (level, games) in [(Level::Easy, 200), (Level::Classic, 200), (Level::Hard, 10)] {
        let series = Match::new(Reversi::new(Side::Black)).games(games);
        let tally = series.play(my_opponent, level);
        println!("Against {level:?}:\n{tally}\n");
    }
    ExitCode::SUCCESS
}

#[test]
fn it_beats_a_random_mover() {
    let tally = Match::new(Reversi::new(Side::Black)).games(100).play(my_opponent, Level::Easy);
    assert!(tally.wins > tally.losses, "{tally}");
}

#[test]
fn it_answers_at_the_prompt() {
    let script = "# qipan mine\n3d\nexpect Computer plays\n";
    qipan::play_script("mine", Reversi::new(Side::Black), my_opponent, script).unwrap();
}

// The exercise's check: `cargo test --example step7_my_opponent -- --ignored`.
#[cfg(test)]
#[path = "checks/step7.rs"]
mod check;
