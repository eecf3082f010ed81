//! What `expect` finds in what was printed.

use super::printed::Printed;

fn printed(text: &str) -> Printed {
    let mut printed = Printed::default();
    printed.add(text);
    printed
}

#[test]
fn only_whole_words_in_the_same_case_hold() {
    let line = printed("Computer plays 11a");
    assert!(line.holds("plays 11a") && line.holds("Computer"));
    assert!(!line.holds("1a") && !line.holds("plays 1") && !line.holds("computer"));
}

#[test]
fn a_match_may_overlap_a_false_start() {
    assert!(printed("11a 1a 1a").holds("1a 1a"));
}

#[test]
fn chinese_needs_no_spaces_and_colour_is_not_text() {
    assert!(printed("结果：白方获胜").holds("白方"));
    assert!(printed("\x1b[31mError:\x1b[0m no").holds("Error: no"));
}

#[test]
fn endless_output_keeps_its_end_in_bounded_memory() {
    let mut all = Printed::default();
    (0..300_000).for_each(|number| all.add(&format!("第 {number} 行")));
    assert!(all.holds("299999") && all.text().len() <= Printed::MOST);
}
