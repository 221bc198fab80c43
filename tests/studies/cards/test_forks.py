"""The fork itself: what is put in, and that nothing else changes."""

from dataclasses import replace

import numpy as np
import polars as pl
import pytest

from analysis.format.cards import NONE_ARM, OTHER_ACTION_ARM
from sim.core.components import ExtraCard
from sim.core.datatypes.deck import Deck, gather, take_out
from sim.games.parks.model.card_sets import add_card
from sim.games.parks.model.state import Player
from sim.games.parks.rules.scoring import is_second_copy
from sim.run.loops.forks import UNCHANGED
from sim.studies.cards import trial as trials
from sim.studies.cards.arms import Design
from tests.studies.cards.forks import forks_of, trial_for
from tests.support import plan_for, play

NIGHTFALL = {"game": "parks", "variants": ["nightfall"]}
KINDS = {"dog": {}, "objective": {}, "year": NIGHTFALL, "park": NIGHTFALL, "gear": NIGHTFALL, "canteen": NIGHTFALL}


def with_arms(trial, *arms):
    return replace(trial, design=Design(arms, arms))


def results(forks, arm):
    return forks.filter(arm=arm).select("deal", "score", "lead", "win")


@pytest.mark.parametrize("strategy", ["heuristic", "random"])
@pytest.mark.parametrize("kind", KINDS)
def test_a_fork_that_changes_nothing_gives_the_original_games_result(kind, strategy):
    trial = trial_for(kind, strategy=strategy, **KINDS[kind])
    trial = with_arms(trial, trial.design.arms[0])
    trial.arm_groups[0].cards[0] = UNCHANGED
    both = forks_of(trial, 60).join(play(trial.plan, range(60))["players"], on=["deal", "seat"])
    assert len(both) >= 5
    assert both.select("score", "win").rows() == both.select("score_right", "win_right").rows()


@pytest.mark.parametrize("kind", KINDS)
def test_the_same_arm_twice_differs_by_exactly_0_and_another_arm_does_not(kind):
    trial = trial_for(kind, strategy="casual", **KINDS[kind])
    first, other = trial.design.arms[:2]
    forks = forks_of(with_arms(trial, first, other, replace(first, name="twin")), 120)
    assert results(forks, first.name).equals(results(forks, "twin"))
    assert not results(forks, first.name).equals(results(forks, other.name))


def test_an_arm_with_a_hidden_bonus_differs_from_its_twin_by_exactly_that():
    """An Objective that needs nothing is always met, and gives the heuristic nothing to aim for."""
    trial = trial_for("objective")
    arms = []
    for arm, points in zip(trial.design.arms, (0, 5), strict=False):
        record = type(arm.record)()
        record.points = points
        arms.append(replace(arm, name=f"+{points}", record=record))
    forks = forks_of(with_arms(trial, *arms, trial.design.arms[-1]), 80)
    lead = {arm: results(forks, arm)["lead"].to_numpy() for arm in ("+0", "+5", NONE_ARM)}
    assert lead["+5"] - lead["+0"] == pytest.approx([5] * 80)
    assert lead["+0"].tolist() == lead[NONE_ARM].tolist()


def test_a_copy_of_the_dog_that_was_recruited_changes_nothing():
    """Even under a Forecast that pays for a dog's arrival, which is paid once."""
    trial = trial_for("dog", players=2, edits={"rules.auctions": 1})
    forks, logs = forks_of(trial, 24), play(trial.plan, range(24))
    arm_of = {card: arm.name for arm in trial.design.arms for card in arm.cards}
    recruited = logs["cards"].filter(pl.col("how") != "swap", kind="dog")
    same = recruited.select("seat", "round", deal="game", arm=pl.col("card").replace_strict(arm_of))
    both = forks.join(same, on=["deal", "seat", "round", "arm"]).join(logs["players"], on=["deal", "seat"])
    assert both["score"].to_list() == both["score_right"].to_list()
    assert len(both) == 24


def test_every_seat_and_round_is_forked_equally_often():
    trial = trial_for("dog", strategy="random")
    trial = with_arms(trial, trial.design.arms[0])
    forks = pl.concat(forks_of(trial, range(first, first + 200)) for first in range(0, 1600, 200))
    counts = forks.group_by("seat", "round").len()["len"]
    assert (len(counts), counts.sum()) == (16, 1600)
    assert counts.to_list() == pytest.approx([100] * 16, abs=35)


def test_gear_is_bought_at_its_price_and_only_where_that_can_be_paid():
    edits = {"gear.tent.cost": 4, "gear.park-pass.cost": 99}
    counts = dict(forks_of(trial_for("gear", "parks", edits=edits), 60)["arm"].value_counts().rows())
    assert "park-pass" not in counts
    assert 0 < counts["tent"] < counts["journal-forest"] == counts[OTHER_ACTION_ARM]


def test_the_other_action_is_never_a_purchase():
    """Each purchase would score its cost, so a player who could buy would do so, and match a bought copy's lead."""
    rich = {"years.planner.per": 1, "years.planner.points": 20, "years.planner.copies": 30, "rules.seasons": 1}
    others = [year for year in trial_for("year", **NIGHTFALL).design.arms if year.cards and year.name != "planner"]
    rich |= {f"years.{year.name}.copies": 0 for year in others} | {"rules.hikers": 1}
    forks = forks_of(trial_for("gear", edits=rich, only=["tent"], **NIGHTFALL), 60)
    gains = results(forks, "tent")["score"] - results(forks, OTHER_ACTION_ARM)["score"]
    assert gains.median() == pytest.approx(3 * 20, abs=6)


def test_edits_leave_the_printed_cards_in_the_zero():
    arms = {arm.name: arm for arm in trial_for("dog", edits={"abilities.pack_dog.amount": 9}).design.arms}
    assert sum(arm.printed for arm in arms.values()) == sum(sum(arm.cards.values()) for arm in arms.values()) == 163
    edited, printed = arms["chihuahua-long-coat"], arms["chihuahua-long-coat (printed)"]
    assert (list(edited.cards), edited.printed, edited.record.rows[0].amount) == (["chihuahua-long-coat", "pug"], 0, 9)
    assert (printed.cards, printed.printed, printed.record.rows[0].amount) == ({}, 2, 2)


def test_a_sampled_zero_weighs_each_printed_card_by_its_copies():
    design = trial_for("dog", only=["beagle"]).design
    weights = design.weights(1, range(40_000))
    assert design.arms_per_position == 3
    assert weights.sum(axis=1) == pytest.approx(1)
    assert weights.mean(axis=0) == pytest.approx([arm.printed / 163 for arm in design.arms], abs=0.0015)
    assert np.array_equal(design.weights(1, range(700, 900)), weights[700:900])


def test_arms_beyond_the_room_for_spares_play_the_same_games(monkeypatch):
    whole = forks_of(trial_for("gear", **NIGHTFALL), 8)
    monkeypatch.setattr(trials, "ARM_CAPACITY", 7)
    assert forks_of(trial_for("gear", **NIGHTFALL), 8).equals(whole)


@pytest.mark.parametrize("strategy", ["random", "mcts:rollouts=2"])
@pytest.mark.parametrize("kind", KINDS)
def test_a_fork_plays_to_its_end_with_short_decks_and_with_search(kind, strategy):
    """Every index is checked, and a search resamples around the spare."""
    short = {} if KINDS[kind] else {"rules.rounds": 8 if strategy == "random" else 2, "rules.scout_cards": 8}
    trial = trial_for(kind, players=2, edits=short, strategy=strategy, **KINDS[kind])
    arms = [*trial.design.arms[:1], trial.design.arms[-1]]
    forks = forks_of(with_arms(trial, *arms), 100 if strategy == "random" else 20 if kind == "park" else 4)
    assert set(forks["arm"]) == {arm.name for arm in arms}


@pytest.mark.parametrize("kind", KINDS)
def test_a_plug_in_reads_the_card_that_is_put_in(kind, tmp_path, capsys):
    (tmp_path / "bot.py").write_text(
        "class Reader:\n"
        "    def choose(self, view, moves):\n"
        "        print(view, *moves, getattr(getattr(view.me, 'objective', None), 'text', None))\n"
        "        return view.rng.choice(moves)\n"
    )
    trial = trial_for(kind, players=2, strategy="bot.py:Reader", **KINDS[kind])
    arm = trial.design.arms[0]
    key = f"{arm.spare.row.table}.{arm.name}.{'points' if kind == 'objective' else 'name'}"
    other = plan_for(["random"] * 2, edits={key: 77}, **KINDS[kind]).components
    marked = replace(arm, spare=ExtraCard(other, trial.kind.rows(other)[0]))
    forks_of(with_arms(trial, marked, trial.design.arms[-1]), 12 if kind in ("park", "gear") else 1)
    assert ("77 Reputation" if kind == "objective" else ": 77") in capsys.readouterr().out.replace(
        "\n  77", ": 77"
    ).replace(", 77", ": 77")


def test_a_plug_in_keeps_its_notes_in_every_arm(tmp_path):
    (tmp_path / "bot.py").write_text(
        "class Counter:\n"
        "    turns = 0\n"
        "    def choose(self, view, moves):\n"
        "        self.turns += 1\n"
        "        return moves[self.turns % len(moves)]\n"
    )
    trial = trial_for("dog", players=2, strategy="bot.py:Counter")
    first = trial.design.arms[0]
    forks = forks_of(with_arms(trial, first, replace(first, name="twin")), 6)
    assert results(forks, first.name).equals(results(forks, "twin"))


def test_a_spare_year_card_and_its_original_score_once():
    trial = trial_for("year", only=["woods"], game="parks")
    tables, player = trial.arm_groups[0].tables, Player()
    spare = tables.year_count
    for card in (0, 1, spare):
        add_card(player.years, card)
    assert [is_second_copy(player, tables, card) for card in (0, 1, spare)] == [False, False, True]


def test_a_reshuffle_leaves_the_deck_whole_when_a_spare_is_in_play():
    deck = Deck()
    gather(deck, 10)
    take_out(deck, 10)
    assert deck.left == 10
