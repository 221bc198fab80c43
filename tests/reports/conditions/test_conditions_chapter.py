import numpy as np
import pytest

from reports.conditions.chapter import chapter
from reports.render.svg import draw_charts
from tests.analysis.made_up import conditions, dealt, holding, table_run
from tests.support import plan_for


def chapter_of(*deals, **options):
    run = table_run(*deals, **options)
    return chapter(run, conditions(run))


def test_a_card_that_picks_the_winner_is_flagged_with_a_game_that_shows_it():
    hands = dealt(np.random.default_rng(1), 200, 4, 1)
    winners = np.where(holding(hands, "c3"), 1, 0)
    cards = {"deck": {"c3": {"name": "$x^$", "text": "It rains."}}}
    found = chapter_of({"deck": hands}, [50] * 200, winners, seats=2, condition_cards=cards)
    (verdict,), (playtest,) = found.verdicts, found.playtests
    assert (verdict.standing, "With $x^$, the 2nd player wins 100.0%" in verdict.evidence) == ("flagged", True)
    assert playtest.example == f"Game {winners.argmax()}: the 2nd player wins with 50 points"
    assert [str(row[0]) for row in found.tables[0].rows[:2]] == ["$x^$ (Deck. It rains.)", "c0 (Deck.)"]
    assert all(b">$x^$<" in svg for svg in draw_charts([found]).values())


def test_a_card_that_lifts_every_score_is_reported_and_not_flagged():
    hands = [["front", "back"] if deal % 2 else ["plain"] for deal in range(60)]
    found = chapter_of({"tiles": hands}, [50, 55] * 30, [0, 1, 2] * 20)
    assert "+5.0 (never varied) with back / front" in found.findings[0]
    assert (found.verdicts, found.playtests, len(found.tables[0].rows)) == ([], [], 2)


def test_one_game_compares_nothing():
    found = chapter_of({"deck": [["a", "b"]]}, [50], [0])
    assert (found.findings, found.tables, found.charts) == (["Deck. Too few games to compare them."], [], {})


@pytest.mark.parametrize(
    ("game", "edits", "deck", "card", "text"),
    [
        ("dogpark", {"forecasts.5.reputation": 4}, "forecasts", "5", "At Home Time, gain 4 Reputation per Toy dog."),
        ("dogpark", {}, "location_bonuses", "rerouted-3", "Puts a Block on t5, 1 Ball on a2, 1 Stick on b3."),
        ("parks", {"seasons.wind.amount": 2}, "seasons", "wind", "Gear costs 2 sun less. Weather: water, sun."),
        ("parks", {"rules.camping": True}, "campsites", "mountain-for-sun", "Pay 1 mountain for 5 sun."),
    ],
)
def test_a_run_says_what_each_card_does_as_edited(game, edits, deck, card, text):
    plan = plan_for(["random"] * 2, game, edits)
    assert plan.game.about(plan.components)["condition_cards"][deck][card]["text"] == text
