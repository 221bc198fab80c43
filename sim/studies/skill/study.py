"""Playing a skill study, a match at a time, into studies/skill/ of a run folder."""

from analysis.format.layout import SKILL
from analysis.format.matches import LineUpEntry, SkillManifest
from sim.run.execution.batch import compile_batch
from sim.run.plan import Plan
from sim.run.storage.manifest import StudyDescription
from sim.studies.matches import MatchStudy
from sim.studies.skill.plan import SkillPlan


class SkillStudy(MatchStudy):
    """Plays the matches of a skill study."""

    def __init__(self, plan: SkillPlan, jobs: int | None = None) -> None:
        super().__init__(SKILL, jobs)
        self.plan = plan

    @property
    def study(self) -> StudyDescription:
        """Return the study as it stands, for the run folder."""
        matches = [
            LineUpEntry(line_up=match.line_up, planned=match.games, played=self._played[number])
            for number, match in enumerate(self.plan.matches)
        ]
        manifest = SkillManifest(levels=list(self.plan.levels), matches=matches)
        return StudyDescription(SKILL, self.plan.keys, self.plan.levels, manifest)

    def compile(self) -> None:
        """Compile every level before play, so that compiling does not spoil the estimate of the time left."""
        for match in self.plan.matches:
            compile_batch(match)

    def _matches(self) -> list[tuple[str, Plan]]:
        return [
            (f"in match {number}, of {' against '.join(dict.fromkeys(match.line_up))}", match)
            for number, match in enumerate(self.plan.matches)
        ]
