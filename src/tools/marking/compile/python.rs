//! Preparing Python, which needs no compiler.

use std::ffi::OsString;

use super::project::Project;
use super::tool::BuiltProgram;
use crate::tools::marking::build_error::BuildError;
use crate::tools::marking::portable;
use crate::tools::marking::source_language::SourceLanguage;

pub(super) fn build(project: &Project) -> Result<BuiltProgram, BuildError> {
    for file in &project.code {
        project.write(&file.path, &without_encoding_line(&file.text))?;
    }
    let script = project.source_folder().join(project.main_source());
    // `-B` keeps Python from writing `__pycache__`.
    let mut arguments: Vec<OsString> = vec!["-B".into()];
    if has_relative_import(project) {
        arguments.extend(["-c".into(), portable::RUN_PACKAGE.into()]);
    }
    arguments.push(script.into());
    Ok(BuiltProgram {
        program: SourceLanguage::Python.tool()?,
        arguments,
        ..BuiltProgram::default()
    })
}

/// Whether the main script has a line such as `from .board import Board`.
fn has_relative_import(project: &Project) -> bool {
    let main = project.code.iter().find(|file| file.path == project.main_source());
    main.is_some_and(|file| file.text.lines().any(|line| line.starts_with("from .")))
}

/// Blanks a first or second line such as `# coding: gbk`, since the copy is in UTF-8.
fn without_encoding_line(script: &str) -> String {
    let mut text = String::new();
    for (index, line) in script.lines().enumerate() {
        let names_encoding =
            index < 2 && line.trim_start().starts_with('#') && line.contains("coding");
        if !names_encoding {
            text += line;
        }
        text.push('\n');
    }
    text
}
