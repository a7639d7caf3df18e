//! A system on disk: our own folder, or Moses' files.

use std::fmt::Display;
use std::fs;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use narabe_decode::{Ini, Model};
use narabe_io::{Encoding, Reader, Writer, next_line, read_to_string};
use narabe_lm::{ArpaReader, LanguageModel};
use narabe_phrase::{PhraseTable, PhraseTableReader};
use narabe_store::Format;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::progress::{Stage, Unit};
use crate::smt::preparation::Tokenization;
use crate::smt::spelling::{Spelling, escape, unescape};
use crate::smt::system::{Settings, fingerprint};
use crate::smt::{DecodeOptions, Preparation, System};
use crate::{Error, MethodOptions};

const SETTINGS: &str = "system.json";
const SETTINGS_FORMAT: u32 = 1;
const PHRASES: (&str, Format) = ("phrases.bin", Format::new("phrase-table", 1));
const LANGUAGE: (&str, Format) = ("language.bin", Format::new("language", 1));
const MOSES_INI: &str = "moses.ini";

#[derive(Serialize, Deserialize)]
struct Stored {
    format: u32,
    fingerprint: String,
    /// The method's settings that name a file, which has been copied into the folder.
    method_files: Vec<String>,
    #[serde(flatten)]
    settings: Settings,
}

/// A folder that a system can be saved in. Making one first finds a bad path before the training, not after.
pub struct Destination {
    folder: PathBuf,
    for_moses: bool,
    settings: Option<Writer>,
    is_new: bool,
}

impl Destination {
    /// With `for_moses`, Moses' files are written too. They always are if they would otherwise be left out of date.
    pub fn new(folder: &Path, for_moses: bool) -> Result<Self, Error> {
        let is_new = !folder.exists();
        let unwritable = |cause| narabe_io::Error::Write { name: folder.display().to_string(), cause };
        fs::create_dir_all(folder).map_err(unwritable)?;
        let for_moses = for_moses || [SETTINGS, MOSES_INI].iter().all(|name| folder.join(name).exists());
        Ok(Self { folder: folder.into(), for_moses, settings: Some(Writer::create(&folder.join(SETTINGS))?), is_new })
    }

    /// Writes all of the system's files, or none.
    pub fn save(mut self, system: &System) -> Result<(), Error> {
        let _stage = Stage::start("saving", None, Unit::Items);
        let mut writers =
            vec![self.encoded(PHRASES, system.model.table())?, self.encoded(LANGUAGE, system.model.language())?];
        let (mut settings, mut method_files) = (system.settings.clone(), Vec::new());
        settings.method = edit_method(settings.method.as_ref(), |field, value| {
            if field != "method" && Path::new(value).is_file() {
                *value = self.copy(field, value.as_ref(), &mut writers)?;
                method_files.push(field.to_owned());
            }
            Ok(())
        })?;
        if let Some(path) = &mut settings.source.parser {
            *path = self.copy("parser", path, &mut writers)?.into();
        }
        if self.for_moses {
            self.export(&system.model, &settings, &mut writers)?;
        }
        let stored = Stored {
            format: SETTINGS_FORMAT,
            fingerprint: format!("{:x}", system.fingerprint),
            method_files,
            settings,
        };
        if let Some(mut writer) = self.settings.take() {
            writer.write_all(serde_json::to_string_pretty(&stored).expect("it is plain data") + "\n")?;
            writers.push(writer);
        }
        Ok(Writer::finish_all(writers)?)
    }

    /// Copies a file that the system needs, and gives the copy's name.
    fn copy(&self, role: &str, file: &Path, writers: &mut Vec<Writer>) -> Result<String, Error> {
        // A compressed file is text, and is copied as that. A model is copied as it is.
        let is_compressed = file
            .extension()
            .is_some_and(|ending| ["gz", "zst", "xz"].iter().any(|own| ending.eq_ignore_ascii_case(own)));
        let bytes =
            if is_compressed { read_to_string(file)?.into_bytes() } else { fs::read(file).map_err(in_file(file))? };
        let name = format!("{role}.copy");
        writers.push(self.written(&name, |writer| Write::write_all(writer, &bytes))?);
        Ok(name)
    }

    fn encoded(&self, (name, format): (&str, Format), value: &impl Serialize) -> Result<Writer, Error> {
        let bytes = format.encode(value).map_err(in_file(&self.folder.join(name)))?;
        self.written(name, |writer| Write::write_all(writer, &bytes))
    }

    fn written(&self, name: &str, write: impl FnOnce(&mut Writer) -> io::Result<()>) -> Result<Writer, Error> {
        let path = self.folder.join(name);
        let mut writer = Writer::create(&path)?;
        write(&mut writer).map_err(|cause| narabe_io::Error::Write { name: path.display().to_string(), cause })?;
        Ok(writer)
    }

    fn export(&self, model: &Model, settings: &Settings, writers: &mut Vec<Writer>) -> Result<(), Error> {
        // Tokens that came escaped are not escaped twice.
        let spell = |word: &str| escape(&unescape(word));
        let (table, language) = (model.table(), model.language());
        let [phrases, reordering, arpa] = ["phrase-table.gz", "reordering-table.gz", "lm.arpa.gz"];
        writers.push(self.written(phrases, |writer| buffered(writer, |out| table.write_phrases(out, spell)))?);
        writers.push(self.written(reordering, |writer| buffered(writer, |out| table.write_reordering(out, spell)))?);
        writers.push(self.written(arpa, |writer| buffered(writer, |out| language.write_arpa(out, spell)))?);
        // Moses takes paths from where it is run, not from the file.
        let folder = std::path::absolute(&self.folder).map_err(in_file(&self.folder))?;
        let path = |name| folder.join(name).display().to_string();
        let ini = Ini {
            phrase_table: path(phrases),
            translation_scores: table.score_count(),
            reordering_table: Some(path(reordering)),
            language_model: path(arpa),
            weights: settings.weights,
            search: settings.search,
        };
        writers.push(self.written(MOSES_INI, |writer| write!(writer, "{ini}"))?);
        Ok(())
    }
}

/// A folder that was made for a system that never came is removed again. One with anything in it cannot be.
impl Drop for Destination {
    fn drop(&mut self) {
        self.settings = None;
        if self.is_new {
            let _ = fs::remove_dir(&self.folder);
        }
    }
}

fn buffered(writer: &mut Writer, write: impl FnOnce(&mut BufWriter<&mut Writer>) -> io::Result<()>) -> io::Result<()> {
    let mut buffer = BufWriter::with_capacity(1 << 16, writer);
    write(&mut buffer)?;
    buffer.into_inner().map(drop).map_err(io::IntoInnerError::into_error)
}

/// The method, after `edit` has had each setting that is text.
fn edit_method(
    method: Option<&MethodOptions>,
    mut edit: impl FnMut(&str, &mut String) -> Result<(), Error>,
) -> Result<Option<MethodOptions>, Error> {
    let failed = |error: serde_json::Error| Error::Failed(format!("the method's settings cannot be stored: {error}"));
    let mut fields = serde_json::to_value(method).map_err(failed)?;
    for (field, value) in fields.as_object_mut().into_iter().flatten() {
        if let Value::String(text) = value {
            edit(field, text)?;
        }
    }
    serde_json::from_value(fields).map_err(failed)
}

fn in_file<E: Display>(path: &Path) -> impl Fn(E) -> Error {
    move |error| Error::Failed(format!("{}: {error}", path.display()))
}

impl System {
    /// Loads a folder that `train smt` wrote, a phrase-based `moses.ini`, or a folder that holds one.
    pub fn load(path: &Path) -> Result<Self, Error> {
        let _stage = Stage::start("loading the model", None, Unit::Items);
        let system = match path.is_dir() {
            true if path.join(SETTINGS).exists() => Self::load_own(path),
            true if path.join(MOSES_INI).exists() => Self::load_moses(&path.join(MOSES_INI)),
            true => {
                Err(in_file(path)(format!("it has no {SETTINGS} or {MOSES_INI}; `narabe train smt` makes a model")))
            }
            false if path.ends_with(SETTINGS) => Self::load_own(path.parent().unwrap_or(path)),
            false => Self::load_moses(path),
        };
        system?.with(&DecodeOptions::default())
    }

    fn load_own(folder: &Path) -> Result<Self, Error> {
        let path = folder.join(SETTINGS);
        let json: Value = serde_json::from_str(&read_to_string(&path)?).map_err(in_file(&path))?;
        if json["format"].as_u64().is_some_and(|format| format > SETTINGS_FORMAT.into()) {
            return Err(in_file(&path)("a later release wrote this model; upgrade narabe"));
        }
        let Stored { fingerprint: hex, method_files, mut settings, .. } =
            serde_json::from_value(json).map_err(in_file(&path))?;
        settings.method = edit_method(settings.method.as_ref(), |field, value| {
            if method_files.iter().any(|copied| copied == field) {
                *value = folder.join(&value).display().to_string();
            }
            Ok(())
        })?;
        settings.source.parser = settings.source.parser.map(|path| folder.join(path));
        let (table, language) = rayon::join(
            || decoded(folder, PHRASES, PhraseTable::is_sound),
            || decoded(folder, LANGUAGE, LanguageModel::is_sound),
        );
        Ok(Self::new(Model::new(table?, language?), settings, fingerprint(hex)))
    }

    fn load_moses(path: &Path) -> Result<Self, Error> {
        let ini = Ini::parse(&read_to_string(path)?).map_err(in_file(path))?;
        let find = |name: &String| find_beside(path, name);
        let (phrases, arpa) = (find(&ini.phrase_table)?, find(&ini.language_model)?);
        let reordering = ini.reordering_table.as_ref().map(find).transpose()?;
        let read_table = || {
            let mut reader = PhraseTableReader::default();
            read_lines(&phrases, |line| reader.line(line))?;
            let mut reader = reader.finish();
            reordering.iter().try_for_each(|path| read_lines(path, |line| reader.line(line)))?;
            Ok::<_, Error>(reader.finish())
        };
        let read_language = || {
            let mut reader = ArpaReader::default();
            read_lines(&arpa, |line| reader.line(line))?;
            reader.finish().map_err(in_file(&arpa))
        };
        let (table, language) = rayon::join(read_table, read_language);
        let (mut table, mut language) = (table?, language?);
        if table.score_count() != ini.translation_scores {
            let (found, expected) = (table.score_count(), ini.translation_scores);
            return Err(in_file(&phrases)(format!("its lines have {found} scores, but num-features is {expected}")));
        }
        table.respell(unescape);
        language.respell(unescape);

        let source = Preparation::new(None, Tokenization::Moses);
        let Ini { search, weights, .. } = ini;
        let settings =
            Settings { method: None, source, target_language: None, target: Spelling::default(), search, weights };
        let version = |path: &PathBuf| (path.clone(), path.metadata().and_then(|file| file.modified()).ok());
        let versions: Vec<_> = [&phrases, &arpa].into_iter().chain(&reordering).map(version).collect();
        Ok(Self::new(Model::new(table, language), settings, fingerprint(versions)))
    }
}

fn decoded<T: DeserializeOwned>(
    folder: &Path,
    (name, format): (&str, Format),
    is_sound: fn(&T) -> bool,
) -> Result<T, Error> {
    let path = folder.join(name);
    let bytes = fs::read(&path).map_err(|cause| narabe_io::Error::Read { name: path.display().to_string(), cause })?;
    let unsound = || narabe_store::Error::Damaged("its parts do not fit together".into());
    format
        .decode(&bytes)
        .and_then(|value| is_sound(&value).then_some(value).ok_or_else(unsound))
        .map_err(in_file(&path))
}

/// A file that a `moses.ini` names: from its folder, from here as Moses would, or beside it if the folder has moved.
/// Moses adds `.gz` where that is missing.
fn find_beside(ini: &Path, name: &str) -> Result<PathBuf, Error> {
    let (folder, name) = (ini.parent().unwrap_or(ini), Path::new(name));
    let places = [folder.join(name), name.into(), folder.join(name.file_name().unwrap_or_default())];
    let mut candidates = places.into_iter().flat_map(|path| [path.clone(), path.with_added_extension("gz")]);
    candidates
        .find(|path| path.is_file())
        .ok_or_else(|| in_file(ini)(format!("it names {}, which is not there", name.display())))
}

fn read_lines<E: Display>(path: &Path, mut take: impl FnMut(&str) -> Result<(), E>) -> Result<(), Error> {
    for batch in Reader::open(path, Encoding::default())?.batches(next_line) {
        batch?.records().try_for_each(|record| take(record.line()?).map_err(in_file(path)))?;
    }
    Ok(())
}
