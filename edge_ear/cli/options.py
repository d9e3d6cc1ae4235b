"""Options that several commands share."""

from pathlib import Path

import click

from edge_ear.settings.recognition import MATCHERS

PATH = click.Path(path_type=Path, readable=False)
"""Unchecked here: whatever opens the path says what is wrong with it."""

matcher_option = click.option(
    "--matcher",
    type=click.Choice(MATCHERS, case_sensitive=False),
    help="How ears are compared. Default: recognition.matcher in the settings.",
)

side_option = click.option(
    "--side",
    type=click.Choice(["left", "right"], case_sensitive=False),
    help="Which of the person's ears a bare point cloud shows. Default: left.",
)

source_option = click.option(
    "--source",
    help="The camera to use with no FILE, as for `run`. Default: the daemon's or camera.source.",
)

consent_option = click.option("--consent", help="How consent was given, kept with the person.")

override_option = click.option(
    "--override",
    is_flag=True,
    help="Enrol ears that seem to be another person's, or of different people. This is logged.",
)
