//! English inflection. A stem ranks "optimizer" with "optimization"; these tell such words apart again.

use super::british::americanise;
use super::{Analyser, listed};

/// Plurals that the stemmer parts from their singular: both endings, and what they follow. A word may have more before
/// that ("submatrices"), unless it is marked with `^`.
const IRREGULAR: &str = "ices ix matr,append,hel ices ex ind,vert,simpl,cort,^ap \
    es is ys,thes,^ax,^cris,gnos,stas,fibros,stenos,^synops a on criteri,phenomen,automat,mitochondri,gangli,hedr \
    a um minim,maxim,optim,extrem,spectr,^strat,bacteri,curricul,equilibri,quant,moment,^ser,continu,symposi,epitheli \
    i us ^radi,stimul,nucle,^foc,^loc,fung,^tor,bacill,bronch,thromb,annul,modul,calcul \
    ae a formul,antenn,larv,^alg,vertebr,nebul,nov ata a lemm,schem,^stom ora us corp \
    ves f ^hal,wol,^cal,shel ren  child ice ouse ^m,^l en an wom,^m eeth ooth t eet oot ^f \
    es  bias,^gas,^lens,^bus,virus,status,atlas";

/// Gives an irregular plural the ending of its singular, and says whether it was one.
pub fn regularise(word: &mut String) -> bool {
    let mut rules = IRREGULAR.as_bytes().split(|&byte| byte == b' ');
    while let (Some(plural), Some(singular), Some(roots)) = (rules.next(), rules.next(), rules.next()) {
        let Some(root) = word.as_bytes().strip_suffix(plural) else { continue };
        let fits = |known: &[u8]| known.strip_prefix(b"^").map_or_else(|| root.ends_with(known), |whole| whole == root);
        if roots.split(|&byte| byte == b',').any(fits) {
            word.truncate(root.len());
            singular.iter().for_each(|&letter| word.push(letter.into()));
            return true;
        }
    }
    false
}

/// What a word shares with its plural and its British spelling. It need not be a word.
pub fn singular(word: &str) -> String {
    let mut word = word.to_string();
    regularise(&mut word);
    americanise(&mut word);
    if word.len() > 2 && word.ends_with('s') && !word.ends_with("ss") {
        word.pop();
    }
    if word.len() > 3 && word.ends_with("ie") {
        word.truncate(word.len() - 2);
        word.push('y');
    } else if listed("sse xe che she").any(|ending| word.ends_with(ending)) {
        word.pop();
    }
    word
}

/// What all inflections of a word share. It takes off so much that it only serves among the words of one stem.
pub fn root(word: &str) -> String {
    let singular = singular(word);
    let mut root = &*singular;
    loop {
        root = match listed("ing ed e s").find_map(|ending| root.strip_suffix(ending)) {
            Some(shorter) => shorter,
            None if matches!(root.as_bytes(), [.., one @ b'a'..=b'z', other] if one == other) => {
                &root[..root.len() - 1]
            }
            None => return root.strip_suffix('y').map_or_else(|| root.to_string(), |root| [root, "i"].concat()),
        };
    }
}

impl Analyser {
    /// What keywords share that differ only in case, hyphens, spaces, spelling or number.
    pub fn keyword(&self, text: &str) -> String {
        let mut key = String::new();
        for word in self.tokens(text).words() {
            key += &if self.inflects() { singular(word) } else { word.to_string() };
        }
        if key.is_empty() { text.to_string() } else { key }
    }
}
