from memlint.cli.common import Format, FormatOption
from memlint.report.terminal import to_json
from memlint.session.brief import write_brief
from memlint.session.loading import memory_of, project_at


def command(output_format: FormatOption = Format.TEXT) -> None:
    """What a new session, or a morning, needs to know. Prints nothing if all is quiet."""
    lines = write_brief(memory_of(project_at(".")), again=True).lines
    if output_format is Format.JSON:
        print(to_json({"brief": "\n".join(lines)}), end="")
    elif lines:
        print("\n".join(lines))
