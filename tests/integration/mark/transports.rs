//! The few whole markings that run on every system: on pipes, and in the system's usual way.

use crate::mark::mark_student;

#[test]
fn a_right_program_on_pipes_that_prints_gbk_and_crlf() {
    mark_student("gomoku 5 gbk crlf", &["--pipes"]).passes();
}

#[test]
fn a_faulty_program_on_the_usual_terminal() {
    let marks = mark_student("gomoku 5 four-wins takes-occupied junk-floods eof-crashes", &[]);
    marks.fails(["before there are five", "occupied square", "prints without end", "crashes"]);
}
