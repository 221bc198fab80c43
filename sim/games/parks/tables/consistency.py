"""Checks across rows and tables: that names refer to something, and that a game can be set up and played."""

from sim.core.components import Components
from sim.core.components.copies import check_shared_copies
from sim.core.components.seats import check_handicaps, seats_in_play
from sim.games.parks.model import limits
from sim.games.parks.model.vocabulary import TOKENS
from sim.games.parks.tables import in_play, rows


def check_components(components: Components) -> None:
    """Refuse components with which a game could not be played."""
    with components.checking():
        check_cards(components)
        _check_room(components)
        _check_deals(components)
        _check_seats(components)
        _check_trail(components)
        _check_campsites(components)
        in_play.setup(components)


def check_cards(components: Components) -> None:
    """Make the checks that still hold when faulty rows are missing, so that all faults are reported together."""
    _check_gear(components)
    parks = set(components.ids(rows.ParkRow))
    for card in filter(parks.__contains__, components.ids(rows.GearRow)):
        problem = f'"{card}" is both a park and a gear card, and the logs list them together. Give one another id.'
        components.note_fault(problem, f"parks.{card}", f"gear.{card}")


def _check_room(components: Components) -> None:
    sizes = {
        "parks": (len(in_play.parks(components)), limits.MAX_PARKS),
        "gear": (len(in_play.gear(components)), limits.MAX_GEAR),
        "canteens": (len(in_play.canteens(components)), limits.MAX_CANTEENS),
        "years": (len(in_play.years(components)), limits.MAX_YEARS),
        "seasons": (len(in_play.seasons(components)), limits.MAX_SEASON_CARDS),
        "sites": (max(len(components.ids(rows.SiteRow)), len(in_play.sites(components, "advanced"))), limits.MAX_SITES),
        "campsites": (max(len(components.ids(rows.CampsiteRow)), len(in_play.tiles(components))), limits.MAX_CAMPSITES),
    }
    for table, (size, most) in sizes.items():
        if size > most:
            components.note_fault(
                f"{size} {table}, copies included, is more than the engine can hold. Keep {most}.", table
            )


def _check_gear(components: Components) -> None:
    sites = {row.id: row for row in components.rows(rows.SiteRow)}
    for card in components.rows(rows.GearRow):
        if card.effect == "site_swap" and sites[card.site].effect != "gain":
            components.note_fault(
                f'the gear "{card.id}" replaces the tokens of the site "{card.site}", which has none to gain. '
                "Give that gear another `site`.",
                f"gear.{card.id}",
                f"sites.{card.site}.effect",
            )


def _check_deals(components: Components) -> None:
    """Check that there is enough for every seat to start alike."""
    rules, players = in_play.rules(components), components.players
    handed_out = {
        "start_canteens": ("canteens", len(in_play.canteens(components)), "canteens"),
        "years_dealt": ("Year cards", len(in_play.years(components)), "years"),
        **{f"start_{token}": (token, getattr(rules, f"supply_{token}"), f"rules.supply_{token}") for token in TOKENS},
    }
    for rule, (what, there_are, source) in handed_out.items():
        if (needed := players * getattr(rules, rule)) > there_are:
            problem = f"{players} players start with {needed} {what}, and the box has {there_are}."
            components.note_fault(f"{problem} Lower `rules.{rule}`, or add more.", f"rules.{rule}", source)
    if (tokens := sum(getattr(rules, f"start_{token}") for token in TOKENS)) > rules.token_limit:
        problem = f"each player starts with {tokens} tokens, over the limit of {rules.token_limit}."
        keys = [f"rules.start_{token}" for token in TOKENS]
        components.note_fault(f"{problem} Start with fewer, or raise `rules.token_limit`.", "rules.token_limit", *keys)
    if (cards := len(in_play.seasons(components))) < rules.seasons:
        problem = f"{rules.seasons} seasons need as many Season cards, and there are {cards}."
        components.note_fault(f"{problem} Add copies, or lower `rules.seasons`.", "seasons", "rules.seasons")


def _check_seats(components: Components) -> None:
    """Check that the supply has the seats' extra tokens, and that each seat can hold its own."""
    rules, seats = in_play.rules(components), seats_in_play(components, rows.SeatRow)
    starts_with = {token: getattr(rules, f"start_{token}") for token in TOKENS}
    check_handicaps(components, rows.SeatRow, starts_with)
    for token, each in starts_with.items():
        needed, supply = sum(each + getattr(seat, token) for seat in seats), getattr(rules, f"supply_{token}")
        if needed > supply and (keys := [f"seats.{seat.id}.{token}" for seat in seats if getattr(seat, token) > 0]):
            problem = f"with the seats' extras, the players start with {needed} {token}, and the box has {supply}."
            components.note_fault(f"{problem} Give fewer, or raise `rules.supply_{token}`.", *keys)
    for seat in seats:
        held = sum(each + getattr(seat, token) for token, each in starts_with.items())
        keys = [f"seats.{seat.id}.{token}" for token in TOKENS if getattr(seat, token) > 0]
        if held > rules.token_limit and keys:
            problem = f"this seat starts with {held} tokens, over the limit of {rules.token_limit}."
            components.note_fault(f"{problem} Give it fewer, or raise `rules.token_limit`.", *keys)


def _check_trail(components: Components) -> None:
    rules = in_play.rules(components)
    added = min(rules.seasons * rules.new_sites, len(in_play.sites(components, "advanced")))
    if (longest := len(in_play.sites(components, "basic")) + added) > limits.MAX_TRAIL:
        problem = f"the last trail would have {longest} sites, and the engine can hold {limits.MAX_TRAIL}."
        components.note_fault(f"{problem} Use fewer copies.", "sites", "rules.new_sites", "rules.seasons")


def _check_campsites(components: Components) -> None:
    check_shared_copies(components, in_play.all_tiles(components))
    for sides in in_play.tiles(components).values():
        up: dict[int, str] = {}
        for side in sides:
            for season in rows.numbers_of(side.seasons):
                if up.setdefault(season, side.id) != side.id:
                    components.note_fault(
                        f'"{up[season]}" and "{side.id}" are both up on the tile "{side.tile}" in season {season}. '
                        "Take that season out of one of their `seasons`.",
                        f"campsites.{side.id}",
                        f"campsites.{up[season]}",
                    )
    if (tiles := sum(in_play.tile_counts(components))) > limits.MAX_TILES:
        problem = f"{tiles} campsites would be in play, and the engine can hold {limits.MAX_TILES}."
        components.note_fault(f"{problem} Lower `rules.campsite_tiles`.", "rules.campsite_tiles", "campsites")
