"""People's scores from playtests, compared with those of each skill level."""
