"""Dog Park's final scoring in words."""

from collections.abc import Iterator

from sim.core.components.seats import with_seat_part
from sim.core.datatypes.bits import has
from sim.core.text.narrator import Line, detail, fact
from sim.games.dogpark.model.state import is_solo
from sim.games.dogpark.model.tally import REQUIREMENT_LABELS, SCORE_PARTS, Tally
from sim.games.dogpark.model.vocabulary import STAR_SCALES
from sim.games.dogpark.rules.scoring import solo_rating, tally_up
from sim.games.dogpark.tables import in_play, rows
from sim.games.dogpark.text.card_text import counted
from sim.games.dogpark.text.condition_text import solo_conditions
from sim.games.dogpark.text.position import PositionNarrator


class ScoreNarrator(PositionNarrator):
    """Adds the final scoring to what is shown of a position."""

    tie_break = "the best award won"

    def score_pad(self, seat: int) -> dict[str, int]:
        tally, left_out = self._tally(seat), "objective" if is_solo(self.state) else None
        parts = with_seat_part(SCORE_PARTS, self.components)
        return {label: getattr(tally, part) for part, label in parts.items() if part != left_out}

    def score_notes(self) -> Iterator[Line]:
        walkers = range(self.tables.walkers)
        yield fact("Breed Expert awards:")
        for breed, award in self.ranked_breeds():
            counts = [self.state.walkers[seat].breeds[breed] for seat in walkers]
            holders = " and ".join(self.names[seat] for seat in walkers if counts[seat] == max(counts))
            yield detail(
                f"{award}: {holders}, with {counted(max(counts), 'dog')}." if any(counts) else f"{award}: nobody."
            )
        for seat in range(self.state.seats):
            tally, walker = self._tally(seat), self.state.walkers[seat]
            yield from self.walker(seat, texts=False)
            for slot in range(walker.dog_count):
                if tally.by_dog[slot]:
                    card = self.cards.dogs[walker.dogs[slot]]
                    yield detail(f"{card.name} scores {tally.by_dog[slot]}. {card.text}")
            yield detail(f"{self.objective_of(seat)} {'Met' if tally.objective_met else 'Not met'}.")

    def solo_result(self) -> Iterator[str]:
        tally = self._tally(0)
        if not tally.objective_met:
            objective = in_play.solo_objectives(self.components)[self.state.solo_objective]
            conditions = [text for _, text in solo_conditions(objective, self.cards.breed_names)]
            labels = enumerate([*REQUIREMENT_LABELS.values(), *conditions])
            missed = [label for number, label in labels if has(tally.missed, number)]
            yield f"The game is lost, and has no rating. Short of the Solo Objective in: {', '.join(missed)}."
            return
        yield "The game is won."
        titles = {row.id: row.title for row in self.components.rows(rows.RatingRow)}
        in_force = self.components.rules(rows.RulesRow).star_scale
        for scale in sorted(STAR_SCALES, key=lambda scale: scale != in_force):
            stars = solo_rating(self.state, self.tables, tally.total, STAR_SCALES.index(scale))
            title = f" ({titles[str(stars)]})" if titles.get(str(stars)) else ""
            yield f"Rating on the {scale} scale: {counted(stars, 'star')}{title}."

    def _tally(self, seat: int) -> Tally:
        tally = Tally()
        tally_up(self.state, self.tables, seat, tally)
        return tally
