"""The verdict on star ratings, the playtest that it suggests, and what other bands would do for them."""

from collections.abc import Iterator

from analysis.solo.ratings import CROWDED, SPREAD, ratings_by_band
from analysis.stats.verdicts import UNPAIRED_CHANGE
from reports.advice import compare_command
from reports.render.chapter import Playtest, Verdict
from reports.render.formatting import Row, command, counted, fine_signed, listed, percent, with_interval
from reports.solo.advice import moved_bands, raised_cap
from reports.solo.results import SoloResults, band_names, bands_of

STARS = "Star ratings"
FEWEST_RATINGS = 3
"""Ratings can be spread only if there are this many. Of two, one always has at least half the wins."""


def star_ratings(results: SoloResults) -> Verdict:
    """Return the first screen's line on whether the star ratings tell good play from ordinary play."""
    rows, gaps = results.rows("ratings"), results.rows("gaps")
    if not rows:
        return Verdict(STARS, "open", "No game was won, so none has a rating", command=_ladder(results))
    cause = f" {limit}" if (limit := _beyond_bands(results)) else ""
    if crowds := _crowds(results):
        row = crowds[0]
        evidence = (
            f"Of {row['weaker']}'s {results.objectives[row['objective']]} wins,"
            f" {with_interval(row, 'weaker_of_wins', percent)} rate {row['stars']}, and so do"
            f" {with_interval(row, 'of_wins', percent)} of {row['strategy']}'s."
        )
        return Verdict(STARS, "flagged", "Weaker and stronger play often get the same stars", evidence + cause)
    worst = _most_crowded(rows)
    share = f"{_share(results, worst)}."
    if worst["verdict"] == CROWDED:
        where = f" on {results.objectives[worst['objective']]}" if worst["objective"] else ""
        headline = f"Most of {worst['strategy']}'s wins{where} get the same rating"
        return Verdict(STARS, "flagged", headline, share + cause)
    if len(results.levels) == 1:
        return Verdict(STARS, "untested", "Only one skill level was played", share + cause, _ladder(results))
    more = _ladder(results, more=True)
    if not gaps:
        return Verdict(STARS, "open", "Only one skill level ever won", share + cause, more)
    if worst["verdict"] != SPREAD:
        return Verdict(STARS, "open", "One rating may take most of a level's wins", share + cause, more)
    won = {row["objective"] for row in rows}
    if unrated := [card.name for key, card in results.about.objectives.items() if key not in won]:
        return Verdict(STARS, "open", f"No win on {listed(unrated)} has been rated", share + cause, more)
    unclear = [row for row in gaps if row["stars_verdict"] not in UNPAIRED_CHANGE.positive]
    row = min(unclear or gaps, key=lambda gap: gap["stars"])
    stars = with_interval(row, "stars", fine_signed)
    gap = f"From {row['weaker']} to {row['strategy']}, the mean rating of a win changes by {stars} stars."
    if unclear:
        return Verdict(STARS, "open", "The ratings are not shown to rise with every skill level", gap, more)
    headline = "The ratings rise with skill, and none takes most of a level's wins"
    return Verdict(STARS, "sound", headline, f"{share} {gap}")


def rating_playtests(results: SoloResults) -> Iterator[Playtest]:
    """Yield a playtest for the most crowded rating, if any is crowded."""
    crowded = [row for row in results.rows("ratings") if row["verdict"] == CROWDED and row["objective"]]
    if crowds := _crowds(results):
        row, least = crowds[0], _crowding(crowds[0])
        who = f"both {row['weaker']} and {row['strategy']}"
    elif crowded:
        row = _most_crowded(crowded)
        least, who = row["low"], row["strategy"]
    else:
        return
    name, level = results.objectives[row["objective"]], results.levels[row["strategy"]]
    cure, changes = _cure(results, row)
    advice = f"{cure}In {name}, most wins rate {row['stars']} for {who}."
    example = f"{results.game(row)}: {name} is met with {row['example_score']} points, and rates {row['stars']}"
    stakes = least * row["wins"] / (level["games"] * level["win"])
    yield Playtest(stakes, advice, example, compare_command(results.run, changes))


def _cure(results: SoloResults, row: Row) -> tuple[str, dict[str, int]]:
    """Return the opening words and the changes that may spread a crowded rating, or neither if none is known."""
    if row["stars"] == str(results.about.max_stars) and (changes := raised_cap(results.about)):
        return "Try a higher cap on stars. ", changes
    if proposed := results.rows("proposals", strategy=row["strategy"]):
        bands = bands_of(proposed)
        if changes := moved_bands(results.about, bands):
            return f"Try bands of {listed(band_names(bands))}. ", changes
    return "", {}


def rating_findings(results: SoloResults) -> Iterator[str]:
    """Yield the chosen level's commonest rating, the bands that are proposed for it, and what they leave undone."""
    chosen = results.chosen
    if own := results.rows("ratings", strategy=chosen):
        yield f"{_share(results, _most_crowded(own))}."
    if limit := _beyond_bands(results):
        yield limit
    if not (rows := results.rows("proposals", strategy=chosen)):
        yield f"{chosen} has too few wins, or too few different scores, to propose bands for."
        return
    even = bands_of(rows)
    if even == results.bands:
        yield f"No other bands were found that spread the ratings of {chosen} more evenly."
        return
    after = results.rows("proposed_ratings", proposed_for=chosen)
    worst = _most_crowded([row for row in after if row["strategy"] == chosen])
    outcome = {SPREAD: "would spread", CROWDED: "come nearest, but would not spread"}.get(
        worst["verdict"], "come nearest, but are not shown to spread"
    )
    yield f"Bands of {listed(band_names(even))} {outcome} the ratings of {chosen}. {_share(results, worst, True)}."
    if others := [row for row in after if row["strategy"] != chosen and row["verdict"] == CROWDED]:
        yield f"They would not suit every level. {_share(results, _most_crowded(others), True)}."
    yield f"To see them: {command('analyze', 'RUN', 'solo', '--bands', even.argument)}"


def _beyond_bands(results: SoloResults) -> str:
    """Return a sentence on the Solo Objectives that have too few possible ratings for any bands to spread."""
    possible = {key: sorted(set(own)) for key, own in ratings_by_band(results.about, results.scales[0]).items()}
    limits = [
        f"a win on {name} can only rate {' or '.join(map(str, possible[key]))}"
        for key, name in results.objectives.items()
        if len(possible[key]) < FEWEST_RATINGS
    ]
    if not limits:
        return ""
    test = compare_command(results.run, raised_cap(results.about))
    cure = f" Try raising the cap of {results.about.max_stars}: {test}" if test else ""
    return f"No bands can spread the ratings, as {listed(limits)}.{cure}"


def _most_crowded(rows: list[Row]) -> Row:
    """Return the row that is most clearly crowded or, if none is, the one that may be."""
    if crowded := [row for row in rows if row["verdict"] == CROWDED]:
        return max(crowded, key=lambda row: (row["objective"] is None, row["low"]))
    return max(rows, key=lambda row: row["high"])


def _share(results: SoloResults, row: Row, proposed: bool = False) -> str:
    where = f" on {results.objectives[row['objective']]}" if row["objective"] else ""
    return (
        f"Of {row['strategy']}'s {counted(row['wins'], 'win')}{where}, {with_interval(row, 'of_wins', percent)}"
        f" {'would ' if proposed else ''}rate {row['stars']}"
    )


def _crowding(row: Row) -> float:
    return float(min(row["of_wins_low"], row["weaker_of_wins_low"]))


def _crowds(results: SoloResults) -> list[Row]:
    return sorted(results.rows("crowds", scale=results.scales[0]), key=_crowding, reverse=True)


def _ladder(results: SoloResults, more: bool = False) -> str:
    games = 4 * min(row["games"] for row in results.levels.values())
    return command("ladder", *results.run.arguments, *(["--games", str(max(400, games))] if more else []))
