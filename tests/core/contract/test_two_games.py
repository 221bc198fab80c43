"""Two games share one compile cache, one play loop and one search, and never each other's machine code."""

import json
import subprocess
import sys

from tests.support import PROJECT, plan_for, play

LINE_UP = ["random"] * 3
SCRIPT = f"""
import json, sys
from sim.core.compiler.entries import before_compiling
from tests.support import plan_for, play

compiled = []
with before_compiling(lambda: compiled.append(True)):
    scores = {{game: play(plan_for({LINE_UP}, game, games=20))["players"]["score"].to_list() for game in sys.argv[1:]}}
loaded = sorted({{name.split(".")[2] for name in sys.modules if name.startswith("sim.games.")}})
print(json.dumps([scores, loaded, bool(compiled)]))
"""


def test_games_compiled_in_two_processes_both_play_right_in_a_third(tmp_path, monkeypatch):
    expected = {
        game: play(plan_for(LINE_UP, game, games=20))["players"]["score"].to_list() for game in ("dogpark", "parks")
    }
    monkeypatch.setenv("PARKBENCH_CACHE", str(tmp_path))

    def process(*games):
        command = [sys.executable, "-c", SCRIPT, *games]
        return json.loads(subprocess.run(command, cwd=PROJECT, capture_output=True, check=True).stdout)

    def cached():
        return {word for file in tmp_path.glob("*/*") for word in file.name.split(".")} & {"dogpark", "parks"}

    assert process("parks") == [{"parks": expected["parks"]}, ["parks"], True]
    assert cached() == {"parks"}
    assert process("dogpark") == [{"dogpark": expected["dogpark"]}, ["dogpark"], True]
    assert cached() == {"dogpark", "parks"}
    assert process("dogpark", "parks") == [expected, ["dogpark", "parks"], False]
