//! `[programme]`: what the slots of the papers need besides the input.

use serde::de::Error;
use serde::{Deserialize, Deserializer};

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct ProgrammeConfig {
    /// The venue's time zone, as the IANA database spells it: `America/Sao_Paulo`.
    #[serde(deserialize_with = "known_zone")]
    pub timezone: Option<String>,
}

fn known_zone<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<String>, D::Error> {
    let name = String::deserialize(deserializer)?;
    let zone = jiff::tz::TimeZone::get(&name.trim().replace(' ', "_")).ok();
    let unknown = || D::Error::custom(format!("\"{name}\" is no time zone; name one such as \"America/Sao_Paulo\""));
    zone.as_ref().and_then(|zone| zone.iana_name()).map(|name| Some(name.to_owned())).ok_or_else(unknown)
}
