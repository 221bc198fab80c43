"""The heuristic plays a dog that it has never seen from the dog's row."""

import pytest

from sim.core.compiler import native
from sim.games.dogpark.game import GAME
from strategies.dogpark.heuristics import HEURISTICS
from tests.games.dogpark.invented import gift, invent
from tests.games.dogpark.table import ANN, home_time, recruitment, seat, selection, walking
from tests.strategies.dogpark.test_heuristic import SPARE_FIELD, choice, chosen_lead
from tests.studies.cards.forks import forks_of, trial_for
from tests.support import plan_for, play

NOTHING = gift("end", amount=0)
PACK = gift("home_time", amount=3, per="other_lead_dogs", breed="hound")


@pytest.mark.parametrize(
    "row",
    [
        gift("acquired", amount=9),
        gift("round_start", "any", 3),
        gift("selection", amount=3, needs="round", at_least=2),
        gift("placed", amount=7, pay="toy", pay_count=1),
        gift("set_out", amount=3, per="lead_dogs"),
        gift("landing", amount=2),
        gift("gain", amount=2, trigger="any"),
        gift("leave", amount=15, needs="left_first"),
        gift("home_time", amount=4, where="home"),
        gift("end", amount=15, needs="never_walked"),
        gift("end", amount=2, per="walked_dogs"),
        gift("end", amount=9, per="any", every=2),
        gift("end", amount=15, needs="any", at_least=2, needs_2="walked"),
        gift("swap", amount=5, when_2="scout"),
    ],
    ids=lambda row: row["when"],
)
def test_it_bids_for_a_dog_with_a_strong_ability(row):
    def wanted(ability):
        return choice(recruitment(field=["Pointer", "Beagle", "Briard"], **invent(beagle=ability))).endswith("Beagle")

    assert (wanted(row), wanted(NOTHING)) == (True, False)


def test_it_does_not_bid_for_an_ability_whose_rounds_are_over():
    def wanted(**bounds):
        dogs = invent(beagle=gift("selection", amount=9, needs="round", **bounds))
        return choice(recruitment(field=["Pointer", "Beagle", "Briard"], round_=3, **dogs)).endswith("Beagle")

    assert (wanted(at_least=3), wanted(at_most=2)) == (True, False)


def test_it_recruits_the_breed_that_its_dog_counts():
    def wanted(breed):
        dogs = invent(beagle=gift("end", amount=9, per="dogs", breed=breed))
        return choice(recruitment(seat("Beagle"), field=["Pointer", "Doberman", "Briard"], **dogs))

    assert (wanted("working").split()[-1], wanted("pastoral").split()[-1]) == ("Doberman", "Briard")


@pytest.mark.parametrize("round_", [2, 4])
def test_it_keeps_a_dog_at_home_only_when_that_scores_more(round_):
    def lead(points):
        dogs = invent(beagle=gift("end", amount=points, needs="never_walked"))
        return chosen_lead(
            selection(seat("Beagle", "Whippet", treat=4, ball=2), round_=round_, field=SPARE_FIELD, **dogs)
        )

    assert (lead(9), lead(1)) == ({"Whippet"}, {"Whippet", "Beagle"})


def test_it_walks_hounds_together():
    """The Balls pay for the Whippet or the Pointer, and only the Pointer would be lost for want of a walk."""

    def lead(row):
        ann = seat("Beagle", "Whippet", "Pointer", walked=[0, 1, 0], treat=2, ball=2)
        return chosen_lead(
            selection(ann, round_=4, field=SPARE_FIELD, **invent({"abilities.ball_hog.amount": 0}, beagle=row))
        )

    assert (lead(PACK), lead(NOTHING)) == ({"Beagle", "Whippet"}, {"Beagle", "Pointer"})


def test_it_places_last_a_dog_that_counts_those_before_it():
    dogs = invent(beagle=gift("placed", amount=2, per="other_lead_dogs"))
    assert choice(selection(seat("Beagle", "Whippet", treat=2, ball=2), **dogs)) == "put Whippet on the Lead"


@pytest.mark.parametrize(("other", "start"), [("Whippet", "pay 1 Toy"), ("Greyhound", "skip")])
def test_it_pays_a_toy_unless_the_next_dog_needs_it(other, start):
    table = selection(seat("Beagle", other, treat=3, toy=1), round_=4, **invent(beagle="show_off"))
    assert choice(table.play("put Beagle on the Lead")).startswith(start)


@pytest.mark.parametrize(("pay", "count"), [("reputation", 2), ("treat", 1), ("any", 1)])
@pytest.mark.parametrize(("amount", "is_paid"), [(1, False), (3, True)])
def test_it_pays_a_price_only_for_more_than_it_is_worth(pay, count, amount, is_paid):
    """The Treat would score 2 for the Beagle."""
    dogs = invent(whippet=gift("home_time", amount=amount, pay=pay, pay_count=count))
    table = home_time(seat(lead=["Whippet", "Beagle"], treat=1), round_=4, **dogs)
    assert choice(table).startswith("skip") != is_paid


def test_it_pays_with_what_it_misses_least():
    dogs = invent(whippet=gift("home_time", amount=3, pay="any", pay_count=1))
    table = home_time(seat(lead=["Whippet", "Beagle"], treat=1, toy=1), round_=4, **dogs)
    assert choice(table.play("use the ability of Whippet")) == "pay 1 Toy"


def test_it_hurries_out_to_be_first():
    def leaves(row):
        table = walking(seat(lead=["Beagle"], at="b2"), seat(at="a5"), seat(at="t1"), **invent(beagle=row))
        return choice(table).startswith("leave")

    assert (leaves(gift("leave", amount=8, needs="left_first")), leaves(NOTHING)) == (True, False)


@pytest.mark.parametrize(("kind", "space"), [("toy", "t3"), ("treat", "t4")])
def test_it_walks_toward_what_its_dog_counts(kind, space):
    dogs = invent({"spaces.t5.amount": 0}, whippet=gift("end", amount=3, per=f"{kind}s_held"))
    table = walking(seat(lead=["Whippet"], at="t2"), seat(at="a2"), seat(at="b2"), round_=4, **dogs)
    assert choice(table) == f"walk to {space}"


def test_the_searchs_evaluation_counts_what_such_a_dog_will_bring():
    def evaluation(amount):
        table = recruitment(seat("Beagle"), round_=2, **invent(beagle=gift("selection", amount=amount)))
        return native(HEURISTICS.tuned().evaluate)(table.state, table.tables, HEURISTICS.lookups(table.tables), ANN)

    assert evaluation(4) - evaluation(0) == pytest.approx(3 * 4, rel=0.2)


def test_a_fork_gives_the_arrival_of_the_dog_put_in_and_not_of_the_one_replaced():
    """In a game of one auction and no Swaps, only the arrival's 99 Reputation can bring a score near that."""
    edits = {"abilities.sociable.when": "acquired", "abilities.sociable.per": "", "abilities.sociable.amount": 99}
    edits |= {"rules.rounds": 1, "rules.auctions": 1}
    edits |= {f"{key}.amount": 0 for key in ("spaces.b2", "abilities.playmate", "abilities.search_and_rescue")}
    edits |= {
        f"location_bonuses.{row['card']}-{row['space']}.amount": 0
        for row in GAME.printed_tables.read("location_bonuses")
    }
    edits |= {"leaving_bonuses.bottom.swap": False, "leaving_bonuses.bottom.walked": 0}
    trial = trial_for("dog", edits=edits, strategy="random", only=["beagle", "whippet"])
    forks = forks_of(trial, 200)
    scores = {card: forks.filter(arm=arm.name)["score"] for arm in trial.design.arms for card in arm.cards}
    assert scores["whippet"].min() > 90 > scores["beagle"].max()


@pytest.mark.parametrize(("reputation", "pays"), [(5, False), (9, True)])
def test_it_counts_what_is_left_after_the_price(reputation, pays):
    dogs = invent(beagle=gift("home_time", per="reputation", pay="reputation", pay_count=3))
    assert choice(home_time(seat(lead=["Beagle"], reputation=reputation), **dogs)).startswith("pay") == pays


def worth_in_round_2(ability):
    table = recruitment(seat("Beagle", "Whippet", toy=4), round_=2, **invent(beagle=ability))
    return native(HEURISTICS.tuned().evaluate)(table.state, table.tables, HEURISTICS.lookups(table.tables), ANN)


@pytest.mark.parametrize(
    ("better", "worse"),
    [
        ([gift("set_out"), gift("end", amount=3)], gift("set_out")),
        (gift("set_out", when_2="home_time"), gift("set_out")),
        (gift("set_out", needs="dogs"), gift("set_out", needs="dogs", needs_2="round", at_least_2=4)),
        (gift("end", per="dogs", every=2), gift("end", per="dogs", every=4)),
        (gift("end", amount=2, per="any"), gift("end", amount=2, per="any", every=3)),
        (gift("placed", "next_dog_free"), gift("placed", "next_dog_free", pay="reputation", pay_count=1)),
        (gift("landing", "space_ahead", range=3), gift("landing", "space_ahead", range=1)),
        (gift("landing", "space_ahead", range=3), gift("landing", "occupied_space_ahead", range=3)),
    ],
    ids=["rows", "moments", "conditions", "every", "assigned", "free-dog", "range", "occupied"],
)
def test_it_values_each_form_from_its_row(better, worse):
    assert worth_in_round_2(better) > worth_in_round_2(worse)


def test_it_places_first_a_dog_that_frees_one_that_it_could_not_pay_for():
    dogs = invent(beagle=gift("placed", "next_dog_free", pay="any", pay_count=1))
    table = selection(seat("Whippet", "Beagle", treat=2, stick=1), field=SPARE_FIELD, **dogs)
    table.play(choice(table))
    assert choice(table) == "use the ability of Beagle"
    assert chosen_lead(table.play(choice(table))) == {"Beagle", "Whippet"}


@pytest.mark.parametrize(("toys", "start"), [(6, "pay 1 Reputation to take the gains of t3"), (1, "skip")])
def test_it_pays_for_another_space_only_when_that_gives_more(toys, start):
    row = gift("landing", "occupied_space_ahead", range=3, pay="reputation", pay_count=1)
    dogs = invent({"spaces.t3.amount": toys}, beagle=row)
    assert choice(walking(seat(lead=["Beagle"]), seat(at="t3"), **dogs).play("walk to t1")).startswith(start)


def test_it_works_towards_a_solo_objectives_condition():
    def games_with_six_breeds(edits):
        plan = plan_for(["heuristic"], edits=edits, solo_objective="novice", games=100)
        dogs = play(plan)["cards"].filter(kind="dog", kept=True, seat=0)
        breeds = {key: row["breed"] for key, row in plan.components.cells["dogs"].items()}
        return sum(len({breeds[card] for card in kennel["card"]}) >= 6 for kennel in dogs.partition_by("game"))

    asked = {"solo_objectives.novice.needs": "breeds", "solo_objectives.novice.at_least": 6}
    assert games_with_six_breeds(asked) > games_with_six_breeds({}) + 25
