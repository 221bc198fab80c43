"""Each fault exits 2, before any game, with one message that names the place and the cure."""

from pathlib import Path

import pytest

from tests.support import CONFIGS, FOUR_PLAYERS, SOLO, sim

HEAD = 'game = "dogpark"\nplayers = ["random", "random", "random"]\n'


def refused(*arguments):
    result = sim(*arguments)
    assert (result.exit_code, result.stdout, result.stderr.count("Error:")) == (2, "", 1)
    assert not Path("runs").exists()
    return result.stderr


@pytest.mark.parametrize(
    ("text", "place", "cure"),
    [
        ("game = dogpark", "line 1", "straight quotes"),
        (HEAD + "log = \u201cmoves\u201d", "line 3", "curly quotes"),
        (HEAD + "games = 20,000", "line 3", "without commas"),
        (HEAD + "seed = 1\nseed = 2", "line 4", "keep one"),
        (HEAD + 'variants = ["gentle-walk"', "line 3", "each [ has its ]"),
        (HEAD + "gmaes = 5", "line 3", 'Did you mean "games"?'),
        (HEAD + "[sett]", "line 3", 'Did you mean "set"?'),
        (HEAD + "set = 1", "line 3", "Write [set]"),
        (HEAD + '"dogs.beagle.treat" = 1', "line 3", "under a line that says [set]"),
        (HEAD + "dogs.beagle.treat = 1", "line 3", "under a line that says [set]"),
        (HEAD + "[set]\ngames = 5", "line 4", "Move it above"),
        ("", '"game" is missing', 'game = "dogpark"'),
        ('game = "dogpark"', '"players" is missing', "players = ["),
        (HEAD.replace("dogpark", "dogprak"), "line 1", 'Did you mean "dogpark"?'),
        ('game = "dogpark"\nplayers = 4', "line 2", "name a strategy for each seat"),
        ('game = "dogpark"\nplayers = []', "line 2", "1 to 4 players, not 0"),
        ('game = "dogpark"\nplayers = ["random", "random", "random", "random", "random"]', "line 2", "1 to 4 players"),
        (HEAD.replace('"random"]', '"heuristc"]'), "line 2", 'Did you mean "heuristic"?'),
        (HEAD.replace('"random"]', '"mcts:rolouts=8"]'), "line 2", 'Did you mean "rollouts"?'),
        (HEAD.replace('"random"]', '"random:depth=8"]'), "line 2", "remove it"),
        (HEAD.replace('"random"]', '"mcts:64"]'), "line 2", "mcts:rollouts=64"),
        (HEAD.replace('"random"]', '"mcts:rollouts=0"]'), "line 2", "at least 1"),
        (HEAD.replace('"random"]', '"mcts:rollouts=9999999999"]'), "line 2", "at most 1,000,000"),
        (HEAD.replace('"random"]', '"mcts:exploration=nan"]'), "line 2", "not a number"),
        (HEAD.replace('"random"]', '"mcts:rollouts=1,rollouts=2"]'), "line 2", "Keep one"),
        (HEAD + 'variants = ["gentle"]', "line 3", 'Did you mean "gentle-walk"?'),
        (HEAD + 'variants = ["packed-park"]', "line 3", "needs 4 players, not 3"),
        (HEAD + 'variants = ["no-forecast", "predictable-forecast"]', "line 3", "Remove one"),
        (HEAD + "games = 0", "line 3", "at least 1"),
        (HEAD + "games = 2.5", "line 3", "whole number"),
        (HEAD + "games = true", "line 3", "whole number"),
        (HEAD + "games = 1e30", "line 3", "at most 1,000,000,000"),
        (HEAD + "seed = -1", "line 3", "at least 0"),
        (HEAD + 'log = "all"', "line 3", '"games" or "moves"'),
        (HEAD + 'solo_objective = "legend"', "line 3", "one player only"),
        (HEAD + '[set]\n"dogs.beagle.treat" = 300', "line 4", "at most 99"),
        (HEAD + '[set]\n"dogs.beagle.treat" = -1', "line 4", "at least 0"),
        (HEAD + '[set]\n"dogs.beagel.treat" = 1', "line 4", 'Did you mean "beagle"?'),
        (HEAD + '[set]\n"dogs.beagle.treats" = 1', "line 4", 'Did you mean "treat"?'),
        (HEAD + '[set]\n"dog.beagle.treat" = 1', "line 4", 'Did you mean "dogs"?'),
        (HEAD + '[set]\n"dogs.beagle" = 1', "line 4", "TABLE.ID.COLUMN"),
        (HEAD + '[set]\n"dogs.beagle.name" = ["a"]', "line 4", "one number or one piece of text"),
        (HEAD + '[set]\n"rules.round" = 5', "line 4", 'Did you mean "rounds"?'),
        (HEAD + '[set]\n"rules.auctions" = 5', "line 4", "at most 16"),
        (HEAD + "[lader]", "line 3", 'Did you mean "ladder"?'),
        (HEAD + 'ladder = ["random", "heuristic"]', "line 3", "Write [ladder]"),
        (HEAD + 'strategies = ["random", "heuristic"]', "line 3", "under a line that says [ladder]"),
        (HEAD + '[set]\n"ladder.games" = 5', "line 4", 'Put "games" under a line that says [ladder]'),
        (HEAD + "[ladder]\nstrategy = []", "line 4", 'Did you mean "strategies"?'),
        (HEAD + "[ladder]\nseed = 2", "line 4", "move it above [ladder]"),
        (HEAD + '[ladder]\n"dogs.beagle.treat" = 1', "line 4", "under a line that says [set]"),
        (HEAD + "[ladder]\ngames = 0", 'line 4, "ladder.games"', "at least 1"),
        (HEAD + "games = 5\n[ladder]\ngames = 2.5", 'line 5, "ladder.games"', "whole number"),
        (HEAD + "[ladder]\nstrategies = 3", "line 4", "not a list"),
        (HEAD + '[ladder]\nstrategies = ["random", "random "]', "line 4", '"random" is listed twice'),
        (HEAD + '[ladder]\nstrategies = ["random", "mcts:rolouts=8"]', "line 4", 'Did you mean "rollouts"?'),
    ],
)
def test_a_bad_config_is_refused(text, place, cure):
    Path("my game.toml").write_text(text, encoding="utf-8")
    message = refused("batch", "my game.toml")
    assert "my game.toml" in message
    assert place in message
    assert cure in message


@pytest.mark.parametrize(
    ("options", "place", "cure"),
    [
        (["--games", 0], "--games", "at least 1"),
        (["--seed", 2**63], "--seed", "at most"),
        (["--players", 5], "--players", "1 to 4 players"),
        (["--jobs", 0], "--jobs", "1<=x"),
        (["--set", "rules.rounds"], "--set", "KEY=VALUE"),
        (["--set", "rounds=3"], "--set", "rules.rounds"),
        (["--set", "rules.start_reputation=1000"], "--set", "at most 99"),
        (["--set", "variants=packed-park,gentle-walk"], "--set", "Remove one"),
        (["--players", 1, "--set", "solo_objective=legnd"], "--set", 'Did you mean "legend"?'),
    ],
)
def test_a_bad_option_is_refused(options, place, cure):
    message = refused("batch", FOUR_PLAYERS, *options)
    assert place in message
    assert cure in message


@pytest.mark.parametrize(
    ("arguments", "place", "cure"),
    [
        (["heuristic"], "the command line", "as in random heuristic"),
        (["random", "heuristc"], "the command line", 'Did you mean "heuristic"?'),
        ([f"mcts:rollouts={n + 1}" for n in range(21)], "the command line", "at most 20 strategies, not 21"),
        (["--games", 0], "--games", "at least 1"),
        (["--set", "ladder.gmaes=4"], "--set", 'Did you mean "games"?'),
        (["--set", "ladder=4"], "--set", "ladder.games=100"),
        (["--set", "strategies=random"], "--set", '"ladder.strategies"'),
    ],
)
def test_a_bad_ladder_is_refused(arguments, place, cure):
    message = refused("ladder", FOUR_PLAYERS, *arguments)
    assert place in message
    assert cure in message


@pytest.mark.parametrize("players", ['["heuristc"]', "[]", "[1]"])
def test_a_fault_in_the_files_line_up_is_not_blamed_on_the_players_option(players):
    Path("a.toml").write_text(f'game = "dogpark"\nplayers = {players}')
    assert refused("batch", "a.toml", "--players", 3).startswith('Error: a.toml, line 2, "players"')


@pytest.mark.parametrize("content", [None, "folder", b"PK\3\4\0\0", b"#" * 6_000_000], ids=range(4))
def test_a_path_that_is_no_config_is_refused(content):
    if content == "folder":
        Path("a.toml").mkdir()
    elif content:
        Path("a.toml").write_bytes(content)
    assert "a.toml: " in refused("batch", "a.toml")


def test_an_output_folder_that_cannot_be_written_is_refused():
    Path("file").write_text("mine")
    assert "a folder that you can write to" in refused("batch", SOLO, "--out", "file/run")


@pytest.mark.parametrize("out", ["run", "run/run.json", "."])
def test_out_never_overwrites(out):
    sim("batch", SOLO, "--games", 2, "--no-report", "--out", "run")
    before = {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}
    assert "Give --out a new name" in refused("batch", SOLO, "--out", out)
    assert {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()} == before


@pytest.mark.parametrize("command", ["analyze", "report"])
def test_a_folder_that_is_no_run_is_refused(command):
    assert "no run.json" in refused(command, ".")


def test_an_unknown_or_unfit_topic_is_refused():
    sim("batch", FOUR_PLAYERS, "--games", 2, "--no-report", "--out", "run")
    assert 'Did you mean "seats"?' in refused("analyze", "run", "seat")
    assert "--players 1" in refused("analyze", "run", "solo")
    assert "`sim ladder`" in refused("analyze", "run", "ladder")
    sim("ladder", FOUR_PLAYERS, "random", "heuristic", "--games", 4, "--no-report", "--out", "rungs")
    assert "`sim batch`" in refused("analyze", "rungs", "seats")


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["--players", 1], ["--players", "2 to 5 players, not 1", "event cards"]),
        (["--set", "players=heuristic"], ["--set", "2 to 5 players, not 1", "event cards"]),
        (["--players", 6], ["--players", "2 to 5 players, not 6"]),
        (["--set", "variants=wild-love"], ['"wild-love" is played only with "nightfall"']),
        (["--set", "variants=gentle-walk"], ["Choose from: nightfall, wild-love, online-readings"]),
        (["--set", "solo_objective=legend"], ["one player only"]),
        (["--set", "variants=nightfall", "--set", "rules.supply_wildlife=3"], ['--set, "rules.supply_wildlife"']),
    ],
)
def test_a_table_that_parks_cannot_seat_is_refused_with_the_reason(options, words):
    message = refused("batch", CONFIGS / "parks4p.toml", *options)
    assert [word for word in words if word not in message] == []
