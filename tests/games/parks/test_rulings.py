"""A test for each row of rulings.csv."""

import re

import pytest

from sim.games.parks.game import GAME
from tests.games.parks.table import (
    ANN,
    AS_PRINTED,
    BEN,
    BLIND,
    CAT,
    NIGHTFALL,
    NO_CARDS,
    NO_FILL,
    WILD_LOVE,
    Table,
    campsite,
    home,
    night,
    seat,
    trail,
)

CANTEEN_TRADE = ("fill the Wildlife or Reserve canteen", "trade for 1 wildlife")


def test_every_ruling_has_a_test():
    tested = {int(found[1]) for name in globals() if (found := re.match(r"test_ruling_(\d+)_", name))}
    assert tested == {int(row["id"]) for row in GAME.printed_tables.read("rulings")}


def test_ruling_1_year_cards_are_chosen_before_the_trail_the_campsites_and_the_turn_order():
    table = Table(variants=NIGHTFALL)
    for _ in range(3):
        assert (table.asks, table.sites, len(table.deck("seasons"))) == ("keep_year", [], 10)
        assert not re.search("Season|Trail:|Campsite |; the camera|; the first player|Seat", table.describe())
        guesses = [table.resampled(guess) for guess in range(30)]
        assert {(guess.first, guess.camera) for guess in guesses} == {(0, 2), (1, 0), (2, 1)}
        assert len({tuple(guess.state.tiles) for guess in guesses}) > 1
        assert len({tuple(guess.begin().sites) for guess in guesses}) > 1
        table.play(table.moves[0])
    assert (table.season, len(table.sites), len(table.deck("seasons"))) == (1, 6, 9)


def test_a_rule_has_year_cards_chosen_in_sight_of_the_same_trail():
    table = Table(edits={"rules.years_before_trail": False})
    assert (table.asks, table.sites) == ("keep_year", Table().begin().sites)
    assert {table.resampled(guess).first for guess in range(8)} == {ANN}


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_ruling_2_the_last_in_turn_order_starts_with_the_camera(players):
    table = Table(players).begin()
    assert table.mover == table.first == (table.camera + 1) % players


def test_ruling_3_a_blind_reservation_is_public_and_year_cards_are_not():
    table = trail(seat(years=["woods"])).will_draw("parks", "zion").hike("end", BLIND)
    assert "Zion" in table.describe()
    assert "Woods" not in table.describe()
    guesses = [table.resampled(guess).ann for guess in range(8)]
    assert all(ann.reserved == ["zion"] for ann in guesses)
    assert len({ann.years[0] for ann in guesses}) > 1


def test_ruling_4_park_tokens_come_before_weather_which_skips_what_has_run_out():
    table = Table(4, edits={"rules.supply_water": 4}).will_draw("seasons", "rain").begin()
    assert (table.park_tokens, table.weather) == ([1, 1, 1], [None, "sun", "water", "sun", None, "sun", None])


def test_ruling_5_a_season_ends_with_discards_then_the_photo_then_the_clearing_up():
    table = trail(seat("end", forest=6, sun=6, full=["sun"]), home(), home(), park_tokens=[1], number=4, camera=ANN)
    assert table.hike("end", "reserve Yellowstone").asks == "discard"
    assert table.play("discard 1 water").moves == ["take a photo", "take no photo"]
    assert table.ann.full == ["sun"]
    table.play("take a photo", "pay 1 sun")
    assert (table.ann.holds, table.ann.full, table.supply["water"]) == ({"forest": 6, "sun": 5}, [], 30)
    assert (table.asks, table.scores[ANN]) == ("game_over", 1 + 1)


def test_ruling_6_the_box_holds_so_many_tokens():
    printed_tables = {"forest": 16, "mountain": 16, "sun": 30, "water": 30, "wildlife": 12, "photos": 28}
    assert Table().supply == printed_tables
    assert Table(variants=NIGHTFALL).supply == printed_tables | {"wildlife": 12 + 4 - 3}


def test_ruling_7_wildlife_pays_for_parks_photos_gear_the_river_campsites_and_instants():
    assert trail(seat(wildlife=2), parks=["shenandoah"]).hike("end", "visit Shenandoah").ann.holds == {}
    assert trail(seat(wildlife=2)).hike("vista", "take a photo").ann.holds == {}
    assert trail(seat(wildlife=3), gear=["tent"]).hike("lookout", "buy Tent").ann.holds == {}
    assert trail(seat(wildlife=1), seat("forest")).hike("river").ann.holds == {"forest": 1}
    assert campsite("bulk", seat(wildlife=1)).hike("forest", "camp at Mountain for Sun").ann.holds == {"sun": 5}
    ann = night(seat(wildlife=5), parks=["death-valley"]).hike("end", "visit Death Valley", "take a photo").ann
    assert (ann.holds, ann.photos) == ({}, 1)


def test_ruling_8_wildlife_fills_no_canteen_and_is_never_exchanged():
    assert trail(seat(canteens=["sun"], water=1)).hike("wildlife").mover == BEN
    assert "lodge" not in trail(seat(wildlife=2)).stops()
    table = trail(seat(sun=1, wildlife=1)).hike("lodge")
    assert table.moves == [f"exchange 1 sun for 1 {token}" for token in ("forest", "mountain", "water")]


def test_ruling_9_exchanges_come_in_turn_and_give_another_type():
    table = trail(seat(sun=1)).hike("lodge", "exchange 1 sun for 1 forest")
    assert table.options("exchange 1 forest for 1") == {"mountain", "sun", "water"}
    assert table.copy().play("exchange 1 forest for 1 mountain").ann.holds == {"mountain": 1}
    assert table.play("make no exchange").ann.holds == {"forest": 1}
    table = trail(seat(canteens=["exchange"], sun=1)).hike("ocean", "fill the Exchange canteen")
    assert table.options("exchange 1 sun for 1") == {"forest", "mountain", "water"}


def test_a_rule_allows_an_exchange_for_the_same_type_which_is_then_a_gain():
    ann = seat(canteens=["mountain"], forest=1, water=1)
    table = trail(ann, season="growth", edits={"rules.same_type_exchange": True})
    table.hike("lodge", "exchange 1 forest for 1 forest", "exchange 1 water for 1 water", "fill the Mountain canteen")
    assert table.ann.holds == {"forest": 1, "mountain": 1, "sun": 1}


def test_ruling_10_wildlife_does_not_buy_wildlife():
    assert "wildlife" not in trail(seat(wildlife=2)).stops()
    assert trail(seat(sun=1, water=1, wildlife=1)).hike("wildlife").options("pay 1") == {"sun", "water"}
    table = trail(seat(canteens=["wildlife-or-reserve"], sun=1, wildlife=1)).hike("ocean", *CANTEEN_TRADE)
    assert table.options("pay 1") == {"sun", "water"}
    assert campsite("wildlife", seat(wildlife=1)).hike("forest").options("camp at") == {"Water for Wildlife"}


def test_ruling_11_wildlife_may_be_spent_while_its_token_is_held():
    table = trail(seat(forest=2, wildlife=1), parks=["congaree"]).hike("end", "visit Congaree")
    assert table.copy().play(AS_PRINTED).ann.holds == {"wildlife": 1}
    assert table.play("pay 1 wildlife in place of forest").ann.holds == {"forest": 1}


def test_ruling_12_old_water_goes_first_and_discards_come_last_and_stop_at_twelve():
    table = trail(seat(canteens=["sun"], water=1), seat("forest"), weather={"river": "water"}).hike("river", NO_FILL)
    assert table.play("fill the Sun canteen").ann.holds == {"forest": 1, "sun": 2}
    table = trail(seat(canteens=["sun"], forest=11, wildlife=1)).hike("ocean", "fill the Sun canteen")
    assert table.options("discard 1") == {"forest", "sun", "water", "wildlife"}
    table.play("discard 1 forest", "discard 1 wildlife", "discard 1 forest")
    assert (table.ann.holds, table.mover) == ({"forest": 9, "sun": 2, "water": 1}, BEN)


def test_ruling_13_an_action_counts_on_weather_park_tokens_and_the_bonus_but_no_canteen():
    assert "lodge" in trail(weather={"lodge": "sun"}).stops()
    assert "visit Dry Tortugas" in trail(seat(water=3), parks=["dry-tortugas"], park_tokens=[1]).hike("end").moves
    assert "buy Flashlight" in trail(gear=["flashlight"]).hike("end").moves
    # With no park left, the Lookout can only sell a Tent, and the third sun for it would be the canteen's.
    no_parks = {"parks": NO_CARDS, "decks": {"parks": []}, "gear": ["tent"]}
    assert "lookout" in trail(seat(sun=2), weather={"lookout": "sun"}, **no_parks).stops()
    assert "lookout" not in trail(seat(canteens=["sun"], sun=2), weather={"lookout": "water"}, **no_parks).stops()


def test_ruling_14_other_gains_give_what_the_supply_has():
    table = trail(seat(canteens=["sun"]), supply={"sun": 1}).hike("ocean", "fill the Sun canteen")
    assert table.ann.holds == {"sun": 1, "water": 1}
    assert trail(season="growth", supply={"sun": 0}).hike("forest").ann.holds == {"forest": 1}
    table = night(seat(forest=2, sun=1), parks=["hot-springs"], supply={"water": 1})
    assert table.hike("end", "visit Hot Springs", "gain 2 water").ann.holds == {"water": 1}
    table = campsite("bulk", seat(mountain=1), supply={"sun": 3})
    assert table.hike("forest", "camp at Mountain for Sun").ann.holds == {"sun": 3}


def test_ruling_15_photos_run_out_and_the_limit_counts_only_tokens_held():
    table = trail(seat(sun=2), seat(sun=2), supply={"photos": 1}).hike("vista", "take a photo").hike("vista")
    assert (table.ann.photos, table.ben.photos, table.story[-1]) == (1, 0, "draw a canteen")
    assert trail(seat(sun=11, photos=3, full=["sun"])).hike("forest").mover == BEN
    assert trail(seat(sun=11, wildlife=1)).hike("forest").asks == "discard"


@pytest.mark.parametrize(("players", "sites"), [(2, 6), (3, 6), (4, 7), (5, 7)])
def test_ruling_16_hikers_go_forward_on_a_trail_that_grows(players, sites):
    ann = seat(("vista", "end"), campfire=False)
    assert trail(ann, seat("end"), players=players).stops("vista") == ["waterfall", "lookout", "end"]
    table = Table(players)
    assert [len(table.next_season().sites) for _ in range(4)] == [sites, sites + 1, sites + 2, sites + 3]


def test_ruling_17_the_trail_end_relights_the_campfire():
    assert all(player.campfire for player in Table().begin().players)
    table = trail(seat(), seat(("forest", "mountain")), players=2).hike("forest").hike("valley", start="forest")
    assert not table.ann.campfire
    assert table.hike("end", BLIND, start="forest").ann.campfire
    assert not table.hike("ocean", start="valley").hike("mountain").ann.campfire


def test_ruling_18_only_the_last_hiker_of_all_must_finish():
    assert trail(seat("end"), home(), home()).stops() == ["end"]
    assert "forest" in trail(seat("end"), seat("end"), home()).stops()
    table = trail(seat(), home(), home()).hike("forest").hike("mountain").hike("end", BLIND, start="mountain")
    assert table.moves == ["hike from Forest (1) to the trail end"]


def test_ruling_19_weather_then_the_site_then_gear():
    table = trail(seat(gear=["wide-angle-lens-forest"]), weather={"forest": "sun"}).hike("forest")
    assert (table.ann.holds, table.moves[0]) == ({"forest": 1, "sun": 1}, "take a photo")
    assert trail(seat(gear=["binoculars-forest"]), weather={"forest": "sun"}).hike("forest").ann.holds == {"sun": 1}


def test_ruling_20_tokens_that_nobody_took_go_back():
    table = trail(seat("end"), home(), home(), weather={"ocean": "sun", "vista": "water"}, park_tokens=[1, 1, 1])
    table.will_draw("seasons", "wind").hike("end", BLIND)
    laid = table.weather
    assert (table.season, table.park_tokens) == (2, [0, 0, 0])
    assert (table.supply["sun"], table.supply["water"]) == (30 - laid.count("sun"), 30 - laid.count("water"))


@pytest.mark.parametrize(("players", "bonuses"), [(2, 1), (3, 1), (4, 2), (5, 2)])
def test_ruling_21_the_first_to_reserve_and_the_first_to_buy_are_rewarded(players, bonuses):
    table = trail(players=players, mover=BEN)
    for _ in range(players):
        assert table.hike("end", BLIND).first == BEN
    table = trail(*[seat(sun=4)] * players, players=players, gear=["journal-forest"] * 3)
    for buyer, player in enumerate(table.players[:3]):
        table.hike("end", "buy Journal (forest)")
        assert player.holds == {"sun": 4 - 3 + (buyer < bonuses)}


def test_ruling_22_the_lookout_gives_neither_reward_and_reserves_have_no_limit():
    table = trail(seat(reserved=["zion", "acadia", "arches", "denali"]), first=BEN).hike("lookout", BLIND)
    assert (table.first, len(table.ann.reserved)) == (BEN, 5)
    table = trail(seat(sun=1), seat(), gear=["flashlight", "trail-map-sun"]).hike("lookout", "buy Flashlight")
    assert (table.ann.holds, table.hike("end", "buy Trail Map (sun)").ben.gear) == ({}, ["trail-map-sun"])
    table = trail(seat("end", forest=2), home(), home(), parks=["congaree"], first=BEN).hike("end", "visit Congaree")
    assert (table.season, table.first, table.mover) == (2, BEN, BEN)


def test_ruling_23_the_trail_end_action_is_compulsory_where_there_is_one():
    assert {move.split()[0] for move in trail().hike("end").moves} == {"reserve"}
    no_parks = {"parks": NO_CARDS, "decks": {"parks": []}, "gear": ["flashlight"]}
    assert trail(**no_parks).hike("end").ann.gear == ["flashlight"]
    table = trail(supply={"sun": 0}, **no_parks).hike("end")
    assert (table.ann.holds, table.ann.at, table.mover) == ({}, ["trailhead", "end"], BEN)


def test_ruling_24_the_river_copies_ones_own_hiker_without_its_gear():
    table = trail(seat("valley", gear=["binoculars-valley", "wide-angle-lens-valley"], water=1)).hike("river")
    assert (table.ann.holds, table.mover) == ({"sun": 2}, BEN)


def test_ruling_25_what_the_river_cannot_copy():
    assert "river" not in trail(seat(water=2), seat("river")).stops()
    assert "river" not in trail(seat("forest", water=1)).stops("forest")
    assert "river" in trail(seat("forest", water=1), seat("forest")).stops("forest")
    table = trail(seat(water=1), seat("forest"), weather={"forest": "sun"}).hike("river")
    assert (table.ann.holds, table.weather[0]) == ({"forest": 1}, "sun")
    assert "river" not in trail(seat(water=1), seat("lodge")).stops()
    assert trail(seat(water=1), seat("ocean"), supply={"water": 1}).hike("river").ann.holds == {"water": 2}


def test_ruling_26_the_river_takes_the_camera_but_no_tent():
    table = trail(seat(water=3), seat("vista")).hike("river", "take a photo")
    assert (table.ann.holds, table.ann.photos, table.camera) == ({}, 1, ANN)
    table = campsite("canteen", seat(water=1), seat("forest")).hike("river")
    assert (table.ann.holds, table.tents, table.mover) == ({"forest": 1}, [1], BEN)


def test_ruling_27_each_new_water_fills_one_canteen_in_any_order():
    table = trail(seat(canteens=["forest", "mountain", "sun"], water=2)).hike("ocean")
    assert table.options("fill the") == {"Forest canteen", "Mountain canteen", "Sun canteen"}
    table.play("fill the Sun canteen", "fill the Forest canteen")
    assert (table.ann.holds, table.mover) == ({"forest": 1, "sun": 2, "water": 2}, BEN)
    table = trail(seat(canteens=["sun"]), park_tokens=[1]).hike("end", "reserve Yellowstone", "fill the Sun canteen")
    assert table.ann.holds == {"sun": 2}


def test_ruling_28_fills_come_before_or_after_everything_and_never_rule_out_the_site():
    table = trail(seat(canteens=["sun"]), weather={"vista": "water"}).hike("vista", "fill the Sun canteen")
    assert table.play("take a photo").ann.photos == 1
    table = trail(seat(canteens=["sun"], gear=["wide-angle-lens-ocean"])).hike("ocean")
    assert table.moves == ["take a photo", "take no photo"]
    assert "fill the Sun canteen" in table.play("take no photo").moves
    table = trail(seat(canteens=["sun"]), seat("forest"), weather={"river": "water"}).hike("river")
    assert (table.ann.holds, table.ann.full) == ({"forest": 1}, [])
    table = trail(seat(canteens=["sun"]), weather={"valley": "water"}, supply={"sun": 3}).hike("valley")
    assert table.play("fill the Sun canteen").ann.holds == {"sun": 2 + 1}
    table = trail(seat(canteens=["exchange"], water=1), seat("forest"), weather={"river": "water"})
    assert "make no exchange" in table.hike("river", "fill the Exchange canteen").story  # the River needs the water
    table = trail(seat(canteens=["wildlife-or-reserve"], sun=1), weather={"lodge": "water"})
    assert table.hike("lodge", "fill the Wildlife or Reserve canteen").options("trade") == set()


def test_ruling_29_a_canteen_can_be_filled_to_no_effect():
    ann = trail(seat(canteens=["forest"]), supply={"forest": 0}).hike("ocean", "fill the Forest canteen").ann
    assert (ann.holds, ann.full) == ({"water": 1}, ["forest"])
    table = trail(seat(canteens=["exchange", "wildlife-or-reserve"], sun=1)).hike("ocean")
    table.play("fill the Exchange canteen", "make no exchange", CANTEEN_TRADE[0], "neither trade nor reserve")
    assert (table.ann.holds, table.ann.reserved, table.mover) == ({"sun": 1}, [], BEN)


def test_ruling_30_a_bonus_pays_once_and_its_water_fills_a_canteen():
    table = trail(seat(canteens=["forest", "sun"]), season="reefs").hike("forest", "fill the Forest canteen")
    assert (table.ann.holds, table.mover) == ({"forest": 2}, BEN)


def test_ruling_30_a_bonus_that_the_supply_could_not_give_is_still_to_come():
    table = trail(seat(mountain=1, sun=1), season="growth", supply={"sun": 0})
    table.hike("lodge", "exchange 1 mountain for 1 forest", "exchange 1 sun for 1 forest")
    assert table.ann.holds == {"forest": 2, "sun": 1}


def test_ruling_31_no_bonus_for_the_first_canteen_or_wildlife_and_a_discount_for_every_purchase():
    assert [player.holds for player in Table().will_draw("seasons", "waves").begin().players] == [{}] * 3
    table = trail(seat(gear=["binoculars-forest"]), season="growth")
    assert table.hike("forest", "gain 1 wildlife with Binoculars (forest)").ann.holds == {"wildlife": 1}
    table = trail(seat(gear=["park-pass"], forest=1, sun=4), season="starlight", parks=["saguaro", "gateway-arch"])
    assert table.hike("end", "visit Saguaro", "visit Gateway Arch").ann.visited == ["gateway-arch", "saguaro"]


def test_ruling_32_discounts_come_off_the_icons_before_substitutes():
    ann = seat(gear=["journal-forest", "compass-sun", "sunscreen-forest"], sun=3, water=1)
    table = trail(ann, season="starlight", parks=["acadia"]).hike("end", "visit Acadia")
    assert table.ann.holds == {"sun": 2}


def test_ruling_33_one_substitute_serves_for_all_and_no_discount_touches_any_icons():
    table = trail(seat(gear=["sunscreen-forest"], sun=4), parks=["sequoia"]).hike("end", "visit Sequoia")
    assert table.ann.holds == {}
    table = night(seat(gear=["compass-sun", "compass-water"], sun=4), season="starlight", parks=["white-sands"])
    assert table.hike("end", "visit White Sands").ann.holds == {"sun": 1}
    table = trail(seat(gear=["flashlight"], sun=2), season="wind", gear=["tent", "trail-map-sun"]).hike("lookout")
    assert table.copy().play("buy Tent").ann.holds == {"sun": 1}
    assert table.play("buy Trail Map (sun)").ann.holds == {"sun": 2}


def test_ruling_34_gear_may_be_doubled_and_one_swap_goes_with_a_bottle_and_a_lens():
    table = trail(seat(gear=["trail-map-sun"], sun=1), gear=["trail-map-sun"]).hike("lookout", "buy Trail Map (sun)")
    assert table.ann.gear == ["trail-map-sun"] * 2
    gear = [f"{card}-forest" for card in ("binoculars", "sleeping-bag", "water-bottle", "wide-angle-lens")]
    table = trail(seat(gear=gear, canteens=["sun"])).hike("forest", "gain 3 sun with Sleeping Bag (forest)")
    table.play("fill the Sun canteen for free", "take a photo")
    assert (table.ann.holds, table.ann.photos, table.mover) == ({"sun": 3 + 2 - 2}, 1, BEN)


def test_ruling_35_a_whole_swap_opens_a_site_and_new_gear_works_at_once():
    ann = seat(gear=["sleeping-bag-forest"])
    assert trail(ann, supply={"forest": 0, "sun": 3}).hike("forest").ann.holds == {"sun": 3}
    assert "forest" not in trail(ann, supply={"forest": 0, "sun": 2}).stops()
    assert trail(ann, supply={"sun": 2}).hike("forest").ann.holds == {"forest": 1}
    table = campsite("cards", seat(years=["canoer"]), gear=["water-bottle-forest"]).will_draw("canteens", "sun")
    table.hike("forest", "camp at Swap a Card", "take Water Bottle (forest)", "fill the Sun canteen for free")
    assert table.ann.holds == {"sun": 2}


def test_ruling_36_a_water_bottle_acts_before_a_lens():
    table = trail(seat(gear=["water-bottle-forest", "wide-angle-lens-forest"], canteens=["mountain"]))
    ann = table.hike("forest", "fill the Mountain canteen for free", "take a photo").ann
    assert (ann.holds, ann.photos) == ({}, 1)


def test_ruling_37_a_visit_runs_token_payment_refill_instant_park_pass():
    table = night(
        seat(forest=6, mountain=3), parks=["crater-lake", "mammoth-cave"], park_tokens=[1], gear=["park-pass"]
    )
    table.will_draw("parks", "redwood-gear").hike("end", "visit Crater Lake", "visit Redwood (Gear)")
    table.play("pay 1 forest", "pay 1 forest", "pay 1 forest")
    assert table.play("take Park Pass", "visit Mammoth Cave").ann.holds == {}


def test_ruling_38_the_camera_cheapens_a_lens_and_free_gear_has_its_instant():
    table = trail(seat(gear=["wide-angle-lens-valley"]), camera=ANN).hike("valley", "take a photo")
    assert (table.ann.holds, table.ann.photos) == ({"sun": 1}, 1)
    table = night(seat(forest=5), parks=["redwood-gear"], gear=["water-bottle-ocean"])
    assert len(table.hike("end", "visit Redwood (Gear)", "take Water Bottle (ocean)").ann.canteens) == 1


@pytest.mark.parametrize("place", ["end", "lookout"])
def test_ruling_39_a_park_pass_gives_one_more_paid_visit_in_a_turn(place):
    table = trail(seat(gear=["park-pass"], forest=3, mountain=3), parks=["congaree", "mammoth-cave", "shenandoah"])
    table.hike(place, "visit Congaree", "visit Mammoth Cave")
    assert (table.ann.holds, table.mover) == ({"forest": 1, "mountain": 1}, BEN)


def test_ruling_40_the_tent_is_a_whole_turn_with_gear_but_no_weather_or_camping():
    ann = seat("forest", gear=["binoculars-forest", "tent"])
    table = campsite("canteen", ann, weather={"forest": "sun"}).play("use Forest (1) again")
    table.play("gain 1 wildlife with Binoculars (forest)")
    assert (table.ann.holds, table.weather[0], table.tents, table.mover) == ({"wildlife": 1}, "sun", [1], BEN)
    assert trail(seat(("forest", "end"), gear=["tent"]), home(), home()).options("use") == set()


@pytest.mark.parametrize(("players", "back"), [(2, [4, 2, 0]), (3, [4, 2, 0]), (4, [4, 3, 2, 0]), (5, [4, 3, 2, 0])])
def test_ruling_41_where_tents_start_and_which_campsites_are_used(players, back):
    table = Table(players, variants=NIGHTFALL)
    for _ in range(4):
        assert table.next_season().tents == [len(table.sites) - steps for steps in back]
    fixed, seen = {"board", "five-player"} if players == 5 else {"board"}, set()
    for deal in range(12):
        tiles = set(Table(players, variants=NIGHTFALL, deal=deal).tiles)
        assert (fixed <= tiles, len(tiles - fixed)) == (True, 3)
        seen |= tiles - fixed
    assert seen == {"bulk", "photo", "wildlife", "canteen", "cards"}


@pytest.mark.parametrize(("players", "board_takes_two"), [(3, False), (5, True)])
def test_ruling_42_a_tile_takes_one_tent_and_the_board_one_or_two(players, board_takes_two):
    seats = [seat(mountain=1, sun=3)] * 3
    table = campsite("bulk", *seats, players=players, tents=["forest", "mountain", "valley"])
    table.hike("forest", "camp at Mountain for Sun").hike("mountain", "camp at Year Cards")
    table.play_until(lambda table: table.mover == CAT).hike("valley")
    assert table.options("camp at") == ({"Year Cards"} if board_takes_two else set())


def test_ruling_43_tents_and_weather_stay_and_camping_is_enough_to_stop():
    table = campsite("bulk", seat(), seat(mountain=1)).hike("forest")
    assert not table.hike("forest", "camp at Mountain for Sun").ben.campfire
    table = campsite("bulk", seat(mountain=1), weather={"forest": "water"}).hike("forest", "camp at Mountain for Sun")
    assert table.hike("forest").ben.holds == {"forest": 1, "water": 1}
    assert campsite("bulk", seat(mountain=1), supply={"forest": 0}).hike("forest").ann.holds == {"sun": 5}
    assert "forest" not in campsite("bulk", seat(mountain=1, campfire=False), seat("forest")).stops()


def test_ruling_44_a_camper_has_its_bottle_and_lens_but_no_swap():
    gear = ["binoculars-forest", "water-bottle-forest", "wide-angle-lens-forest"]
    table = campsite("bulk", seat(gear=gear, canteens=["sun"], mountain=1))
    table.hike("forest", "camp at Mountain for Sun", "fill the Sun canteen for free", "take a photo")
    assert (table.ann.holds, table.ann.photos, table.mover) == ({"sun": 5 + 2 - 2}, 1, BEN)


def test_ruling_45_the_camping_instant_takes_a_space_but_no_tent_and_photos_leave_the_camera():
    ann, ben = seat(reserved=["pinnacles"], wildlife=6), seat(reserved=["voyageurs"], wildlife=6)
    table = campsite("photo", ann, ben).hike("end", "visit Pinnacles", "camp at Forest for Photo")
    assert (table.ann.photos, table.camera, table.tents) == (1, CAT, [1])
    assert table.hike("end", "visit Voyageurs").mover == CAT
    table = night(seat(sun=7), parks=["wind-cave"]).hike("end", "visit Wind Cave", "take a photo")
    assert (table.ann.photos, table.camera) == (1, CAT)


def test_ruling_46_only_the_new_water_refills_and_the_only_year_card_can_go():
    table = campsite("canteen", seat(full=["forest", "sun"]), number=3)
    table.hike("forest", "camp at Empty Canteens", "fill the Sun canteen")
    assert (table.ann.holds, table.mover) == ({"sun": 2, "water": 2}, BEN)
    ann = (
        campsite("cards", seat(years=["canoer"]), gear=["tent"]).hike("forest", "camp at Swap a Card", "take Tent").ann
    )
    assert (ann.years, ann.gear) == ([], ["tent"])


def test_ruling_47_a_campsite_needs_its_full_price_and_some_reward():
    def open_to(tile, ann, **setting):
        return campsite(tile, ann, **setting).hike("forest").options("camp at")

    assert open_to("bulk", seat(forest=1, gear=["journal-mountain"])) == set()
    assert open_to("bulk", seat(mountain=1), supply={"sun": 0}) == set()
    assert open_to("bulk", seat(mountain=1), supply={"sun": 1}) == {"Mountain for Sun"}
    assert open_to("photo", seat(forest=1), supply={"photos": 0}) == set()
    assert open_to("canteen", seat(), supply={"water": 0}) == {"Canteen and Water"}
    assert open_to("canteen", seat(), supply={"water": 0}, decks={"canteens": []}) == set()
    assert open_to("cards", seat(sun=1, gear=["flashlight"]), number=2, season="wind") == set()


def test_ruling_48_cards_go_under_first_and_only_a_refresh_can_be_declined():
    gear = {"gear": ["tent", "flashlight", "park-pass"], "decks": {"gear": ["compass-sun"]}}
    table = campsite("cards", seat(sun=2), number=2, **gear).hike("forest", "camp at Fresh Gear", "take no gear")
    assert (table.gear, table.under("gear"), table.ann.gear) == (
        ["compass-sun", "tent", "flashlight"],
        ["park-pass"],
        [],
    )
    table = campsite("cards", seat(years=["canoer"]), decks={"years": []}).hike("forest", "camp at Swap a Card")
    assert "take no gear" not in table.moves
    assert table.play("take the top Year card").ann.years == ["canoer"]


def test_ruling_49_wild_love_doubles_wildlife_for_any_icons_and_photos_only():
    def visits(**tokens):
        parks = ["canyonlands", "zion-nightfall", "congaree"]
        return trail(seat(**tokens), parks=parks, variants=WILD_LOVE).hike("end").options("visit")

    assert visits(mountain=1, wildlife=2) == {"Canyonlands", "Congaree"}
    assert visits(mountain=2, wildlife=2) == {"Canyonlands", "Zion (Nightfall)", "Congaree"}
    assert visits(mountain=2, wildlife=1) == set()
    assert trail(seat(wildlife=1), variants=WILD_LOVE).hike("vista", "take a photo").ann.photos == 1
    assert trail(seat(wildlife=2), variants=WILD_LOVE).hike("lookout").options("buy") == set()
    assert campsite("board", seat(wildlife=2), variants=WILD_LOVE).hike("forest").options("camp") == set()


def test_ruling_50_park_instants_chain_and_never_take_the_first_player_token():
    table = night(seat(forest=2, mountain=2, sun=1, water=1), parks=["crater-lake", "grand-teton", "zion"], first=BEN)
    table.hike("end", "visit Crater Lake", "visit Grand Teton", "reserve Zion")
    assert (table.ann.visited, table.ann.reserved, table.first) == (["crater-lake", "grand-teton"], ["zion"], BEN)


def test_ruling_51_the_gear_instant_takes_a_face_up_card_or_the_top_one():
    table = night(seat(forest=5), parks=["redwood-gear"], gear=["tent", "flashlight", "park-pass"])
    table.will_draw("gear", "compass-sun").hike("end", "visit Redwood (Gear)")
    assert table.options("take") == {"Tent", "Flashlight", "Park Pass", "the top gear of the deck", "no gear"}
    assert table.play("take the top gear of the deck").ann.gear == ["compass-sun"]


def test_ruling_52_an_empty_slot_stays_empty_until_the_gear_is_refreshed():
    table = trail(parks=["zion", "acadia", "arches"], decks={"parks": []}).hike("end")
    assert table.options("reserve") == {"Zion", "Acadia", "Arches"}
    assert table.play("reserve Acadia").parks == ["zion", None, "arches"]
    setting = {"gear": ["tent", None, "park-pass"], "decks": {"gear": []}}
    table = campsite("cards", seat(gear=["flashlight"]), seat(sun=2), **setting)
    table.hike("forest", "camp at Swap a Card", "take the top Year card")
    assert (table.gear, table.under("gear")) == (["tent", None, "park-pass"], ["flashlight"])
    table.next_season().play_until(lambda table: table.mover == BEN)
    table.hike(next(site for site in table.stops() if table.places.index(site) in table.tents), "camp at Fresh Gear")
    assert table.gear == ["flashlight", "tent", "park-pass"]


def test_ruling_53_cards_put_under_come_round_and_one_year_card_opens_the_campsite():
    ann, ben = seat(sun=3, years=["canoer"]), seat(sun=3, years=["climber"])
    table = campsite("board", ann, ben, players=4, tents=["forest", "valley"], decks={"years": ["voyager"]})
    table.hike("forest", "camp at Year Cards", "put back Canoer").hike("valley", "camp at Year Cards")
    assert (table.ann.years, table.options("put back")) == (["voyager"], {"Canoer", "Climber"})
    assert campsite("board", ann, decks={"years": []}).hike("forest").options("camp") == set()


def test_ruling_54_only_wildlife_pays_for_wildlife_and_it_is_no_icon():
    def at_the_end(ann, **setting):  # Congaree then costs two forest and a wildlife
        return trail(ann, parks=["congaree"], edits={"parks.congaree.wildlife": 1}, **setting).hike("end")

    gear = ["journal-forest", "sunscreen-forest"]
    assert at_the_end(seat(forest=4, mountain=2, sun=3, water=2, gear=gear)).options("visit") == set()
    assert at_the_end(seat(forest=1, wildlife=1)).options("visit") == set()
    table = at_the_end(seat(forest=1, wildlife=3)).play("visit Congaree", AS_PRINTED)
    assert (table.ann.visited, table.ann.holds, table.supply["wildlife"]) == (["congaree"], {"wildlife": 1}, 11)
    assert list(table.ann.record.park_totals.icons) == [2, 0, 0, 0]
    assert (table.state.history.acquisitions[table.state.history.count - 1].price) == 3


def test_ruling_55_the_canteen_instant_is_optional_and_sets_off_waves():
    def visited(**setting):
        edits = {"parks.congaree.instant": "canteen"}
        return trail(seat(forest=2), parks=["congaree"], edits=edits, **setting).hike("end", "visit Congaree")

    assert visited().moves == ["draw a canteen", "draw no canteen"]
    assert visited().play("draw no canteen").ann.canteens == []
    table = visited(season="waves").will_draw("canteens", "forest").play("draw a canteen")
    assert (table.ann.canteens, table.ann.holds) == (["forest"], {"water": 1})
    assert table.play("fill the Forest canteen").ann.holds == {"forest": 1}
    assert visited(decks={"canteens": []}).asks == "hike"
