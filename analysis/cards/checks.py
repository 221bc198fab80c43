"""Checks on a card's value: its usual price, a second strategy's opinion, and a logged game that shows it."""

from collections.abc import Iterator

import polars as pl

from analysis.cards.differences import OVER_NONE, differences
from analysis.cards.intervals import FEWEST_POSITIONS, card_intervals, judge_value
from analysis.format.cards import AGAIN, MAIN, POOL, POOLS_SECOND, SECOND, KindLogs, TrialLogs
from analysis.format.logs import ByDeal, Logs
from analysis.stats.deal_sums import DealTotals, sum_by_deal
from analysis.stats.verdicts import DIRECTION, judge

PRICE = {"price": pl.col("price")}
RECHECKED = {"value": pl.col("value"), "second": pl.col("second"), "difference": pl.col("second") - pl.col("value")}
EXAMPLE_GAMES = 2000
EXAMPLE_SCHEMA = {"card": pl.String, "example_game": pl.Int64, "example_seat": pl.Int64, "example_lead": pl.Float64}


class Prices:
    """The prices that were paid for one kind of card in the games that were forked."""

    def __init__(self, kind: KindLogs, sources: Logs) -> None:
        self._kind, self._sources = kind, sources
        sums = sum_by_deal(self._purchases(), ["kind"], PRICE)
        self._mean = sums.select(pl.sum("y") / pl.sum("n")).fill_nan(None).item()

    def net(self, table: pl.DataFrame, by: list[str], members: pl.DataFrame) -> pl.DataFrame:
        """Add each group's mean `price`, and `net`, which is its value less what it costs above the deck's mean.

        `members` gives the arms of each group. Values and prices share little, so their half-widths add in quadrature.
        """
        sums = sum_by_deal((rows.join(members, on="arm") for rows in self._purchases()), by, PRICE)
        net = pl.col("value") - pl.col("price") + self._mean
        half_width = ((pl.col("high") - pl.col("value")) ** 2 + (pl.col("price_high") - pl.col("price")) ** 2).sqrt()
        return (
            table.join(card_intervals(sums, by, ["price"]).drop("positions"), on=by, how="left", maintain_order="left")
            .with_columns(pl.col("price_low").clip(0), net=net, net_low=net - half_width, net_high=net + half_width)
            .with_columns(net_verdict=judge_value("net", self._kind.tolerance))
        )

    def _purchases(self) -> Iterator[pl.DataFrame]:
        for names in self._sources.batches():
            rows = self._sources.read("cards", names, ["game", "kind", "card", "price"]).filter(kind=self._kind.kind)
            yield rows.join(self._kind.cards, on="card").rename({"game": "deal"})


def rechecks(kind: KindLogs) -> pl.DataFrame:
    """Return each extreme card's value to two strategies in the same fresh positions, and whether those differ."""
    if not (trials := _both_played(kind, AGAIN, SECOND)):
        return pl.DataFrame(schema={"card": pl.String})
    table = _compared(kind, trials, sum_by_deal(_in_both(*trials), ["arm"], RECHECKED), ["arm"])
    cards = kind.cards.filter("valued").select("card", "arm").join(table, on="arm", maintain_order="left")
    return cards.drop("arm").sort(-pl.col("value").round(9), maintain_order=True)


def pool_rechecks(kind: KindLogs) -> pl.DataFrame:
    """Return the same for each pool, in positions of the main trial.

    A deck is worth 0 against its own mean, so it is valued against having no card.
    """
    if not (trials := _both_played(kind, MAIN, POOLS_SECOND)):
        return pl.DataFrame(schema=dict.fromkeys(POOL, pl.String))
    members, copies = kind.pool_members, pl.col("copies")
    against_none = (pl.col("by") == "deck") & pl.lit(kind.against == "deck and none")
    totals = DealTotals(POOL, {name: copies * value for name, value in RECHECKED.items()}, count=copies)
    for rows in _in_both(*trials):
        totals.add(
            rows.join(members, on="arm", maintain_order="left").with_columns(
                value=pl.when(against_none).then(OVER_NONE).otherwise("value"),
                second=pl.when(against_none).then("second_over_none").otherwise("second"),
            )
        )
    table = _compared(kind, trials, totals.table(), POOL)
    table = table.with_columns(
        pl.when(~against_none).then(pl.col("verdict", "second_verdict")), against_none=against_none
    )
    return table.sort("by", -pl.col("value").round(9), maintain_order=True)


def _both_played(kind: KindLogs, *names: str) -> list[TrialLogs]:
    """Return the trials of these names, or none unless all have games."""
    trials = [trial for name in names if (trial := kind.trials.get(name)) and trial.games]
    return trials if len(trials) == len(names) else []


def _compared(kind: KindLogs, trials: list[TrialLogs], sums: pl.DataFrame, by: list[str]) -> pl.DataFrame:
    """Return each group's two values with their verdicts. It is `disputed` if their difference is clear of 0."""
    apart = judge(pl.col("difference_low"), pl.col("difference_high"), DIRECTION).is_in(["above", "below"])
    return card_intervals(sums, by, list(RECHECKED)).with_columns(
        verdict=judge_value("value", kind.tolerance),
        strategy=pl.lit(trials[0].strategy),
        second_verdict=judge_value("second", kind.tolerance),
        second_strategy=pl.lit(trials[1].strategy),
        disputed=(pl.col("positions") >= FEWEST_POSITIONS) & apart,
    )


def _in_both(again: TrialLogs, second: TrialLogs) -> Iterator[pl.DataFrame]:
    """Yield each arm's `value` to the first strategy, and its value to the `second` at the same position."""
    others = ByDeal(second)
    for names in again.batches():
        deals = range(again.chunks[names[0]].start, again.chunks[names[-1]].stop)
        for batch in differences(others.around(deals), []):  # no deal is in two of these
            theirs = batch.select("deal", "arm", second="value", second_over_none=OVER_NONE)
            for own in differences(again.only(names), []):
                yield own.join(theirs, on=["deal", "arm"], maintain_order="left")


def examples(cards: pl.DataFrame, kind: KindLogs, sources: Logs) -> pl.DataFrame:
    """Return a game for each card: one that its holder won if its value is above 0, or came last in if not.

    Of those it is the one with the middle lead, so that it is typical and not a freak.
    """
    names = [name for name, games in sources.chunks.items() if games.start < EXAMPLE_GAMES]
    if not names:
        return pl.DataFrame(schema=EXAMPLE_SCHEMA)
    score, seats = pl.col("score"), pl.len().over("game")
    players = sources.read("players", names, ["game", "seat", "score", "rank", "win"]).with_columns(
        lead=score - (score.sum().over("game") - score) / (seats - 1).clip(1),
        is_last=(pl.col("rank") == pl.max("rank").over("game")) & (pl.col("win") == 0),
    )
    held = (
        sources.read("cards", names, ["game", "seat", "kind", "card", "kept"])
        .filter("kept", pl.col("game") < EXAMPLE_GAMES, kind=kind.kind)
        .join(players, on=["game", "seat"])
        .join(cards.select("card", "value"), on="card")
        .filter(pl.when(pl.col("value") > 0).then(pl.col("win") == 1).otherwise("is_last"))
        .sort("lead", "game", "seat")
    )
    middle = pl.col("game", "seat", "lead").get(pl.len() // 2).name.prefix("example_")
    return held.group_by("card").agg(middle).cast(pl.Schema(EXAMPLE_SCHEMA))
