"""YAML frontmatter as written: values stay strings, and keep their positions."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, Literal

from msgspec import Struct

from memlint.formats.yaml_repair import Problem, excuse_lines, find_cut_value
from memlint.model.span import Span

if TYPE_CHECKING:
    import yaml

MAX_CHARACTERS = 256_000
MAX_DEPTH = 50
MAX_VALUES = 20_000  # with aliases expanded

_TOO_DEEP = f"it nests more than {MAX_DEPTH} levels deep"
_OPENING = re.compile(r"---[ \t]*\n")
_CLOSING = re.compile(r"^---[ \t]*(?:\n|\Z)", re.MULTILINE)
_BLANKS = re.compile(r"\s*")
_FIRST_KEY = re.compile(r"[A-Za-z_][\w-]*:(?:\s|\Z)")
_NULLS = frozenset({"", "~", "null", "Null", "NULL"})


class Value(Span, frozen=True):
    """A YAML value. Its span includes any quotes."""

    shape: Literal["text", "list", "mapping"] = "text"
    text: str = ""  # empty for null, a list or a mapping
    items: tuple["Value", ...] = ()  # a list's items or a mapping's values
    key: str = ""  # its key in the mapping that holds it
    key_start: int = 0
    style: str = ""  # a quote, `|` or `>`; `[` for a flow collection; empty when plain

    def get(self, key: str) -> "Value | None":
        """A mapping's value for this exact key. The last one wins, as in the hosts."""
        return next((item for item in reversed(self.items) if item.key == key), None)

    def leaves(self) -> Iterator["Value"]:
        """Every text under this value that is not empty."""
        if self.text:
            yield self
        for item in self.items:
            yield from item.leaves()


class Frontmatter(Struct, frozen=True):
    """`end` is where the body starts: 0 when there is no frontmatter."""

    end: int = 0
    root: Value = Value(0, 0, "mapping")
    problems: tuple[Problem, ...] = ()
    cut_values: tuple[Problem, ...] = ()  # values that ` #` ends early
    readable: bool = True  # False when the fields could not be recovered

    def fields(self) -> list[Value]:
        """Top-level fields, then those under `metadata:`, where the host moves them."""
        metadata = self.root.get("metadata")
        return (
            [*self.root.items, *(item for item in metadata.items if item.key)]
            if metadata
            else list(self.root.items)
        )

    def get(self, key: str) -> Value | None:
        """A field, at top level or under `metadata:`, however its name is cased or joined."""
        key = field_name(key)
        return self.root.get(key) or next(
            (field for field in self.fields() if field_name(field.key) == key), None
        )

    def text(self, key: str) -> str:
        return value.text if (value := self.get(key)) else ""


class _OverLimit(Exception):
    pass


def field_name(key: str) -> str:
    """One spelling for `Last validated`, `last-validated`, `lastValidated` and the like."""
    return key.casefold().replace("-", "").replace("_", "").replace(" ", "").replace("\xa0", "")


def parse_frontmatter(text: str) -> Frontmatter:
    opening = _OPENING.match(text)
    if not opening:
        late = _stray_block(text, 0)
        cause = "blank space comes before the opening `---`, so this is read as body text"
        repair = Problem(0, late.start, cause, replacement="") if late else None
        return Frontmatter(problems=(repair,), readable=False) if repair else Frontmatter()
    closing = _CLOSING.search(text, opening.end())
    if not closing:
        if not _FIRST_KEY.match(text, opening.end()):
            return Frontmatter()
        return Frontmatter(
            problems=(Problem(0, 3, "the closing `---` is missing"),), readable=False
        )
    try:
        return _parse_block(text, opening.end(), closing.start(), closing.end())
    except _OverLimit as limit:
        return Frontmatter(closing.end(), problems=(Problem(0, 3, str(limit)),), readable=False)


def _stray_block(text: str, position: int) -> Span | None:
    """A fenced run of fields, after any blank space at `position`."""
    start = _BLANKS.match(text, position).end()  # type: ignore[union-attr]
    opening = _OPENING.match(text, start)
    if not opening or not _FIRST_KEY.match(text, opening.end()):
        return None
    closing = _CLOSING.search(text, opening.end())
    if not closing or "\n\n" in text[opening.end() : closing.start()].rstrip():
        return None
    return Span(start, start + 3)


def _parse_block(text: str, start: int, end: int, body: int) -> Frontmatter:
    import yaml

    if end - start > MAX_CHARACTERS:
        raise _OverLimit(f"it is over the limit of {MAX_CHARACTERS:,} characters")
    source = text[start:end]
    if source.startswith("\n") and not re.search(r"(?m)^[ \t]{0,8}[\w\"'-]{1,60} ?:", source):
        return Frontmatter()  # a page that opens with a horizontal rule
    problems: list[Problem] = []
    try:
        node = _compose(source)
    except yaml.YAMLError:
        source, problems = excuse_lines(source, start)
        try:
            node = _compose(source)
        except yaml.YAMLError as error:
            problem = _syntax_problem(error, text, start, end)
            return Frontmatter(body, problems=(problem,), readable=False)
    if node is None:
        return Frontmatter(body)
    if not isinstance(node, yaml.MappingNode):
        if ":" not in source:
            return Frontmatter()  # text between two horizontal rules
        cause = "the frontmatter is not `key: value` lines, each with a space after the colon"
        return Frontmatter(body, problems=(Problem(start, start, cause),), readable=False)
    reader = _Reader(text, start, problems)
    root = reader.read(node, 0)
    if second := _stray_block(text, body):
        cause = "a second block follows the first, and its fields are read as body text"
        problems.append(Problem(second.start, second.end, cause))
    return Frontmatter(body, root, tuple(problems), tuple(reader.cut_values))


def _compose(source: str) -> "yaml.Node | None":
    import yaml

    try:
        node: yaml.Node | None = yaml.compose(source, Loader=yaml.CBaseLoader)
    except (RecursionError, yaml.MarkedYAMLError) as error:
        if isinstance(error, RecursionError) or "nesting depth" in (error.problem or ""):
            raise _OverLimit(_TOO_DEEP) from None
        raise
    return node


def _syntax_problem(error: Exception, text: str, start: int, end: int) -> Problem:
    mark = getattr(error, "problem_mark", None)
    position = min(start + (mark.index if mark else 0), max(start, end - 1))
    cause = getattr(error, "problem", None) or getattr(error, "reason", "a syntax error")
    if getattr(error, "context", "") == "while scanning a simple key":
        position = start + error.context_mark.index  # type: ignore[attr-defined]
    return Problem(
        position, text.index("\n", position), f"the frontmatter is not valid YAML ({cause})"
    )


class _Reader:
    """Turns composed nodes into values, counting them so that aliases cannot multiply."""

    def __init__(self, text: str, offset: int, problems: list[Problem]) -> None:
        self.text, self.offset, self.problems = text, offset, problems
        self.excused = {problem.start: problem for problem in problems if problem.value}
        self.cut_values: list[Problem] = []
        self.values = 0

    def read(self, node: "yaml.Node", depth: int, key: str = "", key_start: int = 0) -> Value:
        self.values += 1
        if self.values > MAX_VALUES:
            raise _OverLimit(f"its aliases expand to more than {MAX_VALUES:,} values")
        if depth > MAX_DEPTH:
            raise _OverLimit(_TOO_DEEP)
        start, end = self.offset + node.start_mark.index, self.offset + node.end_mark.index
        if isinstance(node.value, str):
            style = getattr(node, "style", None) or ""
            text = self._scalar(node.value, style, key, start, end)
            return Value(start, end, "text", text, (), key, key_start, style)
        style = "[" if getattr(node, "flow_style", False) else ""
        if node.id == "sequence":  # type: ignore[attr-defined]
            items = tuple(self.read(item, depth + 1) for item in node.value)
            return Value(start, end, "list", "", items, key, key_start, style)
        return Value(start, end, "mapping", "", self._pairs(node, depth), key, key_start, style)

    def _scalar(self, value: str, style: str, key: str, start: int, end: int) -> str:
        if start in self.excused:
            return self.excused[start].value
        if style:
            return value
        if key and (cut := find_cut_value(self.text, key, value, start, end)):
            self.cut_values.append(cut)
        return "" if value in _NULLS else value

    def _pairs(self, node: "yaml.Node", depth: int) -> tuple[Value, ...]:
        pairs = []
        seen = set()
        for key_node, value_node in node.value:
            key = key_node.value if isinstance(key_node.value, str) else ""
            position = self.offset + key_node.start_mark.index
            if key and key in seen:
                cause = f"`{key}` is given twice, and only the last one counts"
                self.problems.append(Problem(position, position + len(key), cause, tolerated=True))
            seen.add(key)
            pairs.append(self.read(value_node, depth + 1, key, position))
        return tuple(pairs)
