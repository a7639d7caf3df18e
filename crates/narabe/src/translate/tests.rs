//! Whole jobs, with functions for engines.

use std::path::Path;
use std::sync::Mutex;

use narabe_io::{Reader, Writer};

use super::*;
use crate::clauses::{self, DivideOptions};
use crate::{Corpus, Error, Format, InputOptions, Language};

const KNOWS: &str = "(S (NP (PRP She)) (VP (VBZ knows) (SBAR (IN that) (S (NP (PRP he)) (VP (VBD left))))) (. .))";
const THINKS: &str = "(S (NP (PRP He)) (VP (VBZ thinks) (SBAR (S (NP (PRP it)) (VP (VBZ rains))))) (. .))";

fn english(format: Format, text: &str) -> Corpus {
    Corpus::text(text, InputOptions { format: Some(format), language: Some(Language::English), ..Default::default() })
}

fn dividing() -> TranslateOptions {
    TranslateOptions { divide: true, ..Default::default() }
}

/// What a job wrote, or its error.
fn written<T>(job: impl FnOnce(Writer) -> Result<T, Error>) -> Result<(String, T), String> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("out");
    let report = job(Writer::create(&path).unwrap()).map_err(|error| error.to_string())?;
    Ok((std::fs::read_to_string(path).unwrap(), report))
}

/// An engine that looks each text up, and notes its calls.
fn dictionary<'a>(entries: &'a [(&str, &str)], calls: &'a Mutex<Vec<Vec<String>>>) -> impl Engine {
    from_fn("dictionary", move |texts| {
        calls.lock().unwrap().push(texts.iter().map(|text| text.to_string()).collect());
        let look_up = |text| entries.iter().find(|entry| entry.0 == text).map(|entry| entry.1.to_owned());
        texts.iter().map(|&text| look_up(text).ok_or(format!("no entry for {text}").into())).collect()
    })
}

#[test]
fn a_changed_placeholder_is_accepted_and_a_lost_or_doubled_one_falls_back() {
    for (damaged, damage) in [("彼は思う。", "X0 was lost"), ("X0とX0と思う。", "X0 was doubled")] {
        let entries = [
            ("he left", "彼が去りました。"),
            ("She knows X0.", "彼女はｘ ０を知っている。"),
            ("it rains", "雨が降る。"),
            ("He thinks X0.", damaged),
            ("He thinks it rains.", "彼は雨だと思う。"),
        ];
        let calls = Mutex::default();
        let run = |form| {
            let corpus = english(Format::Ptb, &format!("{THINKS}\n(())\n{KNOWS}\n"));
            written(|out| translate(corpus, &dictionary(&entries, &calls), &dividing(), form, out)).unwrap()
        };
        let (text, report) = run(TranslationForm::Text);
        assert_eq!(text, "彼は雨だと思う。\n\n彼女は彼が去ったことを知っている。\n");
        assert_eq!((report.divided, report.fallbacks), (1, 1));
        assert_eq!(calls.lock().unwrap().iter().map(Vec::len).collect::<Vec<_>>(), [4, 1]);

        let first: serde_json::Value =
            serde_json::from_str(run(TranslationForm::Jsonl).0.lines().next().unwrap()).unwrap();
        assert_eq!((&first["outcome"], &first["parts"][1]["damage"][0]), (&"fallback".into(), &damage.into()));
    }
}

#[test]
fn text_in_any_language_is_sent_as_it_came() {
    let options = InputOptions { format: Some(Format::Text), language: "tr".parse().ok(), ..Default::default() };
    let echo = from_fn("echo", |texts| Ok(texts.iter().map(|text| format!("<{text}>")).collect()));
    let corpus = Corpus::text("Çay , 3 cm x 7  (X0)?\r\n\r\nSon", options);
    let (text, _) = written(|out| translate(corpus, &echo, &Default::default(), TranslationForm::Text, out)).unwrap();
    assert_eq!(text, "<Çay , 3 cm x 7  (X0)?>\n\n<Son>\n");
}

#[test]
fn a_failed_job_resumes_from_its_journal_and_then_removes_it() {
    let folder = tempfile::tempdir().unwrap();
    let journal = journal_for(&folder.path().join("out.ja")).unwrap();
    let options = TranslateOptions { window: Some(2), journal: Some(journal.clone()), ..Default::default() };
    let (entries, calls) = ([("a", "あ"), ("b", "ぶ"), ("c", "く")], Mutex::default());
    let corpus = || english(Format::Tokens, "a\nb\nc\n");
    let run = |entries| {
        written(|out| translate(corpus(), &dictionary(entries, &calls), &options, TranslationForm::Text, out))
    };

    assert_eq!(run(&entries[..2]).unwrap_err(), "the engine failed: no entry for c");
    let left = estimate(corpus(), &dictionary(&entries, &calls), &options).unwrap();
    assert_eq!(left, Estimate { sentences: 3, texts: 1, characters: 1, requests: 1 });
    let (text, report) = run(&entries).unwrap();
    assert_eq!((text.as_str(), report.reused), ("あ\nぶ\nく\n", 2));
    assert_eq!(calls.lock().unwrap().concat(), ["a", "b", "c", "c"]);
    assert!(!journal.exists() && journal_for(Path::new("-")).is_none());
}

#[cfg(unix)]
#[test]
fn a_crash_keeps_finished_sentences_but_a_miscount_keeps_none() {
    for (line, kept) in [("head -n 2; exit 1", 2), ("sed 1d", 0)] {
        let plans = ["a", "b", "c"].map(|text| clauses::Plan::undivided(text.to_owned()));
        let (engine, mut done) = (narabe_engine::Command::new(line), Vec::new());
        assert!(Translator { engine: &engine, journal: None }.translate(plans.into(), &mut done).is_err());
        assert_eq!(done.len(), kept);
    }
}

#[test]
fn a_wrong_engine_is_refused_without_quoting_it() {
    let refusal = |engine: &str, retries| {
        let options = EngineOptions { engine: engine.to_owned(), retries, ..Default::default() };
        options.open(&mut Default::default()).err().unwrap().to_string()
    };
    for engine in ["my-engine --key secret", "command:", "openai"] {
        assert!(
            refusal(engine, None).starts_with("--engine must be one of") && !refusal(engine, None).contains("secret")
        );
    }
    assert_eq!(refusal("command:cat", Some(1)), "engine command does not take --retries");
}

#[test]
fn reconstruct_patches_damage_and_refuses_a_shifted_file() {
    let corpus = english(Format::Ptb, &format!("(())\n{THINKS}\n"));
    let (plans, _) = written(|out| clauses::divide(corpus, &DivideOptions::default(), out, None)).unwrap();
    let join = |parts: &str, strict| {
        let (plans, parts) = (Reader::from_text("plan", &*plans), Reader::from_text("parts", parts));
        written(|out| clauses::reconstruct(plans, parts, strict, out)).map(|(text, _)| text)
    };
    assert_eq!(join("降ります。\r\n彼はX0だと思う。 \r\n\r\n", true).unwrap(), "\n彼は降ると思う。\n");
    assert_eq!(join("降る。\n彼は思う。\n", false).unwrap(), "\n彼は思う。降る。\n");
    assert_eq!(join("降る。\n彼は思う。\n", true).unwrap_err(), "parts:2: X0 was lost");
    assert!(join("降る。\n", false).unwrap_err().starts_with("parts:2: the file ends here, but plan:2 has more"));
    assert!(join("降る。\nX0\n余り\n", false).unwrap_err().starts_with("parts:3: plan has only 2 parts"));
}

#[test]
fn a_method_reorders_each_part_with_its_placeholder_as_a_noun() {
    let options = DivideOptions { method: crate::MethodOptions::named("precedence"), ..Default::default() };
    let (parts, _) = written(|parts| {
        written(|plans| clauses::divide(english(Format::Ptb, KNOWS), &options, plans, Some(parts)))
            .map_err(Error::Failed)
    })
    .unwrap();
    assert_eq!(parts, "he left\nShe X0 knows .\n");
}
