"""Figure 2: the learning curve."""

from pathlib import Path

import matplotlib
from matplotlib.figure import Figure

from recipes.paper.bootstrap import Estimate

# Text stays text, and the same figures give the same file.
STYLE = {"svg.fonttype": "none", "svg.hashsalt": "nercfast"}


def draw_curve(points: list[tuple[int, Estimate]], path: Path) -> None:
    """`points` are numbers of training entities, each with its F1."""
    sizes = [size for size, _ in points]
    figure = Figure(figsize=(6.4, 3.6), layout="constrained")
    axes = figure.subplots()
    low, high = zip(*(f1.interval for _, f1 in points), strict=True)
    axes.plot(sizes, [f1.value for _, f1 in points], "o-", label="Mnc, lower case")
    axes.fill_between(sizes, low, high, alpha=0.2, label="95% interval")
    axes.set(xlabel="Entities in the training set", ylabel="F1 on the whole test set", xlim=0)
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(alpha=0.3)
    axes.legend(loc="lower right", frameon=False)
    with matplotlib.rc_context(STYLE):
        figure.savefig(path, metadata={"Date": None, "Creator": None})
