//! `solve`, `sally` and `check` on levels, through the real binary.

use serde_json::json;

use crate::commands::Shell;

#[test]
fn solve_and_check_tell_solvable_from_unsolvable_and_malformed() {
    let shell = Shell::new();
    shell.write("easy.ron", r#"(name: "Easy", map: ["....", "sdSD"])"#);
    let solved = shell.json("solve easy.ron");
    assert_eq!((&solved["cost"], &solved["actions"]), (&json!(2), &json!(["right", "end", "right"])));
    assert!(solved["expanded"].is_u64() && solved["micros"].is_u64());
    assert_eq!(shell.json("check easy.ron")["takes_both"], false);
    assert!(shell.run("solve 5").contains("Sally: levitate") && shell.run("check fair-trade").contains("takes both"));

    shell.write("stuck.ron", r##"(name: "Stuck", map: ["...#", "sdSD"])"##);
    assert!(shell.json("solve stuck.ron")["cost"].is_null() && shell.run("check stuck.ron").contains("no solution"));
    shell.write("bad.ron", "(name: \"Bad\", map: [\n  \"..é.\",\n  \"sdSD\"])");
    for command in ["solve", "check", "sally"] {
        shell.fails(&format!("{command} bad.ron"), 1, "row 1, column 3: 'é' is no tile");
    }
    shell.fails("solve bad.ron", 1, "bad.ron:2:6");
    shell.fails("solve 99", 1, "levels are 1 to");
    shell.fails("sally", 1, "needs a terminal");
}

#[test]
fn the_summary_gives_the_papers_tables() {
    let shell = Shell::new();
    let line = |who, statement, rating| {
        format!(
            "(format: 1, participant: \"{who}\", event: Rated(level: 6, baseline: false, statement: {statement}, rating: {rating}))\r\n"
        )
    };
    shell.write(
        "a.ron",
        &[line("a", "Fun", "Agree"), line("a", "Lazy", "Disagree"), line("b", "Fun", "Agree")].concat(),
    );
    shell.write("b.ron", &[line("b", "Fun", "Agree"), line("c", "Fun", "StronglyAgree")].concat());
    let summary = shell.json("sally --summary a.ron b.ron");
    assert_eq!(
        (&summary["table3"]["fun"]["coop_ai"], &summary["table4"]["lazy"]),
        (&json!([0, 0, 2, 1]), &json!([0, 1, 0, 0]))
    );
    assert!(shell.run("sally --summary a.ron b.ron").contains("2 (67%)    1 (33%)"));
    shell.write("c.ron", &[line("a", "Fun", "Agree"), line("a", "Fun", "Agre")].concat());
    shell.fails("sally --summary c.ron", 1, "c.ron:2");
}

#[cfg(unix)]
#[test]
fn a_new_level_is_painted_saved_and_played_in_a_terminal() {
    use crate::terminal::Terminal;
    let folder = tempfile::tempdir().unwrap();
    let mut terminal = Terminal::open(folder.path(), &["sally", "--edit", "new.ron"]);
    assert_eq!(terminal.sees("Solvable").keys("#\x13").sees("Saved new.ron").keys("q").ends(), (0, true));
    let mut terminal = Terminal::open(folder.path(), &["sally", "new.ron"]);
    assert_eq!(terminal.sees("Sally says").keys("lllll ").sees("SOLVED").keys("q").ends(), (0, true));
}
