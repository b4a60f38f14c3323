"""Open decisions on the command line: listing them, asking, and carrying out an answer."""

from collections.abc import Iterator
from typing import Any

from memlint.cli.common import Format, exit_on_failures, run_plan, say, warn
from memlint.cli.targets import Places
from memlint.formats.secrets import quote
from memlint.memory.memory import Memory
from memlint.model.environment import Environment
from memlint.model.errors import MemlintError
from memlint.model.wording import count, did_you_mean
from memlint.plugins import Plugins
from memlint.report.terminal import Paint, one_line, to_json
from memlint.review.answering import Answer, find
from memlint.review.decision import Choice, Decision, Side
from memlint.review.gathering import open_decisions
from memlint.state.answers import dismiss


def show(places: Places, id: str | None, output_format: Format) -> None:
    decisions = _load(places, id)
    if output_format is Format.JSON:
        print(to_json({"decisions": list(map(_decision_object, decisions))}), end="")
        return
    for decision in decisions:
        print(*_decision_lines(decision, places.project.environment), "", sep="\n")
    how = "; answer one with `memlint review ID CHOICE`" if decisions else ""
    say(f"{count(len(decisions), 'open decision')}{how}.")


def walk(places: Places, id: str | None, write: bool) -> None:
    """One answer may settle other decisions, so each change is followed by a fresh look."""
    decisions = _load(places, id)
    asked: set[str] = set()
    while decision := next((d for d in decisions if d.id not in asked), None):
        asked.add(decision.id)
        print(*_decision_lines(decision, places.project.environment), sep="\n")
        reply = _ask(decision)
        if reply == "quit":
            break
        if reply != "skip":
            try:
                answer(places, decision.id, reply, write, Format.TEXT)
            except MemlintError as error:
                warn(str(error))
            decisions = [d for d in _load(places, None) if id in (None, d.id)]
        print()
    say(f"{count(len(decisions), 'open decision')} left.")


def answer(places: Places, id: str, choice: str, write: bool, output_format: Format) -> None:
    if choice not in set(Choice):
        raise MemlintError(f"there is no choice `{choice}`{did_you_mean(choice, Choice)}")
    given = Answer(id, Choice(choice), places.graph, places.wiki)
    run_plan(
        places.project,
        given.plan,
        "review",
        write=write,
        output_format=output_format,
        nothing=f"Left as it is. `memlint review {id} --reopen` asks again." if write else "",
        named=[places.wiki] if places.wiki else [],
        details=lambda: {"id": id, "choice": choice},
    )
    if write and given.must_be_remembered:
        dismiss(places.project.environment, id, choice)


def _load(places: Places, id: str | None) -> list[Decision]:
    memory = Memory(places.project, Plugins(places.project.environment))
    decisions = open_decisions(memory, places.graph, places.wiki)
    memory.save_cache()
    exit_on_failures(memory.plugins.failures)
    return [find(decisions, id)] if id else decisions


def _ask(decision: Decision) -> str:
    """The start of a word will do. An empty line skips, and the end of input quits."""
    words = [*decision.choices, "skip", "quit"]
    while True:
        try:
            typed = input(f"{', '.join(words)}? [skip] ").strip().lower().replace(" ", "-")
        except EOFError:
            print()
            return "quit"
        meant = [word for word in words if word.startswith(typed or "skip")]
        if len(meant) == 1:
            return meant[0]


def _decision_object(decision: Decision) -> dict[str, Any]:
    return {
        "id": decision.id,
        "kind": decision.kind,
        "summary": decision.summary,
        "sides": [_side_object(side) for side in decision.sides],
        "choices": decision.choices,
    }


def _side_object(side: Side) -> dict[str, Any]:
    entry = side.page.entry if side.page else None
    return {
        "path": side.document.path,
        "line": side.document.line_of(side.span),
        "entity": side.entity,
        "text": side.text,
        "evidence": [field.text for field in entry.evidence] if entry else [],
        "last_validated": (entry and entry.text("last-validated")) or None,
    }


def _decision_lines(decision: Decision, environment: Environment) -> Iterator[str]:
    paint = Paint.for_stdout(environment)
    head = f"{paint(decision.id, 'bold')} {paint(decision.kind, 'yellow')}"
    yield f"{head}: {one_line(decision.summary)}"
    for number, side in enumerate(decision.sides, 1):
        shown = _side_object(side)
        notes = [
            f"{environment.display(shown['path'])}:{shown['line']}",
            side.entity and f"entity {side.entity}",
            shown["last_validated"] and f"validated {shown['last_validated']}",
            shown["evidence"] and f"evidence {quote(shown['evidence'][0])}",
        ]
        yield f"  {number}. {one_line(quote(side.text, 400))}"
        yield paint(f"     {one_line(', '.join(filter(None, notes)))}", "dim")
    for choice, effect in decision.choices.items():
        yield f"  {paint(f'{choice:>16}', 'cyan')}  {effect}"
