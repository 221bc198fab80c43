"""The card values in sentences."""

from collections import Counter
from collections.abc import Iterator

from analysis.stats.verdicts import STRENGTH, UNFAIR, UNRESOLVED
from reports.cards.deck import Deck
from reports.render.formatting import Row, counted, decimal, listed, signed, some_of, with_interval

VERDICTS = (*dict.fromkeys(STRENGTH), UNRESOLVED)
"""The verdicts on a card, from the strongest to the weakest."""


def findings(deck: Deck) -> str:
    """Return the paragraph on one kind of card."""
    opening = f"{deck.title}: {tally(deck.cards)}."
    return " ".join([opening, *_pools(deck), *_timing(deck), *_prices(deck), *_rechecks(deck)])


def tally(cards: list[Row]) -> str:
    """Return how many of these cards have each verdict, as in "1 strong and 2 fair"."""
    counts = Counter(row["verdict"] for row in cards)
    return listed([f"{counts[each]} {each.replace('leans', 'leaning')}" for each in VERDICTS if counts[each]])


def warnings(deck: Deck) -> Iterator[str]:
    """Yield a warning about cards that few positions, or none, could pay for."""
    if deck.measured and (unmeasured := [row["name"] for row in deck.cards if row["value"] is None]):
        yield f"No position could pay for {some_of(unmeasured)}, so there is no value to give."
    if dear := [row["name"] for row in deck.measured if row["positions"] < row["forked"]]:
        yield f"Only the richer positions could pay for {some_of(dear)}, so there are fewer to go by."


def _pools(deck: Deck) -> Iterator[str]:
    for by, pools in deck.pools.items():
        if by == "deck":
            worth = [
                f"{with_interval(pool, 'over_none', decimal)} points from the {pool['pool']} deck" for pool in pools
            ]
            yield f"Against having none, a card is worth {listed(worth)}."
        elif all(pool["verdict"] == "fair" for pool in pools):
            yield f"By {by}, every pool{'' if deck.is_whole else ' that was tested'} is fair."
        else:
            clauses = [
                f"{some_of(names)} {'is' if len(names) == 1 else 'are'} {side}"
                for side in UNFAIR
                if (names := [f"\u201c{pool['pool']}\u201d" for pool in pools if pool["verdict"] == side])
            ]
            if clauses:
                yield f"By {by}, {'; '.join(clauses)}."


def _timing(deck: Deck) -> Iterator[str]:
    """Yield how bought cards do in the first round, since the mean over all rounds includes late buys nobody makes."""
    rows = deck.rows("card_rounds")
    if deck.run.cards and any(map(deck.in_first_round, deck.cards)) and not deck.is_rough:
        first = [row for row in rows if row["round"] == 1]
        ahead, behind = (sum(row["verdict"].endswith(side) for row in first) for side in UNFAIR)
        name = deck.run.cards.round_name
        yield (
            f"That is the mean over all {name}s, the last included. In {name} 1, {ahead} of"
            f" {len(first)} are shown to beat {deck.baseline}, and {behind} to fall short of it."
        )


def _prices(deck: Deck) -> Iterator[str]:
    strong = deck.with_verdict("strong")
    if strong and (best := strong[0]).get("net") is not None:
        still = sum(row["net_verdict"] == "strong" for row in strong)
        yield (
            f"Net of the usual price, {still or 'none'} of the {len(strong)} {'are' if still > 1 else 'is'} shown to be"
            f" strong: {best['name']} usually costs {decimal(best['price'])}, and nets"
            f" {with_interval(best, 'net', signed)}."
        )


def _rechecks(deck: Deck) -> Iterator[str]:
    if not deck.rechecks or deck.is_rough:
        return
    names = {row["card"]: row["name"] for row in deck.cards}
    second = next(iter(deck.rechecks.values()))["second_strategy"]
    disputed = [f"\u201c{row['pool']}\u201d" for row in deck.pool_rechecks.values() if row["disputed"]]
    disputed += [names[card] for card, row in deck.rechecks.items() if row["disputed"]]
    if disputed:
        yield f"A second strategy, {second}, gives another value to {some_of(disputed)}."
    else:
        pools = f"{counted(len(deck.pool_rechecks), 'pool')} or " if deck.pool_rechecks else ""
        cards = counted(len(deck.rechecks), "extreme card")
        yield f"A second strategy, {second}, is not shown to differ on {pools}{cards}."
