import re
from html import unescape
from pathlib import Path

import polars as pl
import pytest

from reports.figures import percent
from tests.support import FOUR_PLAYERS, SOLO, sim


def report(config, *options):
    result = sim("batch", config, *options, "--out", "run")
    assert result.exit_code == 0
    return Path("run/report.html").read_text(encoding="utf-8")


def words(page):
    return unescape(re.sub(r"<style>.*</style>|<[^>]*>", " ", page, flags=re.DOTALL))


def test_the_page_shows_the_figures_of_the_tables_and_needs_no_other_file():
    page = report(FOUR_PLAYERS, "--games", 200, "--set", "dogs.beagle.treat=1")
    for win, low, high in pl.read_csv("run/tables/seats.csv").select("win", "low", "high").rows():
        assert f"{win:.1%} <small>{low:.1%} to {high:.1%}</small>" in page
    assert "dogs.beagle.treat = 1 (printed: 2)" in page
    assert "Costs 1 Treat. Treat Lover: At the end, gain 2 Reputation per Treat assigned to it, at most 6." in page
    sources = re.findall(r'(?:src|href)="([^"]{5})', page)
    assert sources == ["data:"] * len(list(Path("run/charts").glob("*.svg"))) == ["data:"] * 3


@pytest.mark.skip("needs the solo chapter")
def test_a_solo_page_shows_both_star_scales_and_the_gaps_in_the_default_one():
    text = words(report(SOLO, "--games", 200))
    assert text.index("on the rulebook scale") < text.index("on the online scale")
    assert "ratings 1 and 3 cannot occur, and every Legend win of 41 or more rates 10" in text


@pytest.mark.parametrize(
    "options",
    [
        [FOUR_PLAYERS, "--games", 1],
        [FOUR_PLAYERS, "--games", 1, "--set", 'players=["heuristic", "random"]'],
        [SOLO, "--games", 1],
        [SOLO, "--games", 20, "--set", "players=random", "--set", "solo_objectives.novice.walked=99"],
    ],
    ids=["one game", "one deal", "one solo game", "no solo wins"],
)
def test_a_thin_run_gets_an_honest_report(options):
    text = words(report(*options))
    assert "these figures are rough" in text
    assert "seat matters" not in text
    assert not re.search(r"\b(nan|inf|None)\b", text)


@pytest.mark.parametrize("name", ["<script>", "=1+1", "$x^$", "[bold]", "-5", "\x1b[31m"])
@pytest.mark.skip("needs the solo chapter")
def test_a_users_text_stays_text(name):
    page = report(
        SOLO, "--games", 8, "--set", f"dogs.beagle.name={name}", "--set", f"solo_objectives.novice.name={name}"
    )
    assert f"{name} is met in" in words(page)
    assert "<script>" not in page
    printed = sim("analyze", "run", "cards").stdout
    assert printed.count(f"\n{name.replace(chr(27), '?')} ") == 2
    for table, key in (("tables/cards.csv", "card"), ("components/dogs.csv", "id")):
        saved = pl.read_csv(f"run/{table}", infer_schema=False).filter(pl.col(key) == "beagle")["name"].item()
        assert saved == (f"'{name}" if name[0] in "=-" else name)


@pytest.mark.parametrize(
    ("share", "shown"), [(0, "0.0%"), (0.0001, "<0.1%"), (0.25, "25.0%"), (0.9999, ">99.9%"), (1, "100.0%")]
)
def test_rounding_never_claims_always_or_never(share, shown):
    assert percent(share) == shown


def test_a_narrow_terminal_never_splits_a_figure(monkeypatch):
    sim("batch", SOLO, "--games", 200, "--no-report", "--out", "run")
    wide = sim("analyze", "run").stdout
    monkeypatch.setattr("reports.terminal.PIPED_WIDTH", 80)
    narrow = sim("analyze", "run").stdout
    figures = r"[\d.]+%? \([^)\n]+\)"
    assert sorted(re.findall(figures, narrow)) == sorted(re.findall(figures, wide))
    assert max(map(len, narrow.splitlines())) <= 80 < max(map(len, wide.splitlines()))
