"""The heuristic's weights by name. The files in data/ give and explain each."""

from sim.core.records import Record
from strategies.weights import Amount, Fitted, Share, Signed


class Weights(Record):
    rare_token: Amount
    sun_token: Amount
    water_token: Amount
    wildlife_token: Amount
    rare_decay: Share
    common_decay: Share
    wildlife_decay: Share
    late_tokens: Amount
    last_tokens: Amount
    final_tokens: Amount
    discount_glut: Share
    substitute_token: Share
    year_token: Amount
    crowding: Amount
    overflow: Amount

    token_cost: Amount
    contest: Amount
    next_visit: Amount
    second_visit: Amount
    later_visit: Amount
    effort: Amount
    later_effort: Amount
    later_common_effort: Amount
    any_effort: Amount
    chance_finds: Amount
    second_hiker_finds: Amount
    flexible_finds: Amount
    canteen_finds: Amount

    visits_per_season: Amount
    gear_per_season: Amount
    photos_per_season: Amount
    tokens_at_end: Amount
    wildlife_at_end: Amount
    year_focus: Amount
    year_steady: Amount
    year_tiered: Amount
    year_doubt: Amount
    year_photos: Amount
    year_hoarding: Amount
    new_year: Amount
    year_choice: Amount

    park_discount: Amount
    substitute: Amount
    site_swap: Amount
    site_choice: Amount
    site_fill: Amount
    site_photo: Amount
    gear_discount: Amount
    extra_visit: Amount
    revisit: Amount
    gear_wear: Amount
    gear_threshold: Signed
    blind_gear: Amount
    fresh_gear: Amount

    canteen: Amount
    canteen_decay: Share
    canteen_now: Amount
    fill_now: Amount
    fill_threshold: Signed
    swap_fill_threshold: Signed
    fresh_water: Amount
    refill: Amount
    emptied_canteen: Amount
    second_exchange: Amount
    photo: Signed
    camera: Amount
    last_camera: Amount

    reserve: Amount
    reserve_safety: Amount
    blind_reserve: Amount
    face_up_visit: Signed
    lookout_visit: Amount
    lookout_ready: Signed
    lookout: Signed
    first_player: Signed
    park_instant: Amount
    camp_instant: Amount
    instant_photo: Amount
    instant_tokens: Amount

    skip: Amount
    skip_cost: Amount
    skip_taken: Amount
    skip_own: Amount
    skip_distant: Amount
    skip_weather: Amount
    skip_lookout: Amount
    spent: Amount
    tent: Amount
    tent_race: Amount
    revisit_threshold: Signed
    campfire: Amount
    last_campfire: Amount
    stranded: Amount
    blocking: Amount
    blocking_lookout: Amount
    turns_per_site: Amount
    haste: Share
    finish: Signed
    last_finish: Signed
    finish_now: Amount
    finish_other: Amount
    finish_later: Amount
    finish_race: Amount
    finish_relief: Amount
    finish_relight: Signed
    finish_exposed: Amount
    finish_forcing: Amount

    judged_years: Fitted
    judged_spare: Fitted
    judged_plan: Fitted
    judged_discount: Fitted
    judged_extra_visit: Fitted
    judged_gear: Fitted
    judged_gain_canteen: Fitted
    judged_swap_canteen: Fitted
    judged_reserved: Fitted
    judged_camera: Fitted
    judged_first: Fitted
