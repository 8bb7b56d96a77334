//! Numbered lines of text, as soon as each is complete, in bounded memory.

use std::io::{self, BufRead, BufReader, Read};

use crate::input::text;

/// The longest line that is read.
pub const MAX_LINE: usize = 1 << 20;
/// A line that has not ended by now is taken to be endless.
const ENDLESS: usize = 256 << 20;
const CHUNK: usize = 64 << 10;

/// How a zip archive starts, as `.xlsx` and `.ods` are, and how `.xls` does.
const WORKBOOKS: [&[u8]; 2] = [b"PK\x03\x04", b"\xd0\xcf\x11\xe0"];

/// A line of more than [`MAX_LINE`] bytes.
pub struct TooLong;

pub struct Lines<'a> {
    reader: BufReader<Box<dyn Read + 'a>>,
    /// The line so far, up to the limit.
    line: Vec<u8>,
    length: usize,
    number: u64,
}

impl<'a> Lines<'a> {
    pub fn new(source: impl Read + 'a) -> io::Result<Lines<'a>> {
        let text: Box<dyn Read> = Box::new(text::plain(source)?);
        let reader = BufReader::with_capacity(CHUNK, text);
        Ok(Lines { reader, line: Vec::new(), length: 0, number: 1 })
    }

    /// Waits for more input once, and gives `take` each line that it completes, with its number.
    /// A line is refused as soon as it is too long. Returns whether more may follow.
    pub fn read(
        &mut self,
        mut take: impl FnMut(u64, Result<&str, TooLong>) -> io::Result<()>,
    ) -> io::Result<bool> {
        let chunk = match self.reader.fill_buf() {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => return Ok(true),
            chunk => chunk?,
        };
        let size = chunk.len();
        let chunk = if size == 0 { b"\n" } else { chunk };
        for piece in chunk.split_inclusive(|byte| *byte == b'\n') {
            let ended = piece.strip_suffix(b"\n");
            let bytes = ended.unwrap_or(piece);
            let was_within = self.length <= MAX_LINE;
            self.length += bytes.len();
            if self.length <= MAX_LINE {
                self.line.extend_from_slice(bytes);
                if self.number == 1 {
                    refuse_binary(&self.line, bytes)?;
                }
            } else if was_within {
                take(self.number, Err(TooLong))?;
            } else if self.length > ENDLESS {
                return Err(io::Error::other(format!("line {} never ends", self.number)));
            }
            if ended.is_some() {
                if self.length <= MAX_LINE {
                    take(self.number, Ok(&text::decode(&self.line)))?;
                }
                self.line.clear();
                self.length = 0;
                self.number += 1;
            }
        }
        self.reader.consume(size);
        Ok(size > 0)
    }
}

/// Looks at the first line, which has just grown by `added`.
fn refuse_binary(line: &[u8], added: &[u8]) -> io::Result<()> {
    if WORKBOOKS.iter().any(|start| line.starts_with(start)) {
        return Err(io::Error::other("it is a workbook or an archive; save it as CSV"));
    }
    if added.contains(&0) {
        return Err(io::Error::other("it is not text; save it as CSV"));
    }
    Ok(())
}
