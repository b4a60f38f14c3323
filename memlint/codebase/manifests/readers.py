"""One reader for each kind of manifest."""

import re
from collections.abc import Callable, Iterator
from typing import Any

from msgspec import DecodeError, json

from memlint.codebase.manifests.manifest import Declared, Manifest
from memlint.codebase.manifests.targets import read_justfile, read_makefile

Reader = Callable[[Manifest, str], None]
_REQUIREMENT = r"\s*([A-Za-z0-9][\w.-]*+)\s*(?:\[[^\]]*\])?\s*\(?([<>=~!][^;#)\\]*)?"
_FARTHEST_ENTRY = 50_000  # characters
_TOOL_NAMES = {"nodejs": "node", "golang": "go"}


def read_manifest(path: str, text: str) -> Manifest:
    runner, reader = reader_for(path) or ("", lambda manifest, text: None)
    manifest = Manifest(path, runner)
    try:
        reader(manifest, text)
    except (DecodeError, ValueError, RecursionError):
        return Manifest(path, runner, open=True, unreadable=True)
    return manifest


def reader_for(path: str) -> tuple[str, Reader] | None:
    """The runner that a manifest serves and its reader, or None if the file is no manifest."""
    name = path.rpartition("/")[2].lower()
    if name.endswith(".txt") and "requirements" in path.lower():
        name = "requirements.txt"
    elif name.startswith("makefile.") and not name.endswith((".md", ".toml")):
        name = "makefile"
    return _READERS.get(name) or _READERS.get("*." + name.rpartition(".")[2])


def _table(data: Any, *keys: str) -> dict[str, Any]:
    for key in keys:
        data = data.get(key) if isinstance(data, dict) else None
    return data if isinstance(data, dict) else {}


class _Cursor:
    """Finds the lines of a section's entries in their order, since parsers keep no positions."""

    def __init__(self, text: str, section: str = "") -> None:
        self.text, self.position, self.line = text, 0, 1
        self.line_of(section)

    def line_of(self, needle: str) -> int:
        found = self.text.find(needle, self.position, self.position + _FARTHEST_ENTRY)
        if found >= 0:
            self.line += self.text.count("\n", self.position, found + len(needle))
            self.position = found + len(needle)
        return self.line


def _entries(text: str, data: Any, keys: tuple[str, ...], spelling: str) -> Iterator[Declared]:
    """A table's keys with their values. `spelling` is how a key looks in the text."""
    cursor = _Cursor(text, f'"{keys[-1]}"' if spelling[0] == '"' else f"[{'.'.join(keys)}]")
    for name, value in _table(data, *keys).items():
        if isinstance(value, dict):
            value = value.get("version") or value.get("cmd") or value.get("shell")
        line = cursor.line_of(spelling.format(name))
        yield Declared(name, value if isinstance(value, str) else "", line)


def _json_entries(text: str, data: Any, *sections: str) -> list[Declared]:
    return [entry for section in sections for entry in _entries(text, data, (section,), '"{}"')]


def _toml_entries(text: str, data: Any, *keys: str) -> list[Declared]:
    return list(_entries(text, data, keys, "\n{}"))


def _toml(text: str) -> dict[str, Any]:
    import tomllib

    return tomllib.loads(text)


def _own_version(text: str, table: dict[str, Any], spelling: str) -> Declared | None:
    version = table.get("version")
    return Declared("", version, _Cursor(text, spelling).line) if isinstance(version, str) else None


def _read_package_json(manifest: Manifest, text: str) -> None:
    data = json.decode(text)
    kinds = ("dependencies", "devDependencies", "peerDependencies", "optionalDependencies")
    manifest.dependencies = _json_entries(text, data, *kinds)
    manifest.runtimes = _json_entries(text, data, "engines", "volta")
    manifest.scripts = _json_entries(text, data, "scripts")
    manifest.version = _own_version(text, _table(data), '"version"')
    if isinstance(manager := _table(data).get("packageManager"), str):
        name, _, version = manager.partition("+")[0].partition("@")
        manifest.runtimes.append(Declared(name, version, _Cursor(text, '"packageManager"').line))


def _read_composer(manifest: Manifest, text: str) -> None:
    for entry in _json_entries(text, json.decode(text), "require", "require-dev"):
        (manifest.runtimes if entry.name == "php" else manifest.dependencies).append(entry)


def _read_pyproject(manifest: Manifest, text: str) -> None:
    data = _toml(text)
    project, tool = _table(data, "project"), _table(data, "tool")
    manifest.version = _own_version(text, project or _table(tool, "poetry"), "\nversion")
    if isinstance(python := project.get("requires-python"), str):
        manifest.runtimes.append(Declared("python", python, _Cursor(text, "requires-python").line))
    for group in (
        project.get("dependencies"),
        *_table(project, "optional-dependencies").values(),
        *_table(data, "dependency-groups").values(),
        *_table(tool, "pdm", "dev-dependencies").values(),
        _table(tool, "uv").get("dev-dependencies"),
        _table(data, "build-system").get("requires"),
    ):
        cursor = _Cursor(text)
        for item in group if isinstance(group, list) else ():
            if isinstance(item, str) and (match := re.match(_REQUIREMENT, item)):
                line = cursor.line_of(f'"{item}"')
                manifest.dependencies.append(Declared(match[1], (match[2] or "").strip(), line))
    groups = [("group", name, "dependencies") for name in _table(tool, "poetry", "group")]
    for keys in (("dependencies",), ("dev-dependencies",), *groups):
        for entry in _toml_entries(text, data, "tool", "poetry", *keys):
            (manifest.runtimes if entry.name == "python" else manifest.dependencies).append(entry)
    for keys in (
        ("project", "scripts"),
        ("project", "gui-scripts"),
        *(("tool", name, "scripts") for name in ("poetry", "pdm", "rye")),
        *(("tool", name, "tasks") for name in ("poe", "taskipy", "pixi")),
        *(("tool", "hatch", "envs", name, "scripts") for name in _table(tool, "hatch", "envs")),
    ):
        manifest.scripts += _toml_entries(text, data, *keys)
    manifest.open = "include" in _table(tool, "poe") or "scripts" in str(project.get("dynamic"))


def _read_requirements(manifest: Manifest, text: str) -> None:
    for number, line in enumerate(text.split("\n"), 1):
        if "://" not in line and (match := re.match(_REQUIREMENT, line)):
            manifest.dependencies.append(Declared(match[1], (match[2] or "").strip(), number))


def _read_cargo(manifest: Manifest, text: str) -> None:
    data = _toml(text)
    package = _table(data, "workspace", "package") or _table(data, "package")
    manifest.version = _own_version(text, package, "\nversion")
    for holder in ((), ("workspace",), *(("target", name) for name in _table(data, "target"))):
        for kind in ("dependencies", "dev-dependencies", "build-dependencies"):
            for entry in _toml_entries(text, data, *holder, kind):
                value = f"^{entry.value}" if entry.value[:1].isdigit() else entry.value
                manifest.dependencies.append(Declared(entry.name, value, entry.line))
        if isinstance(rust := _table(data, *holder, "package").get("rust-version"), str):
            line = _Cursor(text, "rust-version").line
            manifest.runtimes.append(Declared("rust", f">={rust}", line))


def _read_go_mod(manifest: Manifest, text: str) -> None:
    for number, line in enumerate(text.split("\n"), 1):
        if go := re.match(r"go (\d[\d.]*)|toolchain go(\d[\d.]*)", line):
            manifest.runtimes.append(Declared("go", go[1] or go[2], number))
        elif module := re.match(r"(?:require |\s+)([\w./~-]+) v(\d[\d.]*)", line):
            manifest.dependencies.append(Declared(module[1], module[2], number))


def _read_gemfile(manifest: Manifest, text: str) -> None:
    for number, line in enumerate(text.split("\n"), 1):
        if gem := re.match(r"""\s*gem ["']([\w-]+)["'](?:, *["']([^"']+)["'])?""", line):
            manifest.dependencies.append(Declared(gem[1], gem[2] or "", number))
        elif ruby := re.match(r"""ruby ["']([^"']+)["']""", line):
            manifest.runtimes.append(Declared("ruby", ruby[1], number))


def _read_tool_versions(manifest: Manifest, text: str) -> None:
    for number, line in enumerate(text.split("\n"), 1):
        if tool := re.match(r"""([a-z]+)(?: *= *["']| +)v?(\d[\d.]*)""", line):
            manifest.runtimes.append(Declared(_TOOL_NAMES.get(tool[1], tool[1]), tool[2], number))


def _version_file(runtime: str) -> Reader:
    def read(manifest: Manifest, text: str) -> None:
        for number, line in enumerate(text.split("\n"), 1):
            if version := re.match(r"""(?:channel *= *["']|ruby-|v)?(\d[\d.]*)""", line):
                manifest.runtimes.append(Declared(runtime, version[1], number))

    return read


_READERS: dict[str, tuple[str, Reader]] = {
    "package.json": ("node", _read_package_json),
    "pyproject.toml": ("python", _read_pyproject),
    "requirements.txt": ("", _read_requirements),
    "cargo.toml": ("", _read_cargo),
    "go.mod": ("", _read_go_mod),
    "gemfile": ("", _read_gemfile),
    "composer.json": ("", _read_composer),
    **dict.fromkeys(("makefile", "gnumakefile", "*.mk", "*.make"), ("make", read_makefile)),
    **dict.fromkeys(("justfile", ".justfile", "*.just"), ("just", read_justfile)),
    **dict.fromkeys((".tool-versions", "mise.toml", ".mise.toml"), ("", _read_tool_versions)),
    **dict.fromkeys((".nvmrc", ".node-version"), ("", _version_file("node"))),
    **dict.fromkeys(("rust-toolchain", "rust-toolchain.toml"), ("", _version_file("rust"))),
    ".python-version": ("", _version_file("python")),
    ".ruby-version": ("", _version_file("ruby")),
}
