"""Choosing a probe's players: one balanced strategy, and its versions with a style, a restriction or more noise."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from sim.core.errors import unknown
from sim.run.config.settings import ProbeSettings
from sim.run.plan import Plan, spec_for
from strategies.built_in import CASUAL_NOISE, HeuristicSpec, RandomSpec
from strategies.contract import GameHeuristics
from strategies.parameters import split_parameters
from strategies.spec import Spec

STRATEGY_KEY = "probe.strategy"


@dataclass(frozen=True)
class ProbePlayer:
    """A strategy that plays in the probe."""

    name: str
    """This is the strategy as a config would write it."""
    spec: Spec
    summary: str = ""


@dataclass(frozen=True)
class ProbePlayers:
    """All the strategies that play in a probe."""

    balanced: ProbePlayer
    varied: ProbePlayer
    """This one makes random moves often enough that replays of a deal differ."""
    weaker: list[ProbePlayer]
    styles: dict[str, ProbePlayer]
    restricted: dict[str, ProbePlayer]
    """These are listed by the kind of move that each gives up."""


RANDOM = ProbePlayer("random", RandomSpec())


def choose_players(plan: Plan, section: ProbeSettings) -> ProbePlayers:
    """Return the players that the `[probe]` section asks for."""
    name, spec = _balanced(plan, section.strategy)
    presets, balanced = plan.heuristics.presets, ProbePlayer(name, spec)

    def version(key: str, written: object, value: object, summary: str = "") -> ProbePlayer:
        return ProbePlayer(_with_parameter(name, key, written), spec.model_copy(update={key: value}), summary)

    def noisy(noise: float) -> ProbePlayer:
        return version("noise", f"{noise:g}", noise)

    def restricted(kind: str) -> ProbePlayer:
        summary = presets.never[kind].summary if kind in presets.never else f'Never makes the move "{kind}"'
        return version("never", kind, frozenset([kind]), summary)

    styles = _chosen(plan, "styles", section.styles, presets.styles, "style")
    written = _broadest_kinds(plan.heuristics) if section.never is None else section.never
    kinds = _chosen(plan, "never", [kind.replace("-", "_") for kind in written], plan.heuristics.kinds, "kind of move")
    sloppier = [noisy(min(1.0, round(spec.noise + CASUAL_NOISE, 6)))] if spec.noise < 1 else []
    return ProbePlayers(
        balanced,
        balanced if spec.noise >= CASUAL_NOISE else noisy(CASUAL_NOISE),
        [*sloppier, RANDOM],
        {style: version("style", style, style, presets.styles[style].summary) for style in styles},
        {kind: restricted(kind) for kind in kinds},
    )


def _balanced(plan: Plan, written: str | None) -> tuple[str, HeuristicSpec]:
    """Return the strategy to probe. By default it is the line-up's own heuristic, so that its weights are probed."""
    if written is None:
        for name in plan.line_up:
            own = plan.specs[name]
            if isinstance(own, HeuristicSpec) and not (own.style or own.never or own.noise):
                return name, own
        return "heuristic", HeuristicSpec()
    spec = spec_for(plan.config, plan.heuristics, STRATEGY_KEY, written)
    if not isinstance(spec, HeuristicSpec):
        cure = 'Use "heuristic" or "casual", with any weights or noise. `sim ladder` compares other strategies.'
        plan.config.refuse(STRATEGY_KEY, f'"{written}" cannot take a style or give up a move. {cure}')
    if spec.style or spec.never:
        cure = 'Remove it here, and list it under "styles" or "never".'
        plan.config.refuse(STRATEGY_KEY, f'"{written}" already has a style or a restriction. {cure}')
    return written.strip(), spec


def _with_parameter(text: str, key: str, value: object) -> str:
    name, parameters = re.split("[:,]", f"{text}:", maxsplit=1)
    kept = {other: own for other, own in split_parameters(parameters).items() if other.lower() != key}
    return f"{name.strip()}:" + ",".join(f"{other}={own}" for other, own in (kept | {key: value}).items())


def _broadest_kinds(heuristics: GameHeuristics) -> list[str]:
    """Return the kinds of move that the heuristic can plan without, less any that is only a part of another."""
    moves = {kind: heuristics.kinds[kind] for kind in heuristics.presets.never}
    return [kind for kind, own in moves.items() if not any(own != other == own | other for other in moves.values())]


def _chosen(plan: Plan, key: str, written: list[str] | None, known: Iterable[str], what: str) -> list[str]:
    names = list(known)
    for name in written or []:
        if name not in names:
            problem = unknown(what, name, names).partition(" `sim rules")[0]
            plan.config.refuse(f"probe.{key}", f"{problem} `sim strategies` describes them all.")
    return names if written is None else list(dict.fromkeys(written))
