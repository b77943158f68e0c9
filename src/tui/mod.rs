pub enum Screen {
    Game,
    Cases,
}
pub struct Theme {
    pub ascii: bool,
    pub colour: bool,
}
pub struct Launch {
    pub file: crate::files::CaseFile,
    pub game: crate::files::SavedGame,
    pub screen: Screen,
    pub theme: Theme,
    pub notice: Option<String>,
}
pub fn run(_: Launch) -> anyhow::Result<()> {
    Ok(())
}
