"""The solo tables laid out for reading. Each Solo Objective's skill levels stand together, the weakest first."""

from collections.abc import Iterator

from analysis.solo.bands import WINS_PER_BAND
from reports.render.chapter import ReportTable
from reports.render.formatting import MISSING, Cell, Row, count_cell, decimal, percent, with_interval
from reports.solo.results import SoloResults, band_names, bands_of, scale_name

WHO = "Solo Objective and skill level"


def report_tables(results: SoloResults) -> Iterator[ReportTable]:
    """Yield the solo tables that have something to show."""
    yield _objectives(results)
    if any(row["loss"] for row in results.levels.values()):
        yield _missed(results)
    yield _bands(results)
    yield _stars(results)
    if results.rows("ratings"):
        yield _ratings(results)
    if results.rows("proposals"):
        yield _proposals(results)
    if even := results.rows("proposals", strategy=results.chosen):
        yield _settings(results, even)


def _who(results: SoloResults, row: Row) -> Cell:
    return Cell(f"{results.objectives[row['objective']]}, {row['strategy']}")


def _share(row: Row) -> Cell:
    return with_interval(row, "share", percent)


def _objectives(results: SoloResults) -> ReportTable:
    rows = []
    for row in results.by_objective():
        figures = [with_interval(row, "loss", percent), with_interval(row, "score", decimal)]
        rows.append([_who(results, row), count_cell(row["games"]), *figures])
    note = "A game is lost if its Solo Objective is not met. Mean scores include losses."
    columns = [WHO, "Games", "Lost", "Mean score"]
    return ReportTable("solo_objectives", "How often solo games are lost", note, columns, rows, in_summary=True)


def _missed(results: SoloResults) -> ReportTable:
    cards = results.about.objectives
    asked = {
        name: label
        for name, label in results.about.requirements.items()
        if any(name in cards[key].requirements for key in results.objectives)
    }

    def cells(row: Row) -> Iterator[Cell]:
        missed = {own["requirement"]: own for own in results.matching(row, "missed")}
        needs = cards[row["objective"]].requirements
        return (_share(missed[name]) if name in needs else Cell(MISSING) for name in asked)

    rows = [[_who(results, row), *cells(row)] for row in results.by_objective()]
    note = "The share of all games that fell short of each requirement; a loss can miss several. A dash: not asked for."
    return ReportTable("solo_missed", "Why they are lost", note, [WHO, *asked.values()], rows)


def _bands(results: SoloResults) -> ReportTable:
    rows = [[_who(results, row), *map(_share, results.matching(row, "bands"))] for row in results.by_objective()]
    note = "Shares of all games. Only a win earns its band's stars."
    columns = [WHO, "Lost", *band_names(results.bands)]
    return ReportTable("solo_bands", "Scores against the bands", note, columns, rows, folded=True)


def _stars(results: SoloResults) -> ReportTable:
    rows = [
        [
            _who(results, row),
            Cell(results.rating(shares[0]["stars"]), order=place),
            *(_share(own) if own["share"] else Cell(MISSING, order=0) for own in shares),
        ]
        for row in results.by_objective()
        for place, shares in enumerate(
            zip(*(results.matching(row, "stars", scale=scale) for scale in results.scales), strict=True)
        )
        if any(own["share"] for own in shares)
    ]
    notes = " ".join(scale.note for scale in results.about.scales.values())
    if results.bands != results.played_bands:
        notes = f"The bands are {results.bands.argument}. With the bands as played: {notes}"
    note = (
        f"Shares of all games, {' and '.join(f'on the {scale_name(scale)}' for scale in results.scales)}."
        f" A dash or a missing row never came up. {notes}"
    )
    columns = [WHO, "Rating", *(scale_name(scale).capitalize() for scale in results.scales)]
    return ReportTable("solo_stars", "Star ratings", note, columns, rows, folded=True)


def _ratings(results: SoloResults) -> ReportTable:
    def cells(row: Row) -> list[Cell]:
        share = with_interval(row, "of_wins", percent)
        return [Cell(f"{row['stars']} in {share.text}", share.aside, share.order), Cell(row["verdict"])]

    proposed = results.rows("proposed_ratings", proposed_for=results.chosen)
    after = {(row["strategy"], row["objective"]): cells(row) for row in proposed}
    rows = [
        [Cell(f"{name}, {row['strategy']}"), *cells(row), *after.get((row["strategy"], key), [])]
        for key, name in (*results.objectives.items(), (None, "All"))
        for row in results.rows("ratings")
        if row["objective"] == key
    ]
    note = (
        f"Shares of wins, on the {scale_name(results.scales[0])}. Ratings are crowded if one is shown to take more than"
        " half the wins, and spread if all are shown to take less. The intervals hold for all rows at once."
    )
    columns = [WHO, "Commonest rating", "Verdict"]
    if proposed:
        columns += [f"With --bands {bands_of(proposed).argument}", "Verdict then"]
    return ReportTable("solo_ratings", "The commonest rating", note, columns, rows)


def _proposals(results: SoloResults) -> ReportTable:
    def line(strategy: str, label: str, shares: list[Row]) -> list[Cell]:
        return [Cell(f"{strategy}, {label}: {bands_of(shares).argument}"), *map(_share, shares[1:])]

    rows = [
        line(strategy, label, shares)
        for strategy in results.levels
        for label, table in (("in use", "spread"), ("proposed", "proposals"))
        if (shares := results.rows(table, strategy=strategy))
    ]
    count = len(results.bands.tops) + 1
    note = (
        "The share of all games that each band gets, over all the Solo Objectives played; the rest are losses. Each"
        f" number of --bands is the top score of a band. A proposal needs {WINS_PER_BAND * count} wins."
    )
    columns = ["Skill level and --bands", "No stars", *(f"Band {number}" for number in range(1, count))]
    title = "Bands that would spread each level's ratings most evenly"
    return ReportTable("solo_proposals", title, note, columns, rows)


def _settings(results: SoloResults, even: list[Row]) -> ReportTable:
    lines = zip(results.about.band_keys, bands_of(even).tops, strict=True)
    note = f"Those for {results.chosen}."
    if len(results.levels) > 1:
        note += " For another level: sim analyze RUN solo --spread STRATEGY"
    rows = [[Cell(f'"{key}" = {top + 1}')] for key, top in lines]
    return ReportTable("solo_settings", "To play with the proposed bands", note, ["Lines for [set]"], rows)
