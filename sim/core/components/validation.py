"""Normalizes users' values, and words pydantic's validation errors for a designer."""

import re

from pydantic_core import ErrorDetails


def as_name(value: object) -> object:
    """Return a name in its standard spelling, so that Gentle Walk becomes gentle-walk."""
    return re.sub(r"[\s_]+", "-", value.strip().lower()) if isinstance(value, str) else value


def as_written(value: object) -> object:
    """Return a TOML value as its writer meant it: 1e6 is a whole number, and true is a word and not 1."""
    if isinstance(value, float) and value.is_integer():
        return int(value)
    return str(value).lower() if isinstance(value, bool) else value


def explain(error: ErrorDetails) -> str:
    """Return a message that says what is wrong with one value, and what to put in its place."""
    value, limits = shown(error["input"]), error.get("ctx", {})
    match error["type"]:
        case "less_than_equal" if limits["le"] == 1:
            return f"{error['input']} is too large. Use at most 1."
        case "less_than_equal":
            return f"{value} is more than the engine can hold. Use at most {limits['le']:,}."
        case "greater_than_equal":
            return f"{value} is too small. Use at least {limits['ge']:,}."
        case "int_parsing" | "int_type" | "int_from_float":
            return f"{value} is not a whole number. Write one in digits, such as 2."
        case "float_parsing" | "float_type" | "finite_number":
            return f"{value} is not a number. Write one in digits, such as 0.5."
        case "bool_parsing" | "bool_type":
            return f"{value} is not allowed. Use true or false."
        case "literal_error":
            choices = limits["expected"].replace("'', ", "").replace("'", '"')
            return f"{value} is not allowed. Use {choices}."
        case "string_type":
            return f'{value} is not text. Write it in quotes, "like this".'
        case "list_type":
            return f'{value} is not a list. Write it in square brackets, ["like", "this"].'
        case "dict_type":
            return f"{value} is not a section. Put its name in square brackets, on a line above its keys."
        case "missing":
            return "it has no value. Give it one."
        case "value_error":
            return str(limits["error"])
        case _:
            return f"{value}: {error['msg']}."


def shown(value: object) -> str:
    """Return a value as a message quotes it, cut short if it is long."""
    text = f'"{value}"' if isinstance(value, str) else str(value).lower() if isinstance(value, bool) else str(value)
    return text if len(text) <= 60 else f"{text[:57]}..."
