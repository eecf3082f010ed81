//! The flags of `qipan test`.

use std::path::PathBuf;

use super::verdict::JudgingFlags;
use crate::tools::flags::{TimeoutFlag, UnconfinedFlag, both};

#[derive(clap::Args)]
#[command(mut_arg("timeout", |flag| flag.help(both(
    "The time limit for each script (default 120)",
    "每个脚本的时间上限（秒，默认 120）",
))))]
pub(crate) struct SuiteArgs {
    #[arg(required = true, value_name = "PATH")]
    #[arg(help = both("Scripts, or folders to search for .moves files", "脚本，或者要从中查找 .moves 文件的文件夹"))]
    pub paths: Vec<PathBuf>,

    #[arg(long, help = both("Write each script's transcript to its .out file", "把每个脚本的输出写入对应的 .out 文件"))]
    pub bless: bool,

    #[arg(long)]
    #[arg(help = both(
        "Fail a rejected line that nothing expects, keep each script's writing in its folder, and allow no network",
        "有意料之外被拒绝的行就判为失败，并且只允许脚本写入自己所在的文件夹，不允许联网",
    ))]
    pub strict: bool,

    #[arg(long, value_name = "COMMAND")]
    #[arg(help = both("Type the scripts at your own game, or at its source", "把脚本输入给你自己的程序（也可以是源文件）"))]
    pub program: Option<String>,

    #[command(flatten)]
    pub confinement: UnconfinedFlag,

    #[command(flatten)]
    pub timeout: TimeoutFlag,

    #[arg(long, value_name = "FILE")]
    #[arg(help = both("Write the results as JUnit XML", "把结果写成 JUnit XML 文件"))]
    pub junit: Option<PathBuf>,

    /// How `qipan test` starts itself, to run one script in a process of its own.
    #[arg(long, hide = true)]
    pub alone: bool,
}

impl SuiteArgs {
    pub(super) fn judging(&self) -> JudgingFlags {
        JudgingFlags { bless: self.bless, strict: self.strict }
    }
}
