//! Bytes to text: gzip and character encodings.

use super::error::Fault;
use super::limits::{self, MIB};
use super::markup::excerpt;
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};
use flate2::read::MultiGzDecoder;
use std::borrow::Cow;
use std::io::Read;

pub const REMEDY: &str = "save it as UTF-8, or name its encoding under [input] in papersift.toml, as in encoding =";

pub struct Decoded<'a> {
    pub text: Cow<'a, str>,
    /// Its name, unless it is UTF-8.
    pub encoding: Option<&'static str>,
    /// What to tell the user of a guess. A few accented letters fit several legacy encodings.
    pub doubt: Option<String>,
}

/// Decodes as a browser does: by the byte order mark, else by `label`, else by Firefox's detector.
pub fn text<'a>(bytes: &'a [u8], label: Option<&str>) -> Result<Decoded<'a>, Fault> {
    let encoding = match label {
        Some(label) => Encoding::for_label(label.as_bytes())
            .ok_or_else(|| Fault::new(format!("encoding = \"{label}\" is not a known encoding")))?,
        // The detector would say the same, but slowly.
        None if str::from_utf8(bytes).is_ok() => UTF_8,
        None => {
            let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
            detector.feed(bytes, true);
            detector.guess(None, Utf8Detection::Allow)
        }
    };
    let (text, used, is_malformed) = encoding.decode(bytes);
    if text.chars().take(4096).filter(|&c| c == '\0').count() * 20 > bytes.len().min(4096) {
        return Err(Fault::new(format!("it is binary data of no known format. If it is text, {REMEDY} \"utf-16le\"")));
    }
    if is_malformed {
        return Err(Fault::new(format!("it is not valid {}; {REMEDY} \"gbk\"", used.name())));
    }
    let name = used.name();
    let doubt = (label.is_none() && used.output_encoding() != UTF_8).then(|| {
        let words: Vec<_> =
            text.split([' ', ',', ';', '\t', '\r', '\n']).filter(|word| !word.is_ascii()).take(8).collect();
        let sample = excerpt(&words.join(" "));
        format!("the encoding {name} is a guess, which gives \"{sample}\"")
    });
    Ok(Decoded { text, encoding: (used != UTF_8).then_some(name), doubt })
}

/// The bytes themselves, unless they are gzip.
pub fn gunzip(bytes: Vec<u8>) -> Result<Vec<u8>, Fault> {
    if !bytes.starts_with(&[0x1f, 0x8b]) {
        return Ok(bytes);
    }
    let (limit, mut unpacked) = (limits::unpacked_bytes(bytes.len()), Vec::new());
    match MultiGzDecoder::new(&bytes[..]).take(limit as u64 + 1).read_to_end(&mut unpacked) {
        Ok(length) if length <= limit => Ok(unpacked),
        Ok(_) => Err(Fault::new(format!(
            "the gzip data expands beyond the limit of {} MiB for a file of its size; if that is meant, unpack it first",
            limit / MIB
        ))),
        Err(error) => Err(Fault::new(format!("the gzip data is damaged or cut short: {error}"))),
    }
}
