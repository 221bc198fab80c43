"""What a resample keeps and what it guesses at, and what a description shows."""

import pytest

from tests.games.parks.table import ANN, BEN, BLIND, NIGHTFALL, Table, campsite, seat

GUESSES = range(12)
with_and_without_nightfall = pytest.mark.parametrize("variants", [(), NIGHTFALL], ids=["base", "nightfall"])


@with_and_without_nightfall
def test_resample_keeps_the_movers_year_card_and_the_one_it_put_under(variants):
    table = Table(variants=variants).begin()
    guesses = [table.resampled(guess) for guess in GUESSES]
    assert all(
        (guess.ann.years, guess.under("years")[0]) == (table.ann.years, table.under("years")[0]) for guess in guesses
    )
    assert len({tuple(guess.ben.years) for guess in guesses}) > 1
    assert len({guess.under("years")[1] for guess in guesses}) > 1
    assert {(len(guess.ben.years), len(guess.under("years"))) for guess in guesses} == {(1, 3)}


def test_resample_keeps_both_cards_of_a_player_who_has_yet_to_choose():
    table = Table()
    table.play(table.moves[0])
    guesses = [table.resampled(guess) for guess in GUESSES]
    assert (table.mover, {tuple(guess.ben.years) for guess in guesses}) == (BEN, {tuple(table.ben.years)})
    assert {(len(guess.ann.years), len(guess.cat.years)) for guess in guesses} == {(2, 2)}  # all choose at once


def test_resample_keeps_a_card_put_back_at_the_campsite():
    table = campsite("board", seat(sun=3, years=["canoer"])).hike("forest", "camp at Year Cards", "put back Canoer")
    assert len({table.resampled(guess).under("years")[0] for guess in GUESSES}) > 1  # as Ben sees it
    table.hike("mountain").hike("valley")
    assert {table.resampled(guess).under("years")[0] for guess in GUESSES} == {"canoer"}


def test_resample_forgets_a_known_card_once_a_rival_may_have_put_it_back():
    ann, ben = seat(sun=3, years=["canoer"]), seat(sun=3, years=["climber"])
    table = campsite("board", ann, ben, players=4, tents=["forest", "valley"], decks={"years": ["voyager"]})
    table.hike("forest", "camp at Year Cards", "put back Canoer").hike("valley", "camp at Year Cards")
    views = [table.copy().play(f"put back {card}").hike("ocean").hike("mountain") for card in ("Canoer", "Climber")]
    assert [view.mover for view in views] == [ANN, ANN]
    for guess in GUESSES:
        assert views[0].resampled(guess).ben.years == views[1].resampled(guess).ben.years


@pytest.mark.parametrize(
    "future",
    [
        lambda table: table.hike("end", BLIND).ann.reserved,
        lambda table: table.next_season().season_card,
        lambda table: sorted(table.next_season().sites),
        lambda table: table.next_season().sites.index("forest"),
        lambda table: table.hike("vista").play_until(lambda table: table.mover == BEN).ann.canteens,
    ],
    ids=["parks", "seasons", "advanced sites", "order of the trail", "canteens"],
)
def test_resample_shuffles_what_is_still_to_come(future):
    table = Table(2).begin()
    assert len({str(future(table.resampled(guess))) for guess in GUESSES}) > 1


def test_resample_shuffles_the_gear_deck_but_not_the_cards_seen_to_go_under_it():
    old = ["tent", "flashlight", "park-pass"]
    table = campsite("cards", seat(sun=2), number=2, gear=old).hike("forest", "camp at Fresh Gear")
    guesses = [table.resampled(guess).play("take the top gear of the deck") for guess in GUESSES]
    assert len({guess.ann.gear[0] for guess in guesses}) > 1
    assert all(guess.under("gear") == old for guess in guesses)


@with_and_without_nightfall
def test_description_is_the_same_whatever_the_secrets(variants):
    table = Table(variants=variants)
    while table.season < 2:
        assert table.resampled(len(table.story)).describe() == table.describe()
        table.play(table.moves[len(table.story) % len(table.moves)])


def test_description_names_only_the_movers_year_cards():
    table = campsite("board", seat(sun=3, years=["canoer"]), seat(years=["climber"]), seat(years=["stargazer"]))
    table.will_draw("years", "voyager", "trekker").hike("forest", "camp at Year Cards", "put back Voyager")
    names = ("Canoer", "Climber", "Stargazer", "Voyager", "Trekker")
    assert [name for name in names if name in table.describe()] == ["Climber"]
