//! Google Cloud Translation, Basic edition (v2).

use serde_json::json;

use super::client::{Client, Service};
use super::{Settings, batches, send_all};
use crate::{Answers, Engine, EngineError};

/// The most strings that the service takes in one request.
const MAX_BATCH: usize = 128;

const SERVICE: Service = Service {
    public_endpoint: "https://translation.googleapis.com",
    path: |base| match base {
        _ if base.ends_with("/v2") => base.to_owned(),
        _ => format!("{base}/language/translate/v2"),
    },
    key_variable: "GOOGLE_API_KEY",
    // A key in the query would reach the logs of every proxy.
    key_header: "x-goog-api-key",
    key_prefix: "",
    // Both quotas answer 403: "User Rate Limit Exceeded" passes in a minute, "Daily Limit Exceeded" does not.
    is_rate_limit: |status, error| {
        status == 429 || status == 403 && error["message"].as_str().is_some_and(|text| text.contains("Rate Limit"))
    },
};

/// Google Cloud Translation. Its key is in `GOOGLE_API_KEY`.
pub struct Google {
    client: Client,
    settings: Settings,
}

impl Google {
    /// The engine with these settings. Nothing is sent yet.
    pub fn new(settings: Settings) -> Result<Self, EngineError> {
        Ok(Self { client: Client::new(&SERVICE, &settings)?, settings })
    }

    fn batch(&self) -> usize {
        self.settings.batch.unwrap_or(MAX_BATCH).min(MAX_BATCH)
    }

    fn send(&self, texts: &[&str], translations: &mut Vec<String>) -> Result<(), EngineError> {
        // The default format is HTML, which would escape the output and take `a < b` for a tag.
        let mut request = json!({ "q": texts, "target": self.settings.target_lang, "format": "text" });
        if let Some(source) = &self.settings.source_lang {
            request["source"] = json!(source);
        }
        let answer = self.client.post(&request)?;
        let items = answer["data"]["translations"].as_array().into_iter().flatten();
        let received: Vec<_> = items.filter_map(|item| item["translatedText"].as_str()).collect();
        if received.len() != texts.len() {
            return Err(self.client.error(format!("sent {} texts, got {} translations", texts.len(), received.len())));
        }
        translations.extend(received.into_iter().map(str::to_owned));
        Ok(())
    }
}

impl Engine for Google {
    fn identity(&self) -> String {
        json!(["google", self.client.url, self.settings.source_lang, self.settings.target_lang]).to_string()
    }

    fn requests(&self, texts: &[&str]) -> usize {
        batches(texts, self.batch()).len()
    }

    fn translate(&self, texts: &[&str], answers: &mut Answers<'_>) -> Result<(), EngineError> {
        let send = |texts: &[&str], translations: &mut _| self.send(texts, translations);
        send_all(texts, &batches(texts, self.batch()), self.settings.concurrency, send, answers)
    }
}
