"""The columns of Dog Park's tables, and the values that each allows. docs/reference/dogpark-tables.md explains them."""

from typing import Annotated, ClassVar, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from sim.core.components import Row
from sim.core.components.printed import ONE_COPY
from sim.core.components.seats import Extra, SeatExtras
from sim.games.dogpark.model import limits
from sim.games.dogpark.model.vocabulary import RESOURCES
from sim.games.dogpark.tables.ability_row import AbilityRow as AbilityRow
from sim.games.dogpark.tables.cells import Amount, Offer, Positive, Resource, Reward, Steps, check_actions
from sim.games.dogpark.tables.solo_row import SoloObjectiveRow as SoloObjectiveRow


class DogRow(Row):
    """A dog."""

    table = "dogs"
    refers_to: ClassVar = {"breed": "breeds", "ability": "abilities"}
    when_new: ClassVar = ONE_COPY
    price_words: ClassVar = {kind: kind for kind in RESOURCES}
    id: str
    name: str
    breed: str
    stick: Amount = 0
    ball: Amount = 0
    treat: Amount = 0
    toy: Amount = 0
    ability: str = ""
    trigger: Resource = ""
    gain: Resource = ""
    copies: Amount = 1
    set: str = ""
    """The expansion or other set that the dog belongs to. It is blank for the dogs of the base game."""


class BreedRow(Row):
    """A breed."""

    table = "breeds"
    id: str
    name: str


class AwardRow(Row):
    """A Breed Expert award."""

    table = "awards"
    id: str
    points: Amount = 0


class DieRow(Row):
    """A face of the Auto Walkers' die."""

    table = "die"
    id: str
    pips: Steps


class SpaceRow(Row):
    """A space of the Park."""

    table = "spaces"
    ordered = True
    id: str
    reward: Literal["", Reward] = ""
    amount: Amount = 0
    next: Annotated[str, AfterValidator(lambda cell: " ".join(cell.replace(",", " ").split()) or cell)]

    @model_validator(mode="after")
    def _check_amount(self) -> Self:
        check_actions(self.reward, self.amount)
        return self


class LocationBonusRow(Row):
    """One bonus of a Location Bonus card."""

    table = "location_bonuses"
    key_columns: ClassVar[tuple[str, ...]] = ("card", "space")
    refers_to: ClassVar = {"space": "spaces"}
    card: str
    deck: str
    space: str
    bonus: Literal["", "stick", "ball", "treat", "toy", "reputation", "scout", "swap", "block"] = ""
    amount: Amount = 0
    copies: Amount | None = None
    """How many copies there are of the whole card."""

    @model_validator(mode="after")
    def _check_amount(self) -> Self:
        check_actions(self.bonus, self.amount)
        return self


class LeavingBonusRow(Row):
    """A Leaving Bonus."""

    table = "leaving_bonuses"
    ordered = True
    id: str
    reputation: Amount = 0
    swap: bool = False
    walked: Annotated[int, Field(ge=0, le=limits.MAX_ACTIONS)] = 0
    min_players: Positive = 1

    @model_validator(mode="after")
    def _check_walked(self) -> Self:
        if self.walked and not self.swap:
            raise ValueError("`walked` is the tokens that come with its Swap. Set `swap` to true, or `walked` to 0.")
        return self


class ForecastRow(Row):
    """A Forecast."""

    table = "forecasts"
    refers_to: ClassVar = {"breed": "breeds"}
    when_new: ClassVar = ONE_COPY
    id: str
    effect: Literal[
        "park_bonus", "home_time", "next_dog_free", "placed", "acquired", "unwalked_penalty", "swap_walked", "lead_size"
    ]
    breed: str = ""
    reputation: Amount = 0
    resources: Amount = 0
    amount: Amount = 0
    opens: bool = True
    predictable: bool = False
    copies: Amount = 1

    READS: ClassVar[dict[str, tuple[str, ...]]] = {
        "park_bonus": ("breed", "amount"),
        "home_time": ("breed", "reputation", "resources"),
        "next_dog_free": ("breed",),
        "placed": ("breed", "reputation", "resources"),
        "acquired": ("breed", "reputation", "resources"),
        "unwalked_penalty": ("amount",),
        "swap_walked": ("amount", "reputation"),
        "lead_size": ("amount",),
    }

    @model_validator(mode="after")
    def _check_meaning(self) -> Self:
        reads = self.READS[self.effect]
        for column in ("breed", "reputation", "resources", "amount"):
            if getattr(self, column) and column not in reads:
                raise ValueError(f'the effect "{self.effect}" ignores `{column}`. Clear it; use {" or ".join(reads)}.')
        if "breed" in reads and not self.breed:
            raise ValueError(f'the effect "{self.effect}" needs a `breed`. Give it one.')
        least, most = {"lead_size": (1, limits.MAX_LEAD), "swap_walked": (0, limits.MAX_ACTIONS)}.get(
            self.effect, (0, limits.MAX_AMOUNT)
        )
        if not least <= self.amount <= most:
            raise ValueError(f'the engine cannot hold "{self.effect}" of {self.amount}. Use {least} to {most}.')
        return self


class ObjectiveRow(Row):
    """An Objective."""

    table = "objectives"
    when_new: ClassVar = ONE_COPY
    id: str
    deck: Literal["standard", "experienced"]
    counts: Literal["same_breed", "breeds", "walked", "walked_dogs", "awards"]
    each: Amount = 0
    need: Amount = 0
    need_4p: Amount | None = None
    points: Amount = 0
    min_players: Positive = 2
    copies: Amount = 1

    @model_validator(mode="after")
    def _check_each(self) -> Self:
        if (self.counts == "walked_dogs") != bool(self.each):
            raise ValueError('`each` is the Walked tokens per dog for counts = "walked_dogs". Set both, or neither.')
        return self

    def need_with(self, players: int) -> int:
        """Return the number that the Objective needs with so many players."""
        return self.need if players < 4 or self.need_4p is None else self.need_4p


class StarBandRow(Row):
    """A band of solo scores, with its stars on each scale."""

    table = "star_bands"
    id: str
    min_score: Annotated[int, Field(ge=0, le=limits.MAX_SCORE)]
    rulebook: Amount = 0
    online: Amount = 0


class RatingRow(Row):
    """The title of a solo rating. Its id is the number of stars."""

    table = "ratings"
    id: str
    title: str = ""


class SetupRow(Row):
    """The setup for one number of players, which is its id."""

    table = "setups"
    id: str
    field: Annotated[int, Field(ge=1, le=limits.MAX_FIELD)]
    auto_walkers: Annotated[int, Field(ge=0, le=limits.MAX_WALKERS - 1)] = 0
    location_deck: str


class SeatRow(SeatExtras):
    """What one seat starts with beside what every player does, and the points that it adds at the end."""

    stick: Extra = 0
    ball: Extra = 0
    treat: Extra = 0
    toy: Extra = 0
    reputation: Extra = 0
    points: Extra = 0


class RulesRow(Row):
    """The numbers and switches of rules.csv."""

    table = "rules"
    rounds: Annotated[int, Field(ge=1, le=limits.MAX_ROUNDS)]
    auctions: Annotated[int, Field(ge=1, le=limits.MAX_KENNEL)]
    start_reputation: Amount
    start_stick: Amount
    start_ball: Amount
    start_treat: Amount
    start_toy: Amount
    forecast_deck: Literal["all", "predictable", "none"]
    min_offer: Offer
    max_offer: Offer
    leftover_price: Amount
    lead_size: Annotated[int, Field(ge=1, le=limits.MAX_LEAD)]
    min_lead: Annotated[int, Field(ge=0, le=limits.MAX_LEAD)]
    exchange_rate: Positive
    sit_out_stick: Amount
    sit_out_ball: Amount
    sit_out_treat: Amount
    sit_out_toy: Amount
    min_steps: Steps
    max_steps: Steps
    occupied_price: Amount
    scout_cards: Annotated[int, Field(ge=1, le=limits.MAX_SCOUT_CARDS)]
    last_walker_penalty: Amount
    reputation_per_walk: Amount
    unwalked_penalty: Amount
    resources_per_point: Positive
    max_stars: Amount
    star_scale: Literal["rulebook", "online"]


ROW_TYPES = (
    DogRow,
    AbilityRow,
    BreedRow,
    AwardRow,
    ForecastRow,
    ObjectiveRow,
    SoloObjectiveRow,
    StarBandRow,
    RatingRow,
    SpaceRow,
    LocationBonusRow,
    LeavingBonusRow,
    SetupRow,
    SeatRow,
    DieRow,
)
"""The row class of each table but `rules`."""
