from memlint.cli.common import DryRunOption, Format, FormatOption, project_of, run_plan
from memlint.memory.initialise import plan_init


def command(diff: DryRunOption = False, output_format: FormatOption = Format.TEXT) -> None:
    """Set this project up with a configuration and a wiki."""
    run_plan(
        project_of(),
        plan_init,
        "init",
        write=not diff,
        output_format=output_format,
        nothing="This project is already set up.",
    )
