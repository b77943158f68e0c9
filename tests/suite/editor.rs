//! The Cases and Model screens, and keeping edits safe.

use std::fs;
use std::path::PathBuf;

use precedent::tui::{Input, Screen};
use tempfile::{TempDir, tempdir};

use crate::common::{cases, setup};
use crate::driver::Driver;

pub const CARS: &str = r#"// Our cars.
(
    situations: [(name: "car", attributes: [
        (name: "doors", weight: 1, type: Integer(2, 7), measure: Linear),
        (name: "body", weight: 1, type: Symbol(["van", "coupe", "wagon"])),
    ])],
    cases: {"car": [
        (id: "a", values: {"doors": 4, "body": "van"}), // sold
        (id: "b", values: {"doors": 2, "body": "coupe"}, note: "漢字 \u{1b}[31m red"),
        (id: "c", values: {"doors": 5, "body": "van"}),
    ]},
)
"#;

struct Garage {
    folder: TempDir,
    path: PathBuf,
}

impl Garage {
    fn new() -> Garage {
        let folder = tempdir().unwrap();
        fs::write(folder.path().join("cars.ron"), CARS).unwrap();
        Garage { path: folder.path().join("cars.ron"), folder }
    }

    fn edit(&self) -> Driver {
        Driver::new(self.path.to_str().unwrap(), setup(1), Screen::Cases, self.folder.path())
    }

    fn text(&self) -> String {
        fs::read_to_string(&self.path).unwrap()
    }
}

fn ids(tui: &Driver) -> String {
    tui.screen().lines().skip(4).take(6).filter_map(|line| line.chars().nth(2)).filter(|id| *id != ' ').collect()
}

#[test]
fn sorting_filtering_and_ranking() {
    let garage = Garage::new();
    let mut tui = garage.edit();
    assert_eq!([ids(tui.keys("ls")), ids(tui.keys("s")), ids(tui.keys("s"))], ["bac", "cab", "abc"]);
    assert_eq!(
        [ids(tui.keys("/doors > 2 and body = van")), ids(tui.keys("<esc>/RED<enter>")), ids(tui.keys("<esc>"))],
        ["ac", "b", "abc"]
    );
    assert_eq!([ids(tui.keys("Gm")), ids(tui.keys("Qdoors=2<enter>"))], ["cab", "bac"]);
    tui.shows("0.600")
        .keys("<esc> G=")
        .shows("a and c: similarity 0.900")
        .keys("<esc><esc>lD")
        .shows("van")
        .shows("66.7%");
}

#[test]
fn columns_hide_move_and_freeze() {
    let garage = Garage::new();
    let mut tui = garage.edit();
    tui.shows("id doors body")
        .keys("l>")
        .shows("id body  doors")
        .keys("H")
        .lacks("body  doors")
        .keys("C<enter>")
        .shows("doors body");
    tui.size = (24, 12);
    tui.keys("hhhhlFllll").shows("id doors").lacks("body").shows("note");
}

#[test]
fn cells_are_edited_singly_and_together_and_only_those_lines_change() {
    let garage = Garage::new();
    let mut tui = garage.edit();
    tui.keys("l<enter>x").shows("expected a whole number").keys("<bs>3<enter>").shows("[+]");
    tui.keys("l j <enter>wa<tab><enter>*")
        .shows("a doors 4 → 3")
        .shows("c body van → wagon")
        .keys("<esc><c-s>")
        .lacks(" [+]");
    assert_eq!(
        garage.text(),
        CARS.replace("4, \"body\": \"van", "3, \"body\": \"wagon")
            .replace("5, \"body\": \"van", "5, \"body\": \"wagon")
    );
    tui.keys("uu<c-s>");
    assert_eq!(garage.text(), CARS);
    tui.keys("<esc>Ad").shows("There are no cases");
    assert_eq!(ids(tui.keys("uGca")), "abccc");
    tui.keys("<c-s>");
    assert_eq!(cases(&garage.text()).base.case_count(), 5);
}

#[test]
fn a_paste_is_text_and_never_commands() {
    let garage = Garage::new();
    let mut tui = garage.edit();
    tui.keys("llll").session.handle(Input::Paste("dq\ndd\u{1b}[2J".into()));
    tui.keys("<enter><c-s>");
    assert_eq!(cases(&garage.text()).base.situations()[0].labels(0).note.as_deref(), Some("dq dd\u{1b}[2J"));
    assert!(!tui.screen().contains('\u{1b}') && tui.screen().contains("\\u{1b}[31m"));
}

#[test]
fn the_whole_case_is_checked_as_it_is_typed_and_a_draft_is_kept() {
    let garage = Garage::new();
    let mut tui = garage.edit();
    tui.keys("e<down><down><down><end><bs><bs>x,")
        .shows("✗ line 4")
        .keys("<c-s>")
        .shows("✗ line 4")
        .keys("<esc>")
        .shows("kept as a draft");
    tui.keys("q").shows("has not been applied").keys("e<end><bs><bs>7,").shows("The case is sound").keys("<c-s>qs");
    assert!(tui.session.is_over());
    assert_eq!(garage.text(), CARS.replace("\"doors\": 4", "\"doors\": 7"));
}

#[test]
fn the_cases_follow_the_model() {
    let garage = Garage::new();
    let mut tui = garage.edit();
    tui.keys("3h<enter>exits<enter>ll<enter>Text<enter>").shows("case a: exits: expected a text").keys("<esc>jd");
    tui.keys("aprice<enter>Float(0, 9)<enter>").shows("how like 4.5 each value is").keys("<c-s>");
    let saved = cases(&garage.text()).base;
    assert_eq!(
        saved.situations()[0].attributes().iter().map(|a| a.name.as_str()).collect::<Vec<_>>(),
        ["exits", "price"]
    );
    assert!(garage.text().contains("(id: \"a\", values: {\"exits\": 4}), // sold"));
}

#[test]
fn a_new_andor_attribute_is_filled_in_from_the_positions() {
    let folder = tempdir().unwrap();
    let mut tui = Driver::new("paper", setup(1), Screen::Model, folder.path());
    let count = tui.after("[basic ").replace(']', "");
    tui.keys("acastle falls")
        .shows("Sunrises until")
        .keys("<enter>")
        .shows(&format!("filled in for {count} of {count} cases"));
    tui.keys("k")
        .shows("how like 0 each space is")
        .keys("2/plan ~ fight<enter>l<enter>cary")
        .shows("did you mean \"carry\"");
    tui.keys("<esc><tab><end>")
        .keys(&"k".repeat(7))
        .keys("<enter>19<enter>")
        .shows("dwarf space of")
        .keys("<c-s>")
        .shows("save the cases as");
}

#[test]
fn an_outside_change_is_reloaded_or_else_never_overwritten_unasked() {
    let garage = Garage::new();
    let (mut first, mut second) = (garage.edit(), garage.edit());
    first.keys("l<enter>6<enter><c-s>");
    assert!(second.session.poll() && !second.session.poll());
    second.shows("has been reloaded").keys("jl<enter>3<enter>");
    first.keys("G<enter>7<enter><c-s>");
    let theirs = garage.text();
    assert!(second.session.poll());
    second.shows("Your edits are kept").keys("<c-s>").shows("Changed outside").keys("<enter>");
    assert_eq!(garage.text(), theirs);
    second.keys("<c-s>o").shows("Saved");
    assert_eq!(garage.text(), CARS.replace("\"doors\": 4", "\"doors\": 6").replace("\"doors\": 2", "\"doors\": 3"));
}

#[cfg(unix)]
#[test]
fn a_save_keeps_the_mode_and_the_symlink_and_a_failed_one_keeps_everything() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let garage = Garage::new();
    let link = garage.folder.path().join("link.ron");
    symlink("cars.ron", &link).unwrap();
    let mode = |mode| fs::set_permissions(&garage.path, fs::Permissions::from_mode(mode)).unwrap();
    let mut tui = Driver::new(link.to_str().unwrap(), setup(1), Screen::Cases, garage.folder.path());
    mode(0o440);
    tui.keys("d<c-s>").shows("read-only").keys("s/dev/full<enter>o").shows("No space left").shows("[+]");
    assert_eq!(garage.text(), CARS);
    mode(0o640);
    tui.keys("c<c-s>").shows("Saved");
    assert!(link.is_symlink() && !garage.text().contains("id: \"a\""));
    assert_eq!(fs::metadata(&garage.path).unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn edits_left_behind_are_offered_back_even_after_the_file_has_changed() {
    let garage = Garage::new();
    let mut crashed = garage.edit();
    crashed.keys("l<enter>6<enter>jdu");
    garage.edit().lacks("Recover edits");
    // The copy of the old text is written in the background.
    while fs::read_dir(garage.folder.path().join("journals"))
        .unwrap()
        .flatten()
        .all(|entry| !entry.path().to_string_lossy().ends_with(".original"))
    {
        std::thread::yield_now();
    }
    drop(crashed);
    fs::write(&garage.path, CARS.replace("// sold", "// not sold")).unwrap();
    garage.edit().shows("file has changed since").keys("l");
    garage.edit().keys("r*").shows("a doors 4 → 6").keys("<esc><c-s>").shows("Changed outside").keys("o");
    assert_eq!(garage.text(), CARS.replace("\"doors\": 4", "\"doors\": 6"));
    garage.edit().lacks("Recover edits");
}

#[test]
fn upkeep_and_merge() {
    let garage = Garage::new();
    let other = garage.folder.path().join("other.ron");
    fs::write(&other, CARS.replace("id: \"a\"", "id: \"z\"")).unwrap();
    let mut tui = garage.edit();
    tui.keys("U").shows("Nothing is amiss").keys(&format!("M{}<enter>", other.display())).shows("1 case added");
    tui.keys("U").shows("duplicate: z").keys("<enter>").shows("4 of 4").keys("1").shows("not Andor's");
}

#[test]
fn undo_past_a_save_brings_the_comments_back() {
    let garage = Garage::new();
    let text = CARS.replace("\"doors\": 4,", "\"doors\": 0x4, /* counted */");
    fs::write(&garage.path, &text).unwrap();
    garage.edit().keys("d<c-s>u<c-s>");
    assert_eq!(garage.text(), text);
}

#[test]
fn a_draft_survives_a_crash_and_undoes_no_later_edit() {
    let garage = Garage::new();
    garage.edit().keys("e<down><end> note: \"mine\",");
    let mut tui = garage.edit();
    tui.keys("r")
        .shows("note: \"mine\"")
        .keys("<esc>l<enter>7<enter>e")
        .shows("\"doors\": 7")
        .keys("// why")
        .shows("would not be kept");
    tui.keys(&"<bs>".repeat(6)).keys("<c-s><c-s>");
    assert!(garage.text().contains("{\"doors\": 7, \"body\": \"van\"}, note: \"mine\")"), "{}", garage.text());
}

#[test]
fn marks_that_the_filter_hides_never_stand_for_another_case() {
    let garage = Garage::new();
    garage.edit().keys(" /doors = 5<enter>d").shows("hides the marked ones").lacks("[+]");
}

#[test]
fn two_editors_keep_both_their_edits_unless_they_clash() {
    let garage = Garage::new();
    let (mut first, mut second, mut third) = (garage.edit(), garage.edit(), garage.edit());
    first.keys("l<enter>9<enter>").shows("1 value now out of range").keys("<c-s>");
    second.keys("Gd3+<c-s>b<c-s>").shows("Saved");
    let saved = cases(&garage.text()).base.situations()[0].clone();
    assert_eq!(
        (saved.len(), saved.value(0, 0).unwrap().to_string(), saved.attributes()[0].weight),
        (2, "9".into(), 1.25)
    );
    third.keys("l<enter>3<enter><c-s>b").shows("both sides have changed the case a").shows("[+]");
}

fn beasts(folder: &TempDir) -> Driver {
    let path = folder.path().join("beasts.ron");
    fs::write(&path, crate::measures::BEASTS.replace("solution: true, ", "")).unwrap();
    Driver::new(path.to_str().unwrap(), setup(1), Screen::Model, folder.path())
}

#[test]
fn a_change_of_weights_is_judged_by_leave_one_out() {
    let folder = tempdir().unwrap();
    let mut tui = beasts(&folder);
    tui.keys("jjs<c-s>").sees("kind right: 75.0% (3 of 4)").keys("w").shows("is bird, but ant").keys("<esc>");
    tui.keys("kx").sees("100.0% (4 of 4), saved 75.0%");
    tui.keys("2Qlegs=3, size=1<enter>b").shows("1 below, in a range of 8").shows("ignored: switched off");
    tui.shows("ignored: not in the query");
}

#[test]
fn tables_and_taxonomies_are_edited_cell_by_cell() {
    let folder = tempdir().unwrap();
    let (mut tui, text) = (beasts(&folder), || fs::read_to_string(folder.path().join("beasts.ron")).unwrap());
    tui.keys("jjll<enter>Taxonomy(root: 0.1)<enter><tab><end><enter>bug<enter>").shows("0.1 between them");
    tui.keys("kkl+<c-s>");
    assert!(text().contains(r#""bug": (0.55, ["moth"])"#), "{}", text());
    tui.keys("<tab><enter>Table(symmetric: true)<enter><tab><enter>0.3<enter>_j-k+<c-s>");
    for part in
        [r#""bird": {"bug": 0.3, "moth": 0.1}"#, r#""bug": {"moth": 1.0}"#, r#""_unknown_": {"_undefined_": 0.05}"#]
    {
        assert!(text().contains(part), "{part}\n{}", text());
    }
    tui.keys("<tab>h<enter>Symbol([\"bug\", \"bird\"])<enter>j+<c-s>");
    assert!(!text().contains("moth") && text().contains("total: Euclidean"), "{}", text());
}
