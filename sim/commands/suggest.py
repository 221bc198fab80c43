"""`sim suggest` and `sim.suggest`."""

from pathlib import Path

from analysis.format.layout import BEFORE_CONFIG, SUGGESTED_CONFIG
from analysis.shell import command
from sim.commands.cards import card_changes
from sim.commands.results import Results
from sim.commands.shared.arguments import Assignments, File, Names, as_comma_list, as_count, checks_keywords, is_given
from sim.commands.shared.folders import finish, run_folder
from sim.commands.shared.limits import DEFAULT_TOP, MAX_TOP
from sim.commands.shared.options import play_options
from sim.commands.shared.playing import play_search, play_seats
from sim.core.errors import InputError
from sim.run.config.comma_lists import split_names
from sim.studies.cards.plan import plan_cards
from sim.studies.suggest.proposal import card_fixes, seat_fixes, write_configs
from sim.studies.suggest.seats import SeatSearch, has_seats_to_repair
from sim.studies.suggest.study import EditSearch

SEATS = "seats"


@checks_keywords
def suggest(
    config: File,
    *,
    top: int = DEFAULT_TOP,
    kind: Names | None = None,
    only: Names | None = None,
    precision: float | None = None,
    strategy: str | None = None,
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
    """Find small edits that make the least fair cards fair, and head starts for unfair seats. Return the saved run.

    They are in the tables "suggestions" and "head_starts", and in suggested.toml in the run's folder.

    Args:
        config: The path of the config file.
        top: How many cards to repair.
        only: The cards to work on, as in `sim.cards`, or "seats". With cards alone, here or in `kind`, the seats are
            left out.
        games: How many games each trial of cards or seats has, in place of a precision.
        strategy: The strategy that plays every trial. By default "expert" chooses and confirms the edits, and plays
            the seats. The first, rough values are measured as in `sim.cards`.

    `kind` and `precision` are as in `sim.cards`. The other options are those of `sim.batch`.
    """
    with play_options(games, seed, players, set, jobs, cluster, out, resume, no_report) as options:
        named = [_names(kind), _names(only)]
        names_seats = any(name.lower() == SEATS for names in named for name in names)
        kinds, cards = ([name for name in names if name.lower() != SEATS] for names in named)
        if names_seats:
            kind, only = kinds or None, cards or None
        plan = options.plan(config, *card_changes(kind, only, precision, strategy), games_key="cards.games")
        as_given = options.plan(config, games_key=None).config
        most_cards = as_count("--top", top, MAX_TOP) or DEFAULT_TOP
        if names_seats and not has_seats_to_repair(plan):
            why = "a solo game has only one" if len(plan.line_up) == 1 else f"{plan.game.title} has no head starts"
            raise InputError(f'There are no seats to repair, as {why}. Leave out "{SEATS}".')
        search = values = seats = None
        studies = []
        if kinds or cards or not names_seats:
            search = EditSearch(plan_cards(plan), most_cards, options.jobs)
            values = search.card_study()
            studies += [values.study, search.study]
        if has_seats_to_repair(plan) and (names_seats or not (kinds or cards)):
            seats = SeatSearch(plan, options.games, options.jobs)
            studies.append(seats.study)
        with run_folder("suggest", options, plan, studies) as folder:
            if seats:  # a resumed run's study.json may list games that are lost, and the cards' search reads the run
                folder.write_study(seats.study)
            fixes = []
            if search and values:
                play_search(folder, values, search)
                fixes += card_fixes(search, folder.path)
            if seats:
                play_seats(folder, seats, [change for fix in fixes for change in fix.changes])
                fixes += seat_fixes(folder.path)
            folder.close()
            write_configs(fixes, as_given, folder.path)
            after, next_step = folder.path / SUGGESTED_CONFIG, ""
            if fixes:
                before = folder.path / BEFORE_CONFIG if options.overrides(games_key=None) else Path(config)
                next_step = f"Edits: {after}\nNext: {command('compare', before.as_posix(), after.as_posix())}"
            return finish(folder, options, next_step)


def _names(given: Names | None) -> list[str]:
    return split_names(as_comma_list(given)) if is_given(given) else []
