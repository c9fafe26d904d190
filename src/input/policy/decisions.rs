//! The words in which review systems give a decision.

use crate::input::schema::{has_word, words_of};
use crate::input::table::column_key;
use crate::input::words::{contains_any, listed};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Decision {
    Accepted,
    /// Also withdrawn or deleted.
    Rejected,
    Pending,
    Unknown,
}

const REJECTED_PARTS: &str = "reject withdraw withdrew deleted declin cancel notaccept nonaccept unaccept \
    notselected unsuccessful refus abgelehnt ablehn zurückgezogen rejet rejeit retiré rechaz retirad rifiut respint \
    afgewezen отклон 拒 撤 退稿 不录用 未录用 不接收 不採 却下 거절";
const PENDING_WORDS: &str = "pending awaiting undecided submitted draft incomplete progress review revise resubmit \
    maybe waitlist waitlisted waiting wait hold tbd tba unspecified discuss borderline none decision unknown";
const ACCEPTED_PARTS: &str = "accept poster spotlight highlight angenommen annahme aceptad aceit accett принят \
    录用 接收 接受 採択 採録";
const ACCEPTED_WORDS: &str = "talk keynote plenary lightning demo findings paper short long full regular presentation \
    workshop confirmed approved selected scheduled published press invited award";

impl Decision {
    pub fn of(value: &str) -> Self {
        // A remark may follow: "Accept (was rejected at first)", "Reject - invite as poster".
        let head = value.split(['(', ':', ',', ';']).next().unwrap_or_default();
        let key = column_key(head);
        if contains_any(&key, REJECTED_PARTS) || value.len() < 40 && contains_any(&column_key(value), "withdraw cancel")
        {
            Self::Rejected
        } else if key.is_empty()
            || value.trim_end().ends_with('?')
            || has_word(head, "pending awaiting undecided not probably maybe likely")
        {
            Self::Pending
        } else if contains_any(&key, ACCEPTED_PARTS) || has_word(head, "oral orals") {
            Self::Accepted
        } else if has_word(head, PENDING_WORDS) {
            Self::Pending
        } else if has_word(head, ACCEPTED_WORDS) {
            Self::Accepted
        } else {
            Self::Unknown
        }
    }
}

/// How a column tells of a decision.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum DecisionColumn {
    /// In words, whatever they are.
    Decision,
    /// By yes or no: "Accepted?".
    AcceptedFlag,
    /// In words, if they are decisions: "Status".
    Status,
    /// By any mark: "deleted?".
    RejectedFlag,
    /// By a yes that keeps a paper back: "draft".
    HideFlag,
    /// By a no that does: "Consent to publish".
    ShowFlag,
}

impl DecisionColumn {
    /// Whether it can say that a paper is accepted.
    pub fn can_accept(self) -> bool {
        matches!(self, Self::Decision | Self::AcceptedFlag | Self::Status)
    }

    pub fn of(name: &str) -> Option<Self> {
        let only = |words: &str| {
            has_word(name, words)
                && words_of(name).all(|word| listed(words, &word) || listed("is was paper desk at", &word))
        };
        if has_word(name, "date time by sent letter notified email comment comments note notes reason") {
            None
        } else if only("rejected reject withdrawn withdraw deleted cancelled canceled declined") {
            Some(Self::RejectedFlag)
        } else if only("accepted accept") {
            Some(Self::AcceptedFlag)
        } else if only("draft hidden hide private embargo embargoed") {
            Some(Self::HideFlag)
        } else if listed("public ispublic publish oktopublish consenttopublish permissiontopublish", &column_key(name))
        {
            Some(Self::ShowFlag)
        } else if contains_any(
            &column_key(name),
            "decision acceptancestatus verdict entscheidung décision decisión decisão 决定 录用 採否",
        ) {
            Some(Self::Decision)
        } else {
            let words = "status state outcome result acceptance accept accepted statut estado ergebnis 状态 结果";
            has_word(name, words).then_some(Self::Status)
        }
    }
}

/// What a cell says to a question, if it is a plain yes or no.
pub fn yes_or_no(value: &str) -> Option<bool> {
    let value = value.trim().to_lowercase();
    let is_no = listed("no n false 0 0.0 -1 - – ✗ ✘ nein non falsch faux 否", &value);
    (is_no || listed("yes y true 1 1.0 x ✓ ✔ ja oui sí wahr vrai 是", &value)).then_some(!is_no)
}

/// Whether a file or a folder is called "rejected", "withdrawn papers" or the like. "outlier-rejection" is not.
pub fn is_named_as_rejected(name: &str) -> bool {
    let words = "rejected rejects reject withdrawn deleted declined";
    has_word(name, words)
        && words_of(name).all(|word| {
            listed(words, &word)
                || listed("desk papers submissions abstracts talks and", &word)
                || word.parse::<u32>().is_ok()
        })
}
