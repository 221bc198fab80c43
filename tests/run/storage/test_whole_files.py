import sys
from pathlib import Path

import pytest

from analysis.format.files import write_bytes


def files():
    return {path.name: path.read_bytes() for path in Path().iterdir()}


def test_a_file_is_made_and_replaced_whole():
    write_bytes(b"old", Path("file"))
    assert files() == {"file": b"old"}
    write_bytes(b"new", Path("file"))
    assert files() == {"file": b"new"}


@pytest.mark.skipif(sys.platform == "win32", reason="sets a POSIX limit")
@pytest.mark.parametrize("name", ["file", "another"])
def test_a_write_that_runs_out_of_room_leaves_what_was_there(name):
    import resource

    write_bytes(b"old", Path("file"))
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (1 << 20, limits[1]))
    try:
        with pytest.raises(OSError, match="too large"):
            write_bytes(bytes(2 << 20), Path(name))
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert files() == {"file": b"old"}
