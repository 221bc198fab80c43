"""The card values laid out for reading."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from reports.cards.deck import Deck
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


TablesAndPlots = Iterator[tuple[ReportTable, Plot | None]]


def report_tables(deck: Deck) -> TablesAndPlots:
    """Yield each table of one kind of card, with what its chart shows, if it has one."""
    yield from _pools(deck)
    yield from _cards(deck)
    yield from _rounds(deck)
    if deck.rechecks:
        yield _rechecks(deck), None


def _verdict(row: Row) -> Cell:
    return Cell(row["verdict"], order=-VERDICTS.index(row["verdict"]))


def _figures(deck: Deck) -> dict[str, Callable[[Row], Cell]]:
    """Return the columns that cards and pools share, by their headings."""

    def column(name: str, show: Formatter) -> Callable[[Row], Cell]:
        return lambda row: with_interval(row, name, show)

    columns = {
        "Value": column("value", fine_signed),
        "Verdict": _verdict,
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


def _note(deck: Deck) -> str:
    note = f"A value is the change in the player's final {deck.outcome}, in points, against {deck.baseline}."
    if deck.has_prices:
        note += " Net of price takes off what is usually paid above the mean price."
    return f"{note} From {deck.sample}."


def _members(deck: Deck, pool: Row) -> str:
    """Describe a pool. Cards in a pool of the first grouping do much the same, so one of them is quoted."""
    size = counted(pool["cards"], "card")
    if pool["by"] != next(iter(deck.pools)):
        return size
    members = deck.members_of(pool)
    card = next(row for row in deck.cards if row["card"] in members)
    return f"{size}{', such as' if pool['cards'] > 1 else ':'} {card['name']}. {card['text']}"


def _pools(deck: Deck) -> TablesAndPlots:
    columns = _figures(deck)
    for by, pools in deck.pools.items():
        rows = [[Cell(row["pool"], _members(deck, row)), *(cell(row) for cell in columns.values())] for row in pools]
        titles, name = [by.capitalize(), *columns], f"values-{deck.logs.kind}-{by}"
        table = ReportTable(name, f"{deck.title} by {by}", _note(deck), titles, rows, in_summary=not deck.run.planned)
        if by != "deck":  # against its own mean a deck is worth 0, and the findings give its worth against none
            yield table, Plot([row["pool"] for row in pools], [[row] for row in pools])


def _cards(deck: Deck) -> TablesAndPlots:
    columns, kind = _figures(deck), deck.logs.kind
    note = f"Each card {deck.logs.moment}. {_note(deck)} Cards that play alike have one value."
    if any(row["positions"] < row["forked"] for row in deck.cards):
        columns["Positions"] = lambda row: count_cell(row["positions"])
    has_groups = len({row["group"] for row in deck.cards}) > 1

    def line(row: Row) -> list[Cell]:
        cells = [cell(row) for cell in columns.values()]
        if deck.is_disputed(row):
            cells[1] = Cell(cells[1].text, "disputed", cells[1].order)
        return [Cell(row["name"], f"{row['group']}. {row['text']}" if has_groups else row["text"]), *cells]

    def plot(rows: list[Row]) -> Plot | None:
        return Plot([row["name"] for row in rows], [[row] for row in rows]) if rows else None

    alone = not deck.run.planned
    whole = ReportTable(
        f"values-{kind}", f"{deck.title}, card by card", note, ["Card", *columns], [*map(line, deck.cards)], alone
    )
    if len(deck.measured) <= MOST_CHARTED:
        yield whole, plot(deck.measured)
        return
    ends = [*deck.measured[:ENDS_CHARTED], *deck.measured[-ENDS_CHARTED:]]
    rows = [[Cell(row["name"]), *line(row)[1:3]] for row in ends]
    title = f"{deck.title}: the best {ENDS_CHARTED} and the worst {ENDS_CHARTED}"
    best_and_worst = ReportTable(f"values-{kind}-ends", title, _note(deck), whole.columns[:3], rows, alone, folded=True)
    yield best_and_worst, plot(ends)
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
        rows = [[Cell(label), *(own.get(number, Cell(MISSING)) for number in rounds)] for label, own in cells.items()]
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


def _rechecks(deck: Deck) -> ReportTable:
    names, first = {row["card"]: row["name"] for row in deck.cards}, next(iter(deck.rechecks.values()))
    rows = [
        [
            Cell(names[card]),
            *(with_interval(row, column, fine_signed) for column in ("value", "second", "difference")),
            Cell("disputed" if row["disputed"] else "not shown"),
        ]
        for card, row in deck.rechecks.items()
    ]
    note = (
        f"Each strategy took over the card's holder, against {first['strategy']}, in the same"
        f" {first['positions']:,} fresh positions. A card is disputed if their difference is clear of 0."
    )
    columns = ["Card", first["strategy"], first["second_strategy"], "Difference", "Disagreement"]
    return ReportTable(
        f"values-{deck.logs.kind}-rechecks", f"{deck.title}: a second opinion", note, columns, rows, folded=True
    )
