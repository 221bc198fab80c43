"""Whether what a JSON file holds has the shape that its readers count on."""

import math
from typing import Any

Shape = Any
"""A type; None; a function that tests a value; a tuple of choices; `[item]` for a list; `{str: value}` for a mapping;
or the shapes of named keys, where a key that ends in "?" may be absent and further keys are ignored."""


def fits(value: Any, shape: Shape) -> bool:
    match shape:
        case None:
            return value is None
        case type():
            return type(value) is shape
        case tuple():
            return any(fits(value, choice) for choice in shape)
        case [item]:
            return type(value) is list and all(fits(each, item) for each in value)
        case dict() if str in shape:
            return type(value) is dict and all(fits(each, shape[str]) for each in value.values())
        case dict():
            return type(value) is dict and all(
                fits(value[name], inner) if (name := key.removesuffix("?")) in value else name != key
                for key, inner in shape.items()
            )
    return bool(shape(value))


def some(shape: Shape) -> Shape:
    """A list or a mapping that is not empty."""
    return lambda value: bool(value) and fits(value, shape)


def count(value: Any) -> bool:
    return type(value) is int and 0 <= value < 2**63


def positive(value: Any) -> bool:
    return count(value) and value > 0


def number(value: Any) -> bool:
    return math.isfinite(value) if type(value) is float else type(value) is int and count(abs(value))


def texts(*keys: str) -> dict[str, Shape]:
    return dict.fromkeys(keys, str)


PROGRESS = {"planned": count, "played": count}
