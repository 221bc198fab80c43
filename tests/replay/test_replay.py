"""Any logged game replays to the same scores."""

import json
import shutil
from pathlib import Path

import polars as pl
import pytest

from tests.plugins.bots import save
from tests.replay.runs import NEW_ABILITIES, REMEMBERS, config_of, edit_manifest, flat, run_of, scores, totals
from tests.support import PROJECT, logged, sim

FIXTURES = sorted(
    path.parent for path in PROJECT.glob("tests/fixtures/format-*/**/games") if path.with_name("run.json").exists()
)
SEARCH = "mcts:rollouts=2"


def assert_replays(run, game, *options, logs=None, **keys):
    result = sim("replay", run, "--game", game, *options)
    assert result.exit_code == 0, result.output[-500:]
    assert totals(result.stdout) == scores(logs or run, game=game, **keys)
    assert "reaches the logged scores" in result.stdout.splitlines()[-1]
    return result.stdout


def refusal(*arguments):
    result = sim("replay", *arguments)
    assert (result.exit_code, result.stdout) == (2, "")
    return flat(result.stderr)


@pytest.mark.parametrize(
    ("game", "players", "keys"),
    [
        ("dogpark", ["heuristic"], {}),
        ("dogpark", ["casual"], {"solo_objective": "expert", "log": "moves"}),
        ("dogpark", [SEARCH, "random"], {"variants": ["gentle-walk"], "seed": 2**63 - 1}),
        ("dogpark", ["random", "casual", "untrained"], {"more": '[set]\n"rules.rounds" = 2\n"dogs.pug.name" = "=1"'}),
        ("dogpark", ["random", "heuristic"] * 2, {"variants": ["packed-park", "no-forecast"]}),
        ("parks", ["random", SEARCH], {"more": '[set]\n"rules.seasons" = 2'}),
        ("parks", ["random", "casual", "heuristic"], {"variants": ["nightfall"], "log": "moves"}),
        ("parks", ["random"] * 4 + ["heuristic"], {"variants": ["nightfall", "wild-love", "online-readings"]}),
    ],
)
def test_a_game_of_the_line_up_replays_from_a_moved_run(game, players, keys):
    run = run_of(game, players, **keys).rename("moved [1]")
    output = assert_replays(run, 2 if len(players) == 3 else 3)
    seated = logged(run, "players").filter(game=2 if len(players) == 3 else 3).sort("seat")["strategy"]
    assert f"1st player ({seated[0]})" in output


@pytest.mark.parametrize("run", FIXTURES, ids=lambda path: f"{path.parent.name}-{path.name}")
def test_a_saved_run_replays_or_says_that_its_strategies_have_changed(run):
    result = sim("replay", run, "--game", 1, "--allow-plugins")
    if result.exit_code == 0 or (run / "moves").is_dir():
        assert totals(result.stdout) == scores(run, game=1)
    else:
        assert result.exit_code == 1
        assert "NOT the logged game" in flat(result.stdout)


def test_a_game_with_sheets_replays_without_them():
    Path("abilities.csv").write_text(NEW_ABILITIES, encoding="utf-8")
    Path("dogs.csv").write_text(
        "name;breed;stick;ability\n" + "".join(f"Rex {n};Hound;1;Pack Song\n" for n in range(200))
    )
    run = run_of("dogpark", ["heuristic"] * 2, '[add]\ndogs = "dogs.csv"\nabilities = "abilities.csv"')
    for sheet in Path().glob("*.csv"):
        sheet.unlink()
    assert "Pack Song (Rex " in flat(assert_replays(run, 1))


@pytest.mark.parametrize("name", ["=Rex", "'-Rex", "'Rex"])
def test_a_name_that_a_spreadsheet_would_run_is_told_as_written(name):
    run = run_of("dogpark", ["random"], f'[set]\n"breeds.hound.name" = "{name}"\n"rules.rounds" = 1')
    assert f" {name} " in flat(assert_replays(run, 0)).partition("Awards:")[2]


def test_each_study_replays():
    studies = """
        [ladder]
        strategies = ["random", "casual", "heuristic"]
        games = 3
        [probe]
        games = 8
        styles = ["swapper"]
        never = ["swap"]
        player_counts = [2, 3]
        [cards]
        strategy = "casual"
        recheck = "none"
        only = ["beagle"]
        games = 2
        [set]
        "rules.rounds" = 2
    """
    run = run_of("dogpark", ["random"] * 3, studies)
    for rung in range(3):
        assert_replays(run, rung, "--study", "ladder", "--rung", rung, logs=run / "studies/ladder", rung=rung)
    matches = json.loads((run / "studies/probe/study.json").read_text(encoding="utf-8"))["matches"]
    assert {len(match["line_up"]) for match in matches} == {2, 3}
    for number, match in enumerate(matches):
        assert_replays(run, match["played"] - 1, "--match", number, logs=run / "studies/probe", match=number)
    assert_replays(run, 1, "--study", "cards", logs=run / "studies/cards")
    assert "--rung 2 3 games of heuristic against random" in refusal(run, "--game", 0, "--study", "ladder")
    assert 'no match "99"' in refusal(run, "--game", 0, "--match", 99)
    assert "Give one" in refusal(run, "--game", 0, "--study", "cards", "--rung", 1)


def test_a_ladder_alone_needs_no_study_named_and_a_solo_rung_goes_by_its_strategy():
    run = run_of("dogpark", ["random"], '[ladder]\nstrategies = ["random", "casual"]\ngames = 2', "ladder")
    assert_replays(run, 1, "--rung", "casual", logs=run / "studies/ladder", strategy="casual")
    assert "say which rung" in refusal(run, "--game", 0)
    assert "Give --study ladder" in refusal(run, "--game", 0, "--study", "probe")


def test_weights_come_from_the_run():
    shipped = (PROJECT / "strategies/parks/data/untrained.toml").read_text(encoding="utf-8")
    Path("mine.toml").write_text(shipped, encoding="utf-8")
    run = run_of("parks", [f"casual:weights={Path('mine.toml').resolve()}", "random"])
    Path("mine.toml").write_text("no longer weights", encoding="utf-8")
    assert_replays(run, 1)
    (run / "strategies/mine.toml").unlink()
    assert "mine.toml: this file is missing" in refusal(run, "--game", 1)


@pytest.mark.parametrize("log", ["games", "moves"])
def test_a_stored_plugin_runs_only_when_it_is_needed_and_allowed(log):
    run = run_of("dogpark", [save(REMEMBERS, "my bots/bot.py") + ":step=2", "random"], log=log)
    shutil.rmtree("my bots")
    Path("ran").unlink()
    if log == "games":
        assert "--allow-plugins" in refusal(run, "--game", 3)
        assert not Path("ran").exists()
    assert_replays(run, 3, "--allow-plugins")
    assert Path("ran").exists() == (log == "games")


def rewrite(run, table, *columns):
    for path in (run / table).iterdir():
        pl.read_parquet(path).with_columns(*columns).write_parquet(path)


@pytest.mark.parametrize(
    ("strategy", "copy", "problem"),
    [
        ("bot.py:Bot", None, "no copy"),
        ("bot.py:Bot", "../bot.py", "outside the run"),
        ("bot.py:Bot", "strategies/link.py", "outside the run"),
        ("heuristic:weights=bot.py", "../bot.py", "outside the run"),
        ("bot:Bot", "../bot.py", "no copy"),
    ],
)
def test_a_run_cannot_name_a_file_outside_it(strategy, copy, problem):
    run = run_of("dogpark", ["random"])
    save(REMEMBERS)
    (run / "strategies").mkdir()
    (run / "strategies/link.py").symlink_to(Path("bot.py").resolve())
    rewrite(run, "players", pl.lit(strategy).alias("strategy"))
    edit_manifest(run, strategy_files={strategy: {"bot.py": copy}} if copy else {})
    assert problem in refusal(run, "--game", 0, "--allow-plugins")
    assert not Path("ran").exists()


@pytest.mark.parametrize(
    ("table", "change", "fault"),
    [
        ("players", pl.col("score") + 1, "it ends with the scores"),
        ("moves", pl.col("code") + 63, "decision 0 is not a legal move"),
        ("games", pl.col("decisions") + 1, "the scores are the same, but"),
    ],
)
def test_a_replay_that_differs_from_the_log_says_so(table, change, fault):
    run = run_of("dogpark", ["random"], log="moves")
    rewrite(run, table, change)
    result = sim("replay", run, "--game", 0)
    assert result.exit_code == 1
    assert f"NOT the logged game: {fault}" in flat(result.stdout)
    assert "reaches the logged" not in result.stdout


def test_other_rules_and_games_that_are_not_there_are_refused():
    run = run_of("dogpark", ["random"])
    for options in (["--game", 4], ["--game", -1], []):
        assert "from 0 to 3" in refusal(run, *options)
    assert "not a run" in refusal("elsewhere", "--game", 0)
    edit_manifest(run, rules_version=0)
    assert "version 0 of the rules of Dog Park" in refusal(run, "--game", 0)


def test_a_damaged_or_missing_file_is_named():
    run = run_of("dogpark", ["random"], log="moves")
    logs = [next((run / table).iterdir()) for table in ("games", "players", "moves")]
    for path in [run / "run.json", run / "components/dogs.csv", *logs]:
        content = path.read_bytes()
        for damage in (content[: len(content) // 2 - 3], b"\xff\x00"):
            path.write_bytes(damage)
            assert "damaged" in refusal(run, "--game", 0)
        path.unlink()
        assert str(path.parent) in refusal(run, "--game", 0)
        path.write_bytes(content)


def test_a_comparison_names_the_runs_inside_it_and_they_replay():
    config = config_of("dogpark", ["casual"] * 2)
    sim("compare", config, "--change", "rules.rounds=2", "--games", 2, "--jobs", 1, "--no-report", "--out", "run")
    message = refusal("run", "--game", 0)
    for side in (Path("run/studies/compare/before"), Path("run/studies/compare/after")):
        assert f"sim replay {side} --game 0" in message
        assert_replays(side, 1)
