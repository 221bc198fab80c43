"""The `[probe]` section of a config."""

from sim.run.settings import Games, Section


class ProbeSettings(Section):
    games: Games | None = None
