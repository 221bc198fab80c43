"""Tables in; terminal text, charts and HTML out. It computes no statistic and knows no game. Internal."""

from importlib import import_module

if __name__ == "reports":  # imported before `sim`, when the name may be meant for a module of the user's
    import_module("sim.own_packages").import_again(__name__)
