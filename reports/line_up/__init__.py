"""The chapters on the line-up: seats, strategies and scores, and what happened to each card."""
