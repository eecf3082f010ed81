//! Files that let a program written for Windows build elsewhere, and any program run without
//! its pauses, and on pipes.

use std::ffi::OsString;
use std::path::Path;
use std::{fs, io};

/// The C source that is linked into each program.
pub(super) const RUNTIME: &str = if cfg!(windows) {
    concat!(
        include_str!("runtime/unbuffered.c"),
        include_str!("runtime/seed.c"),
        include_str!("runtime/on_windows.c")
    )
} else {
    concat!(
        include_str!("runtime/common.c"),
        include_str!("runtime/unbuffered.c"),
        include_str!("runtime/seed.c"),
        include_str!("runtime/keyboard.c"),
        include_str!("runtime/screen.c"),
        include_str!("runtime/library.c"),
    )
};

/// Python that runs a script which is part of a package. The script is its first argument.
pub(super) const RUN_PACKAGE: &str = include_str!("python/run_package.py");

/// The status with which the stand-in for `getch` ends a program that wants keys after the input
/// has ended.
pub(super) const KEYBOARD_ENDED: u32 = 213;

/// What the linker needs for [`RUNTIME`].
pub(super) const LINKER_FLAGS: &[&str] = if cfg!(windows) {
    &["-Wl,--wrap=__imp_Sleep,--wrap=system,--wrap=srand", "-lwinmm"]
} else {
    &["-lm", "-ldl", "-pthread"]
};

/// Headers that Visual Studio generates, or that only old compilers have. MinGW lacks them too.
const VISUAL_STUDIO_HEADERS: [(&str, &str); 6] = [
    ("stdafx.h", "#include <stdio.h>\n#include <tchar.h>\n"),
    ("pch.h", ""),
    ("targetver.h", ""),
    ("iostream.h", "#include <iostream>\nusing namespace std;\n"),
    ("fstream.h", "#include <fstream>\n#include <iostream.h>\n"),
    ("iomanip.h", "#include <iomanip>\n#include <iostream.h>\n"),
];

/// Headers that every compiler on Windows has.
const WINDOWS_HEADERS: [(&str, &str); 16] = [
    ("everywhere.h", include_str!("include/everywhere.h")),
    ("conio.h", include_str!("include/conio.h")),
    ("direct.h", include_str!("include/direct.h")),
    ("tchar.h", include_str!("include/tchar.h")),
    ("windows.h", include_str!("include/windows.h")),
    ("io.h", "#include <direct.h>\n"),
    ("process.h", "#include <stdlib.h>\n"),
    ("mmsystem.h", "#include <windows.h>\n"),
    ("synchapi.h", "#include <windows.h>\n"),
    ("winbase.h", "#include <windows.h>\n"),
    ("wincon.h", "#include <windows.h>\n"),
    ("windef.h", "#include <windows.h>\n"),
    ("winuser.h", "#include <windows.h>\n"),
    ("dos.h", ""),
    ("sdkddkver.h", ""),
    ("crtdbg.h", ""),
];

/// Puts the headers into `folder`, and gives the compiler's arguments that use them.
pub(super) fn for_compiler(folder: &Path) -> io::Result<Vec<OsString>> {
    for (name, text) in VISUAL_STUDIO_HEADERS {
        fs::write(folder.join(name), text)?;
    }
    // This folder is searched last, so the student's own headers and the system's come first.
    let mut arguments = vec!["-idirafter".into(), folder.into()];
    if !cfg!(windows) {
        for (name, text) in WINDOWS_HEADERS {
            fs::write(folder.join(name), text)?;
        }
        arguments.extend(["-include".into(), folder.join("everywhere.h").into()]);
    }
    Ok(arguments)
}

/// Puts the Python files into `folder`. Python loads them if that folder is in `PYTHONPATH`.
pub(super) fn for_python(folder: &Path) -> io::Result<()> {
    fs::write(folder.join("qipan_windows.py"), include_str!("python/qipan_windows.py"))?;
    fs::write(folder.join("sitecustomize.py"), include_str!("python/sitecustomize.py"))
}
