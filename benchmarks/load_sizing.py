"""The sizing table: straight lines through what benchmarks/load.py measured."""

SMALL, LARGE, LEAST_DELIVERED = 500, 5000, 0.98
CAMERAS = (SMALL, LARGE, 10_000, 20_000, 50_000, 100_000)
# Of a hall and of a bus, from docs/history.md.
HISTORY_MB = (0.45, 0.78)


def sizing_rows(small, large, quiet):
    """The runs are with clients at both sizes, and without at the larger."""

    def along(key, cameras):
        return small[key] + (large[key] - small[key]) * (cameras - SMALL) / (LARGE - SMALL)

    for cameras in CAMERAS:
        hearing, serving = quiet["API"] * cameras / quiet["written"], along("API", cameras)
        # An API that fell behind used the CPU that it was given, and not what it needed.
        if cameras > SMALL and large["delivered"] < LEAST_DELIVERED:
            serving = None
        yield [
            f"{cameras:,}",
            "measured" if cameras <= LARGE else "**extrapolated**",
            f"{hearing:.2f}" if cameras >= LARGE else "",
            f"{serving:.2f}" if serving else "not known",
            f"{along('api_mb', cameras):,.0f}",
            f"{along('Redis', cameras):.2f}",
            "\N{EN DASH}".join(f"{each * cameras / 1000:.2g}" for each in HISTORY_MB),
            _spent(hearing, serving, along("Redis", cameras)),
        ]


def _spent(hearing, serving, redis):
    if redis >= 1:
        return "every API, and Redis"
    if hearing >= 1:
        return "every API, even with no clients"
    if serving is None:
        return "not known"
    return "one API with these clients" if serving >= 1 else "nothing"
