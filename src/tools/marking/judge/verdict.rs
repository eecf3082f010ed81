//! What a check gives back.

use super::proof::ProvenFault;

/// `pass`, `fail` or `unknown`.
#[derive(Clone, Debug)]
pub(crate) enum CheckVerdict {
    /// The text says what was tried.
    Pass(String),
    Fail(ProvenFault),
    /// The text gives the reason, and the flag that would help.
    Unknown(String),
}

/// A check's verdict, and what else was found on the way.
#[derive(Clone, Debug)]
pub(crate) struct CheckResult {
    pub verdict: CheckVerdict,
    /// What this check could not try with this program, in words that follow "Not checked:".
    pub not_checked: Vec<String>,
    /// Faults beside the one in the verdict.
    pub further_faults: Vec<ProvenFault>,
}

impl CheckResult {
    pub fn new(verdict: CheckVerdict) -> CheckResult {
        CheckResult { verdict, not_checked: Vec::new(), further_faults: Vec::new() }
    }

    pub fn is_pass(&self) -> bool {
        matches!(self.verdict, CheckVerdict::Pass(_))
    }

    /// The fault for which the check failed, if it did.
    pub fn fault(&self) -> Option<&ProvenFault> {
        match &self.verdict {
            CheckVerdict::Fail(fault) => Some(fault),
            _ => None,
        }
    }

    /// Makes the check fail, or adds to the faults for which it has failed already.
    pub fn add_fault(&mut self, fault: ProvenFault) {
        if self.fault().is_some() {
            self.further_faults.push(fault);
        } else {
            self.verdict = CheckVerdict::Fail(fault);
        }
    }
}
