"""What identifies a strategy's play, beside the user's files that a run copies. `--resume` compares it.

It is worked out from the code and the weights themselves, so it needs no version number that someone must raise.
"""

import hashlib
import json
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from sim.core.compiler.cache import PROJECT, compiled_sources, keep_code, read_code
from sim.core.datatypes.records import Record
from sim.own_packages import source_name
from sim.run.games import GAMES
from sim.run.storage.code_digest import Name, Sources
from strategies.built_in import ExpertSpec, HeuristicSpec, RandomSpec, UctSpec, UntrainedSpec
from strategies.contract import GameHeuristics
from strategies.plugins.data_files import data_files
from strategies.plugins.loading import INSTALLED, Origin, load_module
from strategies.plugins.local_modules import read_local_modules
from strategies.plugins.seat import choose_in_python
from strategies.plugins.spec import PluginSpec
from strategies.spec import Spec

Identity = dict[str, str]
"""A digest for each aspect that applies: "code", "weights", "network", "parameters", "module", and "data NAME"."""
DATA = "data "
BY_RULES_VERSION = ("GAME", "Game")
"""The game is not followed as a whole, since its rules version says when it changes."""


def identity_of(spec: Spec, heuristics: GameHeuristics, tables: Record) -> Identity:
    """Return the digests of all that decides how a strategy plays."""
    identity = {"code": code_identity(spec, heuristics)}
    if isinstance(spec, PluginSpec):
        return identity | user_code_identity(spec.origin, spec, dict(spec.parameters).values())
    if weights := spec.weights_in_force(heuristics, tables):
        identity["weights"] = content_digest({name: float(value) for name, value in weights.items()})
    if network := spec.network_in_force(heuristics, tables):
        identity["network"] = network.digest
    parameters = {name: value for name, value in spec if name not in ("weights", "net")}
    return identity | {"parameters": content_digest(parameters)}


def user_code_identity(origin: Origin, spec: Spec | None = None, parameters: Iterable[object] = ()) -> Identity:
    """Return the digests of the data files that a user's code read, and of its module if a run keeps no copy of it."""
    identity = {} if origin.source is not None else {"module": content_digest(_module_sources(origin))}
    for name, file in data_files(origin, spec, parameters).items():
        with file.open("rb") as content:
            identity[DATA + name] = hashlib.file_digest(content, "sha256").hexdigest()[:16]
    return identity


def code_identity(spec: Spec, heuristics: GameHeuristics) -> str:
    """Return the digest of a strategy's code."""
    return code_digest(_roots(spec, heuristics))


def code_digest(roots: list[Name]) -> str:
    """Return the digest of these definitions and of all that they use.

    Reading the sources takes a while, so the digests are cached with the machine code, which has the same sources.
    """
    digests: dict[str, str] = json.loads(read_code(Sources.digest) or "{}")
    if (key := repr((roots, BY_RULES_VERSION))) not in digests:
        digests[key] = Sources(followed_sources()).digest(roots, BY_RULES_VERSION)
        keep_code(Sources.digest, json.dumps(digests).encode())
    return digests[key]


def followed_sources() -> dict[str, Path]:
    """Return the compiled sources by module. The compiler is left out, as it only does faster what they say."""
    paths = {".".join(path.relative_to(PROJECT).with_suffix("").parts): path for path in compiled_sources()}
    followed = (name for name in paths if not name.startswith("sim.core.compiler"))
    return {name.removesuffix(".__init__"): paths[name] for name in followed}


def _roots(spec: Spec, heuristics: GameHeuristics) -> list[Name]:
    """Return the definitions from which all of the strategy's code is reached."""
    roots = [_name_of(choose_in_python if isinstance(spec, PluginSpec) else type(spec).make)]
    if heuristics.game.name not in GAMES:
        return roots
    if not isinstance(spec, PluginSpec | RandomSpec | UctSpec):
        roots.append((GAMES[heuristics.game.name], "HEURISTICS"))
    if not isinstance(spec, RandomSpec | HeuristicSpec | UntrainedSpec | ExpertSpec):
        roots.append(_name_of(heuristics.game.resample))
    return roots


def _name_of(function: Callable[..., Any]) -> Name:
    return source_name(function.__module__), function.__qualname__


def _module_sources(origin: Origin) -> dict[str, str]:
    """Return the checksums of the module that was really imported, of its package, and of the modules beside that."""
    file = Path(getattr(load_module(origin), "__file__", "") or "")
    if not file.is_file():
        return {}
    top, *inner = origin.name.split(".")
    home = file.parents[min(len(inner) + (file.stem == "__init__"), len(file.parents) - 1)]
    sources = dict(read_local_modules(home, [top])) | {file.relative_to(home).as_posix(): file.read_bytes()}
    if home.name in INSTALLED:  # the rest are other people's libraries
        sources = {name: source for name, source in sources.items() if Path(name).parts[0].partition(".")[0] == top}
    return {name: hashlib.sha256(source).hexdigest() for name, source in sources.items()}


def content_digest(content: object) -> str:
    """Return a short digest of anything that JSON can hold, or of sets of it."""
    return hashlib.sha256(json.dumps(content, sort_keys=True, default=sorted).encode()).hexdigest()[:16]
