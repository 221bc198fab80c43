"""Scout and Swap. There is a Scout on a3, a Swap on b2, and both on t5."""

from tests.games.dogpark.table import BEN, seat, walking

SWAPS = ["swap Pug for Pointer", "swap Pug for Borzoi", "swap Pug for Briard"]


def scouting(*kennel, lead=None):
    """Ann turns up Beagle and Boxer."""
    return walking(seat(*kennel, lead=lead, at="a2")).leave_in_deck("Beagle", "Boxer").play("walk to a3", "scout")


def test_ruling_17_gains_are_compulsory():
    table = walking(seat(lead=["Komondor", "Otterhound"])).play("walk to t1")
    assert (table.mover, table.ann.holds, table.ann.reputation) == (BEN, {"stick": 1, "ball": 1}, 6)


def test_ruling_17_a_swap_is_optional():
    table = walking(seat("Pug", lead=["Beagle"], at="b1")).play("walk to b2", "do not swap")
    assert (table.mover, table.ann.kennel) == (BEN, ["Pug", "Beagle"])


def test_ruling_17_gains_resolve_before_actions():
    table = walking(seat(at="t4"), park="rerouted-8").play("walk to t5")
    assert (table.ann.holds, table.moves) == ({"toy": 1}, ["scout"])


def test_ruling_17_the_swap_may_come_before_the_scout():
    table = walking(seat("Pug", at="t4")).play("walk to t5")
    assert table.moves == ["scout", *SWAPS]
    table.play("swap Pug for Borzoi")
    assert table.moves == ["scout"]
    assert table.play("scout", "leave the Field as it is").mover == BEN


def test_ruling_17_the_scout_may_come_before_the_swap():
    table = walking(seat("Pug", at="t4")).leave_in_deck("Beagle", "Boxer")
    table.play("walk to t5", "scout", "replace Borzoi with Boxer", "swap Pug for Boxer")
    assert (table.mover, table.ann.kennel[0]) == (BEN, "Boxer")


def test_ruling_19_a_scout_turns_up_two_cards_for_any_place_in_the_field():
    replacements = {
        f"replace {old} with {new}" for old in ("Pointer", "Borzoi", "Briard") for new in ("Beagle", "Boxer")
    }
    assert set(scouting().moves) == {"leave the Field as it is", *replacements}


def test_ruling_19_a_scout_replaces_one_dog_in_its_slot_and_discards_the_rest():
    table = scouting().play("replace Borzoi with Boxer")
    assert (table.mover, table.field, table.deck) == (BEN, ["Pointer", "Boxer", "Briard"], set())


def test_ruling_19_a_scout_may_replace_nothing():
    table = scouting().play("leave the Field as it is")
    assert (table.mover, table.field, table.deck) == (BEN, ["Pointer", "Borzoi", "Briard"], set())


def test_ruling_19_search_and_rescue_fires_even_if_nothing_was_replaced():
    assert scouting("Pug", lead=["Newfoundland"]).play("leave the Field as it is").moves == ["do not swap", *SWAPS]


def test_ruling_19_search_and_rescue_may_take_the_dog_just_scouted():
    table = scouting("Pug", lead=["Newfoundland"]).play("replace Briard with Beagle", "swap Pug for Beagle")
    assert table.ann.kennel == ["Beagle", "Newfoundland"]


def test_ruling_20_only_a_dog_off_the_lead_can_be_swapped():
    assert walking(seat("Pug", lead=["Beagle"], at="b1")).play("walk to b2").moves == ["do not swap", *SWAPS]


def test_ruling_20_the_old_dog_takes_the_new_dogs_field_slot():
    table = walking(seat("Pug", at="b1")).play("walk to b2", "swap Pug for Borzoi")
    assert table.field == ["Pointer", "Pug", "Briard"]


def test_ruling_20_walked_tokens_are_lost_for_good():
    table = walking(seat("Pug", walked=[2], lead=["Newfoundland"], at="t4")).play("walk to t5", "swap Pug for Borzoi")
    assert table.ann.walked["Borzoi"] == 0
    assert table.play("scout", "leave the Field as it is", "swap Borzoi for Pug").ann.walked["Pug"] == 0


def test_ruling_20_the_new_dog_stays_off_the_lead_and_counts_as_unwalked():
    table = walking(seat("Pug", walked=[1], lead=["Beagle"], at="b1"), seat(), seat(lead=[]))
    table.play("walk to b2", "swap Pug for Borzoi")
    assert table.ann.lead == ["Beagle"]
    assert table.play("walk to t1", "leave by the middle bonus").ann.reputation == 5 + 2 + 2 - 1


def test_a_swap_changes_the_breeds_that_count_for_awards():
    table = walking(seat("Pug", lead=["Whippet"], at="b1")).play("walk to b2", "swap Pug for Pointer")
    assert table.column("points_awards")[0] == 8 + 7
