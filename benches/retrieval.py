#!/usr/bin/env python3
"""Times `precedent retrieve` beside NumPy, and checks that they agree. Linux only; run `cargo build --release` first."""

import argparse, json, os, random, subprocess, sys, tempfile, time, zipfile
from statistics import median

os.environ["OPENBLAS_NUM_THREADS"] = "1"
sys.dont_write_bytecode = True
import numpy as np

import baseline

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("sizes", nargs="*", type=int, default=[503, 10_000, 100_000, 1_000_000])
parser.add_argument("--binary", default="target/release/precedent", type=os.path.abspath)
parser.add_argument("--rounds", default=3, type=int, help="each side's best median counts")
parser.add_argument("--project", action="append", default=[], type=os.path.abspath, help="a myCBR project to time too")
options = parser.parse_args()
QUERIES = baseline.draw(2, 1000)


def precedent(*arguments):
    subprocess.run([options.binary, *arguments, "--force"], check=True, capture_output=True)


def retrieve(*arguments):
    """The answers to queries.csv, and the bytes resident once they are found and at the peak."""
    command = [options.binary, "retrieve", *arguments, "--queries", "queries.csv", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as child:
        first = child.stdout.readline()
        status = dict(line.split(":") for line in open(f"/proc/{child.pid}/status"))
        answers = [json.loads(line) for line in [first, *child.stdout]]
    return answers, [int(status[key].split()[0]) * 1024 for key in ("VmRSS", "VmHWM")]


def write_csv(name, header, rows):
    with open(name, "w") as file:
        file.writelines(",".join(map(str, row)) + "\n" for row in [header, *rows])


def write_workload(cases):
    attributes, fields = [], []
    for name, (low, high, weight) in baseline.MODEL.items():
        kind = "Boolean" if high == 1 else f"Integer({low}, {high}), measure: Linear"
        if high + 1 == baseline.SPACES:
            cells = {a: dict(enumerate(row)) for a, row in enumerate(baseline.similarities(high + 1).tolist())}
            kind = f"Symbol({json.dumps(list(map(str, cells)))}), measure: Table(cells: {json.dumps(cells)})"
        attributes.append(f'(name: "{name}", weight: {weight}, type: {kind})')
        spell = json.dumps if high + 1 == baseline.SPACES else (lambda v: ["false", "true"][int(v)]) if high == 1 else str
        fields.append({value: f'"{name}": {spell(str(value))}' for value in range(low, high + 1)})
    with open("cases.ron", "w") as file:
        file.write(f'(situations: [(name: "basic", attributes: [{", ".join(attributes)}])], cases: {{"basic": [\n')
        for number, row in enumerate(cases.tolist()):
            file.write(f'(id: "b-{number:07}", values: {{{", ".join(map(dict.get, fields, row))}}}),\n')
        file.write("]})\n")


def time_numpy(scan):
    times, deadline = [], time.perf_counter() + 0.5
    for query in QUERIES:
        start = time.perf_counter()
        scan.top(query)
        times.append(time.perf_counter() - start)
        if start > deadline and len(times) > 30:
            break
    return median(times) * 1e6


def race(title, cases):
    write_workload(cases)
    scans = [baseline.Scan(cases, widest) for widest in (1, 256, 1280, 8192)]
    ours, theirs = [], []
    for _ in range(options.rounds):
        answers, memory = retrieve("cases.ron")
        ours.append(median(answer["micros"] for answer in answers))
        theirs.extend(map(time_numpy, scans))
    for query, answer in zip(QUERIES[:200], answers):
        wanted = [similarity for similarity, _ in scans[-1].top(query)]
        assert np.allclose([hit["similarity"] for hit in answer["top"]], wanted, rtol=0, atol=1e-6), query
    print(f"{title:42} {min(ours):9.2f} {min(theirs):9.1f} {min(theirs) / min(ours):6.1f}x", flush=True)
    return memory, os.path.getsize("cases.ron")


def alone(title, *arguments):
    micros = min(median(answer["micros"] for answer in retrieve(*arguments)[0]) for _ in range(options.rounds))
    print(f"{title:42} {micros:9.2f}", flush=True)


def own_cases_as_queries(cases, title):
    """The largest situation, asked for each of its first 1,000 cases."""
    precedent("export", cases, "-o", "all.json")
    base = json.load(open("all.json"))
    model = max(base["situations"], key=lambda model: len(base["cases"][model["name"]]))
    name, k = model["name"], model["vote"]["k"] if base["game"] else 5
    precedent("export", cases, "--situation", name, "-o", "all.csv")
    open("queries.csv", "w").writelines(open("all.csv").readlines()[:1001])
    size = f"{len(base['cases'][name])} x {len(model['attributes'])}, top {k}"
    alone(f"{title}, {size}", cases, "--situation", name, "-k", str(k))


def write_project(size):
    """Houses, with three floats, a street by n-grams and an agent by edit distance."""
    rng = random.Random(1)
    word = lambda: "".join(rng.choice("bdklmnrst") + rng.choice("aeiou") for _ in range(rng.randint(3, 6)))
    streets, agents = [word() for _ in range(size // 10)], [word() for _ in range(50)]
    house = lambda: [round(rng.uniform(0, 1000), 2) for _ in range(3)] + [rng.choice(streets), rng.choice(agents)]
    curve = 'ltype="POLYNOMIAL_WITH" lparam="2" rtype="POLYNOMIAL_WITH" rparam="5" mode="DIFFERENCE"'
    kinds = {name: ("Float", curve) for name in ("price", "area", "garden")}
    kinds |= {"street": ("String", 'config="NGRAM" n="3"'), "agent": ("String", 'config="LEVENSHTEIN" n="3"')}
    descs = (f'<desc name="{n}" type="{t}" min="0" max="1000"><fct name="f" type="{t}" {f}/></desc>' for n, (t, f) in kinds.items())
    entries = (f'<entry name="{name}" active="true" fct="f" weight="1"/>' for name in kinds)
    amalgam = f'<amalgam name="all" type="WEIGHTED_SUM" active="true">{"".join(entries)}</amalgam>'
    atts = lambda: "".join(f'<att name="{name}" value="{value}"/>' for name, value in zip(kinds, house()))
    instances = "".join(f'<instance id="h{number}">{atts()}</instance>' for number in range(size))
    with zipfile.ZipFile("houses.prj", "w") as archive:
        archive.writestr("a.myCBR", f'<Project><model><concept name="House">{"".join(descs)}{amalgam}</concept></model></Project>')
        archive.writestr("a.myCB", f'<Project><instances name="House">{instances}</instances></Project>')
    write_csv("queries.csv", kinds, [house() for _ in range(1000)])


with tempfile.TemporaryDirectory() as folder:
    os.chdir(folder)
    write_csv("queries.csv", baseline.MODEL, QUERIES.tolist())
    print(f"{'median microseconds a query':42} precedent     NumPy")
    footprints = [race(f"{size} cases, top 5", baseline.draw(1, size)) for size in options.sizes]
    race("100000 copies of 10 cases", baseline.draw(1, 10)[np.arange(100_000) % 10])
    for name in ("compact", "default"):
        own_cases_as_queries(name, f"Andor, {name}")
    for size in (1000, 100_000):
        write_project(size)
        precedent("import", "houses.prj", "-o", "cases.ron")
        alone(f"{size} imported, floats and strings", "cases.ron")
    for path in options.project:
        precedent("import", path, "-o", "cases.ron")
        own_cases_as_queries("cases.ron", os.path.basename(path)[:20])
    if len(footprints) > 1:
        ((least, _), _), ((resident, peak), size) = footprints[0], footprints[-1]
        each = (resident - least) / (options.sizes[-1] - options.sizes[0])
        print(f"{options.sizes[-1]} cases: {each:.0f} bytes each; at the peak {peak / size:.2f} times the file's {size >> 20} MB")
