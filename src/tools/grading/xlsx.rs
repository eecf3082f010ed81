//! Reading the cells of an `.xlsx` file, whichever spreadsheet has saved it.
//!
//! The file is a zip of XML parts. `workbook.xml` names the sheets, `workbook.xml.rels` says which
//! part holds each, and `sharedStrings.xml` holds the texts, to which the cells refer by number.

use std::collections::BTreeMap;
use std::io::{self, Cursor, Read};

use roxmltree::{Document, Node};
use zip::ZipArchive;

/// The most bytes that are unpacked of one part.
const LARGEST_PART: u64 = 64 << 20;

/// The texts of a row's cells, by the letters of their columns. A formula gives its last value.
pub(super) type XlsxRow = BTreeMap<String, String>;

pub(super) struct XlsxFile(ZipArchive<Cursor<Vec<u8>>>);

impl XlsxFile {
    pub fn open(bytes: Vec<u8>) -> Option<XlsxFile> {
        ZipArchive::new(Cursor::new(bytes)).ok().map(XlsxFile)
    }

    /// The rows of the sheet with this name. `None` means that there is none, or that it is damaged.
    pub fn sheet(&mut self, name: &str) -> Option<Vec<XlsxRow>> {
        let texts = self.shared_texts()?;
        let path = self.path_of_sheet(name)?;
        let xml = self.part(&path)?;
        let sheet = Document::parse(&xml).ok()?;

        let mut rows = Vec::new();
        for row in elements(sheet.root(), "row") {
            let mut cells = XlsxRow::new();
            for cell in elements(row, "c") {
                // The attribute `r` is the cell's name, such as `D3`.
                let column = cell.attribute("r")?.trim_end_matches(|c: char| c.is_ascii_digit());
                cells.insert(column.to_owned(), cell_text(cell, &texts)?);
            }
            rows.push(cells);
        }
        Some(rows)
    }

    fn part(&mut self, path: &str) -> Option<String> {
        io::read_to_string(self.0.by_name(path).ok()?.take(LARGEST_PART)).ok()
    }

    fn shared_texts(&mut self) -> Option<Vec<String>> {
        // A file may keep its texts in the cells themselves.
        let Some(xml) = self.part("xl/sharedStrings.xml") else { return Some(Vec::new()) };
        let list = Document::parse(&xml).ok()?;
        Some(elements(list.root(), "si").map(joined_text).collect())
    }

    fn path_of_sheet(&mut self, name: &str) -> Option<String> {
        let xml = self.part("xl/workbook.xml")?;
        let workbook = Document::parse(&xml).ok()?;
        let sheet =
            elements(workbook.root(), "sheet").find(|it| it.attribute("name") == Some(name))?;
        let id = sheet.attributes().find(|attribute| attribute.name() == "id")?.value();

        let xml = self.part("xl/_rels/workbook.xml.rels")?;
        let links = Document::parse(&xml).ok()?;
        let link =
            elements(links.root(), "Relationship").find(|it| it.attribute("Id") == Some(id))?;
        let target = link.attribute("Target")?;
        match target.strip_prefix('/') {
            Some(from_root) => Some(from_root.to_owned()),
            None => Some(format!("xl/{target}")),
        }
    }
}

/// The elements with this tag anywhere under `parent`.
fn elements<'a, 'xml>(
    parent: Node<'a, 'xml>,
    tag: &'static str,
) -> impl Iterator<Item = Node<'a, 'xml>> {
    parent.descendants().filter(move |node| node.has_tag_name(tag))
}

/// The attribute `t` is the cell's type, and the element `v` its value.
fn cell_text(cell: Node, shared_texts: &[String]) -> Option<String> {
    let value = match elements(cell, "v").next() {
        Some(element) => element.text().unwrap_or_default(),
        None => return Some(joined_text(cell)),
    };
    if cell.attribute("t") == Some("s") {
        let index: usize = value.parse().ok()?;
        return shared_texts.get(index).cloned();
    }
    Some(value.to_owned())
}

/// A text is stored in several pieces if it has several fonts.
fn joined_text(holder: Node) -> String {
    let mut text = String::new();
    for piece in elements(holder, "t") {
        text += piece.text().unwrap_or_default();
    }
    text
}
