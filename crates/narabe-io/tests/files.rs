//! Files as people save them.

use std::fs;
use std::io::{Cursor, Read, repeat};

use narabe_io::{Encoding, Error, MAX_RECORD_BYTES, Reader, Writer, read_to_string, write_file};

fn lines(bytes: impl Into<Vec<u8>>, encoding: &str) -> Vec<Result<String, String>> {
    let reader = Reader::new("in", Cursor::new(bytes.into()), encoding.parse().unwrap()).unwrap();
    reader.lines().map(|line| line.map_err(|error| error.to_string())).collect()
}

#[test]
fn line_ends_boms_and_encodings_make_no_difference() {
    let clean = "猫\n\n犬\u{2028}\n";
    let utf16: Vec<u8> = "\u{feff}猫\r\n\r\n犬\u{2028}".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let expected = [Ok("猫".into()), Ok(String::new()), Ok("犬\u{2028}".into())];
    for variant in [clean.into(), "\u{feff}猫\r\n\r\n\u{feff}犬\u{2028}".into(), utf16] {
        assert_eq!(lines(variant, "utf-8"), expected);
    }
    assert_eq!(lines(*b"\xC7\xAD\n", "euc-jp"), [Ok("猫".into())]);
}

#[test]
fn a_bad_byte_costs_its_line_and_names_the_flag() {
    for encoding in ["utf-8", "euc-jp"] {
        let lines = lines(*b"a\n\xC7\nb\n\xC7", encoding);
        let message = lines[1].as_ref().unwrap_err();
        assert!(message.starts_with("in:2:") && message.contains("--encoding"), "{message}");
        assert_eq!(lines[2], Ok("b".into()));
        assert!(lines[3].is_err());
    }
}

#[test]
fn lines_that_end_in_cr_alone_are_refused() {
    for text in ["a\rb".to_owned(), "a\r".repeat(100_000)] {
        assert!(matches!(&lines(text, "utf-8")[..], [Err(message)] if message.contains("CR alone")));
    }
    assert_eq!(lines("a\rb\n", "utf-8"), [Ok("a\rb".into())]);
}

#[test]
fn archives_are_read_whole_and_a_cut_one_is_an_error() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["a.gz", "a.zst", "a.XZ"] {
        let path = folder.path().join(name);
        write_file(&path, "one\n").unwrap();
        let archive = fs::read(&path).unwrap();
        fs::write(&path, archive.repeat(2)).unwrap();
        assert_eq!(read_to_string(&path).unwrap(), "one\none\n");
        fs::write(&path, &archive[..archive.len() - 2]).unwrap();
        assert!(matches!(read_to_string(&path), Err(Error::Read { .. })), "{name}");
    }
}

#[test]
fn an_unfinished_file_leaves_the_old_one_alone() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("out");
    write_file(&path, "old").unwrap();
    Writer::create(&path).unwrap().write_all("new").unwrap();
    assert_eq!(fs::read_to_string(&path).unwrap(), "old");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn an_endless_record_is_refused() {
    let mut lines = Reader::new("in", b"a\n".chain(repeat(b'x')), Encoding::default()).unwrap().lines();
    assert_eq!(lines.next().unwrap().unwrap(), "a");
    assert!(matches!(lines.next(), Some(Err(Error::RecordTooLong { line: 2, .. }))));
    assert!(lines.next().is_none());
    let longest = Reader::new("in", repeat(b'x').take(MAX_RECORD_BYTES as u64), Encoding::default()).unwrap();
    assert_eq!(longest.into_text().unwrap().len(), MAX_RECORD_BYTES);
}

#[test]
fn a_sample_is_read_again() {
    let mut reader = Reader::new("in", "一\n二\n三\n".as_bytes(), Encoding::default()).unwrap();
    assert_eq!(reader.sample(9).unwrap(), "一\n二\n");
    assert_eq!(reader.lines().count(), 3);
}

#[cfg(target_os = "linux")]
#[test]
fn a_link_is_written_through_and_never_replaced() {
    use std::os::fd::AsRawFd;

    let folder = tempfile::tempdir().unwrap();
    let mut nameless = tempfile::tempfile().unwrap();
    for (link, target) in
        [("dangling", "new".to_owned()), ("descriptor", format!("/proc/self/fd/{}", nameless.as_raw_fd()))]
    {
        let link = folder.path().join(link);
        std::os::unix::fs::symlink(target, &link).unwrap();
        write_file(&link, "text").unwrap();
        assert!(link.is_symlink());
    }
    assert_eq!(fs::read_to_string(folder.path().join("new")).unwrap(), "text");
    assert_eq!(std::io::read_to_string(&mut nameless).unwrap(), "text");
}
