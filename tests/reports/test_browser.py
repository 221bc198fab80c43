import json
import os
import re
import shutil
import subprocess
from html import unescape
from pathlib import Path

import pytest

from analysis.format.run import Run
from reports.page import write_report
from reports.render.chapter import Chapter, ReportTable
from reports.render.formatting import MISSING, Cell, signed
from tests.support import PROJECT

NAMES = ("chromium", "chromium-browser", "google-chrome", "chrome")
BROWSER = os.environ.get("PARKBENCH_BROWSER") or next(filter(None, map(shutil.which, NAMES)), None)
FLAGS = [
    *("--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"),
    *("--disable-background-networking", "--disable-component-update"),
    *(["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []),
]

pytestmark = [
    pytest.mark.browser,
    pytest.mark.skipif(not BROWSER, reason="no browser: install Chromium, or name one in PARKBENCH_BROWSER"),
]


def dogs(numbers):
    return [f"Dog {number}" for number in numbers]


def row(number):
    """The values differ only beyond the digits shown, and the counts would sort otherwise as text."""
    value, does = (number - 15) / 100, "Fetches two sticks." if number % 10 == 0 else "Fetches a ball."
    return [Cell(f"Dog {number}", does), Cell(signed(value), order=value), Cell(f"{100 * number:,}")]


def drive(table, monkeypatch):
    monkeypatch.setattr("reports.page.chapters", lambda run, tables: [Chapter("dogs", "Dogs", tables=[table])])
    run = Run(Path(shutil.copytree(PROJECT / "tests/fixtures/format-4/dogpark3p", "run")))
    page = write_report(run, {}).resolve()
    driver = Path(__file__).with_name("drive.js").read_text(encoding="utf-8")
    page.write_text(f"{page.read_text(encoding='utf-8')}<script>{driver}</script>", encoding="utf-8")
    line = [BROWSER, *FLAGS, f"--user-data-dir={Path('profile').resolve()}", "--dump-dom", page.as_uri()]
    dom = subprocess.run(line, capture_output=True, encoding="utf-8", check=True, timeout=120).stdout
    return json.loads(unescape(re.search(r"<title>(.*?)</title>", dom)[1]))


def test_a_reader_can_sort_and_search_a_long_table(monkeypatch):
    shuffled, odd = [7 * place % 31 for place in range(1, 31)], ["<script>", "Caf\u00e9"]
    rows = [*([Cell(name), Cell(MISSING), Cell(MISSING)] for name in odd), *map(row, shuffled)]
    up, down = dogs(range(1, 31)), dogs(range(30, 0, -1))
    assert drive(ReportTable("dogs", "Dogs", "", ["Card", "Value", "Games"], rows), monkeypatch) == {
        "at first": odd + dogs(shuffled[:10]),
        "top values": down[:12],
        "values down": down + odd,
        "values up": up + odd,
        "games down": down + odd,
        "names up": odd + up,
        "by what it does": dogs([10, 20, 30]),
        "count": "3 of 32 rows match",
        "by an odd name": odd[:1],
        "without the accent": odd[1:],
        "cleared": odd + up,
    }
