"""The strongest and the weakest end of a deck, and the playtests that they suggest."""

from collections.abc import Iterator
from dataclasses import dataclass

from analysis.format.about import CardEdit
from analysis.stats.verdicts import UNFAIR
from reports.advice import compare_command, is_expert
from reports.cards.advice import first_step
from reports.cards.deck import Deck
from reports.render.chapter import Playtest
from reports.render.formatting import Row, counted, decimal, seat_name, signed, signed_per_hundred, with_interval


@dataclass(frozen=True)
class Extreme:
    """One end of a deck, which is a card or a pool, and the card that stands for it."""

    name: str
    title: str
    """The name, with the kind of card if that is not plain."""
    row: Row
    card: Row

    def __str__(self) -> str:
        return f"{self.name} at {with_interval(self.row, 'value', signed)}"


def extreme(deck: Deck, side: str) -> Extreme:
    """Return the furthest flagged pool, since pools are measured best, unless a flagged card lies clearly beyond it.

    An added or changed card from outside the pool need only lie beyond it, since that is what the designer asks about.
    """
    sign = 1 if side == "strong" else -1
    near, far = ("low", "high")[::sign]
    ranked = sorted(deck.measured[::sign], key=lambda row: not deck.is_flagged(row, side))
    card = ranked[0]
    pool = max(deck.flagged_pools(side), key=lambda row: sign * row["value"], default=None)

    def outweighs(pool: Row) -> bool:
        if card in deck.marked and card["card"] not in deck.members_of(pool):
            return bool(sign * (card["value"] - pool["value"]) > 0)
        return bool(sign * (card[near] - pool[far]) > deck.logs.tolerance / 2)

    if pool is None or (deck.is_flagged(card, side) and outweighs(pool)):
        is_named = deck.logs.noun.lower() in card["name"].lower()
        return Extreme(card["name"], card["name"] if is_named else f"the {deck.logs.noun} {card['name']}", card, card)
    members = deck.members_of(pool)
    name = f"the {pool['cards']} \u201c{pool['pool']}\u201d {deck.logs.noun}s"
    return Extreme(name, name, pool, next(row for row in ranked if row["card"] in members))


def playtests(deck: Deck) -> Iterator[Playtest]:
    """Yield a playtest for each end of the deck that is shown not to be average, if a logged game shows it.

    In solo a card can add points and yet cost wins. Then there is no telling which way to change it.
    """
    for side in UNFAIR if deck.measured else ():
        found = extreme(deck, side)
        card, early = found.card, deck.in_first_round(found.row) if side == "weak" else None
        row, when = (early, f"Even in {deck.first_round}, against") if early else (found.row, "Against")
        recheck = deck.recheck_of(found.row)
        if recheck and _is_overruled(recheck, side):
            continue
        if row["verdict"].endswith(side) and row["win"] * row["value"] >= 0 and card["example_game"] is not None:
            aimed_at = {card["card"]} if found.row is card else deck.members_of(found.row)
            edit = first_step(deck, card["card"], aimed_at, side)
            advice = (
                f"{_opening(found, side, edit)} {when} {deck.baseline},"
                f" {'it is worth' if found.row is card else 'they average'} {with_interval(row, 'value', signed)}"
                f" points and {signed_per_hundred(row['win'])} wins in 100 to {deck.logs.main.strategy}."
            )
            if recheck and recheck["disputed"]:
                worth = f"{card['name']} is worth" if found.row is card else "they average"
                advice += f" To {recheck['second_strategy']}, {worth} {with_interval(recheck, 'second', signed)}."
            stakes = max(0.0, row["win_low"] if side == "strong" else -row["win_high"])
            yield Playtest(stakes, advice, _example(deck, card), compare_command(deck.run, edit.set if edit else {}))


def _is_overruled(recheck: Row, side: str) -> bool:
    """Return whether the expert gave the second opinion, disputes the value, and does not find the same fault."""
    is_supported = (recheck["second_verdict"] or "").endswith(side)
    return is_expert(recheck["second_strategy"]) and recheck["disputed"] and not is_supported


def _opening(found: Extreme, side: str, edit: CardEdit | None) -> str:
    if edit is None:
        return f"{found.title[0].upper()}{found.title[1:]} {'looks' if found.row is found.card else 'look'} {side}."
    is_on_card = any(f".{found.card['card']}." in key for key in edit.set)  # and not on an ability that the pool shares
    where = f"on {found.card['name']}, " if is_on_card and found.row is not found.card else ""
    return f"Try {'weakening' if side == 'strong' else 'strengthening'} {found.title} ({where}{edit.text})."


def _example(deck: Deck, card: Row) -> str:
    run, game, lead = deck.run, card["example_game"], card["example_lead"]
    in_line_up = run.strategies == [deck.logs.main.strategy] and any(game in games for games in run.chunks.values())
    where = f"Game {game}{'' if in_line_up else ' of the card study'}"
    if len(run.line_up) == 1:
        result = "win" if card["value"] > 0 else "loss"
        return f"{where}: with {card['name']}, a {result} on {counted(int(lead), 'point')}"
    result = "wins" if card["value"] > 0 else "comes last"
    gap = f"{decimal(abs(lead))} {'above' if lead >= 0 else 'below'} the others' mean"
    return f"{where}: the {seat_name(card['example_seat'])} has {card['name']} and {result}, {gap}"
