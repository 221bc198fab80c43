"""The steps of a payment reach exactly the payments that a brute force finds."""

import random
from collections import Counter
from itertools import combinations_with_replacement, product

import pytest

from sim.games.parks.game import GAME
from tests.games.parks.table import NIGHTFALL, WILD_LOVE, seat, trail

ICONS = ("forest", "mountain", "sun", "water")
TOKENS = (*ICONS, "wildlife")
PARKS = GAME.printed_tables.read("parks")
DISCOUNTS = {
    "journal-forest": ["forest"],
    "journal-mountain": ["mountain"],
    "trail-map-sun": ["sun"],
    "compass-water": ["water", "water"],
    "compass-mixed": ["sun", "water"],
}
SEASONS = {"rain": [], "flowers": ["water"], "starlight": ["sun"]}
# For each card: the token paid, and the icon that it covers.
PRINTED = {
    "sunscreen-forest": ("sun", "forest"),
    "sunscreen-mountain": ("sun", "mountain"),
    "rain-gear-forest": ("water", "forest"),
    "rain-gear-mountain": ("water", "mountain"),
}
IN_A_RING = dict(zip(PRINTED, zip(ICONS, ICONS[1:] + ICONS[:1], strict=True), strict=True))


def exact_payments(held, icons, wildlife, any_icons, substitutes, wild_love):
    """Give every icon each token that could pay for it."""
    ways = [[("wildlife",) * wildlife]]
    for icon, count in icons.items():
        payers = [icon, "wildlife", *(token for token, covered in substitutes if covered == icon)]
        ways.append(list(combinations_with_replacement(payers, count)))
    if wild_love:  # a wildlife covers two, or the last one
        sizes = [
            (w, n) for w in range(4) for n in range(5) if 2 * w + n == any_icons or (w and 2 * w + n == any_icons + 1)
        ]
        ways.append([("wildlife",) * w + rest for w, n in sizes for rest in combinations_with_replacement(ICONS, n)])
    else:
        ways.append(list(combinations_with_replacement(TOKENS, any_icons)))
    payments = (Counter(token for part in way for token in part) for way in product(*ways))
    return {tuple(paid[token] for token in TOKENS) for paid in payments if paid <= held}


def payments_reached(table, held):
    found, seen, waiting = set(), set(), [table]
    while waiting:
        table = waiting.pop()
        paid = tuple(held[token] - table.ann.holds.get(token, 0) for token in TOKENS)
        if table.ann.visited:
            found.add(paid)
        elif (step := (paid, bytes(table.state.bill))) not in seen:
            seen.add(step)
            assert table.moves, "a payment has come to a dead end"
            waiting += [table.copy().step(move) for move in table.moves]
    return found


@pytest.mark.parametrize(
    ("variants", "substitutes", "wildlife"),
    [(NIGHTFALL, PRINTED, 0), (WILD_LOVE, PRINTED, 0), (WILD_LOVE, IN_A_RING, 0), (WILD_LOVE, PRINTED, 1)],
    ids=["nightfall", "wild-love", "edited substitutes", "wildlife in the price"],
)
def test_steps_reach_every_exact_payment_and_no_other(variants, substitutes, wildlife):
    edits = {f"gear.{card}.pay": token for card, (token, _) in substitutes.items()}
    edits |= {f"gear.{card}.instead_of": icon for card, (_, icon) in substitutes.items()}
    edits |= {f"parks.{park['id']}.wildlife": wildlife for park in PARKS}
    rng, counts = random.Random(1), []
    for _ in range(80):
        park, season = rng.choice(rng.choice([PARKS[:48], PARKS[48:]])), rng.choice(list(SEASONS))
        held = Counter(rng.choices(TOKENS, k=rng.randint(3, 9)))
        savers, swaps = rng.sample(list(DISCOUNTS), rng.randint(0, 2)), rng.sample(list(substitutes), rng.randint(0, 4))
        saved = Counter(SEASONS[season] + [token for card in savers for token in DISCOUNTS[card]])
        icons = Counter({icon: int(park[icon]) for icon in ICONS}) - saved
        pairs = [substitutes[card] for card in swaps]
        expected = exact_payments(held, icons, wildlife, int(park["any"]), pairs, variants == WILD_LOVE)

        ann = seat(gear=savers + swaps, reserved=[park["id"]], **held)
        table = trail(ann, season=season, variants=variants, edits=edits).hike("end")
        visit = f"visit {park['name']}"
        reached = payments_reached(table.step(visit), held) if visit in table.moves else set()
        assert reached == expected, (park["id"], season, held, savers, swaps)
        counts.append(len(expected))
    assert (min(counts), max(counts) > 10) == (0, True)
