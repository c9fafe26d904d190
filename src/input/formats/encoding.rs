//! Bytes to text with `\n` line ends.

use crate::input::error::Fault;
use crate::input::table::Place;
use crate::input::text::without_colours;
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use std::borrow::Cow;

/// The text, and the name of its encoding unless that is UTF-8. `label` is the user's word on the encoding.
pub fn decode(mut bytes: Vec<u8>, label: Option<&str>) -> Result<(String, Option<&'static str>), Fault> {
    if bytes.starts_with(b"%PDF") {
        return Err(Fault::new("it is a PDF; papersift reads lists of papers, not the papers themselves"));
    }
    let unknown = |label| Fault::new(format!("encoding = \"{label}\" is not a known encoding"));
    let configured =
        label.map(|label| Encoding::for_label(label.as_bytes()).ok_or_else(|| unknown(label))).transpose()?;
    let marked = Encoding::for_bom(&bytes).map(|(encoding, length)| {
        bytes.drain(..length);
        encoding
    });
    let encoding = marked.or(configured).or_else(|| unmarked_utf16(&bytes)).unwrap_or(UTF_8);
    if encoding.is_ascii_compatible() && is_binary(&bytes) {
        return Err(Fault::new("it is binary data of no known format"));
    }
    let (text, encoding) = if encoding == UTF_8 {
        String::from_utf8(bytes).map(|text| (text, UTF_8)).or_else(|error| {
            let offset = error.utf8_error().valid_up_to();
            western(error.as_bytes(), offset).map(|text| (text, WINDOWS_1252))
        })?
    } else {
        let text = encoding.decode_without_bom_handling_and_without_replacement(&bytes);
        (text.ok_or_else(|| Fault::new(format!("it is not valid {}", encoding.name())))?.into_owned(), encoding)
    };
    let mut text = if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text };
    if let Cow::Owned(plain) = without_colours(&text) {
        text = plain;
    }
    // DOS programs end a file with Ctrl-Z.
    text.truncate(text.trim_end_matches(['\u{1a}', '\0']).len());
    Ok((text, (encoding != UTF_8).then(|| encoding.name())))
}

fn head(bytes: &[u8]) -> &[u8] {
    &bytes[..bytes.len().min(4096)]
}

/// Latin text in UTF-16 has a zero in every other byte.
fn unmarked_utf16(bytes: &[u8]) -> Option<&'static Encoding> {
    let zeros = |parity| head(bytes).iter().skip(parity).step_by(2).filter(|&&byte| byte == 0).count();
    let is_lopsided = |many: usize, few: usize| many * 4 > head(bytes).len() && few * 10 < many;
    (is_lopsided(zeros(1), zeros(0)).then_some(UTF_16LE)).or(is_lopsided(zeros(0), zeros(1)).then_some(UTF_16BE))
}

fn is_binary(bytes: &[u8]) -> bool {
    let controls = head(bytes).iter().filter(|&&byte| byte < b' ' && !b"\t\n\r\x0c\x1a\x1b".contains(&byte)).count();
    controls * 20 > head(bytes).len()
}

/// Reads what is not UTF-8, from `offset` on, as Windows-1252, unless it looks like another script.
fn western(bytes: &[u8], offset: usize) -> Result<String, Fault> {
    let invalid: usize = bytes.utf8_chunks().map(|chunk| chunk.invalid().len()).sum();
    let high = bytes.iter().filter(|byte| !byte.is_ascii()).count();
    // Files joined from several sources hold both encodings.
    if invalid * 2 < high && bytes.utf8_chunks().filter(|chunk| !chunk.invalid().is_empty()).count() * 8 < high {
        let pieces = bytes
            .utf8_chunks()
            .flat_map(|chunk| [chunk.valid().into(), WINDOWS_1252.decode_without_bom_handling(chunk.invalid()).0]);
        return Ok(pieces.collect());
    }
    // Western languages have accented letters among plain ones. Other scripts have whole words of high bytes.
    let in_runs: usize = bytes.split(u8::is_ascii).map(<[u8]>::len).filter(|&length| length >= 4).sum();
    if in_runs * 2 > high {
        let line = bytes[..offset].iter().filter(|&&byte| byte == b'\n').count() + 1;
        let cause = "the text is neither UTF-8 nor Windows-1252. Save it as UTF-8, or name its encoding under [input] \
                     in papersift.toml, as in encoding = \"gbk\"";
        return Err(Fault::at(Place::Line(line), cause));
    }
    Ok(WINDOWS_1252.decode_without_bom_handling(bytes).0.into_owned())
}
