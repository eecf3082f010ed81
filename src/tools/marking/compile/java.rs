//! Compiling Java.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::project::Project;
use super::tool::{BuiltProgram, run_compiler};
use crate::tools::marking::build_error::BuildError;
use crate::tools::marking::source_language::SourceLanguage;
use crate::tools::marking::tokens::{CodeToken, has_texts, join, text_before, tokenize};

/// Flags that make Java's virtual machine start quickly, stay small and write no files of its own.
const QUICK_START: [&str; 4] =
    ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:-UsePerfData", "-Xmx512m"];
const PRINTS_UTF8: [&str; 3] =
    ["-Dfile.encoding=UTF-8", "-Dstdout.encoding=UTF-8", "-Dsun.stdout.encoding=UTF-8"];

/// What a Java source declares.
#[derive(Default)]
struct JavaOutline {
    /// Empty, or a name with a dot after it.
    package: String,
    public_class: Option<String>,
    /// The class that holds `main`.
    main_class: Option<String>,
}

pub(super) fn build(project: &Project) -> Result<BuiltProgram, BuildError> {
    let javac = PathBuf::from(SourceLanguage::Java.tool()?);
    let classes = project.folder.join("classes");
    fs::create_dir(&classes).map_err(BuildError::in_scratch_folder)?;
    let mut command = Command::new(&javac);
    command.args(QUICK_START.map(|flag| format!("-J{flag}")));
    command.args(["-encoding", "UTF-8", "-proc:none", "-Xlint:fallthrough,empty,divzero"]);
    command.arg("-cp").arg(&classes).arg("-d").arg(&classes);

    let mut main_class = None;
    for source in &project.sources {
        let Some(file) = project.code.iter().find(|file| file.path == *source) else { continue };
        let mut tokens = tokenize(&file.text);
        adapt(&mut tokens);
        let outline = JavaOutline::of(&tokens);
        // javac insists that a file is named after its public class.
        let path = match &outline.public_class {
            Some(class) => source.with_file_name(format!("{class}.java")),
            None => source.with_extension("java"),
        };
        project.write(&path, &join(&tokens))?;
        command.arg(Path::new(".").join(path));
        if let (None, Some(class)) = (&main_class, outline.main_class) {
            main_class = Some(outline.package + &class);
        }
    }
    let warnings = run_compiler(&command, project)?;

    let mut arguments = Vec::from(QUICK_START.map(OsString::from));
    arguments.extend(PRINTS_UTF8.map(OsString::from));
    let main_class = main_class.ok_or(BuildError::NoMainMethod)?;
    arguments.extend(["-cp".into(), classes.into(), main_class.into()]);
    let program = javac.with_file_name("java").into();
    Ok(BuiltProgram { program, arguments, warnings, ..BuiltProgram::default() })
}

/// Takes out the pauses, and has `cmd /c cls` start a harmless command where there is no `cmd`.
fn adapt(tokens: &mut [CodeToken]) {
    for index in 0..tokens.len() {
        if has_texts(tokens, index, &[".", "sleep", "("]) {
            let owner = text_before(tokens, index);
            if owner == "Thread" || owner.ends_with("SECONDS") {
                tokens[index + 2].text = "(0 * ".into();
            }
        } else if !cfg!(windows) && has_texts(tokens, index, &["ProcessBuilder", "(", "\"cmd\""]) {
            tokens[index + 2].text = r#""printf", "\\033[H\\033[2J%.0s%.0s""#.into();
        }
    }
}

impl JavaOutline {
    fn of(tokens: &[CodeToken]) -> JavaOutline {
        let mut outline = JavaOutline::default();
        let mut depth = 0;
        let mut is_public = false;
        let mut class = None;
        for (index, token) in tokens.iter().enumerate() {
            let after = &tokens[index + 1..];
            match token.text.as_str() {
                "{" => depth += 1,
                "}" => depth -= 1,
                "package" => {
                    let name = after.iter().take_while(|token| token.text != ";");
                    outline.package = name.map(|token| token.text.as_str()).collect();
                    outline.package.push('.');
                }
                "public" if depth == 0 => is_public = true,
                "class" | "interface" | "enum" | "record" if depth == 0 => {
                    class = after.first().map(|name| name.text.clone());
                    if is_public {
                        outline.public_class = class.clone();
                    }
                    is_public = false;
                }
                "void" if depth == 1 && has_texts(after, 0, &["main", "("]) => {
                    let is_better = outline.main_class.is_none() || class == outline.public_class;
                    if is_better {
                        outline.main_class = class.clone();
                    }
                }
                _ => {}
            }
        }
        outline
    }
}
