"""Turn tables into terminal text, charts and HTML. This internal package computes no statistic and knows no game.

Each topic's folder makes a `Chapter` out of the pieces in `render`. `contents` lists a run's chapters, and `page` and
`terminal` lay them out.
"""

from importlib import import_module

if __name__ == "reports":  # imported before `sim`, when the name may be meant for a module of the user's
    import_module("sim.own_packages").import_again(__name__)
