//! The command reads a certificate however it was saved or sent.

use crate::common::{algebrol, gzipped};

const CERTIFICATE: &str = include_str!("../released/files/table.cert");

#[test]
fn a_certificate_may_be_wide_packed_or_piped_with_any_line_ends() {
    let wide =
        |text: &str, order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect();
    let windows = format!("\u{feff}{}", CERTIFICATE.replace('\n', "\r\n"));
    let forms: [Vec<u8>; 6] = [
        CERTIFICATE.into(),
        CERTIFICATE.replace('\n', "\r").into(),
        wide(&windows, u16::to_le_bytes),
        wide(CERTIFICATE, u16::to_be_bytes),
        gzipped(CERTIFICATE.as_bytes()),
        gzipped(&wide(&windows, u16::to_le_bytes)),
    ];
    for form in forms {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, &form).unwrap();
        algebrol("check").arg(file.path()).assert().success();
        algebrol("check -").write_stdin(form).assert().success();
    }
    let forged = CERTIFICATE.replace("winner positive", "winner negative");
    algebrol("check -").write_stdin(gzipped(forged.as_bytes())).assert().code(1);
    algebrol("query --proof - --file -").write_stdin(CERTIFICATE).assert().code(2);
}
