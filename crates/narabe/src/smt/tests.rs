use std::fs;
use std::path::Path;

use narabe_io::Writer;
use tempfile::TempDir;

use super::*;
use crate::translate::{Engine, EngineOptions, TranslateOptions, TranslationForm, from_fn, translate};
use crate::{Corpus, Error, InputOptions, MethodOptions, ParallelCorpus, Source};

const PEOPLE: [(&str, &str); 4] = [("Ann", "アン"), ("Bob", "ボブ"), ("They", "彼ら"), ("We", "我々")];
const VERBS: [(&str, &str); 3] = [("saw", "見た"), ("ate", "食べた"), ("sold", "売った")];
const THINGS: [(&str, &str); 4] = [("fish", "魚"), ("rice", "米"), ("meat", "肉"), ("R&D", "研究")];

/// Every sentence of three such words but the first, "Ann saw fish", as the two templates write it.
fn corpus(source: &str, target: &str) -> ParallelCorpus {
    let sentences = |template: &str| {
        let choices = PEOPLE.iter().flat_map(|s| VERBS.iter().flat_map(move |v| THINGS.map(|o| [*s, *v, o])));
        let fill = |words: [(&str, &str); 3]| {
            let slots = [("{S}", "{s}"), ("{V}", "{v}"), ("{O}", "{o}")].into_iter().zip(words);
            slots.fold(format!("{template}\n"), |line, (slot, word)| {
                line.replace(slot.0, word.0).replace(slot.1, word.1)
            })
        };
        (Source::Text(choices.skip(1).map(fill).collect()), InputOptions::default())
    };
    ParallelCorpus { source: sentences(source), target: sentences(target) }
}

fn monotone(method: &str) -> TrainOptions {
    let decoding = DecodeOptions { distortion_limit: Some(0), ..DecodeOptions::default() };
    TrainOptions { method: MethodOptions::named(method), decoding, ..TrainOptions::default() }
}

fn reversing() -> System {
    train(corpus("{s} は {o} を {v} 。", "{S} {V} the {O} ."), None, &monotone("rev")).unwrap().0
}

fn run(engine: &dyn Engine, job: &TranslateOptions, text: &str) -> Result<String, Error> {
    let folder = TempDir::new().unwrap();
    let (corpus, path) = (Corpus::text(text, InputOptions::default()), folder.path().join("out"));
    translate(corpus, engine, job, TranslationForm::Text, Writer::create(&path)?)?;
    Ok(fs::read_to_string(path).unwrap())
}

fn translated(system: &System, mut job: TranslateOptions, text: &str) -> Result<String, Error> {
    run(&*system.engine(&mut job)?, &job, text)
}

fn with_method(name: &str) -> TranslateOptions {
    let mut job = TranslateOptions::default();
    job.preparation.method = MethodOptions::named(name);
    job
}

fn saved(system: &System, for_moses: bool) -> TempDir {
    let folder = TempDir::new().unwrap();
    Destination::new(folder.path(), for_moses).unwrap().save(system).unwrap();
    folder
}

#[test]
fn a_saved_model_applies_its_own_method_and_keeps_every_line() {
    let system = System::load(saved(&reversing(), false).path()).unwrap();
    let text = "アン は 魚 を 見た 。\r\n\nボブ は Sushi を 売った 。\n";
    assert_eq!(translated(&system, Default::default(), text).unwrap(), "Ann saw the fish .\n\nBob sold the Sushi .\n");
    assert!(translated(&system, with_method("rev"), text).is_ok());
}

#[test]
fn input_that_the_model_was_not_trained_for_is_refused() {
    let error = |job, text| translated(&reversing(), job, text).unwrap_err().to_string();
    assert!(error(with_method("none"), "アン は 魚 を 見た 。").contains("trained with method rev"));
    assert!(error(Default::default(), "Ann saw the fish and the rice .").contains("translates from ja"));
    assert!(error(Default::default(), "アン は <wall/> 魚 を 見た 。").contains("would move this line's markup"));
}

#[test]
fn raw_text_comes_back_as_text_and_is_never_mixed_with_tokens() {
    let raw = train(corpus("{s}は{o}を{v}。", "{S} {V} the {O}."), None, &monotone("rev")).unwrap().0;
    assert_eq!(translated(&raw, Default::default(), "我々はSushiを売った。").unwrap(), "We sold the Sushi.\n");
    let error = |system, text| translated(system, Default::default(), text).unwrap_err().to_string();
    assert!(error(&raw, "アン は 魚 を 見た 。").contains("trained on raw text"));
    let tokenised = reversing();
    assert!(error(&tokenised, "アンは魚を見た。").contains("trained on tokens"));
    assert_eq!(translated(&tokenised, Default::default(), "魚").unwrap(), "Fish\n");
}

#[test]
fn the_verb_before_object_feature_reads_the_source_tree() {
    let data = corpus("{s}は{o}を{v}。", "{S} {O} {V}.");
    let system = train(data, None, &TrainOptions::default()).unwrap().0;
    let verb_is_first = |weight| {
        let system = system.with(&DecodeOptions { verb_before_object: Some(weight), ..DecodeOptions::default() });
        let line = translated(&system.unwrap(), Default::default(), "彼らは肉を売った。").unwrap();
        line.find("sold").unwrap() < line.find("meat").unwrap()
    };
    assert_eq!([0.0, 50.0].map(verb_is_first), [false, true]);
}

#[test]
fn a_rule_file_travels_with_the_model() {
    let folder = TempDir::new().unwrap();
    let rules = folder.path().join("rules.toml");
    fs::write(&rules, narabe_precedence::CORRECTED).unwrap();
    let method = MethodOptions { rules: Some(rules.display().to_string()), ..MethodOptions::named("precedence") };
    let options = TrainOptions { method, ..monotone("precedence") };
    let model = saved(&train(corpus("{S} {V} {O}.", "{s}は{o}を{v}。"), None, &options).unwrap().0, false);
    drop(folder);
    assert_eq!(
        translated(&System::load(model.path()).unwrap(), Default::default(), "We sold meat.").unwrap(),
        "我々は肉を売った。\n"
    );
}

#[test]
fn exported_files_translate_alike_after_the_folder_has_moved() {
    let (folder, elsewhere) = (saved(&reversing(), true), TempDir::new().unwrap());
    let moved = elsewhere.path().join("moved");
    fs::rename(folder.path(), &moved).unwrap();
    assert!(narabe_io::read_to_string(&moved.join("phrase-table.gz")).unwrap().contains("\n研究 ||| R&amp;D ||| "));
    let moses = System::load(&moved.join("moses.ini")).unwrap();
    assert_eq!(translated(&moses, with_method("rev"), "アン は 研究 を 見た 。").unwrap(), "Ann saw the R&D .\n");
}

#[test]
fn the_users_own_markup_and_limit_hold() {
    let options = TrainOptions { decoding: DecodeOptions::default(), ..monotone("none") };
    let system = train(corpus("{s} は {o} を {v} 。", "{S} {V} the {O} ."), None, &options).unwrap().0;
    let output = translated(&system, Default::default(), "アン は 鮨 を 見た 。\nアン は 鮨 <wall/> 見た 。").unwrap();
    let verb_is_first = |line: &str| line.find("saw") < line.find('鮨');
    assert_eq!(output.lines().map(verb_is_first).collect::<Vec<_>>(), [true, false], "{output}");
    let monotone = system.with(&monotone("none").decoding).unwrap();
    assert!(!verb_is_first(&translated(&monotone, Default::default(), "アン は 鮨 を 見た 。").unwrap()));
}

#[test]
fn a_model_that_learnt_from_clauses_places_the_placeholder() {
    let tree =
        "(S (NP (PRP I)) (VP (VBP think) (SBAR (IN that) (S (NP (NNP {S})) (VP (VBD {V}) (NP (NN {O})))))) (. .))";
    let trees = format!("{tree}\n(S (NP (NNP {{S}})) (VP (VBD {{V}})) (. .))");
    let data = corpus(&trees, "私 は {s} が {o} を {v} と 思う 。\n{s} が {v} 。");
    let options = TrainOptions { divide: true, ..TrainOptions::default() };
    let (system, report) = train(data.clone(), Some(data), &TrainOptions { rounds: 1, ..options }).unwrap();
    assert!(report.divided > 40 && report.dev_bleu.is_some_and(|(_, tuned)| tuned > 99.0), "{report}");
    let job = TranslateOptions { divide: true, ..TranslateOptions::default() };
    let sentence = tree.replace("{S}", "Ann").replace("{V}", "saw").replace("{O}", "fish");
    assert_eq!(translated(&system, job, &sentence).unwrap(), "私 は アン が 魚 を 見た と 思う 。\n");
}

#[test]
fn an_outside_decoder_gets_what_the_exported_tables_hold() {
    let echo = from_fn("echo", |lines| {
        assert_eq!(lines, ["は アン 見た を q&amp;a 。"]);
        Ok(vec!["Ann saw q&amp;a . ".into()])
    });
    let mut job = TranslateOptions::default();
    let engine = reversing().engine_with(Box::new(echo), &mut job).unwrap();
    assert_eq!(run(&*engine, &job, "アン は Q&A を 見た 。").unwrap(), "Ann saw q&a .\n");
}

#[test]
fn nbest_lists_are_in_moses_format() {
    let folder = saved(&reversing(), false);
    let decoding = DecodeOptions { distortion_limit: Some(UNLIMITED), ..DecodeOptions::default() };
    let engine =
        EngineOptions { engine: format!("smt:{}", folder.path().display()), decoding, ..EngineOptions::default() };
    let (corpus, path) = (Corpus::text("\n鮨 と 茶 。", InputOptions::default()), folder.path().join("nbest"));
    nbest(corpus, &engine, TranslateOptions::default(), 2, Writer::create(&path).unwrap()).unwrap();
    let lists = fs::read_to_string(path).unwrap();
    let starts = ["0 |||  ||| ", "1 ||| 茶 と 鮨 . ||| LexicalReordering0= -", "1 ||| "];
    assert!(
        lists.lines().count() == 3 && lists.lines().zip(starts).all(|(line, start)| line.starts_with(start)),
        "{lists}"
    );
}

#[test]
fn training_and_tuning_give_the_same_bytes_on_any_number_of_threads() {
    let files = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let (data, dev) =
            (corpus("{s} は {o} を {v} 。", "{S} {V} the {O} ."), corpus("{o} を {s} は {v} 。", "{S} {V} {O} ."));
        let options = TrainOptions { rounds: 1, ..TrainOptions::default() };
        let (system, report) = pool.install(|| train(data, Some(dev), &options)).unwrap();
        assert!(report.dev_bleu.is_some_and(|(before, after)| after >= before));
        let folder = saved(&system, false);
        ["system.json", "phrases.bin", "language.bin"].map(|name| fs::read(folder.path().join(name)).unwrap())
    };
    assert!(files(1) == files(3));
}

#[test]
fn a_damaged_or_newer_model_is_named() {
    let folder = saved(&reversing(), false);
    let error = |path: &Path| System::load(path).map(drop).unwrap_err().to_string();
    fs::write(folder.path().join("phrases.bin"), b"narabe phrase-table 1\n\xff\xff").unwrap();
    assert!(error(folder.path()).contains("phrases.bin: the model is cut short"));
    fs::write(folder.path().join("system.json"), r#"{"format": 2}"#).unwrap();
    assert!(error(folder.path()).contains("upgrade narabe"));
    assert!(error(TempDir::new().unwrap().path()).contains("`narabe train smt` makes a model"));
}

#[test]
fn a_failed_training_leaves_no_folder() {
    let parent = TempDir::new().unwrap();
    let destination = Destination::new(&parent.path().join("model"), false).unwrap();
    assert!(train(corpus("{s} は {o} を {v} 。", ""), None, &TrainOptions::default()).is_err());
    drop(destination);
    assert_eq!(fs::read_dir(parent.path()).unwrap().count(), 0);
}
