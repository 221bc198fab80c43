"""What the first screen says of the cards."""

from collections.abc import Iterator
from itertools import permutations

from analysis.format.run import Run
from analysis.stats.verdicts import UNFAIR
from reports.cards.deck import Deck
from reports.cards.extremes import extreme
from reports.render.chapter import Verdict
from reports.render.formatting import Row, command, decimal, listed, with_interval

FINEST_PRECISION = 0.05


def verdict(deck: Deck) -> Verdict:
    """Return the first screen's line on one kind of card."""
    if not deck.measured:
        why = "No position could pay for one." if deck.had_positions else "No game came to a moment to put one in."
        return Verdict(deck.title, "open", "Could not be measured", why)
    ends = [extreme(deck, side) for side in UNFAIR]
    span = f"from {ends[0]} to {ends[1]}" if ends[0].row is not ends[1].row else str(ends[0])
    disputed = {end.name: None for end in ends if deck.is_disputed(end.row)}
    evidence = f"Points against {deck.baseline}, to {deck.logs.main.strategy}: {span}."
    evidence += f" A second strategy disputes {listed(list(disputed))}." if disputed else ""
    count = f"{len(deck.cards)}{'' if deck.is_whole else ' tested'}"
    flagged = listed([f"{len(rows)} {side}" for side in UNFAIR if (rows := deck.with_verdict(side))])
    if decks := _unequal_decks(deck):
        best, worst = (with_interval(pool, "over_none", decimal) for pool in decks)
        evidence = f"To {deck.logs.main.strategy}, its cards are worth {best} points,"
        evidence += f" and the {decks[1]['pool']} deck's {worst}."
        one, other = map(deck.recheck_of, decks)
        if one and other:
            best, worst = (with_interval(row, "second", decimal) for row in (one, other))
            evidence += f" To {one['second_strategy']}, they are worth {best} and {worst}."
        within = f" Within their decks, {flagged}." if flagged else ""
        return Verdict(deck.title, "flagged", f"The {decks[0]['pool']} deck is the better choice", evidence + within)
    at_fault = [end.name for side, end in zip(UNFAIR, ends, strict=True) if deck.is_flagged(end.row, side)]
    if flagged:
        headline = f"{flagged}, of {count}{_even_at_best(deck)}"
        return Verdict(deck.title, "flagged" if at_fault else "open", headline, evidence)
    if at_fault:
        return Verdict(deck.title, "flagged", f"Taken together, {listed(at_fault)} stand out", evidence)
    fair = len(deck.with_verdict("fair"))
    if fair == len(deck.cards):
        headline = f"{'All ' if fair > 1 else ''}{count} fair, to within {deck.logs.tolerance:g} point"
        if doubt := _second_opinion(deck):
            return Verdict(deck.title, "open", f"{headline}, but {doubt}", evidence)
        if _decks_may_differ(deck):
            headline = f"{headline}, but one deck may be the better choice"
            return Verdict(deck.title, "open", headline, evidence, _finer(deck))
        return Verdict(deck.title, "sound", headline, evidence)
    headline = f"{fair or 'None'} of {count} shown to be fair, and none to be strong or weak"
    return Verdict(deck.title, "open", headline, evidence, _finer(deck))


def _even_at_best(deck: Deck) -> str:
    weak = deck.with_verdict("weak")
    if not any(map(deck.in_first_round, weak)):
        return ""
    return f"; {sum(deck.is_flagged(row, 'weak') for row in weak) or 'none'} losing points even in {deck.first_round}"


def _unequal_decks(deck: Deck) -> tuple[Row, Row] | None:
    """Return the best and the worst of a kind's decks, if they are clearly further apart than the tolerance."""
    pools = [pool for pool in deck.pools.get("deck", []) if pool.get("over_none_low") is not None]
    if len(pools) < 2 or deck.is_rough:
        return None
    worst, *_, best = sorted(pools, key=lambda pool: pool["over_none"])
    return (best, worst) if best["over_none_low"] - worst["over_none_high"] > deck.logs.tolerance else None


def _decks_may_differ(deck: Deck) -> bool:
    """Return whether a kind's decks may be further apart than the tolerance. A card is fair within its own deck."""
    pools = [pool for pool in deck.pools.get("deck", []) if pool.get("over_none_low") is not None]
    gaps = (one["over_none_high"] - other["over_none_low"] for one, other in permutations(pools, 2))
    return any(gap > deck.logs.tolerance for gap in gaps)


def _second_opinion(deck: Deck) -> str:
    """Return a clause if the second opinion finds a card or pool unfair, or disputes one and does not find it fair."""
    for row in (*deck.rechecks.values(), *(row for row in deck.pool_rechecks.values() if not row["against_none"])):
        if row["second_verdict"] in UNFAIR or (row["disputed"] and row["second_verdict"] != "fair"):
            return f"that is not shown for {row['second_strategy']}"
    return ""


def _finer(deck: Deck) -> str:
    """Return the command that halves the widest half-width, or that asks for half the tolerance if that is less."""
    half_widths = [row["high"] - row["value"] for row in deck.measured if row["high"] is not None and not deck.is_rough]
    precision = max(FINEST_PRECISION, min(deck.logs.tolerance, max(half_widths, default=deck.logs.tolerance)) / 2)
    return deck.command("--precision", f"{precision:.2g}")


def untested(run: Run, tested: list[str]) -> Iterator[Verdict]:
    """Yield a line for the untested cards that set a player's goal, and one for all the other untested cards."""
    kinds = run.about.valued_kinds
    for goals in (True, False):
        left = [kind for kind, against in kinds.items() if (against == "deck and none") == goals and kind not in tested]
        if left:
            several = "Other cards" if len(kinds) - len(left) > 1 else "Cards"
            test = command("cards", *run.arguments, "--kind", ",".join(left))
            topic = run.about.card_kind(left[0]).title if len(left) == 1 else several
            yield Verdict(topic, "untested", "Not tested", command=test)
