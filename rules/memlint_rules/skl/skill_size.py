from collections.abc import Iterator

from memlint import Config, Document, Finding, Kind, Severity, file_rule
from memlint.hosts import claude, estimate_tokens, spec


@file_rule("SKL006", Severity.INFO, kinds=[Kind.SKILL])
def skill_size(document: Document, config: Config) -> Iterator[Finding]:
    """A skill's body is longer than 500 lines or about 5,000 tokens.

    All of it enters the context each time that the skill is used, and after compaction Claude Code
    keeps only its first 5,000 tokens. Keep the steps in `SKILL.md`, and the detail in files that it
    links to.

    Bad: a `SKILL.md` of 900 lines, 700 of them an API reference.

    Good: a `SKILL.md` of 200 lines that links to `references/api.md`.
    """
    body = document.text[document.frontmatter.end :].strip()
    lines, tokens = body.count("\n") + 1, estimate_tokens(len(body.encode()))
    if tokens > claude.KEPT_SKILL_TOKENS:
        size = f"about {tokens:,} tokens, of which {claude.KEPT_SKILL_TOKENS:,} survive compaction"
    elif lines > spec.BODY_LINES:
        size = f"{lines:,} lines, and the Agent Skills spec advises {spec.BODY_LINES}"
    else:
        return
    message = f"the body has {size}; move detail into `references/`"
    yield document.finding(None, message, cause="they are long")
