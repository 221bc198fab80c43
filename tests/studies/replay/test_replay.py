"""Any logged game replays to the same scores."""

import json
import shutil
from pathlib import Path

import polars as pl
import pytest

from tests.strategies.plugins.bots import save
from tests.studies.replay.runs import NEW_ABILITIES, REMEMBERS, config_of, edit_manifest, flat, run_of, scores, totals
from tests.support import PROJECT, Playthrough, logged, plan_for, save_log, sim

FIXTURES = sorted(
    path.parent for path in PROJECT.glob("tests/fixtures/format-*/**/games") if path.with_name("run.json").exists()
)
FIXTURES_4 = PROJECT / "tests/fixtures/format-4"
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
def test_a_saved_run_replays_under_the_rules_that_it_was_played_with(run):
    for game in range(min(6, len(logged(run, "games")))):
        output = assert_replays(run, game, "--allow-plugins")
        assert ("Rules: those of Parkbench 0.5.0" in output) == run.is_relative_to(FIXTURES_4)
        if run.name == "custom":  # each of its replays starts a process
            break


def test_a_saved_ladder_replays_its_search():
    run = FIXTURES_4 / "dogpark_ladder"
    for rung in range(3):
        assert_replays(run, 1, "--rung", rung, logs=run / "studies/ladder", rung=rung)


def test_the_choices_are_the_logged_moves_at_a_byte_each():
    run = run_of("parks", ["heuristic", "random"], log="moves", games=2)
    games, moves = logged(run, "games"), logged(run, "moves").filter(game=0)
    assert games["choices"].str.len_bytes().equals(games["decisions"], check_names=False)
    game = Playthrough(plan_for(["random"] * 2, "parks"))
    for legal, choice, code in zip(game, games["choices"][0], moves["code"], strict=True):
        assert sorted(legal)[ord(choice) - 48] == code
        game.apply(code)


def test_a_replay_names_only_the_sheets_that_were_edited():
    sim("init", "dogpark", "mine")
    dogs = next(Path("mine").rglob("dogs.csv"))
    dogs.write_bytes(dogs.read_bytes().replace(b",Beagle,", b",Bagel,"))
    sim("batch", "mine/config.toml", "--games", 4, "--no-studies", "--no-report", "--out", "run")
    assert "\nChanges: a sheet of dogs.\n" in assert_replays("run", 0)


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


def test_a_replay_needs_no_weights_and_runs_no_plugin():
    shutil.copy(PROJECT / "strategies/parks/data/untrained.toml", "mine.toml")
    run = run_of("parks", ["casual:weights=mine.toml", save(REMEMBERS, "my bots/bot.py") + ":step=2"])
    for folder in ("my bots", run / "strategies"):
        shutil.rmtree(folder)
    for file in ("ran", "mine.toml"):
        Path(file).unlink()
    assert_replays(run, 3)
    assert not Path("ran").exists()


def test_a_plugin_of_a_format_4_run_is_run_only_with_consent():
    assert "--allow-plugins" in refusal(FIXTURES_4 / "parks_plugin", "--game", 0)


def rewrite(run, table, *columns):
    for path in (run / table).iterdir():
        save_log(pl.read_parquet(path).with_columns(*columns), path)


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
    run = Path(shutil.copytree(FIXTURES_4 / "dogpark_solo", "run"))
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
        ("games", pl.col("choices").str.replace(".", "~"), "decision 0 is not a legal move"),
        ("games", pl.col("choices").str.head(9), "its 9 decisions do not reach the end"),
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
    edit_manifest(run, rules_version=99)
    assert "version 99 of the rules of Dog Park" in refusal(run, "--game", 0)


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
