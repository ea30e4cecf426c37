"""A command whose --help lists its options in groups."""

import click

from perceptron_tui.presets import OPTION_GROUPS


class GroupedCommand(click.Command):
    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        options = [each for each in self.get_params(ctx) if isinstance(each, click.Option)]
        records = {each.name: record for each in options if (record := each.get_help_record(ctx))}
        grouped = {name for names in OPTION_GROUPS.values() for name in names}
        own = [name for name in records if name not in grouped]
        for title, names in {"Options": own, **OPTION_GROUPS}.items():
            with formatter.section(title):
                formatter.write_dl([records[name] for name in names if name in records])
