"""Looks for work that grows faster than a line does, in every kind of file and with every rule.

python -m benchmarks.long_lines
"""

import gc
import json
import sys
import time

from benchmarks.timing import scratch

PIECES = [
    *"a A 1 . - _ * ` ' \" ( [ < { / \\ : @ # | = $ ~ & ! > , ; 語".split(),
    *"a/ a. a- a_ a: 1. 1, 1- ../ [[ ](  [a]( <!-- ** `a` @a ${ :// sk- eyJ aA".split(),
    *[" ", "\t", "a ", "1 ", "- ", "a: ", ". ", "not ", "and ", "use ", "make ", "until ", "`a` "],
    *["token=", "password: ", "Evidence: ", "`src/a.py` ", "A b. ", "a.service ", "\n", "\n- a"],
]
SHORT, LONG = 4_000, 40_000
SUSPECT = 25  # ten times the text should cost ten times as much


def seconds(line: str) -> float:
    header = f"---\nname: a\ndescription: {line}\nevidence: {line}\npaths: {line}\n---\n"
    body = f"# {line}\n\nThe limit {line} is 3\n\n`{line}`\n\n```sh\n{line}\n```\n\n{line}x\n"
    entity = {"type": "entity", "name": "a", "entityType": "a", "observations": [line, f"{line}x"]}
    hook = {"matcher": line, "hooks": [{"type": "command", "command": line}]}
    pages = ["wiki/a.md", "CLAUDE.md", ".claude/skills/a/SKILL.md", ".claude/rules/a.md"]
    with scratch() as workspace:
        workspace.commit({"Makefile": "a:\n", "src/a.py": "A = 1\n"})
        workspace.write(dict.fromkeys([*pages, "~memory/MEMORY.md"], header + body))
        workspace.write({"wiki/b.md": body, "memory.jsonl": json.dumps(entity)})
        workspace.write({".claude/settings.json": json.dumps({"hooks": {"PreToolUse": [hook]}})})
        start = time.process_time()
        workspace.check(use_cache=False)
        return time.process_time() - start


if __name__ == "__main__":
    from memlint.memory import workers

    workers.MAX_PROCESSES = 1  # so that all the work is on this process's clock
    gc.disable()
    suspects = 0
    for piece in sys.argv[1:] or PIECES:
        short, long = (seconds(piece * (size // len(piece))) for size in (SHORT, LONG))
        if long > SUSPECT * short:
            suspects += 1
            print(f"{piece!r}: {short:.2f} s, then {long:.2f} s", flush=True)
    print(
        f"{suspects} of {len(sys.argv[1:] or PIECES)} repeated pieces cost more than their length"
    )
