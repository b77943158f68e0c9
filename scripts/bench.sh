#!/usr/bin/env bash
# Prints every figure of docs/speed.md, in about five minutes once it is built. It needs NumPy and an OpenSSH client.
set -euo pipefail
cd "$(dirname "$0")/.."

cargo bench --bench games --bench speed --bench puzzles
cargo bench --bench speed -- 1000000
python3 benches/retrieval.py
python3 benches/serve.py
