"""The skill study, which plays the game at three skill levels and measures the lead of the strongest."""
