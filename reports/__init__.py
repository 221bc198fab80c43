"""Tables in; terminal text, charts and HTML out. It computes no statistic and knows no game. Internal."""
