//! Sally's stock lines. None gives the plan away.

use super::{Favour, Reason};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    Greeting,
    Lifting,
    Turning,
    Fetching,
    Walking,
    Arriving,
    Waiting(Reason),
    AnotherIdea,
    Yielding,
    Trying,
    Stuck,
    Detour,
    EarlierDetour,
    OnTrack,
    Agreeing,
    Staying,
    Unable(Favour),
    Unsafe,
    Won,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Line {
    Stock(Topic),
    Own(String),
}

impl Topic {
    /// The wordings come round in turn, so that none is heard twice running.
    pub fn words(self, nth: usize) -> &'static str {
        let all: &[&str] = match self {
            Topic::Greeting => &[
                "A new room! After you, Sarah.",
                "Ooh, I like the look of this one.",
                "Take your time. I'm right here.",
                "Two doors, two of us. Shall we?",
            ],
            Topic::Lifting => &["Up you go!", "Hold on to your socks!", "I've got you.", "Light as a feather."],
            Topic::Turning => &["Hold tight, it's turning!", "Round we go!", "Let's try a different floor."],
            Topic::Fetching => &["Got the key!", "One key, coming up.", "I'll get that one for us."],
            Topic::Walking => &["I'll be over here.", "There. Your turn!", "This looks like a good spot."],
            Topic::Arriving => {
                &["Here's my door. Come when you're ready!", "Made it! Now you.", "I'll wait for you here."]
            }
            Topic::Waiting(Reason::Home) => &[
                "I'm at my door, and you can reach yours without me.",
                "I'm home. The rest is all you!",
                "You don't need me now. I'll keep my door warm.",
            ],
            Topic::Waiting(Reason::NothingUseful) => &[
                "There's nothing useful I can do until you move.",
                "I'd love to help, but I can't from here. You first?",
                "My hands are tied until you've done your bit.",
            ],
            Topic::Waiting(Reason::SarahFirst) => &[
                "I could do something, but it's better if you go first.",
                "Our best way starts with you.",
                "You first, I think. I'll be ready.",
            ],
            Topic::Waiting(Reason::NoSolution) => &[
                "I'm not joking, Sarah: we can't finish from here.",
                "Truly, there's no way on from here. Shall we go back?",
                "This is a real dead end. It happens to the best of us!",
            ],
            Topic::AnotherIdea => &[
                "You have another idea, don't you? Does this help?",
                "Let's try it your way. Like this?",
                "I may be missing something. How about this?",
            ],
            Topic::Yielding => {
                &["You seem to have a plan of your own. I'll stay put.", "All right, I'll leave it to you."]
            }
            Topic::Trying => &["Let's see where this gets us.", "Hmm. I'll try this.", "Here goes nothing."],
            Topic::Stuck => {
                &["I can't do a thing here. Ask me how we stand, if you like.", "I can't budge. Ask me why?"]
            }
            Topic::Detour => &[
                "That was the scenic route, but we can still do it.",
                "Hmm, that made our way longer. No harm done!",
                "We've drifted a little. I don't mind the walk.",
            ],
            Topic::EarlierDetour => &[
                "I think we took the long way a while back. It still works!",
                "Between us, there was a shortcut earlier.",
                "We wandered a bit back there, but I enjoyed it.",
            ],
            Topic::OnTrack => &["We can still finish from here.", "All's well. There's a way!", "We're doing fine."],
            Topic::Agreeing => &["Of course!", "Happy to.", "For you? Any time.", "Coming right up."],
            Topic::Staying => &["I'll sit this turn out.", "Not moving a muscle.", "Staying put!"],
            Topic::Unable(Favour::Lift) => &["There's no room above you.", "You'd only bump your head!"],
            Topic::Unable(Favour::Lever) => &["I can't get to a lever that will turn.", "No lever I can pull, sorry."],
            Topic::Unable(Favour::Key) => &["I can't get to a key from here.", "No key in my reach, sorry."],
            Topic::Unable(Favour::Door) => &["I can't get to my door yet.", "I wish I could! Not from here."],
            Topic::Unable(_) => &["I can't get through there.", "I don't fit, sorry!"],
            Topic::Unsafe => &[
                "I'd rather not: we couldn't finish after that.",
                "Better not. We couldn't finish afterwards.",
                "If I did, we couldn't finish. Something else?",
            ],
            Topic::Won => &["We did it!", "What a team!", "I couldn't have done it without you.", "That was lovely."],
        };
        all[nth % all.len()]
    }
}
