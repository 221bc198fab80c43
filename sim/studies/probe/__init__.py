"""The probe: restricted play, styles against each other, and luck against skill."""
