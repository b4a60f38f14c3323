"""The targets of a Makefile and the recipes of a justfile."""

import re

from memlint.codebase.manifests.manifest import Declared, Manifest

_MAKE_RULE = r"([^\s#:=][^#:=]{0,400})::?(?![:=])"
_MAKE_INCLUDE = r"[ \t]*[-s]?include[ \t]+(.*)"
_JUST_RECIPE = r"(?:alias +([\w-]+) *:=|@?([A-Za-z_][\w-]*+)(?:[ \t][^:]{0,400})?:(?!=))"


def read_makefile(manifest: Manifest, text: str) -> None:
    lines = text.split("\n")
    for number, line in enumerate(lines):
        if include := re.match(_MAKE_INCLUDE, line):
            names = (path.rpartition("/")[2] for path in include[1].partition("#")[0].split())
            manifest.includes += (name for name in names if "env" not in name.lower())
        elif "$(eval" in line and not line.startswith("\t"):
            manifest.open = True
        elif rule := re.match(_MAKE_RULE, line.lstrip(" ")):
            for name in rule[1].split():
                if "%" in name or "$" in name or name == ".DEFAULT":
                    pattern = re.sub(r"%|\$[({][^)}]{0,80}[)}]|^\.DEFAULT$", "*", name)
                    manifest.patterns.append(pattern)
                else:
                    manifest.scripts.append(_target(name, lines, number))


def read_justfile(manifest: Manifest, text: str) -> None:
    lines = text.split("\n")
    for number, line in enumerate(lines):
        if imported := re.match(r"""import\?? +["']([^"']+)""", line):
            manifest.includes.append(imported[1].rpartition("/")[2])
        elif module := re.match(r"mod\?? +([\w-]+)", line):
            manifest.patterns += (module[1], f"{module[1]}::*")
        elif recipe := re.match(_JUST_RECIPE, line):
            manifest.scripts.append(_target(recipe[1] or recipe[2], lines, number))


def _target(name: str, lines: list[str], number: int) -> Declared:
    steps = []
    for line in lines[number + 1 : number + 40]:
        if not line.startswith(("\t", " ")):
            break
        steps.append(line.strip().lstrip("@-"))
    return Declared(name, " && ".join(steps), number + 1)
