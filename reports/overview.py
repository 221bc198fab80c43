"""The first screen, gathered from the chapters: what was played, the verdicts, and what to playtest."""

from collections.abc import Sequence
from dataclasses import dataclass

from analysis.format.partial import partial_notice
from analysis.format.run import Run
from reports.game_changes import changes_from_print
from reports.render.chapter import Chapter, Lead, Playtest, Standing, Verdict
from reports.render.formatting import counted, listed

PLAYTESTS = 3
REPLAY_OPTIONS = {
    "of the card study": "--study cards for the card study",
    "probe's match": "--match N for the probe",
    "of the skill study": "--study skill --match N for the skill study",
    "Ladder game": "--rung STRATEGY for the ladder",
}
STANDINGS: dict[Standing, str] = {"flagged": "Flagged", "sound": "Sound", "open": "Undecided", "untested": "Not tested"}
"""The word that is shown for each standing."""


@dataclass(frozen=True)
class Overview:
    """The content of the first screen, for the page and the terminal alike."""

    headline: str
    facts: dict[str, str]
    warnings: list[str]
    leads: list[Lead]
    trust: list[Verdict]
    verdicts: list[Verdict]
    playtests: list[Playtest]
    replay_command: str

    @property
    def playtest_lists(self) -> dict[str, list[Playtest]]:
        """The playtests under their headings, which set those with a change to test apart from the observations."""
        lists = {
            "Most worth playtesting": [playtest for playtest in self.playtests if playtest.command],
            "Worth watching for": [playtest for playtest in self.playtests if not playtest.command],
        }
        return {heading: playtests for heading, playtests in lists.items() if playtests}

    @property
    def to_watch(self) -> str:
        """The sentence that says how to replay the games that the playtests name."""
        examples = " ".join(playtest.example for playtest in self.playtests)
        more = [option for words, option in REPLAY_OPTIONS.items() if words in examples]
        add = f", with {listed(more)}" if more else ""
        return f"To watch one of these games, use {self.replay_command}{add}." if self.playtests else ""

    @property
    def shortfall(self) -> str:
        """The sentence that says why there are fewer playtests than there is room for, if there are."""
        if len(self.playtests) == PLAYTESTS:
            return ""
        found = f"These games suggest nothing {'else ' if self.playtests else ''}to playtest."
        if unsettled := [verdict.topic for verdict in self.verdicts if verdict.standing in ("open", "untested")]:
            found += f" Still undecided or not tested: {listed(unsettled)}."
        return found


def overview(run: Run, chapters: Sequence[Chapter]) -> Overview:
    """Return the first screen of a run with these chapters."""
    seats = len(run.line_up)
    return Overview(
        headline=f"{_title(run)}, {'solo' if seats == 1 else counted(seats, 'player')}",
        facts={label: fact for chapter in chapters for label, fact in chapter.facts.items()} | _edition(run),
        warnings=[*filter(None, [partial_notice(run)]), *(each for chapter in chapters for each in chapter.warnings)],
        leads=[chapter.lead for chapter in chapters if chapter.lead],
        trust=[verdict for chapter in chapters for verdict in chapter.trust],
        verdicts=[verdict for chapter in chapters for verdict in chapter.verdicts],
        playtests=most_at_stake(chapters),
        replay_command=f"sim replay RUN --game N{' --allow-plugins' if run.about.custom else ''}",
    )


def most_at_stake(chapters: Sequence[Chapter]) -> list[Playtest]:
    """Return the playtests with the highest stakes. If one chapter would take every place, the last goes to another."""
    offers = [(playtest, chapter.name) for chapter in chapters for playtest in chapter.playtests]
    offers.sort(key=lambda offer: -offer[0].stakes)
    chosen = offers[:PLAYTESTS]
    if len({name for _, name in chosen}) == 1:
        chosen[-1] = next((offer for offer in offers if offer[1] != chosen[0][1]), chosen[-1])
    return [playtest for playtest, _ in chosen]


def _title(run: Run) -> str:
    variants = listed([name.replace("-", " ").title().replace(" Of The ", " of the ") for name in run.about.variants])
    return f"{run.about.title}{f' with {variants}' if variants else ''}"


def _edition(run: Run) -> dict[str, str]:
    variants = [f"{name} ({summary.removesuffix('.')})" for name, summary in run.about.variants.items()]
    of_variants = {} if run.about.custom else {"Variants": "; ".join(variants) or "none"}
    return of_variants | {"Changes": "; ".join(changes_from_print(run)) or "none"}
