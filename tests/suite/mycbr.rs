//! Importing myCBR projects. `MYCBR_SAMPLES` names a folder of real ones, each with the scores that it must give.

use std::fs;
use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};

use precedent::andor::{Stream, below};
use precedent::cbr::{CaseBase, Retriever};
use precedent::files::mycbr::{Choice, Project, Refusal};
use serde_json::Value;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::commands::Shell;
use crate::common::cases;
use crate::random_keys::seeds;

const MODEL: &str = r#"<?xml version="1.0" encoding="ISO-8859-1"?>
<Project name="Bikes" author="">
<svs><fct name="default function" type="Symbol" symm="true"><qsym name="_unknown_"><csym name="_others_" sim="0.2"/></qsym></fct></svs>
<model>
 <concept name="Bike">
  <desc name="price" type="Float" min="0.0" max="1000.0" mult="false">
   <fct name="p" type="AdvancedFloat" mode="DIFFERENCE"><point x="-1000.0" y="1.0"/></fct>
   <fct name="spare" type="Float" ltype="CONSTANT" lparam="1" rtype="CONSTANT" rparam="0" mode="0"/></desc>
  <desc name="gears" type="Integer" min="1" max="21" mult="false">
   <fct name="default function" type="Integer" ltype="STEP_AT" lparam="-2.0" rtype="POLYNOMIAL_WITH" rparam="2.0" mode="0"/></desc>
  <desc name="size" type="Symbol" mult="false"><symbol value="L"/><symbol value="S"/><symbol value="M"/>
   <fct name="o" type="OrderedSymbol" cyclic="false">
    <intfct ltype="POLYNOMIAL_WITH" lparam="1" rtype="POLYNOMIAL_WITH" rparam="1" mode="DIFFERENCE"/>
    <order name="S" index="1"/><order name="M" index="2"/><order name="L" index="5"/></fct></desc>
  <desc name="paint" type="Symbol" mult="true"><symbol value="grün"/><symbol value="lime"/><symbol value="moss"/><symbol value="&#36196;"/>
   <fct name="t" type="Taxonomy" mt="PARTNER_CASE" r="ZERO_SIM" t="AVG" qconfig="INNER_NODES_ANY" cconfig="INNER_NODES_ANY" top="paint" sim="0.1">
    <node name="grün" sim="0.6" parent="paint"/><node name="lime" sim="1" parent="grün"/><node name="moss" sim="1" parent="grün"/></fct></desc>
  <desc name="lit" type="Boolean" mult="false">
   <fct name="b" type="Symbol" symm="true"><qsym name="true"><csym name="false" sim="0.9"/></qsym><qsym name="false"><csym name="true" sim="0.3"/></qsym></fct></desc>
  <desc name="make" type="String" mult="false"><fct name="e" type="String" config="LEVENSHTEIN" n="3"/></desc>
  <desc name="sold" type="Date" format="yyyy" mult="false"/>
  <desc name="wheel" type="Concept" concept="Wheel" mult="false"/>
  <concept name="Tandem"><desc name="seats" type="Integer" min="2" max="3" mult="false"/></concept>
  <amalgam name="flat" type="MINIMUM" active="false"><entry name="make" active="false" fct="e" weight="1"/></amalgam>
  <amalgam name="round" type="EUCLIDEAN" active="true">
   <entry name="price" active="true" fct="p" weight="2"/><entry name="gears" active="true" fct="default function" weight="1"/>
   <entry name="size" active="true" fct="o" weight="1"/><entry name="paint" active="true" fct="t" weight="1"/>
   <entry name="lit" active="true" fct="b" weight="1"/><entry name="make" active="true" fct="e" weight="1"/>
   <entry name="sold" active="false" fct="default function" weight="1"/><entry name="wheel" active="true" fct="w" weight="1"/></amalgam>
 </concept>
 <concept name="Wheel">
  <desc name="inches" type="Integer" min="20" max="30" mult="false">
   <fct name="i" type="Integer" ltype="POLYNOMIAL_WITH" lparam="1" rtype="POLYNOMIAL_WITH" rparam="1" mode="DIFFERENCE"/></desc>
  <desc name="twin" type="Concept" concept="Wheel" mult="false"/>
  <amalgam name="w" type="WEIGHTED_SUM" active="true"><entry name="inches" active="true" fct="i" weight="1"/>
   <entry name="twin" active="false" fct="w" weight="1"/></amalgam>
 </concept>
</model></Project>"#;

const CASES: &str = r#"<?xml version="1.0" encoding="ISO-8859-1"?>
<Project>
<instances name="Wheel"><instance id="w26"><att name="inches" value="26"/></instance><instance id="w28"><att name="inches" value="28"/></instance></instances>
<instances name="Bike">
 <instance id="Bike #1"><att name="price" value="600.0"/><att name="gears" value="7"/><att name="size" value="M"/>
  <att name="paint" value="lime;&#36196;;"/><att name="lit" value="false"/><att name="make" value="Rolla"/><att name="wheel" value="w26"/></instance>
 <instance id="odd"><att name="gears" value="99"/><att name="size" value="XL"/><att name="bell" value="loud"/></instance>
 <instance id="stray"/></instances>
<instances name="Tandem"><instance id="two"><att name="seats" value="2"/></instance></instances>
<cb name="shop"><case name="Bike #1"/><case name="odd"/><case name="two"/><case name="ghost"/></cb>
<cb name="attic"><case name="odd"/></cb>
</Project>"#;

const NOTES: &str = r#"<Project><exp obj="gears" c="Bike" type="AttributeDesc"><desc> Front times
  back. </desc></exp><exp obj="odd" c="Bike" type="Instance"><desc>Dented.</desc></exp>
<exp obj="Gone" type="Concept"><desc>Once.</desc></exp></Project>"#;

fn zipped(files: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in files {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(&text.chars().map(|c| c as u8).collect::<Vec<_>>()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

pub fn bikes() -> Vec<u8> {
    zipped(&[("a.myCBR", MODEL), ("b.myCB", CASES), ("c.myExp", NOTES), ("photo.png", "")])
}

fn shell_with(project: &[u8]) -> Shell {
    let shell = Shell::new();
    fs::write(shell.path("p.prj"), project).unwrap();
    shell
}

#[test]
fn a_project_scores_as_worked_by_hand() {
    let shell = shell_with(&bikes());
    shell.run("import p.prj -o b.ron --casebase shop");
    let asked = "retrieve b.ron --situation Bike price=400 gears=3 size=S paint=moss lit=true make=Rollo wheel=w28";
    let top = &shell.json(asked)["top"][0];
    let locals = top["attributes"].as_array().unwrap().iter().filter_map(|part| part["similarity"].as_f64());
    let wanted = [0.8, 0.64, 0.75, 0.3, 0.3, 0.8, 0.8];
    assert_eq!(locals.map(|local| (local * 1e9).round() / 1e9).collect::<Vec<_>>(), wanted);
    let total = ((0.64 + wanted.iter().map(|local| local * local).sum::<f64>()) / 8.0).sqrt();
    assert!(top["id"] == "Bike #1" && (top["similarity"].as_f64().unwrap() - total).abs() < 1e-12);

    let partial = shell.run("retrieve b.ron --situation Bike gears=_unknown_ paint=grün;lime -k 3");
    for line in ["_unknown_ against a value", "mean of lime ~ grün 1.00", "ignored: price, size", "switched off: sold"]
    {
        assert!(partial.contains(line), "{line}\n{partial}");
    }
    let base = cases(&shell.read("b.ron")).base;
    let sizes: Vec<_> = base.situations().iter().map(|situation| (situation.name(), situation.len())).collect();
    assert_eq!(sizes, [("Bike", 3), ("Tandem", 1), ("Wheel", 2)]);
    let bike = &base.situations()[0];
    assert_eq!(bike.labels(1).note.as_deref(), Some("Dented. gears was 99. size was XL."));
    assert_eq!(bike.attributes()[1].note.as_deref(), Some("Front times back."));
}

#[test]
fn an_import_names_its_choices_its_losses_and_the_quirks() {
    let shell = shell_with(&bikes());
    shell.fails("import p.prj -o b.ron", 1, "case bases: shop (4 cases), attic (1 case)");
    shell.fails("import p.prj -o b.ron --casebase shop --amalgamation rond", 1, "did you mean \"round\"");
    shell.fails("check p.prj", 1, "imported first");
    shell.fails("edit p.prj", 1, "precedent import p.prj -o p.ron");
    let said = shell.run("import p.prj -o b.ron --casebase shop");
    for (heading, name) in [
        ("quirk 1", "gears"),
        ("quirk 2", "price"),
        ("quirk 3", "sold"),
        ("--casebase", "attic"),
        ("--amalgamation", "flat"),
        ("does not use", "price (spare)"),
        ("outside the case base", "stray"),
        ("do not exist", "ghost"),
        ("outside their type or range", "odd (gears = 99), odd (size = XL)"),
        ("lacks", "bell"),
        ("dates", "sold"),
        ("nested in itself", "twin"),
        ("other files", "photo.png"),
        ("notes on", "Gone"),
    ] {
        assert!(said.lines().any(|line| line.contains(heading) && line.contains(name)), "{heading}\n{said}");
    }
    let flat = shell.run("import p.prj -o c.ron --casebase attic --amalgamation flat --solution size");
    assert!(flat.contains("1 case, 8 attributes, Minimum") && !flat.contains("quirk 3"), "{flat}");
    assert!(shell.run("check c.ron").contains("accuracy for size in Bike: fewer than two"));
}

#[test]
fn a_bad_project_is_refused_and_nothing_is_written() {
    let whole = bikes();
    let (mut flipped, mut huge) = (whole.clone(), whole.clone());
    flipped[200] ^= 0x55;
    let directory = whole.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
    huge[directory + 24..directory + 28].copy_from_slice(&(300u32 << 20).to_le_bytes());
    let with_model = |model: &str| zipped(&[("a.myCBR", model), ("b.myCB", CASES)]);
    for (bytes, cause) in [
        (whole[..whole.len() / 2].to_vec(), "damaged"),
        (flipped, "a.myCBR: it is damaged"),
        (huge, "limit of 256 MB"),
        (zipped(&[("b.myCB", CASES)]), "no .myCBR"),
        (with_model(&MODEL.replace("\"L\"", "\"L & XL\"")), "a.myCBR:11: the XML is malformed"),
        (with_model("<!DOCTYPE a [<!ENTITY b \"c\">]><Project/>"), "malformed"),
        (with_model(&MODEL.replace("max=\"21\"", "max=\"many\"")), "a.myCBR:9: <desc> needs a number as \"max\""),
        (with_model(&format!("<Project>{}{}</Project>", "<a>".repeat(50_000), "</a>".repeat(50_000))), "p.prj"),
    ] {
        let shell = shell_with(&bytes);
        shell.fails("import p.prj -o b.ron --casebase shop", 1, cause);
        assert_eq!(fs::read_dir(shell.path("")).unwrap().count(), 2, "{cause}");
    }
}

#[test]
fn a_mangled_project_is_refused_or_gives_a_file_that_loads() {
    const WORDS: [&str; 16] = [
        "",
        "-1",
        "0",
        "1e400",
        "NaN",
        "true",
        "Symbol",
        "Integer",
        "Concept",
        "Taxonomy",
        "Bike",
        "Wheel",
        "lime",
        "_unknown_",
        "QUOTIENT",
        "a&#10;b",
    ];
    let folder = tempfile::tempdir().unwrap();
    let mut imported = 0;
    for seed in seeds(300) {
        let (mut rng, path) = (Stream::Player(0).of(seed), folder.path().join(format!("{seed}.myCBR")));
        for (text, ending) in [(MODEL, "myCBR"), (CASES, "myCB"), (NOTES, "myExp")] {
            let mut parts: Vec<&str> = text.split('"').collect();
            for _ in 0..below(&mut rng, 6) {
                let [to, from] = [0; 2].map(|_| (5 + 2 * below(&mut rng, parts.len() / 2 - 2)).min(parts.len() - 2));
                parts[to] = if seed % 2 == 0 { parts[from] } else { WORDS[below(&mut rng, WORDS.len())] };
            }
            fs::write(path.with_extension(ending), parts.join("\"").chars().map(|c| c as u8).collect::<Vec<_>>())
                .unwrap();
        }
        let choice = Choice { casebase: Some("shop".into()), ..Choice::default() };
        let Ok(new) = Project::read(&path).map_err(Refusal::from).and_then(|project| project.import(&choice)) else {
            continue;
        };
        assert_eq!(cases(&new.text()).base, new.base, "seed {seed}");
        for situation in new.base.situations().iter().filter(|situation| !situation.is_empty()) {
            let hits = Retriever::new(situation.clone(), None).nearest(&situation.values(0), 5);
            assert!(hits.iter().all(|hit| (0.0..=1.0).contains(&hit.similarity)), "seed {seed}");
        }
        imported += 1;
    }
    assert!(imported > 0);
}

fn check_sample(folder: &Path, expected: &Value) {
    let text = |key: &str| expected[key].as_str().unwrap();
    let choice = Choice { casebase: Some(text("casebase").into()), amalgamation: Some(text("amalgamation").into()) };
    let imported = Project::read(&folder.join(text("project"))).unwrap().import(&choice).ok().unwrap();
    let quirky = imported.remarks().iter().any(|line| line.contains("quirk"));
    assert_eq!(quirky, folder.join("intended.json").exists(), "{folder:?}");
    let base: CaseBase = cases(&imported.text()).base;
    let situation = &base.situations()[base.find(text("concept")).unwrap()];
    let retriever = Retriever::new(situation.clone(), None);
    for sample in expected["queries"].as_array().unwrap() {
        let given = |name: &str| sample["query"][name].as_str().unwrap_or("_unknown_");
        let query: Vec<_> = situation.attributes().iter().map(|a| Some(a.parse(given(&a.name)).unwrap())).collect();
        let wanted = sample["top"].as_array().unwrap();
        let top = retriever.nearest(&query, 10);
        assert_eq!(top.len(), wanted.len());
        for (hit, wanted) in top.iter().zip(wanted) {
            let named = situation.similarity(&query, situation.find(wanted["case"].as_str().unwrap()).unwrap());
            for found in [hit.similarity, named] {
                assert!(
                    (found - wanted["similarity"].as_f64().unwrap()).abs() < 1e-6,
                    "{folder:?}: {found} for {wanted}"
                );
            }
        }
    }
}

#[test]
#[ignore = "needs real projects, which are not ours to ship"]
fn real_projects_give_their_known_scores() {
    let mut checked = 0;
    let folders = fs::read_dir(std::env::var("MYCBR_SAMPLES").unwrap()).unwrap().map(|entry| entry.unwrap().path());
    for folder in folders.collect::<Vec<PathBuf>>() {
        let Some(scores) = ["intended.json", "golden.json"].iter().find_map(|name| fs::read(folder.join(name)).ok())
        else {
            continue;
        };
        check_sample(&folder, &serde_json::from_slice(&scores).unwrap());
        checked += 1;
    }
    assert!(checked > 0);
}
