"""Seeded stores of any size."""

from benchmarks.prose import Prose
from memlint.testing import Workspace

_SKILL_CHARACTERS = 6_300  # the mean of public skills; their sizes spread widely around it
_TYPES = ("project", "project", "feedback", "reference")


def skills(workspace: Workspace, number: int, seed: int = 1) -> list[str]:
    prose = Prose(seed)
    files = {}
    for serial in range(number):
        name = f"{prose.name()}-{serial}"
        text = (
            f"---\nname: {name}\ndescription: {prose.sentence()} Use when {prose.title()}.\n---\n"
        )
        size = prose.chance.gammavariate(3, _SKILL_CHARACTERS / 3)
        while len(text) < size:
            text += f"\n{prose.section()}"
        files[f".claude/skills/{name}/SKILL.md"] = text
    workspace.write(files)
    return list(files)


def notes(workspace: Workspace, number: int, seed: int = 1) -> list[str]:
    """Auto-memory with an index. One note in twenty repeats another, and one contradicts one."""
    prose = Prose(seed)
    settings: list[tuple[str, str]] = []
    files, index = {}, []
    for serial in range(number):
        name, title = f"{prose.name()}-{serial}", prose.title()
        settings.append(prose.setting())
        fact = prose.chance.choice(settings)[serial % 2] if serial % 20 > 17 else settings[-1][0]
        files[f"~memory/{name}.md"] = (
            f"---\nname: {name}\ndescription: {title}\nmetadata:\n"
            f"  type: {prose.chance.choice(_TYPES)}\n---\n{fact}\n\n{prose.paragraph()}\n"
            + "".join(prose.section() for _ in range(prose.chance.randint(0, 3)))
            + f"**Why:** {prose.paragraph()}\n**How to apply:** {prose.paragraph()}"
        )
        index.append(f"- [{title}]({name}.md) — {prose.title()}\n")
    workspace.write(files | {"~memory/MEMORY.md": "".join(index)})
    return list(files)
