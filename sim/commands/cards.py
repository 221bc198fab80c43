"""`sim cards` and `sim.cards`."""

from sim.commands.results import Results
from sim.commands.shared.arguments import (
    Assignments,
    File,
    Names,
    as_comma_list,
    as_flag,
    as_number,
    checks_keywords,
    is_given,
)
from sim.commands.shared.folders import finish, run_folder
from sim.commands.shared.options import play_options
from sim.commands.shared.playing import play_cards
from sim.core.components import Change
from sim.studies.cards.plan import plan_cards
from sim.studies.cards.study import CardStudy


@checks_keywords
def cards(
    config: File,
    *,
    kind: Names | None = None,
    only: Names | None = None,
    pairs: bool = False,
    precision: float | None = None,
    strategy: str | None = None,
    recheck: str | None = None,
    games: int | None = None,
    seed: int | None = None,
    players: int | None = None,
    set: Assignments | None = None,
    jobs: int | None = None,
    cluster: str | None = None,
    out: File | None = None,
    resume: bool = False,
    no_report: bool = False,
) -> Results:
    """Measure what each card adds to its holder's final lead, and return the saved run.

    Args:
        config: The path of the config file.
        kind: Value only these kinds of card, such as "dog".
        only: Value only these cards or pools, as in ["beagle", "breed:toy"], or those "added" or "changed".
        pairs: Also value the cards or pools that `only` names, or else the pools, two at a time.
        precision: The widest half-width, in points, that an interval may have. The default depends on the kind.
        strategy: The strategy that plays the forked games. The default is "expert" for up to 20 cards that `only`
            names, and otherwise "heuristic".
        recheck: The strategy that measures the pools and the extreme cards again, or "none". The default is "expert",
            or "heuristic" if the expert plays the forked games.
        games: How many games to fork for each kind, in place of a precision.

    The other options are those of `sim.batch`.
    """
    with play_options(games, seed, players, set, jobs, cluster, out, resume, no_report) as options:
        changes = card_changes(kind, only, precision, strategy, recheck)
        changes += [Change("cards.pairs", True, "--pairs")] if as_flag("--pairs", pairs) else []
        plan = options.plan(config, *changes, games_key="cards.games")
        study = CardStudy(plan_cards(plan, with_pairs=True), options.jobs)
        with run_folder("cards", options, study.plan.plan, [study.study]) as folder:
            play_cards(folder, study)
            return finish(folder, options)


def card_changes(
    kind: Names | None, only: Names | None, precision: float | None, strategy: str | None, recheck: str | None = None
) -> list[Change]:
    """Return the options of a card study as changes to the config's [cards] section."""
    points = as_number(float, "--precision", precision)
    given = {"kind": kind, "only": only, "precision": points, "strategy": strategy, "recheck": recheck}
    return [
        Change("cards.kinds" if key == "kind" else f"cards.{key}", points if key == "precision" else text, f"--{key}")
        for key, value in given.items()
        if is_given(value) and (text := as_comma_list(value))
    ]
