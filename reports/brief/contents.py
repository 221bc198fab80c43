"""Choose what the brief report says, from the same chapters as the full one."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from analysis.format.about import CardKindText, CardText
from analysis.format.partial import partial_notice
from analysis.format.run import Run
from analysis.topics import Tables
from reports.brief.changes import changes_in_words
from reports.brief.wording import Wording
from reports.cards.deck import Deck, decks
from reports.cards.summary import marked_title
from reports.cards.tables import card_cell, figures
from reports.line_up.levels import seat_levels
from reports.overview import overview
from reports.playtests import chapter as people
from reports.render.chapter import Chapter, ReportTable, Verdict, lazy_chart
from reports.render.formatting import Cell, counted, listed
from reports.solo.results import SoloResults

if TYPE_CHECKING:
    from matplotlib.figure import Figure

MOST_CARDS, MOST_CHANGES = 8, 6
CARD_COLUMNS = ("Value", "Wins in 100", "Verdict")


@dataclass(frozen=True)
class Brief:
    """The content of the brief report. Its sentences name no id, command, parameter or file."""

    game: str
    sample: str
    warnings: list[str]
    cards: list[ReportTable]
    changes: list[str]
    verdicts: list[Verdict]
    charts: dict[str, Callable[[], "Figure"]]
    """The function that draws each chart, by its title."""
    playtests: list[str]
    trust: list[Verdict]
    untested: str
    """The one line on what was not tested, which may be empty."""
    players: str


def brief(run: Run, tables: Tables, chapters: Sequence[Chapter]) -> Brief:
    """Return the brief report of a run with these chapters."""
    first, wording = overview(run, chapters), Wording(run, tables)

    def tested(verdicts: list[Verdict]) -> list[Verdict]:
        return [
            replace(each, headline=wording.named(each.headline), evidence=wording.plain(each.evidence), command=None)
            for each in verdicts
            if each.standing != "untested"
        ]

    valued = {deck.logs.kind: deck for deck in decks(run, tables) if deck.marked}
    own = {kind.kind: _marked(kind) for kind in run.about.card_kinds if _marked(kind)}
    most = max(2, MOST_CARDS // max(1, len(own)))
    cards = [
        _valued_cards(valued[kind], most, wording) if kind in valued else _listed_cards(run, kind, marked, most)
        for kind, marked in own.items()
    ]
    unvalued = sum(len(own[kind]) for kind in own if kind in run.about.valued_kinds)
    unvalued -= sum(len(deck.marked) for deck in valued.values())
    verdicts, trust = tested(first.verdicts), tested(first.trust)
    warnings = [each for chapter in chapters if chapter.name != people.NAME for each in chapter.warnings]
    warnings = [*filter(None, [partial_notice(run)]), *warnings]
    changes = changes_in_words(run)
    if len(changes) > MOST_CHANGES + 1:
        changes[MOST_CHANGES:] = [f"And {len(changes) - MOST_CHANGES:,} more changes"]
    playtests = [wording.plain(playtest.advice) for playtest in first.playtests]
    sample = _sample(run, wording)
    said = [sample, *playtests, *(table.note for table in cards)]
    said += [f"{verdict.headline} {verdict.evidence}" for verdict in verdicts + trust]
    return Brief(
        game=first.headline,
        sample=sample,
        warnings=[*filter(None, map(wording.plain, warnings)), *people.brief_warnings(tables)],
        cards=cards,
        changes=changes,
        verdicts=verdicts,
        charts=_charts(run, wording.renamed(tables), wording),
        playtests=playtests,
        trust=trust,
        untested=_untested(unvalued, first.verdicts, first.trust),
        players=wording.players_in(" ".join(said)),
    )


def _sample(run: Run, wording: Wording) -> str:
    """Return a sentence on how many games the run holds, and who played them."""
    parts = [f"{counted(run.games, 'game')} with {listed(run.strategies)}"] if run.games else []
    levels = run.skill.played_levels if run.skill else {}
    parts += [f"{logs.games:,} with {name}" for name, logs in levels.items() if logs is not run]
    if run.ladder and run.ladder.games:
        parts.append(f"{counted(run.ladder.games, 'game')} to rank {listed(run.ladder.strategies)}")
    if run.probe and run.probe.games:
        parts.append(f"{counted(run.probe.games, 'game')} on styles and luck by {run.probe.strategy}")
    if run.cards and run.cards.games and run.config.cards:
        parts.append(f"{counted(run.cards.games, 'game')} to value the cards by {run.config.cards.strategy}")
    return wording.named(f"The computer played {'; '.join(parts)}.")


def _marked(kind: CardKindText) -> list[CardText]:
    return [card for card in kind.cards.values() if card.mark]


def _listed_cards(run: Run, kind: str, cards: list[CardText], most: int) -> ReportTable:
    """Return the designer's cards of a kind that has no values, with what each does."""
    rows = [[Cell(card.name, mark=card.mark or ""), Cell(card.text)] for card in cards[:most]]
    note = f"These are the first {most} of {len(cards):,}." if len(cards) > most else ""
    return ReportTable(kind, run.about.card_kind(kind).title, note, ["Card", "What it does"], rows)


def _valued_cards(deck: Deck, most: int, wording: Wording) -> ReportTable:
    """Return the designer's cards of one kind or, if there are too many, those that are furthest from fair."""
    cards, columns = deck.marked, figures(deck)
    note = f"A value is what the card adds to a player's final {deck.outcome}, in points, against {deck.baseline}."
    note += f" From {wording.named(deck.sample)}."
    if len(cards) > most:
        cards = deck.least_fair_first(cards)[:most]
        note += f" These are the {most} furthest from fair."
    rows: list[list[Cell]] = [
        [card_cell(deck, card), *(columns[name](card) for name in CARD_COLUMNS)] for card in cards
    ]
    return ReportTable(deck.logs.kind, marked_title(deck), note, ["Card", *CARD_COLUMNS], rows)


def _charts(run: Run, renamed: Tables, wording: Wording) -> dict[str, Callable[[], "Figure"]]:
    """Return a chart of the seats or of the Solo Objectives, and one of any playtests."""
    charts = {}
    if "solo_levels" in renamed:
        charts["Solo Objectives met"] = lazy_chart(__name__, SoloResults(run, renamed))
    elif "seats" in renamed and len(run.line_up) > 1:
        levels = seat_levels(run, renamed)
        if "seats_by_skill" not in renamed:
            levels = replace(levels, rows={wording.named(name): rows for name, rows in levels.rows.items()})
        charts["Wins by seat"] = lazy_chart("reports.skill.chapter", levels)
    if people.NAME in renamed:
        charts[people.TITLE] = lazy_chart(people.__name__, renamed)
    return charts


def _untested(unvalued: int, verdicts: Sequence[Verdict], trust: Sequence[Verdict]) -> str:
    topics = [counted(unvalued, "new or changed card")] if unvalued else []
    topics += [verdict.topic.lower() for verdict in verdicts if verdict.standing == "untested"]
    topics += ["whether stronger players agree"] if any(verdict.standing == "untested" for verdict in trust) else []
    return f"Not tested: {listed(topics)}." if topics else ""
