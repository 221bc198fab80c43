from pathlib import Path

from tests.support import plan_for, play, sim

GAMES = Path(__file__).with_name("games.py")


def played(name, players, games, **settings):
    """The logs of one of the games in games.py."""
    return play(plan_for(players, f"{GAMES}:{name}", games=games, **settings))


def config_for(name, players=("random", "random")):
    Path("config.toml").write_text(f"game = '{GAMES}:{name}'\nplayers = {list(players)}\n", encoding="utf-8")


def edit(old, new, file="my_game.py"):
    """Edit a file, and return the number of the line at which the new text ends."""
    text = Path(file).read_text(encoding="utf-8")
    assert text.count(old) == 1
    Path(file).write_text(text.replace(old, new), encoding="utf-8")
    return (text[: text.index(old)] + new).count("\n") + 1


def done(*arguments):
    result = sim(*arguments)
    assert result.exit_code == 0, result.stderr
    return " ".join(result.stdout.split())


def refused(*arguments, code=2):
    result = sim(*arguments)
    assert result.exit_code == code, result.output
    return result.stderr
