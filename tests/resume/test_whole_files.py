import os
import sys
from pathlib import Path

import polars as pl
import pytest

from analysis.files import whole_file, write_bytes


def no_links(*_arguments, **_options):
    raise PermissionError


@pytest.fixture(params=["as it is", "no nameless files", "no links"], autouse=True)
def system(request, monkeypatch):
    if request.param == "no nameless files":
        monkeypatch.delattr(os, "O_TMPFILE", raising=False)
    elif request.param == "no links":
        monkeypatch.setattr(os, "link", no_links)
    return request.param


def test_a_file_is_made_and_replaced_whole(system):
    write_bytes(b"old", Path("file"))
    with whole_file(Path("file")) as file:
        file.write(b"new")
        file.flush()
        assert Path("file").read_bytes() == b"old"
        if sys.platform == "linux" and system != "no nameless files":
            assert list(Path().iterdir()) == [Path("file")]
    assert {path.name: path.read_bytes() for path in Path().iterdir()} == {"file": b"new"}


@pytest.mark.parametrize(
    ("said", "words"),
    [
        ("underlying IO error: No space left on device (os error 28)", "^.Errno 28. No space left on device$"),
        ("Invalid thrift: transport error", "the disk took no more"),
    ],
)
def test_a_full_disk_as_polars_tells_it_is_an_os_error_and_leaves_nothing(said, words):
    with pytest.raises(OSError, match=words), whole_file(Path("file")):
        raise pl.exceptions.ComputeError(f"parquet: File out of specification: {said}")
    assert list(Path().iterdir()) == []
