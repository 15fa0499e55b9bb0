"""Crowdgauge beside its peer. Run `python -m benchmarks.speed --help`."""
