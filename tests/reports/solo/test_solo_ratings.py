"""The verdict on star ratings, from made-up wins. The Solo Objectives give 0, 2, 4 and 6 stars, and the cap is 10."""

import polars as pl
import pytest

from analysis.format.about import StarScale
from analysis.solo.tables import solo
from reports.solo.chapter import chapter
from tests.analysis.made_up import solo_run

IN_EACH_BAND = (40, 47, 54, 61, 70)
ONE_TO_FOUR, FIVE_TO_EIGHT = [1, 2, 3, 4], [5, 6, 7, 8]
WEAK, STRONG = (30, 30, 20, 10, 10), (10, 10, 20, 30, 30)


@pytest.fixture
def judged(monkeypatch):
    def tables_and_chapter(band_stars, objectives, scores=IN_EACH_BAND, times=10, **levels):
        """Each level has so many wins at each score, on each Solo Objective."""
        run = solo_run((1, "novice", 50))
        about = run.about.solo
        about.objectives = {key: about.objectives[key] for key in objectives}
        about.scales = {
            "rulebook": StarScale(column="stars", band_stars=band_stars, note=""),
            "online": StarScale(column="stars_online", band_stars=ONE_TO_FOUR, note=""),
        }
        rows = [
            {"strategy": level, "objective": key, "score": score, "count": float(times * count)}
            for level, counts in levels.items()
            for key in objectives
            for score, count in zip(scores, counts, strict=True)
            if count
        ]
        counts = pl.DataFrame(rows).with_columns(
            *(pl.lit(False).alias(f"missed {name}") for name in about.requirements),
            won=True,
            game=pl.int_range(pl.len()),
            source=pl.lit("ladder"),
        )
        monkeypatch.setattr("analysis.solo.tables.tally", lambda _run: counts)
        tables = solo(run)
        return tables, chapter(run, tables)

    return tables_and_chapter


def test_ratings_that_are_spread_and_rise_with_skill_are_sound(judged):
    tables, found = judged(ONE_TO_FOUR, ["novice", "legend"], casual=WEAK, heuristic=STRONG)
    assert (found.verdicts[1].standing, found.playtests) == ("sound", [])
    assert tables["solo_gaps"]["stars"].to_list() == pytest.approx([2.6 - 1.4])
    (stars,) = (table for table in found.tables if table.name == "solo_stars")
    assert stars.columns[2:] == ["Rulebook scale", "Online scale"]


def test_bands_that_tell_the_levels_apart_are_flagged_when_the_cap_gives_most_wins_one_rating(judged):
    """The Expert ratings are 4, 9, 10, 10 and 10, so 40% of the weaker level's wins rate 10, and 80% of the other's."""
    tables, found = judged(FIVE_TO_EIGHT, ["expert"], casual=WEAK, heuristic=STRONG)
    assert (tables["solo_gaps"]["band_verdict"].to_list(), len(tables["solo_crowds"])) == (["higher"], 0)
    assert tables["solo_ratings"].select("stars", "of_wins", "verdict").rows() == [
        ("10", 0.4, "spread"),
        ("10", 0.8, "crowded"),
    ]
    assert (found.verdicts[1].standing, "80.0%" in found.verdicts[1].evidence) == ("flagged", True)
    assert "most wins rate 10 for heuristic" in found.playtests[0].advice
    assert "--change rules.max_stars=" in found.playtests[0].command


def test_the_share_of_all_wins_is_given_and_one_level_is_enough_to_flag_it(judged):
    """Of 300 wins, 60 on Intermediate, 80 on Expert and 90 on Legend rate 10."""
    _, found = judged(FIVE_TO_EIGHT, ["intermediate", "expert", "legend"], times=1, heuristic=(10, 10, 20, 0, 60))
    assert found.verdicts[1].standing == "flagged"
    assert found.verdicts[1].evidence.startswith("Of heuristic's 300 wins, 76.7% (")


@pytest.mark.parametrize(("times", "standing"), [(1, "open"), (50, "sound")])
def test_a_rating_with_just_under_half_the_wins_needs_an_interval_under_half(judged, times, standing):
    _, found = judged(ONE_TO_FOUR, ["novice"], times=times, casual=WEAK, heuristic=(5, 10, 15, 25, 45))
    assert found.verdicts[1].standing == standing


def test_ratings_that_fall_with_skill_are_not_sound(judged):
    _, found = judged(ONE_TO_FOUR, ["novice"], casual=STRONG, heuristic=WEAK)
    assert (found.verdicts[1].standing, "not shown to rise" in found.verdicts[1].headline) == ("open", True)


def test_proposed_bands_spread_the_ratings_that_the_cap_leaves(judged):
    """Expert has three ratings. Thirds of the wins at each are best, where evenly filled bands would give 60% a 10."""
    tables, found = judged(FIVE_TO_EIGHT, ["expert"], range(50, 65), heuristic=[10] * 15)
    assert tables["solo_proposals"]["bands"][0].startswith("54 59 ")
    assert tables["solo_proposed_ratings"].select("of_wins", "verdict").row(0) == (pytest.approx(1 / 3), "spread")
    assert "would spread the ratings of heuristic" in " ".join(found.findings)
    assert "No bands can" not in " ".join(found.findings)


def test_it_says_when_no_bands_can_spread_the_ratings(judged):
    _, found = judged(FIVE_TO_EIGHT, ["novice", "legend"], range(50, 65), heuristic=[10] * 15)
    words = " ".join(found.findings)
    assert "No bands can spread the ratings, as a win on Legend can only rate 6 or 10." in found.verdicts[1].evidence
    assert ("come nearest" in words, "would spread" in words) == (True, False)


def test_it_says_when_the_proposed_bands_would_crowd_another_level(judged):
    low, high = [10] * 5 + [0] * 5, [0] * 5 + [10] * 5
    _, found = judged(ONE_TO_FOUR, ["novice"], range(50, 60), heuristic=low, expert=high)
    assert "They would not suit every level. Of expert's 500 wins on Novice, 100.0%" in " ".join(found.findings)
