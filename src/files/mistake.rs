use std::borrow::Cow;
use std::fmt;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

use super::Source;

/// How many mistakes are shown with their excerpt. The rest get a line each.
const EXCERPTS: usize = 20;
const CONTEXT: usize = 60;

fn drives_terminal(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

fn escaped(text: &str, wanted: impl Fn(char) -> bool, escape: impl Fn(char) -> String) -> Cow<'_, str> {
    if !text.contains(&wanted) {
        return text.into();
    }
    text.chars().map(|c| if wanted(c) { escape(c) } else { c.to_string() }).collect()
}

/// Text with every control and direction code made visible, so that it cannot drive a terminal.
pub fn printable(text: &str) -> Cow<'_, str> {
    escaped(text, drives_terminal, |c| c.escape_default().to_string())
}

/// The same for JSON, whose own escapes leave the codes from DEL upward as they are.
pub fn printable_json(json: &str) -> Cow<'_, str> {
    escaped(json, |c| c > ' ' && drives_terminal(c), |c| format!("\\u{:04x}", u32::from(c)))
}

/// Something wrong at a span of bytes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mistake {
    pub span: Range<usize>,
    pub cause: String,
}

impl Mistake {
    pub fn new(span: Range<usize>, cause: impl ToString) -> Self {
        Mistake { span, cause: cause.to_string() }
    }

    pub(super) fn shifted(self, by: usize) -> Self {
        Mistake { span: self.span.start + by..self.span.end + by, ..self }
    }
}

/// Why a file cannot be used, ready to be shown.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct FileError {
    /// `file:line: cause` for each mistake.
    pub lines: Vec<String>,
    excerpts: Vec<String>,
}

impl FileError {
    /// A cause that belongs to no one line.
    pub fn whole(name: impl fmt::Display, cause: impl fmt::Display) -> Self {
        FileError { lines: vec![printable(&format!("{name}: {cause}")).into()], excerpts: Vec::new() }
    }

    pub(super) fn new(source: &Source, mut mistakes: Vec<Mistake>) -> Self {
        mistakes.sort_by_key(|mistake| mistake.span.start);
        let mut error = FileError { lines: Vec::new(), excerpts: Vec::new() };
        let (mut line, mut counted) = (1, 0);
        for mistake in mistakes {
            let start = source.text.floor_char_boundary(mistake.span.start);
            line += source.text[counted..start].matches('\n').count();
            counted = start;
            let cause: String = mistake.cause.chars().take(400).collect();
            error.lines.push(printable(&format!("{}:{line}: {cause}", source.name)).into());
            if error.excerpts.len() < EXCERPTS {
                error.excerpts.push(excerpt(source, start..mistake.span.end, line, &cause));
            }
        }
        error
    }
}

fn excerpt(source: &Source, span: Range<usize>, line: usize, cause: &str) -> String {
    let text = &*source.text;
    let from = text[..span.start].rfind('\n').map_or(0, |newline| newline + 1);
    let to = text[span.start..].find(['\r', '\n']).map_or(text.len(), |newline| span.start + newline);
    let end = text.floor_char_boundary(span.end.clamp(span.start, to.min(span.start + CONTEXT)));
    let lead = text.ceil_char_boundary(from.max(span.start.saturating_sub(CONTEXT)));
    let column = text[from..span.start].trim_start_matches('\u{feff}').chars().count() + 1;
    let shown = |range: Range<usize>| printable(&text[range].replace('\t', " ")).into_owned();
    let before = if lead > from { "..." } else { "" }.to_string() + &shown(lead..span.start);
    let (marked, after) = (shown(span.start..end), shown(end..text.floor_char_boundary(to.min(end + CONTEXT / 2))));
    let annotation = AnnotationKind::Primary.span(before.len()..before.len() + marked.len());
    let origin = annotate_snippets::Origin::path(printable(&source.name).into_owned()).line(line).char_column(column);
    let snippet = Snippet::source(before + &marked + &after).line_start(line).annotation(annotation);
    let report = Level::ERROR.primary_title(printable(cause).into_owned()).element(origin).element(snippet);
    // The excerpt is clipped, so its place is given apart, and the renderer would rule a line between the two.
    let rendered = Renderer::plain().term_width(200).render(&[report]);
    rendered.lines().filter(|line| line.trim() != ":::").collect::<Vec<_>>().join("\n")
}

impl fmt::Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let brief = self.lines.iter().skip(self.excerpts.len()).map(|line| format!("error: {line}"));
        write!(f, "{}", self.excerpts.iter().cloned().chain(brief).collect::<Vec<_>>().join("\n"))
    }
}
