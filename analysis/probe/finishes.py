"""How games end: comebacks from halfway, margins and ties."""

from collections.abc import Iterator

import numpy as np
import polars as pl

from analysis.format.logs import Logs
from analysis.stats.deal_sums import sum_by_deal
from analysis.stats.estimates import estimate, in_order

CLOSE_POINTS = 2
SHARES = ("close", "level", "shared")


def finishes(logs: Logs, line_up: list[str], match: int | None) -> dict[str, pl.DataFrame]:
    """Return the tables on comebacks and margins. `match` numbers the probe's match, and is None for the line-up."""
    places = [f"place {place}" for place in range(1, len(line_up) + 1)]
    margin = pl.col("margin")
    measures = {name: pl.col(name) for name in places}
    measures |= {"margin": margin, "close": margin <= CLOSE_POINTS, "level": margin == 0, "shared": pl.col("shared")}
    margins: list[pl.DataFrame] = []
    leader_wins: list[int] = []

    def games_counting_margins() -> Iterator[pl.DataFrame]:
        for games in _games(logs, places):
            margins[:] = [pl.concat([*margins, games["margin"].value_counts()]).group_by("margin").sum()]
            leader_wins[:] = leader_wins or games.filter(pl.col(places[0]) == 1)["game"].head(1).to_list()
            yield games

    figures = estimate(sum_by_deal(games_counting_margins(), ["all"], measures), [*places, *SHARES])
    table = in_order(figures, measure=list(measures)).select(
        "measure", "value", "low", "high", "deals", games="count", match=pl.lit(match, pl.Int64)
    )
    is_place, measure = pl.col("measure").is_in(places), pl.col("measure")
    return {
        "probe_comebacks": table.filter(is_place).select(
            pl.int_range(1, len(places) + 1).alias("place"),
            pl.col("value").alias("win"),
            pl.exclude("measure", "value"),
            example_game=pl.when(measure == places[0]).then(pl.lit(min(leader_wins, default=None), pl.Int64)),
        ),
        "probe_finishes": table.filter(~is_place).with_columns(within=pl.when(measure == "close").then(CLOSE_POINTS)),
        "probe_margins": margins[0].sort("margin").with_columns(share=pl.col("count") / logs.games),
    }


def _games(logs: Logs, places: list[str]) -> Iterator[pl.DataFrame]:
    """Yield a row for each game, with the win of each halfway place. Seats that were level then share their places."""
    for rows in logs.players("game", "halfway_score", "score", "win"):
        game, deal, halfway, score, win = (
            rows[name].to_numpy().reshape(-1, len(places)) for name in ("game", "deal", "halfway_score", "score", "win")
        )
        level = np.sort(halfway)[:, ::-1, None] == halfway[:, None, :]
        wins = (level * win[:, None, :]).sum(axis=2) / level.sum(axis=2)
        scores = np.sort(score)
        ending = {"margin": scores[:, -1] - scores[:, -2], "shared": (win > 0).sum(axis=1) > 1}
        columns = {"game": game[:, 0], "deal": deal[:, 0], **ending, **dict(zip(places, wins.T, strict=True))}
        yield pl.DataFrame(columns).with_columns(all=True)
