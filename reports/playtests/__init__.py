"""The chapter on people's scores from playtests."""
