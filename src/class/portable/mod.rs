//! Files that let a program written for Windows build elsewhere, and run without its pauses.
//! One more lets any program run on pipes.

use std::ffi::OsString;
use std::path::Path;
use std::{fs, io};

/// Puts the C files into `folder`, and gives the compiler's arguments that use them.
pub(super) fn for_compiler(folder: &Path) -> io::Result<Vec<OsString>> {
    let path = |name| folder.join(name).into();
    fs::write(folder.join("unbuffered.c"), include_str!("unbuffered.c"))?;
    let mut arguments = vec!["-x".into(), "c".into(), path("unbuffered.c")];
    if cfg!(windows) {
        return Ok(arguments);
    }
    for (name, text) in [
        ("everywhere.h", include_str!("everywhere.h")),
        ("conio.h", include_str!("conio.h")),
        ("windows.h", include_str!("windows.h")),
        ("Windows.h", include_str!("windows.h")),
        ("stdafx.h", "#include <stdio.h>\n"),
        ("portable.c", include_str!("portable.c")),
    ] {
        fs::write(folder.join(name), text)?;
    }
    let [headers, first] = ["-idirafter", "-include"].map(OsString::from);
    arguments.extend([path("portable.c"), headers, folder.into(), first, path("everywhere.h")]);
    Ok(arguments)
}

/// Puts Python's file into `folder`, which is then to be on its path.
pub(super) fn for_python(folder: &Path) -> io::Result<()> {
    fs::write(folder.join("sitecustomize.py"), include_str!("sitecustomize.py"))
}
