"""`sim cards --pairs`: what two cards are worth together."""

from dataclasses import replace
from pathlib import Path

import polars as pl
import pytest

import sim as api
from analysis.format.cards import STAND_IN
from sim.core.errors import InputError
from sim.run.config.settings import CardsSettings
from sim.studies.cards import pair_trial as pair_trials
from sim.studies.cards.arms import Design
from sim.studies.cards.pair_trial import pair_trial
from sim.studies.cards.plan import plan_cards
from sim.studies.cards.trial import Trial
from tests.studies.cards.forks import forks_of, logged_forks
from tests.support import FOUR_PLAYERS, NIGHTFALL, PARKS, SOLO, plan_for, play, sim

QUICK = {"pairs": True, "strategy": "heuristic", "recheck": "none", "jobs": 1, "no_report": True, "out": "run"}


def pairs_of(run):
    return {(row["first"], row["second"]): row for row in run.table("card_pairs").to_dicts()}


def planned(game="dogpark", players=("heuristic",) * 2, edits=None, variants=(), **keys):
    plan = plan_for(list(players), game, edits, variants=list(variants))
    section = CardsSettings(pairs=True, recheck="none", **keys)
    return plan_cards(replace(plan, config=replace(plan.config, cards=section)), with_pairs=True)


def trial_of(cards):
    (own,) = cards.kinds
    main = Trial(cards.plan, cards.printed, cards.forks, own.kind, Design(own.arms, own.measured), cards.first[1])
    return pair_trial(main, own.arms, own.pairs)


def test_a_planted_pair_of_dogs_ranks_first_and_two_that_cannot_interact_are_near_0():
    """Foxhound scores 12 for each Hound. Borzoi is one, and a stand-in is one time in seven: 12 * 6 / 7 is 10.3."""
    edits = {"abilities.pack_dog.amount": 12, "dogs.leonberger.ability": "", "dogs.maltese.ability": ""}
    edits |= {f"dogs.{dog}.{cell}": "" for dog in ("leonberger", "maltese") for cell in ("trigger", "gain")}
    options = QUICK | {"strategy": "heuristic:never=swap"}  # or it would swap the stand-in for a Hound
    run = api.cards(SOLO, only="leonberger,maltese,foxhound,borzoi", set=edits, games=1500, **options)
    pairs = pairs_of(run)
    (best, row), apart = next(iter(pairs.items())), pairs["leonberger", "maltese"]
    assert (len(pairs), best, row["verdict"]) == (6, ("foxhound", "borzoi"), "better together")
    assert row["extra"] == pytest.approx(10.3, abs=1.5)
    assert -1.5 < apart["low"] < 0 < apart["high"] < 1.5


def test_a_planted_pair_of_parks_ranks_first_and_the_report_says_so():
    """One park gives the 8 wildlife that the other costs."""
    free = {f"parks.{park}.{token}": 0 for park in ("acadia", "arches") for token in ("forest", "mountain", "water")}
    edits = {"parks.acadia.instant": "gain:8 wildlife", "parks.arches.wildlife": 8, "parks.arches.points": 20}
    options = [word for key, value in (free | edits).items() for word in ("--set", f"{key}={value}")]
    options += ["--only", "sequoia,acadia,arches", "--strategy", "heuristic", "--recheck", "none", "--players", 2]
    result = sim("cards", PARKS, "--pairs", *options, "--games", 600, "--jobs", 1, "--out", "run")
    best = pl.read_csv("run/tables/card_pairs.csv").row(0, named=True)
    assert (best["first"], best["second"], best["verdict"]) == ("acadia", "arches", "better together")
    assert "The most is gained by Acadia with Arches" in " ".join(result.stdout.split())
    assert "Acadia with Arches" in Path("run/report.html").read_text(encoding="utf-8")
    assert Path("run/charts/pairs-park.svg").exists()


def test_gear_that_never_acts_has_an_extra_value_of_exactly_0():
    """This Flashlight takes nothing off, and no Year card counts its cost. The Journal does change the games."""
    edits = {"gear.flashlight.effect": "park_discount", "gear.flashlight.sun": 0, "gear.flashlight.forest": 0}
    edits |= {"years.gear.copies": 0}
    run = api.cards(PARKS, only="flashlight,journal-forest", set=edits, games=60, **QUICK | {"strategy": "random"})
    (row,) = pairs_of(run).values()
    forks = logged_forks("run").filter(trial="pairs")
    assert row["positions"] > 5
    assert (row["extra"], row["low"], row["high"]) == (0, 0, 0)
    assert not forks.filter(pl.col("arm").str.ends_with(STAND_IN))["lead"].equals(
        forks.filter(pl.col("arm").str.ends_with("journal-forest"))["lead"]
    )


def test_the_extra_value_is_both_less_each_alone_plus_neither_and_a_stopped_study_resumes():
    options = {"only": "pug,hound", "precision": 3, "players": 2} | QUICK
    (row,) = pairs_of(api.cards(FOUR_PLAYERS, **options)).values()
    forks = logged_forks("run")
    lead = dict(forks.filter(trial="pairs").group_by("arm").agg(pl.mean("lead")).rows())
    both, neither = lead["card:pug + breed:Hound"], lead[f"{STAND_IN} + {STAND_IN}"]
    alone = lead[f"card:pug + {STAND_IN}"] + lead[f"{STAND_IN} + breed:Hound"]
    assert row["extra"] == pytest.approx(both - alone + neither)
    assert row["high"] - row["extra"] < 3 * 1.3

    max(Path("run/studies/cards/forks").glob("dog-pairs-*")).unlink()
    assert list(pairs_of(api.cards(FOUR_PLAYERS, resume=True, **options)).values()) == [row]
    assert logged_forks("run").equals(forks)


def test_copies_of_the_two_dogs_that_were_recruited_change_nothing():
    """So each comes at its own recruitment, and the game's last gives no position."""
    trial = trial_of(planned(only=["pug", "beagle"], edits={"rules.auctions": 1}, strategy="heuristic"))
    forks, logs = forks_of(trial, 24), play(trial.plan, range(24))
    assert set(forks["round"]) == {1, 2, 3}
    index = {card: number for number, arm in enumerate(trial.cards) for card in arm.cards}
    recruited = logs["cards"].filter(pl.col("how") != "swap", kind="dog").sort("round")
    for deal, seat, round in forks.select("deal", "seat", "round").unique().sort("deal").rows()[:6]:
        dogs = recruited.filter(game=deal, seat=seat)["card"].to_list()[round - 1 : round + 1]
        draws = [[index[dog]] for dog in (dogs[::-1] if deal % 2 else dogs)]
        same = forks_of(replace(trial, draws=draws * 2), range(deal, deal + 1))
        assert set(same["score"]) == {logs["players"].filter(game=deal, seat=seat)["score"].item()}


@pytest.mark.parametrize("kind", ["park", "gear", "canteen"])
def test_the_pairs_of_pools_do_not_depend_on_chunks_or_on_groups_of_arms(kind, monkeypatch):
    cards = planned("parks", variants=["nightfall"], kinds=[kind], strategy="random")
    whole = forks_of(trial_of(cards), 16)
    monkeypatch.setattr(pair_trials, "ARM_CAPACITY", 7)
    parts = pl.concat(forks_of(trial_of(cards), games) for games in (range(5), range(5, 16)))
    assert len(whole) > 0
    assert parts.equals(whole)


@pytest.mark.parametrize(
    ("only", "count"),
    [(None, 14 * 13 // 2 + 7 * 6 // 2), (["pack_dog"], 14 * 13 // 2), (["pack_dog", "hound", "pug", "Pug"], 3)],
)
def test_the_pools_or_the_named_cards_are_paired(only, count):
    assert sum(len(kind.pairs) for kind in planned(only=only, strategy="random").kinds) == count


def test_the_pools_of_all_the_expansions_are_within_the_limit():
    variants = ["european-dogs", "famous-dogs", "dogs-of-the-world"]
    assert planned(variants=variants, kinds=["dog"], strategy="random").kinds[0].pairs


@pytest.mark.parametrize(
    ("config", "only", "message"),
    [
        (FOUR_PLAYERS, "go_fetch", "these dogs make 435 pairs, and the most for one kind of card is 300"),
        (FOUR_PLAYERS, "pug", "no two cards to pair"),
        (FOUR_PLAYERS, "4,5", "only dogs can be paired"),
        (NIGHTFALL, "acadia,tent", "A pair is of one kind"),
    ],
)
def test_too_many_pairs_or_none_are_refused_before_any_game(config, only, message):
    with pytest.raises(InputError, match=f"--pairs.*{message}"):
        api.cards(config, only=only, **QUICK)
    assert not Path("run").exists()


def test_a_comparison_values_its_one_changed_card_though_the_config_asks_for_pairs():
    keys = {"cards.pairs": True, "cards.games": 2, "cards.strategy": "heuristic"}
    run = api.compare(SOLO, change={"dogs.pug.toy": 0}, set=keys, games=2, jobs=1, no_report=True, out="run")
    assert "dog.pug.value" in run.table("compare")["measure"]
