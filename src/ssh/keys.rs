use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result};
use russh::keys::ssh_key::LineEnding;
use russh::keys::ssh_key::private::Ed25519Keypair;
use russh::keys::{PrivateKey, PublicKey};

use crate::files::Source;

/// Options that only forbid what is never offered. Any other would go unenforced.
const HONOURED: [&str; 4] = ["no-port-forwarding", "no-agent-forwarding", "no-x11-forwarding", "no-user-rc"];

/// Reads the host's key, or makes one that only its owner can read.
pub fn host_key(path: &Path) -> Result<PrivateKey> {
    if !path.exists() {
        let mut seed = [0; 32];
        getrandom::fill(&mut seed)?;
        let text = PrivateKey::from(Ed25519Keypair::from_seed(&seed)).to_openssh(LineEnding::LF)?;
        // A temporary file is made with mode 0600.
        let mut file = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(Path::new(".")))?;
        file.write_all(text.as_bytes())?;
        file.as_file().sync_all()?;
        file.persist_noclobber(path)?;
    }
    russh::keys::load_secret_key(path, None).with_context(|| path.display().to_string())
}

/// The keys that a file admits, and why it or any of its lines admits nobody.
pub fn authorized(path: &Path) -> (Vec<PublicKey>, Vec<String>) {
    let (mut keys, mut refused) = (Vec::new(), Vec::new());
    let text = match Source::read(path) {
        Ok(source) => source.text,
        Err(error) => return (keys, error.lines),
    };
    let lines = text.trim_start_matches('\u{feff}').lines().map(str::trim).zip(1..);
    for (line, number) in lines.filter(|(line, _)| !line.is_empty() && !line.starts_with('#')) {
        let mut refuse =
            |cause: String| refused.push(format!("{}:{number}: this line admits nobody: {cause}", path.display()));
        // The library's own line parser goes by the count of spaces, and so misreads a key with options and no comment.
        let fields: Vec<&str> = line.split_whitespace().collect();
        let key_at = |at: usize| Some((fields[..at].join(" "), fields[at..].join(" ").parse::<PublicKey>().ok()?));
        let Some((options, key)) = (0..fields.len()).find_map(key_at) else {
            refuse("it is not a public key".into());
            continue;
        };
        match options.split_terminator(',').find(|option| !HONOURED.contains(&option.to_lowercase().as_str())) {
            Some(option) => refuse(format!("its option {option} is not enforced here")),
            None => keys.push(key),
        }
    }
    (keys, refused)
}
