"""Writing the edits that are shown to fix a card as a config."""

from pathlib import Path

from analysis.format.layout import BEFORE_CONFIG, SUGGESTED_CONFIG
from analysis.format.run import Run
from analysis.format.written import WrittenFiles
from analysis.suggest.tables import suggest
from sim.run.config.loading import Config
from sim.run.config.writing import config_text
from sim.studies.suggest.study import EditSearch
from sim.studies.suggest.targets import changes_of


def write_configs(search: EditSearch, config: Config, folder: Path) -> bool:
    """Save the config as it was played, and with the suggested edits. Return whether there are any such edits."""
    rows = suggest(Run(folder))["suggestions"].filter("suggested").select("kind", "card").rows()
    chosen = [
        (target, target.fix.edit)
        for target in search.targets
        if target.fix and (target.kind.kind.name, target.cards[0]) in rows
    ]
    notes = [" ".join(f"#   {', '.join(target.cards)}: {edit.text}".splitlines()) for target, edit in chosen]
    heads = {
        BEFORE_CONFIG: ["# The config that `sim suggest` was given, with the command line's changes."],
        SUGGESTED_CONFIG: ["# With the edits that `sim suggest` found, under [set]:", *(notes or ["#   none"])],
    }
    files = {}
    for name, edits in ((BEFORE_CONFIG, []), (SUGGESTED_CONFIG, [edit for _, edit in chosen])):
        text = config_text(config, folder, changes_of(edits))
        files[name] = "\n".join([*heads[name], "", text]).encode()
    WrittenFiles(folder).save(files)
    return bool(chosen)
