"""Turn a run folder into tables with intervals. This internal package knows no game, and runs no code in the folder."""

from importlib import import_module

if __name__ == "analysis":  # imported before `sim`, when the name may be meant for a module of the user's
    import_module("sim.own_packages").import_again(__name__)
