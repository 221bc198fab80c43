import pytest

from tests.support import sim


@pytest.fixture
def example():
    """The folder that `sim init custom` writes, as the working folder."""
    assert sim("init", "custom", ".").exit_code == 0
