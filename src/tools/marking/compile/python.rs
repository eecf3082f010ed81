//! Preparing Python, which needs no compiler.

use super::project::Project;
use super::tool::BuiltProgram;
use crate::tools::marking::build_error::BuildError;
use crate::tools::marking::source_language::SourceLanguage;

pub(super) fn build(project: &Project) -> Result<BuiltProgram, BuildError> {
    for file in &project.code {
        project.write(&file.path, &without_encoding_line(&file.text))?;
    }
    let script = project.source_folder().join(project.main_source());
    Ok(BuiltProgram {
        program: SourceLanguage::Python.tool()?,
        // `-B` keeps Python from writing `__pycache__`.
        arguments: vec!["-B".into(), script.into()],
        ..BuiltProgram::default()
    })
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
