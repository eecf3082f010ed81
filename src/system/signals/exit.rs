//! How another program ended, in words that lead to the cause.

use std::process::ExitStatus;

use crate::basics::{Locale, Phrase, Say, phrase, tr};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Exit(pub ExitStatus);

const BAD_POINTER: Phrase = phrase!("a bad pointer or array index", "指针或数组下标有误");
const DIVIDED_BY_ZERO: Phrase = phrase!("a division by zero", "除数为零");
const ABORTED: Phrase =
    phrase!("a failed assert, or memory written out of bounds", "断言失败或内存越界写入");

impl Exit {
    /// Whether the system stopped it. Any status that it chose itself is no crash.
    pub fn is_crash(self) -> bool {
        // Windows reports a crash as a status whose first hexadecimal digit is C.
        self.0.code().is_none_or(|code| code as u32 >> 28 == 0xC)
    }

    /// The system's name for the crash: a signal's on Unix, and a status on Windows.
    fn name(self) -> String {
        #[cfg(unix)]
        if let Some(number) = std::os::unix::process::ExitStatusExt::signal(&self.0) {
            let signal = nix::sys::signal::Signal::try_from(number);
            return signal.map_or(number.to_string(), |signal| signal.to_string());
        }
        format!("{:#X}", self.0.code().unwrap_or_default())
    }

    fn usual_cause(self) -> Option<Phrase> {
        Some(match self.name().as_str() {
            "SIGSEGV" | "SIGBUS" | "0xC0000005" => BAD_POINTER,
            "SIGFPE" | "0xC0000094" => DIVIDED_BY_ZERO,
            "SIGABRT" | "0xC0000374" | "0xC0000409" => ABORTED,
            "0xC00000FD" => phrase!("endless recursion or a huge array", "无限递归或局部数组过大"),
            "0xC0000135" => phrase!("a missing DLL", "缺少 DLL"),
            _ => return None,
        })
    }
}

impl Say for Exit {
    fn say(&self, locale: Locale) -> String {
        let name = self.name();
        let crash = match self.0.code() {
            Some(code) if !self.is_crash() => return tr!(locale, "status {code}", "退出码 {code}"),
            Some(_) => tr!(locale, "status {name}", "退出码 {name}"),
            None => tr!(locale, "killed by a signal, {name}", "被信号 {name} 终止"),
        };
        match self.usual_cause() {
            Some(cause) => tr!(locale, "{crash}: often {}", "{crash}，常见原因是{}", cause(locale)),
            None => crash,
        }
    }
}
