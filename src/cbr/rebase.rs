//! Two people's edits of one case base, brought together.

use rustc_hash::FxHashMap;

use super::{CaseBase, Edit, Problem, Situation};

/// What one side changed of `old`, unless the other changed it otherwise.
fn pick<T: PartialEq + Clone>(what: &str, old: &T, ours: &T, theirs: &T) -> Result<T, Problem> {
    match (ours == old, theirs == old || theirs == ours) {
        (true, _) => Ok(theirs.clone()),
        (false, true) => Ok(ours.clone()),
        (false, false) => Err(Problem::new(format_args!("both sides have changed {what}"))),
    }
}

impl Situation {
    pub fn rows_by_id(&self) -> FxHashMap<&str, usize> {
        (0..self.len()).map(|row| (self.id(row), row)).collect()
    }
}

impl CaseBase {
    /// The edit that brings what `ours` changed of `old` into this case base, which also came from `old`.
    pub fn rebase(&self, old: &CaseBase, ours: &CaseBase) -> Result<Edit, Problem> {
        let mut edits = vec![
            Edit::Sharing(pick("the sharing", &old.sharing, &ours.sharing, &self.sharing)?),
            Edit::Pins(pick("the pins", &old.pins, &ours.pins, &self.pins)?),
        ];
        for (old, ours) in old.situations.iter().zip(&ours.situations).filter(|(old, ours)| old != ours) {
            let index = self.find(ours.name())?;
            let theirs = &self.situations[index];
            let names =
                |situation: &Situation| situation.attributes().iter().map(|a| a.name.clone()).collect::<Vec<_>>();
            if names(old) != names(ours) || names(old) != names(theirs) {
                return Err(Problem::new(format_args!("the attributes of {} are no longer the same", ours.name())));
            }
            let [a, b, c] = [old, ours, theirs].map(|side| side.model());
            edits.push(Edit::Vote(index, pick("the vote", &a.vote, &b.vote, &c.vote)?));
            edits.push(Edit::Total(index, pick("the total", &a.total, &b.total, &c.total)?));
            let picked = a.attributes.iter().enumerate().map(|(at, attribute)| {
                Ok((at, pick(&attribute.name, attribute, &b.attributes[at], &c.attributes[at])?))
            });
            let mut picked = picked.collect::<Result<Vec<_>, Problem>>()?;
            // The old solution has to step down before a new one is named.
            picked.sort_by_key(|(_, attribute)| attribute.solution);
            edits.extend(picked.into_iter().map(|(at, attribute)| Edit::Attribute(index, at, attribute)));
            edits.extend(theirs.rebase_cases(index, old, ours)?);
        }
        Ok(Edit::All(edits))
    }
}

impl Situation {
    fn rebase_cases(&self, index: usize, old: &Situation, ours: &Situation) -> Result<[Edit; 3], Problem> {
        let sides = [old, ours, self].map(|side| (side, side.rows_by_id()));
        let (mut replaced, mut added, mut removed) = (Vec::new(), Vec::new(), Vec::new());
        let new_ids = (0..ours.len()).map(|row| ours.id(row)).filter(|id| !sides[0].1.contains_key(id));
        for id in (0..old.len()).map(|row| old.id(row)).chain(new_ids) {
            let [a, b, c] = sides.each_ref().map(|(side, rows)| rows.get(id).map(|&row| side.case(row)));
            match (pick(&format!("the case {id}"), &a, &b, &c)?, sides[2].1.get(id)) {
                (merged, _) if merged == c => {}
                (Some(case), Some(&row)) => replaced.push((row, case)),
                (Some(case), None) => added.push((self.len() + added.len(), case)),
                (None, row) => removed.extend(row),
            }
        }
        replaced.sort_by_key(|(row, _)| *row);
        removed.sort_unstable();
        Ok([Edit::Replace(index, replaced), Edit::Insert(index, added), Edit::Remove(index, removed)])
    }
}
