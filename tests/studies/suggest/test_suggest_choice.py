from types import SimpleNamespace

import polars as pl
import pytest

from analysis.suggest.tables import unfair_cards
from sim.core.contract.edits import Edit, small_edits
from sim.studies.cards.arms import Arm
from sim.studies.cards.plan import plan_cards
from sim.studies.suggest.choice import Estimate, decide, edits_to_build_on, finalists
from sim.studies.suggest.targets import Candidate, Target, changes_of, find_targets
from tests.support import plan_for

KIND = SimpleNamespace(kind=SimpleNamespace(tolerance=1.0))


def edits_of(game, kind, card, stronger=False, **settings):
    plan = plan_for(["random"] * 4, game, **settings)
    kind = next(each for each in plan.game.forks.kinds if each.name == kind)
    row = next(row for row in kind.rows(plan.components) if row.key == card)
    return [
        (edit.size, dict(edit.cells))
        for edit in small_edits(list(kind.editable_numbers(plan.components, row)), stronger)
    ]


def test_a_dog_is_weakened_by_a_higher_cost_or_by_less_from_its_ability():
    edits = edits_of("dogpark", "dog", "beagle")  # 2 Treats; 2 Reputation a Treat, at most 6
    singles = [(size, *cells.popitem()) for size, cells in edits if len(cells) == 1]
    assert [(size, value) for size, key, value in singles if key == "dogs.beagle.treat"] == [(1, 3), (2, 4), (3, 5)]
    assert [value for _, key, value in singles if key == "abilities.treat_lover.amount"] == [1]
    assert [value for _, key, value in singles if key == "abilities.treat_lover.cap"] == [5, 4, 3, 2, 1]
    assert (2, {"dogs.beagle.stick": 1, "dogs.beagle.treat": 3}) in edits
    assert (2, {"dogs.beagle.stick": 1, "abilities.treat_lover.amount": 1}) not in edits


def test_a_new_cap_is_one_step_and_never_strengthens():
    assert (1, {"abilities.pack_dog.cap": 4}) in edits_of("dogpark", "dog", "pug")
    assert not [cells for _, cells in edits_of("dogpark", "dog", "pug", True) if "abilities.pack_dog.cap" in cells]


def test_tiers_move_together_and_a_number_inside_an_instant_can_turn():
    assert (1, {"years.woods.points_1": 1, "years.woods.points_2": 2}) in edits_of("parks", "year", "woods")
    edits = edits_of("parks", "park", "rocky-mountain-nightfall", True, variants=["nightfall"])
    assert (1, {"parks.rocky-mountain-nightfall.instant": "gain:2 wildlife"}) in edits


@pytest.mark.parametrize(("game", "variants"), [("dogpark", []), ("parks", []), ("parks", ["nightfall"])])
def test_every_printed_card_has_edits_whose_keys_can_be_set(game, variants):
    plan = plan_for(["random"] * 4, game, variants=variants)
    keys = {key for key, _, _ in plan.components.listing()}
    for kind in plan.game.forks.kinds:
        for row in kind.rows(plan.components):
            dials = list(kind.editable_numbers(plan.components, row))
            changes = changes_of([*small_edits(dials, True), *small_edits(dials, False)])
            assert changes
            assert {change.key for change in changes} <= keys


class Trials:
    """Made-up values, each with an interval that reaches 0.3."""

    def __init__(self, **values):
        self.estimates = {}
        self.arm_of = {card: self.arm(value) for card, value in values.items()}

    def arm(self, value):
        arm = Arm("", "")
        self.estimates[arm] = Estimate(value, value - 0.3, value + 0.3)
        return arm

    def target(self, card, *edits):
        """Each edit is its size, and the value that it gives each card that it changes."""
        target = Target(KIND, [card], self.arm_of[card], False)
        for size, values in edits:
            changed = {name: self.arm(value) for name, value in values.items()}
            target.candidates.append(Candidate(Edit(values, size, ""), changed[card], changed))
        target.finalists = finalists(target, self.estimates)
        return target

    def decided(self, *targets):
        decide(targets, self.arm_of, self.estimates)
        return [(target.decision, target.edit and target.edit.edit.cells) for target in targets]


def test_the_smallest_edit_that_is_safely_within_tolerance_is_taken():
    trials = Trials(a=4)
    target = trials.target("a", (1, {"a": 2}), (2, {"a": 0.9}), (3, {"a": 0.4}), (4, {"a": 0}))
    assert trials.decided(target) == [("edit", {"a": 0.4})]


def test_a_larger_edit_is_still_in_the_running_if_a_smaller_one_was_only_lucky():
    trials = Trials(a=4)
    target = trials.target("a", (1, {"a": 1.2}), (2, {"a": 0.4}), (3, {"a": -0.6}))
    trials.estimates |= {
        each.arm: Estimate(v, v - 0.3, v + 0.3) for each, v in zip(target.candidates, (2, 1, 0), strict=True)
    }
    assert trials.decided(target) == [("edit", {"a": -0.6})]


def test_an_edit_that_only_seems_to_work_is_better_than_none():
    trials = Trials(a=4)
    assert trials.decided(trials.target("a", (1, {"a": 0.9}), (2, {"a": -3}))) == [("edit", {"a": 0.9})]


def test_an_edit_that_makes_another_card_unfair_is_passed_over():
    trials = Trials(a=4, b=0)
    assert trials.decided(trials.target("a", (1, {"a": 0, "b": -2}), (3, {"a": 0.5}))) == [("edit", {"a": 0.5})]


def test_fair_cards_are_not_reprinted_to_save_a_step():
    trials = Trials(a=2, b=0.7, c=0.7)
    target = trials.target("a", (1, {"a": 0.5, "b": -0.8, "c": -0.8}), (2, {"a": 0}))
    assert trials.decided(target) == [("edit", {"a": 0})]


def test_of_two_edits_as_small_the_one_that_mends_more_is_taken_and_no_card_is_edited_twice():
    trials = Trials(a=4, b=3)
    both = {"a": 0.5, "b": 0}
    targets = trials.target("a", (1, {"a": 0}), (1, both)), trials.target("b", (1, {"b": 0}))
    assert trials.decided(*targets) == [("edit", both), ("shared", both)]


def test_without_an_edit_that_works_the_nearest_is_named():
    trials = Trials(a=9)
    assert trials.decided(trials.target("a", (1, {"a": 8}), (3, {"a": 5}))) == [("no small edit", {"a": 5})]


def test_a_second_number_is_tried_from_both_sides_of_fair_and_only_if_no_edit_looks_safe():
    trials = Trials(a=6)
    jumps = trials.target("a", (1, {"a": 4}), (2, {"a": 1.5}), (3, {"a": -1.2}), (4, {"a": -4}))
    assert {each.edit.size: is_weak for each, is_weak in edits_to_build_on(jumps, trials.estimates).items()} == {
        2: False,
        3: True,
    }
    assert edits_to_build_on(trials.target("a", (1, {"a": 4}), (2, {"a": 0.3}), (3, {"a": -2})), trials.estimates) == {}
    assert len(edits_to_build_on(trials.target("a", (1, {"a": 4}), (2, {"a": 0.3})), trials.estimates)) == 1


def test_a_card_that_is_within_tolerance_on_a_closer_look_is_left_alone():
    trials = Trials(a=0.8)
    assert trials.decided(trials.target("a", (1, {"a": 0}))) == [("left alone", None)]


def test_the_designers_own_cards_come_first_and_then_the_kinds_take_turns():
    plan = plan_cards(plan_for(["heuristic"] * 2, "parks", {"gear.tent.cost": 1}))
    far = [("gear", "flashlight", 5), ("gear", "park-pass", 4), ("park", "arches", 3), ("gear", "tent", 2)]
    values = pl.DataFrame(far, ["kind", "card", "value"], orient="row")
    tables = {"card_values": values.with_columns(same_as="card", tolerance=1.0, verdict=pl.lit("strong"))}
    targets = find_targets(plan, tables, {"gear": "other action", "park": "deck"})
    assert [target.cards for target in targets] == [["tent"], ["flashlight"], ["arches"], ["park-pass"]]


def test_a_poor_buy_is_judged_by_the_first_round():
    columns = ["kind", "card", "value", "verdict"]
    values = [("gear", "late", -3.0, "weak"), ("gear", "poor", -4.0, "weak"), ("park", "big", 2.5, "strong")]
    values += [("park", "noisy", 3.0, "unresolved"), ("park", "near", 0.9, "leans strong")]
    rounds = [("gear", "late", 0.2, "fair"), ("gear", "poor", -2.0, "weak")]
    tables = {
        "card_values": pl.DataFrame(values, columns, orient="row").with_columns(same_as="card", tolerance=1.0),
        "card_rounds": pl.DataFrame(rounds, columns, orient="row").with_columns(round=1),
    }
    unfair = unfair_cards(tables, {"gear": "other action", "park": "deck"})
    assert unfair.select("card", "value", "early").rows() == [("big", 2.5, False), ("poor", -2.0, True)]
