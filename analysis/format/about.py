"""The model of about.json, which holds all that the analysis and the report know about the game."""

from typing import Final, Literal

from pydantic import Field, StrictBool, StrictInt

from analysis.format.models import Count, Model, NonEmpty, Positive

ADDED: Final = "added"
CHANGED: Final = "changed"
Mark = Literal["added", "changed"]
"""How a card differs from the printed game's."""
MARK = "mark"
"""The column of the result tables that holds the marks."""


class CardMeasure(Model):
    """A logged column that is averaged for each card. It is shown as a percentage if it is a share."""

    label: str
    share: StrictBool


class CardText(Model):
    """The words that describe a card."""

    name: str
    group: str
    text: str
    mark: Mark | None = None


class CardEdit(Model):
    """A change of one step to a number on a card. `set` holds it as a config would write it."""

    text: str
    set: dict[str, StrictInt | str]


class CardEdits(Model):
    """The changes of one step that make a card stronger, and those that make it weaker."""

    stronger: list[CardEdit]
    weaker: list[CardEdit]


class Uptake(Model):
    """How to count the times that a face-up card was taken: `how` lists the values of that log column that count."""

    label: str
    how: NonEmpty[list[str]]


class CardKindText(Model):
    """A kind of card, with the words and the measures of its table in the report."""

    kind: str
    title: str
    seen: str
    held: str = "kept"
    shown: Uptake | None = None
    measures: dict[str, CardMeasure]
    note: str
    cards: dict[str, CardText]


class ConditionCard(Model):
    """The words that describe a card that sets a condition of the whole game."""

    name: str
    text: str


class SoloObjective(Model):
    """A Solo Objective, with the amount that it needs of each requirement."""

    name: str
    stars: StrictInt
    requirements: dict[str, StrictInt]
    """The amount is 0 for a requirement whose label gives its numbers."""


class StarScale(Model):
    """One way to rate a solo win: the stars for each band of scores, and the log column that holds the rating."""

    column: str
    band_stars: NonEmpty[list[StrictInt]]
    note: str


class SoloRules(Model):
    """How a solo game is won and rated."""

    objectives: NonEmpty[dict[str, SoloObjective]]
    requirements: NonEmpty[dict[str, str]]
    max_stars: Count
    bands: NonEmpty[list[StrictInt]]
    """This gives the lowest score of each band."""
    band_keys: list[str]
    """This gives the config key that sets each of those scores."""
    titles: dict[str, str]
    scales: NonEmpty[dict[str, StarScale]]
    """The first scale is the one in force."""


class ChangedCell(Model):
    """A cell's value in the user's sheet, and in the printed game."""

    value: str
    printed: str


class SheetChanges(Model):
    """How the user's sheets make one table differ from the printed one."""

    cells: dict[str, ChangedCell]
    added: list[str]
    removed: list[str]
    reordered: StrictBool
    copies: dict[str, Count] = Field(default_factory=dict)
    """This gives the copies of each added row that does not have exactly one."""


class HeadStartText(Model):
    """A column of the table `seats` that makes a printable head start, with the words for one and for several."""

    column: str
    singular: str
    plural: str


class ReportText(Model):
    """The designer's own words for the report, from the config's `[report]`. Each may be empty."""

    title: str = ""
    author: str = ""
    notes: str = ""


class Taking(Model):
    """One way to take cards, which is counted for each seat. A sentence reads "buys 30% more gear"."""

    kind: str
    how: list[str]
    """This lists the values of that log column that count."""
    label: str
    verb: str
    noun: str


class UsedItem(Model):
    """A space, a site, a campsite, an ability or a gear card."""

    name: str
    text: str
    cards: list[str] = Field(default_factory=list)
    """For something on a card, this lists the cards that have it."""
    next: list[str] = Field(default_factory=list)
    """For a space of a board that can be drawn, this lists the spaces one step on."""


class UsedKind(Model):
    """A kind of thing whose uses are logged."""

    kind: str
    title: str
    note: str
    card_kind: str | None = None
    """If set, the uses are in `cards`, in the rows of this kind. Otherwise they are in the `games` lists KIND_uses."""
    chances: str | None = None
    """This column of `games` counts the chances of use. For something on a card, each card held is one chance."""
    chance: str
    """The words for one chance, as in "per walk"."""
    pay: dict[str, str]
    """This gives the label of each log column that holds what the uses paid."""
    must_pay: StrictBool = False
    """Whether those columns hold all that an item can give, with no price taken off. Only then is its pay judged."""
    items: dict[str, UsedItem]
    """These are in the order of the lists in `games`."""


class CourseOfPlay(Model):
    """How to read what the logs say of rounds, turns and uses."""

    round: str
    """The game's word for a round."""
    rounds: Positive
    turn: str
    """This says what counts as one turn."""
    takings: dict[str, Taking]
    used: list[UsedKind]


class CustomGame(Model):
    """What is known of a designer's own game without running its code."""

    methods: list[str]
    """These are the methods of the contract that its class has."""
    columns: dict[str, dict[str, str]]
    """For each table, this gives the type of each column."""


class About(Model):
    """The content of about.json. The keys from `credit` onwards come from the game's own `about`."""

    title: str
    variants: dict[str, str]
    printed: dict[str, str]
    """This gives the printed value of each cell that the config's `[set]` changes."""
    sheet_changes: dict[str, SheetChanges]
    not_read: dict[str, list[str]] = Field(default_factory=dict)
    """For each sheet, this lists the columns, rows and worksheets that the game did not read."""
    rulings: list[str]
    valued_kinds: dict[str, str]
    """For each kind of card that `sim cards` can value, this says what a card is valued against."""
    head_starts: list[HeadStartText] = Field(default_factory=list)
    card_edits: dict[str, dict[str, CardEdits]] = Field(default_factory=dict)
    """In a run that values cards, this gives the changes that the report may advise, by kind and card."""
    report: ReportText = Field(default_factory=ReportText)
    credit: str
    score_parts: dict[str, str]
    conditions: dict[str, str]
    condition_cards: dict[str, dict[str, ConditionCard]]
    card_kinds: list[CardKindText]
    solo: SoloRules | None
    play: CourseOfPlay | None = None
    """Format 4 has none, as its logs do not have those columns. Nor has a custom game."""
    custom: CustomGame | None = None

    @property
    def logs_cards(self) -> bool:
        """Whether the logs say which cards each seat took."""
        return bool(self.card_kinds) and (not self.custom or "cards_taken" in self.custom.methods)

    def card_kind(self, name: str) -> CardKindText:
        """Return the kind of card that has this name."""
        return next(kind for kind in self.card_kinds if kind.kind == name)
