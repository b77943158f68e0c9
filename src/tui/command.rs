//! The one table behind the keymap, the hint bar, the palette, the help page and the key reference.

use super::Key::{self, *};
use super::Screen;

pub struct Binding {
    pub command: Command,
    /// None for every screen.
    pub screen: Option<Screen>,
    pub keys: &'static [Key],
    /// As the hint bar has it.
    pub name: &'static str,
    pub help: &'static str,
}

macro_rules! commands {
    ($($screen:expr => { $($command:ident [$($key:expr),*] $name:literal $help:literal,)* })*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Command { $($($command,)*)* }

        pub const BINDINGS: &[Binding] = &[$($(
            Binding { command: Command::$command, screen: $screen, keys: &[$($key),*], name: $name, help: $help },
        )*)*];
    };
}

commands! {
    Some(Screen::Game) => {
        Step [Char(' ')] "step" "Play the pending decision; where the game went otherwise, that starts a branch",
        StepDay [Char('d')] "day" "Play on to the next morning",
        Run [Char('r')] "run" "Run at a watchable pace, or pause",
        RunToBreak [Char('R')] "finish" "Play at once to the breakpoint or the end",
        Breakpoint [Char('/')] "breakpoint" "Set the condition that stops a run",
        Back [Char(',')] "back" "Go back one decision",
        Forward [Char('.')] "forward" "Go forward one decision, keeping to the record",
        BackAction [Char('[')] "action back" "Go back one action",
        ForwardAction [Char(']')] "action on" "Go forward one action",
        BackDay [Char('<')] "day back" "Go back to the morning",
        ForwardDay [Char('>')] "day on" "Go forward to the next morning",
        ToStart [Char('{')] "start" "Go to the start of the game",
        ToEnd [Char('}')] "end" "Go to the end of the record",
        Branches [Char('b')] "branches" "Switch between the original game and its branches",
        Act [Char('a')] "act" "Play a plan or an action by hand",
        WentWrong [Char('w')] "went wrong" "Chart the chance to win, and go to its largest drop",
        Why [Char('y')] "why" "Why the selected plan or case won or lost, and what would change that",
        WhyAny [Char('Y')] "why not" "The same for any plan or case, by name",
        Teach [Char('t')] "teach" "Make the right move a ruling",
        Pin [Char('p')] "pin" "Pin the selected plan as an accepted answer here, or unpin it",
        Suppose [Char('s')] "suppose" "Try another query value for the selected attribute",
        Rerate [Char('=')] "re-rate" "Change the rating of the selected plan in a case, or in all its supporters",
        EditValue [Char('i')] "case value" "Edit the selected case's value for the selected attribute",
        ShowInTable [Char('c')] "in table" "Show the selected case in the table",
        Overlay [Char('m')] "overlay" "Show on the map the next sunrise, the selected case's positions, or neither",
        NewGame [Char('n')] "new game" "Start a game on another seed",
        SaveGame [Char('S')] "save game" "Save this branch of the game for `precedent replay`",
    }
    Some(Screen::Cases) => {
        Filter [Char('/')] "filter" "Filter by a condition or by text",
        Sort [Char('s')] "sort" "Sort by this column: upward, downward, or not at all",
        AddCase [Char('a')] "add" "Add a case",
        Duplicate [Char('c')] "copy" "Duplicate this case, or the marked ones",
        DeleteCases [Char('d'), Delete] "delete" "Delete this case, or the marked ones",
        Annotate [Char('n')] "note" "Write a note on this case, or the marked ones",
        Mark [Char(' ')] "mark" "Mark this case, so that edits apply to all that are marked",
        MarkAll [Char('A')] "mark all" "Mark every case that the filter shows, or none",
        Similar [Char('m')] "similar" "Rank the cases by their similarity to this one",
        Query [Char('Q')] "query" "Rank the cases by a query that you type",
        Breakdown [Char('b')] "breakdown" "Explain this case's similarity to the query, attribute by attribute",
        SideBySide [Char('=')] "compare" "Show this case beside the marked one",
        Distribution [Char('D')] "distribution" "Show how this column's values are distributed",
        HideColumn [Char('H')] "hide" "Hide this column",
        ShowColumns [Char('C')] "columns" "Bring hidden columns back",
        ColumnLeft [Char('<')] "move left" "Move this column left",
        ColumnRight [Char('>')] "move right" "Move this column right",
        Freeze [Char('F')] "freeze" "Freeze the columns up to this one, or thaw them",
        NextSituation [Char(']')] "situation" "Show the next situation",
        PreviousSituation [Char('[')] "previous" "Show the previous situation",
    }
    Some(Screen::Model) => {
        AddAttribute [Char('a')] "add" "Add an attribute",
        RemoveAttribute [Char('d'), Delete] "remove" "Remove this attribute, with the cases' values for it",
        Solution [Char('s')] "solution" "Make this attribute the solution, and show the leave-one-out accuracy for it",
        Misses [Char('w')] "wrong" "List the cases that leave-one-out gets wrong",
        Specials [Char('_')] "unknowns" "Show how this attribute scores unknown and undefined values, or its measure again",
        NextModel [Char(']')] "situation" "Show the next situation",
        PreviousModel [Char('[')] "previous" "Show the previous situation",
    }
    Some(Screen::Results) => {
        RunBatch [Char('r'), Char(' ')] "run" "Play the batch with the edited cases",
        Find [Char('/')] "find" "Set a condition that the batch is searched for",
    }
    Some(Screen::Play) => {
        Actions [Char(' ')] "actions" "List all that you can do, and why you cannot do the rest",
        Attack [Char('f')] "fight" "See the odds against the creatures in reach, and fight one",
        Pass [Char('p')] "pass" "Pass for an hour",
        Sleep [Char('z')] "end day" "End your day",
        AskAgents [Char('a')] "ask" "Ask an agent to help you, to take the cargo or to guard the castle",
        Declare [Char('i')] "intend" "Tell the agents what you intend",
        Hint [Char('H')] "hint" "What an agent would do in your place",
        Critique [Char('m')] "mistake?" "Whether your last move was a mistake",
        ShowRules [Char('r')] "rules" "The goal and the rules",
        Seats [Char('s')] "seats" "Take a hero, or hand one to an agent",
        Chat [Char('c')] "chat" "Say something to the table",
        Debug [Char('w')] "debugger" "Open a private copy of the game in the debugger",
        Record [Char('C')] "record" "Add the people's moves to the cases, marked as theirs",
        ToLobby [Char('L')] "lobby" "Go to the lobby; the game and your seat wait",
        CloseTable [Char('d')] "delete table" "In the lobby, delete a table",
    }
    Some(Screen::Puzzles) => {
        EndTurn [Char(' ')] "end turn" "End your turn; Left and Right walk",
        PullLever [Char('r')] "lever" "Pull the lever that you stand at; Down and Enter do too",
        Lift [Char('f')] "lift" "Ask Sally for a lift or, as Sally, lift Sarah; Up does too",
        AskSally [Char('a')] "ask" "Ask Sally to lift, wait, pull a lever or move, or how you stand",
        AskHint [Char('H')] "hint" "Ask for a hint, which grows more exact each time",
        BackToSolvable [Char('z')] "back to solvable" "Undo to the last turn from which the level could be won",
        Restart [Char('R')] "restart" "Start the level again",
        NextLevel [Char('n')] "next" "Go on to the next level",
        Levels [Char('L')] "levels" "Choose a level",
        ControlBoth [Char('b')] "both" "Control both yourself, or let Sally play again",
        Remarks [Char('t')] "remarks" "Have Sally remark on detours and dead ends late, on request or at once",
        Inspect [Char('i')] "inspect" "Show or hide Sally's plan, her reasons and her costs",
        NewLevel [Char('N')] "new level" "Paint a new level; e edits this one",
        OpenLevel [Char('O')] "open file" "Open a level file",
    }
    Some(Screen::Level) => {
        Paint [Char(' ')] "paint" "Paint the selected tile here; a click does too",
        Pen [Char('p')] "pen" "Put the pen down, so that moving paints, or lift it",
        TryLevel [Char('t')] "try" "Play the level as it stands",
        AddColumn [Char(']')] "wider" "Add a column after this one",
        RemoveColumn [Char('[')] "narrower" "Remove this column",
        AddRow [Char('}')] "taller" "Add a row below this one",
        RemoveRow [Char('{')] "shorter" "Remove this row",
        NameLevel [Char('n')] "name" "Name the level",
        WriteHint [Char('H')] "hint" "Write the level's first hint",
        PaintWall [Char('#'), Char('w')] "wall" "Paint a wall",
        PaintEmpty [Char('.'), Delete, Backspace] "empty" "Clear the tile",
        PaintSarah [Char('s')] "Sarah" "Put Sarah's start here",
        PaintSally [Char('S')] "Sally" "Put Sally's feet here",
        PaintSmallDoor [Char('d')] "small door" "Put Sarah's door here",
        PaintLargeDoor [Char('D')] "large door" "Put Sally's door here",
        PaintKeyA [Char('a')] "key a" "Paint key a",
        PaintKeyB [Char('b')] "key b" "Paint key b",
        PaintKeyC [Char('c')] "key c" "Paint key c",
        PaintBarrierA [Char('A')] "barrier A" "Paint a barrier that key a opens",
        PaintBarrierB [Char('B')] "barrier B" "Paint a barrier that key b opens",
        PaintBarrierC [Char('C')] "barrier C" "Paint a barrier that key c opens",
        PaintLever [Char('L')] "lever" "Paint a lever",
    }
    None => {
        Open [Enter] "open" "Open or edit what is selected",
        Cancel [Esc] "back out" "Stop what is running, or clear marks and filters",
        Raise [Char('+')] "more" "Raise the selected weight or rating",
        Lower [Char('-')] "less" "Lower the selected weight or rating",
        EditCase [Char('e')] "edit case" "Edit the selected case as RON, or a puzzle's level",
        EditOutside [Char('E')] "$EDITOR" "Edit the selected case in $VISUAL or $EDITOR",
        SwitchOff [Char('x')] "off" "Switch the selected cases, a plan's supporters or an attribute off or on",
        OpenBoard [Char('o')] "board" "Show the board that the selected case came from, beside today's",
        Inventory [Char('I')] "things" "Show the goals, what the heroes carry, what lies about and what is to come",
        GoTo [Char('g')] "go to" "Go to a space by its number or a case by its id",
        Prove [Char('v')] "prove" "Compare the unsaved edits with the saved file on the same seeds",
        Undo [Char('u')] "undo" "Undo an edit or, at a table or in a puzzle, your last move",
        Redo [Ctrl('r')] "redo" "Redo an edit, or a puzzle's move",
        Save [Ctrl('s')] "save" "Save the cases, or the edited level",
        SaveAs [Char('W')] "save as" "Save the cases or the level under another name",
        Changes [Char('*')] "changes" "List the unsaved changes",
        Reload [] "reload" "Give the unsaved edits up, and read the file again",
        Pins [Char('P')] "pins" "List the pinned decisions, and whether they hold",
        Upkeep [Char('U')] "upkeep" "List duplicates, conflicts and other doubtful cases",
        Merge [Char('M')] "merge" "Merge another case base into this one",
        ShowPlay [Char('0')] "Play" "Show the Play screen, to take a seat yourself",
        ShowGame [Char('1')] "Game" "Show the Game screen",
        ShowCases [Char('2')] "Cases" "Show the Cases screen",
        ShowModel [Char('3')] "Model" "Show the Model screen",
        ShowResults [Char('4')] "Results" "Show the Results screen",
        ShowPuzzles [Char('5')] "Puzzles" "Show the Puzzles screen, to play Sarah and Sally",
        NextPane [Tab] "pane" "Go to the next pane",
        PreviousPane [BackTab] "previous pane" "Go to the previous pane",
        MoveUp [Up, Char('k')] "up" "Move up",
        MoveDown [Down, Char('j')] "down" "Move down",
        MoveLeft [Left, Char('h')] "left" "Move left",
        MoveRight [Right, Char('l')] "right" "Move right",
        MovePageUp [PageUp] "page up" "Move a page up",
        MovePageDown [PageDown] "page down" "Move a page down",
        MoveFirst [Home] "first" "Move to the first row",
        MoveLast [End, Char('G')] "last" "Move to the last row",
        Redraw [Ctrl('l')] "redraw" "Draw the screen afresh",
        Palette [Char(':')] "commands" "Search every command",
        Help [Char('?')] "help" "Show the keys and the map's signs",
        Quit [Char('q'), Ctrl('c')] "quit" "Quit, asking first if anything is unsaved",
    }
}

impl Command {
    pub fn binding(self) -> &'static Binding {
        &BINDINGS[self as usize]
    }

    pub fn for_key(screen: Screen, key: Key) -> Option<Command> {
        let here = |binding: &&Binding| binding.screen.is_none_or(|own| own == screen) && binding.keys.contains(&key);
        BINDINGS.iter().find(here).map(|binding| binding.command)
    }
}

impl Binding {
    pub fn key_names(&self) -> Vec<String> {
        self.keys.iter().map(Key::to_string).collect()
    }
}

/// Every key, as the manual's tables.
pub fn key_reference() -> String {
    let section = |bindings: &[Binding]| {
        let title = bindings[0].screen.map_or("Every screen".into(), |screen| format!("{screen:?}"));
        let row = |binding: &Binding| {
            let keys: Vec<String> = binding.key_names().iter().map(|key| format!("`{key}`")).collect();
            let keys = if keys.is_empty() { format!("`:` {}", binding.name) } else { keys.join(" ") };
            format!("| {keys} | {} |\n", binding.help)
        };
        format!("### {title}\n\n| Key | Does |\n|---|---|\n{}", bindings.iter().map(row).collect::<String>())
    };
    BINDINGS.chunk_by(|a, b| a.screen == b.screen).map(section).collect::<Vec<_>>().join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_key_is_shadowed() {
        for (screen, binding) in
            Screen::ALL.into_iter().flat_map(|screen| BINDINGS.iter().map(move |binding| (screen, binding)))
        {
            for &key in binding.keys.iter().filter(|_| binding.screen.is_none_or(|own| own == screen)) {
                assert_eq!(Command::for_key(screen, key), Some(binding.command));
            }
        }
    }
}
