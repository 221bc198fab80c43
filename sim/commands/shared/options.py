"""The options that every command that plays a run takes."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from pathlib import Path

from sim.commands.shared import arguments
from sim.commands.shared.arguments import Assignments, File
from sim.commands.shared.limits import MAX_JOBS
from sim.commands.shared.progress import note
from sim.core.components import Change
from sim.run.config.loading import parse_overrides
from sim.run.execution.cluster.using import using_cluster
from sim.run.plan import Plan, load_plan


@dataclass(frozen=True)
class PlayOptions:
    """The shared options of a command, once they are checked."""

    games: int | None
    seed: int | None
    players: int | None
    assignments: list[str]
    jobs: int | None
    out: Path | None
    resume: bool
    no_report: bool

    def overrides(self, games_key: str | None = "games") -> list[Change]:
        """Return the options as changes to a config. `games_key` is the key that `games` stands for, if any."""
        games = [Change(games_key, self.games, "--games")] if games_key and self.games is not None else []
        return parse_overrides(self.assignments, seed=self.seed, players=self.players) + games

    def plan(self, config: File, *changes: Change, games_key: str | None = "games") -> Plan:
        """Return the plan of a config with these options, and then any further changes."""
        return load_plan(Path(config), (), *self.overrides(games_key), *changes)


@contextmanager
def play_options(
    games: int | None,
    seed: int | None,
    players: int | None,
    assignments: Assignments | None,
    jobs: int | None,
    cluster: str | None,
    out: File | None,
    resume: bool,
    no_report: bool,
) -> Iterator[PlayOptions]:
    """Check the shared options. If they name a cluster, the games of this block are played on it."""
    options = PlayOptions(
        games=arguments.as_number(int, "--games", games),
        seed=arguments.as_number(int, "--seed", seed),
        players=arguments.as_number(int, "--players", players),
        assignments=arguments.as_assignments(assignments),
        jobs=arguments.as_count("--jobs", jobs, MAX_JOBS),
        out=Path(arguments.as_text(out)) if arguments.is_given(out) else None,
        resume=arguments.as_flag("--resume", resume),
        no_report=arguments.as_flag("--no-report", no_report),
    )
    with using_cluster(arguments.as_text(cluster), note) if arguments.is_given(cluster) else nullcontext():
        yield options
