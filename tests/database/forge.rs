//! Taking a container apart and putting it together with right checksums, as the format is
//! documented. The fuzzer and the tests of released files share this file.

use sha2::{Digest, Sha256};

#[derive(Clone, PartialEq)]
pub struct Parts {
    pub kind: [u8; 4],
    pub version: u32,
    /// Decompressed.
    pub blocks: Vec<Vec<u8>>,
    pub header: Vec<u8>,
}

fn checksum(bytes: &[u8]) -> Vec<u8> {
    Sha256::digest(bytes)[..8].to_vec()
}

impl Parts {
    pub fn of(file: &[u8]) -> Parts {
        let number = |at: usize| u32::from_le_bytes(*file[at..].first_chunk().unwrap()) as usize;
        let header = file.len() - number(28);
        let mut rest = &file[48..];
        let block = |row| {
            let stored = rest.split_off(..number(row)).unwrap();
            zstd::bulk::decompress(stored, number(row + 4)).unwrap()
        };
        let blocks = (header - 16 * number(24)..header).step_by(16).map(block).collect();
        let kind = *file[8..].first_chunk().unwrap();
        Parts { kind, version: number(12) as u32, blocks, header: file[header..].to_vec() }
    }

    pub fn sealed(&self) -> Vec<u8> {
        let length = |length: usize| (length as u32).to_le_bytes();
        let (mut body, mut tail) = (Vec::new(), Vec::new());
        for plain in &self.blocks {
            let stored = zstd::bulk::compress(plain, 1).unwrap();
            tail.extend([length(stored.len()), length(plain.len())].concat());
            tail.extend(checksum(&stored));
            body.extend(stored);
        }
        tail.extend(&self.header);
        let mut file = b"\x89AGDB\r\n\x1a".to_vec();
        file.extend(self.kind);
        file.extend(self.version.to_le_bytes());
        file.extend(((48 + body.len() + tail.len()) as u64).to_le_bytes());
        file.extend([length(self.blocks.len()), length(self.header.len())].concat());
        file.extend(checksum(&tail));
        file.extend(checksum(&file));
        [file, body, tail].concat()
    }
}
