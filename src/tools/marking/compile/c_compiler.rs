//! Compiling C and C++. A hand-in does not say which compiler it was written for, so the dialects
//! of Visual Studio, Dev-C++ and Visual C++ 6 are tried in turn.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;
use std::{env, fs};

use super::c_repairs::{self, WINDOWS_MACRO};
use super::c_source::{self, BuildVariant, StringEncoding};
use super::project::{DecodedSource, Project};
use super::tool::{BuiltProgram, run_compiler};
use crate::tools::marking::build_error::BuildError;
use crate::tools::marking::portable;
use crate::tools::marking::source_language::{SourceLanguage, is_header};
use crate::tools::marking::tokens::{CodeToken, join};

/// One way to read a program.
struct CDialect {
    /// `-std`, and what goes with it.
    flags: &'static str,
    /// The first GCC that has this standard. Dev-C++ comes with 4.9.
    oldest_gcc: u32,
    takes_windows_branches: bool,
    has_wide_loop_scopes: bool,
}

impl CDialect {
    const fn new(flags: &'static str, oldest_gcc: u32) -> CDialect {
        CDialect { flags, oldest_gcc, takes_windows_branches: false, has_wide_loop_scopes: false }
    }

    const fn for_windows(flags: &'static str) -> CDialect {
        CDialect { takes_windows_branches: true, ..CDialect::new(flags, 0) }
    }
}

const C_DIALECTS: [CDialect; 3] = [
    CDialect::new("-std=gnu11", 0),
    CDialect::for_windows("-std=gnu11 -fgnu89-inline"),
    CDialect::new("-std=gnu2x -include stdbool.h -include iso646.h", 9),
];

/// C++20, with the containers that Visual Studio's and Xcode's other headers bring with them.
const NEWEST_CPP: &str = "-std=gnu++2a -include array -include vector -include sstream";

const CPP_DIALECTS: [CDialect; 5] = [
    CDialect::new("-std=gnu++17", 7),
    CDialect::for_windows("-std=gnu++14"),
    CDialect { takes_windows_branches: true, ..CDialect::new(NEWEST_CPP, 8) },
    CDialect::for_windows("-std=gnu++98"),
    CDialect { has_wide_loop_scopes: true, ..CDialect::for_windows("-std=gnu++98") },
];

/// Flags for every compiler. They allow a variable to be defined in a header, keep the student's
/// names from replacing a library's own, and leave out run-time checks that MinGW does not make.
const COMMON_FLAGS: &str = "-Wall -Wno-unused-variable -Wno-unused-function -Wno-unknown-pragmas \
    -Wno-sign-compare -fcommon \
    -fvisibility=hidden -fsigned-char -fno-stack-protector -U_FORTIFY_SOURCE -D_GLIBCXX_NO_ASSERTIONS";

/// These keep the optimiser from relying on the two rules that students most often break.
const OPTIMISING_FLAGS: &str = "-O2 -fno-strict-aliasing -fwrapv";

/// Clang's flags for what `-fpermissive` does in GCC, and for a missing `return` that does not trap.
const CLANG_FLAGS: &str = "-fno-caret-diagnostics -fno-strict-return -Wno-unknown-warning-option \
    -Wno-error=implicit-function-declaration -Wno-error=implicit-int -Wno-error=int-conversion \
    -Wno-error=incompatible-function-pointer-types -Wno-error=return-type \
    -Wno-error=return-mismatch -Wno-error=address-of-temporary -Wno-error=non-pod-varargs \
    -Wno-c++11-narrowing -Wno-register -Wno-reserved-user-defined-literal \
    -Wno-invalid-source-encoding -Wno-deprecated-non-prototype";

/// What `<iostream>` brings with it on Windows, and so what students forget to include.
const IMPLIED_CPP_HEADERS: &str =
    "cstdlib cstring cctype cmath ctime climits string limits algorithm";

struct CCompiler {
    program: OsString,
    language: SourceLanguage,
    /// The major version of GCC, or `None` for Clang.
    gcc_version: Option<u32>,
    /// `portable::RUNTIME`, compiled.
    runtime_object: Vec<u8>,
}

/// How the compiler is run on one try.
struct CompilerSettings<'a> {
    dialect: &'a CDialect,
    /// An earlier dialect has failed.
    is_retry: bool,
    optimisation: &'static str,
}

/// A source or header, ready for the repairs of each dialect.
struct AdaptedFile<'a> {
    path: &'a Path,
    tokens: Vec<CodeToken>,
}

pub(super) fn build(project: &Project, variant: BuildVariant) -> Result<BuiltProgram, BuildError> {
    let encoding = string_encoding(project, variant.was_converted);
    let may_be_converted = encoding != string_encoding(project, true);
    let built = try_dialects(project, encoding, variant);
    // Strings that are too long for their arrays were measured in GBK.
    let messages = match &built {
        Ok(program) => &program.warnings,
        Err(BuildError::Compile(errors)) => errors,
        Err(_) => return built,
    };
    if may_be_converted && messages.contains("initializer-string") {
        return try_dialects(project, StringEncoding::Gbk, variant);
    }
    Ok(BuiltProgram { may_be_converted, ..built? })
}

fn string_encoding(project: &Project, was_converted: bool) -> StringEncoding {
    let is_used =
        |file: &&DecodedSource| is_header(&file.path) || project.sources.contains(&file.path);
    let used: Vec<&DecodedSource> = project.code.iter().filter(is_used).collect();
    StringEncoding::of(&used, was_converted)
}

fn try_dialects(
    project: &Project,
    encoding: StringEncoding,
    variant: BuildVariant,
) -> Result<BuiltProgram, BuildError> {
    let is_c = |path: &PathBuf| SourceLanguage::of(path) == Some(SourceLanguage::C);
    let (language, dialects) = if project.sources.iter().all(is_c) {
        (SourceLanguage::C, C_DIALECTS.as_slice())
    } else {
        (SourceLanguage::CPlusPlus, CPP_DIALECTS.as_slice())
    };
    let compiler = CCompiler::of(language, project)?;
    let optimisation = if variant.is_optimised { OPTIMISING_FLAGS } else { "-O0" };
    let mut files = Vec::new();
    for file in &project.code {
        let mut tokens = c_source::adapt(file, project, encoding);
        if let Some(value) = variant.missing_return {
            c_source::add_returns(&mut tokens, value);
        }
        files.push(AdaptedFile { path: &file.path, tokens });
    }

    // The dialect with the fewest errors is likeliest to be the student's own.
    let mut fewest_errors: Option<String> = None;
    let mut renamed = BTreeSet::new();
    for dialect in dialects {
        if compiler.gcc_version.is_some_and(|version| version < dialect.oldest_gcc) {
            continue;
        }
        let settings =
            CompilerSettings { dialect, is_retry: fewest_errors.is_some(), optimisation };
        match compiler.try_dialect(project, &files, &settings, &mut renamed) {
            Err(BuildError::Compile(errors)) if !is_out_of_room(&errors) => {
                if fewest_errors.as_ref().is_none_or(|best| badness(&errors) < badness(best)) {
                    fewest_errors = Some(errors);
                }
            }
            result => {
                let prints_gbk = encoding == StringEncoding::Gbk;
                return Ok(BuiltProgram { prints_gbk, ..result? });
            }
        }
    }
    Err(BuildError::Compile(without_warnings(&fewest_errors.unwrap_or_default())))
}

/// Whether the compiler has run into a limit, as it would in any other dialect.
fn is_out_of_room(errors: &str) -> bool {
    ["out of memory", "memory exhausted", "limit exceeded", "Killed"]
        .iter()
        .any(|words| errors.contains(words))
}

/// How far a program is from compiling. A fatal error, such as a missing header, hides all others.
fn badness(errors: &str) -> (bool, usize) {
    (errors.contains("fatal error:"), errors.matches("error:").count())
}

/// Only the first lines of the messages are shown, and warnings must not crowd out the errors.
fn without_warnings(messages: &str) -> String {
    let mut kept = String::new();
    for line in messages.lines() {
        if !line.contains("warning:") && !line.contains("note:") {
            kept += line;
            kept.push('\n');
        }
    }
    kept
}

impl CCompiler {
    /// The compiler of a language. It is examined only once for a whole class.
    fn of(language: SourceLanguage, project: &Project) -> Result<&'static CCompiler, BuildError> {
        static FOR_C: OnceLock<CCompiler> = OnceLock::new();
        static FOR_CPP: OnceLock<CCompiler> = OnceLock::new();
        let cache = if language == SourceLanguage::C { &FOR_C } else { &FOR_CPP };
        if let Some(compiler) = cache.get() {
            return Ok(compiler);
        }
        let compiler = CCompiler::examine(language, project)?;
        Ok(cache.get_or_init(|| compiler))
    }

    /// Asks the compiler for its version, and has it compile the runtime.
    fn examine(language: SourceLanguage, project: &Project) -> Result<CCompiler, BuildError> {
        let program = language.tool()?;
        let mut command = Command::new(&program);
        command.args(["-dM", "-E", "-x", "c", "-"]);
        let macros = run_compiler(&command, project)?;
        let version = macros.lines().find_map(|line| line.strip_prefix("#define __GNUC__ "));
        let is_clang = macros.contains("__clang__");
        let gcc_version = if is_clang { None } else { version.and_then(|text| text.parse().ok()) };

        let source = project.folder.join("runtime.c");
        let object = project.folder.join("runtime.o");
        fs::write(&source, portable::RUNTIME).map_err(BuildError::in_scratch_folder)?;
        let mut command = Command::new(&program);
        command.args(["-w", "-c", "-x", "c", "-std=gnu11", "../runtime.c", "-o", "../runtime.o"]);
        run_compiler(&command, project)?;
        let runtime_object = fs::read(object).map_err(BuildError::in_scratch_folder)?;
        Ok(CCompiler { program, language, gcc_version, runtime_object })
    }

    /// Compiles in one dialect. If names clash with the system's, it renames them and tries again.
    /// Where that helps, they are added to the names that are `renamed` in later dialects too.
    fn try_dialect(
        &self,
        project: &Project,
        files: &[AdaptedFile],
        settings: &CompilerSettings,
        renamed: &mut BTreeSet<String>,
    ) -> Result<BuiltProgram, BuildError> {
        let dialect = settings.dialect;
        self.write_sources(project, files, dialect, renamed)?;
        let errors = match self.compile(project, settings) {
            Err(BuildError::Compile(errors)) => errors,
            result => return result,
        };
        let mut clashes = c_repairs::clashing_names(&errors);
        if clashes.is_empty() {
            return Err(BuildError::Compile(errors));
        }

        clashes.extend(renamed.iter().cloned());
        self.write_sources(project, files, dialect, &clashes)?;
        let later_errors = match self.compile(project, settings) {
            Err(BuildError::Compile(errors)) => errors,
            result => return result,
        };
        // If a name still clashes, both meanings are the student's own.
        let still_clashes = !c_repairs::clashing_names(&later_errors).is_empty();
        if still_clashes || badness(&later_errors) >= badness(&errors) {
            return Err(BuildError::Compile(errors));
        }
        *renamed = clashes;
        Err(BuildError::Compile(later_errors))
    }

    fn write_sources(
        &self,
        project: &Project,
        files: &[AdaptedFile],
        dialect: &CDialect,
        clashes: &BTreeSet<String>,
    ) -> Result<(), BuildError> {
        for file in files {
            let mut tokens = file.tokens.clone();
            c_repairs::rename(&mut tokens, clashes);
            if self.language == SourceLanguage::C {
                c_repairs::declare_early(&mut tokens, clashes);
            }
            if dialect.takes_windows_branches && !cfg!(windows) {
                c_repairs::take_windows_branches(&mut tokens);
            }
            if dialect.has_wide_loop_scopes {
                c_repairs::widen_loop_scopes(&mut tokens);
            }
            project.write(file.path, &join(&tokens))?;
        }
        Ok(())
    }

    /// Runs the compiler once.
    fn compile(
        &self,
        project: &Project,
        settings: &CompilerSettings,
    ) -> Result<BuiltProgram, BuildError> {
        let CompilerSettings { dialect, is_retry, optimisation } = *settings;
        let failed = BuildError::in_scratch_folder;
        let is_cpp = self.language == SourceLanguage::CPlusPlus;
        let mut command = Command::new(&self.program);
        command.args(COMMON_FLAGS.split_whitespace()).args(self.lenient_flags());
        command.args(dialect.flags.split_whitespace()).arg(format!("-D{WINDOWS_MACRO}"));
        command.args(optimisation.split_whitespace());
        if is_cpp && is_retry {
            for header in IMPLIED_CPP_HEADERS.split_whitespace() {
                command.args(["-include", header]);
            }
            command.arg("-fms-extensions");
        }

        let headers = project.code.iter().filter(|file| is_header(&file.path));
        let own_folders: BTreeSet<&Path> = headers.filter_map(|file| file.path.parent()).collect();
        for folder in own_folders {
            command.arg("-idirafter").arg(Path::new(".").join(folder));
        }
        let stand_ins = project.folder.join("include");
        fs::create_dir_all(&stand_ins).map_err(failed)?;
        command.args(portable::for_compiler(&stand_ins).map_err(failed)?);

        command.args(["-x", if is_cpp { "c++" } else { "c" }]);
        for source in &project.sources {
            // `./` keeps a name that starts with a dash from being read as a flag.
            command.arg(Path::new(".").join(source));
        }
        fs::write(project.folder.join("runtime.o"), &self.runtime_object).map_err(failed)?;
        command.args(["-x", "none", "../runtime.o"]).args(portable::LINKER_FLAGS);
        let name = format!("program{}", env::consts::EXE_SUFFIX);
        command.arg("-o").arg(Path::new("..").join(&name));

        let warnings = run_compiler(&command, project)?;
        let program = project.folder.join(name).into();
        Ok(BuiltProgram { program, warnings, ..BuiltProgram::default() })
    }

    /// The flags that make this compiler accept what older ones did.
    fn lenient_flags(&self) -> Vec<&'static str> {
        let Some(version) = self.gcc_version else {
            return CLANG_FLAGS.split_whitespace().collect();
        };
        let mut flags = vec!["-fno-diagnostics-show-caret"];
        if self.language == SourceLanguage::CPlusPlus {
            flags.extend(["-fpermissive", "-Wno-narrowing"]);
        } else if version >= 14 {
            flags.push("-fpermissive");
        }
        // Without this, a C++ function that lacks its `return` stops the program.
        if version >= 13 {
            flags.push("-fno-unreachable-traps");
        }
        flags
    }
}
