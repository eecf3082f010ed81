//! What the two trainers share. In each round an engine plays itself, and new weights are fitted
//! to all that its searches have found so far. Better weights then play better games.

mod record;

use std::error::Error;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

pub use record::{Found, Record, Turn};

use crate::basics::Dice;
use crate::system::threads::{cores, in_parallel};
use crate::system::vectors::Aligned;

/// A thread plays this many games at a time.
const BATCH: usize = 100;
/// One game in this many is kept out of the fit, to test it on positions that it has not seen.
const TEST_EVERY: usize = 40;

/// New weights, and how far off they are on games that they were not fitted to.
pub struct Fit {
    pub weights: Vec<u8>,
    pub error: String,
}

/// What differs from game to game. The weights take `BYTES` bytes.
pub struct Trainer<const BYTES: usize> {
    /// How many games a round has, unless the command line says.
    pub games: usize,
    /// Plays one game with each of the dice.
    pub play: fn(&Aligned<BYTES>, Vec<Dice>) -> Vec<Record>,
    /// Fits weights to the first games, and tests them on the others.
    pub fit: fn(&[Record], &[Record]) -> Fit,
}

impl<const BYTES: usize> Trainer<BYTES> {
    /// Obeys the command line: `FILE [ROUNDS [GAMES]]`.
    pub fn run(&self) -> Result<(), Box<dyn Error>> {
        let mut args = std::env::args_os().skip(1);
        let path = PathBuf::from(args.next().ok_or("usage: FILE [ROUNDS [GAMES]]")?);
        let mut number = |usual| args.next().map_or(Ok(usual), |arg| arg.to_string_lossy().parse());
        let (rounds, games) = (number(1)?, number(self.games)?);

        // Games are stored as they end, so a run can be stopped and taken up again.
        let games_path = path.with_extension("games");
        let mut games_file = File::options().create(true).append(true).open(&games_path)?;
        let mut records = record::read_all(&fs::read_to_string(&games_path)?)?;
        for round in 1..=rounds {
            let weights = read_weights(&path)?;
            // A game's dice follow from its place in the file.
            let seeds: Vec<u64> = (records.len() as u64..).take(games).collect();
            let batches = seeds.chunks(BATCH).map(|seeds| seeds.iter().copied().map(Dice::new));
            let play = |dice| (self.play)(&weights[0], dice);
            in_parallel(cores(), batches.map(Vec::from_iter), play, |_, batch| {
                let lines: String = batch.iter().map(|record| format!("{record}\n")).collect();
                records.extend(batch);
                games_file.write_all(lines.as_bytes())
            })?;

            if records.len() < TEST_EVERY {
                return Err(format!("a fit needs {TEST_EVERY} games or more").into());
            }
            let mut shuffled = records.clone();
            Dice::new(0).shuffle(&mut shuffled);
            let (tests, lessons) = shuffled.split_at(records.len().div_ceil(TEST_EVERY));
            let Fit { weights, error } = (self.fit)(lessons, tests);
            fs::write(&path, weights)?;
            println!("Round {round} of {rounds}: {} games in all; {error}", records.len());
        }
        Ok(())
    }
}

/// The weights in a file. If there is no such file, they are all 0.
fn read_weights<const BYTES: usize>(path: &Path) -> Result<Vec<Aligned<BYTES>>, Box<dyn Error>> {
    let bytes = if path.exists() { fs::read(path)? } else { vec![0; BYTES] };
    if bytes.len() != BYTES {
        return Err(format!("{} does not hold {BYTES} bytes", path.display()).into());
    }
    // They are too large for the main thread's stack on Windows.
    let roomy = std::thread::Builder::new().stack_size(16 * BYTES);
    let copy = roomy.spawn(move || vec![Aligned(std::array::from_fn(|nth| bytes[nth]))])?;
    Ok(copy.join().map_err(|_| "the weights could not be read")?)
}

/// A number between `-limit` and `limit`. Weights that all started alike would stay alike.
pub fn scatter(dice: &mut Dice, limit: f32) -> f32 {
    limit * (dice.below(2001) as f32 / 1000.0 - 1.0)
}
