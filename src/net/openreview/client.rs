//! Requests to OpenReview: signing in, retrying, and keeping secrets out of messages.

use super::OpenReviewError;
use crate::input::limits::MIB;
use crate::input::text::printable;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use std::time::{Duration, SystemTime};
use ureq::http::Response;
use ureq::tls::{RootCerts, TlsConfig};
use ureq::{Agent, Body};

const RETRIED_STATUSES: [u16; 5] = [429, 500, 502, 503, 504];
const ATTEMPTS: u32 = 6;
/// Doubles with each further retry.
const FIRST_WAIT: Duration = Duration::from_millis(500);
/// Rather than wait longer than this without a word, the download stops and says when to try again.
const LONGEST_WAIT: Duration = Duration::from_secs(300);
const LARGEST_PAGE: usize = 256 * MIB;

struct Settings {
    base_url: String,
    token: Option<String>,
    username: Option<String>,
    password: Option<String>,
}

impl Settings {
    fn from_environment() -> Self {
        let variable = |name| std::env::var(name).ok().filter(|value| !value.trim().is_empty());
        Self {
            base_url: variable("OPENREVIEW_API_BASEURL_V2").unwrap_or_else(|| "https://api2.openreview.net".into()),
            token: variable("OPENREVIEW_TOKEN").map(|token| token.trim().trim_start_matches("Bearer ").to_owned()),
            username: variable("OPENREVIEW_USERNAME"),
            password: variable("OPENREVIEW_PASSWORD"),
        }
    }
}

pub struct Client {
    agent: Agent,
    settings: Settings,
}

/// A whole answer, of any status.
struct Answer {
    status: u16,
    retry_after: Option<Duration>,
    body: Vec<u8>,
}

impl Client {
    /// With a token or with no credentials at all, no request is made.
    pub fn sign_in() -> Result<Self, OpenReviewError> {
        let settings = Settings::from_environment();
        let mut config = Agent::config_builder()
            .http_status_as_error(false)
            .user_agent(concat!("papersift/", env!("CARGO_PKG_VERSION")))
            .timeout_connect(Some(Duration::from_secs(20)))
            .timeout_global(Some(Duration::from_secs(180)))
            // A redirect could lead a password to another host.
            .max_redirects(0)
            .tls_config(TlsConfig::builder().root_certs(RootCerts::PlatformVerifier).build());
        if ["http://127.0.0.1", "http://localhost", "http://[::1]"]
            .iter()
            .any(|host| settings.base_url.starts_with(host))
        {
            config = config.proxy(None);
        }
        let mut client = Self { agent: config.build().new_agent(), settings };
        client.settings.token = match (&client.settings.token, &client.settings.username, &client.settings.password) {
            (Some(_), ..) | (None, None, None) => return Ok(client),
            (None, Some(username), Some(password)) => Some(client.log_in(username, password)?),
            _ => return Err(OpenReviewError::SignIn("set both OPENREVIEW_USERNAME and OPENREVIEW_PASSWORD".into())),
        };
        Ok(client)
    }

    fn log_in(&self, username: &str, password: &str) -> Result<String, OpenReviewError> {
        let credentials = json!({ "id": username, "password": password });
        let answer = self.with_retries(|| self.agent.post(self.url("login")).send_json(&credentials))?;
        let body: Value = serde_json::from_slice(&answer.body).unwrap_or_default();
        match body["token"].as_str() {
            _ if body["mfaPending"] == true => Err(OpenReviewError::SignIn(
                "the account asks for a second factor; sign in with the official client, and set OPENREVIEW_TOKEN to \
                 the token that it gets"
                    .into(),
            )),
            Some(token) if answer.status == 200 => Ok(token.to_owned()),
            _ => Err(OpenReviewError::SignIn(format!(
                "{}; check OPENREVIEW_USERNAME and OPENREVIEW_PASSWORD",
                self.describe(&answer)
            ))),
        }
    }

    pub fn get<T: DeserializeOwned>(&self, path: &str, query: &[(&str, &str)]) -> Result<T, OpenReviewError> {
        let answer = self.with_retries(|| {
            let request = self.agent.get(self.url(path)).query_pairs(query.iter().copied());
            match &self.settings.token {
                Some(token) => request.header("Authorization", format!("Bearer {token}")).call(),
                None => request.call(),
            }
        })?;
        match answer.status {
            200 => serde_json::from_slice(&answer.body)
                .map_err(|_| OpenReviewError::Request("the answer is not the JSON that the API sends".into())),
            401 | 403 => Err(OpenReviewError::SignInNeeded(self.describe(&answer))),
            _ => Err(OpenReviewError::Request(self.describe(&answer))),
        }
    }

    fn url(&self, path: &str) -> String {
        format!("{}/{path}", self.settings.base_url.trim_end_matches('/'))
    }

    fn with_retries(&self, send: impl Fn() -> Result<Response<Body>, ureq::Error>) -> Result<Answer, OpenReviewError> {
        let mut attempt = 1;
        loop {
            let (cause, asked_wait) = match send().and_then(read_answer) {
                Ok(answer) if !RETRIED_STATUSES.contains(&answer.status) => return Ok(answer),
                Ok(answer) => (self.describe(&answer), answer.retry_after),
                Err(error @ (ureq::Error::Io(_) | ureq::Error::Timeout(_) | ureq::Error::Protocol(_))) => {
                    (self.redacted(&format!("no answer: {error}")), None)
                }
                Err(error) => return Err(OpenReviewError::Request(self.redacted(&error.to_string()))),
            };
            let wait = asked_wait.unwrap_or(FIRST_WAIT * (1 << (attempt - 1)));
            if wait > LONGEST_WAIT {
                return Err(OpenReviewError::Request(format!("{cause}; try again in {} seconds", wait.as_secs())));
            }
            if attempt == ATTEMPTS {
                return Err(OpenReviewError::Request(format!("{cause}, after {ATTEMPTS} attempts")));
            }
            std::thread::sleep(wait);
            attempt += 1;
        }
    }

    /// The status, with the API's own name and message for the error.
    fn describe(&self, answer: &Answer) -> String {
        let body: Value = serde_json::from_slice(&answer.body).unwrap_or_default();
        let details = ["name", "message"].into_iter().filter_map(|member| body[member].as_str());
        let text = details.fold(format!("HTTP {}", answer.status), |text, detail| format!("{text}: {detail}"));
        self.redacted(&text).chars().take(300).collect()
    }

    /// A server may quote the request in its error.
    fn redacted(&self, text: &str) -> String {
        let secrets = [&self.settings.token, &self.settings.password].into_iter().flatten();
        printable(&secrets.fold(text.to_owned(), |text, secret| text.replace(secret, "[hidden]")))
    }
}

fn read_answer(mut response: Response<Body>) -> Result<Answer, ureq::Error> {
    let retry_after = response.headers().get("retry-after").and_then(|value| wait_until(value.to_str().ok()?));
    let body = response.body_mut().with_config().limit(LARGEST_PAGE as u64).read_to_vec()?;
    Ok(Answer { status: response.status().as_u16(), retry_after, body })
}

/// `Retry-After` is a number of seconds or a date.
fn wait_until(retry_after: &str) -> Option<Duration> {
    match retry_after.trim().parse() {
        Ok(seconds) => Duration::try_from_secs_f64(seconds).ok(),
        Err(_) => {
            Some(httpdate::parse_http_date(retry_after).ok()?.duration_since(SystemTime::now()).unwrap_or_default())
        }
    }
}
