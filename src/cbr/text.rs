//! Measures between texts. Both go by characters, and tell letter case apart.

fn ngrams(text: &str, size: usize) -> Vec<&str> {
    let edges = || text.char_indices().map(|(at, _)| at).chain([text.len()]);
    let mut grams: Vec<&str> = edges().zip(edges().skip(size)).map(|(start, end)| &text[start..end]).collect();
    grams.sort_unstable();
    grams.dedup();
    grams
}

/// How many different n-grams both texts have, and how many either has.
pub(super) fn shared_ngrams(a: &str, b: &str, size: usize) -> (usize, usize) {
    let (a, b) = (ngrams(a, size), ngrams(b, size));
    let shared = a.iter().filter(|gram| b.binary_search(gram).is_ok()).count();
    (shared, a.len() + b.len() - shared)
}

/// The fewest insertions, deletions and replacements between two texts, and the longer one's length.
pub(super) fn edits(a: &str, b: &str) -> (usize, usize) {
    (strsim::levenshtein(a, b), a.chars().count().max(b.chars().count()))
}
