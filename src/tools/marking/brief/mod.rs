//! `--brief`: holding a program to every sentence of the course's brief.
