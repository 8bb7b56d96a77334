//! `results.md`: the table for a paper.

use std::io::{self, Write};

use super::table::Table;
use crate::batch::job::Job;
use crate::batch::plan::Plan;
use crate::batch::record::Finding;

pub struct Markdown<W> {
    out: W,
    table: Table,
}

impl<W: Write> Markdown<W> {
    pub fn new(mut out: W, plan: &Plan) -> io::Result<Markdown<W>> {
        let table = Table::new(plan, plan.jobs());
        let Table { notes, header, .. } = &table;
        writeln!(out, "{}\n", notes.join("\n"))?;
        writeln!(out, "| {} |\n|{}", header.join(" | "), "---|".repeat(header.len()))?;
        Ok(Markdown { out, table })
    }

    pub fn add(&mut self, job: Job, finding: &Finding) -> io::Result<()> {
        write_row(&mut self.out, self.table.add(job, finding))
    }

    pub fn finish(mut self) -> io::Result<W> {
        write_row(&mut self.out, self.table.finish())?;
        Ok(self.out)
    }
}

fn write_row(out: &mut impl Write, row: Option<Vec<String>>) -> io::Result<()> {
    row.map_or(Ok(()), |cells| writeln!(out, "| {} |", cells.join(" | ")))
}
