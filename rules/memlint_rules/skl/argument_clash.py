import re
from collections.abc import Iterator

from memlint import Config, Document, Finding, Kind, Severity, Span, file_rule

_PRICE_OR_AWK_FIELD = r"\$(?<!\\\$)\d(?:\d*[.,]\d|(?<=print \$\d))"


@file_rule("SKL009", Severity.INFO, kinds=[Kind.SKILL, Kind.COMMAND])
def argument_clash(document: Document, config: Config) -> Iterator[Finding]:
    """A `$1` that is meant literally is replaced by one of the skill's arguments.

    Claude Code fills in `$0`, `$1` and so on everywhere in the body, code included. An awk program
    or a price then reaches the model changed, whenever the skill is invoked with enough words.

    Bad:

    ```markdown .claude/skills/disk/SKILL.md
    Run `du -s * | awk '{print $1}'`.
    ```

    Good:

    ```markdown .claude/skills/disk/SKILL.md
    Run `du -s * | cut -f1`.
    ```
    """
    if match := re.compile(_PRICE_OR_AWK_FIELD).search(document.text, document.frontmatter.end):
        yield document.finding(
            Span(*match.span()),
            f"Claude Code replaces `{match[0][:2]}` with an argument, if one is given; "
            "write it another way, or move it to a file of its own",
            cause="they hold a literal `$` and digit",
        )
