//! What the name of a column says about who may see it.

use crate::input::schema::{has_word, words_of};
use crate::input::table::column_key;
use crate::input::words::{contains_any, listed, pattern};

/// Why a column is not published unasked.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Concern {
    Email,
    Contact,
    Personal,
    /// Reviews, reviewers and the committee's other business.
    Committee,
    /// Scores, which some venues publish.
    Scores,
    LocalFile,
}

impl Concern {
    pub fn reason(self) -> &'static str {
        match self {
            Self::Email => "e-mail addresses",
            Self::Contact => "postal addresses or contact details",
            Self::Personal => "personal data",
            Self::Committee | Self::Scores => "reviewing data",
            Self::LocalFile => "local files",
        }
    }
}

const CONTACT_PARTS: &str = "address adresse anschrift dirección correspondence postal postcode zipcode telephone \
    telefon teléfono cellphone whatsapp wechat telegram skype 地址 电话 手机 微信 電話 住所";
const PERSONAL_PARTS: &str = "birth geburt naissance passport dietary allerg nationality citizenship gender password \
    salary payment invoice tshirt shirtsize emergency disabilit specialneeds accessibilityneeds ethnicity religion \
    studentid studentnumber matriculation matrikel nationalid registrationstatus travelgrant accommodation \
    reimburs socialsecurity maritalstatus pronouns idcard taxid bankaccount creditcard 身份证 护照 性别 学号 出生";
const COMMITTEE_PARTS: &str = "referee gutacht relecteur rapporteur revisor evaluator évaluateur avaliador shepherd \
    rebuttal conflicts conflicttype confidential committee plagiar notified discussionlead weaknesses cameraready \
    formfields 审稿 评审 評審 査読 内部";
const COMMITTEE_WORDS: &str = "pc spc tpc ac sac bid bids judge judges jury assessor assessors examiner examiners grader private internal \
    intern annote";
const FILES: &str = "file files filename filepath path localurl localpath localfile pdfpath pdffile attachment";

pub fn concern(name: &str) -> Option<Concern> {
    let key = column_key(name);
    let has = |words| has_word(name, words);
    let is_about_review =
        pattern!("openreview|preview|peerreview(?:ed)?$|reviewed(?:author|title|$)").replace_all(&key, "");
    let is_remark_for_some = has("rationale reason comment comments note notes remark remarks feedback message")
        && has("to for from decision editor editors organiser organisers organizer organizers admin staff");
    if contains_any(&key, "email courriel correo 邮箱 邮件 メール") || has("mail mails") {
        Some(Concern::Email)
    } else if is_about_review.contains("review")
        || contains_any(&key, COMMITTEE_PARTS)
        || has(COMMITTEE_WORDS)
        || has("chair chairs") && !has("session")
        || is_remark_for_some
        || listed("assessment critique feedback", &key)
    {
        Some(Concern::Committee)
    } else if contains_any(&key, CONTACT_PARTS) && !has("addressed web")
        || has("phone fax tel street zip addr contact contacts")
        || listed("mobile mobilenumber cell cellnumber phonenumber", &key)
    {
        Some(Concern::Contact)
    } else if contains_any(&key, PERSONAL_PARTS)
        || has("dob meal meals bank visa iban ssn fee paid hotel")
        || listed("age sex", &key)
    {
        Some(Concern::Personal)
    } else if has("scores evaluation recommendation merit")
        || contains_any(&key, "ovemer revexp 评分")
        || has("score rating grade") && has("avg average mean median total overall final weighted min max 1 2 3")
    {
        Some(Concern::Scores)
    } else {
        (listed(FILES, &key) || contains_any(&key, "attachments bdskfile")).then_some(Concern::LocalFile)
    }
}

/// What a programme or a list of publications shows.
const PUBLIC_WORDS: &str = "track tracks session sessions room topic topics area areas category categories theme \
    themes type day date time slot slots timeslot start end poster board workshop section tldr tl language volume issue \
    pages publisher citations arxiv pmid links venue year doi pdf 分会场 主题";
/// Words that leave such a name public: "Track name", "Secondary subject areas".
const QUALIFIERS: &str = "name title number no id primary secondary subject research presentation paper talk \
    submission contribution publication of dr";

/// Whether a column may be published from a confidential table.
pub fn is_public(name: &str) -> bool {
    has_word(name, PUBLIC_WORDS) && words_of(name).all(|word| listed(PUBLIC_WORDS, &word) || listed(QUALIFIERS, &word))
}

/// Whether it may be, if it holds web links.
pub fn is_public_link(name: &str) -> bool {
    let kinds = "code github video slides project poster pdf";
    has_word(name, kinds) && words_of(name).all(|word| listed(kinds, &word) || listed("url link page git hub", &word))
}
