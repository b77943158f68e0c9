use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// The narrator's place on the legend track, A to N.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Letter(u8);

impl Letter {
    pub const FIRST: Letter = Letter(0);
    pub const LAST: Letter = Letter(13);

    pub fn all() -> impl Iterator<Item = Letter> {
        (Self::FIRST.0..=Self::LAST.0).map(Letter)
    }

    /// Counts from A = 0.
    pub fn index(self) -> u8 {
        self.0
    }

    /// How often the narrator can move on without reaching N.
    pub fn to_spare(self) -> u8 {
        (Self::LAST.0 - 1).saturating_sub(self.0)
    }

    pub fn next(self) -> Letter {
        Letter(self.0 + 1).min(Self::LAST)
    }
}

impl fmt::Display for Letter {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        char::from(b'A' + self.0).fmt(f)
    }
}

impl FromStr for Letter {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let found = Letter::all().find(|letter| letter.to_string() == text);
        found.ok_or_else(|| format!("\"{text}\" is not a letter from A to N"))
    }
}

impl TryFrom<String> for Letter {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<Letter> for String {
    fn from(letter: Letter) -> String {
        letter.to_string()
    }
}
