from memlint.cli.common import Format, FormatOption, exit_on_failures, project_of
from memlint.memory.memory import Memory
from memlint.plugins import Plugins
from memlint.report.terminal import Paint, to_json


def command(output_format: FormatOption = Format.TEXT) -> None:
    """Show each tier of memory, and what a session loads at its start."""
    from memlint.report.status import gather_status
    from memlint.report.status_output import render_status, status_object

    project = project_of()
    memory = Memory(project, Plugins(project.environment))
    status = gather_status(memory)
    memory.save_cache()
    if output_format is Format.JSON:
        print(to_json(status_object(status)), end="")
    else:
        print(render_status(status, Paint.for_stdout(project.environment)), end="")
    exit_on_failures(memory.plugins.failures)
