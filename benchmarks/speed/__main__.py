"""Runs Crowdgauge and its peer in turn on the same footage, and rewrites docs/performance.md."""

import argparse
from collections import defaultdict
from pathlib import Path
from statistics import median

from benchmarks.speed import cameras, inside, peer, photos, report
from benchmarks.tables import rewrite_table

ROWS = {
    each.__name__.replace("_", "-"): each
    for each in (
        *(cameras.every_frame, cameras.held, cameras.key_frames, cameras.sub_streams),
        *(cameras.delay, photos.post, photos.folder, photos.video, photos.cold),
        *(inside.network, inside.worker),
    )
}


def measure(row, rounds):
    values = defaultdict(list)
    for _ in range(rounds):
        for side, name, value in row():
            print(f"{name}: {side} {report.shown(value)}", flush=True)
            values[side, name].append(value)
    return {key: median(each) for key, each in values.items()}


def main():
    parser = argparse.ArgumentParser("python -m benchmarks.speed", description=__doc__)
    parser.add_argument("rows", nargs="*", choices=[*ROWS, "int8"], help="by default, all but int8")
    parser.add_argument("--rounds", type=int, default=1, help="keep the median of this many")
    parser.add_argument("--data", type=Path, default=Path("data"), help="int8's data sets")
    settings = parser.parse_args()
    for name in settings.rows or ROWS:
        if name == "int8":
            from benchmarks.speed.rounding import compare

            rewrite_table(report.PAGE, "validation set", compare(settings.data))
        else:
            peer.times_s()
            report.record(measure(ROWS[name], settings.rounds))
    if (peer.FOLDER / "times.json").exists():
        print({form: f"{1000 * each:.0f} ms" for form, each in peer.times_s().items()})


if __name__ == "__main__":
    main()
