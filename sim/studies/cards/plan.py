"""The plan of a card study: which cards are valued, and by which strategies. It is checked before any play."""

from contextlib import suppress
from dataclasses import dataclass, field

from analysis.format.matches import HEURISTIC
from sim.core.components import Components
from sim.core.components.printed import COPIES
from sim.core.components.validation import as_name
from sim.core.contract.forks import CardKind, Forks
from sim.core.errors import InputError, unknown
from sim.run.config.loading import Config
from sim.run.config.settings import CardsSettings
from sim.run.plan import Plan, spec_for
from sim.studies.cards.arms import Arm, CardSource, arms_of
from sim.studies.cards.pair_choice import Pair, check_room, chosen_pairs
from sim.studies.cards.selection import chosen_cards
from sim.studies.default_expert import NamedSpec, default_expert, quick_strategy
from strategies.built_in import ExpertSpec, HeuristicSpec
from strategies.spec import Spec

NO_RECHECK = "none"
FEW_CARDS = 20
"""The expert values up to so many named cards, and pairs of them. More are left to the heuristic, which is faster."""
PRECISION_SHARE = 0.5
"""The default precision is this share of a kind's tolerance. A card worth 0 is then nearly always shown to be fair."""


@dataclass(frozen=True)
class KindPlan:
    """The arms of one kind of card, the cards to value and the precision wanted, in points."""

    kind: CardKind
    arms: list[Arm]
    cards: list[str]
    """The ids to value."""
    precision: float
    pairs: list[Pair] = field(default_factory=list)

    @property
    def measured(self) -> list[Arm]:
        """Return the arms that stand for a card to value."""
        wanted = set(self.cards)
        return [arm for arm in self.arms if wanted.intersection(arm.cards)]


@dataclass(frozen=True)
class CardsPlan:
    """A config's `[cards]` section, checked against its game."""

    plan: Plan
    printed: CardSource
    forks: Forks
    settings: CardsSettings
    """The settings, with both strategies filled in."""
    specs: dict[str, Spec]
    kinds: list[KindPlan]

    @property
    def first(self) -> NamedSpec:
        """Return the strategy that values the cards."""
        return next(iter(self.specs.items()))

    @property
    def second(self) -> str | None:
        """Return the strategy that rechecks the pools and the extreme cards, or None."""
        return None if self.settings.recheck == NO_RECHECK else self.settings.recheck


def plan_cards(plan: Plan, default: NamedSpec | None = None, *, with_pairs: bool = False) -> CardsPlan:
    """Return the card study that the plan's config asks for, or raise InputError.

    If the config names no strategy, `default` values the cards. Without that too, it depends on how many they are.
    `cards.pairs` counts only `with_pairs`, since the commands that try edits have no use for it.
    """
    config, game = plan.config, plan.game
    if game.forks is None:
        assert plan.custom
        raise InputError(f"{plan.custom.rules.place_of()}: valuing cards needs {plan.custom.rules.lacks('put_card')}")
    settings = _settings(config).model_copy(update={} if with_pairs else {"pairs": False})
    valued = _cards(plan, _kinds(plan, game.forks, settings.kinds), settings.only)
    pairs = chosen_pairs(plan, [kind for kind, _ in valued], settings.only) if settings.pairs else {}
    counts = sum(len(cards) for _, cards in valued), sum(map(len, pairs.values()))
    are_few = settings.only and max(counts) <= FEW_CARDS
    specs = _specs(plan, settings, default or (default_expert(plan) if are_few else quick_strategy(plan)))
    strategy, *second = specs
    settings = settings.model_copy(update={"strategy": strategy, "recheck": second[0] if second else NO_RECHECK})

    played, printed = CardSource(plan.components, plan.tables), _before_additions(plan, game.forks)
    kinds = []
    for kind, cards in valued:
        if len(kind.rows(plan.components)) == len(kind.records(plan.tables)):
            problem = f"the {kind.noun}s fill the engine's room, and valuing them needs one place. Remove a card."
            plan.components.refuse(problem, kind.rows(plan.components)[0].table)
        precision = settings.precision or PRECISION_SHARE * kind.tolerance
        arms = arms_of(kind, played, _as_printed(kind, played, printed))
        if kind.name in pairs:
            check_room(plan, kind, arms)
        kinds.append(KindPlan(kind, arms, cards, precision, pairs.get(kind.name, [])))
    return CardsPlan(plan, printed, game.forks, settings, specs, kinds)


def named_strategy(plan: Plan) -> NamedSpec | None:
    """Return the strategy that `cards.strategy` names, if it is given."""
    text = plan.config.cards.strategy if plan.config.cards else None
    return (
        None if text is None else (text.strip(), spec_for(plan.config, plan.heuristics, "cards.strategy", text.strip()))
    )


def _settings(config: Config) -> CardsSettings:
    undone = dict.fromkeys(config.undone_by_options("cards"))
    return (config.cards or CardsSettings()).model_copy(update=undone)


def _before_additions(plan: Plan, forks: Forks) -> CardSource:
    """Return the game with its variants and `[components]`, and without `[set]` or the cards of `[add]`.

    Other added rows stay, so that the breeds or sites that a card names have the same numbers as in play. Where that is
    no playable game, as with a deck that is too small alone, it takes back the added cards and then the changes.
    """
    game, played = plan.game, plan.components
    decks = {row.table for kind in forks.kinds for row in kind.rows(played)[:1]}
    variants = game.printed_tables.changes_of(plan.variants)
    of_rules = [change for key, change in played.changes.items() if key.partition(".")[0] not in decks]
    without_added_cards = [sheet for sheet in played.sheets if not (sheet.adds and sheet.table in decks)]
    for sheets, changes in ((without_added_cards, []), (played.sheets, []), (played.sheets, of_rules)):
        with suppress(InputError):
            components = Components(game.printed_tables, played.players, [*variants, *changes], sheets=sheets)
            return CardSource(components, game.pack_tables(components))
    return CardSource(played, plan.tables)


def _as_printed(kind: CardKind, played: CardSource, printed: CardSource) -> CardSource:
    """Return the cards that set the baseline: the printed ones, unless an edit brings in a deck that they lack."""
    decks = {kind.deck(row) for row in kind.rows(printed.components)}
    return printed if all(kind.deck(row) in decks for row in kind.rows(played.components)) else played


def _specs(plan: Plan, settings: CardsSettings, default: NamedSpec) -> dict[str, Spec]:
    """Return the strategy that measures the cards, and then any that rechecks them."""
    text, spec = named_strategy(plan) or default
    if settings.recheck is None:
        return dict([(text, spec), _other_than(plan, spec)]) if not plan.custom else {text: spec}
    if as_name(settings.recheck) == NO_RECHECK:
        return {text: spec}
    second = settings.recheck.strip()
    other = spec_for(plan.config, plan.heuristics, "cards.recheck", second)
    if settings.strategy is None and other == spec and isinstance(spec, ExpertSpec):
        return {HEURISTIC: HeuristicSpec(), second: other}
    if other == spec:
        problem = f'"{second}" measures the cards already. Name another strategy, or "none".'
        plan.config.refuse("cards.recheck", problem)
    return {text: spec, second: other}


def _other_than(plan: Plan, spec: Spec) -> NamedSpec:
    return (HEURISTIC, HeuristicSpec()) if isinstance(spec, ExpertSpec) else default_expert(plan)


def _kinds(plan: Plan, forks: Forks, names: list[str] | None) -> list[CardKind]:
    in_play = {kind.name: kind for kind in forks.kinds if kind.rows(plan.components)}
    if not forks.kinds:
        plan.config.refuse("game", "this game has no cards to value. Name a sheet of them under [components].")
    if not in_play:
        tables = [kind.table for kind in plan.game.printed_tables.row_types if COPIES in kind.model_fields]
        problem = "this game has no cards to value, as every deck of them is empty. Put a card in one of them."
        plan.components.refuse(problem, *tables)
    spellings = {
        as_name(spelling + plural): kind
        for kind in forks.kinds
        for spelling in (kind.name, kind.noun)
        for plural in ("", "s")
    }
    for name in names or []:
        if name not in spellings:
            plan.config.refuse("cards.kinds", unknown(f"kind of {plan.game.title} card", name, in_play))
        if spellings[name].name not in in_play:
            problem = f"this game has no {spellings[name].noun}s to value. Choose from: {', '.join(in_play)}."
            plan.config.refuse("cards.kinds", problem)
    return [kind for kind in in_play.values() if not names or any(spellings[name] is kind for name in names)]


def _cards(plan: Plan, kinds: list[CardKind], only: list[str] | None) -> list[tuple[CardKind, list[str]]]:
    """Return each kind's cards to value. A word of `only` counts in every kind that has such a card or pool."""
    try:
        chosen = chosen_cards([plan], kinds, only) if only else set()
    except InputError as error:
        plan.config.refuse("cards.only", str(error))
    decks = [(kind, dict.fromkeys(row.key for row in kind.rows(plan.components))) for kind in kinds]
    valued = [(kind, [card for card in deck if not only or (kind.name, card) in chosen]) for kind, deck in decks]
    return [(kind, cards) for kind, cards in valued if cards]
