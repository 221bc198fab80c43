"""What each card does, in words made from its row."""

from collections.abc import Iterable

from sim.games.parks.model.vocabulary import TOKENS
from sim.games.parks.tables import rows


def listed(items: list[str], joint: str = "and") -> str:
    return f"{', '.join(items[:-1])} {joint} {items[-1]}" if len(items) > 1 else "".join(items)


def tokens_text(amounts: Iterable[int], any_icons: int = 0) -> str:
    """Return amounts of tokens in words, as in "1 sun and any 2"."""
    named = [f"{amount} {token}" for token, amount in zip(TOKENS, amounts, strict=False) if amount]
    return listed([*named, f"any {any_icons}"] if any_icons else named) or "nothing"


def price_text(pay: str, count: int) -> str:
    return "nothing" if count == 0 else f"any {count}" if pay == "any" else f"{count} {pay}"


def points_text(points: int) -> str:
    """Return a number of points in words."""
    return f"{points} point{'' if points == 1 else 's'}"


def action_text(row: rows.ActionRow) -> str:
    """Say what a site, a canteen or a campsite does."""
    tokens, price = tokens_text(row.amounts), price_text(row.pay, row.pay_count)
    text = {
        "gain": f"Gain {tokens}",
        "trade": f"Pay {price} for {tokens}",
        "exchange": f"Exchange {'a token' if row.pay == 'any' else price} for one of another type, but not wildlife",
        "trade_or_reserve": f"Pay {price} for {tokens}, or reserve a park",
        "photo": f"Pay {price} for a photo",
        "canteen": f"Draw a canteen and gain {tokens}",
        "canteen_or_photo": f"Draw a canteen, or pay {price} for a photo and the camera",
        "park_or_gear": "Reserve or visit a park, or buy gear",
        "copy": f"Pay {price} to copy a site where another hiker stands",
        "empty_canteens": f"Take the water off your canteens, and gain {tokens}",
        "reserve_relight": f"Gain {tokens}, reserve a park and relight the campfire",
        "year_draw": f"Pay {price} to draw Year cards, and put one back",
        "swap_card": "Give up a gear or Year card for a new one",
        "gear_refresh": f"Pay {price} to deal the gear row again and take one free",
    }[row.effect]
    return f"{text}, up to {row.repeat} times." if row.repeat > 1 else f"{text}."


def season_text(row: rows.SeasonRow) -> str:
    """Say what a Season card does, and its weather."""
    tokens = f"{row.amount} {row.token}"
    effect = {
        "bonus": f"Gaining a {row.trigger} also gives {tokens}",
        "park_token": f"Each face-up park starts with {tokens} on it",
        "park_discount": f"Parks cost {tokens} less",
        "gear_discount": f"Gear costs {tokens} less",
    }[row.effect]
    return f"{effect}. Weather: {', '.join(rows.words_of(row.weather)) or 'none'}."


def park_text(row: rows.ParkRow) -> str:
    """Say what a park costs, scores and gives at once."""
    instant = {
        "park": "reserve or visit another park",
        "camera": "take the camera",
        "camp": "use an open campsite",
        "year": "take the top Year card",
        "gear": "take a gear card free",
        "canteen": "draw a canteen",
    }.get(row.instant)
    if gain := rows.GAIN_INSTANT.fullmatch(row.instant):
        instant = f"gain {gain[1]} {gain[2]}"
    elif photo := rows.PHOTO_INSTANT.fullmatch(row.instant):
        instant = f"pay {price_text(photo[1], 1)} for a photo"
    text = f"{points_text(row.points)} for {tokens_text([*row.icons, row.wildlife], row.any)}."
    return f"{text} At once: {instant}." if instant else text


def gear_text(row: rows.GearRow, site: str) -> str:
    """Say what a gear card costs and does. `site` is the name of the site that it concerns."""
    tokens = tokens_text(row.amounts)
    perk = {
        "park_discount": f"Parks cost {tokens} less",
        "gear_discount": f"Gear costs {tokens} less",
        "substitute": f"Pay {row.pay} for the {row.instead_of} icons of parks",
        "site_swap": f"At the {site}, you may gain {tokens} instead",
        "site_fill": f"At the {site}, fill a canteen from the supply",
        "site_photo": f"At the {site}, you may pay {price_text(row.pay, row.pay_count)} for a photo",
        "extra_visit": "After a visit, you may visit one more park",
        "revisit": "Spend the campfire to use a hiker's site again",
    }[row.effect]
    instant = {"canteen": " At once: draw a canteen.", "photo": " At once: such a photo."}.get(row.instant, "")
    return f"Costs {row.cost} sun. {perk}.{instant}"


def year_text(row: rows.YearRow) -> str:
    """Say what a Year card counts and scores."""
    values = rows.words_of(row.park_values)
    counted = {
        "icons": f"{row.token} icons on visited parks",
        "best_icons": "icons of the commonest type on visited parks",
        "icon_sets": "sets of all four icons on visited parks",
        "parks_with": f"visited parks that show {row.token}",
        "parks_worth": f"visited parks of {listed(values, 'or')} points",
        "value_sets": f"sets of visited parks of {listed(values)} points",
        "instant_parks": "visited parks with an instant",
        "gear_cost": "sun in the printed cost of gear",
        "photos": "photos",
        "tokens_held": f"{'tokens' if row.token == 'any' else row.token} held at the end",
    }[row.effect]
    if row.per:
        return f"Counts {counted}: {points_text(row.points)} for {'each' if row.per == 1 else f'every {row.per}'}."
    tiers = [
        f"{points_text(points)} for {need}{f' with {photos} photos' if photos else ''}"
        for need, photos, points in row.tiers
        if points
    ]
    return f"Counts {counted}: {', or '.join(tiers) or 'no points'}."
