//! The study's answers: one record a line, so that a file only ever grows and files can be joined.

use std::fs::File;
use std::io::Write;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::notation::{FORMAT, check_format};
use super::{FileError, Mistake, Source, from_ron, to_ron};
use crate::sally::study::Event;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Record {
    format: u32,
    participant: String,
    event: Event,
}

/// The line starts with its own break if the file lacks the last one.
pub fn append_answer(path: &Path, participant: &str, event: Event) -> Result<(), FileError> {
    let open = Source::read(path).is_ok_and(|old| !old.text.is_empty() && !old.text.ends_with('\n'));
    let record = to_ron(&Record { format: FORMAT, participant: participant.into(), event });
    let line = format!("{}{record}\n", if open { "\n" } else { "" });
    let written =
        File::options().create(true).append(true).open(path).and_then(|mut file| file.write_all(line.as_bytes()));
    written.map_err(|cause| FileError::whole(path.display(), format_args!("cannot be written: {cause}")))
}

/// Each event with its participant.
pub fn read_answers(path: &Path) -> Result<Vec<(String, Event)>, FileError> {
    let (source, mut start) = (Source::read(path)?, 0);
    let read = |line: &str| {
        let record: Record = from_ron(line)?;
        check_format(record.format).map_err(|cause| Mistake::new(0..line.len(), cause))?;
        Ok::<_, Mistake>((record.participant, record.event))
    };
    let mut events = Vec::new();
    for line in source.text.split_inclusive('\n') {
        let bare = line.trim_start_matches('\u{feff}').trim();
        if !bare.is_empty() && !bare.starts_with("//") {
            events.push(read(line.trim_end()).map_err(|mistake| source.error([mistake.shifted(start)]))?);
        }
        start += line.len();
    }
    Ok(events)
}
