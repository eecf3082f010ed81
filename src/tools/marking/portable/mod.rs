//! Files that let a program written for Windows build elsewhere, and any program run without
//! its pauses, and on pipes.

use std::ffi::OsString;
use std::path::Path;
use std::{fs, io};

/// Puts the C files into `folder`, and gives the compiler's arguments that use them.
pub(super) fn for_compiler(folder: &Path) -> io::Result<Vec<OsString>> {
    let for_system =
        if cfg!(windows) { include_str!("on_windows.c") } else { include_str!("portable.c") };
    let source = folder.join("portable.c");
    fs::write(&source, [include_str!("unbuffered.c"), for_system].concat())?;
    // The two files are joined because `g++` compiles only one file as C after `-x c`.
    let mut arguments = vec!["-x".into(), "c".into(), source.into()];
    if cfg!(windows) {
        arguments.push("-Wl,--wrap=__imp_Sleep,--wrap=system".into());
        return Ok(arguments);
    }
    for (name, text) in [
        ("everywhere.h", include_str!("everywhere.h")),
        ("conio.h", include_str!("conio.h")),
        ("windows.h", include_str!("windows.h")),
        ("Windows.h", include_str!("windows.h")),
        ("stdafx.h", "#include <stdio.h>\n"),
    ] {
        fs::write(folder.join(name), text)?;
    }
    // These headers are searched last, so the student's own and the system's come first.
    arguments.extend(["-idirafter".into(), folder.into()]);
    arguments.extend(["-include".into(), folder.join("everywhere.h").into()]);
    Ok(arguments)
}

/// Puts `sitecustomize.py` into `folder`. Python loads it if that folder is in `PYTHONPATH`.
pub(super) fn for_python(folder: &Path) -> io::Result<()> {
    fs::write(folder.join("sitecustomize.py"), include_str!("sitecustomize.py"))
}
