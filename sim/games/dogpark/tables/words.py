"""The words that an ability or a Solo Objective may use. docs/reference/abilities.md says what each means."""

from typing import Literal, get_args

InPark = Literal["landing", "occupied", "gain", "scout", "swap"]
"""The moments that can come in every movement."""
WithLead = Literal["placed", "set_out", InPark, "leave", "home_time"]
Moment = Literal["round_start", "acquired", "selection", WithLead, "end"]

OfBreed = Literal[
    "dogs",
    "other_dogs",
    "lead_dogs",
    "other_lead_dogs",
    "home_dogs",
    "walked_dogs",
    "unwalked_dogs",
    "kennel_walked",
    "field_dogs",
]
"""The counts that `breed` narrows."""
Held = Literal["sticks_held", "balls_held", "treats_held", "toys_held", "resources_held", "reputation"]
Count = Literal[
    OfBreed, "own_breed", "breeds", "lead_breeds", "walked", Held, "awards", "walkers_in_park", "walkers_here", "round"
]
Fact = Literal["never_walked", "left_first", "left_last", "first_player"]
Assigned = Literal["stick", "ball", "treat", "toy", "any", "card"]
"""The counts of resources that are assigned to a dog at the end."""
OtherSpace = Literal["space_ahead", "occupied_space_ahead"]
Unnumbered = Literal["free_landing", "next_dog_free", OtherSpace]
"""The gains that come in no amount."""

OWN_BREED = "own"
"""The word in `breed` that stands for the dog's own breed."""
IN_PARK, WITH_LEAD, OF_BREED, FACTS = get_args(InPark), get_args(WithLead), get_args(OfBreed), get_args(Fact)
ASSIGNED, OTHER_SPACES, UNNUMBERED = get_args(Assigned), get_args(OtherSpace), get_args(Unnumbered)
KNOWN_AT: dict[str, tuple[str, ...]] = {
    **dict.fromkeys(("lead_dogs", "other_lead_dogs", "home_dogs", "lead_breeds"), ("acquired", *WITH_LEAD)),
    **dict.fromkeys(("left_first", "left_last"), ("leave", "home_time")),
    "walkers_in_park": (*IN_PARK, "leave"),
    "walkers_here": IN_PARK,
    "round": tuple(moment for moment in get_args(Moment) if moment != "end"),
}
"""The words that have a meaning at some moments only."""
