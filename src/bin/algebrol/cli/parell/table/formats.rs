//! A table as text, CSV, Markdown, LaTeX and SVG.

use std::ops::Range;

use algebrol::parell::{Cell, Table, Value};
use console::{Style, Term};

use crate::cli::parell::svg::{self, Svg};
use crate::cli::parell::words;
use crate::export::latex;

/// A drawn cell lists no more takes, or runs of takes, than this.
const MAX_PARTS: usize = 6;
/// The width of text that does not go to a terminal, in characters.
const PLAIN_WIDTH: usize = 120;
const MARKDOWN_COLUMNS: usize = 30;
/// In characters, with the room between cells. It fits the text of an article.
const LATEX_WIDTH: usize = 62;
/// Fits the width of a sheet of paper on its side.
const SVG_WIDTH: usize = 1000;
const SVG_CELL: usize = 40;
const CORNER: &str = "pile";

/// A table and how to present it.
pub struct Page {
    pub table: Table,
    pub title: String,
    pub is_blank: bool,
}

/// How a cell stands out.
#[derive(Clone, Copy, PartialEq)]
enum Shade {
    Heading,
    Impossible,
    Plain,
    Drawn,
    Lost,
}

/// The heading row and then the table's rows, each with its name first.
type Grid = Vec<Vec<(String, Shade)>>;

impl Page {
    fn grid(&self, impossible: &str, label: impl Fn(&Cell) -> String) -> Grid {
        let heading = |name: &str| (name.to_owned(), Shade::Heading);
        let entry = |cell: &Option<Cell>| match cell {
            None => (impossible.to_owned(), Shade::Impossible),
            Some(_) if self.is_blank => (String::new(), Shade::Plain),
            Some(cell) => match cell.value {
                Value::Won => (label(cell), Shade::Plain),
                Value::Drawn => (label(cell), Shade::Drawn),
                Value::Lost => ("x".to_owned(), Shade::Lost),
            },
        };
        let piles = self.table.piles.iter().map(|pile| heading(&pile.to_string()));
        let mut grid = vec![[heading(CORNER)].into_iter().chain(piles).collect()];
        for row in &self.table.rows {
            grid.push([heading(row.name)].into_iter().chain(row.cells.iter().map(entry)).collect());
        }
        grid
    }

    /// What the rows and the marks mean.
    fn legend(&self) -> Vec<String> {
        let mut lines: Vec<_> =
            self.table.rows.iter().map(|row| format!("{}: {}", row.name, row.meaning)).collect();
        let cells = || self.table.rows.iter().flat_map(|row| &row.cells).flatten();
        lines.push(if self.is_blank {
            "Write a winning take in each cell, or x if the mover loses".to_owned()
        } else {
            "A cell lists the winning takes; x: the mover loses".to_owned()
        });
        if cells().any(|cell| cell.value == Value::Drawn) {
            lines.push("=: a draw, with the takes that keep it".to_owned());
        }
        if cells().any(|cell| cell.value == Value::Won && cell.takes.is_empty()) {
            lines.push("w: the game is over, and the mover has won".to_owned());
        }
        lines
    }

    /// The grid's columns, apart from the names, cut into stretches of `count`.
    fn bands(&self, count: usize) -> impl Iterator<Item = Range<usize>> {
        let (end, count) = (self.table.piles.len() + 1, count.max(1));
        (1..end).step_by(count).map(move |first| first..end.min(first + count))
    }

    pub fn text(&self) -> String {
        let grid = self.grid("-", short_label);
        let width = widest(&grid).max(2);
        let room = Term::stdout().size_checked().map_or(PLAIN_WIDTH, |(_, width)| width.into());
        let mut text = format!("{}\n", self.title);
        for band in self.bands(room.saturating_sub(CORNER.len() + 1) / (width + 2)) {
            for row in &grid {
                text += &format!("\n{:1$} ", row[0].0, CORNER.len());
                for (label, shade) in &row[band.clone()] {
                    let label = if label.is_empty() { "_".repeat(width) } else { label.clone() };
                    text += &shade.style().apply_to(format!(" {label:>width$} ")).to_string();
                }
                text.truncate(text.trim_end().len());
            }
            text.push('\n');
        }
        format!("{text}\n{}", self.legend().join("\n"))
    }

    pub fn csv(&self) -> csv::Result<String> {
        let mut bytes = Vec::new();
        let mut writer = csv::Writer::from_writer(&mut bytes);
        for row in self.grid("n/a", spreadsheet_label) {
            writer.write_record(row.iter().map(|(label, _)| label))?;
        }
        writer.flush()?;
        drop(writer);
        Ok(String::from_utf8_lossy(&bytes).trim_end().to_owned())
    }

    pub fn markdown(&self) -> String {
        let grid = self.grid("-", short_label);
        let mut text = format!("{}\n", self.title);
        for band in self.bands(MARKDOWN_COLUMNS) {
            for (index, row) in grid.iter().enumerate() {
                text += &format!("\n| {} |", row[0].0);
                for (label, shade) in &row[band.clone()] {
                    let stress = if *shade == Shade::Lost { "**" } else { "" };
                    text += &format!(" {stress}{label}{stress} |");
                }
                if index == 0 {
                    text += &format!("\n|---|{}", ":-:|".repeat(band.len()));
                }
            }
            text.push('\n');
        }
        format!("{text}\n- {}", self.legend().join("\n- "))
    }

    pub fn latex(&self) -> String {
        let grid = self.grid("-", short_label);
        let cell = |(label, shade): &(String, Shade)| match shade {
            Shade::Lost => format!("\\textbf{{{}}}", latex::text(label)),
            _ => latex::text(label),
        };
        let mut paragraphs = vec![format!("\\noindent {}", latex::text(&self.title))];
        for band in self.bands(LATEX_WIDTH / (widest(&grid) + 3)) {
            let row = |row: &Vec<_>| row[..1].iter().chain(&row[band.clone()]).map(cell).collect();
            let rows: Vec<Vec<String>> = grid.iter().map(row).collect();
            let columns = format!("|l|{}", "c|".repeat(band.len()));
            paragraphs.push(latex::tabular(&columns, &rows[0], &rows[1..]));
        }
        let legend = latex::text(&self.legend().join(". "));
        paragraphs.push(format!("\\medskip\\noindent {legend}."));
        paragraphs.join("\n\n")
    }

    pub fn svg(&self) -> String {
        let grid = self.grid("", short_label);
        let width = SVG_CELL.max((widest(&grid) + 2) * (svg::CHAR_WIDTH + 1));
        let mut svg = Svg::new(std::slice::from_ref(&self.title));
        for band in self.bands(SVG_WIDTH / width - 1) {
            let top = svg.bottom();
            for (index, row) in grid.iter().enumerate() {
                let cells = row[..1].iter().chain(&row[band.clone()]);
                for (column, (label, shade)) in cells.enumerate() {
                    let (x, y) = (svg::MARGIN + column * width, top + index * SVG_CELL);
                    svg.cell([x, y, width, SVG_CELL], shade.fill(), label);
                }
            }
        }
        let top = svg.bottom();
        for (index, line) in self.legend().iter().enumerate() {
            svg.text(svg::MARGIN, top + index * svg::LINE_HEIGHT + svg::LINE_HEIGHT / 2, line);
        }
        svg.finish()
    }
}

impl Shade {
    fn style(self) -> Style {
        match self {
            Shade::Heading => Style::new().bold(),
            Shade::Impossible => Style::new().dim(),
            Shade::Plain => Style::new(),
            Shade::Drawn => Style::new().yellow(),
            Shade::Lost => Style::new().black().on_green(),
        }
    }

    fn fill(self) -> &'static str {
        match self {
            Shade::Heading => "#e3ebf5",
            Shade::Impossible => "#bbb",
            Shade::Plain => "white",
            Shade::Drawn => "#fdf1c4",
            Shade::Lost => "#9fdf9f",
        }
    }
}

fn widest(grid: &Grid) -> usize {
    grid.iter().flat_map(|row| &row[1..]).map(|(label, _)| label.len()).max().unwrap_or(0)
}

/// `2`, `1/2`, `=2-4`.
fn short_label(cell: &Cell) -> String {
    let mut parts = words::runs(&cell.takes, "-");
    if parts.len() > MAX_PARTS {
        parts.truncate(MAX_PARTS - 1);
        parts.push("...".to_owned());
    }
    match cell.value {
        Value::Drawn => format!("={}", parts.join("/")),
        _ if parts.is_empty() => "w".to_owned(),
        _ => parts.join("/"),
    }
}

/// In words, because a spreadsheet reads `1/2` and `2-4` as dates, and `=2` as a formula.
fn spreadsheet_label(cell: &Cell) -> String {
    let takes = words::runs(&cell.takes, " to ").join(" or ");
    match cell.value {
        Value::Drawn => format!("draw {takes}").trim_end().to_owned(),
        _ if takes.is_empty() => "won".to_owned(),
        _ => takes,
    }
}
