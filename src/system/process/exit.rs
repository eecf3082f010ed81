//! How another program ended, in words that lead to the cause.

use std::ops::Range;
use std::process::ExitStatus;

use crate::basics::{Locale, Phrase, Say, phrase, tr, words};

/// Windows reports a crash as an exit status in this range.
const WINDOWS_CRASHES: Range<u32> = 0xC000_0000..0xD000_0000;

/// How a program ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Exit {
    Status(u32),
    /// Unix killed the program with the signal of this number.
    #[cfg_attr(not(unix), allow(dead_code))]
    Signal(i32),
    /// We killed the program, because it had passed a limit of its sandbox.
    Stopped(Excess),
}

/// A limit that a program has passed. Memory and disk are in bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Excess {
    Memory(u64),
    Disk(u64),
    Processes(usize),
}

words! { Excess, locale,
    Excess::Memory(bytes) =>
        ("stopped for using over {} MiB of memory", "因占用内存超过 {} MiB 被终止", bytes >> 20),
    Excess::Disk(bytes) =>
        ("stopped for writing over {} MiB of files", "因写入文件超过 {} MiB 被终止", bytes >> 20),
    Excess::Processes(count) =>
        ("stopped for running over {} processes", "因进程超过 {} 个被终止", count),
}

impl From<ExitStatus> for Exit {
    fn from(status: ExitStatus) -> Exit {
        #[cfg(unix)]
        if let Some(number) = std::os::unix::process::ExitStatusExt::signal(&status) {
            return Exit::Signal(number);
        }
        Exit::Status(status.code().unwrap_or_default() as u32)
    }
}

impl Exit {
    pub const SUCCESS: Exit = Exit::Status(0);

    /// Whether the system stopped the program. No other status counts as a crash, because a
    /// C program with `void main` ends with whatever was left in a register.
    pub fn is_crash(self) -> bool {
        match self {
            Exit::Status(status) => WINDOWS_CRASHES.contains(&status),
            Exit::Signal(_) | Exit::Stopped(_) => true,
        }
    }

    /// The system's name for a crash, such as `SIGSEGV` or `0xC0000005`.
    fn crash_name(self) -> String {
        match self {
            Exit::Status(status) => format!("{status:#X}"),
            Exit::Signal(number) => {
                #[cfg(unix)]
                if let Ok(signal) = nix::sys::signal::Signal::try_from(number) {
                    return signal.to_string();
                }
                number.to_string()
            }
            Exit::Stopped(_) => String::new(),
        }
    }
}

/// The mistake that most often lies behind the crash of this name.
fn usual_cause(crash_name: &str) -> Option<Phrase> {
    let cause = match crash_name {
        "SIGSEGV" | "SIGBUS" | "0xC0000005" => {
            phrase!("a bad pointer or array index", "指针或数组下标有误")
        }
        "SIGFPE" | "0xC0000094" => phrase!("a division by zero", "除数为零"),
        "SIGABRT" | "0xC0000374" | "0xC0000409" => {
            phrase!("a failed assert, or memory written out of bounds", "断言失败或内存越界写入")
        }
        "0xC00000FD" => phrase!("endless recursion or a huge array", "无限递归或局部数组过大"),
        "0xC0000135" => phrase!("a missing DLL", "缺少 DLL"),
        _ => return None,
    };
    Some(cause)
}

impl Say for Exit {
    fn say(&self, locale: Locale) -> String {
        let name = self.crash_name();
        let crash = match *self {
            Exit::Status(status) if !self.is_crash() => {
                // A program on Windows that returns -1 has the status 0xFFFFFFFF.
                return tr!(locale, "status {}", "退出码 {}", status as i32);
            }
            Exit::Status(_) => tr!(locale, "status {name}", "退出码 {name}"),
            Exit::Signal(_) => tr!(locale, "killed by a signal, {name}", "被信号 {name} 终止"),
            Exit::Stopped(excess) => excess.say(locale),
        };
        match usual_cause(&name) {
            Some(cause) => tr!(locale, "{crash}: often {}", "{crash}，常见原因是{}", cause(locale)),
            None => crash,
        }
    }
}
