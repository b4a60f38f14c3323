"""What Claude Code loads at start, as measured. Both our model and the real program are held to it.

Each layout gives its files, and the names of those that load.
"""


def skill(name, fields=""):
    return f"---\nname: {name}\ndescription: MARK\n{fields}---\n"


def pages(*names):
    return dict.fromkeys(names, "MARK\n")


_IMPORTS = """\
A paragraph with @paragraph.md in it.

- @list.md
> @quote.md

# @heading.md

| a |
|---|
| @cell.md |

**@bold.md** [@link.md](x) @fragment.md#part @my\\ file.md
@stop.md. @comma.md, @bracket.md) @ask.md?
@data.json @code.py @plain @hop1.md @cycle.md @missing.md

`@span.md` (@wrapped.md) me@mail.md @"quoted.md" @folder @paper.pdf @cursor.mdc @~/outside.md

```
@fenced.md
```

    @indented.md

<!-- @comment.md -->

<div>
@html.md
</div>
"""
_IMPORTED = [
    *(f"{stem}.md" for stem in "paragraph list quote heading cell bold link fragment".split()),
    *("my file.md", "stop.md", "comma.md", "bracket.md", "ask.md", "data.json", "code.py", "plain"),
]
_NOT_IMPORTED = [
    *(f"{stem}.md" for stem in "span wrapped mail quoted fenced indented comment html".split()),
    *("folder/a.md", "paper.pdf", "cursor.mdc", "~/outside.md", "hop5.md", "~memory/note.md"),
]
_IMPORTERS = {
    "CLAUDE.md": f"MARK\n\n{_IMPORTS}",
    "cycle.md": "MARK @CLAUDE.md",
    "~/.claude/CLAUDE.md": "MARK @~/mine.md",
    "~/mine.md": "MARK",
    "~memory/MEMORY.md": "MARK @note.md",
    **{f"hop{n}.md": f"MARK @hop{n + 1}.md" for n in range(1, 5)},
}
_PLACES = [
    *("~/.claude/CLAUDE.md", "~/.claude/rules/deep/a.md", "../CLAUDE.md", "CLAUDE.md"),
    *(".claude/CLAUDE.md", ".claude/rules/a.md", "CLAUDE.local.md", "~memory/MEMORY.md"),
]
_UNREAD = ["api/CLAUDE.md", "AGENTS.md", ".claude/CLAUDE.local.md", ".claude/rules/b.mdc"]
_UNSCOPED = {
    f".claude/rules/{name}.md": f"---\n{fields}\n---\nMARK\n"
    for name, fields in {
        "empty": "paths: []",
        "everything": 'paths: "**"',
        "cursor": "globs: src/**",
        "invalid": "paths:\n  - **/*.py",
        "nested": "metadata:\n  paths: src/**",
    }.items()
}
_SCOPED = {
    ".claude/rules/list.md": '---\npaths:\n  - "**/*.py"\n---\nMARK @../../by-rule.md\n',
    ".claude/rules/scalar.md": "---\npaths: **/*.py\n---\nMARK\n",
}
_LISTED = {
    ".claude/skills/a/SKILL.md": skill("other"),
    "~/.claude/skills/both/SKILL.md": skill("both"),
    ".claude/commands/ns/b.md": skill("b"),
    ".claude/agents/deep/c.md": skill("c"),
    ".claude/agents/twin.md": skill("twin"),
}
_UNLISTED = {
    ".claude/skills/both/SKILL.md": skill("both"),
    ".claude/commands/a.md": skill("a"),
    "~/.claude/agents/twin.md": skill("twin"),
    ".claude/skills/flat.md": skill("flat"),
    ".claude/skills/group/d/SKILL.md": skill("d"),
    ".agents/skills/e/SKILL.md": skill("e"),
    "api/.claude/skills/f/SKILL.md": skill("f"),
    ".claude/skills/g/SKILL.md": skill("g", "disable-model-invocation: yes\n"),
    ".claude/skills/h/SKILL.md": skill("h", "paths: src/**\n"),
    ".claude/agents/colon.md": skill("a:b"),
    ".claude/agents/nameless.md": "---\ndescription: MARK\n---\n",
}
_BOTH = """{"pluginConfigs": {"agents-md@builtin": {
    "options": {"instructionFiles": "claude-md-and-agents-md"}
}}}"""
_FALLBACK = ["AGENTS.md", ".claude/AGENTS.md", "~/.claude/CLAUDE.md", ".claude/rules/a.md"]

LAYOUTS = {
    "places": (pages(*_PLACES, *_UNREAD), _PLACES),
    "imports": (pages(*_IMPORTED, *_NOT_IMPORTED) | _IMPORTERS, [*_IMPORTED, *_IMPORTERS]),
    "rules": (_UNSCOPED | _SCOPED | pages("by-rule.md"), [*_UNSCOPED, "by-rule.md"]),
    "listings": (_LISTED | _UNLISTED, [*_LISTED]),
    "AGENTS.md alone": (pages(*_FALLBACK, "AGENTS.override.md", "AGENTS.local.md"), _FALLBACK),
    "AGENTS.md by setting": (
        pages("CLAUDE.md", "AGENTS.md") | {"~/.claude/settings.json": _BOTH},
        ["CLAUDE.md", "AGENTS.md"],
    ),
    "switched off": (
        pages("CLAUDE.md", ".claude/rules/a.md", ".claude/rules/b.md", "~memory/MEMORY.md")
        | {
            ".claude/settings.json": '{"claudeMdExcludes": ["**/a.md"]}',
            ".claude/settings.local.json": '{"autoMemoryEnabled": false}',
            "~/.claude/settings.json": '{"claudeMdExcludes": ["{project}/CLAUDE.md"]}',
        },
        [".claude/rules/b.md"],
    ),
    "a memory folder by setting": (
        pages("~/notes/MEMORY.md", "~memory/MEMORY.md")
        | {"~/.claude/settings.json": '{"autoMemoryDirectory": "~/notes"}'},
        ["~/notes/MEMORY.md"],
    ),
}
