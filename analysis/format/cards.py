"""A card study in a run folder: its study.json, the logs of its trials, and the games that were forked."""

from collections.abc import Iterator
from pathlib import Path

import polars as pl
from pydantic import Field, StrictBool, field_validator

from analysis.format.about import CardMeasure
from analysis.format.layout import CARDS, FORKS_TABLE, STUDY_FILE, study_folder
from analysis.format.models import Count, Model, NonEmpty, Number, Progress
from analysis.format.series import Manifest, Series, SeriesLogs

FRESH_DEALS = 10**12
"""No other game reaches this deal. A trial's deals are the numbers in its files' names, plus a multiple of it."""
MAIN, AGAIN, SECOND = "main", "again", "second"
"""The main trial values every card. The others recheck the extremes on fresh deals, by that strategy and another."""
TOP_UP = "more"
"""With a number after it, this names a trial that adds fresh positions for the cards whose intervals are too wide."""
POOLS_SECOND = "pools_second"
"""This plays the main trial's first positions with that other strategy. No result chose the pools, as all are in it."""
PAIRS = "pairs"
"""This trial puts in two cards at a time."""
CARD = "card"
"""This says that a word is a card's own id or name, as `breed` says that it is a breed."""
STAND_IN = "(stand-in)"
"""In the name of an arm of the pairs, this stands for what a value of 0 means: a printed card, or no card."""
NONE_ARM, OTHER_ACTION_ARM = "(none)", "(other action)"
"""In these arms the player gets no card, or takes another action in place of the card."""
ARMS_A_GAME = 10
"""So many arms take the memory of an ordinary game in a batch. Those that make up the zero count as one game more."""
POOL = ["by", "pool"]
"""These columns name a pool: the grouping, such as "breed", and the group."""
CARD_SCHEMA = {"card": pl.String, "arm": pl.String, "deck": pl.String, "copies": pl.Int64, "valued": pl.Boolean}


def trial_prefix(kind: str, trial: str) -> str:
    """Return the start of the names of a trial's files."""
    return f"{kind}-{trial}-"


class TrialEntry(Progress):
    """A series of forked games, in which one strategy holds the card of each arm in turn."""

    strategy: str
    arms: list[str]
    """These are the arms that are measured. The logs also hold those that make up the zero."""

    def series(self, folder: Path, prefix: str) -> Series:
        """Return the trial as a series in this study's folder."""
        return Series(folder.name, folder, self.played, self.planned, prefix, FORKS_TABLE)


class CardEntry(Model):
    """A card in play. Cards that play alike share an arm."""

    arm: str
    deck: str
    copies: Count
    pools: dict[str, str]
    valued: StrictBool


class Partner(Model):
    """One half of a pair: a card by its id, or a pool by its grouping and name."""

    by: str
    key: str


def pair_arm(first: Partner | None, second: Partner | None) -> str:
    """Return the name of the arm that puts in these two. None is a stand-in."""
    return " + ".join(f"{each.by}:{each.key}" if each else STAND_IN for each in (first, second))


class KindEntry(Model):
    """A kind of card that the study values."""

    kind: str
    noun: str
    moment: str
    against: str
    tolerance: Number
    precision: Number | None
    auctioned: StrictBool
    remarks: dict[str, CardMeasure]
    cards: NonEmpty[dict[str, CardEntry]]
    trials: dict[str, TrialEntry]
    pairs: list[tuple[Partner, Partner]] = Field(default_factory=list)
    pair_moment: str = ""
    """This says how a pair is put in, in words that follow "The two cards"."""

    @field_validator("trials")
    @classmethod
    def _check_main(cls, trials: dict[str, TrialEntry]) -> dict[str, TrialEntry]:
        if MAIN not in trials:
            raise ValueError("the main trial is missing")
        return trials


class CardsManifest(Manifest):
    """The content of a card study's study.json."""

    round_name: str
    finished: StrictBool
    source_games: Count
    kinds: list[KindEntry]

    def series(self, folder: Path) -> list[Series]:
        """Return the source games first, and then the trials."""
        trials = {trial_prefix(kind.kind, name): trial for kind in self.kinds for name, trial in kind.trials.items()}
        sources = Series(CARDS, folder, self.source_games)
        return [sources, *(trial.series(folder, prefix) for prefix, trial in trials.items())]


class TrialLogs(SeriesLogs):
    """The logs of one trial."""

    def __init__(self, folder: Path, prefix: str, entry: TrialEntry) -> None:
        super().__init__(entry.series(folder, prefix))
        self.strategy, self.arms = entry.strategy, entry.arms

    def forks(self, *columns: str) -> Iterator[pl.DataFrame]:
        """Yield these columns of the `forks` table, with those that identify a fork, a batch at a time."""
        for names in self.batches(2 + len(self.arms) // ARMS_A_GAME):
            yield self.read(FORKS_TABLE, names, ["deal", "round", "deck", "arm", "weight", *columns])


class KindLogs:
    """One kind of card in a saved study, with its cards as tables and the logs of its trials."""

    def __init__(self, folder: Path, entry: KindEntry) -> None:
        self.kind, self.noun, self.moment, self.against = entry.kind, entry.noun, entry.moment, entry.against
        self.tolerance, self.precision = entry.tolerance, entry.precision
        self.auctioned, self.remarks = entry.auctioned, entry.remarks
        self.cards = pl.DataFrame([dict(card, card=key) for key, card in entry.cards.items()], CARD_SCHEMA)
        pools = [(by, pool, key) for key, card in entry.cards.items() for by, pool in card.pools.items()]
        self.pools = pl.DataFrame(pools, dict.fromkeys(("by", "pool", "card"), pl.String), orient="row")
        self.trials = {name: TrialLogs(folder, trial_prefix(self.kind, name), t) for name, t in entry.trials.items()}
        self.main = self.trials[MAIN]
        self.valuing = [self.main, *(trial for name, trial in self.trials.items() if name.startswith(TOP_UP))]
        """The cards' values come from these trials together."""
        self.pairs, self.pair_moment = entry.pairs, entry.pair_moment

    @property
    def pool_members(self) -> pl.DataFrame:
        """Return the copies and cards that each arm gives to each pool. A pool is left out unless all was valued."""
        whole = self.pools.join(self.cards, on="card").filter(pl.col("valued").all().over(POOL))
        return whole.group_by(*POOL, "arm").agg(pl.sum("copies"), cards=pl.len().cast(pl.Int64)).sort(*POOL, "arm")


class CardsLogs:
    """A saved card study. `sources` holds the ordinary games that were forked."""

    def __init__(self, run: Path) -> None:
        folder = study_folder(run, CARDS)
        manifest = CardsManifest.read(folder / STUDY_FILE)
        self.round_name, self.finished = manifest.round_name, manifest.finished
        self.sources = SeriesLogs(manifest.series(folder)[0])
        self.kinds = {entry.kind: KindLogs(folder, entry) for entry in manifest.kinds}
        self.games = sum(trial.games for kind in self.kinds.values() for trial in kind.valuing)
        self.trials = [trial for kind in self.kinds.values() for trial in kind.trials.values()]
