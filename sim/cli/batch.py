"""`sim batch`."""

from pathlib import Path

import click

from sim.cli.options import PlayOptions, config_argument, play_options


@click.command()
@config_argument
@click.option("--no-studies", is_flag=True, help="Play the line-up alone, whatever else the config asks for.")
@play_options(games="How many games the line-up plays, in place of the config's number.")
def batch(config: Path, no_studies: bool, options: PlayOptions) -> None:
    """Play the games of CONFIG, print a summary and write a report.

    The line-up plays first, and then any [ladder], [probe] and [cards].
    """
    from sim.commands.folders import finish, run_folder
    from sim.commands.playing import play_cards, play_ladder, play_line_up, play_probe
    from sim.studies.ladder.plan import plan_ladder
    from sim.studies.ladder.study import Ladder
    from sim.studies.probe.plan import plan_probe
    from sim.studies.probe.study import Probe

    plan, jobs = options.plan(config), options.jobs
    ladder = Ladder(plan_ladder(plan), jobs) if plan.config.ladder and not no_studies else None
    probe = Probe(plan_probe(plan), jobs) if plan.config.probe and not no_studies else None
    cards = None
    if plan.config.cards and not no_studies:
        from sim.studies.cards.plan import plan_cards
        from sim.studies.cards.study import CardStudy  # it analyses as it plays, so it is slow to import

        cards = CardStudy(plan_cards(plan), jobs)
    with run_folder("batch", options, plan, [study.study for study in (ladder, probe, cards) if study]) as folder:
        play_line_up(folder, jobs)
        if ladder:
            play_ladder(folder, ladder)
        if probe:
            play_probe(folder, probe)
        if cards:
            play_cards(folder, cards)
        finish(folder, options)
