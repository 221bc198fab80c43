"""The heuristic on positions with one sensible move, and what it does over a batch."""

import re

import polars as pl
import pytest

from sim.core.contract.engine import Moves
from sim.games.parks.game import GAME
from strategies.heuristic import Ratings
from strategies.parks.evaluation import evaluate
from strategies.parks.heuristics import HEURISTICS
from strategies.parks.rate import rate
from tests.games.parks.table import ANN, AS_PRINTED, BEN, campsite, home, night, seat, trail
from tests.support import machine_code, plan_for, play


def ratings(table):
    moves, rated = Moves(), Ratings()
    machine_code(GAME.list_moves)(table.state, table.tables, moves)
    machine_code(rate)(table.state, table.tables, HEURISTICS.lookups(table.tables), moves, rated)
    return dict(zip(table.moves, rated.of, strict=False))


def choice(table):
    rated = ratings(table)
    return max(rated, key=rated.get)


@pytest.mark.parametrize(("park", "wanted"), [("sequoia", "forest"), ("denali", "mountain")])
def test_it_exchanges_toward_the_park_that_it_can_finish(park, wanted):
    ann = seat(("wildlife", "end"), reserved=[park], forest=3, mountain=3, sun=1)
    assert choice(trail(ann, number=4).hike("lodge", start="wildlife")).endswith(f"for 1 {wanted}")


def test_it_pays_with_the_tokens_that_its_next_park_does_not_need():
    for park, spare in (("dry-tortugas", "sun"), ("gateway-arch", "water")):
        ann = seat(("forest", "end"), reserved=[park], sun=4, water=4)
        table = trail(ann, number=4, sites=["forest", "vista"], camera=ANN)
        assert choice(table.hike("vista", "take a photo", start="forest")) == f"pay 1 {spare}"


def test_it_keeps_wildlife_when_the_printed_price_will_do():
    assert choice(trail(seat(forest=2, wildlife=1), parks=["congaree"]).hike("end", "visit Congaree")) == AS_PRINTED


def test_it_does_not_pass_free_sites_for_nothing():
    assert re.search(
        r"to (Forest|Mountain) ", choice(trail(seat(canteens=["sun"]), sites=["forest", "mountain", "lodge"]))
    )


def test_it_buys_a_journal_early_and_not_at_the_very_end():
    def last_hiker_takes(season):
        ann = seat(("river", "end"), sun=4)
        table = trail(ann, home(), home(), number=season, parks=["gateway-arch"], gear=["journal-forest"])
        return choice(table.hike("end", start="river"))

    assert (last_hiker_takes(1), last_hiker_takes(4)) == ("buy Journal (forest)", "visit Gateway Arch")


@pytest.mark.parametrize(("year", "park"), [("conserver", "Congaree"), ("climber", "Mammoth Cave")])
def test_its_year_card_decides_between_equal_parks(year, park):
    ann = seat(("river", "end"), years=[year], forest=2, mountain=2)
    table = night(ann, home(), home(), number=4, parks=["congaree", "mammoth-cave"])
    assert choice(table.hike("end", start="river")) == f"visit {park}"


def test_it_puts_back_a_copy_of_a_year_card():
    table = campsite("board", seat(years=["voyager"], sun=3)).will_draw("years", "voyager", "photographer")
    assert choice(table.hike("forest", "camp at Year Cards")) == "put back Voyager"


def test_it_fills_a_canteen_and_uses_the_cameras_last_photo():
    assert choice(trail(seat(canteens=["forest"])).hike("ocean")) == "fill the Forest canteen"
    table = trail(seat(("river", "end"), forest=1), home(), home(), number=4, camera=ANN)
    assert choice(table.hike("end", "reserve Yellowstone", start="river")) == "take a photo"


def test_it_takes_the_first_player_point_when_it_can_visit_nothing():
    table = trail(seat(("river", "end"), sun=3), home(), home(), number=4, first=BEN)
    assert choice(table.hike("end", start="river")).startswith("reserve")


def test_it_reads_a_park_from_its_row():
    def visits(edits):
        ann = seat(("river", "end"), forest=2, mountain=2)
        table = trail(ann, home(), home(), number=4, parks=["congaree", "mammoth-cave"], edits=edits)
        return choice(table.hike("end", start="river"))

    assert visits({"parks.congaree.points": 3}) == "visit Congaree"
    assert visits({"parks.mammoth-cave.points": 3}) == "visit Mammoth Cave"


def test_it_prefers_a_lens_whose_photo_is_free():
    def buying(edits):
        table = trail(seat(sun=2), gear=["wide-angle-lens-forest"], edits=edits).hike("end")
        return next(rating for move, rating in ratings(table).items() if "Wide Angle Lens (forest)" in move)

    assert buying({"gear.wide-angle-lens-forest.pay": "", "gear.wide-angle-lens-forest.pay_count": 0}) > buying({})


def test_an_evaluation_counts_points_in_full_and_tokens_and_gear_for_something():
    def evaluated(**things):
        table = trail(seat(**things), number=2)
        return machine_code(evaluate)(table.state, table.tables, HEURISTICS.lookups(table.tables), ANN)

    assert evaluated(visited=["acadia"], photos=2) == pytest.approx(evaluated() + 3 + 2)
    assert evaluated() < min(evaluated(forest=2), evaluated(gear=["journal-forest"]), evaluated(canteens=["forest"]))


@pytest.mark.parametrize("variants", [[], ["nightfall"]], ids=["base", "nightfall"])
def test_it_beats_random_play_and_scores_well(variants):
    rows = play(plan_for(["heuristic", *["random"] * 3], "parks", variants=variants, games=200))["players"]
    assert rows.filter(strategy="heuristic")["win"].mean() >= 0.9
    assert play(plan_for(["heuristic"] * 4, "parks", variants=variants, games=50))["players"]["score"].mean() >= 25


def test_a_batch_uses_every_site_and_campsite_and_buys_every_gear_effect():
    logs = play(plan_for(["heuristic"] * 5, "parks", variants=["nightfall"], games=200, log="moves"))
    moves = logs["moves"].with_columns(next=pl.col("kind").shift(-1))

    def missing(rows, column, found):
        return {row[column] for row in rows} - set(found)

    stops = moves.filter(pl.col("kind") == "hike", pl.col("next") != "camp")["move"].str.extract(r" to (\w+) \(")
    assert missing(GAME.printed_tables.read("sites"), "name", stops) == set()
    camps = moves.filter(kind="camp")["move"].str.strip_prefix("camp at ")
    assert missing(GAME.printed_tables.read("campsites"), "name", camps) == set()
    gear, bought = GAME.printed_tables.read("gear"), set(logs["cards"].filter(how="bought")["card"])
    assert missing(gear, "effect", [row["effect"] for row in gear if row["id"] in bought]) == set()
    assert {"site_swap", "revisit"} <= set(moves["kind"])


NEEDS_WILDLIFE = {"parks.congaree.wildlife": 1, "parks.congaree.points": 6}
"""Congaree then scores 6 for two forest and a wildlife."""


def test_it_goes_for_the_wildlife_that_its_park_asks_for():
    def first_stop(edits):
        ann = seat(("trailhead", "end"), reserved=["congaree"], forest=2, sun=1)
        return choice(trail(ann, number=4, sites=["wildlife", "lookout"], edits=edits))

    assert "to Wildlife" in first_stop(NEEDS_WILDLIFE)
    assert "to Wildlife" not in first_stop(NEEDS_WILDLIFE | {"parks.congaree.wildlife": 0})


def test_it_keeps_back_the_wildlife_that_its_park_asks_for():
    def photo_rating(wildlife):
        ann = seat(("forest", "end"), reserved=["congaree"], forest=2, mountain=1, wildlife=1)
        edits = NEEDS_WILDLIFE | {"parks.congaree.wildlife": wildlife}
        table = trail(ann, number=4, sites=["forest", "vista"], camera=ANN, edits=edits)
        rated = ratings(table.hike("vista", "take a photo", start="forest"))
        return rated["pay 1 wildlife"] - rated["pay 1 mountain"]

    assert photo_rating(1) < min(0, photo_rating(0)) - 1


def test_a_visit_costs_it_the_wildlife_in_the_price():
    def visit_rating(wildlife):
        table = trail(seat(forest=2, wildlife=1), parks=["congaree"], edits={"parks.congaree.wildlife": wildlife})
        return ratings(table.hike("end"))["visit Congaree"]

    assert visit_rating(1) < visit_rating(0)


def test_it_values_a_canteen_instant_while_there_is_time_to_fill_one():
    def extra_rating(number):
        plain, with_canteen = (
            trail(seat(("forest", "end"), forest=2), parks=["congaree"], number=number, edits=edits)
            for edits in ({}, {"parks.congaree.instant": "canteen"})
        )
        before, after = (ratings(each.hike("end", start="forest"))["visit Congaree"] for each in (plain, with_canteen))
        assert choice(with_canteen.play("visit Congaree")) == "draw a canteen"
        return after - before

    assert extra_rating(1) > extra_rating(3) > extra_rating(4) == pytest.approx(0)
