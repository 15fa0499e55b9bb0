"""The published methods' results: their data file, and the tables and plot of docs/methods.md."""

import csv

from matplotlib.figure import Figure

from benchmarks import tables

COMPARED = ("shanghaitech_a", "shanghaitech_b", "ucf_cc_50")
# The MAE that each paper gives on those sets.
PAPERS = {
    "mcnn": (110.2, 26.4, 377.6),
    "msmcnn": (89.1, 20.3, 383.5),
    "crowdnet": (None, None, 452.5),
    "csrnet": (68.2, 10.6, 266.1),
    "sdcnet": (58.3, 6.7, 204.2),
}
CLAIMS = {
    (method, dataset): mae
    for method, maes in PAPERS.items()
    for dataset, mae in zip(COMPARED, maes, strict=True)
    if mae
}
# The quickest come first.
DEFAULT_SETS = {
    "light": "shanghaitech_b",
    "cs-svm": "inria",
    **dict.fromkeys([*PAPERS, "mcnn-ga", "mcnn-ga-alone"], "shanghaitech_b"),
    "service-hall": "mall:400",
}
SEARCHES = ("chaotic-swarm", "plain-swarm", "grid", "unweighted")
COUNT_COLUMNS = {
    "mae": "{:.2f}",
    "val_mae": "{:.1f}",
    "rmse": "{:.2f}",
    "within_1": "{:.1%}",
    "ms_per_frame": "{:,.0f}",
    "size_mb": "{:.1f}",
    "crops_seen": "{:,.0f}",
    "core_hours": "{:.2f}",
    "gpu_hours": "{:.2f}",
}
SEARCH_COLUMNS = {"gamma": "{:.3f}", "miss": "{:.1%}", "false_alarm": "{:.2%}"}
PLOT = "benchmarks/results/methods.svg"


def publish(new):
    """Put each method's new figures on a set in place of its old ones, and keep the others."""
    results = read_results("methods") | read_results("states") | new
    tables.write_results(
        "methods",
        {(*key, name): value for key in sorted(results) for name, value in results[key].items()},
    )
    searches = [
        [way, *cells(results.get((f"cs-svm/{way}", "inria"), {}), SEARCH_COLUMNS)]
        for way in SEARCHES
    ]
    tables.rewrite_table("methods.md", "method and set", count_rows(results))
    tables.rewrite_table("methods.md", "search", searches)
    plot(results)


def read_results(name):
    results, path = {}, tables.ROOT / "benchmarks" / "results" / f"{name}.csv"
    for row in csv.DictReader(path.read_text().splitlines() if path.exists() else []):
        results.setdefault((row["method"], row["dataset"]), {})[row["metric"]] = row["value"]
    return results


def cells(figures, columns):
    return [
        form.format(float(figures[name])) if name in figures else ""
        for name, form in columns.items()
    ]


def count_rows(results):
    """Each row starts with the arguments that fill it."""
    planned = {*CLAIMS, *(DEFAULT_SETS | {"cs-svm": "vtest"}).items()}
    for key in sorted(
        planned | {key for key, figures in results.items() if {"mae", "val_mae"} & figures.keys()}
    ):
        method, dataset = key
        where = "--counts vtest.csv" if method == "cs-svm" else f"--set {dataset}"
        ours = cells(results.get(key, {}), COUNT_COLUMNS)
        yield [f"`{method} {where}`", str(CLAIMS.get(key, "")), *ours]


def plot(results):
    points = {
        method: (float(figures["ms_per_frame"]), float(figures["mae"]))
        for (method, dataset), figures in results.items()
        if dataset == "shanghaitech_b" and {"ms_per_frame", "mae"} <= figures.keys()
    }
    if not points:
        return
    axes = Figure(figsize=(7, 4), layout="constrained").subplots()
    axes.scatter(*zip(*points.values(), strict=True))
    for method, point in points.items():
        axes.annotate(method, point, xytext=(6, -3), textcoords="offset points")
    axes.set(xscale="log", xlabel="ms a frame, on one core", ylabel="MAE on ShanghaiTech B")
    # The names need room beside their points.
    axes.margins(x=0.2, y=0.1)
    axes.set_ylim(bottom=0)
    axes.figure.savefig(tables.ROOT / PLOT, metadata={"Date": None})
    page, heading = tables.ROOT / "docs" / "methods.md", "## Results\n\n"
    if PLOT not in (text := page.read_text()):
        picture = f"![Error against time a frame](../{PLOT})\n\n"
        page.write_text(text.replace(heading, heading + picture))
