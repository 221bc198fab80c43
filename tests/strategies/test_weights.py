import shlex
import tomllib
from pathlib import Path

import pytest

from sim.run.games import GAMES, load_game
from strategies.weights import RANGES, Fitted
from tests.support import FOUR_PLAYERS, PROJECT, logged, plan_for, play, sim

TRAINED = ["dogpark/data/trained.toml", "dogpark/data/solo.toml", "parks/data/trained.toml"]


def scores(strategy, players=4):
    return play(plan_for([strategy] * players, games=20))["players"]["score"].to_list()


@pytest.mark.parametrize(("players", "name", "other"), [(1, "solo", "trained"), (4, "trained", "solo")])
def test_plain_heuristic_plays_by_the_shipped_file_for_its_table(players, name, other):
    folder = PROJECT / "strategies/dogpark/data"
    assert scores("heuristic", players) == scores(f"heuristic:weights={folder / name}.toml", players)
    assert scores("heuristic", players) != scores(f"heuristic:weights={folder / other}.toml", players)


@pytest.mark.parametrize("game", GAMES)
def test_every_shipped_file_gives_every_weight_within_its_range(game):
    heuristics = load_game(game)
    hints = heuristics.tuned().weights_type.hints
    for path in set(heuristics.tuned().presets_file.parent.glob("*.toml")) - {heuristics.tuned().presets_file}:
        values = tomllib.loads(path.read_text(encoding="utf-8"))
        asked = [name for name in hints if hints[name] != Fitted or path.stem != "untrained"]
        assert (values.pop("game"), list(values)) == (game, asked)
        assert all(RANGES[hints[name]][0] <= value <= RANGES[hints[name]][1] for name, value in values.items())


@pytest.mark.parametrize("name", TRAINED)
def test_shipped_weights_name_the_command_that_made_them_and_its_files_are_there(name):
    command = shlex.split((PROJECT / "strategies" / name).read_text(encoding="utf-8").splitlines()[1].removeprefix("#"))
    files = [word for word in command if word.endswith(".toml")]
    assert command[:2] == ["sim", "train"]
    assert len(files) > 1
    assert [file for file in files if not (PROJECT / file).is_file()] == []


def test_a_file_need_give_only_the_weights_that_it_changes():
    shipped = (PROJECT / "strategies" / TRAINED[0]).read_text(encoding="utf-8")
    Path("whole.toml").write_text(shipped.replace("\naward = ", "\naward = 0 # "), encoding="utf-8")
    Path("part.toml").write_text("award = 0")
    assert scores("heuristic:weights=part.toml") == scores("heuristic:weights=whole.toml") != scores("heuristic")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_saved_on_windows_beside_its_config_plays_and_is_kept(encoding):
    Path("My Game/Tuned, v2").mkdir(parents=True)
    content = '# für Züge\r\ngame = "Dog Park"\r\naward = 0\r\n'.encode(encoding)
    Path("My Game/Tuned, v2/Mine.toml").write_bytes(content)
    seats = ", ".join(["'heuristic:weights=Tuned, v2\\Mine.toml'"] * 4)
    Path("My Game/config.toml").write_text(f'game = "dogpark"\ngames = 20\nplayers = [{seats}]')
    Path("plain.toml").write_text("award = 0")
    assert sim("batch", "My Game/config.toml", "--no-report", "--out", "run").exit_code == 0
    assert logged("run", "players")["score"].to_list() == scores("heuristic:weights=plain.toml")
    assert Path("run/strategies/Mine.toml").read_bytes() == content


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (None, 'there is no file "w.toml"'),
        ("\nawrd = 1", 'w.toml, line 2: unknown weight "awrd". Did you mean "award"?'),
        ("award = -1", 'w.toml, line 1, "award": -1 is not allowed. Use a number from 0 to 1000.'),
        ("breed_odds = 20", "Use a number from 0 to 1."),
        ("award = nan", "nan is not allowed"),
        ("award = true", "true is not allowed"),
        ('award = "high"', '"high" is text. Write a number, without quotes.'),
        ("award = 1,5", "w.toml, line 1: this is not valid TOML"),
        ('game = "parks"', 'w.toml, line 1: these are weights for "parks", not "dogpark".'),
        ("# nothing", "w.toml: this file gives no weight."),
    ],
)
@pytest.mark.parametrize("strategy", ["heuristic", "mcts"])
def test_a_wrong_file_is_refused_with_its_line_and_the_cure(strategy, content, message):
    if content is not None:
        Path("w.toml").write_text(content)
    result = sim("batch", FOUR_PLAYERS, "--set", f"players={strategy}:weights=w.toml")
    assert result.exit_code == 2
    assert message in result.stderr
