//! What a player can ask for: the rules, a hint, a remark on their last move, and the debugger.

use std::sync::Arc;

use crate::agent::{Agent, Appraisal, Author, Next, Style, View, train};
use crate::andor::Rules;
use crate::cbr::Problem;
use crate::tui::app::{App, Outcome};
use crate::tui::pane::Pane;
use crate::tui::popup::Page;
use crate::tui::theme::{PLAIN, STRONG};
use crate::workbench::{Job, Sitting};

const RULES: [&str; 6] = [
    "The clock. The narrator moves a letter at every sunrise, and a letter for every creature that you defeat. Every kill \
     costs a letter, so fight only what threatens the castle or blocks the way. Marked letters bring new creatures.",
    "A turn. Walk (an hour a space), fight (an hour a round), pass (an hour), or end your day. You have seven hours, and \
     three more at 2 willpower each. Drinking, buying strength and handling things are free, where you have stopped.",
    "A fight. Your strength and best die meet the creature's. Whoever is lower loses the difference in willpower. Heroes \
     on one space add up, so fight together. You cannot walk and fight in one turn.",
    "Sunrise comes when all have ended their day. An event is drawn, and each creature takes a step toward the castle, \
     leaping over any in its way. Each that gets in takes a shield; one more and you lose.",
    "Moving. Pick a space with the arrows, or g and its number, then Enter. Space lists all that you can do.",
    "Company. a asks an agent for something, i says what you intend, H gives a hint, and ? explains the map.",
];

impl App {
    pub(super) fn show_rules(&mut self) -> Outcome {
        let rules = self.sitting().map_or(self.desk.rules.clone(), |sitting| sitting.party().rules().clone());
        self.explain(rules)
    }

    pub(super) fn explain(&mut self, rules: Arc<Rules>) -> Outcome {
        let goal = format!("The goal. {}", rules.briefing());
        let cast = rules.cast();
        let extras = [
            (
                cast.farmers,
                "Farmers (f) follow you once picked up, and each one in the castle is another shield. They die if they meet a creature.",
            ),
            (
                cast.prince,
                "Prince Thorald (T) adds 4 to a fight on his space. Moving him is a turn: pick a space, then Space.",
            ),
            (
                cast.items,
                "Items. Merchants sell them, and the witch her brew. Use them from the list on Space. I tells what each does.",
            ),
        ];
        self.open(Page::new(format!("How to play {}", rules.legend().name), move |_, ui, area| {
            ui.paragraph(area, &goal, STRONG);
            RULES
                .iter()
                .zip([STRONG].into_iter().chain(std::iter::repeat(PLAIN)))
                .for_each(|(text, style)| ui.paragraph(area, text, style));
            extras.iter().filter(|extra| extra.0).for_each(|(_, text)| ui.paragraph(area, text, PLAIN));
        }))
    }

    fn think(&mut self, work: impl FnOnce() -> String + Send + 'static) -> Outcome {
        self.play.advice = Some(Job::start(self.desk.waker(), String::new(), |link| {
            let words = work();
            link.publish(|result| *result = words);
        }));
        self.say("Thinking…");
        Ok(())
    }

    pub(super) fn ask_hint(&mut self, sitting: &Sitting) -> Outcome {
        let party = sitting.party();
        let (agent, rules, game) =
            (Agent { style: Style::Revised, ..party.agent.clone() }, party.rules().clone(), party.as_declared());
        self.think(move || match agent.next(&rules, &game) {
            Next::Decide(decision) => {
                let plan = decision.plan.as_ref().map_or(String::new(), |plan| format!(" ({plan})"));
                format!("Hint: {}{plan}.", decision.deed.describe(&rules, game.state.heroes[decision.hero].space))
            }
            Next::Act(action) => format!("Hint: {}.", action.describe(&rules)),
            Next::Over => String::new(),
        })
    }

    pub(super) fn ask_remark(&mut self, sitting: &Sitting) -> Outcome {
        let party = sitting.party();
        let (rules, casebook, own) =
            (party.rules().clone(), party.agent.casebook.clone(), party.heroes_of(&self.play.visit.person));
        let history = party.history();
        let theirs = |&(step, memo): &(usize, &crate::agent::Memo)| {
            memo.by_hand
                && memo.deed.gist().is_some()
                && own.contains(history.game(step).state.chooser())
                && history.game(step).awaits_decision(&rules)
        };
        let (step, memo) =
            history.decisions().rfind(theirs).ok_or_else(|| Problem::new("you have made no move yet"))?;
        let (game, deed) = (history.game(step).clone(), memo.deed);
        self.think(move || {
            let mut appraisal = Appraisal::new(&casebook, &View::new(&rules, &game), deed);
            appraisal.deepen(&rules, &casebook, &game, usize::MAX, 24);
            appraisal.deepen(&rules, &casebook, &game, 2, 128);
            let words = |deed: &crate::agent::Deed| deed.describe_at(&rules, &game.state);
            let [played, best] = [appraisal.played(), appraisal.best()].map(|trial| 100.0 * trial.chance());
            match appraisal.is_mistake() {
                true => format!(
                    "After \"{}\" agents win {played:.0}%. Better was \"{}\", with {best:.0}%.",
                    words(&deed),
                    words(&appraisal.best().deed)
                ),
                false => format!("\"{}\" was as good as anything: agents win {played:.0}% from there.", words(&deed)),
            }
        })
    }

    /// A game that is still being played is copied with all that is hidden drawn anew.
    pub(super) fn debug_table(&mut self, sitting: &Sitting) -> Outcome {
        let game = sitting.party().game.clone();
        let is_over = game.history.last().state.outcome().is_some();
        let history = if is_over && !self.play.is_guest {
            game.history
        } else {
            game.history.veiled(getrandom::u64().map_err(Problem::new)?)
        };
        if self.desk.suit_cases_to(&game.rules) {
            (self.cases, self.model, self.game, self.results.batch) = Default::default();
            self.results.options.rules = game.rules.clone();
        }
        self.desk.open(game.rules, Style::Cases, history, None);
        self.desk.seek(usize::MAX);
        self.show(Pane::Map);
        if is_over {
            self.desk.start_review(true);
        } else {
            self.say("This is a private copy, with dice and cards of its own. 0 goes back to the table.");
        }
        Ok(())
    }

    pub(super) fn record_game(&mut self, sitting: &Sitting) -> Outcome {
        let game = sitting.party().game.clone();
        if game.rules.legend().id != self.desk.rules.legend().id {
            return Err(Problem::new("the open cases are for another legend: w opens this game with its own"));
        }
        let turns = game
            .history
            .turns()
            .into_iter()
            .filter(|turn| game.history.is_by_hand(turn.step))
            .map(|turn| (turn, Author::Person));
        let recorded = train::adopt(&game.rules, &self.desk.casebook(), turns, getrandom::u64().map_err(Problem::new)?);
        let (edit, summary) = self.desk.document.base().merge(&recorded)?;
        self.edit(
            format_args!("people's moves recorded: {}", summary.split(',').next().unwrap_or_default()),
            edit,
            true,
        )
        .map(drop)
    }
}
