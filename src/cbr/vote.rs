use super::{Hit, PlanId, Query, Rating, Retriever, Situation};

/// A plan that the retrieved cases put forward.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Candidate {
    pub plan: PlanId,
    /// The voters' ratings, each times its case's say.
    pub score: f64,
    /// The ruling that orders this plan, whose rating is then the score.
    pub ruling: Option<Hit>,
}

/// The nearest cases, and the order in which they would have the plans tried.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Vote {
    pub voters: Vec<Hit>,
    /// Each voter's weight. They add up to 1.
    pub says: Vec<f64>,
    /// Rulings' plans first, then the vote's from the highest score. In a tie the nearer case's plan comes first.
    pub candidates: Vec<Candidate>,
}

impl Retriever {
    pub fn vote(&self, query: &Query) -> Vote {
        let situation = self.situation();
        Vote::count(situation, self.nearest(query, situation.model().vote.k), &self.rulings(query))
    }
}

impl Vote {
    pub fn count(situation: &Situation, voters: Vec<Hit>, rulings: &[Hit]) -> Vote {
        let voting = situation.model().vote;
        let nearest = voters.first().map_or(0.0, |hit| hit.similarity);
        let mut says: Vec<f64> = voters.iter().map(|hit| voting.say(nearest - hit.similarity)).collect();
        let total: f64 = says.iter().sum();
        says.iter_mut().for_each(|say| *say /= total);

        let mut candidates: Vec<Candidate> = Vec::with_capacity(32);
        for &hit in rulings {
            let start = candidates.len();
            let ordered =
                |&(plan, rating): &(PlanId, Rating)| Candidate { plan, score: rating.into(), ruling: Some(hit) };
            candidates.extend(situation.ratings(hit.row).iter().map(ordered));
            candidates[start..].sort_by(|a, b| b.score.total_cmp(&a.score));
        }
        let ruled = candidates.len();
        // Where each plan stands among the candidates, counted from 1.
        let mut places = vec![0u32; situation.plans().len()];
        for (hit, say) in voters.iter().zip(&says) {
            for &(plan, rating) in situation.ratings(hit.row) {
                let place = &mut places[plan as usize];
                if *place == 0 {
                    candidates.push(Candidate { plan, score: voting.unrated.into(), ruling: None });
                    *place = candidates.len() as u32;
                }
                candidates[*place as usize - 1].score += say * f64::from(rating - voting.unrated);
            }
        }
        candidates[ruled..].sort_by_key(|candidate| (-candidate.score * 1e9 + 0.5) as u64);
        Vote { voters, says, candidates }
    }

    /// What a voter counts for a plan.
    pub fn rating(&self, situation: &Situation, voter: usize, plan: PlanId) -> Rating {
        situation.rating(self.voters[voter].row, plan).unwrap_or(situation.model().vote.unrated)
    }

    /// A voter's part in the lead of one plan over another. The parts add up to the difference of their scores.
    pub fn lead(&self, situation: &Situation, voter: usize, plan: PlanId, over: PlanId) -> f64 {
        self.says[voter] * f64::from(self.rating(situation, voter, plan) - self.rating(situation, voter, over))
    }
}
