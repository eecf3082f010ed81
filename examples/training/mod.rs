//! What the two trainers share: reinforcement learning by self-play. In each round an engine plays
//! itself, and new weights are fitted to what its searches have found. Better weights then play
//! better games.

mod record;

use std::error::Error;
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use qipan::Dice;
use qipan::internals::{CacheAligned, cores, in_order};
pub use record::{PlayedMove, SearchResult, SelfPlayGame};

/// A thread plays this many games at a time.
const BATCH_SIZE: usize = 100;
/// One game in this many is kept out of the fit, to test it on positions that it has not seen.
const TEST_EVERY: usize = 40;

/// New weights, and how far off they are on games that they were not fitted to.
pub struct Fit {
    pub weights: Vec<u8>,
    pub error: String,
}

/// What differs between the two trainers. The weights take `BYTES` bytes.
pub struct Trainer<const BYTES: usize> {
    /// How many games a round has after this many were played, unless the command line says.
    pub games_in_round: fn(usize) -> usize,
    /// How many in a hundred of the games, the oldest, are left out of each fit.
    pub forgotten_percent: usize,
    /// Plays one game with each of the dice.
    pub play: fn(&CacheAligned<BYTES>, Vec<Dice>) -> Vec<SelfPlayGame>,
    /// Fits weights to the training games in this many epochs, and measures their error on the
    /// test games. An *epoch* is one pass through the games.
    pub fit: fn(&[SelfPlayGame], &[SelfPlayGame], usize) -> Fit,
    pub epochs: usize,
    /// The last round's weights are the ones that are kept, so its fit may take longer.
    pub last_epochs: usize,
}

impl<const BYTES: usize> Trainer<BYTES> {
    /// Does what the command line asks: `FILE [ROUNDS [GAMES]]`.
    pub fn run(&self) -> Result<(), Box<dyn Error>> {
        let mut arguments = std::env::args_os().skip(1);
        let path = PathBuf::from(arguments.next().ok_or("usage: FILE [ROUNDS [GAMES]]")?);
        let rounds = read_number(arguments.next())?.unwrap_or(1);
        let asked_games = read_number(arguments.next())?;

        // Games are stored as they end, so a run can be stopped and taken up again.
        let games_path = path.with_extension("games");
        let mut games_file = File::options().create(true).append(true).open(&games_path)?;
        let mut games = record::read_games(&fs::read_to_string(&games_path)?)?;
        for round in 1..=rounds {
            let weights = read_weights(&path)?;
            let count = asked_games.unwrap_or((self.games_in_round)(games.len()));
            let batches = dice_in_batches(games.len(), count);
            let play_batch = |dice| (self.play)(&weights, dice);
            let mut written = Ok(());
            in_order(cores(), batches.into_iter(), play_batch, |new_games| {
                let lines: String = new_games.iter().map(|game| format!("{game}\n")).collect();
                games.extend(new_games);
                if written.is_ok() {
                    written = games_file.write_all(lines.as_bytes());
                }
            });
            written?;

            if games.len() < TEST_EVERY {
                return Err(format!("a fit needs {TEST_EVERY} games or more").into());
            }
            let forgotten = games.len() * self.forgotten_percent / 100;
            let mut shuffled = games[forgotten..].to_vec();
            Dice::new(0).shuffle(&mut shuffled);
            let test_count = shuffled.len().div_ceil(TEST_EVERY);
            let (test_games, training_games) = shuffled.split_at(test_count);
            let epochs = if round == rounds { self.last_epochs } else { self.epochs };
            let fit = (self.fit)(training_games, test_games, epochs);
            fs::write(&path, fit.weights)?;
            println!("Round {round} of {rounds}: {} games in all; {}", games.len(), fit.error);
        }
        Ok(())
    }
}

fn read_number(argument: Option<OsString>) -> Result<Option<usize>, Box<dyn Error>> {
    match argument {
        Some(text) => Ok(Some(text.to_string_lossy().parse()?)),
        None => Ok(None),
    }
}

/// Dice for `count` games. Their seeds count on from `first_seed`, so no game is played twice.
fn dice_in_batches(first_seed: usize, count: usize) -> Vec<Vec<Dice>> {
    let mut all_dice = Vec::new();
    for seed in first_seed..first_seed + count {
        all_dice.push(Dice::new(seed as u64));
    }
    all_dice.chunks(BATCH_SIZE).map(|batch| batch.to_vec()).collect()
}

/// The weights in a file. If there is no such file, they are all 0.
fn read_weights<const BYTES: usize>(
    path: &Path,
) -> Result<Box<CacheAligned<BYTES>>, Box<dyn Error>> {
    let bytes = if path.exists() { fs::read(path)? } else { vec![0; BYTES] };
    if bytes.len() != BYTES {
        return Err(format!("{} does not hold {BYTES} bytes", path.display()).into());
    }
    // `Box::new` makes its value on the stack first, and the main thread's stack on Windows is
    // too small for that.
    let thread = std::thread::Builder::new().stack_size(16 * BYTES);
    let making = thread.spawn(|| Box::new(CacheAligned([0; BYTES])))?;
    let mut weights = making.join().map_err(|_| "the weights could not be read")?;
    weights.0.copy_from_slice(&bytes);
    Ok(weights)
}

/// A random number between `-limit` and `limit`. Weights that all started alike would stay alike.
pub fn random_weight(dice: &mut Dice, limit: f32) -> f32 {
    limit * (dice.below(2001) as f32 / 1000.0 - 1.0)
}

/// Adds `factor` times each number of `more` to the number in the same place of `sums`.
#[inline(always)]
pub fn add_scaled(sums: &mut [f32], factor: f32, more: &[f32]) {
    for (sum, number) in sums.iter_mut().zip(more) {
        *sum += factor * number;
    }
}
