import re
import shutil
from pathlib import Path

import polars as pl
import pytest

from reports.render.formatting import command, percent
from sim.run.execution.batch import Batch
from sim.run.storage.folder import RunFolder
from sim.studies.matches import with_line_up
from tests.reports.pages import chart_words, page_words
from tests.support import FOUR_PLAYERS, PROJECT, SOLO, plan_for, sim, start_sim

ODD = ["<script>", "=1+1", "$x^$", "[bold]", "-5", "\x1b[31m"]


def report(config, *options):
    """What was printed, and the page."""
    result = sim("batch", config, *options, "--out", "run")
    assert result.exit_code == 0
    return result.stdout, Path("run/report.html").read_text(encoding="utf-8")


def test_the_page_shows_the_figures_of_the_tables_and_needs_no_other_file():
    _, page = report(FOUR_PLAYERS, "--games", 200, "--set", "dogs.beagle.treat=1")
    for win, low, high in pl.read_csv("run/tables/seats.csv").select("win", "low", "high").rows():
        assert f"{win:.1%} <small>{low:.1%} to {high:.1%}</small>" in page
    assert "dogs.beagle.treat = 1 (printed: 2)" in page
    assert "Costs 1 Treat. Treat Lover: At the end, gain 2 Reputation per Treat assigned to it, at most 6." in page
    assert re.findall(r'src="([^"]{5})', page) == ["data:"] * len(list(Path("run/charts").glob("*.svg"))) != []
    assert {link for link in re.findall(r'href="([^"]*)', page) if f'id="{link[1:]}"' not in page} == set()
    sim("report", "run")
    assert Path("run/report.html").read_text(encoding="utf-8") == page


def test_a_solo_page_shows_both_star_scales_and_the_gaps_in_the_rulebooks():
    report(SOLO, "--games", 200)
    text = page_words()
    assert text.index("online scale") < text.index("rulebook scale")
    assert "ratings 1 and 3 cannot occur, and every Legend win of 41 or more rates 10" in text


def test_a_run_with_no_studies_names_a_command_for_all_that_it_leaves_untested():
    printed, page = report(FOUR_PLAYERS, "--games", 20, "--players", 3, "--set", "dogs.beagle.name=Sea Dog")
    game = 'dogpark4p.toml --set "dogs.beagle.name=Sea Dog" --players 3'
    for text in (printed, page_words()):
        assert f"sim ladder {game} heuristic mcts:rollouts=64" in text
        assert f"sim cards {game}" in text
        assert f"sim probe {game}" in text
        assert "These games suggest nothing to playtest. Still undecided or not tested: Seats" in text
    assert set(re.findall(r'class="verdict (\w+)', page)) == {"open", "untested"}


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
    printed, page = report(*options)
    for text in (printed, page_words()):
        assert "these figures are rough" in text
        assert "seats differ" not in text
        assert not re.search(r"\b(nan|inf|None)\b", text)
    assert 'class="verdict sound' not in page


def test_a_cards_name_stays_text():
    dogs = dict(zip(["beagle", "akita", "boxer", "pug", "saluki", "whippet"], ODD, strict=True))
    _, page = report(FOUR_PLAYERS, "--games", 8, *(f"--set=dogs.{dog}.name={name}" for dog, name in dogs.items()))
    text, printed = page_words(), sim("analyze", "run", "cards").stdout
    for dog, name in dogs.items():
        assert text.count(f" {name} ") == 2  # among the changes, and in its table
        assert f"\n{name.replace(chr(27), '?')} " in printed
        for table, key in (("tables/cards.csv", "card"), ("components/dogs.csv", "id")):
            saved = pl.read_csv(f"run/{table}", infer_schema=False).filter(pl.col(key) == dog)["name"].item()
            assert saved == (f"'{name}" if name[0] in "=-" else name)
    assert page.count("<script") == 1


def test_a_solo_objectives_name_stays_text():
    names = dict(zip(["novice", "intermediate", "expert", "legend"], ODD, strict=False))
    printed, _ = report(SOLO, "--games", 8, *(f"--set=solo_objectives.{key}.name={names[key]}" for key in names))
    charts = " ".join(word for path in Path("run/charts").iterdir() for word in chart_words(path.stem))
    for text in (printed.partition("\n\n")[2], page_words().partition("Contents")[2], charts):
        assert [name for name in names.values() if name not in text] == []


def test_a_strategys_name_stays_text():
    plan = plan_for(["random"] * 4, games=4)
    names, spec = ODD[:4], plan.specs["random"]
    plan = with_line_up(plan, names, dict.fromkeys(names, spec), 4)
    Batch(plan, 1).play(RunFolder(plan, Path("run"), []))
    printed, text = sim("report", "run").stdout, page_words()
    for name in names:
        assert f"\n{name} " in printed
        assert f"The mean score of {name} is" in text
        assert all(name in chart_words(chart) for chart in ("win_rates", "scores", "score_parts"))
    assert pl.read_csv("run/tables/win_rates.csv")["strategy"].to_list() == ["<script>", "'=1+1", "$x^$", "[bold]"]


def test_a_command_to_copy_leaves_a_shell_nothing_to_expand():
    assert command("ladder", "my bot.py", "$x^$.py") == """sim ladder "my bot.py" '$x^$.py'"""


def test_the_terminal_alone_never_loads_matplotlib(monkeypatch):
    monkeypatch.setenv("PYTHONPROFILEIMPORTTIME", "1")
    monkeypatch.setenv("PYTHONPATH", str(PROJECT))
    shutil.copytree(PROJECT / "tests/fixtures/format-4/dogpark_ladder", "run")
    printed, imports = start_sim("analyze", "run").communicate()
    assert "The ladder" in printed
    assert "matplotlib" not in imports


@pytest.mark.parametrize(
    ("share", "shown"), [(0, "0.0%"), (0.0001, "<0.1%"), (0.25, "25.0%"), (0.9999, ">99.9%"), (1, "100.0%")]
)
def test_rounding_never_claims_always_or_never(share, shown):
    assert percent(share) == shown


def test_a_narrow_terminal_never_splits_a_figure_in_a_table(monkeypatch):
    sim("batch", SOLO, "--games", 200, "--no-report", "--out", "run")
    wide = sim("analyze", "run").stdout
    monkeypatch.setattr("reports.terminal.PIPED_WIDTH", 80)
    narrow = sim("analyze", "run").stdout
    figures = r"[\d.]+%? \([^)\n]+\)"
    in_narrow, in_wide = (sorted(re.findall(figures, text.partition("\u2500")[2])) for text in (narrow, wide))
    assert in_narrow == in_wide != []
    assert max(map(len, narrow.splitlines())) <= 80 < max(map(len, wide.splitlines()))
