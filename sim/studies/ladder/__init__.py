"""The ladder, which plays strategies against each other to rate them."""
