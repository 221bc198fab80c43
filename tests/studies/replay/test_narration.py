"""What is told is what happened, and a seat is told no secret."""

import re
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle
from pathlib import Path

import pytest

from reports.render.formatting import seat_name
from sim.core.contract.engine import OVER
from sim.core.datatypes.streams import below
from sim.core.text.ending import ending
from sim.core.text.narrator import Style
from sim.games.parks.model.vocabulary import CardType
from sim.run.config.loading import load_config
from sim.run.plan import make_plan
from tests.studies.replay.runs import NEW_ABILITIES, config_of
from tests.support import plan_for, play, stream_for

SEAT = r"(\d)\w\w player"
COUNT = re.compile(r"(?:([A-Za-z]+) )?(\d+) ([A-Za-z]+?)s? \(now (\d+)\)")


def narrator_for(plan, viewer=None):
    seats = range(len(plan.line_up))
    return plan.game.narrator_type(plan.game, plan.tables, list(map(seat_name, seats)), [""] * len(seats), viewer)


def told(plan, game=0):
    """A logged game's lines, and its rows."""
    logs, narrator = play(plan, range(game, game + 1)), narrator_for(plan)
    lines, codes = narrator.set_up(1, game // plan.rotations), iter(logs["moves"]["code"])
    while narrator.state.mover != OVER:
        legal = narrator.legal()
        lines += narrator.make(legal[0], True) if len(legal) == 1 else narrator.make(next(codes))
    return lines, ending(narrator), logs


def text_of(lines):
    return "\n".join(line.text for line in lines)


def with_new_abilities(players):
    """Every dog has one, and they act at every moment of a round."""
    Path("abilities.csv").write_text(NEW_ABILITIES, encoding="utf-8")
    abilities = cycle(line.partition(",")[0] for line in NEW_ABILITIES.splitlines()[1:])
    dogs = "".join(f"Rex {number},hound,1,{next(abilities)},,,,,\n" for number in range(80))
    Path("dogs.csv").write_text(f"name,breed,stick,ability,ball,treat,toy,trigger,gain\n{dogs}", encoding="utf-8")
    sheets = '[components]\ndogs = "dogs.csv"\n[add]\nabilities = "abilities.csv"'
    return make_plan(load_config(Path(config_of("dogpark", players, sheets, log="moves"))))


DOG_PARK_START = {"reputation": 5, "stick": 2, "ball": 2, "treat": 1, "toy": 1}
PARKS_END = {token: token for token in ("forest", "mountain", "sun", "water", "wildlife")} | {"photo": "photos"}


@pytest.mark.parametrize("players", [["random", "heuristic"], ["casual", "random", "heuristic", "random"]])
@pytest.mark.parametrize("game", ["dogpark", "new abilities", "parks"])
def test_the_gains_and_losses_told_add_up_to_what_each_player_holds_at_the_end(game, players):
    if game == "new abilities":
        plan = with_new_abilities(players)
    else:
        plan = plan_for(players, game, log="moves", variants=["nightfall"] if game == "parks" else [])
    lines, _, logs = told(plan, 4)
    held = [Counter({"wildlife": 1} if game == "parks" else DOG_PARK_START) for _ in players]
    mover, sign = None, 0
    for line in lines:
        named = re.match(rf"(?:[^:]*: )?{SEAT}" if line.style == Style.DETAIL else SEAT, line.text)
        mover = int(named[1]) - 1 if named and line.style == Style.MOVE else mover
        seat = int(named[1]) - 1 if named else mover
        for verb, amount, thing, now in COUNT.findall(line.text):
            sign = sign if not verb else 1 if verb.lower().startswith("gain") else -1
            held[seat][thing.lower()] += sign * int(amount)
            assert held[seat][thing.lower()] == int(now), line.text
    columns = (
        PARKS_END if game == "parks" else {thing: thing for thing in DOG_PARK_START} | {"reputation": "points_track"}
    )
    for seat, row in enumerate(logs["players"].to_dicts()):
        assert {thing: held[seat][thing] for thing in columns} == {thing: row[name] for thing, name in columns.items()}


def test_every_recruited_dog_is_told_with_its_walker_and_its_price():
    plan = plan_for(["random", "random"], log="moves")
    lines, _, logs = told(plan)
    text, names = text_of(lines), {key: row["name"] for key, row in plan.components.cells["dogs"].items()}
    won = logs["cards"].filter(kind="dog", how="offer").to_dicts()
    assert {row["seat"] for row in won} == {0, 1, 2}
    for row in won:
        name = names[row["card"]]
        took = f"{seat_name(row['seat'])} took {name}; paid {row['price']} Reputation"
        assert (took if row["seat"] < 2 else f"Auto Walker took {name}.") in text
    headings = [line.text for line in lines if line.style in (Style.TITLE, Style.HEADING)]
    phases = ["Recruitment, auction 1 of 2", "Recruitment, auction 2 of 2", "Selection", "Walking", "Home Time"]
    assert headings == ["Setup", *(heading for n in (1, 2, 3, 4) for heading in [f"Round {n} of 4", *phases])]


def test_an_auto_walker_is_told_to_walk_as_far_as_it_rolls():
    twos = {f"die.{face}.pips": 2 for face in range(1, 7)}
    text = text_of(told(plan_for(["heuristic"], edits=twos, log="moves"))[0])
    assert "Auto Walker 1: rolled 2. Went to t2.\nAuto Walker 2: rolled 2. Went to t2." in text


def test_a_solo_game_ends_with_its_rating_or_with_what_was_missed():
    easy = {f"solo_objectives.novice.{need}": 0 for need in ("any_resources", "walked", "awards")}
    _, end, logs = told(plan_for(["heuristic"], edits=easy, log="moves"))
    assert f"Rating on the online scale: {logs['players']['stars'][0]} star" in text_of(end)
    _, end, _ = told(plan_for(["heuristic"], edits=easy | {"solo_objectives.novice.walked": 50}, log="moves"))
    assert text_of(end).endswith("Short of the Solo Objective in: Walked tokens.")


def test_a_tie_is_told_with_its_tie_break():
    plan = plan_for(["random"] * 2, "parks", {"rules.seasons": 1}, log="moves", games=200)
    players = play(plan)["players"].pivot("seat", index="game", values=["score", "parks"]).to_dicts()
    tie = next(row for row in players if row["score_0"] == row["score_1"] and row["parks_0"] != row["parks_1"])
    text = text_of(told(plan, tie["game"])[1])
    assert f"goes by the parks visited: 1st player {tie['parks_0']}, 2nd player {tie['parks_1']}." in text
    assert f"Winner: {seat_name(int(tie['parks_1'] > tie['parks_0']))}," in text


def seen(narrator):
    choices = [(narrator.name(move), narrator.note(move)) for move in narrator.legal()]
    return [*narrator.table(True), *narrator.table(False), narrator.question(), choices]


@pytest.mark.parametrize(("game", "variants"), [("dogpark", []), ("parks", ["nightfall"])])
def test_the_table_is_the_same_whatever_the_secrets_are(game, variants):
    plan, stream = plan_for(["random"] * 3, game, variants=variants), stream_for(0)
    narrator = narrator_for(plan, viewer=1)
    narrator.set_up(1, 0)
    while narrator.state.mover != OVER:
        legal = narrator.legal()
        if narrator.state.mover == 1 and len(legal) > 1:
            true, shown = narrator.state, seen(narrator)
            narrator.state = type(true).from_buffer_copy(true)
            plan.game.resample(narrator.state, plan.tables, stream)
            assert seen(narrator) == shown
            narrator.state = true
        narrator.make(legal[below(stream, len(legal))])


def test_a_rivals_objective_and_sealed_offer_are_not_told():
    def first_moves(pick):
        narrator = narrator_for(plan_for(["random"] * 2), viewer=1)
        lines = narrator.set_up(1, 0)
        for seat in (0, 1, 0):
            lines += narrator.make(narrator.legal()[pick if seat == 0 else 0])
        return narrator, lines

    (_, low), (narrator, high) = first_moves(0), first_moves(1)
    assert low == high
    assert "1st player offered 2, 2nd player offered 1" in text_of(narrator.make(narrator.legal()[0]))


def test_a_rivals_year_cards_and_the_top_of_the_deck_are_not_told():
    plan, stream = plan_for(["random"] * 3, "parks", variants=["nightfall"]), stream_for(1)
    narrator, lines, blind = narrator_for(plan, viewer=1), [], 0
    lines += narrator.set_up(1, 0)
    while narrator.state.mover != OVER:
        legal = narrator.legal()
        wanted = [move for move in legal if re.search("Year|Swap a Card|top park", narrator.name(move))] or legal
        move = wanted[below(stream, len(wanted))]
        if "top park" in narrator.name(move):
            assert narrator.note(move) == ""
            blind += 1
        lines += narrator.make(move)
    history, years = narrator.state.history, narrator.cards.years
    stays = [
        (stay.seat, years[stay.card].name)
        for stay in history.acquisitions[: history.count]
        if stay.kind == CardType.YEAR
    ]
    secret = {name for _, name in stays} - {name for seat, name in stays if seat == 1}
    assert blind > 0
    assert "drew a year card" in text_of(lines).lower()
    assert [name for name in secret if re.search(rf"\b{name}\b", text_of(lines))] == []


@pytest.mark.parametrize("game", ["dogpark", "parks"])
def test_games_told_on_two_threads_at_once_read_as_they_do_alone(game):
    plan = plan_for(["random"] * 2, game)

    def tell(deal):
        narrator = narrator_for(plan)
        lines = narrator.set_up(1, deal)
        while narrator.state.mover != OVER:
            lines += narrator.make(narrator.legal()[0])
        return lines

    alone, interval = [tell(0), tell(1)], sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(2) as pool:
            assert list(pool.map(tell, (0, 1))) == alone
    finally:
        sys.setswitchinterval(interval)
