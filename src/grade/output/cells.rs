//! CSV files that people open in spreadsheets, and that others' programs read back.

use std::ops::Range;

use crate::base::text::printable;

/// A CSV file with the place of each cell, so that one can be changed and every other byte kept.
/// The `csv` crate gives only the places of rows.
pub struct Table<'a> {
    bytes: &'a [u8],
    pub separator: u8,
    pub rows: Vec<Vec<Range<usize>>>,
}

impl<'a> Table<'a> {
    /// The separator is whichever of `,` `;` and tab gives the first row the most cells.
    pub fn read(bytes: &'a [u8]) -> Self {
        let start = if bytes.starts_with("\u{feff}".as_bytes()) { 3 } else { 0 };
        let width = |separator: &u8| row_at(bytes, start, *separator).len();
        let separator = [b'\t', b';', b','].into_iter().max_by_key(width).unwrap_or(b',');
        let (mut rows, mut at) = (Vec::new(), start);
        while at < bytes.len() {
            let row = row_at(bytes, at, separator);
            at = row[row.len() - 1].end + 1;
            if row.iter().any(|cell| !cell.is_empty()) {
                rows.push(row);
            }
        }
        Self { bytes, separator, rows }
    }

    /// A cell without its quotes. One that a short row lacks is empty.
    pub fn text(&self, row: usize, column: usize) -> String {
        let Some(cell) = self.rows.get(row).and_then(|row| row.get(column)) else { return String::new() };
        let raw = &self.bytes[cell.clone()];
        let text = str::from_utf8(raw).map_or_else(|_| encoding_rs::WINDOWS_1252.decode(raw).0, Into::into);
        match text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
            Some(inside) => inside.replace("\"\"", "\"").trim().to_string(),
            None => text.trim().to_string(),
        }
    }

    pub fn row(&self, row: usize) -> Vec<String> {
        (0..self.rows.get(row).map_or(0, Vec::len)).map(|column| self.text(row, column)).collect()
    }

    /// The file with numbers put into one column. `numbers` go by row, and in that order.
    pub fn with_numbers(&self, column: usize, numbers: &[(usize, String)]) -> Vec<u8> {
        let (mut changed, mut at) = (Vec::new(), 0);
        for (row, number) in numbers {
            let cells = &self.rows[*row];
            let end = cells[cells.len() - 1].end;
            let cell = cells.get(column).cloned().unwrap_or(end..end);
            changed.extend(&self.bytes[at..cell.start]);
            changed.extend((cells.len()..=column).map(|_| self.separator));
            let is_quoted = self.bytes[cell.clone()].starts_with(b"\"")
                || number.bytes().any(|byte| byte == self.separator);
            let quote = if is_quoted { "\"" } else { "" };
            changed.extend(format!("{quote}{number}{quote}").bytes());
            at = cell.end;
        }
        [&changed, &self.bytes[at..]].concat()
    }
}

fn row_at(bytes: &[u8], first: usize, separator: u8) -> Vec<Range<usize>> {
    let (mut cells, mut start, mut in_quotes) = (Vec::new(), first, false);
    for at in first..=bytes.len() {
        match bytes.get(at) {
            Some(b'"') if bytes[start] == b'"' => in_quotes = !in_quotes,
            Some(_) if in_quotes => {}
            Some(&byte) if byte == separator => cells.push(std::mem::replace(&mut start, at + 1)..at),
            Some(b'\r' | b'\n') | None => {
                cells.push(start..at);
                break;
            }
            Some(_) => {}
        }
    }
    cells
}

/// Text that a spreadsheet will not take for a formula, also where it splits cells at `;`.
pub fn guarded(text: &str) -> String {
    let guarded = |part: &str| {
        let bare = part.trim_start_matches(|c: char| c.is_whitespace() || c == '"');
        let is_formula = bare.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
        format!("{}{part}", if is_formula { "'" } else { "" })
    };
    printable(text).split_inclusive(';').map(guarded).collect()
}

pub fn write(separator: u8, rows: &[Vec<String>]) -> Vec<u8> {
    let mut builder = csv::WriterBuilder::new();
    builder.terminator(csv::Terminator::CRLF).delimiter(separator).flexible(true);
    // The byte-order mark is how Excel knows that it is UTF-8.
    let mut writer = builder.from_writer(Vec::from("\u{feff}"));
    rows.iter().for_each(|row| writer.write_record(row).expect("rows can be written to memory"));
    writer.into_inner().expect("memory can be flushed")
}

#[test]
fn changing_a_cell_keeps_every_other_byte() {
    let file = b"\xef\xbb\xbfa;\"b,c\";d\r\n\"x;\"\"\ny\";\"\";1,5\n\n\xe9\r\nlast;7;";
    let table = Table::read(file);
    assert_eq!([table.row(1), table.row(2)], [vec!["x;\"\ny", "", "1,5"], vec!["é"]]);
    let numbers = [(1, "2".to_string()), (2, "3".into()), (3, "4,5".into())];
    let wanted = b"\xef\xbb\xbfa;\"b,c\";d\r\n\"x;\"\"\ny\";\"2\";1,5\n\n\xe9;3\r\nlast;4,5;";
    assert_eq!(table.with_numbers(1, &numbers), wanted);
}
