"""Planning a probe: who plays in each match, and for how many games."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, cycle, islice
from typing import Any

from analysis.format.matches import REPLAYS, Role
from sim.run.config.settings import ProbeSettings
from sim.run.plan import Plan
from sim.studies.matches import with_line_up
from sim.studies.probe.counts import PlayerCounts, choose_counts
from sim.studies.probe.players import ProbePlayer, ProbePlayers, choose_players

DEFAULT_GAMES = 2000


@dataclass(frozen=True)
class Match:
    """One line-up of the probe, and the question that it answers."""

    role: Role
    plan: Plan

    @property
    def name(self) -> str:
        """Return the words that name the match in a message."""
        return " against ".join(dict.fromkeys(self.plan.line_up))


@dataclass(frozen=True)
class ProbePlan:
    """The players and the matches of a probe."""

    plan: Plan
    players: ProbePlayers
    counts: PlayerCounts
    games: int
    matches: list[Match]
    """These are in the order of play. The many style matches come last, so a stopped probe has answered the rest."""

    @property
    def keys(self) -> dict[str, Any]:
        """Return every key of `[probe]`, with the defaults filled in."""
        return {
            "games": self.games,
            "strategy": self.players.balanced.name,
            "styles": list(self.players.styles),
            "never": list(self.players.restricted),
            "player_counts": sorted(self.counts.plans),
        }


def plan_probe(plan: Plan, every_count: bool = False) -> ProbePlan:
    """Return the config's probe, or the default one if it has none. Every fault is found before any game is played.

    If the config does not say where the styles meet, `every_count` chooses all numbers of players or only its own.
    """
    plan.heuristics.tuned("the probe")
    section = plan.config.probe or ProbeSettings()
    players, counts = choose_players(plan, section), choose_counts(plan, section.player_counts, every_count)
    games, others = section.games or DEFAULT_GAMES, len(plan.line_up) - 1
    balanced = [players.balanced]
    matches = [
        _match("balanced", plan, balanced * (others + 1), games),
        _match("replay", replace(plan, replays=REPLAYS), [players.varied] * (others + 1), games),
        *(_match("skill", plan, balanced + [weak] * others if others else [weak], games) for weak in players.weaker),
        *(_match("never", plan, [player] + balanced * others, games) for player in players.restricted.values()),
        *(match for table in counts.plans.values() for match in _style_matches(table, players, games)),
    ]
    return ProbePlan(plan, players, counts, games, matches)


def _style_matches(plan: Plan, players: ProbePlayers, games: int) -> Iterator[Match]:
    """Yield a match for each pair of styles, which take alternate seats.

    At an odd table each has the spare seat in turn, for half the games.
    """
    seats = len(plan.line_up)
    if seats == 1:
        yield from (_match("style", plan, [player], games) for player in players.styles.values())
        return
    for pair in combinations([players.balanced, *players.styles.values()], 2):
        orders = [pair, pair[::-1]] if seats % 2 else [pair]
        for order in orders:
            yield _match("style", plan, list(islice(cycle(order), seats)), -(-games // len(orders)))


def _match(role: Role, plan: Plan, players: Sequence[ProbePlayer], games: int) -> Match:
    specs = {player.name: player.spec for player in players}
    return Match(role, with_line_up(plan, [player.name for player in players], specs, games))
