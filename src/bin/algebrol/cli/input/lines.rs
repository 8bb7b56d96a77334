//! Lines of text from bytes, whatever their encoding and line ends, in bounded memory.

use std::borrow::Cow;
use std::io::{self, BufRead, BufReader, Read};

use encoding_rs::{UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;

/// The longest line that is read.
const MAX_LINE: usize = 1 << 20;
/// A line that has not ended by now is taken to be endless.
const ENDLESS: usize = 256 << 20;
const CHUNK: usize = 64 << 10;

/// A line of more than 1 MiB.
pub struct TooLong;

pub struct Lines {
    reader: BufReader<Box<dyn Read>>,
    /// The line so far, while it is within the limit.
    line: Vec<u8>,
    length: usize,
    number: u64,
    after_return: bool,
}

impl Lines {
    /// Reads two bytes to tell the encoding: no more, so that a short first line is not held up.
    pub fn new(mut source: Box<dyn Read>) -> io::Result<Lines> {
        let mut start = Vec::new();
        source.by_ref().take(2).read_to_end(&mut start)?;
        let wide = match start[..] {
            [0xff, 0xfe] | [1..=255, 0] => Some(UTF_16LE),
            [0xfe, 0xff] | [0, 1..=255] => Some(UTF_16BE),
            _ => None,
        };
        let whole = io::Cursor::new(start).chain(source);
        let text: Box<dyn Read> = match wide {
            None => Box::new(whole),
            _ => Box::new(DecodeReaderBytesBuilder::new().encoding(wide).build(whole)),
        };
        let reader = BufReader::with_capacity(CHUNK, text);
        Ok(Lines { reader, line: Vec::new(), length: 0, number: 1, after_return: false })
    }

    /// Waits for more input once, and gives `take` each line that it completes, with its number.
    /// A line is refused as soon as it is too long. Returns whether more may follow.
    pub fn read(&mut self, mut take: impl FnMut(u64, Result<&str, TooLong>)) -> io::Result<bool> {
        let chunk = match self.reader.fill_buf() {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => return Ok(true),
            chunk => chunk?,
        };
        let size = chunk.len();
        let chunk = if size == 0 { b"\n" } else { chunk };
        for piece in chunk.split_inclusive(|byte| matches!(byte, b'\n' | b'\r')) {
            if std::mem::replace(&mut self.after_return, piece.ends_with(b"\r")) && piece == b"\n" {
                continue;
            }
            let ended = piece.strip_suffix(b"\n").or(piece.strip_suffix(b"\r"));
            let text = ended.unwrap_or(piece);
            let was_within = self.length <= MAX_LINE;
            self.length += text.len();
            if self.length <= MAX_LINE {
                self.line.extend_from_slice(text);
            } else if was_within {
                take(self.number, Err(TooLong));
            } else if self.length > ENDLESS {
                return Err(io::Error::other(format!("line {} never ends", self.number)));
            }
            if ended.is_some() {
                if self.length <= MAX_LINE {
                    take(self.number, Ok(decode(&self.line).trim_start_matches('\u{feff}')));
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

/// UTF-8, or else the Windows code page in which spreadsheets save `×`, `÷` and `–`.
fn decode(line: &[u8]) -> Cow<'_, str> {
    str::from_utf8(line)
        .map_or_else(|_| WINDOWS_1252.decode_without_bom_handling(line).0, Cow::from)
}
