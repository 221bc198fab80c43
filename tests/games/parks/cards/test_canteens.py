"""The five canteens, and filling them."""

import pytest

from tests.games.parks.table import ANN, BEN, BLIND, NO_FILL, seat, trail


@pytest.mark.parametrize(("canteen", "amount"), [("forest", 1), ("mountain", 1), ("sun", 2)])
def test_canteen_gives_its_tokens(canteen, amount):
    ann = trail(seat(canteens=[canteen])).hike("ocean", f"fill the {canteen.title()} canteen").ann
    assert (ann.holds, ann.canteens, ann.full) == ({canteen: amount, "water": 1}, [], [canteen])


def test_exchange_canteen_exchanges_twice():
    table = trail(seat(canteens=["exchange"], sun=3)).hike("ocean", "fill the Exchange canteen")
    table.play("exchange 1 sun for 1 forest", "exchange 1 water for 1 mountain")
    assert (table.ann.holds, table.mover) == ({"forest": 1, "mountain": 1, "sun": 2}, BEN)


def test_wildlife_or_reserve_canteen_trades_any_token_for_wildlife():
    table = trail(seat(canteens=["wildlife-or-reserve"], sun=1)).hike("ocean", "fill the Wildlife or Reserve canteen")
    table.play("trade for 1 wildlife", "pay 1 sun")
    assert (table.ann.holds, table.ann.reserved, table.mover) == ({"water": 1, "wildlife": 1}, [], BEN)


def test_wildlife_or_reserve_canteen_reserves_free_and_leaves_the_first_player_token():
    table = trail(seat(canteens=["wildlife-or-reserve"]), parks=["zion"], first=BEN)
    table.hike("ocean", "fill the Wildlife or Reserve canteen")
    assert BLIND in table.moves
    table.play("reserve Zion")
    assert (table.ann.holds, table.ann.reserved, table.first, table.mover) == ({"water": 1}, ["zion"], BEN, BEN)


def test_filling_is_optional():
    ann = trail(seat(canteens=["forest"])).hike("ocean", NO_FILL).ann
    assert (ann.holds, ann.full) == ({"water": 2}, [])


def test_a_full_canteen_takes_no_more_water():
    table = trail(seat(full=["forest"])).hike("ocean")
    assert (table.ann.holds, table.mover) == ({"water": 2}, BEN)


def test_two_copies_of_a_canteen_are_each_filled():
    table = trail(seat(canteens=["sun", "sun"])).hike("ocean", "fill the Sun canteen", "fill the Sun canteen")
    assert table.ann.holds == {"sun": 4}


def test_water_passed_up_fills_nothing_in_the_next_turn():
    table = trail(seat(canteens=["forest"])).hike("ocean", NO_FILL).hike("forest").hike("mountain")
    assert table.mover == ANN
    assert table.hike("valley").mover == BEN
