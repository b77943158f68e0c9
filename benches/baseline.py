"""The retrieval workload, and the fastest exact scan of it that we can write in NumPy.

The model is shaped like the paper's basic situation: 3 flags, 8 linear integers, and 4 positions on a 7 by 11 grid.
"""

import numpy as np

SPACES, ACROSS = 77, 11
# name: lowest, highest, weight
MODEL = {
    "canFight": (0, 1, 1.25), "canFightTogether": (0, 1, 1.25), "dice": (1, 5, 1), "gold": (0, 20, 0.75),
    "strength": (1, 14, 1), "willpower": (0, 20, 1), "hour": (0, 10, 1.5), "fogtokens": (0, 15, 0.5),
    "letter": (1, 14, 1.25), "shields": (0, 3, 1), "parchmentIsActive": (0, 1, 1.5),
    **{"position" + colour: (0, SPACES - 1, 1) for colour in ("Blue", "Green", "Purple", "Yellow")},
}
LOWS, HIGHS, WEIGHTS = (np.array(column) for column in zip(*MODEL.values()))
COUNTS = HIGHS - LOWS + 1


def draw(seed, count):
    """Uniform rows of values, from SplitMix64."""
    bits = np.arange(1, count * len(MODEL) + 1, dtype=np.uint64) * np.uint64(0x9E3779B97F4A7C15) + np.uint64(seed)
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB), (31, 1)):
        bits = (bits ^ bits >> np.uint64(shift)) * np.uint64(factor)
    return (bits.reshape(count, -1) % COUNTS.astype(np.uint64)).astype(np.int64) + LOWS


def similarities(count):
    """An attribute's table, by the query's code and the case's."""
    codes = np.arange(count)
    if count != SPACES:
        return 1 - abs(codes[:, None] - codes) / (count - 1)
    edges = sum(abs(axis[:, None] - axis) for axis in np.divmod(codes, ACROSS))
    return np.where(edges == 0, 1, np.clip(7 - edges, 0, None) * 15 / 100)


class Scan:
    """Adds up table lookups. Attributes are joined into one lookup while that has at most `widest` entries."""

    STRIPE = 1 << 15

    def __init__(self, cases, widest):
        self.tables = [(similarities(n) * w / WEIGHTS.sum()).astype(np.float32) for n, w in zip(COUNTS, WEIGHTS)]
        self.teams = []
        for attribute in np.argsort(-COUNTS).tolist():
            roomy = (team for team in self.teams if COUNTS[team].prod() * COUNTS[attribute] <= widest)
            if (team := next(roomy, None)) is None:
                self.teams.append(team := [])
            team.insert(0, attribute)
        joined = [np.ravel_multi_index((cases - LOWS).T[team], COUNTS[team]) for team in self.teams]
        self.totals, spare = np.empty(len(cases), np.float32), np.empty(self.STRIPE, np.float32)
        cuts = [slice(start, start + self.STRIPE) for start in range(0, len(cases), self.STRIPE)]
        self.stripes = [(self.totals[cut], spare[: len(self.totals[cut])], [c[cut] for c in joined]) for cut in cuts]

    def top(self, query, k=5):
        """The best rows, and their similarities."""
        codes, lookups = (query - LOWS).tolist(), []
        for *others, last in self.teams:
            lookup = self.tables[last][codes[last]]
            for attribute in reversed(others):
                lookup = (self.tables[attribute][codes[attribute], :, None] + lookup).ravel()
            lookups.append(lookup)
        first, *later = lookups
        for totals, spare, (leading, *columns) in self.stripes:
            first.take(leading, None, totals, "wrap")
            for lookup, column in zip(later, columns):
                totals += lookup.take(column, None, spare, "wrap")
        rows = self.totals.argpartition(-k)[-k:]
        return sorted(zip(self.totals[rows].tolist(), rows.tolist()), reverse=True)
