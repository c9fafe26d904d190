//! Generates the analyser's folding tables.
//!
//! Full Unicode normalisation would double the WebAssembly module, so the blocks that papers use are folded here, once,
//! into a table of about 1.5 kB gzipped. The command and the engine share it, and so cannot disagree.

use std::fmt::Write;
use std::{env, fs, path::Path};

use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

/// Latin, modifiers, Greek, Cyrillic; the Indic scripts; phonetic and extended Latin and Greek; scripts, letterlike forms and numerals;
/// circled digits; ligatures; Arabic presentation forms; full- and half-width forms; mathematical alphabets.
const BLOCKS: [(u32, u32); 11] = [
    (0xA0, 0x2E4),
    (0x370, 0x4FF),
    INDIC,
    (0x1D2C, 0x1DBF),
    (0x1E00, 0x1FFF),
    (0x2070, 0x217F),
    (0x2460, 0x2473),
    (0xFB00, 0xFB06),
    (0xFE80, 0xFEFC),
    (0xFF01, 0xFF9D),
    (0x1D400, 0x1D7FF),
];
/// Their vowel signs are marks to Unicode but letters to a reader, so they are decomposed and kept.
const INDIC: (u32, u32) = (0x929, 0xDDE);
/// Table values from here on index `EXPANSIONS`. It is the start of the private use area.
const FIRST_EXPANSION: usize = 0xE000;

/// Letters that Unicode does not decompose, though people type them as plain ones.
fn plain(letter: char) -> String {
    let plain = match letter {
        'ß' => "ss",
        'æ' => "ae",
        'œ' => "oe",
        'þ' => "th",
        'ð' | 'đ' => "d",
        'ł' => "l",
        'ø' => "o",
        'ı' => "i",
        'ħ' => "h",
        'ŧ' => "t",
        'ŋ' => "n",
        'ς' => "σ",
        other => return other.to_string(),
    };
    plain.to_string()
}

fn folded(c: char) -> Option<String> {
    if (INDIC.0..=INDIC.1).contains(&u32::from(c)) {
        return Some(c.nfd().collect()).filter(|text| *text != c.to_string());
    }
    let text: String = c.nfkd().flat_map(char::to_lowercase).filter(|&c| !is_combining_mark(c)).map(plain).collect();
    let is_word = !text.is_empty() && text.chars().all(char::is_alphanumeric) && !"™℠№".contains(c);
    let is_sign = text.len() == 1 && text != " ";
    ((is_word || is_sign) && text != c.to_string()).then_some(text)
}

/// Each traditional Chinese character and its simplified form, sorted. A site gets only the pairs that it needs.
#[cfg(feature = "build")]
fn simplified() -> String {
    let first = |text: &str| text.chars().next();
    let entries = hanconv::RawDictionary::TSCharacters.iter();
    let map: std::collections::BTreeMap<char, char> =
        entries.filter_map(|(from, to)| first(from).zip(first(to))).collect();
    // A simplified form may itself be listed as traditional.
    let pairs = map.iter().map(|(&from, to)| [from, *map.get(to).unwrap_or(to)]);
    pairs.filter(|[from, to]| from != to).flatten().collect()
}

/// The name and text of every script in the folder `pkg`.
#[cfg(feature = "build")]
fn scripts(pkg: &str) -> String {
    println!("cargo::rerun-if-changed={pkg}");
    let mut paths: Vec<_> = fs::read_dir(pkg).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "js"));
    paths.sort();
    let entries = paths.iter().map(|path| format!("({:?}, include_str!({path:?})),", path.file_name().unwrap()));
    format!("&[{}]", entries.collect::<String>())
}

fn main() {
    #[cfg(feature = "build")]
    fs::write(Path::new(&env::var_os("OUT_DIR").unwrap()).join("simplified.txt"), simplified()).unwrap();
    let mut expansions: Vec<String> = Vec::new();
    let mut source = String::from("const BLOCKS: &[(u32, &[u16])] = &[");
    for (first, last) in BLOCKS {
        let value = |code| match char::from_u32(code).and_then(folded) {
            None => 0,
            Some(text) => match text.encode_utf16().collect::<Vec<_>>()[..] {
                [unit] => usize::from(unit),
                _ => {
                    expansions.push(text);
                    FIRST_EXPANSION + expansions.len() - 1
                }
            },
        };
        // Runs of consecutive values compress badly, so 1 is "one more than the entry before" and 2 "the next character".
        let mut before = 0;
        let coded =
            (first..=last).map(value).zip(first..).map(|(value, code)| match std::mem::replace(&mut before, value) {
                before if before > 0 && value == before + 1 => 1,
                _ if value == code as usize + 1 => 2,
                _ => value,
            });
        write!(source, "({first}, &{:?}),", coded.collect::<Vec<_>>()).unwrap();
    }
    write!(source, "]; const FIRST_EXPANSION: usize = {FIRST_EXPANSION};").unwrap();
    write!(source, "const EXPANSIONS: &str = {:?};", expansions.join(" ")).unwrap();
    fs::write(Path::new(&env::var_os("OUT_DIR").unwrap()).join("fold.rs"), source).unwrap();
    // The tests embed a fresh build of the engine and scripts in place of the committed one.
    let committed = || format!("{}/www/pkg", env::var("CARGO_MANIFEST_DIR").unwrap());
    let pkg = env::var("PAPERSIFT_PKG").unwrap_or_else(|_| committed());
    println!("cargo::rustc-env=PAPERSIFT_PKG={pkg}");
    #[cfg(feature = "build")]
    fs::write(Path::new(&env::var_os("OUT_DIR").unwrap()).join("scripts.rs"), scripts(&pkg)).unwrap();
    println!("cargo::rerun-if-env-changed=PAPERSIFT_PKG");
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(fuzzing, optimize_attribute)");
}
