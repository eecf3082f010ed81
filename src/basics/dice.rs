//! All chance in the program, made repeatable by a seed.

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

/// A source of random choices that are the same on every machine for the same seed.
#[derive(Clone, Debug)]
pub struct Dice(Xoshiro256PlusPlus);

impl Dice {
    /// Dice whose every throw follows from `seed`.
    pub fn new(seed: u64) -> Dice {
        Dice(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// One of `choices`, each equally likely, or `None` if there are none.
    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> Option<T> {
        choices.get(self.below(choices.len())).copied()
    }

    /// A second source of choices, seeded from this one.
    pub(crate) fn fork(&mut self) -> Dice {
        Dice::new(self.0.random())
    }

    /// Puts `items` in a random order.
    #[doc(hidden)]
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        items.shuffle(&mut self.0);
    }

    /// A number between -1 and 1 that is most often near 0: a triangular distribution.
    pub(crate) fn error(&mut self) -> f32 {
        const FACES: usize = 1000;
        (self.below(FACES) as f32 - self.below(FACES) as f32) / FACES as f32
    }

    /// A number from 0 up to but not including `limit`; 0 if `limit` is 0.
    #[doc(hidden)]
    pub fn below(&mut self, limit: usize) -> usize {
        self.0.random_range(0..limit.max(1))
    }
}

/// The number that fixes all chance in one game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Seed(pub u64);

impl Seed {
    /// Fresh seeds stay below this, so that they are short to type.
    const FRESH: u64 = 1_000_000;

    /// A seed that nobody chose.
    pub fn fresh() -> Seed {
        Seed(rand::random_range(0..Seed::FRESH))
    }

    /// The seed of the next game in a run, so any game can be repeated by itself.
    pub fn next_game(self) -> Seed {
        Seed(self.0.wrapping_add(Seed::FRESH))
    }

    /// Dice for the move that follows `played` others. Each move has its own, so that
    /// an undo or a hint cannot shift later choices.
    pub fn dice_for_move(self, played: usize) -> Dice {
        self.dice(played as u64)
    }

    /// Dice for what is drawn before the first move: an opening, or the `nth` layout.
    pub fn dice_for_setup(self, nth: usize) -> Dice {
        // Counting down from the largest number keeps these apart from the moves' dice.
        self.dice(u64::MAX - nth as u64)
    }

    fn dice(self, purpose: u64) -> Dice {
        // An arbitrary large odd number spreads neighbouring seeds far apart.
        Dice::new(self.0.wrapping_mul(0xD6E8_FEB8_6659_FD93).wrapping_add(purpose))
    }
}
