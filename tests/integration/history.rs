//! `qipan history`, and the finished games that it lists.
