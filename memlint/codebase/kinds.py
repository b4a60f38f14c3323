"""Which kinds of file are taken to speak of the project that they are found in."""

from memlint.model.kinds import MARKDOWN_KINDS, Kind

# Skills and the like are often written for any project, and copied in.
PORTABLE_KINDS = frozenset({Kind.SKILL, Kind.RESOURCE, Kind.COMMAND, Kind.AGENT})
PROJECT_KINDS = MARKDOWN_KINDS - PORTABLE_KINDS
