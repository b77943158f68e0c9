//! A project's XML files, read in memory.

use std::fmt::Display;
use std::fs::File;
use std::io::{BufReader, Read};
use std::path::Path;

use roxmltree::{Document, Node, ParsingOptions};
use zip::ZipArchive;

use crate::files::FileError;

const MAX_UNPACKED: u64 = 256 << 20;
/// More than a real project of that size has.
const MAX_NODES: u32 = 16 << 20;

/// One XML file.
pub struct Entry {
    /// As a message has it, with the archive's name in front.
    name: String,
    text: String,
}

pub struct Archive {
    pub name: String,
    pub model: Entry,
    pub cases: Option<Entry>,
    pub notes: Option<Entry>,
    /// The names of the files that are none of these.
    pub others: Vec<String>,
}

fn too_large(name: impl Display) -> FileError {
    FileError::whole(name, format_args!("it unpacks to more than the limit of {} MB", MAX_UNPACKED >> 20))
}

pub fn extension(name: impl AsRef<Path>) -> String {
    name.as_ref().extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

impl Entry {
    /// `room` is how many bytes may still be read, whatever sizes the archive declares.
    fn read(name: String, from: impl Read, room: &mut u64) -> Result<Entry, FileError> {
        let mut bytes = Vec::new();
        let read = from.take(*room + 1).read_to_end(&mut bytes);
        read.map_err(|cause| FileError::whole(&name, format_args!("it is damaged: {cause}")))?;
        *room = room.checked_sub(bytes.len() as u64).ok_or_else(|| too_large(&name))?;
        let declaration = bytes.split(|&byte| byte == b'>').next().filter(|first| first.starts_with(b"<?xml"));
        let text = match declaration.is_some_and(|first| String::from_utf8_lossy(first).contains("8859-1")) {
            true => bytes.into_iter().map(char::from).collect(),
            false => String::from_utf8(bytes)
                .map_err(|_| FileError::whole(&name, "it is not UTF-8, and does not declare ISO-8859-1"))?,
        };
        Ok(Entry { name, text })
    }

    pub fn parse(&self) -> Result<Document<'_>, FileError> {
        let options = ParsingOptions { nodes_limit: MAX_NODES, ..ParsingOptions::default() };
        let document = Document::parse_with_options(&self.text, options).map_err(|error| {
            let cut_short =
                matches!(error, roxmltree::Error::UnexpectedEndOfStream | roxmltree::Error::UnclosedRootNode);
            let line = if cut_short { self.text.lines().count().max(1) } else { error.pos().row as usize };
            FileError::whole(format_args!("{}:{line}", self.name), format_args!("the XML is malformed: {error}"))
        })?;
        match Element(document.root_element()) {
            root if root.0.has_tag_name("Project") => Ok(document),
            root => Err(self.error(root.fault("expected <Project>, as myCBR 3 writes it"))),
        }
    }

    pub fn error(&self, Fault { at, cause }: Fault) -> FileError {
        FileError::whole(format_args!("{}:{}", self.name, 1 + self.text[..at].matches('\n').count()), cause)
    }
}

impl Archive {
    /// A zip archive, or a `.myCBR` file with the others beside it.
    pub fn read(path: &Path) -> Result<Archive, FileError> {
        let (name, mut room) = (path.display().to_string(), MAX_UNPACKED);
        let open = |path: &Path| File::open(path).map_err(|cause| FileError::whole(path.display(), cause));
        if extension(path) == "mycbr" {
            let mut read = |path: &Path| Entry::read(path.display().to_string(), open(path)?, &mut room);
            let model = read(path)?;
            let [cases, notes] = ["myCB", "myExp"]
                .map(|ending| Some(path.with_extension(ending)).filter(|path| path.exists()).map(|path| read(&path)));
            return Ok(Archive {
                name,
                model,
                cases: cases.transpose()?,
                notes: notes.transpose()?,
                others: Vec::new(),
            });
        }
        let damaged = |cause| {
            FileError::whole(
                &name,
                format_args!("a myCBR project is a zip archive, and this is damaged or none: {cause}"),
            )
        };
        let mut zip = ZipArchive::new(BufReader::new(open(path)?)).map_err(damaged)?;
        if zip.decompressed_size().is_some_and(|size| size > MAX_UNPACKED.into()) {
            return Err(too_large(&name));
        }
        let names =
            zip.file_names().map(|name| name.map(String::from)).collect::<Result<Vec<_>, _>>().map_err(damaged)?;
        let mut names: Vec<(usize, String)> = names.into_iter().enumerate().collect();
        names.retain(|(_, name)| !name.starts_with("__MACOSX/") && !name.ends_with('/') && extension(name) != "config");
        // Of several files of one kind, myCBR too takes the last.
        let mut take = |ending: &str| {
            let (index, inner) = names.remove(names.iter().rposition(|(_, name)| extension(name) == ending)?);
            let file = zip.by_index(index).map_err(damaged);
            Some(file.and_then(|file| Entry::read(format!("{name}: {inner}"), file, &mut room)))
        };
        let model = take("mycbr").unwrap_or_else(|| {
            Err(FileError::whole(&name, "the archive has no .myCBR file, so it is no project of myCBR 3"))
        })?;
        let (cases, notes) = (take("mycb").transpose()?, take("myexp").transpose()?);
        Ok(Archive { model, cases, notes, others: names.into_iter().map(|(_, name)| name).collect(), name })
    }
}

/// Something wrong at a byte of an entry.
pub struct Fault {
    at: usize,
    cause: String,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Element<'a>(pub Node<'a, 'a>);

impl<'a> Element<'a> {
    pub fn all(self, tag: &'static str) -> impl DoubleEndedIterator<Item = Element<'a>> + Clone {
        self.0.children().filter(move |child| child.has_tag_name(tag)).map(Element)
    }

    /// Empty if it is absent.
    pub fn get(self, key: &str) -> &'a str {
        self.0.attribute(key).unwrap_or_default()
    }

    pub fn name(self) -> &'a str {
        self.get("name")
    }

    pub fn flag(self, key: &str) -> bool {
        self.get(key).eq_ignore_ascii_case("true")
    }

    pub fn number(self, key: &str) -> Result<f64, Fault> {
        let (text, tag) = (self.get(key), self.0.tag_name().name());
        let number = text.trim().parse().ok().filter(|number: &f64| !number.is_nan());
        // Java's widest bounds would make a range that is not finite.
        let number = number.map(|number| number.clamp(-1e300, 1e300) + 0.0);
        number.ok_or_else(|| self.fault(format_args!("<{tag}> needs a number as \"{key}\", and has \"{text}\"")))
    }

    pub fn fault(self, cause: impl Display) -> Fault {
        Fault { at: self.0.range().start, cause: cause.to_string() }
    }
}
