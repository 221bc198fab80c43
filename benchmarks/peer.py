"""Times two four-player card games of OpenSpiel, for comparison. It is written in C++, and logs nothing."""

import random
import time

import pyspiel

SEATS = 4
HEARTS_GAMES = 40_000
OH_HELL_GAMES = 12
SIMULATIONS = 256
EXPLORATION = 2.0


def hearts_games_a_second(seed: int) -> float:
    game = pyspiel.load_game("hearts")
    bots = [pyspiel.make_uniform_random_bot(seat, seed * SEATS + seat) for seat in range(SEATS)]
    start = time.perf_counter()
    for deal in range(HEARTS_GAMES):
        pyspiel.evaluate_bots(game.new_initial_state(), bots, seed * HEARTS_GAMES + deal)
    return HEARTS_GAMES / (time.perf_counter() - start)


def search_simulations_a_second(seed: int) -> float:
    """Time its ISMCTS bot alone, on Oh Hell, since the bot cannot play the passing phase of Hearts."""
    game, chance = pyspiel.load_game("oh_hell", {"players": SEATS}), random.Random(seed)
    bot = pyspiel.ISMCTSBot(seed, pyspiel.RandomRolloutEvaluator(1, seed), EXPLORATION, SIMULATIONS)
    searches, seconds = 0, 0.0
    for _ in range(OH_HELL_GAMES):
        state = game.new_initial_state()
        while not state.is_terminal():
            moves = state.legal_actions()
            if state.is_chance_node() or len(moves) == 1:
                state.apply_action(chance.choice(moves))
                continue
            start = time.perf_counter()
            move = bot.step(state)
            searches, seconds = searches + 1, seconds + time.perf_counter() - start
            state.apply_action(move)
    return searches * SIMULATIONS / seconds
