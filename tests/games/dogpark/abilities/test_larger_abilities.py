"""The manual's five abilities of several rows, moments and conditions: they load, read rightly and are used."""

import re
from pathlib import Path

import pytest

from sim.games.dogpark.game import GAME
from sim.games.dogpark.model.state import Step
from sim.games.dogpark.text.catalog import DogParkCatalog
from sim.run.config.loading import load_config
from sim.run.plan import make_plan
from tests.games.dogpark.invented import LARGER_SHEET, MANUAL, gift, invent
from tests.games.dogpark.table import BEN, home_time, seat, selection, walking
from tests.studies.replay.runs import config_of
from tests.support import logged, sim

USES = {
    "Forager": [r"take the gains of \w+ with Rex"],
    "Ringleader": [r"Ringleader \(Rex \d+\): .*made the next dog free", r"Paid nothing, by the ability of Rex"],
    "Gourmet": [r"Gourmet \(Rex \d+\): .*gained 1 Treat"],
    "Queue Jumper": [r"pay 1 Stick to take the gains of", r"Queue Jumper \(Rex \d+\): .*gained 1 Reputation"],
    "Curator": [r"Curator \(Rex \d+\): .*gained 1 Ball"],
}
FINAL_POINTS = {"Forager": {2, 4}, "Gourmet": {3, 6}, "Curator": {6}}


def config_with(ability):
    Path("abilities.csv").write_text(LARGER_SHEET, encoding="utf-8")
    dogs = "".join(f"Rex {number},hound,1,{ability}\n" for number in range(40))
    Path("dogs.csv").write_text(f"name,breed,stick,ability\n{dogs}", encoding="utf-8")
    return config_of("dogpark", ["heuristic"] * 4, '[add]\ndogs = "dogs.csv"\nabilities = "abilities.csv"')


@pytest.mark.parametrize("ability", USES)
def test_it_reads_as_the_manual_says(ability):
    components = make_plan(load_config(Path(config_with(ability)))).components
    text = DogParkCatalog(components).table("dogs")["rex-0"].text
    assert f"| {ability} | {text} |" in MANUAL
    assert GAME.about(components)["card_kinds"][1]["cards"]["rex-0"]["text"] == f"Costs 1 Stick. {ability}: {text}"
    assert f"#   dog rex-0: Costs 1 Stick. {ability}: {text}\n" in sim("rules", "config.toml").stdout


@pytest.mark.parametrize("ability", USES)
def test_the_heuristic_uses_it_in_a_replay(ability):
    sim("batch", config_with(ability), "--games", 8, "--jobs", 1, "--no-report", "--out", "run")
    replays = "".join(sim("replay", "run", "--game", game).stdout for game in (0, 4))
    assert [use for use in USES[ability] if not re.search(use, replays)] == []
    cards = logged("run", "cards").filter(kind="dog")
    points = set(cards.filter(cards["card"].str.starts_with("rex-"))["points"].drop_nulls()) - {0}
    assert points <= FINAL_POINTS.get(ability, set())
    assert bool(points) == (ability in FINAL_POINTS)


def test_each_row_has_its_own_condition_and_price():
    rows = [
        gift("home_time", "toy", pay="stick", pay_count=1),
        gift("home_time", "ball", needs="lead_dogs", at_least=2),
    ]
    rows.append(gift("home_time", "treat", pay="toy", pay_count=1))
    table = home_time(seat(lead=["Beagle"], stick=1), **invent(beagle=rows))
    table.play("pay 1 Stick for the ability of Beagle", "pay 1 Toy for the ability of Beagle")
    assert table.ann.holds == {"treat": 1}


def test_one_rows_gain_sets_off_another_row_of_the_same_dog_once():
    rows = [gift("gain", "toy", trigger="stick"), gift("gain", "stick", trigger="toy")]
    table = walking(seat(lead=["Beagle"]), **invent(beagle=rows)).play("walk to t1")
    assert (table.mover, table.ann.holds) == (BEN, {"stick": 2, "toy": 1})


def test_a_row_acts_at_each_of_its_moments():
    row = gift("selection", when_2="placed", when_3="set_out", where="anywhere")
    table = selection(seat("Beagle", treat=2), **invent(beagle=row))
    assert table.ann.reputation == 6
    assert (table.play("put Beagle on the Lead").step, table.ann.reputation) == (Step.WALKING, 8)


@pytest.mark.parametrize(
    ("other", "toys", "round_", "gained"),
    [("Whippet", 1, 2, 1), ("Pug", 1, 2, 0), ("Whippet", 2, 2, 0), ("Whippet", 1, 1, 0)],
)
def test_all_three_conditions_must_hold(other, toys, round_, gained):
    row = gift("home_time", needs="round", at_least=2, needs_2="toys_held", at_most_2=1)
    row |= {"needs_3": "other_lead_dogs", "breed_3": "own"}
    table = home_time(seat(lead=["Beagle", other], toy=toys), round_=round_, **invent(beagle=row))
    assert table.ann.reputation == 5 + 2 * 2 + gained


@pytest.mark.parametrize(("sticks", "toys"), [(2, 0), (3, 2), (8, 4)])
def test_every_counts_whole_groups(sticks, toys):
    dogs = invent(beagle=gift("home_time", "toy", 2, per="sticks_held", every=3))
    assert home_time(seat(lead=["Beagle"], stick=sticks), **dogs).ann.holds.get("toy", 0) == toys


def test_a_free_space_ahead_may_be_taken_for_any_resource():
    dogs = invent(beagle=gift("landing", "space_ahead", range=2, pay="any", pay_count=1))
    table = walking(seat(lead=["Beagle"], ball=1, treat=1), **dogs).play("walk to t1")
    assert table.moves[:-1] == [
        f"pay any 1 resource to take the gains of {space} with Beagle" for space in ("t2", "t3")
    ]
    assert table.play(table.moves[1], "pay 1 Ball").ann.holds == {"treat": 1, "toy": 1}
