//! What the test games have shown. One game serves several checks, so each fault is filed under the
//! check that is to blame.

use crate::basics::{Locale, Outcome, Side, tr};
use crate::system::text::escape;
use crate::tools::marking::drive::TestGame;
use crate::tools::marking::judge::{CheckVerdict, ProvenFault};
use crate::tools::marking::report::Check;

/// The most lines of a program's output that a proof quotes. A Gomoku board and a few more fit.
const MOST_QUOTED_LINES: usize = 26;

#[derive(Default)]
pub(super) struct Findings {
    /// For each check that has failed, the fault with the shortest proof.
    faults: Vec<(Check, ProvenFault)>,
    /// How many typed moves have appeared on a board.
    pub moves_shown: usize,
    pub computer_moves: usize,
    /// Who passed, for each pass.
    pub passers: Vec<Side>,
    /// The result of each game whose end was judged.
    pub outcomes: Vec<Outcome>,
    /// The program has hung at a move. Each hang takes long, so no further game is played.
    pub has_hung: bool,
}

impl Findings {
    pub fn add_fault(&mut self, check: Check, fault: ProvenFault) {
        match self.faults.iter_mut().find(|known| known.0 == check) {
            Some(known) if fault.typed.len() < known.1.typed.len() => known.1 = fault,
            Some(_) => {}
            None => self.faults.push((check, fault)),
        }
    }

    pub fn replace_fault(&mut self, check: Check, fault: ProvenFault) {
        self.faults.retain(|known| known.0 != check);
        self.faults.push((check, fault));
    }

    pub fn fault(&self, check: Check) -> Option<&ProvenFault> {
        let (_, fault) = self.faults.iter().find(|known| known.0 == check)?;
        Some(fault)
    }

    /// The check's fault if it has one, and `otherwise` if not.
    pub fn verdict_or(&self, check: Check, otherwise: CheckVerdict) -> CheckVerdict {
        match self.fault(check) {
            Some(fault) => CheckVerdict::Fail(fault.clone()),
            None => otherwise,
        }
    }

    /// Takes over what was found in a `part` of the program that has a check of its own: a second
    /// game, or Gomoku's game against the computer. A fault of one of the `spared` checks that only
    /// this part has is filed under `part`, so that it does not erase what the rest has earned.
    pub fn add_part(&mut self, found: Findings, part: Check, spared: &[Check]) {
        for (check, fault) in found.faults {
            if !spared.contains(&check) {
                self.add_fault(check, fault);
            } else if self.fault(check).is_none() {
                self.add_fault(part, fault);
            }
        }
        self.computer_moves += found.computer_moves;
        self.outcomes.extend(found.outcomes);
    }
}

/// A fault whose proof is the end of what the program has just printed.
pub(super) fn fault_with_output(game: &TestGame, cause: String, locale: Locale) -> ProvenFault {
    let mut lines = Vec::new();
    for page in game.answer_pages() {
        lines.extend(page.text());
    }
    fault_quoting(&game.run.typed, &lines, cause, locale)
}

/// A fault whose proof is the last of the `lines` that came after what was `typed`.
pub(super) fn fault_quoting(
    typed: &[String],
    lines: &[String],
    cause: String,
    locale: Locale,
) -> ProvenFault {
    let lines: Vec<&String> = lines.iter().filter(|line| !line.trim().is_empty()).collect();
    let mut quoted = Vec::new();
    if lines.is_empty() {
        quoted.push(tr!(locale, "Printed: nothing", "实际输出：无"));
    } else {
        quoted.push(tr!(locale, "Printed:", "实际输出："));
    }
    for line in &lines[lines.len().saturating_sub(MOST_QUOTED_LINES)..] {
        quoted.push(format!("  {}", escape(line)));
    }
    ProvenFault { cause, typed: typed.to_vec(), boards: quoted, last_line: String::new() }
}
