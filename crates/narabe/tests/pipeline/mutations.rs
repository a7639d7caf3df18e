//! Every kind of file, damaged at random: it is refused, or it works and no word is lost.

use std::fs;
use std::path::{Path, PathBuf};

use narabe::clauses::{self, DivideOptions, Plan};
use narabe::io::Writer;
use narabe::order::Trace;
use narabe::smt::{self, Destination, System};
use narabe::{
    Analyzer, Corpus, Error, Format, InputOptions, LinkFiles, MethodOptions, Model, Need, ParallelCorpus, ParseForm,
    ParseOptions, Profile, Reorderer, Source, in_memory,
};

const MUTANTS: usize = 100;

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../fixtures").join(name)
}

fn read(name: &str) -> String {
    fs::read_to_string(fixture(name)).unwrap()
}

/// Copies of `text` in which a few short stretches have given way to others, or to what formats use as marks.
fn mutants(text: &str) -> impl Iterator<Item = String> {
    const MARKS: [&str; 14] =
        ["", "\t", "\n", "\n\n", " ", "(", ")", "\"", "#", "0", "-1", "4294967296", "\u{a0}", "\u{3000}"];
    let mut rng = fastrand::Rng::with_seed(1);
    (0..MUTANTS).map(move |_| {
        let mut text = text.to_owned();
        for _ in 0..rng.usize(1..4) {
            let [old, new] = [3, 12].map(|most| {
                let start = text.floor_char_boundary(rng.usize(..text.len()));
                start..text.floor_char_boundary(start + rng.usize(..=most))
            });
            let new = if rng.bool() { &text[new] } else { MARKS[rng.usize(..MARKS.len())] }.to_owned();
            text.replace_range(old, &new);
        }
        text
    })
}

/// Copies of a model file with a few bytes changed, and a checksum that does not give that away.
fn model_mutants(file: Vec<u8>) -> impl Iterator<Item = Vec<u8>> {
    let body = file.iter().position(|&byte| byte == b'\n').unwrap() + 9;
    let mut rng = fastrand::Rng::with_seed(1);
    (0..MUTANTS).map(move |_| {
        let mut file = file.clone();
        for _ in 0..rng.usize(1..4) {
            let at = rng.usize(body..file.len());
            file[at] = if rng.bool() { rng.u8(..) } else { rng.u8(..4) };
        }
        let checksum = crc32fast::hash(&file[body..]);
        file[body - 4..body].copy_from_slice(&checksum.to_le_bytes());
        file
    })
}

/// Puts each mutant in the place of a file. Some must be refused and some used, or little has been tested.
fn try_each<T>(path: &Path, mutants: impl Iterator<Item = impl AsRef<[u8]>>, job: impl Fn() -> Result<T, Error>) {
    let original = fs::read(path).ok();
    let used = mutants.filter(|mutant| fs::write(path, mutant).is_ok() && job().is_ok()).count();
    assert!((1..MUTANTS).contains(&used), "{used} of {}", path.display());
    original.inspect(|bytes| fs::write(path, bytes).unwrap());
}

fn input(format: Format, language: &str) -> InputOptions {
    InputOptions { format: Some(format), language: language.parse().ok(), ..InputOptions::default() }
}

fn reorder_whole(corpus: Corpus, method: &MethodOptions) -> Result<(), Error> {
    let check = |reorderer: &Reorderer, record: &narabe::Record<'_>| {
        let mut order = Vec::from_iter(reorderer.reorder(record, &mut Trace::off())?.order());
        order.sort_unstable();
        assert!(order.into_iter().eq(0..record.sentence().len()), "{method:?} on {}", record.text);
        Ok(())
    };
    corpus.collect(|profile| Reorderer::new(method, profile), check).map(drop)
}

/// Each record's words, without the white space that a writer may change to `_`.
fn words(corpus: Corpus) -> Result<Vec<Vec<String>>, Error> {
    let squeeze = |form: &str| form.replace(|c: char| c.is_whitespace() || matches!(c, '_' | '\u{feff}'), "");
    let words = |_: &Analyzer, record: &narabe::Record<'_>| Ok(record.sentence().forms().map(squeeze).collect());
    Ok(corpus.collect(|profile| Analyzer::new(profile, Need::Words), words)?.0)
}

fn divide_and_join(corpus: Corpus, options: &DivideOptions) -> Result<(), Error> {
    for plan in in_memory::divide(corpus, options)?.0 {
        let parts = Vec::from_iter(plan.parts.iter().map(|part| part.text.as_str()));
        assert_eq!(plan.reconstruct(&parts).unwrap().damage, [], "{plan:?}");
    }
    Ok(())
}

fn check_written(corpus: Corpus, form: ParseForm, format: Format) {
    let file = tempfile::NamedTempFile::new().unwrap();
    let options = ParseOptions { form: Some(form), ..ParseOptions::default() };
    if narabe::parse(corpus.clone(), options, Writer::create(file.path()).unwrap()).is_ok() {
        let written = Corpus::files(&[file.path().into()], input(format, "en"));
        assert_eq!(words(written).unwrap(), words(corpus.clone()).unwrap(), "{form} of {corpus:?}");
    }
}

#[test]
fn damaged_trees_are_refused_or_keep_their_words() {
    const XML: &str = "<sentence>\n<chunk id=\"0\" link=\"1\"><tok feature=\"名詞\">犬と猫と鳥</tok></chunk>\n\
                       <chunk id=\"1\" link=\"-1\"><tok feature=\"動詞\">走る</tok></chunk>\n</sentence>\n";
    let (english, japanese) = (&["head-final", "precedence", "jump"][..], &["rev", "flatten", "pas"][..]);
    let path = tempfile::NamedTempFile::new().unwrap().into_temp_path();
    for (text, format, language, methods) in [
        (read("clauses/complex.ptb"), Format::Ptb, "en", english),
        (read("en/xu.conll"), Format::Conll, "en", english),
        (read("zh/tea.conllu"), Format::Conll, "zh", &["head-final"]),
        (read("ja/dog.conllu"), Format::Conll, "ja", japanese),
        (read("ja/sister.cabocha"), Format::Cabocha, "ja", japanese),
        (XML.into(), Format::Cabocha, "ja", japanese),
        (read("ja/dog.knp"), Format::Knp, "ja", japanese),
    ] {
        let corpus = || Corpus::files(&[path.to_path_buf()], input(format, language));
        try_each(&path, mutants(&text), || {
            methods.iter().try_for_each(|name| reorder_whole(corpus(), &MethodOptions::named(name)))?;
            check_written(corpus(), ParseForm::Conllu, Format::Conll);
            check_written(corpus(), ParseForm::Cabocha, Format::Cabocha);
            if language == "en" { divide_and_join(corpus(), &DivideOptions::default()) } else { Ok(()) }
        });
    }
}

#[test]
fn white_space_in_a_word_or_an_empty_record_is_written_readably() {
    let knp = Corpus::text("* -1D\n+ -1D\n犬\t猫 いぬ 犬 名詞 6 普通名詞 1 * 0 * 0\nEOS\n", input(Format::Knp, "ja"));
    check_written(knp.clone(), ParseForm::Conllu, Format::Conll);
    check_written(knp, ParseForm::Cabocha, Format::Cabocha);
    let spaces = "1\tNew  York\t_\tPROPN\tNNP\t_\t0\troot\t_\t_\n2\t \t_\tSPACE\t_SP\t_\t1\tdep\t_\t_\n";
    check_written(
        Corpus::text(spaces.replace("New", "#!"), input(Format::Conll, "en")),
        ParseForm::Cabocha,
        Format::Cabocha,
    );
    let unparsed_bom = "1\t\u{feff}\t_\tX\t_\t_\t_\t_\t_\t_\n";
    check_written(Corpus::text(unparsed_bom, input(Format::Conll, "en")), ParseForm::Cabocha, Format::Cabocha);
    check_written(Corpus::text(spaces, input(Format::Conll, "en")), ParseForm::Ptb, Format::Ptb);
    check_written(Corpus::records(vec![String::new()], input(Format::Conll, "en")), ParseForm::Conllu, Format::Conll);
}

#[test]
fn damaged_rules_links_and_plans_are_refused_or_work() {
    let path = tempfile::NamedTempFile::new().unwrap().into_temp_path();
    let trees = || Corpus::files(&[fixture("clauses/complex.ptb")], input(Format::Ptb, "en"));

    let method = MethodOptions { rules: Some(path.display().to_string()), ..MethodOptions::named("precedence") };
    try_each(&path, mutants(&read("en/verb-first.toml")), || reorder_whole(trees(), &method));

    let method = MethodOptions { chunker: Some(path.to_path_buf()), ..MethodOptions::named("jump") };
    let rules = "version 1\nNP -> DT NN NN = 3\nPNP -> IN DT NN\nVBZ [NP DT = 30\nNN NP] IN = -20\n";
    try_each(&path, mutants(rules), || reorder_whole(trees(), &method));

    let options = DivideOptions { patterns: Some(path.to_path_buf()), ..DivideOptions::default() };
    let patterns = "format = 1\n[rules]\na = { part = \"independent\", function_word = \"goes\", join = \"{clause} なら {main}\" }\n\
                    [clusters]\n1 = { pattern = \"(S*|VP (SBAR (IN if|that) (S (NP) (VP))))\", rule = \"a\" }\n";
    try_each(&path, mutants(patterns), || divide_and_join(trees(), &options));

    let links = LinkFiles {
        links: Source::from(&*path),
        tokens: Source::File(fixture("ja/sister.tokens")),
        swap: false,
        one_based: false,
    };
    let linked =
        Corpus::files(&[fixture("ja/sister.cabocha")], InputOptions { links: Some(links), ..InputOptions::default() });
    try_each(&path, mutants(&read("ja/sister.links")), || {
        reorder_whole(linked.clone(), &MethodOptions::named("oracle"))
    });

    let plan: &Plan = &in_memory::divide(trees(), &DivideOptions::default()).unwrap().0[0];
    let output = tempfile::NamedTempFile::new().unwrap();
    try_each(&path, mutants(&serde_json::to_string(plan).unwrap()), || {
        let parts = narabe::io::Reader::from_text("parts", "X0が来た。\n".repeat(plan.parts.len()));
        clauses::reconstruct(
            narabe::io::Reader::open(&path, Default::default())?,
            parts,
            false,
            Writer::create(output.path())?,
        )
    });
}

fn parallel() -> ParallelCorpus {
    let side = |text: &str, language| (Source::Text(text.repeat(5)), input(Format::Tokens, language));
    ParallelCorpus { source: side("a b c\nb c\nc a\na\n", "xx"), target: side("y x z\ny z\nz x\nx\n", "yy") }
}

#[test]
fn damaged_parsers_and_preorderers_are_refused_or_keep_the_words() {
    let path = tempfile::NamedTempFile::new().unwrap().into_temp_path();
    let treebank = Corpus::files(&[fixture("ja/dog.conllu")], InputOptions::default());
    narabe::train_parser(treebank, None, 1, Writer::create(&path).unwrap()).unwrap();
    try_each(&path, model_mutants(fs::read(&path).unwrap()), || {
        let analysis = Model::open(&path, Need::Dependencies)?.analyze_text("犬が骨を噛んだ。").unwrap();
        assert_eq!(analysis.sentence().forms().collect::<String>(), "犬が骨を噛んだ。");
        Ok(())
    });

    narabe::train_preorder(parallel(), None, &Default::default(), Writer::create(&path).unwrap()).unwrap();
    let method = MethodOptions { model: Some(path.to_path_buf()), ..MethodOptions::default() };
    let profile = Profile::recognize("a b c", &input(Format::Tokens, "xx")).unwrap();
    try_each(&path, model_mutants(fs::read(&path).unwrap()), || {
        assert_eq!(Reorderer::new(&method, &profile)?.reorder_text("a b c q")?.order.order().count(), 4);
        Ok(())
    });
}

#[test]
fn damaged_engines_are_refused_or_translate() {
    let folder = tempfile::tempdir().unwrap();
    let (system, _) = smt::train(parallel(), None, &Default::default()).unwrap();
    Destination::new(folder.path(), true).unwrap().save(&system).unwrap();
    let translate = |model: &str| {
        let engine = System::load(&folder.path().join(model))?.engine(&mut Default::default())?;
        assert!(
            engine.translate_all(&["a b c q"]).unwrap()[0].to_lowercase().contains('q'),
            "an unknown word passes through"
        );
        Ok(())
    };
    for path in ["phrases.bin", "language.bin"].map(|name| folder.path().join(name)) {
        try_each(&path, model_mutants(fs::read(&path).unwrap()), || translate("system.json"));
    }
    let ini = fs::read_to_string(folder.path().join("moses.ini")).unwrap();
    let ini = ini.replace(&format!("{}/", folder.path().display()), "").replace(".gz", "");
    fs::write(folder.path().join("moses.ini"), &ini).unwrap();
    try_each(&folder.path().join("moses.ini"), mutants(&ini), || translate("moses.ini"));
    for path in ["phrase-table", "reordering-table", "lm.arpa"].map(|name| folder.path().join(name)) {
        let text = narabe::io::read_to_string(&path.with_added_extension("gz")).unwrap();
        fs::write(&path, &text).unwrap();
        try_each(&path, mutants(&text), || translate("moses.ini"));
    }
}
