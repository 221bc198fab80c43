"""The numbers on each kind of card that `sim suggest` may change."""

from collections.abc import Iterator

from sim.core.components import Components
from sim.core.edits import Dial
from sim.games.parks import rows
from sim.games.parks.words import ICONS, TOKENS


def of_park(_components: Components, park: rows.ParkRow) -> Iterator[Dial]:
    yield Dial(park, ["points"], "points", helps=True)
    for icon in ICONS:
        yield Dial(park, [icon], f"{icon} cost", helps=False)
    if park.any:
        yield Dial(park, ["any"], "cost in any token", helps=False)
    if gain := rows.GAIN_INSTANT.fullmatch(park.instant):
        around = park.instant[: gain.start(1)], park.instant[gain.end(1) :]
        yield Dial(park, ["instant"], f"{gain[2]} gained", helps=True, least=1, around=around)


def of_gear(_components: Components, gear: rows.GearRow) -> Iterator[Dial]:
    yield Dial(gear, ["cost"], "cost", helps=False)
    yield from _of_tokens(gear, "saved" if gear.effect.endswith("discount") else "gained")


def of_canteen(_components: Components, canteen: rows.CanteenRow) -> Iterator[Dial]:
    yield from _of_tokens(canteen, "gained")
    if "repeat" in canteen.reads[canteen.effect]:
        yield Dial(canteen, ["repeat"], "repeats", helps=True, least=1)


def of_year(_components: Components, year: rows.YearRow) -> Iterator[Dial]:
    if year.per:
        yield Dial(year, ["points"], "points", helps=True, least=1)
        yield Dial(year, ["per"], "number needed", helps=False, least=1)
    for name, label, helps in (("points", "points", True), ("need", "number needed", False)):
        if tiers := [column for column in (f"{name}_1", f"{name}_2") if getattr(year, column)]:
            yield Dial(year, tiers, label, helps, least=1)
    if year.points_1 and year.points_2:
        yield Dial(year, ["points_2"], "top tier's points", helps=True, least=year.points_1 + 1)


def _of_tokens(card: rows.TokenRow, verb: str) -> Iterator[Dial]:
    for token in TOKENS:
        if getattr(card, token):
            yield Dial(card, [token], f"{token} {verb}", helps=True, least=1)
    if card.pay_count:
        yield Dial(card, ["pay_count"], "tokens paid", helps=False, least=1)
