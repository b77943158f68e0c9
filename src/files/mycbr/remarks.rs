//! What an import has to tell, gathered into a line for each kind of thing.

use indexmap::{IndexMap, IndexSet};

const SHOWN: usize = 20;

#[derive(Default)]
pub struct Remarks(IndexMap<String, IndexSet<String>>);

impl Remarks {
    pub fn add(&mut self, heading: impl ToString, name: impl ToString) {
        self.0.entry(heading.to_string()).or_default().insert(name.to_string());
    }

    /// With `whole`, no list is cut short.
    pub fn lines(&self, whole: bool) -> Vec<String> {
        let line = |(heading, names): (&String, &IndexSet<String>)| {
            let shown: Vec<&str> =
                names.iter().take(if whole { usize::MAX } else { SHOWN }).map(String::as_str).collect();
            let more = match names.len() - shown.len() {
                0 => String::new(),
                more => format!(", and {more} more that the new file's first lines name"),
            };
            format!("{heading}: {}{more}", shown.join(", "))
        };
        self.0.iter().map(line).collect()
    }
}
