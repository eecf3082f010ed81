//! Building a hand-in from a private copy, as the student's own tools on Windows would.

mod c_compiler;
mod c_repairs;
mod c_source;
mod data_files;
mod java;
mod project;
mod python;
mod tool;

use std::path::{Path, PathBuf};

pub(super) use c_source::BuildVariant;
pub(super) use data_files::DataFiles;
use project::Project;
pub(super) use tool::BuiltProgram;

use super::build_error::BuildError;
use super::source_language::SourceLanguage;

/// Builds a program in the empty `folder`. `root` holds one student's files and nobody else's, and
/// `sources` are those of them that make the program, with the one that holds `main` first.
pub(super) fn build(
    language: SourceLanguage,
    root: &Path,
    sources: &[PathBuf],
    folder: &Path,
    variant: BuildVariant,
) -> Result<(BuiltProgram, DataFiles), BuildError> {
    let project = Project::copy(root, sources, folder)?;
    let program = match language {
        SourceLanguage::C | SourceLanguage::CPlusPlus => c_compiler::build(&project, variant)?,
        SourceLanguage::Java => java::build(&project)?,
        SourceLanguage::Python => python::build(&project)?,
    };
    Ok((program, DataFiles::of(&project)))
}
