use std::fs;
use std::io::Write;
use std::path::Path;

use super::*;

type Content = (String, Vec<Vec<u8>>);

fn content() -> Content {
    ("header".to_owned(), vec![vec![7; 1000], Vec::new(), (0..=255).collect()])
}

fn write(path: &Path, version: u32) -> Result<u64, FileError> {
    let (header, blocks) = content();
    let mut writer = Writer::create(path, Kind::Parell, version)?;
    blocks.iter().try_for_each(|plain| writer.push(&Block::compress(plain, 3)))?;
    writer.finish(&header)
}

fn read(path: &Path) -> Result<Content, FileError> {
    let reader = Reader::open(path, Kind::Parell, 1)?;
    let blocks = (0..reader.block_count()).map(|index| reader.block(index));
    Ok((reader.header()?, blocks.collect::<Result<_, _>>()?))
}

#[test]
fn every_truncation_extension_and_flipped_bit_is_reported() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("table");
    write(&path, 1).unwrap();
    assert_eq!(read(&path).unwrap(), content());
    let whole = fs::read(&path).unwrap();
    let error_for = |bytes: &[u8]| {
        fs::write(&path, bytes).unwrap();
        read(&path).unwrap_err()
    };
    assert!(matches!(error_for(&[&whole[..], &[0]].concat()).cause(), Cause::Damaged(_)));
    for at in 0..whole.len() {
        assert!(matches!(error_for(&whole[..at]).cause(), Cause::Truncated { .. }), "{at}");
        let mut flipped = whole.clone();
        flipped[at] ^= 1 << (at % 8);
        assert!(matches!(error_for(&flipped).cause(), Cause::Damaged(_) | Cause::Foreign), "{at}");
    }
}

#[test]
fn a_newer_version_and_another_kind_are_told_from_damage() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("table");
    write(&path, 2).unwrap();
    assert_eq!(kind_of(&path).unwrap(), Kind::Parell);
    assert!(matches!(read(&path).unwrap_err().cause(), Cause::Newer(_)));
    let other = Reader::open(&path, Kind::Algebrol, 2).unwrap_err();
    assert!(matches!(other.cause(), Cause::OtherKind { .. }));
}

#[test]
fn a_false_length_in_the_header_is_not_allocated() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("table");
    Writer::create(&path, Kind::Parell, 1).unwrap().finish(&(1u64 << 60)).unwrap();
    assert!(matches!(read(&path).unwrap_err().cause(), Cause::Damaged(_)));
}

#[test]
fn a_container_replaces_only_its_own_kind() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("thesis.tex");
    fs::write(&path, "years of work").unwrap();
    assert!(matches!(write(&path, 1).unwrap_err().cause(), Cause::Occupied(_)));
    assert_eq!(fs::read(&path).unwrap(), b"years of work");
    fs::write(&path, "").unwrap();
    assert_eq!(write(&path, 1).unwrap(), write(&path, 1).unwrap());
    assert!(Writer::create(&path, Kind::Algebrol, 1).is_err());
}

#[test]
fn a_file_changes_on_commit_only_and_through_a_link() {
    let folder = tempfile::tempdir().unwrap();
    let (path, link) = (folder.path().join("file"), folder.path().join("link"));
    write_atomically(&path, "old").unwrap();
    Aside::create(&path).unwrap().write_all(b"dropped").unwrap();
    assert_eq!(fs::read(&path).unwrap(), b"old");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    std::os::unix::fs::symlink(&path, &link).unwrap();
    write_atomically(&link, "new").unwrap();
    assert_eq!(fs::read(&path).unwrap(), b"new");
    assert!(write_atomically(folder.path(), "not a file").is_err());
}
