"""Declares the options by which `list` and `next` narrow the problems."""

import click

from judge.cli.options import Command


def filter_options(command: Command) -> Command:
    tag = click.option(
        "--tag",
        "tags",
        metavar="TAG",
        multiple=True,
        help="Only those with this tag, in English or Korean. Repeat it to ask for several.",
    )
    level = click.option(
        "--level",
        "levels",
        metavar="LEVEL",
        multiple=True,
        help="Only those of this level, such as silver, s1, lv2, medium or s3..g5.",
    )
    in_list = click.option(
        "--list", "in_list", metavar="LIST", default="", help="Only those in this ordered list."
    )
    return tag(level(in_list(command)))
