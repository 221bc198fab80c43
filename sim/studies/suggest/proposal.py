"""Writing the changes that are shown to fix a card, or the seats, as a config."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from analysis.format.layout import BEFORE_CONFIG, SUGGESTED_CONFIG
from analysis.format.run import Run
from analysis.format.suggest import CONFIRM
from analysis.format.written import WrittenFiles
from analysis.suggest.seats import head_starts
from analysis.suggest.tables import suggest
from sim.core.components import Change
from sim.run.config.loading import Config
from sim.run.config.writing import config_text
from sim.studies.suggest.study import EditSearch
from sim.studies.suggest.targets import changes_of


@dataclass(frozen=True)
class Fix:
    """Changes to a config that are shown to work, with a line that describes them."""

    text: str
    changes: list[Change]


def card_fixes(search: EditSearch, folder: Path) -> list[Fix]:
    """Return the edits to cards that a finished search suggests."""
    rows = suggest(Run(folder))["suggestions"].filter("suggested").select("kind", "card").rows()
    return [
        Fix(f"{', '.join(target.cards)}: {target.fix.edit.text}", changes_of([target.fix.edit]))
        for target in search.targets
        if target.fix and (target.kind.kind.name, target.cards[0]) in rows
    ]


def seat_fixes(folder: Path) -> list[Fix]:
    """Return the head starts that a finished search suggests, as one fix, or else none."""
    run = Run(folder)
    rows = head_starts(run)["head_starts"].filter("suggested").select("seat", "head_start").rows()
    if not (rows and run.head_starts):
        return []
    (trial,) = run.head_starts.of_stage(CONFIRM)
    text = "; ".join(f"seat {seat + 1} gets {extras}" for seat, extras in rows)
    return [Fix(f"head starts: {text}", [Change(key, value, "sim suggest") for key, value in trial.set.items()])]


def write_configs(fixes: Sequence[Fix], config: Config, folder: Path) -> None:
    """Save the config as it was given, and with these fixes."""
    notes = [" ".join(f"#   {fix.text}".splitlines()) for fix in fixes]
    heads = {
        BEFORE_CONFIG: ["# The config that `sim suggest` was given, with the command line's changes."],
        SUGGESTED_CONFIG: ["# With the edits that `sim suggest` found, under [set]:", *(notes or ["#   none"])],
    }
    files = {}
    for name, made in ((BEFORE_CONFIG, ()), (SUGGESTED_CONFIG, fixes)):
        text = config_text(config, folder, [change for fix in made for change in fix.changes])
        files[name] = "\n".join([*heads[name], "", text]).encode()
    WrittenFiles(folder).save(files)
