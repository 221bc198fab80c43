"""The strategies that play: random play, a heuristic for each game, and a search for any game. This is internal."""

from importlib import import_module

if __name__ == "strategies":  # imported before `sim`, when the name may be meant for a module of the user's
    import_module("sim.own_packages").import_again(__name__)
