"""Assemble the chapter on card values."""

from dataclasses import replace

from analysis.cards.intervals import FEWEST_POSITIONS
from analysis.format.run import Run
from analysis.topics import Tables
from reports.cards import findings, summary, verdicts
from reports.cards.deck import Deck, decks
from reports.cards.extremes import playtests
from reports.cards.tables import report_tables
from reports.render.chapter import Chapter, lazy_chart
from reports.render.formatting import counted, listed


def chapter(run: Run, tables: Tables) -> Chapter:
    """Return the chapter on card values. With no card study, it only says what was not tested."""
    valued = list(decks(run, tables))
    shown = [(deck, table, plot) for deck in valued for table, plot in report_tables(deck)]
    return Chapter(
        "values",
        "Card values",
        verdicts=[*map(verdicts.verdict, valued), *verdicts.untested(run, [deck.logs.kind for deck in valued])],
        playtests=[playtest for deck in valued for playtest in playtests(deck)],
        facts=_facts(run),
        warnings=_warnings(valued),
        findings=[findings.findings(deck) for deck in valued],
        tables=[
            replace(table, in_summary=False) if summary.is_all_in_lead(deck) else table for deck, table, _ in shown
        ],
        charts={table.name: lazy_chart(__name__, deck, plot) for deck, table, plot in shown if plot},
        method=_method(valued) if valued else [],
        lead=summary.lead(run, valued),
        summary_tables=[table for table in map(summary.least_fair_pools, valued) if table.rows],
    )


def _facts(run: Run) -> dict[str, str]:
    if not (run.cards and run.cards.games and run.config.cards):
        return {}
    seed = "" if run.planned else f", seed {run.config.seed}"
    return {"Card values": f"{counted(run.cards.games, 'game')} forked, by {run.config.cards.strategy}{seed}"}


def _warnings(valued: list[Deck]) -> list[str]:
    found = []
    if rough := [deck.title for deck in valued if deck.measured and deck.is_rough]:
        found.append(f"With under {FEWEST_POSITIONS} positions there is no verdict on: {listed(rough)}.")
    return found + [warning for deck in valued for warning in findings.warnings(deck)]


def _method(valued: list[Deck]) -> list[str]:
    outcome = "score" if valued[0].outcome == "score" else "lead over the mean of the other players"
    tolerances = listed([f"{deck.logs.tolerance:g} for {deck.logs.noun}s" for deck in valued])
    return [
        "A card's value comes from an experiment. A game is forked at a moment drawn before it starts, a copy of each"
        " card is put in, and every fork is played out with the same decks and dice. The player may change plans, or"
        f" give the card up. The value is the mean change in that player's final {outcome}. Edits do not move its zero."
        " Unless the number of games was given, each card got as many as its precision needed.",
        "The intervals of a table of values hold for all its rows at once. A card is strong or weak if its whole"
        f" interval lies beyond a tolerance in points ({tolerances}), and fair if it lies within. Otherwise it leans"
        " strong or weak if the interval leaves out 0, and is unresolved if not.",
    ]
