"""The heuristic's weights by name. The files in data/ give and explain each."""

from sim.core.records import Record
from strategies.weights import Amount, Share, Signed


class Weights(Record):
    resource: Amount
    needed_resource: Amount
    first_spare: Amount
    spare_decay: Share
    last_spare: Amount
    demand: Share
    collector_patience: Share
    income: Signed
    collector_upkeep: Signed

    award: Amount
    denial: Amount
    breed_odds: Share
    award_doubt: Amount
    award_hope: Signed
    auto_walker_focus: Share
    pack_growth: Amount
    pack_focus: Amount
    variety_growth: Amount
    end_scoring: Amount

    walking_cost: Amount
    walk: Amount
    shortage: Signed
    unwalked_burden: Signed
    later_penalty: Amount
    first_walk: Amount
    repeat_walks: Amount
    stop_chance: Amount
    free_landing: Amount
    trade: Signed
    swap_option: Amount
    scout_option: Signed
    forecast_walk: Amount
    free_dog: Amount

    objective: Amount
    solo_stake: Amount
    lead_use: Amount
    fresh_walks: Amount
    second_walks: Amount
    goal_doubt: Amount
    walk_doubt: Amount
    recruit_doubt: Amount
    solo_savings: Signed
    solo_reserve: Amount

    reputation: Amount
    broke: Signed
    raise_odds: Share
    rival_taste: Amount
    leftover_luck: Share

    later_stops: Share
    occupied: Signed
    player_pace: Amount
    easy_pace: Amount
    haste: Amount
    pace_doubt: Amount
    distant_swap: Amount
    later_swap: Amount
    swap_threshold: Signed
    field_foresight: Amount
    auto_walker_delay: Signed
