"""Shapes drawn on a camera's picture, in fractions of its width and height."""

from typing import Annotated

from pydantic import AfterValidator, Field

type Corners = tuple[tuple[float, float], ...]


def _check(corners_xy: Corners) -> Corners:
    if len(corners_xy) < 3:
        raise ValueError("a shape needs three corners or more, like [[0, 0], [1, 0], [1, 1]]")
    if not all(0 <= value <= 1 for corner in corners_xy for value in corner):
        raise ValueError("corners are fractions from 0 to 1; divide pixels by the picture's size")
    edges = list(zip(corners_xy, corners_xy[1:] + corners_xy[:1], strict=True))
    if any(_cross(*a, *b) and _cross(*b, *a) for i, a in enumerate(edges) for b in edges[:i]):
        raise ValueError("the shape crosses itself; list its corners in order around its edge")
    if abs(sum(_turn((0, 0), start, end) for start, end in edges)) < 1e-4:
        raise ValueError("the shape encloses nothing; move its corners apart")
    return corners_xy


def _turn(a: tuple[float, float], b: tuple[float, float], c: tuple[float, float]) -> float:
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


def _cross(*points_xy: tuple[float, float]) -> bool:
    """Say whether the last two points lie on opposite sides of the line through the first two."""
    start, end, one, other = points_xy
    return _turn(start, end, one) * _turn(start, end, other) < -1e-12


Shape = Annotated[Corners, Field(max_length=200), AfterValidator(_check)]


def turned(corners_xy: Corners, degrees: int) -> Corners:
    """Give the same part of a picture, once that is turned clockwise by a multiple of 90°."""
    for _ in range(degrees % 360 // 90):
        corners_xy = tuple((round(1 - y, 6), x) for x, y in corners_xy)
    return corners_xy
