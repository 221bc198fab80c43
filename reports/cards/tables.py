"""The card values laid out for reading."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from analysis.format.about import MARK
from reports.cards.deck import SET, Deck
from reports.cards.findings import VERDICTS
from reports.render.chapter import ReportTable
from reports.render.formatting import (
    MISSING,
    Cell,
    Formatter,
    Row,
    count_cell,
    counted,
    fine_decimal,
    fine_signed,
    listed,
    percent,
    signed_per_hundred,
    with_interval,
)

MOST_CHARTED = 30
ENDS_CHARTED = 8


@dataclass(frozen=True)
class Plot:
    """What a table's chart shows: a value for each label, or a line over the rounds for each."""

    labels: list[str]
    rows: list[list[Row]]

    @property
    def marks(self) -> list[str]:
        """The mark of each label, which is empty for a printed card or a pool of them."""
        return [_mark(rows[0]) if rows else "" for rows in self.rows]


TablesAndPlots = Iterator[tuple[ReportTable, Plot | None]]


def report_tables(deck: Deck) -> TablesAndPlots:
    """Yield each table of one kind of card, with what its chart shows, if it has one."""
    yield from _marked_cards(deck)
    yield from _pools(deck)
    yield from _cards(deck)
    yield from _rounds(deck)
    if pools := list(deck.pool_rechecks.values()):
        labels = [
            f"{row['by'].capitalize()}: {row['pool']}{', against none' if row['against_none'] else ''}" for row in pools
        ]
        yield _rechecks(deck, "pool", labels, pools), None
    if cards := list(deck.rechecks.values()):
        names = {row["card"]: row["name"] for row in deck.cards}
        yield _rechecks(deck, "card", [names[row["card"]] for row in cards], cards), None


def _mark(row: Row) -> str:
    return row[MARK] or ""


def card_cell(deck: Deck, card: Row) -> Cell:
    """Return the cell that names a card, with its mark and its text."""
    return Cell(card["name"], f"{card['group']}. {card['text']}" if deck.has_groups else card["text"], mark=_mark(card))


def _verdict(deck: Deck, row: Row) -> Cell:
    return Cell(row["verdict"], "disputed" if deck.is_disputed(row) else "", -VERDICTS.index(row["verdict"]))


def figures(deck: Deck) -> dict[str, Callable[[Row], Cell]]:
    """Return the columns that cards and pools share, by their headings."""

    def column(name: str, show: Formatter) -> Callable[[Row], Cell]:
        return lambda row: with_interval(row, name, show)

    columns = {
        "Value": column("value", fine_signed),
        "Verdict": lambda row: _verdict(deck, row),
        "Wins in 100": column("win", signed_per_hundred),
    }
    if deck.logs.against == "deck and none":
        columns["Against none"] = column("over_none", fine_signed)
    for name, about in deck.logs.remarks.items():
        if about.label:
            columns[about.label] = column(name, percent if about.share else fine_signed)
    if deck.has_prices:
        columns |= {"Usual price": column("price", fine_decimal), "Net of price": column("net", fine_signed)}
    return columns


def values_note(deck: Deck) -> str:
    """Return the note that says what a table's values are."""
    note = f"A value is the change in the player's final {deck.outcome}, in points, against {deck.baseline}."
    if deck.has_prices:
        note += " Net of price takes off what is usually paid above the mean price."
    return f"{note} From {deck.sample}."


def _members(deck: Deck, pool: Row) -> str:
    """Describe a pool. Cards in a pool of the first grouping do much the same, so one of them is quoted."""
    size = counted(pool["cards"], "card")
    if pool["by"] == SET or pool["by"] != deck.logs.pools["by"][0]:
        return size
    members = deck.members_of(pool)
    card = next(row for row in deck.cards if row["card"] in members)
    return f"{size}{', such as' if pool['cards'] > 1 else ':'} {card['name']}. {card['text']}"


def _pools(deck: Deck) -> TablesAndPlots:
    columns = figures(deck)
    for by, pools in deck.pools.items():
        rows = [
            [Cell(row["pool"], _members(deck, row), mark=_mark(row)), *(cell(row) for cell in columns.values())]
            for row in pools
        ]
        titles, name = [by.capitalize(), *columns], f"values-{deck.logs.kind}-{by}"
        table = ReportTable(
            name, f"{deck.title} by {by}", values_note(deck), titles, rows, by == "deck" and not deck.run.planned
        )
        if by != "deck":  # against its own mean a deck is worth 0, and the findings give its worth against none
            yield table, Plot([row["pool"] for row in pools], [[row] for row in pools])


def _marked_cards(deck: Deck) -> TablesAndPlots:
    """Yield the added and changed cards by themselves, if they would otherwise be lost among others."""
    if deck.marked and len(deck.cards) > max(len(deck.marked), ENDS_CHARTED):
        title = f"{deck.title} {listed(sorted({row[MARK] for row in deck.marked}))}"
        yield from _card_tables(deck, deck.marked, f"values-{deck.logs.kind}-marked", title, in_summary=False)


def _cards(deck: Deck) -> TablesAndPlots:
    return _card_tables(deck, deck.cards, f"values-{deck.logs.kind}", deck.title, in_summary=not deck.run.planned)


def _card_tables(deck: Deck, cards: list[Row], name: str, title: str, in_summary: bool) -> TablesAndPlots:
    """Yield a table of these cards. If they are too many to chart, their best and worst come first, with the chart."""
    columns, measured = figures(deck), [row for row in cards if row["value"] is not None]
    note = f"Each card {deck.logs.moment}. {values_note(deck)} Cards that play alike have one value."
    if any(row["positions"] < row["forked"] for row in cards):
        columns["Positions"] = lambda row: count_cell(row["positions"])

    def line(row: Row) -> list[Cell]:
        return [card_cell(deck, row), *(cell(row) for cell in columns.values())]

    def plot(rows: list[Row]) -> Plot | None:
        return Plot([row["name"] for row in rows], [[row] for row in rows]) if rows else None

    whole = ReportTable(name, f"{title}, card by card", note, ["Card", *columns], [*map(line, cards)], in_summary)
    if len(measured) <= MOST_CHARTED:
        yield whole, plot(measured)
        return
    ends = [*measured[:ENDS_CHARTED], *measured[-ENDS_CHARTED:]]
    rows = [[replace(card, aside=""), value, verdict] for card, value, verdict, *_ in map(line, ends)]
    title = f"{title}: the best {ENDS_CHARTED} and the worst {ENDS_CHARTED}"
    yield (
        ReportTable(f"{name}-ends", title, values_note(deck), whole.columns[:3], rows, in_summary, folded=True),
        plot(ends),
    )
    yield whole, None


def _rounds(deck: Deck) -> TablesAndPlots:
    assert deck.run.cards
    word, kind = deck.run.cards.round_name, deck.logs.kind
    note = f"Values by the {word} in which the card was put in. Each rests on a share of the positions."

    def table(name: str, title: str, first: str, lines: dict[str, list[Row]]) -> ReportTable:
        rounds = sorted({row["round"] for rows in lines.values() for row in rows})
        cells = {
            label: {row["round"]: with_interval(row, "value", fine_signed) for row in rows}
            for label, rows in lines.items()
        }
        marks = Plot(list(lines), list(lines.values())).marks
        rows = [
            [Cell(label, mark=mark), *(own.get(number, Cell(MISSING)) for number in rounds)]
            for (label, own), mark in zip(cells.items(), marks, strict=True)
        ]
        return ReportTable(
            name, title, note, [first, *(f"{word.title()} {number}" for number in rounds)], rows, folded=True
        )

    by_round = deck.rows("card_pool_rounds")
    for by, pools in list(deck.pools.items())[:1] if by_round else []:
        lines = {
            pool["pool"]: [row for row in by_round if (row["by"], row["pool"]) == (by, pool["pool"])] for pool in pools
        }
        title = f"{deck.title} by {by} and {word}"
        yield (
            table(f"values-{kind}-{by}-rounds", title, by.capitalize(), lines),
            Plot(list(lines), list(lines.values())),
        )
    cards: dict[str, list[Row]] = {}
    for row in deck.rows("card_rounds"):
        cards.setdefault(row["card"], []).append(row)
    if cards:
        names = [row["name"] for row in deck.measured]
        lines = {
            row["name"] if names.count(row["name"]) == 1 else row["card"]: cards[row["card"]] for row in deck.measured
        }
        yield table(f"values-{kind}-rounds", f"{deck.title}, card by card and by {word}", "Card", lines), None


def _rechecks(deck: Deck, noun: str, labels: list[str], rechecks: list[Row]) -> ReportTable:
    """Return the second opinions on some cards or pools, as `noun` says."""
    first = rechecks[0]
    rows = [
        [
            Cell(label, mark=_mark(row)),
            *(with_interval(row, column, fine_signed) for column in ("value", "second", "difference")),
            Cell("disputed" if row["disputed"] else "not shown"),
        ]
        for label, row in zip(labels, rechecks, strict=True)
    ]
    positions = f"{first['positions']:,} {'positions' if noun == 'pool' else 'fresh positions'}"
    note = (
        f"Each strategy took over the card's holder, against {first['strategy']}, in the same"
        f" {positions}. A {noun} is disputed if their difference is clear of 0."
    )
    columns = [noun.capitalize(), first["strategy"], first["second_strategy"], "Difference", "Disagreement"]
    name, subject = ("pool-rechecks", "the pools") if noun == "pool" else ("rechecks", "the extremes")
    title = f"{deck.title}: a second opinion on {subject}"
    return ReportTable(f"values-{deck.logs.kind}-{name}", title, note, columns, rows, folded=True)
