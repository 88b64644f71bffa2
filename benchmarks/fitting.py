"""Tables with standard errors, beside statsmodels: python -m benchmarks.fitting. Linux only."""

from functools import partial

import numpy as np
import statsmodels.api as sm

import logit_core as lc
from benchmarks.report import Cost, cost_in_new_process, header, row
from logit_core.arrays import Floats
from logit_core.regression.sigmoid import sigmoid

SHAPES = ((1_000_000, 20), (100_000, 100), (10_000, 5), (200, 2))


def table(rows: int, columns: int, has_rare_level: bool = False) -> tuple[Floats, Floats]:
    """The first column is the constant, which statsmodels wants from its caller."""
    random = np.random.default_rng(0)
    x = random.normal(size=(rows, 1 + columns))
    x[:, 0] = 1
    y = (random.random(rows) < sigmoid(x @ random.normal(scale=2 / columns**0.5, size=1 + columns))) * 1.0
    if has_rare_level:  # five rows have it, and all five are of class 1
        x[:, -1] = 0
        x[np.flatnonzero(y)[1:6], -1] = 1
    return x, y


def ours(x: Floats, y: Floats) -> Floats:
    return lc.fit(x[:, 1:], y).standard_errors


def peer(x: Floats, y: Floats) -> Floats:
    """Without its check of the rank, which ours does make."""
    return sm.Logit(y, x, hasconst=True, check_rank=False).fit(disp=False).bse[1:]


def described(cost: Cost) -> str:
    return f"{1000 * cost.seconds:,.1f} ms, {cost.megabytes:,.0f} MB"


def main() -> None:
    header("Table", "Ours", "statsmodels", "Ratio")
    for shape in SHAPES:
        mine, theirs = (cost_in_new_process(work, partial(table, *shape)) for work in (ours, peer))
        row(
            "{:,} × {}".format(*shape),
            described(mine),
            described(theirs),
            f"{theirs.seconds / mine.seconds:.1f}×",
        )
    separated = cost_in_new_process(ours, partial(table, *SHAPES[0], has_rare_level=True))
    row("The first, with one rare level that separates", described(separated), "", "")


if __name__ == "__main__":
    main()
