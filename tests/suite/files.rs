//! Case base files: mistakes, saves that keep the text, and exchange.

use precedent::andor::{Stream, below};
use precedent::cbr::{Attribute, CaseBase, Concern, Edit, Pin, Sharing, Total, Type, Value, Voting};
use precedent::files::{
    CaseFile, Import, Sheet, Source, builtin, from_ron, infer_cases, read_json, write_cases, write_csv, write_json,
};
use precedent::workbench::Document;
use rand_pcg::Pcg32;

use crate::common::cases;
use crate::random_keys::seeds;
use crate::retrieval::{random_attribute, random_base, random_case, random_measure, random_value};

const TYPED: &str = r#"// Cars, typed by hand.
(
    situations: [
        (name: "car", attributes: [
            (name: "doors", type: Integer(2, 7), weight: 1, measure: Linear), // few values
            (name: "price", weight: 2, type: Float(0, 5000), measure: Linear),
            (name: "body", weight: 1, type: Symbol(["van", "coupé"])),
            (name: "new", weight: 1, type: Boolean),
        ]),
    ],
    cases: {"car": [
        // The first one.
        (id: "a", values: {"price": 1200.5, "doors": 4, "body": "van", "new": true}), // sold
        (
            values: {
                "doors": 2, /* checked */
                "price": 900, // too low?
                "body": "coupé", "new": false
            },
            id: "b",
        )
    ]},
)
"#;

fn errors(text: &str) -> Vec<String> {
    CaseFile::parse(Source::new("f.ron", text)).unwrap_err().lines
}

#[test]
fn every_mistake_is_reported_with_its_line_and_cause() {
    let text = TYPED.replace("\"doors\": 4", "\"dors\": 4").replace("\"coupé\", \"new\": false", "\"coupe\"");
    assert_eq!(
        errors(&text),
        [
            "f.ron:13: there is no attribute \"dors\"; did you mean \"doors\"?",
            "f.ron:18: body: there is no symbol \"coupe\"; did you mean \"coupé\"?",
        ]
    );
    for (from, to, error) in [
        ("id: \"b\"", "id: \"a\"", "f.ron:20: there is already a case \"a\""),
        ("weight: 2", "weight: NaN", "f.ron:6: price: a weight is a number from 0 to 1000000"),
        ("weight: 2", "wieght: 2", "f.ron:6: there is no field \"wieght\"; did you mean \"weight\"?"),
        ("\"doors\": 2", "\"doors\": 2, \"doors\": 3", "f.ron:16: \"doors\" is given twice"),
        ("\"doors\": 4", "\"doors\": 4.5", "f.ron:13: doors: expected a whole number, found 4.5"),
        ("true}), // sold", "true}) // sold", "f.ron:14: expected a comma or the end here"),
        ("{\"car\": [", "{\"cra\": [", "f.ron:11: there is no situation \"cra\"; did you mean \"car\"?"),
        (
            "    situations",
            "    format: 2, future: 1, situations",
            "f.ron:3: this file has format 2, and this Precedent reads up to format 1: it needs a newer one",
        ),
    ] {
        assert_eq!(errors(&TYPED.replace(from, to)), [error]);
    }
    assert!(errors(&TYPED.replace("true}), //", "true}, //"))[0].starts_with("f.ron:14: "));
    assert!(errors(&format!("(cases: {{\"s\": [{}", "[".repeat(100_000)))[0].starts_with("f.ron:1: "));
}

#[test]
fn no_damage_to_a_file_makes_reading_or_saving_panic() {
    let characters: Vec<char> = "()[]{}\",:/*\\'r#\n é-".chars().collect();
    for seed in 0..4000 {
        let (mut rng, mut text): (_, Vec<char>) = (Stream::Player(0).of(seed), TYPED.chars().collect());
        for _ in 0..=below(&mut rng, 2) {
            let at = below(&mut rng, text.len());
            if below(&mut rng, 2) == 0 {
                text.insert(at, characters[below(&mut rng, characters.len())])
            } else {
                _ = text.remove(at)
            }
        }
        if let Ok(file) = CaseFile::parse(Source::new("f.ron", String::from_iter(text))) {
            let mut base = file.base.clone();
            let _ = base.apply(random_edit(&file.base, &mut rng));
            assert_eq!(cases(&file.patched(&base)).base, base, "seed {seed}");
        }
    }
}

#[test]
fn a_save_touches_only_what_was_edited() {
    for text in [TYPED.to_string(), format!("\u{feff}{}", TYPED.replace('\n', "\r\n"))] {
        let (file, newline) = (cases(&text), if text.contains('\r') { "\r\n" } else { "\n" });
        let saved = |edit: Edit| {
            let mut base = file.base.clone();
            base.apply(edit).unwrap();
            file.patched(&base)
        };
        assert_eq!(file.patched(&file.base), text);
        let (car, mut b) = (&file.base.situations()[0], file.base.situations()[0].case(1));
        b.values.set("price", Some(Value::Float(950.0)));
        assert_eq!(saved(Edit::Replace(0, vec![(1, b.clone())])), text.replace("900,", "950.0,"));
        let heavier = Attribute { weight: 1.5, ..car.attributes()[0].clone() };
        assert_eq!(saved(Edit::Attribute(0, 0, heavier)), text.replace("7), weight: 1", "7), weight: 1.5"));
        let line = "(id: \"a\", values: {\"price\": 1200.5, \"doors\": 4, \"body\": \"van\", \"new\": true}), ";
        assert_eq!(saved(Edit::Remove(0, vec![0])), text.replace(line, ""));
        b.id = "c".into();
        let added =
            "        (id: \"c\", values: {\"doors\": 2, \"price\": 950.0, \"body\": \"coupé\", \"new\": false}),";
        assert_eq!(saved(Edit::Insert(0, vec![(1, b)])), text.replace("// sold", &format!("// sold{newline}{added}")));
    }
}

pub fn random_edit(base: &CaseBase, rng: &mut Pcg32) -> Edit {
    let at = below(rng, base.situations().len().max(1));
    let Some(situation) = base.situations().get(at) else { return Edit::Sharing(Sharing::Own) };
    let (row, index) = (below(rng, situation.len()), below(rng, situation.attributes().len()));
    let fresh = format!("n{}", below(rng, 1 << 30));
    match (below(rng, 10), situation.attributes().get(index).cloned()) {
        (0, _) => Edit::Remove(at, (0..situation.len()).filter(|_| below(rng, 3) == 0).collect()),
        (1 | 2, _) if row < situation.len() => {
            Edit::Replace(at, vec![(row, random_case(situation.id(row).into(), situation.model(), rng))])
        }
        (3, Some(old)) => Edit::Attribute(at, index, Attribute { weight: 3.25, name: fresh.into(), ..old }),
        (8, Some(old)) => Edit::All(vec![
            Edit::Total(at, Total::ALL[below(rng, 4)]),
            Edit::Attribute(
                at,
                index,
                Attribute { measure: from_ron(&random_measure(&old.kind, rng)).unwrap(), off: !old.off, ..old },
            ),
        ]),
        (4, Some(_)) => Edit::RemoveAttribute(at, index),
        (5, _) => {
            let attribute = random_attribute(&fresh, rng);
            Edit::AddAttribute(
                at,
                index,
                attribute.clone(),
                (0..situation.len()).map(|_| Some(random_value(&attribute.kind, rng))).collect(),
            )
        }
        (6, _) => Edit::All(vec![
            Edit::Vote(at, Voting { k: 1 + below(rng, 9), ..Voting::default() }),
            Edit::Sharing(Sharing::Own),
        ]),
        (7, _) => Edit::Pins(
            (0..below(rng, 3))
                .map(|n| Pin { name: format!("p{n}").into(), plans: vec![fresh.as_str().into()], position: "x".into() })
                .collect(),
        ),
        _ => Edit::Insert(at, vec![(below(rng, situation.len() + 1), random_case(fresh, situation.model(), rng))]),
    }
}

/// Our own text with comments and line breaks put in wherever a person might.
fn annotated(text: &str, rng: &mut Pcg32) -> (String, usize) {
    let (mut out, mut comments, mut quoted, mut escaped) = (String::new(), 0, false, false);
    for (c, next) in text.chars().zip(text.chars().skip(1).chain([' '])) {
        out.push(c);
        quoted ^= c == '"' && !escaped;
        escaped = !escaped && c == '\\';
        if !quoted && (",[{(:".contains(c) || ",]}):".contains(next)) && below(rng, 16) == 0 {
            out += [" // ¶ ) \"\n", " /* ¶ ] */", "\n  // ¶\n  ", "/* ¶\n/* , */ */"][below(rng, 4)];
            comments += 1;
        }
    }
    (out, comments)
}

#[test]
fn any_run_of_edits_saves_soundly_and_undone_gives_back_the_same_bytes() {
    for seed in seeds(400) {
        let mut rng = Stream::Player(0).of(seed);
        let written = write_cases(&random_base(&mut rng, seed as usize % 7));
        let text = if seed % 4 == 0 { written } else { annotated(&written, &mut rng).0 };
        let mut document = Document::new(cases(&text)).unwrap();
        for _ in 0..6 {
            let _ = document.apply("an edit", random_edit(document.base(), &mut rng));
            let saved = document.text();
            assert_eq!(
                CaseFile::parse(Source::new("f", &saved)).map(|file| file.base).as_ref(),
                Ok(document.base()),
                "seed {seed}\n{saved}"
            );
        }
        let edited = document.base().clone();
        while document.undo().is_some() {}
        assert!(!document.is_changed());
        assert_eq!(document.text(), text, "seed {seed}");
        while document.redo().is_some() {}
        assert_eq!(*document.base(), edited);
    }
}

#[test]
fn comments_survive_a_change_to_every_value() {
    for seed in seeds(200) {
        let mut rng = Stream::Player(0).of(seed);
        let (text, comments) = annotated(&write_cases(&random_base(&mut rng, 5)), &mut rng);
        let (file, mut base) = (cases(&text), cases(&text).base);
        let situation = &file.base.situations()[0];
        let changed = situation.cases().map(|mut case| {
            for attribute in situation.attributes().iter().filter(|attribute| !matches!(attribute.kind, Type::List(_)))
            {
                case.values.set(
                    &attribute.name,
                    Some(random_value(&attribute.kind, &mut rng)).filter(|_| below(&mut rng, 4) > 0),
                );
            }
            case
        });
        base.apply(Edit::Replace(0, changed.enumerate().collect())).unwrap();
        assert_eq!(file.patched(&base).matches('¶').count(), comments, "seed {seed}");
    }
}

fn import(csv: &str, base: &CaseBase, replace: bool) -> Result<(CaseBase, String), Vec<String>> {
    let sheet =
        Sheet::for_model(Source::new("f.csv", csv), base.situations()[0].model()).map_err(|error| error.lines)?;
    let (base, counts) =
        Import::from_sheet(&sheet, base, 0, |_| Ok(())).map_err(|error| error.lines)?.finish(replace).unwrap();
    Ok((base, counts.to_string()))
}

#[test]
fn round_trips_change_nothing_and_export_no_formula() {
    for seed in 0..300 {
        let base = random_base(&mut Stream::Player(0).of(seed), 12);
        assert_eq!(cases(&write_cases(&base)).base, base);
        assert_eq!(read_json(&Source::new("f.json", write_json(&base))).as_ref(), Ok(&base));
        let csv = write_csv(&base.situations()[0]);
        assert_eq!(
            import(&csv, &base, true),
            Ok((base.clone(), "0 added, 0 updated, 12 unchanged, 0 deleted".into())),
            "seed {seed}\n{csv}"
        );
        let mut emptied = base.clone();
        emptied.apply(Edit::Remove(0, (0..12).collect())).unwrap();
        assert!(
            base.changes_to(&import(&csv, &emptied, false).unwrap().0)
                .iter()
                .all(|change| change.field == "order of plans")
        );
        for record in csv::ReaderBuilder::new().has_headers(false).from_reader(csv.as_bytes()).records() {
            assert!(
                record
                    .unwrap()
                    .iter()
                    .all(|cell| cell.parse::<f64>().is_ok() || !cell.starts_with(['=', '+', '-', '@', '\t', '\r']))
            );
        }
    }
}

#[test]
fn a_csv_as_spreadsheets_save_it_reads_like_a_clean_one() {
    let base = cases(TYPED).base;
    let clean = import("id,doors,price,body,new\na,5,1300.25,coupé,false\nc,3,7,van,true\n", &base, false).unwrap();
    assert_eq!(clean.1, "1 added, 1 updated, 0 unchanged, 0 deleted");
    for csv in [
        "\u{feff}id;doors;price;body;new\r\na;5;1300,25;coupé;FALSE\r\nc;3;7;van;TRUE\r\n",
        "My cars, 2027;;;;\n;;;;\nNEW; Body ;ID;Price;doors;;\n0; COUPÉ ; a ;1.300,25;5,0;;\n\n;;;;\n1;Van;c;7;3;;\n",
        "sep=,\nid,doors,price,body,new\n\"a\",\"5\",\"1,300.25\",\"coupé\",\"no\"\nc,3,7,van,yes",
        "id\tdoors\tprice\tbody\tnew\na\t5\t1 300.25\tcoupé\tfalse\nc\t3\t7\tvan\ttrue\n",
    ] {
        assert_eq!(import(csv, &base, false).as_ref(), Ok(&clean), "{csv}");
    }
    let (kept, counts) = import("id,doors\nb,3\n", &base, true).unwrap();
    assert_eq!(
        (kept.situations()[0].value(0, 1), &counts[..]),
        (Some(&Value::Float(900.0)), "0 added, 1 updated, 0 unchanged, 1 deleted")
    );
    for (csv, cause) in [
        ("id;price\na;1.300\n", "f.csv:2: price: 1.300 could be 1.3 or 1300"),
        ("id,dors\na,2\n", "f.csv:1: there is no attribute \"dors\"; did you mean \"doors\"?"),
        ("id,doors,new\na,2,true\nb,3\n", "f.csv:3: this row has 2 cells, and the header has 3"),
        ("id,doors\na,2\na,3\n", "f.csv:3: the id \"a\" stands twice"),
        ("id,note\na,\"open\nb,x\n", "f.csv:2: a quote in this row is never closed"),
    ] {
        assert!(import(csv, &base, false).unwrap_err()[0].starts_with(cause), "{:?}", import(csv, &base, false));
    }
}

#[test]
fn a_bare_csv_gets_sensible_types() {
    let csv = "zip,doors,price,new,body,title,origin\n01067,4,9.5,yes,van,One,EU\n20095,2,12,no,van,Two,EU\n80331,,3,no,van,Three,EU\n";
    let base = infer_cases(Source::new("f.csv", csv), "car", &[]).unwrap();
    let kinds: Vec<String> =
        base.situations()[0].attributes().iter().map(|a| format!("{:?} {:?}", a.kind, a.measure)).collect();
    assert_eq!(
        kinds,
        [
            "Text Equal",
            "Integer(2, 4) Linear",
            "Float(3.0, 12.0) Linear",
            "Boolean Equal",
            "Symbol([\"van\"]) Equal",
            "Text Equal",
            "Symbol([\"EU\"]) Equal"
        ]
    );
    assert_eq!((base.case_count(), base.situations()[0].value(2, 1)), (3, None));
}

#[test]
fn upkeep_finds_what_is_doubtful() {
    let base = cases(
        r#"(situations: [(name: "s", attributes: [(name: "x", weight: 1, type: Integer(0, 9))])], cases: {"s": [
        (id: "a", plans: {"go": 0}, values: {"x": 1}), (id: "b", plans: {"go": 0}, values: {"x": 1}),
        (id: "c", plans: {"stay": 0}, values: {"x": 1}), (id: "d", plans: {"go": 0}, values: {"x": 10}),
        (id: "e", values: {}), (id: "f", off: true, values: {"x": 1})]})"#,
    )
    .base;
    let found: Vec<_> = base.review().iter().map(|finding| (finding.concern, finding.row)).collect();
    assert_eq!(
        found,
        [(Concern::Duplicate, 1), (Concern::Conflict, 2), (Concern::OutOfRange, 3), (Concern::Incomplete, 4)]
    );
}

#[test]
fn a_merge_overwrites_nothing_and_a_second_adds_nothing() {
    let (mut ours, theirs) = (cases(TYPED).base, cases(&TYPED.replace("900", "901")).base);
    for summary in ["1 case added, 1 under a new id; 1 here already", "0 cases added, 0 under a new id; 2 here already"]
    {
        let (edit, said) = ours.merge(&theirs).unwrap();
        ours.apply(edit).unwrap();
        assert_eq!(said, summary);
    }
    assert_eq!(
        cases(TYPED).base.changes_to(&ours).iter().map(ToString::to_string).collect::<Vec<_>>(),
        ["b-merged added (car)"]
    );
}

#[test]
fn every_data_file_is_built_in() {
    for (folder, library) in
        [("casebases", builtin::CASE_BASES), ("data/legends", builtin::LEGENDS), ("data/events", builtin::DECKS)]
    {
        for entry in std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
            assert!(
                library.iter().any(|(name, text)| entry.ends_with(format!("{name}.ron")) && text.len() < 5_000_000),
                "{entry:?}"
            );
        }
    }
}

#[test]
fn a_bare_csv_is_not_misread_in_silence() {
    let infer = |csv: &str, text: &[String]| {
        infer_cases(Source::new("f.csv", csv), "s", text).map_err(|error| error.lines[0].clone())
    };
    let stray = "a,b\n1,3\n2,n/a\n3,4\n4,5\n";
    assert!(infer(stray, &[]).unwrap_err().starts_with("f.csv:3: b: \"n/a\" stands among numbers"));
    assert_eq!(infer(stray, &["b".into()]).unwrap().situations()[0].attributes()[1].kind, Type::Text);
    assert!(infer("name,n\nx,1\ny,2\nTotal,3\n", &[]).unwrap_err().contains("looks like a total"));
    let base = infer("Car Code,colour,note,case note\n7,red,1,x\n9,RED,2,y\n", &[]).unwrap();
    let shown: Vec<_> =
        base.situations()[0].attributes().iter().map(|a| format!("{} {} {:?}", a.name, a.weight, a.kind)).collect();
    assert_eq!(shown, ["Car Code 0 Integer(7, 9)", "colour 1 Symbol([\"red\"])", "note 1 Integer(1, 2)"]);
}

#[test]
fn a_sheets_mistakes_point_at_their_cells() {
    let base = cases(crate::editor::CARS).base;
    let csv = "id,note,doors,body,ruling\nx,\"one, \"\"two\"\"\nthree\",many,bus,\ny,,2,van,7\nx,,2,van,\n";
    let sheet = Sheet::for_model(Source::new("f.csv", csv), base.situations()[0].model()).unwrap();
    let shown = Import::from_sheet(&sheet, &base, 0, |_| Ok(())).err().unwrap().to_string();
    let places: Vec<&str> = shown.lines().filter_map(|line| line.trim().strip_prefix("--> f.csv:")).collect();
    assert_eq!(places, ["3:8", "3:13", "4:10", "5:1"], "{shown}");
}

#[test]
fn an_id_is_reported_twice_even_if_its_twin_is_refused() {
    for broken in ["\"doors\": true", "\"doors\" 4"] {
        let text = crate::editor::CARS.replace("\"doors\": 4", broken).replace("id: \"c\"", "id: \"a\"");
        let lines = CaseFile::parse(Source::new("f", text)).unwrap_err().lines;
        assert_eq!(lines[1..], ["f:10: there is already a case \"a\""]);
    }
    let json = write_json(&cases(crate::editor::CARS).base)
        .replace("\"doors\": 4", "\"doors\": true")
        .replace("\"c\"", "\"a\"");
    assert!(read_json(&Source::new("f", json)).unwrap_err().lines[1].contains("already a case"));
}
