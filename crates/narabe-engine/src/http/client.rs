//! Posts JSON with a key, and tries again while a fault may pass.

use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;
use std::{env, io, thread};

use serde_json::Value;
use ureq::http::{HeaderValue, Uri};
use ureq::tls::TlsConfig;
use ureq::{Agent, Proxy};

use super::Settings;
use crate::{EngineError, one_line};

const LONGEST_WAIT: Duration = Duration::from_secs(120);
/// An address that nothing answers at is more often mistyped than busy.
const UNREACHABLE_RETRIES: u32 = 2;
/// A shorter key is a dummy for a local server, and hiding it would garble ordinary words.
const SHORTEST_SECRET: usize = 8;

/// What tells one service from another.
pub(super) struct Service {
    pub public_endpoint: &'static str,
    /// The path to post to, given the endpoint's.
    pub path: fn(&str) -> String,
    pub key_variable: &'static str,
    pub key_header: &'static str,
    pub key_prefix: &'static str,
    /// Whether a refusal with this status and `error` object is a rate limit, as opposed to a spent quota.
    pub is_rate_limit: fn(u16, &Value) -> bool,
}

pub(super) struct Client {
    service: &'static Service,
    agent: Agent,
    pub url: String,
    host: String,
    key: Option<String>,
    needs_key: bool,
    retries: u32,
    back_off: Duration,
}

struct Failure {
    problem: String,
    /// How many retries it deserves at most.
    retries: u32,
    retry_after: Option<Duration>,
}

impl Client {
    pub fn new(service: &'static Service, settings: &Settings) -> Result<Self, EngineError> {
        let invalid = || EngineError::Settings("the endpoint must be a URL such as http://127.0.0.1:8080/v1".into());
        let endpoint = settings.endpoint.as_deref().unwrap_or(service.public_endpoint);
        let uri: Uri = endpoint.trim().parse().map_err(|_| invalid())?;
        let (Some(scheme @ ("http" | "https")), Some(authority)) = (uri.scheme_str(), uri.authority()) else {
            return Err(invalid());
        };
        let query = uri.query().map(|query| format!("?{query}")).unwrap_or_default();
        let url = format!("{scheme}://{authority}{}{query}", (service.path)(uri.path().trim_end_matches('/')));

        let variable = service.key_variable;
        let key = settings.key.clone().or_else(|| env::var(variable).ok());
        let key = key.map(|key| key.trim().to_owned()).filter(|key| !key.is_empty());
        if key.as_ref().is_some_and(|key| HeaderValue::from_str(key).is_err()) {
            return Err(EngineError::Settings(format!("{variable} holds a character that no key has")));
        }
        let local = is_local(authority.host());
        if key.is_some() && scheme == "http" && !local {
            let message =
                format!("{variable} would cross the internet unencrypted; use an https endpoint, or unset it");
            return Err(EngineError::Settings(message));
        }

        #[allow(deprecated, reason = "ring lacks post-quantum key exchange, but builds in seconds")]
        let crypto = Arc::new(rustls::crypto::ring::default_provider());
        let config = Agent::config_builder()
            .tls_config(TlsConfig::builder().unversioned_rustls_crypto_provider(crypto).build())
            .proxy(if local { None } else { Proxy::try_from_env() })
            .timeout_global(Some(settings.timeout))
            .max_idle_connections(settings.concurrency)
            .max_idle_connections_per_host(settings.concurrency)
            // A redirect would take the key and the texts to an address that the user never chose.
            .max_redirects(0)
            .http_status_as_error(false);
        Ok(Self {
            service,
            agent: config.build().into(),
            url,
            host: authority.as_str().rsplit('@').next().unwrap_or_default().to_owned(),
            key,
            needs_key: settings.endpoint.is_none(),
            retries: settings.retries,
            back_off: settings.back_off,
        })
    }

    /// The service's answer to `request`.
    pub fn post(&self, request: &Value) -> Result<Value, EngineError> {
        if self.needs_key && self.key.is_none() {
            return Err(EngineError::Settings(format!("set {} to your key", self.service.key_variable)));
        }
        let (body, mut retries) = (request.to_string(), 0);
        loop {
            let failure = match self.attempt(&body) {
                Ok(answer) => return Ok(answer),
                Err(failure) => failure,
            };
            let doubled = self.back_off.saturating_mul(2u32.saturating_pow(retries)).min(LONGEST_WAIT);
            let wait = failure.retry_after.unwrap_or(doubled);
            if wait > LONGEST_WAIT {
                return Err(self.error(format!("{}; try again in {} s", failure.problem, wait.as_secs())));
            } else if retries >= failure.retries.min(self.retries) {
                let attempts = if retries > 0 { format!(" ({} attempts)", retries + 1) } else { String::new() };
                return Err(self.error(failure.problem + &attempts));
            }
            tracing::warn!("{}; trying again in {wait:.1?}", self.error(failure.problem));
            thread::sleep(wait);
            retries += 1;
        }
    }

    pub fn error(&self, problem: impl AsRef<str>) -> EngineError {
        EngineError::Service { host: self.host.clone(), problem: self.hide_key(problem.as_ref()) }
    }

    fn attempt(&self, body: &str) -> Result<Value, Failure> {
        let mut request = self.agent.post(&self.url).content_type("application/json");
        if let Some(key) = &self.key {
            request = request.header(self.service.key_header, format!("{}{key}", self.service.key_prefix));
        }
        let mut response = request.send(body)?;
        let status = response.status();
        let seconds = response.headers().get("retry-after").and_then(|value| value.to_str().ok()?.parse().ok());
        // Servers quote a wrong key back.
        let text = self.hide_key(&response.body_mut().read_to_string()?);
        let answer: Value = serde_json::from_str(&text).unwrap_or_default();
        if status.is_success() && answer.is_object() && answer["error"].is_null() {
            return Ok(answer);
        }

        let (code, error) = (status.as_u16(), &answer["error"]);
        let message = error["message"].as_str().or(error.as_str()).unwrap_or(&text);
        let message: String = one_line(message).chars().filter(|c| !c.is_control()).take(300).collect();
        let remedy = match code {
            401 => format!("; check {}", self.service.key_variable),
            200..=399 | 404 | 405 => "; check the endpoint and the model".to_owned(),
            _ => String::new(),
        };
        let may_pass = matches!(code, 408 | 500 | 502..) || (self.service.is_rate_limit)(code, error);
        Err(Failure {
            problem: format!("{status}: {message}{remedy}"),
            retries: if may_pass { u32::MAX } else { 0 },
            retry_after: seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok()),
        })
    }

    fn hide_key(&self, text: &str) -> String {
        match &self.key {
            Some(key) if key.len() >= SHORTEST_SECRET => text.replace(key, "[key]"),
            _ => text.to_owned(),
        }
    }
}

impl From<ureq::Error> for Failure {
    fn from(error: ureq::Error) -> Self {
        use ureq::Error::*;
        let retries = match &error {
            Io(error) if error.kind() == io::ErrorKind::ConnectionRefused => UNREACHABLE_RETRIES,
            Io(error) if error.kind() == io::ErrorKind::InvalidData => 0,
            HostNotFound | ConnectionFailed => UNREACHABLE_RETRIES,
            Io(_) | Timeout(_) | Protocol(_) => u32::MAX,
            _ => 0,
        };
        let problem = match error {
            Timeout(_) => "no answer within the time-out".to_owned(),
            BadUri(_) => "the endpoint is not a usable URL".to_owned(),
            _ => error.to_string(),
        };
        Self { problem, retries, retry_after: None }
    }
}

/// Whether a host is this machine or on its private network.
fn is_local(host: &str) -> bool {
    match host.trim_matches(['[', ']']).parse() {
        Ok(IpAddr::V4(address)) => address.is_loopback() || address.is_private(),
        Ok(IpAddr::V6(address)) => address.is_loopback() || address.is_unique_local(),
        Err(_) => !host.contains('.') || [".local", ".internal", ".localhost"].iter().any(|end| host.ends_with(end)),
    }
}

#[cfg(test)]
mod tests {
    use super::is_local;

    #[test]
    fn only_private_hosts_are_local() {
        assert_eq!(["127.0.0.1", "[::1]", "localhost", "192.168.1.9"].map(is_local), [true; 4]);
        assert_eq!(["example.com", "localhost.example.com", "203.0.113.7"].map(is_local), [false; 3]);
    }
}
