"""Heredocs that the grammar cannot parse: `cat <<EOF; next`, and two on one line."""

import re

_OPENER = r"""(?<!<)<<-?[ \t]*(?:'([^'\n]{1,80})'|"([^"\n]{1,80})"|\\?([A-Za-z_]\w{0,80}))"""


def lift_heredocs(script: str, bodies: dict[str, str]) -> str:
    """The script with each heredoc turned into `<name`, and its text put in `bodies[name]`."""
    lines = script.split("\n")
    last_seen = {line.strip(): number for number, line in enumerate(lines)}
    kept = []
    position = 0

    def lift(match: re.Match[str]) -> str:
        nonlocal position
        delimiter = match[match.lastindex or 0]
        if last_seen.get(delimiter, -1) < position:
            return match[0]
        end = next(n for n in range(position, len(lines)) if lines[n].strip() == delimiter)
        name = f"memlint-lifted-heredoc-{len(bodies)}"
        bodies[name] = "".join(f"{line}\n" for line in lines[position:end])
        position = end + 1
        return f"<{name}"

    while position < len(lines):
        position += 1
        kept.append(re.sub(_OPENER, lift, lines[position - 1]))
    return "\n".join(kept)
