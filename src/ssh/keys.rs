use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result};
use russh::keys::ssh_key::LineEnding;
use russh::keys::ssh_key::authorized_keys::Entry;
use russh::keys::ssh_key::private::Ed25519Keypair;
use russh::keys::{PrivateKey, PublicKey};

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

/// The keys that a file admits, and a line on each of its lines that admits nobody.
pub fn authorized(path: &Path) -> (Vec<PublicKey>, Vec<String>) {
    let (text, mut keys, mut refused) = (std::fs::read_to_string(path).unwrap_or_default(), Vec::new(), Vec::new());
    let lines = text.trim_start_matches('\u{feff}').lines().map(str::trim).zip(1..);
    for (line, number) in lines.filter(|(line, _)| !line.is_empty() && !line.starts_with('#')) {
        let mut refuse =
            |cause: String| refused.push(format!("{}:{number}: this line admits nobody: {cause}", path.display()));
        let entry = line.parse::<PublicKey>().map(Entry::from).or_else(|_| line.parse::<Entry>());
        match entry {
            Ok(entry) => {
                match entry.config_opts().iter().find(|option| !HONOURED.contains(&option.to_lowercase().as_str())) {
                    Some(option) => refuse(format!("its option {option} is not enforced here")),
                    None => keys.push(entry.public_key().clone()),
                }
            }
            Err(cause) => refuse(format!("it is not a public key ({cause})")),
        }
    }
    (keys, refused)
}
