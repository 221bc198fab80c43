import re
from types import SimpleNamespace
from xml.etree.ElementTree import fromstring

from matplotlib.figure import Figure

from reports.render.chapter import Chapter
from reports.render.drawing import new_chart
from reports.render.svg import draw_charts


def test_a_chart_is_the_same_file_whatever_the_last_digits_of_its_layout():
    def drawn(height):
        figure, axes = new_chart(height)
        axes.plot([1, 2], "o")
        return draw_charts([Chapter("", "", charts={"dots": lambda: figure})])["dots"].decode()

    svg = drawn(2)
    assert svg == drawn(2 + 1e-13)
    assert set(re.findall(r'(?:url\(|href=")#(\w+)', svg)) == set(re.findall(r' id="(id\d+)"', svg)) != set()


def test_a_character_that_xml_forbids_does_not_break_a_chart():
    figure = Figure()
    figure.suptitle("Re\ufffex\x01")
    (svg,) = draw_charts([SimpleNamespace(charts={"name": lambda: figure})]).values()
    assert "Re\ufffdx\ufffd" in "".join(fromstring(svg).itertext())
