//! Hints that grow more exact.

use super::{Action, Level, Place, Plan, Who};

/// The hint of a degree from 0, with the place that it points to.
pub(super) fn hint(level: &Level, plan: &Plan, degree: usize) -> (String, Option<Place>) {
    let deed = plan.steps(level).find(|step| step.is_deed());
    let (turn, mover) = (plan.first_turn(), plan.from.active);
    let walked = plan.steps(level).take_while(|step| step.action.is_step());
    let mut spot = None;
    for step in walked {
        spot = Some(step.after.body(mover)[0]);
        if step.is_deed() {
            break;
        }
    }
    let text = match (degree, deed.map(|step| (step.action, step.before.active))) {
        (0, None) => "No more keys, lifts or levers. We only have to walk.",
        (0, Some((Action::Levitate, _))) => "The next thing we need is a lift, in the right place.",
        (0, Some((Action::Rotate, Who::Sarah))) => "The room has to turn next, and it's you at the lever.",
        (0, Some((Action::Rotate, Who::Sally))) => "The room has to turn next, and it's me at the lever.",
        (0, Some((_, Who::Sarah))) => "A key comes next, and you're the one to get it.",
        (0, Some((_, Who::Sally))) => "A key comes next, and I'm the one to get it.",
        (1, _) if spot.is_some() && mover == Who::Sarah => "Go to the spot that I've marked.",
        (1, _) if spot.is_some() => "Walk me to the spot that I've marked.",
        (1, _) if turn.is_empty() => "There's nothing more to do in this turn.",
        (1, _) => "No need to walk. It can be done from right here.",
        _ if turn.is_empty() => "Just end the turn.",
        _ => {
            let end = if turn.len() < plan.actions.len() { ", then end the turn" } else { "" };
            return (format!("Exactly this: {}{end}.", Plan::describe(turn)), spot);
        }
    };
    (text.into(), spot.filter(|_| degree > 0))
}
