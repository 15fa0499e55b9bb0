"""The figures' titles and targets, and their tables and chart in docs/performance.md."""

import csv

from benchmarks.speed.meters import OURS, PEER
from benchmarks.tables import ROOT, rewrite_table, write_results

PAGE, RESULTS = "performance.md", ROOT / "benchmarks" / "results" / "speed.csv"
# More is better. Each has its title, its unit, and its target as a multiple of the peer's figure.
RACES = {
    "every frame": ("every frame of 1080p", "frames", 2),
    "key frames": ("a reading every 2 s from 1080p", "cameras", 5),
    "sub-streams": ("5 frames a second from 640x360", "cameras", 3),
    "post small, 1": ("POST, 640x480, 1 client", "photos", 2),
    "post small, 32": ("POST, 640x480, 32 clients", "photos", 2),
    "post large, 1": ("POST, 12 megapixels, 1 client", "photos", 2),
    "post large, 32": ("POST, 12 megapixels, 32 clients", "photos", 2),
    "folder": ("`count` on 1,000 photos", "photos", 2),
    "video": ("`count` on 2 minutes of 1080p", "seconds of video", 2),
    "network": ("the network at 1024x768, beside `csrnet`", "passes", 100),
}
LIMITS = {
    "held": ("frames a second held of a 1080p camera's 40", "40"),
    "cold": ("`count` on one photo from a cold start, s", "under 1"),
    "delay, median": ("from a frame's arrival to the WebSocket, median, ms", ""),
    "delay, p99": ("the same, p99, ms", "under 100"),
    "the rest": ("a worker's CPU time that is neither decoding nor the network, %", "under 15"),
    "memory": ("a worker with one 1080p camera, MB", "under 300"),
    "memory a camera": ("each further one, MB", "under 30"),
    "network in FP32": ("passes of the network a CPU-second, if it is kept in FP32", ""),
}


def shown(value):
    return "" if value is None else f"{value:.0f}" if value >= 100 else f"{value:#.3g}"


def record(new):
    """Keep the figures of the rows that were not run."""
    saved = csv.reader(RESULTS.read_text().splitlines()[1:]) if RESULTS.exists() else []
    figures = {(side, name): float(value) for side, _, name, value in saved} | new
    write_results("speed", {(s, "vtest", name): f"{v:.4g}" for (s, name), v in figures.items()})

    def sides(name):
        return [shown(figures.get((side, name))) for side in (OURS, PEER)]

    leads = {n: figures[OURS, n] / figures[PEER, n] for n in RACES if (OURS, n) in figures}
    races = [
        (*RACES[name][:2], *sides(name), f"{lead:.1f}", str(RACES[name][2]))
        for name, lead in leads.items()
    ]
    rewrite_table(PAGE, "work", races)
    rewrite_table(PAGE, "figure", [(title, *sides(n), aim) for n, (title, aim) in LIMITS.items()])
    _draw({RACES[name]: lead for name, lead in leads.items() if name != "network"})


def _draw(leads):
    import matplotlib.pyplot as plt

    plt.rcParams |= {"svg.fonttype": "none", "svg.hashsalt": "speed"}
    figure, axes = plt.subplots(figsize=(8, 3.8), layout="constrained")
    titles = [title.replace("`", "") for title, _, _ in leads]
    axes.bar_label(axes.barh(titles, list(leads.values())), fmt="%.1f", padding=3)
    axes.scatter([aim for *_, aim in leads], titles, 200, "darkred", "|", label="target")
    axes.axvline(1, color="grey", linestyle=":", label="the peer")
    axes.set(xlabel="Crowdgauge's work a CPU-second, as a multiple of the peer's")
    axes.invert_yaxis()
    axes.legend(loc="lower right")
    figure.savefig(ROOT / "docs" / "speed.svg", metadata={"Date": None, "Creator": None})
