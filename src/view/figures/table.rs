//! Rows of cells, as aligned text or as CSV.

use crate::{
    syntax::printable,
    view::text::{padding, widest},
};

pub type Row = Vec<String>;

/// A result, before it is set out as text or in a page.
pub struct Account {
    pub title: String,
    /// Each with its alignment, as [`aligned`] takes it, and whether its first row is a heading.
    pub tables: Vec<(Vec<Row>, String, bool)>,
    pub notes: String,
}

impl Account {
    pub fn text(&self) -> String {
        let tables = self.tables.iter().map(|(rows, alignment, _)| aligned(rows, alignment));
        Vec::from_iter(
            [printable(&self.title)].into_iter().chain(tables).chain([self.notes.clone()]),
        )
        .join("\n")
    }
}

/// Columns two spaces apart. `alignment` has `<` or `>` for each; an empty row is an empty line.
pub fn aligned(rows: &[Row], alignment: &str) -> String {
    let rows: Vec<Row> =
        rows.iter().map(|row| row.iter().map(|cell| printable(cell)).collect()).collect();
    let width = |column: usize| widest(rows.iter().filter_map(|row| row.get(column)));
    let columns: Vec<(char, usize)> = alignment.chars().zip((0..).map(width)).collect();
    let line = |row: &Row| {
        let cells = row.iter().zip(&columns).map(|(cell, &(side, width))| match side {
            '>' => format!("{}{cell}  ", padding(cell, width)),
            _ => format!("{cell}{}  ", padding(cell, width)),
        });
        format!("{}\n", cells.collect::<String>().trim_end())
    };
    rows.iter().map(line).collect()
}

pub fn csv(rows: &[Row]) -> String {
    let mut writer = csv::Writer::from_writer(vec![]);
    // A spreadsheet would run a name that looks like a formula.
    let inert = |cell: &String| {
        let is_formula =
            cell.trim_start().starts_with(['=', '+', '-', '@']) && cell.parse::<f64>().is_err();
        format!("{}{}", if is_formula { "'" } else { "" }, printable(cell))
    };
    for row in rows {
        writer.write_record(row.iter().map(inert)).expect("rows of one length, written to memory");
    }
    String::from_utf8_lossy(&writer.into_inner().unwrap_or_default()).into()
}

pub fn row<const N: usize>(cells: [&str; N]) -> Row {
    cells.map(String::from).into()
}

/// An estimate's three cells of CSV, empty where there is no figure.
pub fn estimate_cells(estimate: Option<crate::analysis::Estimate>) -> [String; 3] {
    let cell = |number: f64| if number.is_finite() { number.to_string() } else { String::new() };
    estimate.map(|it| [it.mean, it.low, it.high].map(cell)).unwrap_or_default()
}
