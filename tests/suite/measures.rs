//! Each measure and total against values worked by hand.

use precedent::cbr::{Accuracy, Attribute, Edit, Total, Value};
use precedent::files::{CaseFile, Source};

use crate::common::cases;

fn file(kind: &str, measure: &str) -> String {
    format!("(situations: [(name: \"s\", attributes: [(name: \"a\", weight: 1, type: {kind}, measure: {measure})])])")
}

#[track_caller]
fn scores(kind: &str, measure: &str, pairs: &[(&str, &str, f64)]) {
    let attribute = cases(&file(kind, measure)).base.situations()[0].attributes()[0].clone();
    for (query, case, wanted) in pairs {
        let found = attribute.similarity(&attribute.parse(query).unwrap(), &attribute.parse(case).unwrap());
        assert!((found - wanted).abs() < 1e-12, "{measure}: {query} against {case} is {found}");
    }
}

#[test]
fn numbers() {
    let (whole, smooth) = ("Integer(0, 10)", 1.0 / (1.0 + 10f64.exp()));
    let sides = "Curve(below: Constant(0.9), above: Polynomial(2))";
    scores(whole, sides, &[("5", "1", 0.9), ("5", "5", 1.0), ("5", "7", 0.64), ("0", "30", 0.0)]);
    let steps = "Curve(below: Step(2), above: SmoothStep(3))";
    scores(whole, steps, &[("5", "3", 1.0), ("5", "2", 0.0), ("5", "8", 0.5), ("5", "9", smooth)]);
    scores("Float(0, 1)", "Curve(below: Step(0.3), above: Step(0.3))", &[("0.1", "0.4", 1.0), ("0.1", "0.41", 0.0)]);
    let points = "Points([(-4, 0.2), (0, 0.8), (2, 1)])";
    scores(whole, points, &[("5", "3", 0.5), ("5", "0", 0.2), ("5", "5", 0.8), ("5", "6", 0.9), ("0", "9", 1.0)]);
    let ratio = "Ratio(below: Polynomial(2), above: Step(0.5))";
    scores("Integer(1, 11)", ratio, &[("4", "2", 0.25), ("4", "6", 1.0), ("4", "7", 0.0), ("0", "3", 0.0)]);
    scores(
        whole,
        "Linear",
        &[("_unknown_", "_unknown_", 1.0), ("_unknown_", "_undefined_", 0.0), ("3", "_unknown_", 0.0)],
    );
}

#[test]
fn symbols() {
    let kind = r#"Symbol(["red", "rose", "wine", "port", "blue"])"#;
    let table = |symmetric| format!(r#"Table(symmetric: {symmetric}, cells: {{"red": {{"rose": 0.7, "red": 0.9}}}})"#);
    scores(
        kind,
        &table(false),
        &[("red", "rose", 0.7), ("rose", "red", 0.0), ("red", "red", 0.9), ("blue", "blue", 1.0)],
    );
    scores(kind, &table(true), &[("rose", "red", 0.7)]);
    scores(kind, "Curve(below: Constant(0), above: Polynomial(2))", &[("red", "wine", 0.25), ("wine", "red", 0.0)]);
    let tree = |modes| {
        format!(r#"Taxonomy(root: 0.1, {modes}, groups: {{"red": (0.4, ["rose", "wine"]), "wine": (0.8, ["port"])}})"#)
    };
    let mixed = [("rose", "port", 0.4), ("rose", "blue", 0.1), ("red", "port", 1.0), ("port", "red", 0.4)];
    scores(kind, &tree("query: Optimistic, case: Pessimistic"), &mixed);
    scores(kind, &tree("query: Average"), &[("red", "port", 0.7), ("red", "wine", 0.0), ("wine", "red", 1.0)]);
}

#[test]
fn texts_and_lists() {
    scores("Text", "Ngrams(2)", &[("añana", "ana", 0.5), ("a", "b", 0.0), ("a", "a", 1.0), ("AB", "ab", 0.0)]);
    scores("Text", "EditDistance", &[("kitten", "sitting", 4.0 / 7.0), ("é", "e", 0.0)]);
    let list = |measure: &str, wanted| {
        scores("List(Integer(0, 10))", measure, &[("1;4", "3;8;10", wanted), ("", "3", 0.0), ("", "", 1.0)])
    };
    list("BestPair(Linear)", 0.9);
    list("WorstPair(Linear)", 0.1);
    list("Partners(each: Linear)", 0.85);
    list("Partners(each: Linear, spare: Zero)", 0.7);
    list("Partners(each: Linear, lead: Case, pool: Min)", 0.4);
    list("Partners(each: Linear, lead: Longer, spare: Zero)", 0.4);
    list("Partners(each: Linear, lead: Longer, spare: Ignore)", 0.6);
    list("Equal", 0.0);
}

#[test]
fn a_measure_that_cannot_work_is_refused_with_its_cause() {
    let ab = r#"Symbol(["a", "b"])"#;
    for (kind, measure, cause) in [
        ("Text", "Linear", "suits numbers and symbols"),
        ("List(Text)", "EditDistance", "inside BestPair"),
        ("List(Text)", "BestPair(BestPair(Equal))", "suits lists"),
        ("Text", "Ngrams(0)", "at least one"),
        ("Float(0, 1)", "Points([])", "pairs"),
        ("Float(0, 1)", "Points([(1, 0), (0, 1)])", "upward"),
        ("Float(0, 1)", "Curve(below: Step(NaN), above: Step(1))", "from 0 upward"),
        (ab, r#"Table(cells: {"a": {"c": 1}})"#, "no symbol \"c\""),
        (ab, r#"Table(cells: {"a": {"b": 2}})"#, "from 0 to 1"),
        (ab, r#"Table(cells: {"a": {"b": 1, "b": 0}})"#, "twice"),
        (ab, r#"Table(symmetric: true, cells: {"a": {"b": 1}, "b": {"a": 0.5}})"#, "symmetric, yet"),
        (ab, r#"Taxonomy(groups: {"a": (1, ["b"]), "b": (1, ["a"])})"#, "within itself"),
        ("Text", r#"Nested(situation: "s")"#, "no later situation"),
    ] {
        let lines = CaseFile::parse(Source::new("f", file(kind, measure))).unwrap_err().lines;
        assert!(lines[0].contains(cause), "{measure}: {lines:?}");
    }
}

const FLATS: &str = r#"(situations: [
    (name: "flat", attributes: [
        (name: "rooms", weight: 3, type: Integer(0, 10), measure: Linear, special: {"_others_": {"_unknown_": 0.25}}),
        (name: "kitchen", weight: 1, type: Text, measure: Nested(situation: "kitchen")),
        (name: "town", weight: 5, off: true, type: Text)]),
    (name: "kitchen", attributes: [(name: "hobs", weight: 1, type: Integer(0, 4), measure: Linear)])],
  cases: {
    "flat": [(id: "a", values: {"rooms": 2, "kitchen": "small", "town": "x"}), (id: "b", values: {"kitchen": "big"})],
    "kitchen": [(id: "small", values: {"hobs": 2}), (id: "big", values: {"hobs": 4})]})"#;

#[test]
fn totals_and_their_shares() {
    let mut base = cases(FLATS).base;
    for (total, wanted) in Total::ALL.into_iter().zip([2.9 / 4.0, (2.17f64 / 4.0).sqrt(), 0.5 / 4.0, 2.4 / 4.0]) {
        base.apply(Edit::Total(0, total)).unwrap();
        let flats = &base.situations()[0];
        let query =
            flats.model().parse_query(flats.model().split_terms("rooms=4, kitchen=big, town=Bonn, Beuel")).unwrap();
        let breakdown = flats.breakdown(&query, 0);
        let (shares, losses): (Vec<f64>, Vec<f64>) =
            breakdown.parts.iter().map(|part| (part.share(), part.loss())).unzip();
        for found in [breakdown.similarity, shares.iter().sum(), 1.0 - losses.iter().sum::<f64>()] {
            assert!((found - wanted).abs() < 1e-12, "{total}: {found}");
        }
        let how: Vec<String> =
            flats.attributes().iter().zip(&breakdown.parts).map(|(a, part)| a.explain(part)).collect();
        assert_eq!(how, ["2 below, in a range of 10", "as kitchen: hobs 0.50", "ignored: switched off"]);
        assert_eq!(flats.breakdown(&query, 1).parts[0].similarity, Some(0.25), "no value counts as unknown");
    }
}

#[test]
fn a_query_keeps_a_texts_own_spaces() {
    let model = cases(FLATS).base.situations()[0].model().clone();
    let town = |term| model.parse_query([term, "rooms= 3 "].into_iter()).unwrap()[2].clone();
    assert_eq!([town("town=Bonn "), town("town = Bonn ")], [Some("Bonn ".into()), Some("Bonn".into())]);
}

#[test]
fn a_nested_measure_follows_its_cases() {
    let mut base = cases(FLATS).base;
    let score = |base: &precedent::cbr::CaseBase| base.situations()[0].similarity(&[None, Some("big".into()), None], 0);
    let mut small = base.situations()[1].case(0);
    small.values.set("hobs", Some(Value::Int(3)));
    let undo = base.apply(Edit::Replace(1, vec![(0, small)])).unwrap();
    assert_eq!(score(&base), 0.75);
    base.apply(undo).unwrap();
    assert_eq!(score(&base), 0.5);

    let circle = Attribute { name: "back".into(), ..base.situations()[0].attributes()[1].clone() };
    assert!(base.apply(Edit::AddAttribute(1, 0, circle, vec![None; 2])).is_err());
    assert_eq!(base, cases(FLATS).base);
    base.apply(Edit::Remove(1, vec![0])).unwrap();
    assert_eq!(score(&base), 0.0);
    assert!(base.review().iter().any(|finding| finding.detail.contains("no case \"small\" in kitchen")));
    assert!(base.situations()[0].model().parse_query(["kitchen=small"].into_iter()).is_err());
}

pub const BEASTS: &str = r#"(situations: [(name: "beast", attributes: [
        (name: "legs", weight: 1, type: Integer(0, 8), measure: Linear),
        (name: "size", weight: 1, type: Integer(0, 8), measure: Linear),
        (name: "kind", weight: 9, solution: true, type: Symbol(["bird", "bug", "moth"]))])],
  cases: {"beast": [
    (id: "wren", values: {"legs": 2, "size": 1, "kind": "bird"}),
    (id: "emu", values: {"legs": 2, "size": 8, "kind": "bird"}),
    (id: "ant", values: {"legs": 6, "size": 0, "kind": "bug"}),
    (id: "stag", values: {"legs": 6, "size": 2, "kind": "bug"}),
    (id: "blur", values: {"legs": 6, "size": 0, "kind": "_unknown_"})]})"#;

#[test]
fn leave_one_out_sees_neither_the_case_nor_its_solution() {
    let beasts = cases(BEASTS).base.situations()[0].clone();
    let accuracy = Accuracy::of(&beasts, 2, 100, || false).unwrap();
    assert_eq!((accuracy.to_string().as_str(), accuracy.baseline), ("75.0% (3 of 4)", 0.5));
    assert_eq!(accuracy.describe(&beasts, &accuracy.misses[0]), "is bird, but ant at 0.688 says bug");
    assert_eq!(Accuracy::of(&beasts, 2, 2, || false).unwrap().to_string(), "50.0% (1 of 2 sampled)");
    assert_eq!(Accuracy::of(&beasts, 0, 100, || false).unwrap().mean_error, Some(0.0));
    assert_eq!(Accuracy::of(&beasts, 2, 100, || true), None);
}
