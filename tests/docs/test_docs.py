import re
from pathlib import Path

import pytest

from sim.run.games import GAMES, load_game
from tests.support import FOUR_PLAYERS, PLAIN, PROJECT, logged, sim

PAGES = [PROJECT / "README.md", PROJECT / "CHANGELOG.md", *sorted(PROJECT.glob("docs/**/*.md"))]
FOLDERS = ("sim", "strategies", "analysis", "reports", "configs", "benchmarks", "tests")


def examples(language):
    text = "\n".join(page.read_text(encoding="utf-8") for page in PAGES)
    return re.findall(rf"```{language}\n(.*?)```", text, flags=re.DOTALL)


def save_plugins():
    """Each Python example that starts with a comment naming its file."""
    for code in examples("python"):
        if named := re.match(r"# (\w+\.py)\n", code):
            Path(named[1]).write_text(code, encoding="utf-8")


@pytest.mark.parametrize("config", examples("toml"), ids=lambda _: "config")
def test_a_config_in_the_docs_plays(config):
    save_plugins()
    Path("example.toml").write_text(config, encoding="utf-8")
    assert sim("batch", "example.toml", "--games", 3, "--no-report").exit_code == 0


def test_the_example_of_reading_logs_runs(capsys):
    sim("batch", FOUR_PLAYERS, "--games", 3, "--no-report", "--out", "runs/my-run")
    (code,) = (code for code in examples("python") if "runs/my-run" in code)
    exec(code)
    assert "objective" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("config", "plugin"),
    [("dogpark4p", "my_bot.py:Greedy"), ("dogpark4p", "walker.py:Walker"), ("parks_nightfall4p", "ranger.py:Ranger")],
)
def test_a_plugin_in_the_docs_wins_twice_its_share_against_random(config, plugin):
    save_plugins()
    line_up = f'players=["{plugin}", "random", "random", "random"]'
    sim("batch", PLAIN / f"{config}.toml", "--set", line_up, "--games", 100, "--no-report", "--out", "run")
    assert logged("run", "players").filter(strategy=plugin)["win"].mean() > 0.5


@pytest.mark.parametrize("game", GAMES)
def test_the_docs_list_the_rulings_in_force_and_each_has_a_test(game):
    page = " ".join((PROJECT / f"docs/designers/{game}.md").read_text(encoding="utf-8").split())
    tests = "".join(path.read_text(encoding="utf-8") for path in (PROJECT / "tests/games" / game).rglob("test_*.py"))
    for number, ruling in enumerate(load_game(game).game.printed_tables.rulings, start=1):
        assert f"{number}. {ruling}" in page
        assert f"def test_ruling_{number}_" in tests


def prose(page):
    return re.sub(r"```.*?```", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)


def links(page):
    """Yield the file and the anchor, which may be empty, of each link within the project."""
    for path, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", prose(page)):
        yield (page.parent / path).resolve() if path else page, anchor


def anchors(page):
    """Return the anchors that GitHub gives the page's headings."""
    headings = re.findall(r"^#+ (.*)", prose(page), flags=re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(PROJECT).as_posix())
def test_links_lead_to_files_and_headings(page):
    assert [file for file, _ in links(page) if not file.exists()] == []
    assert [(file.name, anchor) for file, anchor in links(page) if anchor and anchor not in anchors(file)] == []


def test_the_index_lists_every_page():
    index = PROJECT / "docs/README.md"
    assert {file for file, _ in links(index)} == set(PROJECT.glob("docs/*/*.md"))


def test_the_source_paths_in_the_docs_exist():
    paths = {path for page in PAGES for path in re.findall(rf"`((?:{'|'.join(FOLDERS)})/[\w./-]+)`", prose(page))}
    assert "sim/run/games.py" in paths
    assert [path for path in sorted(paths) if not (PROJECT / path).exists()] == []


def test_the_pages_that_the_source_names_exist():
    sources = [path for folder in FOLDERS for kind in ("py", "toml") for path in PROJECT.glob(f"{folder}/**/*.{kind}")]
    pages = {page for path in sources for page in re.findall(r"docs/[\w/-]+\.md", path.read_text(encoding="utf-8"))}
    assert "docs/reference/logs.md" in pages
    assert [page for page in sorted(pages) if not (PROJECT / page).exists()] == []
