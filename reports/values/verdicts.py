"""What the first screen says of the cards."""

from collections.abc import Iterator
from dataclasses import dataclass

from analysis.run import Run
from reports.chapter import Playtest, Verdict
from reports.figures import Row, command, counted, decimal, figure, listed, seat_name, signed
from reports.values.deck import FLAGS, Deck, title_of, wins


@dataclass(frozen=True)
class Extreme:
    """One end of a deck, and the card that stands for it."""

    name: str
    row: Row
    card: Row

    def __str__(self) -> str:
        return f"{self.name} {figure(self.row, 'value', signed)}"


def extreme(deck: Deck, side: str) -> Extreme:
    """The furthest flagged pool, as pools are measured best, unless a card lies clearly beyond it."""
    sign = 1 if side == "strong" else -1
    ranked = deck.measured[::sign]
    card, near, far = ranked[0], *("low", "high")[::sign]
    pools = [pool for pools in deck.pools.values() for pool in pools if pool["verdict"] == side and pool["cards"] > 1]
    pool = max(pools, key=lambda row: sign * row["value"], default=None)
    if pool is None or (card["verdict"] == side and sign * (card[near] - pool[far]) > deck.logs.tolerance / 2):
        is_named = deck.logs.noun.lower() in card["name"].lower()
        return Extreme(card["name"] if is_named else f"the {deck.logs.noun} {card['name']}", card, card)
    members = set(deck.logs.pools.filter(by=pool["by"], pool=pool["pool"])["card"])
    name = f"the {pool['cards']} \u201c{pool['pool']}\u201d {deck.logs.noun}s"
    return Extreme(name, pool, next(row for row in ranked if row["card"] in members))


def unequal_decks(deck: Deck) -> tuple[Row, Row] | None:
    """The best and the worst of a kind's decks, if they are clearly further apart than the tolerance."""
    pools = [pool for pool in deck.pools.get("deck", []) if pool.get("over_none_low") is not None]
    if not pools or all(pool["verdict"] == "unresolved" for pool in pools):
        return None
    worst, *_, best = sorted(pools, key=lambda pool: pool["over_none"])
    return (best, worst) if best["over_none_low"] - worst["over_none_high"] > deck.logs.tolerance else None


def verdict(deck: Deck) -> Verdict:
    if not deck.measured:
        return Verdict(deck.title, "open", "Could not be measured", "No game came to a moment at which to put one in.")
    ends = [extreme(deck, side) for side in FLAGS]
    span = f"from {ends[0]} to {ends[1]}" if len(deck.measured) > 1 else str(ends[0])
    evidence = f"Points against {deck.zero}: {span}."
    count = f"{len(deck.cards)}{'' if deck.is_whole else ' tested'}"
    flagged = [f"{len(rows)} {word}" for word in FLAGS if (rows := deck.with_verdict(word))]
    if decks := unequal_decks(deck):
        best, worst = (figure(pool, "over_none", decimal) for pool in decks)
        headline = f"The {decks[0]['pool']} deck is the better choice"
        evidence = f"Its cards are worth {best} points, and the {decks[1]['pool']} deck's {worst}."
        within = f" Within their decks, {listed(flagged)}." if flagged else ""
        return Verdict(deck.title, "flagged", headline, evidence + within)
    if flagged:
        return Verdict(deck.title, "flagged", f"{listed(flagged)}, of {count}", evidence)
    fair, tolerance = len(deck.with_verdict("fair")), f"{deck.logs.tolerance:g} point"
    if fair == len(deck.cards):
        return Verdict(
            deck.title, "sound", f"{'All ' if fair > 1 else ''}{count} fair, to within {tolerance}", evidence
        )
    headline = f"{fair} of {count} fair, and none shown to be strong or weak"
    return Verdict(deck.title, "open", headline, evidence, _finer(deck))


def _finer(deck: Deck) -> str:
    precision = min(deck.logs.precision or deck.logs.tolerance, deck.logs.tolerance) / 2
    only = [] if deck.is_whole else ["--only", ",".join(row["card"] for row in deck.cards)]
    strategy = [] if deck.logs.main.strategy == "heuristic" else ["--strategy", deck.logs.main.strategy]
    options = ["--kind", deck.logs.kind, *only, *strategy, "--precision", f"{max(0.05, precision):.2g}"]
    return command("cards", *deck.run.arguments, *options)


def untested(run: Run, tested: list[str]) -> Iterator[Verdict]:
    """A line for the cards that set a player's goal, and one for all the others."""
    kinds = run.about.get("valued_kinds")
    if kinds is None:
        yield Verdict("Cards", "untested", "Not tested", command=command("cards", *run.arguments))
        return
    for goals in (True, False):
        left = [kind for kind, against in kinds.items() if (against == "deck and none") == goals and kind not in tested]
        if left:
            topic = (
                title_of(run, left[0]) if len(left) == 1 else "Other cards" if len(kinds) - len(left) > 1 else "Cards"
            )
            yield Verdict(
                topic, "untested", "Not tested", command=command("cards", *run.arguments, "--kind", ",".join(left))
            )


def playtests(deck: Deck) -> Iterator[Playtest]:
    """Each end of the deck, where it is shown not to be average and a game can be pointed to."""
    for side in FLAGS if deck.measured else ():
        found = extreme(deck, side)
        row, card = found.row, found.card
        if row["verdict"].endswith(side) and card["example_game"] is not None:
            recheck = deck.rechecks.get(card["card"])
            stakes = row["win_low"] if side == "strong" else -row["win_high"]
            advice = (
                f"{'Try weakening' if side == 'strong' else 'Try strengthening'} {found.name}. Against {deck.zero},"
                f" {'it' if row is card else 'each'} is worth {figure(row, 'value', signed)} points"
                f" and {wins(row['win'])} wins in 100."
            )
            if recheck and recheck["disputed"]:
                advice += f" To {recheck['second_strategy']}, {card['name']} is worth {signed(recheck['second'])}."
            yield Playtest(max(0.0, stakes), advice, _example(deck, card))


def _example(deck: Deck, card: Row) -> str:
    run, game, lead = deck.run, card["example_game"], card["example_lead"]
    in_line_up = run.strategies == [deck.logs.main.strategy] and any(game in games for games in run.chunks.values())
    where = f"Game {game}{'' if in_line_up else ' of the card study'}"
    if len(run.line_up) == 1:
        result = "win" if card["value"] > 0 else "loss"
        return f"{where}: with {card['name']}, a {result} on {counted(int(lead), 'point')}."
    result = "wins" if card["value"] > 0 else "comes last"
    gap = f"{decimal(abs(lead))} {'above' if lead >= 0 else 'below'} the others' mean"
    return f"{where}: the {seat_name(card['example_seat'])} has {card['name']} and {result}, {gap}."
