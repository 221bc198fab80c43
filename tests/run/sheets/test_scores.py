from datetime import date
from pathlib import Path

import pytest

from sim.core.errors import InputError
from sim.run.sheets.scores.reading import read_scores
from tests.run.sheets.saving import save

GAMES = [[52, 47, 55], [58, 49, 51]]
SOLO = [[52], [47], [55]]


def read(text, seats=3):
    """A slash with spaces around it starts a new row."""
    return read_scores(Path(save("scores.csv", text.replace(" / ", "\n"))), seats)


@pytest.mark.parametrize(
    "text",
    [
        "Game,Player,Score / 1,Anna,52 / 1,Max,47 / 1,Cy,55 / 2,Anna,58 / 2,Max,49 / 2,Cy,51",
        "Name;Game #;VP / Anna;1;52 / Anna;2;58 / Max;1;47 / Max;2;49 / Cy;1;55 / Cy;2;51",
        "Game,Player,Score / #1,Anna,52 / ,Max,47 / ,Cy,55* / ,Total,154 / #2,Anna,58 (won) / ,Max,49 pts / ,Cy,51.0",
        "Game,Player,Score / 1,A,52 / 1,B,47 / 1,C,55 / ,,154 / 2,A,58 / 2,B,49 / 2,C,51 / ,,158 / ,,312",
        "Game,Player,Score / 1,A,52 / 1,B,47 / 1,C,55 / 2,A,58 / 2,B,49 / 2,C,51 / ,,52",
        "Date,Game,Who,Dogs,Bonus points,Total / 3 May,1,A,40,12,52 / ,,B,40,7,47 / ,,C,40,15,55"
        " / 9 May,1,A,40,18,58 / ,,B,40,9,49 / ,,C,40,11,51",
        "Game,Score / 1,52 / 1,47 / 1,55 / 2,58 / 2,49 / 2,51",
        "Anna,Ben,Max / 52,47,55 / 58,49,51",
        "Anna,Ben,Max / 52,47,55 / 58,49,51 / 110,96,106",
        "Our playtests / Date,Anna,Ben,Cy,Di,Minutes,Total,Winner / 3 May,52,47,55,,60,154,Cy / New cards from here"
        " / 9 May,58,-,49,51,55,158,Anna / Average,55,47,52,51,57.5,156,",
        "#,P1,P2,P3,P4,Fun,# players / 1,52,47,55,,4,3 / 2,58,49,51,,5,3",
        "Game,1,2,3 / 1,52,47,55 / # 2,1,1,1 / Game,1,2,3 / 2,58,49,51",
        "Anna,Ben,Max,Winner / 52,47,55,Max / 58,49,51,Anna",
        "Winner,2nd,3rd / 52,47,55 / 58,49,51",
        "Player 1,Score 1,Player 2,Score 2,Player 3,Score 3,Winning score / A,52,B,47,C,55,55 / A,58,B,49,C,51,58",
        "Name,Score,Name,Score,Name,Score / A,52,B,47,C,55 / A,58,B,49,C,51",
    ],
)
def test_each_way_to_keep_scores_gives_the_same_games(text):
    sheet = read(text)
    assert (list(sheet.games.values()), sheet.left_out) == (GAMES, {})


@pytest.mark.parametrize(
    "text",
    [
        "Score / 52 / 47 / 55 / 154",
        "Date,Objective,Score,Stars / 3 May,Novice,52,2 / 3 May,Legend,47,0 / 4 May,Novice,55,3 / Best,,55,3",
        "Date,Player,Points / 3 May,Anna,52 / 3 May,Anna,47 / 4 May,Ben,55",
        "Game,Player,Score / 1,A,52 / 2,A,47 / 3,A,55 / 4,A,60 / 4,B,61",
    ],
)
def test_each_solo_game_has_a_row(text):
    assert list(read(text, seats=1).games.values()) == SOLO


def test_a_column_that_repeats_the_best_score_is_no_player():
    sheet = read("Anna,Ben,Cy,Sieger / 52,47,55,55 / 58,49,51,58 / 40,60,50,60")
    assert list(sheet.games.values()) == [*GAMES, [40, 60, 50]]
    assert sheet.not_read == ['column "Sieger"']


def test_all_that_is_left_out_is_named():
    rows = ["52,47,55,,3,fun", "50,51,,,2", "50,51,52,53,4", "50,51,52,,4", "50,DNF,52,,3", "50,51,0,,", "50,51,#REF!"]
    sheet = read(" / ".join(["P1,P2,P3,P4,Players,Notes", *rows, "Good night"]))
    assert sheet.games == {2: GAMES[0]}
    assert sheet.left_out == {
        3: "the number of scores is 2, and not 3",
        4: "the number of scores is 4, and not 3",
        5: "the number of players is 4, but that of scores is 3",
        6: '"DNF" is no whole number',
        7: "a score of 0 may stand for no score",
        8: '"#REF!" is no whole number',
    }
    assert sheet.not_read == ['column "Notes"', 'row 9 ("Good night")']


@pytest.mark.parametrize("fourth", ["2,D,", ",D,"])
def test_a_player_without_a_score_does_not_make_a_smaller_table(fourth):
    sheet = read(f"Game,Player,Score / 1,A,52 / 1,B,47 / 1,C,55 / 2,A,58 / 2,B,49 / 2,C,51 / {fourth}")
    assert (sheet.games, sheet.left_out) == ({2: GAMES[0]}, {5: "a score is missing"})


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "the sheet is empty"),
        ("52,47,55 / 58,49,51", "no row near the top is a header"),
        ("Player,Score / A,52 / B,47 / C,55", "nothing says which scores are of the same game"),
        ("Date,Player,Score / 3 May,A,52 / 3 May,B,47 / 3 May,A,55", "row 4: this player is in row 2 too"),
        ("Player,Game 1,Game 2,Game 3 / A,52,58,50 / B,47,49,50", 'column "Game 1": each game needs a row'),
        ("Game,Player,Score,Total / 1,A,52,52", 'column "Total": column C could be the final score too'),
        ("Game,Player,Dogs,Awards,Other / 1,A,20,18,14", "there is no column of final scores"),
        ("Game,Dogs,Awards,Other,Total / 1,20,18,14,52 / 1,20,17,10,47", "row 3: row 2 has this game's number too"),
        ("Anna,Ben,Fun / 52,47,4", 'column "Fun": these numbers may not be scores'),
        ("P1,P2,P3,Guest / 52,47,55,50", 'column "Guest": this could be another player'),
        ("Anna,Ben / 52,47", "no whole game of 3 players"),
    ],
)
def test_a_sheet_that_could_be_misread_is_refused(text, message):
    with pytest.raises(InputError, match=f"^scores.csv.*{message}"):
        read(text)


def test_a_workbook_may_have_real_dates_and_other_worksheets():
    rows = [
        [date(2026, 5, 3 + game), name, score]
        for game in (0, 1)
        for name, score in zip("ABC", GAMES[game], strict=True)
    ]
    book = {"Dogs": [["name", "stick"], ["Pug", 1]], "Log": [["Date", "Player", "Score"], *rows]}
    with pytest.raises(InputError, match="the worksheets Dogs, Log could each hold the scores"):
        read_scores(Path(save("book.xlsx", book)), 3)
    book["Playtests"] = book.pop("Log")
    sheet = read_scores(Path(save("book.xlsx", book)), 3)
    assert (list(sheet.games.values()), sheet.not_read) == (GAMES, ['the worksheet "Dogs"'])
