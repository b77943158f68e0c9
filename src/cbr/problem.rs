/// Why something cannot be part of a case base, and the path of fields and names that leads to it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cause}")]
pub struct Problem {
    pub path: Vec<String>,
    pub cause: String,
}

impl Problem {
    pub fn new(cause: impl ToString) -> Self {
        Problem { path: Vec::new(), cause: cause.to_string() }
    }

    pub fn within(mut self, steps: &[&str]) -> Self {
        self.path.splice(0..0, steps.iter().map(|step| step.to_string()));
        self
    }
}

/// Says that there is no such `what`, and offers the nearest known name or, if they are few, all of them.
pub fn unknown<S: AsRef<str>>(what: &str, name: &str, known: impl IntoIterator<Item = S>) -> String {
    let known: Vec<S> = known.into_iter().collect();
    let shown: String = name.chars().take(60).collect();
    let wanted = shown.to_lowercase();
    let likeness = |other: &str| strsim::normalized_damerau_levenshtein(&wanted, &other.to_lowercase());
    let nearest =
        known.iter().map(|other| (likeness(other.as_ref()), other.as_ref())).max_by(|a, b| a.0.total_cmp(&b.0));
    let help = match nearest {
        Some((likeness, other)) if likeness >= 0.5 => format!("; did you mean \"{other}\"?"),
        Some(_) if known.len() <= 16 => {
            format!("; choose from {}", known.iter().map(S::as_ref).collect::<Vec<_>>().join(", "))
        }
        _ => String::new(),
    };
    format!("there is no {what} \"{shown}\"{help}")
}

/// "1 case", "2 cases".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
