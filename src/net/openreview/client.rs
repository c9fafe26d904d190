//! Requests to OpenReview: signing in, and keeping secrets out of messages.

use std::time::Duration;

use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use ureq::Body;
use ureq::http::Response;

use super::{OpenReviewError, printable};
use crate::net::http::{self, Transient};
use crate::net::variable;

const RETRIED_STATUSES: [u16; 5] = [429, 500, 502, 503, 504];
const ATTEMPTS: u32 = 6;
const MAX_PAGE_BYTES: u64 = 256 << 20;

pub struct Client {
    http: http::Client,
    password: Option<String>,
}

/// A whole response, of any status.
struct Answer {
    status: u16,
    retry_after: Option<Duration>,
    body: Vec<u8>,
}

impl Client {
    /// With a token or with no credentials at all, no request is made.
    pub fn sign_in() -> Result<Self, OpenReviewError> {
        let base = variable("OPENREVIEW_API_BASEURL_V2").unwrap_or_else(|| "https://api2.openreview.net".into());
        let token = variable("OPENREVIEW_TOKEN").map(|token| token.trim().trim_start_matches("Bearer ").to_owned());
        let http = http::Client::new(&base, token, [20, 180, 180].map(Duration::from_secs));
        let mut client = Self { http, password: variable("OPENREVIEW_PASSWORD") };
        client.http.token = match (&client.http.token, variable("OPENREVIEW_USERNAME"), &client.password) {
            (Some(_), ..) | (None, None, None) => return Ok(client),
            (None, Some(username), Some(password)) => Some(client.log_in(&username, password)?),
            _ => return Err(OpenReviewError::SignIn("set both OPENREVIEW_USERNAME and OPENREVIEW_PASSWORD".into())),
        };
        Ok(client)
    }

    fn log_in(&self, username: &str, password: &str) -> Result<String, OpenReviewError> {
        let credentials = json!({ "id": username, "password": password });
        let answer = self.send(|| self.http.post(&self.http.url("login")?, &credentials))?;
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
        let answer = self.send(|| self.http.get(&self.http.url(path)?)?.query_pairs(query.iter().copied()).call())?;
        match answer.status {
            200 => serde_json::from_slice(&answer.body)
                .map_err(|_| OpenReviewError::Request("the answer is not the JSON that the API sends".into())),
            401 | 403 => Err(OpenReviewError::SignInNeeded(self.describe(&answer))),
            _ => Err(OpenReviewError::Request(self.describe(&answer))),
        }
    }

    fn send(&self, request: impl Fn() -> Result<Response<Body>, ureq::Error>) -> Result<Answer, OpenReviewError> {
        let attempt = || match request().and_then(read_answer) {
            Ok(answer) if RETRIED_STATUSES.contains(&answer.status) => {
                Err(Transient { cause: self.describe(&answer), retry_after: answer.retry_after })
            }
            Err(error @ (ureq::Error::Io(_) | ureq::Error::Timeout(_) | ureq::Error::Protocol(_))) => {
                Err(self.redacted(&format!("no answer: {error}")).into())
            }
            settled => Ok(settled.map_err(|error| self.redacted(&error.to_string()))),
        };
        http::with_retries(ATTEMPTS, attempt).flatten().map_err(OpenReviewError::Request)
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
        let secrets = [&self.http.token, &self.password].into_iter().flatten();
        printable(&secrets.fold(text.to_owned(), |text, secret| text.replace(secret, "[hidden]")))
    }
}

fn read_answer(mut response: Response<Body>) -> Result<Answer, ureq::Error> {
    let body = response.body_mut().with_config().limit(MAX_PAGE_BYTES).read_to_vec()?;
    Ok(Answer { status: response.status().as_u16(), retry_after: http::retry_after(&response), body })
}
