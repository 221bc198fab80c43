"""The styles: whether one is dominant, and how each fares against each."""

from collections.abc import Iterator

import polars as pl

from analysis.format.matches import BALANCED, ProbeLogs
from analysis.format.run import Run
from analysis.topics import Tables, rows_of
from reports.probe.words import TOGETHER, at_table, edge, more_games, subject_of, untested, winning_example
from reports.render.chapter import Playtest, ReportTable, Verdict
from reports.render.formatting import Cell, Row, counted, listed, signed, with_interval

TOPIC = "Styles"
STANDINGS = {
    "dominant": "Dominant",
    "narrow": "Beats all, narrowly",
    "strong": "Beats balanced play",
    "held": "Not dominant",
    "unresolved": "Cannot tell",
}
RESULTS = {"above": "Beats it", "level": "Level", "unresolved": "Cannot tell"}


def style_verdict(run: Run, tables: Tables) -> Verdict:
    """Return the first screen's line on whether one style dominates."""
    logs = run.probe
    if logs and not logs.styles:
        return Verdict(TOPIC, "untested", "Not tested", 'The "styles" of this probe name none.')
    if logs is None or "probe_styles" not in tables:
        return untested(TOPIC, run)
    rows = tables["probe_styles"].to_dicts()
    if flagged := _flagged(rows):
        row = flagged[0]
        if row["verdict"] == "dominant":
            evidence = f"It beats every other way to play that was tried, and {_against_balanced(row)}."
            return Verdict(TOPIC, "flagged", f"The {row['style']} style dominates {at_table(row['players'])}", evidence)
        headline = f"The {row['style']} style beats balanced play {at_table(row['players'])}"
        return Verdict(TOPIC, "flagged", headline, f"It {_against_balanced(row)}.")
    in_doubt = [row for row in rows if row["verdict"] == "unresolved"]
    may_gain = [row for row in rows if row["gain_high"] is None or row["gain_high"] >= row["tolerance"]]
    best, tried = max(in_doubt or may_gain or rows, key=lambda row: row["gain"]), len({row["style"] for row in rows})
    who = f"The best of {tried}, {best['style']}," if tried > 1 and not may_gain else f"The {best['style']} style"
    where = f" {at_table(best['players'])}" if logs.player_counts != [len(run.line_up)] else ""
    evidence = f"{who} {_against_balanced(best)}{where}."
    if len(rows) == len(logs.styles) * len(logs.player_counts) and not in_doubt:
        if may_gain:
            headline = "No style dominates, but one may beat balanced play"
            return Verdict(TOPIC, "open", headline, evidence, more_games(run))
        return Verdict(TOPIC, "sound", _undominated(rows), evidence)
    return Verdict(TOPIC, "open", "Too few games to rule out a dominant style", evidence, more_games(run))


def _undominated(rows: list[Row]) -> str:
    if narrow := list(dict.fromkeys(row["style"] for row in rows if row["verdict"] == "narrow")):
        return f"The {' or '.join(narrow)} style beats all others, but too narrowly to matter"
    return "No style dominates" if all(row["beaten_by"] for row in rows) else "No style dominates by enough to matter"


def style_playtests(logs: ProbeLogs, tables: Tables) -> Iterator[Playtest]:
    """Yield an observation on each flagged style, at the table where it is strongest."""
    flagged = _flagged(rows_of(tables, "probe_styles"))
    for style in dict.fromkeys(row["style"] for row in flagged):
        row = next(row for row in flagged if row["style"] == style)
        advice = (
            f"The {style} style is that of a player {subject_of(logs.styles[style].summary).removesuffix(',')}."
            f" {_upper(at_table(row['players']))}, it {_against_balanced(row)}."
        )
        if example := winning_example(row, style, row["players"] == 1):
            yield Playtest(row["gain_low"], advice, example)


def style_findings(logs: ProbeLogs, tables: Tables) -> Iterator[str]:
    """Yield the sentences on how balanced play fares at each size of table."""
    if "probe_styles" not in tables:
        return
    counts_by_record: dict[str, list[int]] = {}
    for pairs in tables["probe_style_pairs"].filter(style=BALANCED).partition_by("players"):
        counts_by_record.setdefault(_record(pairs), []).append(pairs["players"][0])
    for record, counts in counts_by_record.items():
        yield f"{_upper(at_table(*counts))}, {record}"
    if logs.skipped_counts:
        yield f"The styles did not meet {at_table(*logs.skipped_counts)}, which this version of the game rules out."


def style_tables(run: Run, logs: ProbeLogs, tables: Tables) -> Iterator[ReportTable]:
    """Yield the table of each style against balanced play, and those of each style against each."""
    if "probe_styles" not in tables:
        return
    solo, several = len(run.line_up) == 1, len(logs.player_counts) > 1
    measure = "Wins gained per 100 games" if solo else "Share of the wins"
    how = (
        "Each style plays the same deals alone, and a win is meeting the Solo Objective."
        if solo
        else "The two take alternate seats, so 50% of the wins is even."
    )
    rows = [
        [
            Cell(row["style"], logs.styles[row["style"]].summary),
            *([Cell(str(row["players"]), order=row["players"])] if several else []),
            edge(row),
            with_interval(row, "lead", signed),
            Cell(STANDINGS[row["verdict"]], f"beats {row['beats']} of {row['rivals']}"),
        ]
        for row in tables["probe_styles"].to_dicts()
    ]
    tolerance = 100 * tables["probe_styles"]["tolerance"][0]
    note = (
        f"A style overdoes one thing, and balanced play is {logs.strategy}. {how} A style is dominant if it beats"
        f" balanced play and every other style, unless by under {tolerance:g} wins in 100."
        f" {_sample(tables['probe_styles'])} {TOGETHER}"
    )
    columns = ["Style", *(["Players"] if several else []), measure, "Lead in points", "Verdict"]
    yield ReportTable("probe_styles", "Each style against balanced play", note, columns, rows)

    own_count_first = tables["probe_style_pairs"].sort(pl.col("players") != len(run.line_up), maintain_order=True)
    for (players,), pairs in own_count_first.group_by("players", maintain_order=True):
        rows = [
            [
                Cell(row["style"]),
                Cell(row["rival"]),
                edge(row),
                with_interval(row, "lead", signed),
                Cell(RESULTS[row["verdict"]]),
            ]
            for row in _better_first(pairs)
        ]
        title = f"Each style against each, {at_table(players)}"
        columns = ["Style", "Against", measure, "Lead in points", "Verdict"]
        yield ReportTable(f"probe_style_pairs-{players}", title, f"{how} {_sample(pairs)}", columns, rows, folded=True)


def _record(pairs: pl.DataFrame) -> str:
    """Return the sentences on the record of balanced play at one size of table."""
    beaten, stronger = (pairs.filter(verdict=verdict)["rival"].to_list() for verdict in ("above", "below"))
    close = [style for style in pairs["rival"] if style not in beaten + stronger]
    share = "all" if len(beaten) == len(pairs) > 1 else f"{len(beaten) or 'none'} of the"
    record = f"balanced play is shown to beat {share} {counted(len(pairs), 'style')} that it met."
    if stronger:
        record += f" It loses to {listed(stronger)}."
    if 0 < len(close) < len(pairs):
        record += f" The games do not separate it from {listed(close)}."
    return record


def _flagged(rows: list[Row]) -> list[Row]:
    flagged = [row for row in rows if row["verdict"] in ("dominant", "strong")]
    return sorted(flagged, key=lambda row: (row["verdict"] != "dominant", -row["gain_low"]))


def _against_balanced(row: Row) -> str:
    if row["players"] == 1:
        return f"differs from balanced play by {edge(row)} wins in 100 games"
    return f"takes {edge(row)} of the wins against balanced play"


def _better_first(pairs: pl.DataFrame) -> list[Row]:
    """Return each pair once, from the side of the style that did better."""
    return pairs.filter((pl.col("gain") > 0) | (pl.col("gain") == 0) & (pl.col("style") < pl.col("rival"))).to_dicts()


def _sample(table: pl.DataFrame) -> str:
    fewest, most = min(table["games"]), max(table["games"])
    return f"Each pair played {'' if fewest == most else f'{fewest:,} to '}{counted(most, 'game')}."


def _upper(text: str) -> str:
    return text[:1].upper() + text[1:]
