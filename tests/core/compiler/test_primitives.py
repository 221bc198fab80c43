from typing import Annotated

import pytest

from sim.core.compiler import compiled, native
from sim.core.compiler.primitives import same_bytes
from sim.core.datatypes.records import I16, Array, Record

pytestmark = pytest.mark.parametrize("run", [native, lambda function: function], ids=["compiled", "uncompiled"])


class Pages(Record):
    first: Annotated[Array[I16], 37]
    second: Annotated[Array[I16], 37]


@compiled
def are_alike(pages: Pages) -> bool:
    return same_bytes(pages.first, pages.second)


def test_a_difference_in_any_byte_is_seen(run):
    pages = Pages()
    assert run(are_alike)(pages)
    for index in range(37):
        for changed in (1, 256):
            pages.second[index] = changed
            assert not run(are_alike)(pages)
        pages.second[index] = 0
