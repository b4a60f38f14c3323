"""An audit, for programs."""

from datetime import UTC, datetime
from typing import Any

from msgspec.structs import asdict

from memlint.report.audit import AuditReport, Replay
from memlint.report.terminal import to_json
from memlint.usage.results import FileUse, Occurrence, Window


def render_json(report: AuditReport) -> str:
    audit = report.audit
    return to_json(
        {
            "window": _window(audit.window),
            "summary": asdict(audit.tally),
            "stores": [
                {
                    "path": store.root,
                    "tier": store.tier,
                    "window": _window(window),
                    "searches": audit.searches[store],
                }
                for store, window in audit.store_windows.items()
            ],
            "files": [_file(file) | {"filing": _filing(report, file)} for file in audit.files],
            "indexes": [
                {"path": index.path, "before": asdict(index.before), "after": asdict(index.after)}
                for index in (report.moves.indexes if report.moves else ())
            ],
            "guards": [_replay(replay) for replay in report.replays],
            "problems": report.problems,
        }
    )


def explain_json(file: FileUse, window: Window) -> str:
    events = [_event(occurrence) for occurrence in file.occurrences]
    return to_json({"window": _window(window), "files": [_file(file) | {"events": events}]})


def _window(window: Window) -> dict[str, Any]:
    times = {"first": _time(window.first), "last": _time(window.last), "days": window.days}
    return asdict(window) | times


def _file(file: FileUse) -> dict[str, Any]:
    return {
        "path": file.path,
        "kind": file.document.kind,
        "verdict": file.verdict,
        "reads": file.reads,
        "upkeep_reads": file.upkeep_reads,
        "sessions": file.sessions,
        "last_read": _time(file.last_read),
        "loads": file.loads,
        "searches": file.searches,
        "uses": file.uses,
        "bytes": len(file.document.data),
    }


def _filing(report: AuditReport, file: FileUse) -> dict[str, Any] | None:
    filing = report.filings.get(file.document)
    if filing is None:
        return None
    return {key: getattr(filing, key) for key in ("home", "command", "globs")}


def _event(occurrence: Occurrence) -> dict[str, Any]:
    return asdict(occurrence) | {"time": _time(occurrence.moment)}


def _replay(replay: Replay) -> dict[str, Any]:
    return {
        "name": replay.guard,
        "fired": len(replay.refused),
        "judged": replay.judged,
        "sessions": replay.sessions,
        "problems": replay.problems,
        "events": [
            {"time": _time(action.time), "transcript": action.transcript, "line": action.line}
            for action in replay.refused
        ],
    }


def _time(moment: datetime | None) -> str | None:
    return moment.astimezone(UTC).isoformat(timespec="seconds") if moment else None
