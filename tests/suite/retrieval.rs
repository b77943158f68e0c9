//! The retrieval core against hand-worked values and against the plain formula.

use std::sync::Arc;

use fearless_simd::Level;
use precedent::agent::train::empty_paper;
use precedent::andor::{Stream, below};
use precedent::cbr::{
    Attribute, Case, CaseBase, Condition, Edit, Graph, Hit, Labels, Model, Retriever, Situation, Total, Type,
    UNDEFINED, UNKNOWN, Value, Vote,
};
use precedent::files::from_ron;
use rand_pcg::Pcg32;

use crate::common::{RULES, cases};
use crate::random_keys::seeds;

fn query(situation: &Situation, terms: &str) -> Vec<Option<Value>> {
    situation.model().parse_query(terms.split(", ")).unwrap()
}

fn close(a: f64, b: f64) -> bool {
    (a - b).abs() < 1e-12
}

#[test]
fn the_papers_similarity_worked_by_hand() {
    let mut base = empty_paper(&RULES);
    let basic = base.situations()[0].clone();
    let weights: Vec<f64> = basic.attributes().iter().map(|attribute| attribute.weight).collect();
    assert_eq!(weights, [1.25, 1.25, 1.0, 0.75, 1.0, 1.0, 1.5, 0.5, 1.25, 1.0, 1.5, 1.0, 1.0, 1.0, 1.0]);
    let shared =
        "can fight together=false, dice=2, strength=2, fog tokens=11, shields=1, parchment active=false, dwarf space=0";
    let case = query(
        &basic,
        &format!(
            "{shared}, can fight=true, gold=0, willpower=7, hour=0, letter=B, warrior space=14, archer space=25, wizard space=0"
        ),
    );
    let asked = query(
        &basic,
        &format!(
            "{shared}, can fight=false, gold=4, willpower=12, hour=3, letter=E, warrior space=2, archer space=21, wizard space=57"
        ),
    );
    base.push(0, Case { id: "one".into(), values: basic.model().name_values(&case), ..Case::default() }).unwrap();

    // The warrior is 1 edge away, the archer 2 and the wizard 7. The weights add up to 16.
    let equal = 1.25 + 1.0 + 1.0 + 0.5 + 1.0 + 1.5 + 1.0;
    let by_hand = (equal + 0.75 * 0.8 + 0.75 + 1.5 * 0.7 + 1.25 * 10.0 / 13.0 + 0.9 + 0.75) / 16.0;
    let situation = &base.situations()[0];
    assert!(close(Retriever::new(situation.clone(), None).nearest(&asked, 1)[0].similarity, by_hand));
    assert!(close(situation.breakdown(&asked, 0).parts.iter().map(|part| part.share()).sum(), by_hand));

    let space = &situation.attributes()[14];
    let from_castle =
        [0, 1, 3, 19, 23, 25, 26, 57, 84].map(|other| space.similarity(&Value::Int(0), &Value::Int(other)));
    assert_eq!(from_castle, [1.0, 0.9, 0.75, 0.6, 0.45, 0.45, 0.3, 0.0, 0.0]);
}

pub fn random_value(kind: &Type, rng: &mut Pcg32) -> Value {
    const TEXTS: [&str; 14] =
        ["a", "", " b ", "=1+1", "'", "''", "'=x'", "a;b", "x,\"y\"\nz", "// ) ]", "007", "[1]", "é漢\u{1b}[0m", "-"];
    match kind {
        _ if below(rng, 30) == 0 => [UNKNOWN, UNDEFINED][below(rng, 2)].into(),
        Type::Boolean => Value::Bool(below(rng, 2) == 0),
        &Type::Integer(low, high) => Value::Int(low + below(rng, (high - low + 1) as usize) as i64),
        Type::Float(..) => Value::Float((below(rng, 4000) as f64 - 999.0) / [8.0, 7.0, 1000.0][below(rng, 3)] + 0.0),
        Type::Symbol(symbols) => Value::Text(symbols[below(rng, symbols.len())].clone()),
        Type::Text if below(rng, 2) == 0 => format!("a{}", below(rng, 400)).as_str().into(),
        Type::Text => TEXTS[below(rng, TEXTS.len())].into(),
        Type::List(item) => Value::List((0..below(rng, 3)).map(|_| random_value(item, rng)).collect()),
    }
}

pub fn random_measure(kind: &Type, rng: &mut Pcg32) -> String {
    let mut pick = |options: &[&str]| options[below(rng, options.len())].to_string();
    let shapes = ["Constant(0.4)", "Polynomial(0.3)", "Polynomial(4)", "Step(1)", "Step(30)", "SmoothStep(2)"];
    let sides = format!("below: {}, above: {}", pick(&shapes), pick(&shapes));
    let (curve, points) = (format!("Curve({sides})"), "Points([(-90, 1), (-2, 0.1), (0, 0.9), (3.5, 0), (40, 0.7)])");
    let modes = ["Optimistic", "Pessimistic", "Average"];
    let groups = r#"{"all": (0.2, ["low"]), "Mid": (0.6, ["+high", "all"])}"#;
    let tree = format!("Taxonomy(root: 0.1, query: {}, case: {}, groups: {groups})", pick(&modes), pick(&modes));
    let table = r#"Table(cells: {"low": {"low": 0.5, "Mid": 1}, "+high": {"low": 0.3}})"#;
    match kind {
        Type::Boolean => pick(&["Equal", r#"Table(symmetric: true, cells: {"true": {"false": 0.25}})"#]),
        Type::Integer(0, 19) => r#"Graph(graph: "ring", by_distance: [1.0, 0.7, 0.2])"#.into(),
        Type::Integer(..) | Type::Float(..) => {
            pick(&["Equal", "Linear", "Linear", &curve, &format!("Ratio({sides})"), points])
        }
        Type::Symbol(_) => pick(&["Linear", &curve, points, &tree, table]),
        Type::Text => pick(&["Equal", "Ngrams(2)", "EditDistance"]),
        Type::List(item) => {
            let [lead, spare, pool] =
                [["Query", "Case", "Longer"], ["Reuse", "Zero", "Ignore"], ["Mean", "Max", "Min"]]
                    .map(|all| pick(&all));
            let partners = format!("Partners(each: ?, lead: {lead}, spare: {spare}, pool: {pool})");
            pick(&["Equal", "BestPair(?)", "WorstPair(?)", &partners, &partners])
                .replace('?', &random_measure(item, rng))
        }
    }
}

pub fn random_attribute(name: &str, rng: &mut Pcg32) -> Attribute {
    let symbols = Type::Symbol(["low", "Mid", "+high"].map(Into::into).into());
    let kind = match below(rng, 9) {
        0 => Type::Boolean,
        1 => Type::Integer(-2, 5),
        2 => Type::Integer(0, 90),
        3 => Type::Integer(0, 900),
        4 => Type::Integer(0, 19),
        5 => Type::Float(0.0, 100.0),
        6 => symbols,
        7 => Type::Text,
        _ => Type::List(Box::new([Type::Text, Type::Integer(-3, 3), symbols][below(rng, 3)].clone())),
    };
    let special = r#"{"_others_": {"_unknown_": 0.8}, "_undefined_": {"_others_": 1, "_undefined_": 0.5}}"#;
    Attribute {
        weight: [0.0, 0.1, 1.0, 1.0, 2.5, 40.0][below(rng, 6)],
        off: below(rng, 10) == 0,
        measure: from_ron(&random_measure(&kind, rng)).unwrap(),
        special: from_ron(if below(rng, 4) == 0 { special } else { "{}" }).unwrap(),
        ..Attribute::plain(name, kind)
    }
}

pub fn random_case(id: String, model: &Model, rng: &mut Pcg32) -> Case {
    let values: Vec<_> =
        model.attributes.iter().map(|a| Some(random_value(&a.kind, rng)).filter(|_| below(rng, 12) > 0)).collect();
    let plans = ["go", "stay", "go, then \"rest\""]
        .into_iter()
        .filter_map(|plan| Some((plan, -(below(rng, 3) as i16))).filter(|_| below(rng, 3) > 0))
        .collect();
    let note = Some(random_value(&Type::Text, rng).to_string()).filter(|_| below(rng, 4) == 0);
    let labels =
        Labels { off: below(rng, 10) == 0, ruling: (below(rng, 20) == 0).then_some(0.9), note, ..Labels::default() };
    Case { id: id.into(), plans, values: model.name_values(&values), labels }
}

/// Two situations, of which the first has the cases.
pub fn random_base(rng: &mut Pcg32, size: usize) -> CaseBase {
    let names = ["a", "b c", "id", "note", "=d", "e", "f", "g"];
    let mut model = |name: &str| Model {
        name: name.into(),
        total: Total::ALL[[0, 0, 0, 1, 1, 2, 3][below(rng, 7)]],
        attributes: names[..1 + below(rng, 8)].iter().map(|name| random_attribute(name, rng)).collect(),
        ..Model::default()
    };
    let (first, second) = (model("first"), model("second"));
    let ring = Arc::new(Graph::from((0..20).map(|node| (node, (node + 1) % 20)).collect::<Vec<_>>()));
    let mut base = CaseBase::new([("ring", ring)].into_iter().collect(), vec![first.clone(), second]).unwrap();
    (0..size).for_each(|row| base.push(0, random_case(format!("c{row}"), &first, rng)).unwrap());
    base
}

/// Has the first situation's texts stand for cases of the second.
fn nest(base: &mut CaseBase, rng: &mut Pcg32) {
    let parts = ["a", "007", "-", "a;b"].map(|id| random_case(id.into(), base.situations()[1].model(), rng));
    base.apply(Edit::Insert(1, parts.into_iter().enumerate().collect())).unwrap();
    for (index, mut attribute) in base.situations()[0].attributes().to_vec().into_iter().enumerate() {
        if attribute.kind == Type::Text {
            attribute.measure = from_ron(r#"Nested(situation: "second")"#).unwrap();
            base.apply(Edit::Attribute(0, index, attribute)).unwrap();
        }
    }
}

/// Every instruction set that this processor has a path for.
fn levels() -> Vec<Level> {
    let mut levels = vec![Level::new(), Level::baseline()];
    #[cfg(target_arch = "x86_64")]
    levels.extend(Level::new().as_avx2().map(Level::Avx2));
    levels
}

#[track_caller]
fn check_retrieval(situation: &Arc<Situation>, rng: &mut Pcg32, seed: u64) {
    let retrievers: Vec<_> =
        levels().into_iter().map(|level| Retriever::new(situation.clone(), None).using(level)).collect();
    for k in [1, 5, 70] {
        let asked = random_case("q".into(), situation.model(), rng);
        let mut asked: Vec<_> =
            situation.attributes().iter().map(|attribute| asked.values.get(&attribute.name).cloned()).collect();
        if !situation.is_empty() && below(rng, 3) == 0 {
            asked = situation.values(below(rng, situation.len()));
        }
        let open =
            (0..situation.len()).filter(|&row| !situation.labels(row).off && situation.labels(row).ruling.is_none());
        let mut plain: Vec<Hit> = open.map(|row| Hit { row, similarity: situation.similarity(&asked, row) }).collect();
        let scorer = situation.scorer(&asked);
        assert!(plain.iter().step_by(7).all(|hit| scorer(hit.row) == hit.similarity), "seed {seed}");
        plain.sort_by_key(Hit::rank);
        plain.truncate(k);
        retrievers.iter().for_each(|retriever| assert_eq!(retriever.nearest(&asked, k), plain, "seed {seed}"));
    }
}

#[test]
fn retrieval_is_the_plain_formula_exactly() {
    for seed in seeds(300) {
        let mut rng = Stream::Player(0).of(seed);
        let size = if seed % 10 == 0 { 9000 } else { [0, 1, 63, 64, 65, 500, 1500][below(&mut rng, 7)] };
        // A large case base may be mostly copies of a few cases.
        let drawn = if seed % 30 == 0 { 1 + below(&mut rng, 400) } else { size };
        let mut base = random_base(&mut rng, drawn);
        for row in drawn..size {
            let copy = base.situations()[0].case(below(&mut rng, drawn));
            base.push(0, Case { id: format!("c{row}").into(), ..copy }).unwrap();
        }
        if seed % 7 == 0 {
            nest(&mut base, &mut rng);
        }
        check_retrieval(&base.situations()[0], &mut rng, seed);
    }
}

#[test]
fn retrieval_stays_exact_from_edit_to_edit() {
    for seed in seeds(6) {
        let mut rng = Stream::Player(0).of(seed);
        let mut base = random_base(&mut rng, 13_000);
        for step in 0..8 {
            let situation = base.situations()[0].clone();
            check_retrieval(&situation, &mut rng, seed);
            let (row, index) = (below(&mut rng, situation.len()), below(&mut rng, situation.attributes().len()));
            let (case, old) =
                (random_case(format!("n{step}"), situation.model(), &mut rng), &situation.attributes()[index]);
            let measure = from_ron(&random_measure(&old.kind, &mut rng)).unwrap();
            let edit = match below(&mut rng, 4) {
                0 => Edit::Insert(0, vec![(row, case)]),
                1 => Edit::Replace(0, vec![(row, case)]),
                2 => Edit::Remove(0, vec![row]),
                _ => Edit::Attribute(0, index, Attribute { weight: 7.0, off: false, measure, ..old.clone() }),
            };
            base.apply(edit).unwrap();
            // The changed case has to be found, and the one that was there no longer.
            for changed in [&situation, &base.situations()[0]].map(|side| side.values(row.min(side.len() - 1))) {
                let now = &base.situations()[0];
                let retriever = Retriever::new(now.clone(), None);
                let open = (0..now.len()).filter(|&row| retriever.is_open(row));
                let best = open.map(|row| Hit { row, similarity: now.similarity(&changed, row) }).min_by_key(Hit::rank);
                assert_eq!(retriever.nearest(&changed, 1).pop(), best, "seed {seed}");
            }
        }
    }
}

const VOTERS: &str = r#"(situations: [(name: "s", vote: (k: 3, halving: 0.1, unrated: -40), attributes: [
    (name: "x", weight: 1, type: Integer(0, 10), measure: Linear), (name: "y", weight: 1, type: Integer(0, 10), measure: Linear)])],
  cases: {"s": [
    (id: "a", plans: {"go": 0, "stay": -10}, values: {"x": 5, "y": 5}),
    (id: "b", plans: {"stay": 0}, values: {"x": 7, "y": 5}),
    (id: "c", owner: "her", plans: {"stay": 0, "go": -4}, values: {"x": 5, "y": 3}),
    (id: "d", plans: {"go": 0}, values: {"x": 5, "y": 7}),
    (id: "rule", ruling: 0.9, plans: {"run": 0}, values: {"y": 0}),
  ]})"#;

#[test]
fn the_vote_worked_by_hand() {
    let situation = cases(VOTERS).base.situations()[0].clone();
    let vote = Retriever::new(situation.clone(), None).vote(&query(&situation, "x=5, y=5"));
    assert_eq!(
        vote.voters.iter().map(|hit| hit.row).collect::<Vec<_>>(),
        [0, 1, 2],
        "of three that tie, the first in the file"
    );
    assert!(vote.says.iter().zip([0.5, 0.25, 0.25]).all(|(say, wanted)| close(*say, wanted)));
    let [stay, go] = vote.candidates[..] else { panic!("{vote:?}") };
    assert!(situation.plan(stay.plan) == "stay" && close(stay.score, -5.0) && close(go.score, -11.0));
    assert!(close((0..3).map(|voter| vote.lead(&situation, voter, stay.plan, go.plan)).sum(), 6.0));

    let his = Retriever::new(situation.clone(), Some("him")).nearest(&query(&situation, "x=5, y=5"), 3);
    assert_eq!(his.iter().map(|hit| hit.row).collect::<Vec<_>>(), [0, 1, 3]);
}

#[test]
fn a_ruling_overrides_the_vote_from_its_threshold_on_what_it_gives() {
    let situation = cases(VOTERS).base.situations()[0].clone();
    let first = |terms| {
        situation.plan(Retriever::new(situation.clone(), None).vote(&query(&situation, terms)).candidates[0].plan)
    };
    assert_eq!([first("x=0, y=1"), first("x=9, y=1"), first("x=5, y=2")], ["run", "run", "stay"]);
}

#[test]
fn remedies_are_the_smallest_that_work() {
    let base = cases(VOTERS).base;
    let (situation, asked) = (base.situations()[0].clone(), query(&base.situations()[0], "x=5, y=5"));
    let go_wins = |vote: &Vote| situation.plan(vote.candidates[0].plan) == "go";
    let retriever = Retriever::new(situation.clone(), None);
    let removal = retriever.removal(&asked, go_wins, |_| 0.0).unwrap();
    assert_eq!((removal.rows, removal.proven_fewest), (vec![1], true));

    let change = retriever.reweighting(&asked, go_wins).unwrap();
    let wins_at = |weight| {
        let mut edited = base.clone();
        edited
            .apply(Edit::Attribute(
                0,
                change.attribute,
                Attribute { weight, ..situation.attributes()[change.attribute].clone() },
            ))
            .unwrap();
        go_wins(&Retriever::new(edited.situations()[0].clone(), None).vote(&asked))
    };
    assert!(close((change.weight - 1.0).abs(), 0.01) && wins_at(change.weight) && !wins_at(1.0));
    assert_eq!(retriever.reweighting(&asked, |vote| situation.plan(vote.candidates[0].plan) == "run"), None);
}

#[test]
fn conditions() {
    let letters = Type::Symbol(["A", "B", "C"].map(Into::into).into());
    let fields = [
        ("letter", letters),
        ("own space", Type::Integer(0, 9)),
        ("plan", Type::Text),
        ("late", Type::Boolean),
        ("gap", Type::Text),
    ];
    let model =
        Model { attributes: fields.map(|(name, kind)| Attribute::plain(name, kind)).into(), ..Model::default() };
    let values = [Some("B".into()), Some(Value::Int(4)), Some("Carry and run".into()), Some(Value::Bool(true)), None];
    let holds = |text: &str| {
        Condition::parse(text, &model)
            .map(|condition| condition.holds(|field| values[field].clone(), |words| words == "é x"))
    };
    for text in [
        "",
        "letter >= b AND plan ~ carry",
        "own_space<4.5",
        "late",
        "letter = A or not own space != 4",
        "plan = \"Carry and run\"",
        "É x",
        "not gap = x",
    ] {
        assert_eq!(holds(text), Ok(true), "{text}");
    }
    for text in ["letter > B", "not late", "late and letter = A or own space > 4", "gap != x", "other words"] {
        assert_eq!(holds(text), Ok(false), "{text}");
    }
    for (text, cause) in [
        ("leter = A", "did you mean \"letter\""),
        ("letter = Z", "no symbol"),
        ("letter >", "missing"),
        ("late and", "missing"),
    ] {
        assert!(holds(text).unwrap_err().cause.contains(cause), "{text}");
    }
}

#[test]
fn any_text_is_a_condition_or_a_refusal() {
    const WORDS: [&str; 22] = [
        " and ",
        " or ",
        "not ",
        "NOT",
        " ",
        "\"",
        "=",
        "!=",
        "<",
        ">=",
        "~",
        "a",
        "b c",
        "id",
        "é",
        "İ",
        "1.5",
        "-",
        "1e999",
        "low",
        "_unknown_",
        "\u{a0}",
    ];
    let mut parsed = 0;
    for seed in seeds(300) {
        let mut rng = Stream::Player(0).of(seed);
        let situation = random_base(&mut rng, 1).situations()[0].clone();
        for _ in 0..30 {
            let text: String = (0..below(&mut rng, 8)).map(|_| WORDS[below(&mut rng, WORDS.len())]).collect();
            let _ = situation.model().parse_query(situation.model().split_terms(&text.replace(" or ", ",")));
            let holds = |text: &str| {
                let condition = Condition::parse(text, situation.model()).ok()?;
                Some(condition.holds(|field| situation.value(0, field).cloned(), |words| words.len() % 2 == 0))
            };
            if let Some(once) = holds(&text).filter(|_| !text.trim().is_empty() && !text.contains('"')) {
                assert_eq!(holds(&format!("{text} or {text}")), Some(once), "{text:?}");
                parsed += 1;
            }
        }
    }
    assert!(parsed > 0);
}
