"""Luck and skill: what the deal decides, and what better play is worth."""

from collections.abc import Iterator

from analysis.format.run import Run
from analysis.topics import Tables, rows_of
from reports.probe.finishes import leader_sentence
from reports.probe.words import TOGETHER, edge, game_of, more_games, untested
from reports.render.chapter import Playtest, ReportTable, Verdict
from reports.render.formatting import MISSING, Cell, Row, counted, percent, seat_name, signed, with_interval

TOPIC = "Luck"
HALF = 0.5
SOURCES = {"deal": "The deal", "seat": "The seat", "play": "The play"}


def result_names(run: Run) -> dict[str, str]:
    """Return the headings for the two results whose variance is split."""
    solo = len(run.line_up) == 1
    return {"points": "Score" if solo else "Lead in points", "win": "Objective met" if solo else "Winning"}


def luck_verdict(run: Run, tables: Tables) -> Verdict:
    """Return the first screen's line on whether play counts for more than the deal."""
    split, skill = _split(tables), rows_of(tables, "probe_skill")
    if not split and not skill:
        return untested(TOPIC, run, leader_sentence(tables))
    if not split or split["play"]["low"] is None:
        return Verdict(TOPIC, "open", "Too few deals to tell luck from skill", command=more_games(run))
    play = split["play"]
    if play["high"] < HALF:
        source = max(split.values(), key=lambda row: row["share"] if row is not play else -1)
        headline = "The deal and the seat count" if "seat" in split else "The deal counts"
        return Verdict(TOPIC, "flagged", f"{headline} for more than play", f"{_explains(run, source)}.")
    evidence = _explains(run, split["deal"])
    if play["low"] <= HALF:
        headline = "Neither the deal nor play is shown to count for more"
        return Verdict(TOPIC, "open", headline, f"{evidence}.", more_games(run))
    proof = next((row for row in skill if row["verdict"] == "above"), None)
    if proof is None:
        headline = "The deal decides less than half, but skill is not shown to pay"
        return Verdict(TOPIC, "open", headline, f"{evidence}.", more_games(run))
    if proof["win"] is not None:
        others = "random" if proof["rival"] == "random" else "careless"
        evidence += f", and a careful player among {others} ones wins {edge(proof)} of {len(run.line_up)}-player games"
    return Verdict(TOPIC, "sound", "Play counts for more than the deal", f"{evidence}.")


def luck_playtests(run: Run, tables: Tables) -> Iterator[Playtest]:
    """Yield an observation, if play is shown to decide less than half of a result."""
    split = _split(tables)
    if not split or split["play"]["high"] is None or split["play"]["high"] >= HALF:
        return
    row, of_wins = split["play"], _split(tables, "win")
    who = "the player" if len(run.line_up) == 1 else f"the {seat_name(row['example_seat'])}"
    advice = f"One set-up with the same cards tends to end the same way. {_explains(run, row)}."
    example = (
        f"{game_of(row['example_match'], row['example_game'])}, and the next {row['replays'] - 1}: on this one deal,"
        f" {who} takes {row['example_win']:.0%} of the wins"
    )
    # The share of a result that play leaves undecided, times the wins that a player has to lose
    yield Playtest((1 - of_wins["play"]["high"]) / max(2, len(run.line_up)) if of_wins else 0.0, advice, example)


def luck_findings(run: Run, tables: Tables) -> Iterator[str]:
    """Yield the sentences on luck and skill."""
    if split := _split(tables):
        seat = f", and the seat {with_interval(split['seat'], 'share', percent)}" if "seat" in split else ""
        yield f"{_explains(run, split['deal'])}{seat}. The rest comes from the choices made, and what they lead to."
    for row in rows_of(tables, "probe_skill")[:1]:
        if row["win"] is None:
            yield f"On the same deals, {row['strategy']} differs from {row['rival']} by {edge(row)} wins in 100 games."
        else:
            yield (
                f"Against a table of {row['rival']}, {row['strategy']} wins {edge(row)} of games, where an equal share"
                f" is {percent(1 / len(run.line_up))}."
            )


def luck_tables(run: Run, tables: Tables) -> Iterator[ReportTable]:
    """Yield the tables of what decides a result, and of how often the better strategy wins."""
    solo = len(run.line_up) == 1
    if "probe_luck" in tables:
        first, names = tables["probe_luck"].row(0, named=True), result_names(run)
        splits = [_split(tables, result) for result in names]
        rows = [
            [
                Cell(label),
                *(with_interval(split[source], "share", percent) if split else Cell(MISSING) for split in splits),
            ]
            for source, label in SOURCES.items()
            if source != "seat" or not solo
        ]
        note = (
            f"Each of {counted(first['deals'], 'deal')} was played {first['replays']} times by {first['strategy']}."
            " The figures are shares of the variance in a player's result"
            f"{', within one Solo Objective' if solo else ''}. The play includes"
            f" {'' if solo else 'what the opponents do, and '}any luck that follows from a different choice, so it is"
            " not all skill."
        )
        yield ReportTable("probe_luck", "What decides a result", note, ["Source", *names.values()], rows)
    if skill := rows_of(tables, "probe_skill"):
        rows = [
            [Cell(row["rival"], counted(row["games"], "game")), edge(row), with_interval(row, "lead", signed)]
            for row in skill
        ]
        how = "plays the same deals as each weaker strategy" if solo else "sits alone at a table of a weaker strategy"
        note = f"Here {skill[0]['strategy']} {how}. Noise is the chance of a small slip at each decision. {TOGETHER}"
        columns = ["Against", "Wins gained per 100 games" if solo else "Win rate", "Lead in points"]
        yield ReportTable("probe_skill", "How often the better strategy wins", note, columns, rows)


def _split(tables: Tables, result: str = "points") -> dict[str, Row]:
    rows = tables["probe_luck"].filter(result=result).to_dicts() if "probe_luck" in tables else []
    return {row["source"]: row for row in rows}


def _explains(run: Run, row: Row) -> str:
    what = "scores" if len(run.line_up) == 1 else "results"
    return f"{SOURCES[row['source']]} explains {with_interval(row, 'share', percent)} of the variation in {what}"
