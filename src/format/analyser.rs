//! The head's section for the analyser: `version, stemming, compounds, language, stop words, Chinese character pairs`.

use super::bytes::{Reader, Write};
use crate::analysis::{Analyser, VERSION};

pub fn write(analyser: &Analyser) -> Vec<u8> {
    let mut out = vec![analyser.version, analyser.stemming.into(), analyser.compounds.into()];
    out.text(&analyser.language);
    out.text(&analyser.stop_words);
    out.text(&analyser.simplified.iter().flatten().collect::<String>());
    out
}

/// Refuses a later version's analyser, whose terms this code would miss without a sign.
pub fn read(mut reader: Reader) -> Option<Analyser> {
    let [version, stemming, compounds] = reader.array::<3>().filter(|&[version, ..]| version <= VERSION)?;
    let (language, stop_words, mut characters) = (reader.string()?, reader.string()?, reader.text()?.chars());
    Some(Analyser {
        version,
        stemming: stemming != 0,
        compounds: compounds != 0,
        stemmer: crate::analysis::stemmer(&language),
        language,
        stop_words,
        simplified: std::iter::from_fn(|| Some([characters.next()?, characters.next()?])).collect(),
    })
}
