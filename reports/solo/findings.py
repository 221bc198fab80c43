"""Solo in sentences."""

from analysis.solo_bands import LOSS
from reports.figures import Row, command, counted, decimal, figure, listed, percent
from reports.solo.results import Results, band_names, bands_of

METHOD = (
    "Solo skill levels play the same deals, and are ordered by how often they win. A loss has no band and no rating,"
    " and stays in every share of games and every mean score. Solo Objectives are compared with Newcombe intervals"
    " that hold for all the comparisons at once. Ratings are flagged where two neighbouring levels clearly differ in"
    " score, and yet more than half the wins of each get one rating. Proposed bands are fitted to this run's wins, so"
    " they would share out other games a little less evenly."
)


def facts(results: Results) -> dict[str, str]:
    levels = [f"{name} ({counted(row['games'], 'game')})" for name, row in results.levels.items()]
    return {"Skill levels": ", ".join(levels)} if len(levels) > 1 else {}


def warnings(results: Results) -> list[str]:
    if results.bands == results.played_bands:
        return []
    return [
        f"Re-banded: these tables use --bands {results.bands.argument}, and the run was played with"
        f" {results.played_bands.argument}. `sim report` goes back to those."
    ]


def findings(results: Results) -> list[str]:
    return [
        *(_objective(results, row) for row in results.rows("objectives", strategy=results.chosen)),
        f"The score bands are {listed(band_names(results.bands))} (--bands {results.bands.argument}).",
        *(_level(results, row) for row in results.levels.values()),
        *_proposal(results),
    ]


def _objective(results: Results, row: Row) -> str:
    met = (
        f"{results.objectives[row['objective']]} is met in {figure(row, 'win', percent)} of"
        f" {counted(row['games'], 'game')} by {row['strategy']}."
    )
    if cause := results.main_cause(row):
        return f"{met} Missed most: {results.requirement(cause)}, in {figure(cause, 'share', percent)} of games."
    return met


def _level(results: Results, row: Row) -> str:
    score = f"a mean score of {figure(row, 'score', decimal)}"
    if not row["win"]:
        return f"{row['strategy']} has no win in {counted(row['games'], 'game')}, and {score}."
    bands = [band for band in results.rows("spread", strategy=row["strategy"]) if band["band"] != LOSS]
    fullest = max(bands, key=lambda band: band["share"])
    return (
        f"{row['strategy']} wins {figure(row, 'win', percent)} of its games, with {score}. Of its wins,"
        f" {figure(fullest, 'of_wins', percent)} score {band_names(results.bands)[int(fullest['band'])]}."
    )


def _proposal(results: Results) -> list[str]:
    if not (rows := results.rows("proposals", strategy=results.chosen)):
        return [f"{results.chosen} has too few wins, or too few different scores, to propose bands for."]
    even = bands_of(rows)
    if even == results.bands:
        return [f"No other bands would spread the wins of {results.chosen} more evenly."]
    return [
        f"Bands of {listed(band_names(even))} would spread the wins of {results.chosen} most evenly. To see them:"
        f" {command('analyze', 'RUN', 'solo', '--bands', even.argument)}"
    ]
