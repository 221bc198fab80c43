"""`sim replay --round`, `--seat` and `--card`."""

import re
from itertools import pairwise

import pytest

from sim.commands.narrate import replay
from sim.core.text.narrator import Style
from sim.studies.replay.excerpt import named_card
from sim.studies.replay.logged import LoggedGame
from sim.studies.replay.saved import SavedRun
from sim.studies.replay.series import choose_series
from tests.studies.replay.runs import flat, run_of
from tests.support import logged, sim


def texts(lines, *styles):
    return [line.text for line in lines if not styles or line.style in styles]


@pytest.mark.parametrize(("game", "word", "kind"), [("dogpark", "Round", "dog"), ("parks", "Season", "park")])
def test_a_round_a_seat_and_a_card_each_keep_their_own_lines_of_the_whole_game(game, word, kind):
    run = run_of(game, ["heuristic"] * 2, games=1)
    whole = list(replay(run, game=0).lines)

    start, stop = (texts(whole).index(f"{word} {number} of 4") for number in (2, 3))
    assert list(replay(run, game=0, round=2).lines) == whole[start:stop]

    own = replay(run, game=0, seat=2)
    moves = [[text for text in texts(lines) if re.match(r"\w+ player \(", text)] for lines in (own.lines, whole)]
    second, all_second = ([text for text in each if text.startswith("2nd")] for each in moves)
    assert second == all_second != []
    for text, after in pairwise(texts(own.lines)):
        assert not text.startswith("1st player (") or "2nd player" in after
    assert texts(own.lines, Style.TITLE) == texts(whole, Style.TITLE)
    assert any(text.startswith("Total") for text in texts(own.lines))

    card = logged(run, "cards").filter(kind=kind, seat=1, kept=True)["card"][0]
    name = SavedRun(run).about.card_kind(kind).cards[card].name
    shown = replay(run, game=0, card=card)
    assert [text for text in texts(shown.lines) if name in text] == [text for text in texts(whole) if name in text]
    assert len(shown.lines) < len(whole) / 3
    assert shown.matches_logs

    output = flat(sim("replay", run, "--game", 0, "--round", 4, "--seat", 1, "--card", name).stdout)
    assert f"Showing only {word.lower()} 4, what concerns the 1st player and what names {name}." in output
    for option, value, message in [
        ("--round", 5, f"no {word.lower()} 5. Give 1 to 4"),
        ("--seat", 0, "no seat 0 at a table of 2"),
        ("--card", f"{card}x", f'Did you mean "{card}"?'),
    ]:
        result = sim("replay", run, "--game", 0, option, value)
        assert (result.exit_code, result.stdout) == (2, "")
        assert message in flat(result.stderr)


@pytest.mark.parametrize(
    ("game", "card", "naming", "not_naming"),
    [
        ("dogpark", "bulldog", "Field: French Bulldog, Bulldog.", "put French Bulldog on the Lead."),
        ("dogpark", "1", "keep Objective 1.", "keep Objective 10."),
        ("parks", "forest", "fill the Forest canteen.", "hike to Forest (3). Drew a canteen."),
    ],
)
def test_a_card_is_not_mistaken_for_a_longer_name_or_for_a_site(game, card, naming, not_naming):
    saved = SavedRun(run_of(game, ["random"] * 4, games=1))
    played = LoggedGame(saved, choose_series(saved, None, None, None), 0)
    _, mentions = named_card(card, saved.about, played.components)
    assert mentions(naming)
    assert not mentions(not_naming)
