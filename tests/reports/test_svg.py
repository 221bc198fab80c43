import re

from reports.chapter import Chapter
from reports.drawing import new_chart
from reports.svg import draw_charts


def test_a_chart_is_the_same_file_whatever_the_last_digits_of_its_layout():
    def drawn(height):
        figure, axes = new_chart(height)
        axes.plot([1, 2], "o")
        return draw_charts([Chapter("", "", charts={"dots": lambda: figure})])["dots"].decode()

    svg = drawn(2)
    assert svg == drawn(2 + 1e-13)
    assert set(re.findall(r'(?:url\(|href=")#(\w+)', svg)) == set(re.findall(r' id="(id\d+)"', svg)) != set()
