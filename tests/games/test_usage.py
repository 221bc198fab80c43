"""The logged uses, turns and scores of whole games, against the move log of the same games."""

import re
from collections import Counter

import numpy as np
import polars as pl
import pytest

from sim.core.contract.engine import OVER, Result
from sim.run.storage.about import about_of
from tests.support import Playthrough, machine_code, plan_for, play

GAMES = 30


def retraced(plan, logs):
    """Yield each game's moves as (seat, decision, words), with the forced ones that the move log leaves out."""
    for (number,), rows in logs["moves"].group_by("game", maintain_order=True):
        game, codes, made = Playthrough(plan, number // plan.rotations), iter(rows["code"]), []
        while game.state.mover != OVER:
            machine_code(game.game.list_moves)(game.state, plan.tables, game.moves)
            move = next(codes) if len(game.legal) > 1 else game.legal[0]
            made.append((game.state.mover, game.game.decision_name(game.state), game.name(move)))
            game.apply(move)
        assert next(codes, None) is None
        yield made


def played(game, players, variant):
    plan = plan_for(players, game, games=GAMES, log="moves", variants=[variant])
    logs = play(plan)
    return logs, list(retraced(plan, logs)), about_of(plan, False)


def items_of(about, kind):
    return next(each for each in about.play.used if each.kind == kind).items


def counted(moves, pattern):
    return Counter(found[1] for *_, words in moves if (found := re.fullmatch(pattern, words)))


def place_uses(logs, about, kind):
    names = [item.name for item in items_of(about, kind).values()]
    return [Counter(dict(zip(names, uses, strict=True))) for uses in logs["games"][f"{kind}_uses"]]


def card_uses(logs, about, kind, cards):
    """Return each game's uses of these cards, by their names."""
    names, uses = about.card_kind(kind).cards, [Counter() for _ in range(len(logs["games"]))]
    for game, card, count in logs["cards"].filter(pl.col("card").is_in(cards)).select("game", "card", "uses").rows():
        uses[game][names[card].name] += count or 0
    assert sum(each.total() for each in uses) > 0
    return uses


@pytest.mark.parametrize("players", [["heuristic", "random", "random"], ["random"]], ids=["three", "solo"])
def test_dog_parks_uses_and_turns_are_those_of_its_moves(players):
    logs, games, about = played("dogpark", players, "dogs-of-the-world")
    assert place_uses(logs, about, "space") == [counted(moves, "walk to (.*)") for moves in games]
    turns = [sum(decision in ("offer", "movement") for _, decision, _ in moves) for moves in games]
    assert logs["games"]["turns"].to_list() == turns
    crafty = items_of(about, "ability")["crafty"].cards
    names = {about.card_kind("dog").cards[card].name for card in crafty}
    bought = [counted(moves, f"use the ability of ({'|'.join(map(re.escape, names))})") for moves in games]
    assert card_uses(logs, about, "dog", crafty) == bought


def test_parks_uses_and_turns_are_those_of_its_moves():
    logs, games, about = played("parks", ["heuristic", "random", "random"], "nightfall")
    assert place_uses(logs, about, "campsite") == [counted(moves, "camp at (.*)") for moves in games]
    assert logs["games"]["turns"].to_list() == [sum(decision == "hike" for _, decision, _ in moves) for moves in games]
    for moves, logged in zip(games, place_uses(logs, about, "site"), strict=True):
        camps = [decision == "camp_or_site" and words.startswith("camp") for _, decision, words in moves[1:]]
        arrivals = [move for move, is_camp in zip(moves, [*camps, False], strict=True) if not is_camp]
        assert logged == counted(arrivals, r"hike from .* to (.*) \(\d+\)") + counted(moves, r"use (.*) \(\d+\) again")
    gear = items_of(about, "gear")
    for cards, pattern in [
        (("binoculars", "sleeping-bag", "water-filter"), "gain .* with (.*)"),
        (("water-bottle",), "fill .* (for free)"),
        (("sunscreen", "rain-gear"), "pay 1 (sun|water) in place of .*"),
    ]:
        uses = card_uses(logs, about, "gear", [card for card in gear if card.startswith(cards)])
        assert [each.total() for each in uses] == [counted(moves, pattern).total() for moves in games]


@pytest.mark.parametrize(("game", "players"), [("dogpark", 3), ("dogpark", 1), ("parks", 3)])
def test_the_round_scores_are_those_of_the_game_at_each_checkpoint(game, players):
    plan = plan_for(["heuristic"] * players, game, games=1, log="moves")
    logs, walk, result, scores = play(plan), Playthrough(plan), Result(), []
    codes = iter(logs["moves"]["code"])
    while walk.state.mover != OVER:
        machine_code(plan.game.list_moves)(walk.state, plan.tables, walk.moves)
        walk.apply(next(codes) if len(walk.legal) > 1 else walk.legal[0])
        if walk.state.checkpoints > len(scores) or walk.state.mover == OVER:
            machine_code(plan.game.score)(walk.state, plan.tables, result)
            scores.append(result.score[:players])
    assert logs["players"]["round_scores"].to_list() == np.transpose(scores).tolist()
    assert logs["players"]["halfway_score"].to_list() == scores[1]
