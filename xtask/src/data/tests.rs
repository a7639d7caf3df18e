use std::process::Command;

use narabe_io::read_to_string;
use tempfile::TempDir;

use super::*;

/// A folder of local repositories, and one for the corpora.
struct Mirror(TempDir);

impl Mirror {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn commit(&self, repository: &str, files: impl IntoIterator<Item = (String, String)>) {
        let root = self.0.path().join("mirror").join(repository);
        for (name, text) in files {
            fs::create_dir_all(root.join(&name).parent().unwrap()).unwrap();
            fs::write(root.join(name), text).unwrap();
        }
        let settings = ["-c", "user.name=test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false"];
        for step in [&["init", "-q"][..], &["add", "."], &["commit", "-qm", "data"]] {
            assert!(Command::new("git").current_dir(&root).args(settings).args(step).status().unwrap().success());
        }
    }

    fn prepare(&self, corpus: &str) -> Result<()> {
        let from = self.0.path().join("mirror").display().to_string();
        Args { corpora: vec![corpus.into()], output: self.0.path().join("data"), from }.run()
    }

    fn read(&self, file: &str) -> String {
        read_to_string(&self.0.path().join("data").join(file)).unwrap()
    }
}

#[test]
fn kyoto_is_split_by_article_and_takes_the_checked_translation() {
    let article = |number: usize| {
        let sentence = |id| {
            format!(
                "<sen id=\"{id}\">\r\n<j>寺{number}の{id}。</j>\r\n<e type=\"trans\" ver=\"1\">draft</e>\r\n\
                 <cmt>a & b</cmt>\r\n<e type=\"check\" ver=\"1\">Temple {number}&apos;s\r\n {id}.</e>\r\n</sen>\r\n"
            )
        };
        let text = format!("<tit><j>題</j><e type=\"check\">Title</e></tit>{}", [1, 2, 3].map(sentence).concat());
        (format!("wiki_corpus/BDS/{number}.xml"), text)
    };
    let mirror = Mirror::new();
    mirror.commit("venali/BilingualCorpus", (0..8).map(article));
    mirror.prepare("kyoto").unwrap();

    let mut articles = std::collections::HashMap::new();
    for (split, ending, size) in [("test", "", 2), ("dev", "", 2), ("train", ".gz", 18)] {
        let [english, japanese] = ["en", "ja"].map(|side| mirror.read(&format!("kyoto/{split}.{side}{ending}")));
        assert_eq!(english.lines().count(), size);
        assert_eq!(english, japanese.replace('寺', "Temple ").replace('の', "'s ").replace('。', "."));
        for line in english.lines() {
            assert_eq!(*articles.entry(line[..8].to_owned()).or_insert(split), split);
        }
    }
    assert!(mirror.read("kyoto/SOURCE.txt").contains("CC BY-SA 3.0.\nvenali/BilingualCorpus "));
}

#[test]
fn manuals_are_paired_through_their_english() {
    let catalogue = |number: usize, folder: &str, translation: &str| {
        let message = |comment: &str, english: &str| {
            let translation = translation.replace('#', &format!("{english}{number}"));
            format!("{comment}msgid \"\"\n\"{english}\"\nmsgstr \"\"\n\"{translation}\"\n\n")
        };
        let text = message("", "") + &message("#, fuzzy\n", "fuzzy") + &message("#: a.rst:1\n", "f");
        (format!("{folder}/{number}.po"), text)
    };
    let (chinese, japanese) = ("调用:func:`#`。<emph>返回</emph>#。", "``#``を呼ぶ。*#*を返す。");
    let mirror = Mirror::new();
    mirror.commit("python/python-docs-zh-cn", (0..6).map(|number| catalogue(number, "library", chinese)));
    mirror.commit("python/python-docs-ja", (0..5).map(|number| catalogue(number, "library", japanese)));
    let office = [("source/zh-CN/helpcontent2", chinese), ("source/ja/helpcontent2", "一文だけ。")];
    mirror.commit("LibreOffice/translations", office.map(|(folder, text)| catalogue(9, folder, text)));
    mirror.prepare("zhja").unwrap();

    let (chinese, japanese) = (mirror.read("zhja/train.zh.gz"), mirror.read("zhja/train.ja.gz"));
    assert_eq!(chinese.lines().count(), 6);
    let name = &chinese[6..8];
    assert!(chinese.starts_with(&format!("调用{name}。\n返回{name}。\n")), "{chinese}");
    assert!(japanese.starts_with(&format!("{name}を呼ぶ。\n{name}を返す。\n")), "{japanese}");
}

#[test]
fn gum_keeps_its_open_genres_only() {
    let names = ["GUM_news_a", "GUM_fiction_b", "GUM_bio_c", "GUM_court_d"];
    let [a, b, c, d] = names;
    let splits =
        format!("# Splits\n\n## dev\n\n  * {a}\n  * {b}\n\n## test2\n\n## test\n\n  * {c}\n\n## train\n  * {d}");
    let files = names.iter().flat_map(|name| [format!("const/{name}.ptb"), format!("dep/{name}.conllu")]);
    let mirror = Mirror::new();
    mirror.commit("amir-zeldes/gum", files.map(|file| (file.clone(), file)).chain([("splits.md".into(), splits)]));
    mirror.prepare("treebanks/en-gum").unwrap();
    assert_eq!(mirror.read("treebanks/en-gum/dev.ptb.gz"), "const/GUM_news_a.ptb\n\n");
    assert_eq!(mirror.read("treebanks/en-gum/test.conllu.gz"), "dep/GUM_bio_c.conllu\n\n");
}

#[test]
fn a_failure_leaves_nothing_that_looks_finished() {
    let mirror = Mirror::new();
    mirror.commit("venali/BilingualCorpus", [("README.md".into(), "moved".into())]);
    assert!(format!("{:#}", mirror.prepare("kyoto").unwrap_err()).contains("changed its layout"));
    assert!(format!("{:#}", mirror.prepare("jec").unwrap_err()).contains("git failed"));
    assert_eq!(fs::read_dir(mirror.0.path().join("data")).unwrap().count(), 0);
}
