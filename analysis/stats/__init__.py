"""General statistics. Nothing here knows a game, a topic or a run folder.

A figure passes through three steps: `deal_sums` adds rows up by deal, `intervals` turns those sums into a confidence
interval, and `verdicts` judges the interval against zero and a tolerance. `estimates` applies the last two to a whole
table. `paired` and `unpaired` give the difference of two means, and `ratings` ranks strategies.
"""
