import json
from dataclasses import replace
from pathlib import Path

from analysis.format.matches import LadderManifest
from sim.run.storage.folder import RunFolder
from sim.run.storage.manifest import StudyDescription
from strategies.built_in import RandomSpec
from tests.strategies.plugins.bots import FIRST, save
from tests.support import plan_for


class WithFile(RandomSpec):
    name: str
    content: bytes

    @property
    def files(self):
        return {self.name: self.content}


def test_a_run_keeps_each_file_that_played_once_even_where_names_clash():
    seated = {"a": WithFile(name="w.toml", content=b"1"), "b": WithFile(name="W.toml", content=b"2")}
    rated = {"c": WithFile(name="w.toml", content=b"1"), "d": WithFile(name="../bot.py", content=b"3")}
    unseated = {"cut": WithFile(name="cut.py", content=b"4")}
    plan = replace(plan_for(["random"] * 3), line_up=["a", "b", "random"], specs=seated | unseated)
    plan.specs["random"] = RandomSpec()
    RunFolder(plan, Path("run"), [StudyDescription("ladder", {}, rated, LadderManifest.model_construct())])
    assert json.loads(Path("run/run.json").read_text())["strategy_files"] == {
        "a": {"w.toml": "strategies/w.toml"},
        "b": {"W.toml": "strategies/W-2.toml"},
        "c": {"w.toml": "strategies/w.toml"},
        "d": {"../bot.py": "strategies/bot.py"},
    }
    copies = {path.name: path.read_bytes() for path in Path("run/strategies").iterdir()}
    assert copies == {"w.toml": b"1", "W-2.toml": b"2", "bot.py": b"3"}


def test_plugins_whose_modules_clash_are_each_kept_whole():
    for number in (1, 2):
        save(f"import helper\n{FIRST}", f"v{number}/bot.py"), save(f"VERSION = {number}", f"v{number}/helper.py")
    RunFolder(plan_for(["v1/bot.py:Bot", "v2/bot.py:Bot"]), Path("run"))
    assert json.loads(Path("run/run.json").read_text())["strategy_files"] == {
        "v1/bot.py:Bot": {"bot.py": "strategies/bot.py", "helper.py": "strategies/helper.py"},
        "v2/bot.py:Bot": {"bot.py": "strategies/2/bot.py", "helper.py": "strategies/2/helper.py"},
    }
    assert Path("run/strategies/2/helper.py").read_text() == "VERSION = 2"
