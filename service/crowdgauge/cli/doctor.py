"""`crowdgauge doctor`."""

import typer

from crowdgauge.cli import options


def doctor(
    sources: options.Sources = None,
    site: options.SiteFile = None,
    redis_url: options.RedisUrl = None,
    device: options.Device = "auto",
    model: options.ModelFile = None,
) -> None:
    """Try the device, the model, Redis and each camera, and say how many cameras would fit."""
    from crowdgauge.cli.checks import run_checks

    passed = True
    for check in run_checks(sources or [], site, redis_url, device, model):
        print(f"{'ok  ' if check.passed else 'FAIL'}  {check.subject}: {check.finding}", flush=True)
        passed &= check.passed
    raise typer.Exit(int(not passed))
