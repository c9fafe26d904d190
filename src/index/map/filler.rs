//! Words that do not name a topic.

use std::sync::LazyLock;

use rustc_hash::FxHashSet;

/// Grammar, and the verbs and praise of every abstract. No label holds one.
const BREAKS: &str = "\
    a about above across after again against all almost along also although always among an and another any are around \
    as at be because been before behind being below between beyond both but by can cannot could did do does done due \
    during each either et even ever every few for from further had has have here how however i if in into is it its \
    itself just less let like many may might more most much must my neither no nor not now of off often on once only \
    onto or other others our out over own per rather same several shall should since so some still such than that the \
    their them then there therefore these they this those though through thus to too toward towards two three under \
    until up upon us versus very via vs was we well were what when where whereas whether which while who whose why will \
    with within without would yet you your \
    achieve achieves achieving address addresses allow allows based better compared demonstrate demonstrates describe \
    described different effective enable enables enabling enhance enhances enhancing existing exploring find found \
    given improve improved improves improving including introduce introduces known leveraging made make makes meets \
    need needs new novel obtained outperform outperforms paper present presented presents propose proposed provide \
    provides recent recently remain remains rethinking revisiting show showed shown shows significant significantly \
    state-of-the-art suggest unlocking use used uses using various \
    author authors believe challenging comprehensive consistently critical crucial establish establishes extensive \
    furthermore highly important increased moreover observed promising reveal reveals specifically substantial \
    的 了 在 和 与 及 或 是 为 对 从 将 把 被 并 而 但 其 这 该 此 们 我 之 也 都 就 于 以 等 个 些 到 中";

/// Fine beside another word ("world models"), and empty alone.
const VAGUE: &str = "\
    ability accuracy algorithm analysis application approach benchmark case challenge change condition data dataset design \
    distribution effect efficiency efficient evaluation evidence experiment factor framework function general high \
    information investigation large learning level low method model number performance perspective problem process \
    research result role small solution step structure study system task technique test theory time training type \
    understanding value work";

fn set(words: &'static str) -> FxHashSet<&'static str> {
    words.split_whitespace().collect()
}

/// Takes a word in lower case.
pub(super) fn breaks_phrase(word: &str) -> bool {
    static WORDS: LazyLock<FxHashSet<&str>> = LazyLock::new(|| set(BREAKS));
    WORDS.contains(word) || word.contains(['\'', '’']) || !word.contains(char::is_alphabetic)
}

/// Takes a singular in lower case.
pub(super) fn is_vague(word: &str) -> bool {
    static WORDS: LazyLock<FxHashSet<&str>> = LazyLock::new(|| set(VAGUE));
    WORDS.contains(word) || word.chars().count() == 1
}
