"""Writing values in Thrift's compact protocol, which Parquet uses for its page headers and its footer."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

I32, I64, BINARY, LIST, STRUCT = 5, 6, 8, 9, 12
"""These are the protocol's numbers for the types that Parquet needs."""
LONG_LIST = 15

Value = tuple[int, bytes]
"""A value is its type and its bytes."""


def varint(number: int) -> bytes:
    """Return a number that is not negative, with seven of its bits in each byte."""
    return bytes([number]) if number < 0x80 else bytes([number & 0x7F | 0x80]) + varint(number >> 7)


@lru_cache(maxsize=256)
def i32(number: int) -> Value:
    """Return a number that is not negative. Its lowest bit is kept for the sign."""
    return I32, varint(number << 1)


def i64(number: int) -> Value:
    """Return the same, for a field that is declared with 64 bits."""
    return I64, varint(number << 1)


@lru_cache(maxsize=256)
def text(words: str) -> Value:
    """Return a string."""
    content = words.encode()
    return BINARY, varint(len(content)) + content


def list_of(items: Sequence[Value]) -> Value:
    """Return a list of values of one type. An empty list counts as one of structs."""
    header = bytes([min(len(items), LONG_LIST) << 4 | (items[0][0] if items else STRUCT)])
    length = varint(len(items)) if len(items) >= LONG_LIST else b""
    return LIST, b"".join([header, length, *(content for _, content in items)])


def struct(fields: Mapping[int, Value]) -> Value:
    """Return a struct. Its fields are given by number, in rising order, with no step of more than 15."""
    content, last = bytearray(), 0
    for number, (kind, value) in fields.items():
        content.append((number - last) << 4 | kind)
        content += value
        last = number
    return STRUCT, bytes(content) + b"\0"
