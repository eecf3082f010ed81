//! GTP and Gomocup, the protocols of Reversi and Gomoku engines.
