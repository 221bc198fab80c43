"""The values that a cell of Dog Park's tables may hold."""

from typing import Annotated, Literal

from pydantic import Field

from sim.games.dogpark.model import limits

Amount = Annotated[int, Field(ge=0, le=limits.MAX_AMOUNT)]
Positive = Annotated[int, Field(ge=1, le=limits.MAX_AMOUNT)]
Steps = Annotated[int, Field(ge=1, le=limits.MAX_STEPS)]
Offer = Annotated[int, Field(ge=1, le=limits.MAX_OFFER)]
Resource = Literal["", "stick", "ball", "treat", "toy"]
Reward = Literal["stick", "ball", "treat", "toy", "any", "reputation", "scout", "swap"]
ACTIONS = ("scout", "swap")
"""The gains that are actions."""


def check_actions(gives: str, amount: int) -> None:
    """Refuse more Scouts or Swaps at once than the engine allows."""
    if gives in ACTIONS and amount > limits.MAX_ACTIONS:
        raise ValueError(
            f"{amount} {gives}s at once is more than the engine can hold. Use at most {limits.MAX_ACTIONS}."
        )
