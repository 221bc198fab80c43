"""The final score and the tie-break."""

from tests.games.parks.table import ANN, BEN, CAT, NIGHTFALL, game_end, seat


def test_score_adds_parks_the_year_card_photos_and_the_first_player_token():
    ann = seat(visited=["zion", "denali", "yellowstone"], photos=2, years=["ascent"])
    assert game_end(ann).scores == [(4 + 4 + 5) + 2 + 2 + 1, 0, 0]


def test_the_first_player_token_scores_for_its_holder():
    assert game_end(first=BEN).scores == [0, 1, 0]


def test_reserved_parks_tokens_gear_canteens_and_the_camera_score_nothing():
    ann = seat(reserved=["zion"], gear=["tent"], canteens=["sun"], forest=5, wildlife=3)
    assert game_end(ann, camera=ANN, first=CAT).scores == [0, 0, 1]


def test_different_year_cards_all_score():
    ann = seat(years=["photographer", "preserver"], photos=4, wildlife=2)
    assert game_end(ann, variants=NIGHTFALL, first=BEN).scores[ANN] == 4 + 1 + 2


def test_points_come_before_parks():
    assert game_end(seat(visited=["congaree", "arches"]), seat(photos=5), first=CAT).wins == [0, 1, 0]


def test_a_tie_goes_to_the_most_visited_parks():
    table = game_end(
        seat(visited=["zion"], reserved=["acadia", "denali"]), seat(visited=["congaree", "arches"]), first=CAT
    )
    assert (table.scores, table.wins) == ([4, 4, 1], [0, 1, 0])


def test_a_tie_in_parks_too_is_shared():
    assert game_end(seat(visited=["zion"]), seat(visited=["acadia"], photos=1), first=CAT).wins == [0.5, 0.5, 0]
