"""`sim batch`, `sim ladder` and `sim probe`, which play whole games of one config, and their Python API."""

from dataclasses import replace

from sim.commands.results import Results
from sim.commands.shared.arguments import Assignments, File, as_flag, as_text, checks_keywords
from sim.commands.shared.folders import finish, run_folder
from sim.commands.shared.options import play_options
from sim.commands.shared.playing import play_cards, play_ladder, play_line_up, play_probe, play_skill
from sim.commands.shared.precision import deals_by_pilot, read_precision
from sim.core.components import Change
from sim.run.config.loading import ARGUMENTS
from sim.run.plan import Plan
from sim.studies.ladder.plan import plan_ladder
from sim.studies.ladder.study import Ladder
from sim.studies.matches import with_settings
from sim.studies.pilot import Pilot
from sim.studies.probe.plan import plan_probe
from sim.studies.probe.study import Probe
from sim.studies.skill.plan import plan_skill
from sim.studies.skill.study import SkillStudy


@checks_keywords
def batch(
    config: File,
    *,
    no_studies: bool = False,
    precision: float | None = None,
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
    """Play the games of a config, and then any [skill], [ladder], [probe] and [cards] that it has. Return the run.

    Args:
        config: The path of the config file.
        no_studies: Play the line-up alone, whatever else the config asks for.
        precision: How many percentage points the interval of a win rate may reach on each side. A pilot then sets
            the games of the line-up, and of each skill level.
        games: How many games the line-up plays, in place of the config's number.
        seed: Another seed gives other deals.
        players: Repeat or cut the line-up to this many seats.
        set: Changes to cards, rules or config keys, as in {"dogs.beagle.treat": 1} or ["add.dogs=new.csv"].
        jobs: How many cores to play on. The default is all of them.
        cluster: Play on the workers of the Dask scheduler at this HOST:PORT.
        out: A new folder for the run. The default is one under runs/.
        resume: Go on with the run in `out`, or else with this config's newest run under runs/.
        no_report: Write only the logs, and no tables, charts or report.

    Raises:
        InputError: The config or an option is wrong.
        PlayError: A strategy failed, or the games could not be saved.
    """
    with play_options(games, seed, players, set, jobs, cluster, out, resume, no_report) as options:
        plan, jobs = options.plan(config), options.jobs
        no_studies, reach = as_flag("--no-studies", no_studies), read_precision(precision, options)
        ladder = Ladder(plan_ladder(plan), jobs) if plan.config.ladder and not no_studies else None
        probe = Probe(plan_probe(plan), jobs) if plan.config.probe and not no_studies else None
        cards = None
        if plan.config.cards and not no_studies:
            from sim.studies.cards.plan import plan_cards
            from sim.studies.cards.study import CardStudy  # it analyses as it plays, so it is slow to import

            cards = CardStudy(plan_cards(plan, with_pairs=True), jobs)
        if reach:
            plan = _sized(plan, reach, jobs, with_skill=not no_studies)
        skill = SkillStudy(plan_skill(plan), jobs) if plan.config.skill and not no_studies else None
        studies = [study.study for study in (skill, ladder, probe, cards) if study]
        with run_folder("batch", options, plan, studies) as folder:
            play_line_up(folder, jobs)
            if skill:
                play_skill(folder, skill)
            if ladder:
                play_ladder(folder, ladder)
            if probe:
                play_probe(folder, probe)
            if cards:
                play_cards(folder, cards)
            return finish(folder, options)


def _sized(plan: Plan, precision: float, jobs: int | None, *, with_skill: bool) -> Plan:
    """Return the plan with the games that give this precision. Only an option's `skill.games` is left as it is."""
    config, levels = plan.config, None
    if with_skill and config.skill:
        tables = [match for match in plan_skill(plan).matches if match.rotations == 1]
        levels = None if config.source_of("skill.games").startswith("--") else Pilot(tables, precision)
    deals = deals_by_pilot(Pilot([plan], precision), jobs, "the line-up needs", plan.rotations)
    if levels and config.skill:
        games = deals_by_pilot(levels, jobs, "each skill level needs", 1)
        config = replace(config, skill=config.skill.model_copy(update={"games": games}))
    return with_settings(replace(plan, config=config), games=deals * plan.rotations)


@checks_keywords
def ladder(
    config: File,
    *strategies: str,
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
    """Rate strategies against each other in the game of a config, and return the saved run.

    Args:
        config: The path of the config file.
        strategies: From 2 to 20 strategies, the weakest first. The default is the config's [ladder], or its line-up.
        games: How many games each rung plays. The default depends on the rung's cost.

    The other options are those of `sim.batch`.
    """
    with play_options(games, seed, players, set, jobs, cluster, out, resume, no_report) as options:
        names = list(map(as_text, strategies))
        named = names[0] if len(names) == 1 else names  # One text may list them all, with commas.
        changes = [Change("ladder.strategies", named, ARGUMENTS)] if strategies else []
        plan = options.plan(config, *changes, games_key="ladder.games")
        rungs = Ladder(plan_ladder(plan), options.jobs)
        with run_folder("ladder", options, plan, [rungs.study]) as folder:
            play_ladder(folder, rungs)
            return finish(folder, options)


@checks_keywords
def probe(
    config: File,
    *,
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
    """Look for dominant styles, mechanics that do not matter, and how much is luck. Return the saved run.

    Args:
        config: The path of the config file.
        games: How many games each match plays. The default is 2000.
        players: Play at this number of players alone. The default is the config's [probe], or every number.

    The other options are those of `sim.batch`.
    """
    with play_options(games, seed, players, set, jobs, cluster, out, resume, no_report) as options:
        plan = options.plan(config, games_key="probe.games")
        matches = Probe(plan_probe(plan, every_count=True), options.jobs)
        with run_folder("probe", options, plan, [matches.study]) as folder:
            play_probe(folder, matches)
            return finish(folder, options)
