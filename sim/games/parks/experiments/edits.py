"""What `sim suggest` may change: a seat's head start, and the numbers on each kind of card."""

from collections.abc import Iterator

from sim.core.components import Components
from sim.core.contract.edits import EditableNumber, HeadStart
from sim.games.parks.model.vocabulary import ICONS, TOKENS
from sim.games.parks.tables import rows

HEAD_STARTS = (
    *(HeadStart(token, f"{token} token", f"{token} tokens") for token in TOKENS),
    HeadStart("points", "point", "points"),
)


def of_park(_components: Components, park: rows.ParkRow) -> Iterator[EditableNumber]:
    """Yield the editable numbers of a park."""
    yield EditableNumber(park, ["points"], "points", helps=True)
    for icon in ICONS:
        yield EditableNumber(park, [icon], f"{icon} cost", helps=False)
    if park.wildlife:
        yield EditableNumber(park, ["wildlife"], "wildlife cost", helps=False)
    if park.any:
        yield EditableNumber(park, ["any"], "cost in any token", helps=False)
    if gain := rows.GAIN_INSTANT.fullmatch(park.instant):
        around = park.instant[: gain.start(1)], park.instant[gain.end(1) :]
        yield EditableNumber(park, ["instant"], f"{gain[2]} gained", helps=True, least=1, around=around)


def of_gear(_components: Components, gear: rows.GearRow) -> Iterator[EditableNumber]:
    """Yield the editable numbers of a gear card."""
    yield EditableNumber(gear, ["cost"], "cost", helps=False)
    yield from _of_tokens(gear, "saved" if gear.effect.endswith("discount") else "gained")


def of_canteen(_components: Components, canteen: rows.CanteenRow) -> Iterator[EditableNumber]:
    """Yield the editable numbers of a canteen."""
    yield from _of_tokens(canteen, "gained")
    if "repeat" in canteen.reads[canteen.effect]:
        yield EditableNumber(canteen, ["repeat"], "repeats", helps=True, least=1)


def of_year(_components: Components, year: rows.YearRow) -> Iterator[EditableNumber]:
    """Yield the editable numbers of a Year card."""
    if year.per:
        yield EditableNumber(year, ["points"], "points", helps=True, least=1)
        yield EditableNumber(year, ["per"], "number needed", helps=False, least=1)
    for name, label, helps in (("points", "points", True), ("need", "number needed", False)):
        if tiers := [column for column in (f"{name}_1", f"{name}_2") if getattr(year, column)]:
            yield EditableNumber(year, tiers, label, helps, least=1)
    if year.points_1 and year.points_2:
        yield EditableNumber(year, ["points_2"], "top tier's points", helps=True, least=year.points_1 + 1)


def _of_tokens(card: rows.TokenRow, verb: str) -> Iterator[EditableNumber]:
    for token in TOKENS:
        if getattr(card, token):
            yield EditableNumber(card, [token], f"{token} {verb}", helps=True, least=1)
    if card.pay_count:
        yield EditableNumber(card, ["pay_count"], "tokens paid", helps=False, least=1)
