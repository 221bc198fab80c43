"""The heuristic's weights by name. weights.toml gives and explains each."""

from pathlib import Path

from sim.core.records import Real, Record
from strategies.weights import read_weights


class Weights(Record):
    rare_token: Real
    sun_token: Real
    water_token: Real
    wildlife_token: Real
    rare_decay: Real
    common_decay: Real
    wildlife_decay: Real
    late_tokens: Real
    last_tokens: Real
    final_tokens: Real
    discount_glut: Real
    substitute_token: Real
    year_token: Real
    crowding: Real
    overflow: Real

    token_cost: Real
    contest: Real
    next_visit: Real
    second_visit: Real
    later_visit: Real
    effort: Real
    later_effort: Real
    later_common_effort: Real
    any_effort: Real
    chance_finds: Real
    second_hiker_finds: Real
    flexible_finds: Real
    canteen_finds: Real

    visits_per_season: Real
    gear_per_season: Real
    photos_per_season: Real
    tokens_at_end: Real
    wildlife_at_end: Real
    year_focus: Real
    year_steady: Real
    year_tiered: Real
    year_doubt: Real
    year_photos: Real
    year_hoarding: Real
    new_year: Real
    year_choice: Real

    park_discount: Real
    substitute: Real
    site_swap: Real
    site_choice: Real
    site_fill: Real
    site_photo: Real
    gear_discount: Real
    extra_visit: Real
    revisit: Real
    gear_wear: Real
    gear_threshold: Real
    blind_gear: Real
    fresh_gear: Real

    canteen: Real
    canteen_decay: Real
    canteen_now: Real
    fill_now: Real
    fill_threshold: Real
    swap_fill_threshold: Real
    fresh_water: Real
    refill: Real
    emptied_canteen: Real
    second_exchange: Real
    camera: Real
    last_camera: Real

    reserve: Real
    reserve_safety: Real
    blind_reserve: Real
    face_up_visit: Real
    lookout_visit: Real
    lookout_ready: Real
    lookout: Real
    first_player: Real
    park_instant: Real
    camp_instant: Real
    instant_photo: Real
    instant_tokens: Real

    skip: Real
    skip_cost: Real
    skip_taken: Real
    skip_own: Real
    skip_distant: Real
    skip_weather: Real
    skip_lookout: Real
    spent: Real
    tent: Real
    tent_race: Real
    revisit_threshold: Real
    campfire: Real
    last_campfire: Real
    stranded: Real
    blocking: Real
    blocking_lookout: Real
    turns_per_site: Real
    haste: Real
    finish: Real
    last_finish: Real
    finish_now: Real
    finish_other: Real
    finish_later: Real
    finish_race: Real
    finish_relief: Real
    finish_relight: Real
    finish_exposed: Real
    finish_forcing: Real

    judged_years: Real
    judged_spare: Real
    judged_plan: Real
    judged_discount: Real
    judged_extra_visit: Real
    judged_gear: Real
    judged_gain_canteen: Real
    judged_swap_canteen: Real
    judged_reserved: Real
    judged_camera: Real
    judged_first: Real


def shipped_weights() -> Weights:
    return read_weights(Weights, Path(__file__).with_name("weights.toml"))
