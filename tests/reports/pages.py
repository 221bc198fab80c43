"""Reading the report in the folder "run"."""

import re
from html import unescape
from pathlib import Path
from xml.etree import ElementTree


def page_words():
    """Any text that was taken for a tag is lost."""
    page = Path("run/report.html").read_text(encoding="utf-8")
    page = re.sub(r"<wbr>|</?span[^>]*>", "", page)
    return unescape(re.sub(r'<style>.*?</style>|<script type="module">.*?</script>|<[^>]*>', " ", page, flags=re.S))


def chart_words(name):
    return [text.strip() for text in ElementTree.parse(f"run/charts/{name}.svg").getroot().itertext()]
