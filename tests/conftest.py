import os

import pytest

# Before Numba is first imported: every index and every narrow store in compiled code is checked.
os.environ["NUMBA_BOUNDSCHECK"] = "1"
pytest.register_assert_rewrite("tests.games.contract")


def pytest_addoption(parser):
    parser.addoption("--regenerate", action="store_true", help="write the golden playthroughs afresh")


@pytest.fixture(autouse=True)
def _work_in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
