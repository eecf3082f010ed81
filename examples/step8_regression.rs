//! Step 8: a scripted regression test.
//!
//! Run it with `cargo run --example step8_regression`.
//!
//! A fault that was mended can come back. So write down the lines that showed it and what
//! should have been printed, and let the computer check them after every change.
//!
//! The Reversi coursework ends the game when the computer passes twice, even with a move of
//! yours in between. That happens in few whole games, so the script starts from a position
//! where it happens at once.
//!
//! This step tests what `play_game` of `reversi.rs` does about passes.

// In C: `const char *SCRIPT = ...`, with `\n\` at the end of each line.
const SCRIPT: &str = "\
# qipan reversi --strict
position o*..../....../o*..../....../o*..../...... white
1c
expect Pass: black
3c
expect Pass: black
# The original stops here. White still has a move.
moves
expect Moves: 5c
5c
expect Result: white wins, black 0, white 9
";

/// Exercise: the Gomoku coursework does not block `xxx.xx`. Set that up with `position`, white
/// to move, and `expect` the computer's block. `examples/scripts` has samples. Saved as
/// `block.moves`, a script also runs with `cargo run -- test block.moves`.
const MY_SCRIPT: &str = "\
# qipan gomoku --quiet --strict
";

fn main() -> Result<(), qipan::ScriptFailed> {
    print!("{}", qipan::run_script(SCRIPT)?);
    println!("Every expect held.");
    match qipan::run_script(MY_SCRIPT) {
        Ok(transcript) => println!("\nYour script:\n{transcript}"),
        Err(failure) => println!("\nYour script failed: {failure}"),
    }
    Ok(())
}

/// A test that cannot fail proves nothing, so this one also tries a wrong expectation.
#[test]
fn the_script_passes_and_a_wrong_expectation_fails() {
    main().unwrap();
    let wrong_script = SCRIPT.replace("white 9", "white 8");
    let failure = qipan::run_script(&wrong_script).unwrap_err();
    assert!(failure.to_string().starts_with("line 11"));
}

// The exercise's check: `cargo test --example step8_regression -- --ignored`.
#[cfg(test)]
#[path = "checks/step8.rs"]
mod check;
