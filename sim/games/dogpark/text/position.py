"""A position of Dog Park in words, and what the mover is asked."""

from collections.abc import Iterator

from sim.core.datatypes.bits import has
from sim.core.text.narrator import Line, Narrator, detail, fact, seat_points_text
from sim.games.dogpark.model.moves import MoveKind, first_of, kind_of
from sim.games.dogpark.model.packed_tables import ENTRANCE, NO_FORECAST, PackedTables
from sim.games.dogpark.model.state import (
    NONE,
    PHASES,
    Decision,
    State,
    Step,
    forecast_now,
    is_solo,
    park_now,
)
from sim.games.dogpark.model.vocabulary import RESOURCES, Gain
from sim.games.dogpark.tables import in_play, rows
from sim.games.dogpark.text import card_text
from sim.games.dogpark.text.card_text import gain_text
from sim.games.dogpark.text.catalog import DogParkCatalog

QUESTIONS = {
    Decision.OBJECTIVE: "Which Objective do you keep?",
    Decision.OFFER: "Which dog do you queue for, and with what Offer?",
    Decision.LEFTOVER: "Which leftover dog do you take?",
    Decision.RESOURCE: "Which resource do you gain?",
    Decision.PARK_BONUS: "Which Location Bonus do you take?",
    Decision.LEAD: "Which dog goes on the Lead?",
    Decision.MOVEMENT: "Where do you walk?",
    Decision.OTHER_SPACE: "Do you take another space's gains, in place of your own?",
    Decision.SCOUTED: "Does a scouted dog take a place in the Field?",
    Decision.BRANCH: "Which branch does the Auto Walker take?",
}
SMALL_QUESTIONS = (Decision.PAYMENT, Decision.OCCUPIED, Decision.BRANCH)
"""The decisions for which no card's text is shown."""


class PositionNarrator(Narrator):
    """Shows the position. `sim play`, the recaps of `sim replay` and `str(view)` all use it."""

    state: State
    tables: PackedTables
    cards: DogParkCatalog

    @property
    def phase(self) -> str:
        return PHASES[Step(self.state.step)].replace("_", " ").title()

    def table(self, whole: bool) -> Iterator[Line]:
        state, seats = self.state, range(self.tables.walkers)
        choosing_dogs = self.phase == "Recruitment" or state.ask in (
            Decision.ACTION,
            Decision.SCOUTED,
            Decision.LEAVING_SWAP,
        )
        if whole:
            first = f" First player: {self.names[state.first]}." if self.has_turn_order() else ""
            yield fact(f"Round {state.round + 1} of {self.tables.rules.rounds}: {self.phase}.{first}")
            yield from self.forecasts(state.round)
            yield fact(self.location_card_text())
        if whole or choosing_dogs:
            yield self.awards()
            yield fact(f"Field ({state.deck.left} in the deck):")
            yield from (detail(self.dog_text(dog)) for dog in state.field if dog != NONE)
        if scouted := [detail(self.dog_text(dog)) for dog in state.scouted if dog != NONE]:
            yield from [fact("Scouted:"), *scouted]
        if whole or state.ask in (Decision.MOVEMENT, Decision.BRANCH, Decision.OTHER_SPACE):
            yield from self.park()
        for seat in sorted(seats, key=lambda seat: seat == self.viewer):
            if whole or (seat == self.viewer and state.ask not in SMALL_QUESTIONS):
                yield from self.walker(seat, texts=True, lead_only=not whole and state.ask == Decision.MOVEMENT)
            elif seat == self.viewer:
                yield fact(self.summary(seat))
            elif choosing_dogs:
                yield fact(f"{self.summary(seat)} Dogs: {self.breeds_of(seat)}.")
        if whole and state.ask == Decision.OBJECTIVE and self.sees(state.mover):
            yield from self.dealt_objectives(state.mover)
        if whole and state.ask == Decision.BRANCH:
            yield fact(f"{self.names[state.actor]} rolled {state.roll}.")

    def question(self) -> str:
        state = self.state
        if state.ask == Decision.PAYMENT:
            return f"You owe {gain_text('any', state.owed.payment)}. Which do you pay?"
        if state.ask == Decision.OCCUPIED:
            return f"Do you pay {self.tables.rules.occupied_price} Reputation to use the space?"
        return QUESTIONS.get(Decision(state.ask), "What do you do?")

    def has_turn_order(self) -> bool:
        return self.state.step != Step.OBJECTIVES

    def _automatic_players(self) -> list[str]:
        count = self.tables.walkers - len(self.names)
        return [f"Auto Walker {number + 1}" if count > 1 else "Auto Walker" for number in range(count)]

    def note(self, move: int) -> str:
        kind, first, state = kind_of(move), first_of(move), self.state
        if kind == MoveKind.KEEP:
            return str(self.cards.objectives[state.walkers[state.mover].objectives[first]].text)
        if kind == MoveKind.WALK:
            return self.rewards(first) + (", but it is occupied" if self.walkers_at(first) else "")
        if kind == MoveKind.TAKE_SPACE:
            return self.rewards(first)
        return self.leaving_reward(first) if kind == MoveKind.LEAVE else ""

    def dog_name(self, dog: int) -> str:
        return str(self.cards.dogs[dog].name)

    def dog_text(self, dog: int, marks: str = "") -> str:
        card = self.cards.dogs[dog]
        return f"{card.name}{marks} - {self.cards.breed_names[card.breed]}, costs {card_text.dog_text(card)}"

    def forecast_name(self, round_: int) -> str:
        return f"Forecast {self.cards.forecasts[self.state.forecasts[round_]].id}"

    def forecast_text(self, round_: int) -> str:
        row = in_play.forecasts(self.components)[self.state.forecasts[round_]]
        breed = self.cards.breed_names.get(row.breed, "")
        return f"{self.forecast_name(round_)}: {card_text.forecast_text(row, breed)}"

    def forecasts(self, first: int) -> Iterator[Line]:
        for round_ in range(first, self.tables.rules.rounds):
            if self.state.forecasts[round_] != NO_FORECAST:
                yield fact(f"Round {round_ + 1}, {self.forecast_text(round_)}")

    def location_card_text(self) -> str:
        card = self.cards.location_cards[self.state.location_cards[self.state.round]]
        bonuses = in_play.location_cards(self.components)[card]
        return f"Location Bonus card {card}: {card_text.location_card_text(bonuses)}"

    def dealt_objectives(self, seat: int) -> Iterator[Line]:
        dealt = (self.cards.objectives[card] for card in self.state.walkers[seat].objectives)
        return (detail(f"Dealt Objective {card.id}: {card.text}") for card in dealt)

    def ranked_breeds(self) -> list[tuple[int, str]]:
        """Return each breed's number, and its name with its award, the best first."""
        ranks, breeds = self.state.award_rank, self.components.rows(rows.BreedRow)
        order = sorted(range(len(breeds)), key=lambda breed: ranks[breed])
        return [(breed, f"{breeds[breed].name} {self.tables.award_points[ranks[breed]]}") for breed in order]

    def awards(self) -> Line:
        return fact(f"Awards: {', '.join(text for _, text in self.ranked_breeds())}.")

    def rewards(self, space: int) -> str:
        bonus = park_now(self.state, self.tables).bonuses[space]
        if bonus.gives == Gain.BLOCK:
            return "blocked"
        given = [each for each in (self.tables.rewards[space], bonus) if each.amount]
        return " + ".join(gain_text(Gain(each.gives).name.lower(), each.amount) for each in given) or "nothing"

    def leaving_reward(self, bonus: int) -> str:
        row = in_play.leaving_bonuses(self.components)[bonus]
        tokens = f" with {card_text.counted(row.walked, 'Walked token')}" if row.walked else ""
        return gain_text("reputation", row.reputation) + (f" or a Swap{tokens}" if row.swap else "")

    def walkers_at(self, place: int) -> list[str]:
        state = self.state
        out = [seat for seat in range(self.tables.walkers) if state.step == Step.WALKING and has(state.in_park, seat)]
        return [self.names[seat] for seat in out if state.walkers[seat].place == place]

    def park(self) -> Iterator[Line]:
        """Show the Park, with a line for each stretch of path without a fork."""

        def marked(text: str, place: int) -> str:
            return f"{text} [{', '.join(self.walkers_at(place))}]" if self.walkers_at(place) else text

        yield fact(marked("The Park, from the entrance", ENTRANCE) + ":")
        spaces, stretch = self.components.rows(rows.SpaceRow), []
        for place, space in enumerate(spaces):
            stretch.append(marked(f"{space.id}: {self.rewards(place)}", place))
            if [space.next] != [following.id for following in spaces[place + 1 : place + 2]]:
                yield detail(" > ".join([*stretch, " or ".join(space.next.split())]))
                stretch = []
        taken = self.state.leaving_taken if self.state.step == Step.WALKING else 0
        bonuses = enumerate(self.cards.leaving_bonuses)
        free = [f"{bonus.id}, {self.leaving_reward(index)}" for index, bonus in bonuses if not has(taken, index)]
        yield detail(f"Free Leaving Bonuses: {'; '.join(free) or 'none'}.")

    def summary(self, seat: int) -> str:
        state, walker, facts = self.state, self.state.walkers[seat], []
        if seat < state.seats:
            held = (gain_text(kind, count) for kind, count in zip(RESOURCES, walker.resources, strict=True) if count)
            facts = [gain_text("reputation", walker.reputation), *held]
        if walker.seat_points:
            facts.append(seat_points_text(walker.seat_points))
        if state.step == Step.OFFERS and walker.queue != NONE:
            facts.append(f"in the queue for {self.dog_name(state.field[walker.queue])}")
        return f"{self.names[seat]}: {', '.join(facts)}." if facts else f"{self.names[seat]}:"

    def breeds_of(self, seat: int) -> str:
        counts, breeds = self.state.walkers[seat].breeds, self.components.rows(rows.BreedRow)
        held = [f"{counts[breed]} {breeds[breed].name}" for breed, _ in self.ranked_breeds() if counts[breed]]
        return ", ".join(held) or "none"

    def objective_of(self, seat: int) -> str:
        walker = self.state.walkers[seat]
        if is_solo(self.state):
            card = self.cards.solo_objectives[self.state.solo_objective]
            return f"Solo Objective {card.name}: {card.text}"
        card = self.cards.objectives[walker.objectives[walker.kept]]
        return f"Objective {card.id}: {card.text}"

    def walker(self, seat: int, texts: bool, lead_only: bool = False) -> Iterator[Line]:
        state, walker = self.state, self.state.walkers[seat]
        yield fact(self.summary(seat) + ("" if walker.dog_count else " No dogs."))
        has_goal = seat < state.seats and (is_solo(state) or walker.kept != NONE)
        if has_goal and self.sees(seat) and texts and not lead_only:
            yield detail(self.objective_of(seat))
        if state.ask == Decision.LEAD and seat == state.mover:
            waived = " The next dog costs nothing." if state.next_dog_free else ""
            yield detail(f"The Lead holds up to {forecast_now(state, self.tables).lead_size} dogs.{waived}")
        slots = [slot for slot in range(walker.dog_count) if has(walker.lead, slot) or not lead_only]
        kennel = {walker.dogs[slot]: self._marks(seat, slot) for slot in slots}
        if texts and seat < state.seats:
            yield from (detail(self.dog_text(dog, marks)) for dog, marks in kennel.items())
        elif kennel:
            names = ", ".join(self.dog_name(dog) + marks for dog, marks in kennel.items())
            yield detail(f"{names}. In all: {self.breeds_of(seat)}.")

    def _marks(self, seat: int, slot: int) -> str:
        walker = self.state.walkers[seat]
        marks = [f"walked {walker.walked[slot]}"] * (walker.walked[slot] > 0) + ["on the Lead"] * has(walker.lead, slot)
        return f" [{', '.join(marks)}]" if marks else ""
