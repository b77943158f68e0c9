#!/usr/bin/env bash
# Prints the tables of docs/results.md. Name some of: agents legends teams paper ablation. All take about 30 minutes.
set -euo pipefail
precedent=${PRECEDENT:-target/release/precedent}
cases=${CASEBASES:-casebases}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# One cell: the win rate on the reserved seeds, with its 95% interval.
rate() {
    "$precedent" eval --seed $((1 << 40)) "$@" | sed -nE 's/^won .*: ([0-9.]+%) \(95% interval ([0-9.]+) to ([0-9.]+)\)/\1 (\2–\3)/p'
}

both() {
    echo "$(rate "$@") | $(rate --scatter "$@")"
}

# Deals each situation's values out at random among its cases.
deal() {
    awk 'function flush(  i, j, t) {
             for (i = n; i > 1; i--) { j = int(rand() * i) + 1; t = tail[i]; tail[i] = tail[j]; tail[j] = t }
             for (i = 1; i <= n; i++) print head[i] tail[i]
             n = 0
         }
         BEGIN { srand(1) }
         /^ *\(id: / { at = index($0, "values: "); head[++n] = substr($0, 1, at - 1); tail[n] = substr($0, at); next }
         { flush(); print }' "$1"
}

agents() {
    deal "$cases/default.ron" > "$work/dealt.ron"
    echo "| \`paper\` | \`cases\` | $(both --games 2000 --cases "$cases/paper.ron") |"
    echo "| \`compact\` | \`cases\` | $(both --games 2000 --cases "$cases/compact.ron") |"
    echo "| \`default\` | \`cases\` | $(both --games 2000 --cases "$cases/default.ron") |"
    echo "| \`default\` | \`revised\` | $(both --games 300 --cases "$cases/default.ron" --agent revised) |"
    echo "| \`default\`, dealt at random | \`cases\` | $(both --games 2000 --cases "$work/dealt.ron") |"
    echo "| none | \`coach\` | $(both --games 300 --cases "$cases/paper.ron" --agent coach) |"
    echo "| none | \`random\` | $(both --games 2000 --cases "$cases/paper.ron" --agent random) |"
}

# A line for each legend, which docs/results.md sets as a column.
legends() {
    for legend in 2-easy 2 lantern; do
        games=$([ "$legend" = 2 ] && echo 600 || echo 200)
        own=(--legend "$legend" --cases "$cases/default-$legend.ron")
        deal "$cases/default-$legend.ron" > "$work/dealt.ron"
        echo "| \`$legend\` | $(rate "${own[@]}" --games 2000) | $(rate "${own[@]}" --games "$games" --agent revised)" \
            "| $(rate "${own[@]}" --games 50 --agent coach) | $(rate "${own[@]}" --games 2000 --agent random)" \
            "| $(rate --legend "$legend" --cases "$work/dealt.ron" --games 2000) | $(rate "${own[@]}" --games 2000 --scatter)" \
            "| $(rate "${own[@]}" --games 2000 --heroes dwarf,warrior,archer) | $(rate "${own[@]}" --games 2000 --heroes dwarf,archer) |"
    done
}

teams() {
    for team in dwarf,{warrior,archer,wizard} warrior,{archer,wizard} archer,wizard \
        dwarf,warrior,{archer,wizard} {dwarf,warrior},archer,wizard; do
        options=(--heroes "$team" --cases "$cases/default.ron")
        echo "| $team | $(both --games 2000 "${options[@]}") | $(rate --games 300 --agent revised "${options[@]}") |"
    done
}

paper() {
    for games in 3 6 8; do
        for teacher in 1 2 3 4 5; do
            count=$("$precedent" train --paper --record "$games" --seed "$teacher" -o "$work/shared.ron" --force | cut -d' ' -f2)
            sed 's/sharing: Shared/sharing: Own/' "$work/shared.ron" > "$work/own.ron"
            echo "| $games | $teacher | $count | $(rate --cases "$work/shared.ron") | $(rate --cases "$work/own.ron") |"
        done
    done
}

trained() {
    local name=$1
    shift
    "$precedent" train -o "$work/trained.ron" --force "$@" > /dev/null
    echo "| $name | $(both --games 2000 --cases "$work/trained.ron") | $(rate --games 2000 --heroes dwarf,wizard --cases "$work/trained.ron") |"
}

ablation() {
    trained "nothing" --mixed --max-cases 1000
    for part in relative intentions vote ratings weights curation coach answers; do
        trained "\`$part\`" --mixed --max-cases 1000 --without "$part"
    done
    trained "paper's attributes, literal plans" --paper --record 8
    trained "paper's attributes, role plans" --record 8 --games 0 --without relative,answers
    trained "our attributes, role plans" --record 8 --games 0
}

for table in ${@:-agents legends teams paper ablation}; do
    echo "$table"
    "$table"
done
