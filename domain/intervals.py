"""95% confidence intervals for rates and means."""

from functools import cache
from math import cos, pi, sin, sqrt, tan
from statistics import NormalDist

_CONFIDENCE = 0.95
NORMAL = NormalDist().inv_cdf((1 + _CONFIDENCE) / 2)
"""The two-sided critical value of the normal distribution, about 1.96."""
_MOST_FREEDOM_TO_BISECT = 60


def wilson(rate: float, size: int) -> tuple[float, float]:
    """Returns the Wilson score interval. Unlike the normal interval, it holds for few trials and extreme rates."""
    weight = NORMAL**2 / size
    middle = (rate + weight / 2) / (1 + weight)
    half_width = sqrt(weight * (rate * (1 - rate) + weight / 4)) / (1 + weight)
    return min(max(middle - half_width, 0.0), rate), max(min(middle + half_width, 1.0), rate)


def student(freedom: int) -> float:
    """Returns the two-sided critical value of Student's t distribution.

    For many degrees of freedom it uses the series in Abramowitz and Stegun, 26.7.5.
    """
    if freedom <= _MOST_FREEDOM_TO_BISECT:
        return _bisected(freedom)
    z = NORMAL
    return z + (z**3 + z) / (4 * freedom) + (5 * z**5 + 16 * z**3 + 3 * z) / (96 * freedom**2)


@cache
def _bisected(freedom: int) -> float:
    low, high = 0.0, pi / 2
    for _ in range(40):
        middle = (low + high) / 2
        low, high = (middle, high) if _probability_within(middle, freedom) < _CONFIDENCE else (low, middle)
    return sqrt(freedom) * tan(low)


def _probability_within(angle: float, freedom: int) -> float:
    """Returns the probability that |t| < sqrt(freedom) * tan(angle): Abramowitz and Stegun, 26.7.3 and 26.7.4."""
    odd = freedom % 2
    total, term = 0.0, cos(angle) if odd else 1.0
    for power in range(odd, freedom - 1, 2):
        total += term
        term *= cos(angle) ** 2 * (power + 1) / (power + 2)
    return (angle + sin(angle) * total) * 2 / pi if odd else sin(angle) * total
