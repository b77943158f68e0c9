//! Measures between texts. Both go by characters, and tell letter case apart.

fn ngrams(text: &str, size: usize) -> Vec<&str> {
    let edges = || text.char_indices().map(|(at, _)| at).chain([text.len()]);
    let mut grams: Vec<&str> = edges().zip(edges().skip(size)).map(|(start, end)| &text[start..end]).collect();
    grams.sort_unstable();
    grams.dedup();
    grams
}

/// The share of their n-grams that two different texts have in common.
pub(super) fn ngram_similarity(a: &str, b: &str, size: usize) -> f64 {
    // Most pairs share none, and hashes of their bytes show that far sooner.
    fn hashes(text: &str, size: usize) -> impl Iterator<Item = usize> {
        let hash =
            |bytes: &[u8]| bytes.iter().fold(0u32, |hash, &byte| (hash ^ u32::from(byte)).wrapping_mul(0x9e37_79b1));
        text.as_bytes().windows(size.min(4)).map(move |bytes| (hash(bytes) >> 20) as usize)
    }
    let mut seen = [0u64; 64];
    hashes(a, size).for_each(|hash| seen[hash / 64] |= 1 << (hash % 64));
    if hashes(b, size).all(|hash| seen[hash / 64] >> (hash % 64) & 1 == 0) {
        return 0.0;
    }
    let (shared, all) = shared_ngrams(a, b, size);
    shared as f64 / all.max(1) as f64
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
