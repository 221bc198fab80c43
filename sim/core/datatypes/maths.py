"""Maths functions that give the same bits on every computer. Play uses these, and never the system's own.

Every processor rounds +, -, *, / and the square root alike. But each system has its own maths library for the other
functions, and for `**` on floats, and they differ in the last bit. That is enough to break a tie between two moves.
"""

import math
import operator
from collections.abc import Iterable
from decimal import Context, Decimal, localcontext
from functools import cache, lru_cache, reduce

from sim.core.compiler import compiled

DIGITS = Context(prec=32)
"""Python's decimal arithmetic is the same everywhere. This is twice as many digits as a float holds."""
PI = Decimal("3.1415926535897932384626433832795")
ERF_LIMIT = 6.0
"""From here on, the nearest float to the error function is 1."""
ERF_POINTS, FRACTION_BITS = 32, 160
"""`erf` starts from one of so many points in each unit, and keeps so many bits after the binary point."""
LOG_OF_2 = 0.6931471805599453
SERIES_TERMS = 14
"""The Taylor series here need no more terms than this to reach the precision of a float."""
LOWEST_EXPONENT = -700.0

# For lookup tables. These run in Python, and round to the nearest float.


def sum_in_order(numbers: Iterable[float]) -> float:
    """Return the sum from left to right. Python's own `sum` rounds floats in another way from version 3.12."""
    return reduce(operator.add, numbers, 0.0)


@lru_cache(maxsize=4096)
def raised(base: float, exponent: float) -> float:
    """Return a base that is not negative, raised to a power."""
    if exponent == 0:
        return 1.0
    return float(DIGITS.power(DIGITS.create_decimal(base), DIGITS.create_decimal(exponent)))


def erf(number: float) -> float:
    """Return the error function. Training needs millions, so its series is summed in whole numbers, for speed."""
    if abs(number) >= ERF_LIMIT:
        return math.copysign(1.0, number)
    point = round(number * ERF_POINTS)
    offset, total = int((number - point / ERF_POINTS) * (1 << FRACTION_BITS)), 0
    for coefficient in _erf_coefficients(point):
        total = coefficient + (total * offset >> FRACTION_BITS)
    return total / (1 << FRACTION_BITS)


@cache
def _erf_coefficients(point: int) -> list[int]:
    """Return the Taylor series at one of the evenly spaced points, the highest power first."""
    with localcontext(DIGITS):
        at = term = total = Decimal(point) / ERF_POINTS
        before, odd = None, 1
        while total != before:  # no terms of this series cancel
            odd += 2
            term *= 2 * at * at / odd
            before, total = total, total + term
        slope = 2 / (at * at).exp() / PI.sqrt()
        series = [slope * total, slope]
        for n in range(SERIES_TERMS):  # the second derivative is -2x times the first
            series.append(-2 * (at * (n + 1) * series[-1] + n * series[-2]) / ((n + 1) * (n + 2)))
        return [int(each * (1 << FRACTION_BITS)) for each in reversed(series)]


# For compiled code. These are right to 13 digits or more.


@compiled
def log(count: int) -> float:
    """Return the natural logarithm of a whole number above 0."""
    halvings, rest = 0, float(count)
    while rest * rest > 2:
        halvings, rest = halvings + 1, rest / 2
    ratio, series = (rest - 1) / (rest + 1), 0.0
    for term in range(SERIES_TERMS - 1, -1, -1):
        series = series * (ratio * ratio) + 1 / (2 * term + 1)
    return halvings * LOG_OF_2 + 2 * ratio * series


@compiled
def exp(exponent: float) -> float:
    """Return e raised to an exponent of 0 or less. Far below 0, the result is 0."""
    if exponent < LOWEST_EXPONENT:
        return 0.0
    scale, series = 1.0, 1.0
    while exponent < -LOG_OF_2 / 2:
        scale, exponent = scale / 2, exponent + LOG_OF_2
    for term in range(SERIES_TERMS, 0, -1):
        series = 1 + series * exponent / term
    return scale * series
