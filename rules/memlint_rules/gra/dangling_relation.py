import re
from collections.abc import Iterator
from itertools import islice

from memlint import Config, Document, Finding, Fix, Kind, file_rule, gc, nearest

_MOST_GUESSES = 200  # each guess reads every name


@file_rule("GRA002", kinds=[Kind.GRAPH])
def dangling_relation(document: Document, config: Config) -> Iterator[Finding]:
    """A relation names an entity that the graph does not have.

    The server accepts it, compares names exactly, and never finds the other end. The fix points
    the relation at the likely entity, or archives it if there is none. Both are unsafe: the
    entity may be what is missing.

    Bad:

    ```json memory.jsonl
    {"type":"entity","name":"api","entityType":"service","observations":[]}
    {"type":"entity","name":"db","entityType":"store","observations":[]}
    {"type":"relation","from":"api","to":"Db","relationType":"reads"}
    ```

    Good:

    ```json memory.jsonl
    {"type":"entity","name":"api","entityType":"service","observations":[]}
    {"type":"entity","name":"db","entityType":"store","observations":[]}
    {"type":"relation","from":"api","to":"db","relationType":"reads"}
    ```
    """
    graph = document.graph
    if any(damage.kind != "glued" for damage in graph.damage):
        return  # the entity may be on the line that cannot be read
    names = {entity.name for entity in graph.entities}
    ends = [relation.fields[key] for relation in graph.relations for key in ("from", "to")]
    likely = _likely_names([end for end in dict.fromkeys(ends) if end not in names], names)
    for relation in graph.relations:
        lost = {key: end for key in ("from", "to") if (end := relation.fields[key]) not in names}
        if not lost:
            continue
        missing = " or ".join(f"`{end}`" for end in dict.fromkeys(lost.values()))
        if all(end in likely for end in lost.values()):
            meant = {key: likely[end] for key, end in lost.items()}
            advice = f"did you mean {' and '.join(f'`{name}`' for name in meant.values())}?"
            edits = [gc.set_member(document, relation, key, name) for key, name in meant.items()]
            fix = Fix("point it at the likely entity", tuple(edits), safe=False)
        else:
            advice = "add the entity, or remove the relation"
            edits, removal = (
                gc.cut_records(document, [relation]),
                gc.record_removal(document, relation),
            )
            fix = Fix("archive the relation", tuple(edits), False, (removal,))
        yield document.finding(relation, f"there is no entity {missing}; {advice}", fix=fix)


def _likely_names(unknown: list[str], names: set[str]) -> dict[str, str]:
    plain = {_plain(name): name for name in sorted(names)} if unknown else {}
    likely = {name: plain[_plain(name)] for name in unknown if _plain(name) in plain}
    for name in islice((name for name in unknown if name not in likely), _MOST_GUESSES):
        fuller = [other for other in names if other.startswith((f"{name} ", f"{name}:"))]
        guess = nearest(_plain(name), plain, cutoff=80)
        # `Issue #851` is no misspelling of `Issue #850`.
        if guess and re.findall(r"\d+", guess) == re.findall(r"\d+", _plain(name)):
            likely[name] = plain[guess]
        elif len(fuller) == 1:
            likely[name] = fuller[0]
    return likely


def _plain(name: str) -> str:
    return re.sub(r"[\s_-]+", "", name.casefold())
