"""The log rows, against built positions and against each other, and the tables made from them."""

from collections import Counter
from pathlib import Path

import polars as pl
import pytest

from analysis.format import logs as logs_module
from analysis.format.run import Run
from analysis.topics import analyze
from sim.games.parks.game import GAME
from tests.games.parks.table import AS_PRINTED, BLIND, NIGHTFALL, Table, campsite, game_end, seat, trail
from tests.support import PARKS, logged, machine_code, plan_for, play, sim


def log_of(table):
    log = GAME.log_type()
    machine_code(GAME.export)(table.state, table.tables, log)
    return GAME.flush_log(table.components, log)


def cards(table, kind, *columns):
    return log_of(table)["cards"].filter(kind=kind).select("card", *columns).rows()


def test_a_visit_is_logged_with_its_season_price_and_points():
    table = trail(seat(gear=["journal-forest"], forest=1, sun=1, water=1), parks=["acadia"], number=3)
    table.hike("end", "visit Acadia")
    assert cards(table, "park", "seat", "round", "how", "price", "points") == [("acadia", 0, 3, "face_up", 3, 3)]


def test_a_reserved_park_becomes_a_visited_one():
    table = trail(seat(forest=2), seat(), players=2, parks=["congaree"]).hike("end", "reserve Congaree")
    table.will_draw("parks", "zion").hike("end", BLIND)
    assert cards(table, "reserved", "how") == [("congaree", "reserved_face_up"), ("zion", "reserved_blind")]
    table.hike("end", "visit Congaree")
    assert cards(table, "reserved", "price", "points") == [("zion", None, None)]
    assert cards(table, "park", "how", "price") == [("congaree", "reserved_face_up", 2)]


def test_gear_is_logged_as_bought_free_or_given_up():
    table = trail(seat(sun=2, wildlife=1), gear=["tent"]).hike("end", "buy Tent", AS_PRINTED)
    assert cards(table, "gear", "how", "price", "kept") == [("tent", "bought", 3, True)]
    table = campsite("cards", seat(gear=["flashlight"]), gear=["tent"])
    table.hike("forest", "camp at Swap a Card", "take Tent")
    assert cards(table, "gear", "how", "price", "kept") == [
        ("flashlight", "dealt", None, False),
        ("tent", "free", None, True),
    ]


def test_a_canteen_counts_its_fills():
    table = trail(seat(canteens=["forest", "sun"])).hike("ocean", "fill the Sun canteen", "fill no canteen")
    assert cards(table, "canteen", "fills") == [("forest", 0), ("sun", 1)]


def test_of_two_equal_year_cards_one_scores():
    table = game_end(seat(years=["preserver", "preserver", "voyager"], wildlife=3), variants=NIGHTFALL)
    assert cards(table, "year", "points", "met") == [
        ("preserver", 3, True),
        ("preserver", 0, False),
        ("voyager", 0, False),
    ]


def test_a_player_row_gives_the_parts_of_the_score_and_what_is_held():
    ann = seat(visited=["acadia", "zion"], years=["preserver"], photos=4, forest=1, mountain=2, sun=3, wildlife=5)
    row = log_of(game_end(ann, variants=NIGHTFALL))["players"].drop("halfway_score", "round_scores").row(0, named=True)
    points = {"points_parks": 7, "points_years": 5, "points_photos": 4, "points_first": 1}
    assert row == points | {"forest": 1, "mountain": 2, "sun": 3, "water": 0, "wildlife": 5, "parks": 2, "photos": 4}


def test_the_halfway_score_is_the_score_after_the_second_season():
    table = trail(
        seat(visited=["acadia"], reserved=["congaree"], photos=2, forest=2), players=2, number=2
    ).next_season()
    table.hike("end", "visit Congaree").play_out()
    assert log_of(table)["players"]["halfway_score"].to_list() == [3 + 2 + 1, 0]


def test_the_game_row_lists_seasons_sites_campsites_and_what_was_shown():
    table, seasons, trails = Table(5, variants=NIGHTFALL), [], []
    opening = table.parks + table.gear
    for _ in range(4):
        seasons.append(table.next_season().season_card)
        trails.append(set(table.sites))
    row = log_of(table.play_out())["games"].row(0, named=True)
    assert row["seasons"] == seasons
    assert [{site} for site in row["advanced_sites"][1:]] == [trails[n] - trails[n - 1] for n in (1, 2, 3)]
    sides = [
        side["id"] for tile in table.tiles for side in GAME.printed_tables.read("campsites") if side["tile"] == tile
    ]
    assert (row["campsites"], len(sides)) == (sides, 1 + 2 * 4)
    assert row["shown"] == opening  # every hiker reserved from the deck


def test_all_that_was_shown_was_taken_or_is_still_face_up():
    logs = play(plan_for(["random"] * 4, "parks", games=50))
    taken = logs["cards"].filter(pl.col("how").is_in(["face_up", "reserved_face_up", "bought"]))
    for game, shown in logs["games"].select("game", "shown").rows():
        left = Counter(shown)
        left.subtract(taken.filter(game=game)["card"])
        assert (min(left.values()), left.total()) == (0, 3 + 3)


def test_the_share_bought_when_shown_is_purchases_over_showings(monkeypatch):
    monkeypatch.setattr(logs_module, "BATCH_GAMES", 10)
    line_up = 'players=["heuristic", "random", "random"]'
    sim("batch", PARKS, "--set", "variants=nightfall", "--set", line_up, "--games", 90, "--no-report", "--out", "run")
    table = analyze(Run(Path("run")), ["cards"])["cards"]
    assert dict(table.filter(strategy="random")["kind"].value_counts().rows()) == {
        "park": 72,
        "reserved": 72,
        "gear": 30,
        "canteen": 5,
        "year": 15,
    }
    shown = Counter(card for cards in logged("run", "games")["shown"] for card in cards)
    rows = logged("run", "cards").join(logged("run", "players"), on=["game", "seat"])
    for strategy, card in (("random", "journal-forest"), ("heuristic", "trail-map-sun")):
        bought = rows.filter(strategy=strategy, card=card, how="bought").height
        row = table.filter(strategy=strategy, card=card).row(0, named=True)
        assert (row["times_shown"], row["taken_when_shown"]) == (shown[card], pytest.approx(bought / shown[card]))
        assert row["taken_when_shown_low"] < bought / shown[card] < row["taken_when_shown_high"]
    assert table.filter(kind="reserved")["times_shown"].null_count() == 2 * 72


@pytest.mark.parametrize("edit", ["rules.gear_shown=0", "rules.years_dealt=0", "rules.hikers=2"])
def test_one_game_gives_a_report_even_with_a_kind_of_card_never_taken(edit):
    assert sim("batch", PARKS, "--players", 2, "--games", 1, "--set", edit, "--out", "run").exit_code == 0
    assert "Bought when shown" in Path("run/report.html").read_text(encoding="utf-8")


PAY = ("tokens", "wildlife", "points", "cards")


def pay_of_gear(table):
    """The uses of each gear card, and the tokens, wildlife, points and cards that they paid."""
    return {card: pay for card, *pay in cards(table, "gear", "uses", *(f"gained_{name}" for name in PAY))}


def pay_of_place(table, kind, place):
    games, index = log_of(table)["games"], list(table.components.cells[f"{kind}s"]).index(place)
    return [games[f"{kind}_{name}"][0][index] for name in ("uses", *PAY)]


def test_discounts_are_credited_with_no_more_than_the_price():
    gear = ["trail-map-sun", "compass-sun", "journal-mountain", "flashlight"]
    table = trail(seat(gear=gear, forest=2, water=2), parks=["american-samoa"]).hike("end", "visit American Samoa")
    unused = [0, 0, 0, 0, 0]
    saved = {"trail-map-sun": [1, 1, 0, 0, 0], "compass-sun": [1, 1, 0, 0, 0]}  # of the 2 sun in its price
    assert pay_of_gear(table) == saved | {"journal-mountain": unused, "flashlight": unused}


def test_the_flashlight_is_credited_with_the_sun_that_it_saves():
    table = trail(seat(gear=["flashlight"], sun=2), gear=["tent"]).hike("lookout", "buy Tent")
    assert pay_of_gear(table)["flashlight"] == [1, 1, 0, 0, 0]
    assert pay_of_place(table, "site", "lookout") == [1, -2, 0, 0, 1]


def test_what_gear_adds_at_a_site_is_not_the_sites_pay():
    table = trail(seat(gear=["wide-angle-lens-valley"], wildlife=2)).hike("valley")
    table.play("take a photo", "pay 1 wildlife", "pay 1 wildlife")
    assert pay_of_gear(table) == {"wide-angle-lens-valley": [1, 0, -2, 1, 0]}
    assert pay_of_place(table, "site", "valley") == [1, 2, 0, 0, 0]


def test_the_park_pass_pays_the_second_visit_alone():
    table = trail(seat(gear=["park-pass"], forest=2, mountain=2), parks=["congaree", "mammoth-cave"])
    table.hike("end", "visit Congaree", "visit Mammoth Cave")
    assert pay_of_gear(table) == {"park-pass": [1, -2, 0, 2, 1]}


def test_the_tent_pays_the_site_that_it_uses_again():
    table = trail(seat("valley", gear=["tent"])).play("use Valley (3) again")
    assert pay_of_gear(table) == {"tent": [1, 2, 0, 0, 0]}


def test_a_camp_is_a_use_of_the_campsite_and_not_of_the_site():
    table = campsite("bulk", seat(mountain=1)).hike("forest", "camp at Mountain for Sun")
    assert pay_of_place(table, "campsite", "mountain-for-sun") == [1, 5 - 1, 0, 0, 0]
    assert pay_of_place(table, "site", "forest") == [0, 0, 0, 0, 0]
