//! The HTTP client: the system's certificates and proxy, a bearer token for one origin, and retries with backoff.

use std::time::Duration;

use ureq::http::Response;
use ureq::tls::{RootCerts, TlsConfig};
use ureq::typestate::WithoutBody;
use ureq::{Agent, Body, Proxy, RequestBuilder};
use url::Url;

use super::variable;

/// Doubles with each further retry.
const FIRST_WAIT: Duration = Duration::from_millis(500);
/// Rather than wait longer than this without a word, a download stops and says when to try again.
const LONGEST_WAIT: Duration = Duration::from_secs(300);

/// A client of one service. It follows no redirect, which could lead a password to another host.
pub struct Client {
    agent: Agent,
    base: String,
    pub token: Option<String>,
}

impl Client {
    /// The timeouts are for connecting, for the response's head, and for its body.
    pub fn new(base: &str, token: Option<String>, [connect, head, body]: [Duration; 3]) -> Self {
        let config = Agent::config_builder()
            .tls_config(TlsConfig::builder().root_certs(RootCerts::PlatformVerifier).build())
            .user_agent(concat!("papersift/", env!("CARGO_PKG_VERSION")))
            .http_status_as_error(false)
            .max_redirects(0)
            .timeout_resolve(Some(connect))
            .timeout_connect(Some(connect))
            .timeout_recv_response(Some(head))
            .timeout_recv_body(Some(body));
        Self { agent: config.build().new_agent(), base: base.trim_end_matches('/').into(), token }
    }

    pub fn base(&self) -> &str {
        &self.base
    }

    pub fn url(&self, path: &str) -> Result<Url, ureq::Error> {
        let url = format!("{}/{path}", self.base);
        Url::parse(&url).map_err(|error| ureq::Error::BadUri(format!("{url}: {error}")))
    }

    pub fn is_same_origin(&self, url: &Url) -> bool {
        self.url("").is_ok_and(|base| base.origin() == url.origin())
    }

    pub fn get(&self, url: &Url) -> Result<RequestBuilder<WithoutBody>, ureq::Error> {
        let request = self.agent.get(url.as_str()).config().proxy(proxy_for(url)?).build();
        Ok(match self.token.as_ref().filter(|_| self.is_same_origin(url)) {
            Some(token) => request.header("authorization", format!("Bearer {token}")),
            None => request,
        })
    }

    pub fn post(&self, url: &Url, body: &serde_json::Value) -> Result<Response<Body>, ureq::Error> {
        self.agent.post(url.as_str()).config().proxy(proxy_for(url)?).build().send_json(body)
    }
}

/// As with curl, a scheme's own variable comes before `all_proxy`. One that cannot be used is an error, since to connect
/// directly might be just what its owner wants to avoid.
fn proxy_for(url: &Url) -> Result<Option<Proxy>, ureq::Error> {
    let is_loopback = matches!(url.host_str(), Some("127.0.0.1" | "localhost" | "[::1]"));
    // ureq reads `no_proxy` only along with the proxy that it would choose itself.
    let is_excepted =
        Proxy::try_from_env().zip(url.as_str().parse().ok()).is_some_and(|(any, uri)| any.is_no_proxy(&uri));
    let names = [url.scheme(), "all", "https", "http"].map(|scheme| format!("{scheme}_proxy"));
    let mut set = names
        .iter()
        .flat_map(|name| [name.clone(), name.to_uppercase()])
        .filter_map(|name| Some((variable(&name)?, name)));
    let Some((address, name)) = set.next().filter(|_| !is_loopback && !is_excepted) else { return Ok(None) };
    // The address may hold a password.
    let unusable = |_| ureq::Error::Other(format!("{name} is not the address of an HTTP or SOCKS proxy").into());
    Proxy::new(address.trim()).map(Some).map_err(unusable)
}

pub fn header<'a>(response: &'a Response<Body>, name: &str) -> Option<&'a str> {
    response.headers().get(name)?.to_str().ok()
}

/// `Retry-After` is a number of seconds or a date.
pub fn retry_after(response: &Response<Body>) -> Option<Duration> {
    let value = header(response, "retry-after")?;
    match value.trim().parse() {
        Ok(seconds) => Duration::try_from_secs_f64(seconds).ok(),
        Err(_) => Some(
            httpdate::parse_http_date(value).ok()?.duration_since(std::time::SystemTime::now()).unwrap_or_default(),
        ),
    }
}

/// A failure that another attempt may not meet.
pub struct Transient {
    pub cause: String,
    pub retry_after: Option<Duration>,
}

impl<E: std::fmt::Display> From<E> for Transient {
    fn from(cause: E) -> Self {
        Self { cause: cause.to_string(), retry_after: None }
    }
}

/// The first success in `attempts` calls, or the last failure's cause.
pub fn with_retries<T>(attempts: u32, mut call: impl FnMut() -> Result<T, Transient>) -> Result<T, String> {
    let mut attempt = 1;
    loop {
        let Transient { cause, retry_after } = match call() {
            Ok(outcome) => return Ok(outcome),
            Err(failure) => failure,
        };
        let wait = retry_after.unwrap_or(FIRST_WAIT * (1 << (attempt - 1)));
        if wait > LONGEST_WAIT {
            return Err(format!("{cause}; try again in {} seconds", wait.as_secs()));
        }
        if attempt == attempts {
            return Err(format!("{cause}, after {attempts} attempts"));
        }
        std::thread::sleep(wait);
        attempt += 1;
    }
}
