//! Text files as editors and other programs save them: gzipped, in UTF-16, with any line ends.

use std::borrow::Cow;
use std::io::{self, Read};

use encoding_rs::{UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::read::MultiGzDecoder;

/// The bytes of `source`, unpacked, out of UTF-16, and with a line feed for every line end.
///
/// It waits for two bytes to tell the encoding: no more, so that a short first line is not held up.
///
/// # Errors
/// If the start of `source` cannot be read.
pub fn plain<'a>(source: impl Read + 'a) -> io::Result<impl Read + 'a> {
    let (mut start, mut whole) = peek(Box::new(source))?;
    if start == [0x1f, 0x8b] {
        (start, whole) = peek(Box::new(MultiGzDecoder::new(whole)))?;
    }
    let wide = match start[..] {
        [0xff, 0xfe] | [1..=255, 0] => Some(UTF_16LE),
        [0xfe, 0xff] | [0, 1..=255] => Some(UTF_16BE),
        _ => None,
    };
    if wide.is_some() {
        let mut decoder = DecodeReaderBytesBuilder::new();
        whole = Box::new(decoder.encoding(wide).strip_bom(true).build(whole));
    }
    Ok(LineFeeds { source: whole, after_return: false })
}

/// UTF-8, or else the Windows code page in which spreadsheets save `×`, `÷` and `–`.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    match str::from_utf8(bytes) {
        Ok(text) => text.trim_start_matches('\u{feff}').into(),
        Err(_) => WINDOWS_1252.decode_without_bom_handling(bytes).0,
    }
}

/// The line above or below a block that was copied out of Markdown.
pub fn is_code_fence(line: &str) -> bool {
    line.trim().strip_prefix("```").is_some_and(|name| name.chars().all(char::is_alphabetic))
}

/// The first two bytes of `source`, and a reader of all of it.
fn peek<'a>(mut source: Box<dyn Read + 'a>) -> io::Result<(Vec<u8>, Box<dyn Read + 'a>)> {
    let mut start = Vec::new();
    source.by_ref().take(2).read_to_end(&mut start)?;
    Ok((start.clone(), Box::new(io::Cursor::new(start).chain(source))))
}

/// Turns CR and CRLF into LF, without waiting for the byte after a CR.
struct LineFeeds<R> {
    source: R,
    after_return: bool,
}

impl<R: Read> Read for LineFeeds<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let (size, mut kept) = (self.source.read(buffer)?, 0);
            for index in 0..size {
                let byte = buffer[index];
                if byte != b'\n' || !self.after_return {
                    buffer[kept] = if byte == b'\r' { b'\n' } else { byte };
                    kept += 1;
                }
                self.after_return = byte == b'\r';
            }
            // To give no byte would mean the end.
            if kept > 0 || size == 0 {
                return Ok(kept);
            }
        }
    }
}
