//! The HTTP engines against a mock server on the loopback interface.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use narabe_engine::Engine;
use narabe_engine::http::{Google, OpenAi, Settings};
use serde_json::{Value, json};

const KEY: &str = "made-up-key-0123456789";

#[derive(Clone)]
struct Request {
    /// The request line and the headers, in lower case.
    head: String,
    body: Value,
}

/// A status, with any headers on further lines, and a body.
type Reply = (&'static str, Value);

struct Mock {
    settings: Settings,
    requests: Arc<Mutex<Vec<Request>>>,
}

impl Mock {
    /// A server that answers its nth request with `reply(n, body)`.
    fn new(reply: impl Fn(usize, &Value) -> Reply + Send + Sync + 'static) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let settings = Settings {
            endpoint: Some(format!("http://{}", listener.local_addr().unwrap())),
            key: Some(KEY.to_owned()),
            source_lang: Some("en".to_owned()),
            back_off: Duration::from_millis(1),
            ..Settings::default()
        };
        let requests = Arc::new(Mutex::new(Vec::new()));
        let (log, reply) = (requests.clone(), Arc::new(reply));
        thread::spawn(move || {
            for mut stream in listener.incoming().flatten() {
                let (log, reply) = (log.clone(), reply.clone());
                thread::spawn(move || {
                    let request = read_request(&stream);
                    let mut log = log.lock().unwrap();
                    let nth = log.len();
                    log.push(request.clone());
                    drop(log);
                    let (status, body) = reply(nth, &request.body);
                    let body = body.to_string();
                    let length = body.len();
                    write!(stream, "HTTP/1.1 {status}\r\nconnection: close\r\ncontent-length: {length}\r\n\r\n{body}")
                });
            }
        });
        Self { settings, requests }
    }

    fn openai(&self) -> OpenAi {
        OpenAi::new("small", self.settings.clone()).unwrap()
    }

    fn google(&self) -> Google {
        Google::new(self.settings.clone()).unwrap()
    }

    fn requests(&self) -> Vec<Request> {
        self.requests.lock().unwrap().clone()
    }
}

fn read_request(stream: &TcpStream) -> Request {
    let mut reader = BufReader::new(stream);
    let lines = (&mut reader).lines().map(Result::unwrap).take_while(|line| !line.is_empty());
    let head = lines.collect::<Vec<_>>().join("\n").to_lowercase();
    let length = head.lines().find_map(|line| line.strip_prefix("content-length: ")).unwrap().parse().unwrap();
    Request { head, body: serde_json::from_reader(reader.take(length)).unwrap() }
}

fn completion(content: &str) -> Reply {
    ("200 OK", json!({ "choices": [{ "message": { "content": content }, "finish_reason": "stop" }] }))
}

fn shouted(request: &Value) -> Reply {
    completion(&request["messages"][1]["content"].as_str().unwrap().to_uppercase())
}

fn echoed(request: &Value) -> Reply {
    let items: Vec<_> = request["q"].as_array().unwrap().iter().map(|q| json!({ "translatedText": q })).collect();
    ("200 OK", json!({ "data": { "translations": items } }))
}

fn refusal(status: &'static str, message: &str) -> Reply {
    (status, json!({ "error": { "message": message } }))
}

#[test]
fn a_chat_request_carries_model_prompt_text_and_key() {
    let mut mock = Mock::new(|_, _| completion("<think>Hm.</think>\nそれは\nX0。\n"));
    mock.settings.prompt = Some("{source} to {target}".to_owned());
    assert_eq!(mock.openai().translate_all(&["it \"means\" X0."]).unwrap(), ["それは X0。"]);
    let Request { head, body } = &mock.requests()[0];
    assert!(head.starts_with("post /v1/chat/completions ") && head.contains(&format!("authorization: bearer {KEY}")));
    let messages = json!([
        { "role": "system", "content": "English to Japanese" },
        { "role": "user", "content": "it \"means\" X0." },
    ]);
    assert_eq!(*body, json!({ "model": "small", "messages": messages, "temperature": 0 }));
}

#[test]
fn a_batch_that_comes_back_short_is_sent_again_singly() {
    let mut mock = Mock::new(|nth, request| match nth {
        0 => completion("```json\n[\"A\", \"B\"]\n```"),
        1 => completion("[\"C D\"]"),
        _ => shouted(request),
    });
    (mock.settings.batch, mock.settings.concurrency) = (Some(2), 1);
    assert_eq!(mock.openai().translate_all(&["a", "b", "c", "d"]).unwrap(), ["A", "B", "C", "D"]);
    assert_eq!(mock.requests().len(), 4);
}

#[test]
fn a_model_that_refuses_a_temperature_gets_none() {
    let mock = Mock::new(|_, request| match request.get("temperature") {
        Some(_) => refusal("400 Bad Request", "Unsupported value: 'temperature'"),
        None => shouted(request),
    });
    assert_eq!(mock.openai().translate_all(&["a"]).unwrap(), ["A"]);
}

#[test]
fn a_reply_that_was_cut_off_is_an_error() {
    let cut = json!({ "choices": [{ "message": { "content": "半" }, "finish_reason": "length" }] });
    let mut mock = Mock::new(move |_, _| ("200 OK", cut.clone()));
    assert!(mock.openai().translate_all(&["a"]).unwrap_err().to_string().contains("did not finish"));
    mock.settings.keep_going = true;
    assert_eq!(mock.openai().translate_all(&["a"]).unwrap(), [""]);
}

#[test]
fn google_gets_plain_text_within_its_limits() {
    let mut mock = Mock::new(|_, request| echoed(request));
    (mock.settings.batch, mock.settings.concurrency) = (Some(1_000), 1);
    let long = "x".repeat(3_000);
    let texts = [vec!["a < b"; 130], vec![long.as_str(); 2]].concat();
    assert_eq!(mock.google().translate_all(&texts).unwrap(), texts);

    let requests = mock.requests();
    let sizes: Vec<_> = requests.iter().map(|request| request.body["q"].as_array().unwrap().len()).collect();
    assert_eq!((sizes, mock.google().requests(&texts)), (vec![128, 3, 1], 3));
    let Request { head, body } = &requests[2];
    assert!(head.starts_with("post /language/translate/v2 ") && head.contains(&format!("x-goog-api-key: {KEY}")));
    assert_eq!(*body, json!({ "q": [long], "source": "en", "target": "ja", "format": "text" }));
}

#[test]
fn passing_faults_are_retried_and_retry_after_is_obeyed() {
    let mock = Mock::new(|nth, request| match nth {
        0 => refusal("503 Service Unavailable", "busy"),
        1 => refusal("429 Too Many Requests\r\nretry-after: 0.2", "slow down"),
        2 => refusal("403 Forbidden", "User Rate Limit Exceeded"),
        _ => echoed(request),
    });
    let start = Instant::now();
    assert_eq!(mock.google().translate_all(&["a"]).unwrap(), ["a"]);
    assert!(start.elapsed() >= Duration::from_millis(200));
}

#[test]
fn spent_quotas_and_redirects_are_not_retried() {
    let daily = Mock::new(|_, _| refusal("403 Forbidden", "Daily Limit Exceeded"));
    let credit = Mock::new(|_, _| ("429 Too Many Requests", json!({ "error": { "type": "insufficient_quota" } })));
    let moved = Mock::new(|_, _| refusal("307 Temporary Redirect\r\nlocation: /elsewhere", "moved"));
    assert!(daily.google().translate_all(&["a"]).is_err());
    assert!(credit.openai().translate_all(&["a"]).is_err());
    assert!(moved.openai().translate_all(&["a"]).is_err());
    assert_eq!([daily, credit, moved].map(|mock| mock.requests().len()), [1; 3]);
}

#[test]
fn a_silent_server_times_out() {
    let mut mock = Mock::new(|_, request| {
        thread::sleep(Duration::from_secs(5));
        shouted(request)
    });
    (mock.settings.timeout, mock.settings.retries) = (Duration::from_millis(50), 1);
    assert!(mock.openai().translate_all(&["a"]).unwrap_err().to_string().ends_with("time-out (2 attempts)"));
}

#[test]
fn a_key_that_the_server_quotes_is_hidden() {
    let mock = Mock::new(|_, _| refusal("401 Unauthorized", &format!("Incorrect API key provided: {KEY}")));
    let error = mock.openai().translate_all(&["a"]).unwrap_err();
    assert!(error.to_string().ends_with("Incorrect API key provided: [key]; check OPENAI_API_KEY"));
    assert!(!format!("{error:?}").contains(KEY));
}

#[test]
fn concurrency_is_bounded_and_a_failure_keeps_the_other_answers() {
    static UNDER_WAY: AtomicUsize = AtomicUsize::new(0);
    static MOST: AtomicUsize = AtomicUsize::new(0);
    let mut mock = Mock::new(|nth, request| {
        MOST.fetch_max(UNDER_WAY.fetch_add(1, SeqCst) + 1, SeqCst);
        thread::sleep(Duration::from_millis(10));
        UNDER_WAY.fetch_sub(1, SeqCst);
        if nth == 7 { refusal("400 Bad Request", "no") } else { shouted(request) }
    });
    mock.settings.concurrency = 3;
    let mut answered = 0;
    let result = mock.openai().translate(&["a"; 500], &mut |_, _| {
        answered += 1;
        Ok(())
    });
    assert!(result.is_err() && MOST.load(SeqCst) <= 3 && answered < 499);
    assert_eq!(answered, mock.requests().len() - 1);
}
