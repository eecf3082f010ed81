//! The reasons that `hint`, `explain` and `review` give.
