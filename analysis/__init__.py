"""A run folder in, tables with intervals out. It knows no game, and executes nothing in the folder. Internal."""

from importlib import import_module

if __name__ == "analysis":  # imported before `sim`, when the name may be meant for a module of the user's
    import_module("sim.own_packages").import_again(__name__)
