"""The heuristic's weights by name. weights.toml gives and explains each."""

from pathlib import Path

from sim.core.records import Real, Record
from strategies.weights import read_weights


class Weights(Record):
    resource: Real
    needed_resource: Real
    first_spare: Real
    spare_decay: Real
    last_spare: Real
    demand: Real
    collector_patience: Real
    income: Real
    collector_upkeep: Real

    award: Real
    denial: Real
    breed_odds: Real
    award_doubt: Real
    award_hope: Real
    auto_walker_focus: Real
    pack_growth: Real
    pack_focus: Real
    variety_growth: Real

    walking_cost: Real
    shortage: Real
    unwalked_burden: Real
    later_penalty: Real
    first_walk: Real
    repeat_walks: Real
    stop_chance: Real
    free_landing: Real
    trade: Real
    swap_option: Real
    scout_option: Real
    forecast_walk: Real
    free_dog: Real

    objective: Real
    solo_stake: Real
    lead_use: Real
    fresh_walks: Real
    second_walks: Real
    goal_doubt: Real
    walk_doubt: Real
    recruit_doubt: Real
    solo_savings: Real
    solo_reserve: Real

    reputation: Real
    broke: Real
    raise_odds: Real
    rival_taste: Real
    leftover_luck: Real

    later_stops: Real
    player_pace: Real
    easy_pace: Real
    haste: Real
    pace_doubt: Real
    distant_swap: Real
    later_swap: Real
    swap_threshold: Real
    field_foresight: Real
    auto_walker_delay: Real


def shipped_weights() -> Weights:
    return read_weights(Weights, Path(__file__).with_name("weights.toml"))
