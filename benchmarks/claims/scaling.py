"""CPU time of the two rules on generated wikis: cold, warm, and for one named page.

python benchmarks/claims/scaling.py [NOTES...]
"""

import gc
import random
import sys
import tempfile
import time
from itertools import accumulate
from pathlib import Path

from memlint.memory import workers
from memlint.testing import Workspace

PATTERNS = (
    "The {0} {1} timeout is {n} seconds.",
    "Never call the {0} {1} from the {2} worker, because it holds the {3} lock.",
    "The {0} service stores its {1} records in `data/{2}/{3}.json` and keeps them for {n} days.",
    "When the {0} job fails, check the {1} queue before you restart the {2} {3}.",
    "**{0} {1}**: the {2} team reviews each change to the {3} schema.",
)
SENTENCES_A_NOTE = 10
PLANTED = 20


def notes(number: int) -> dict[str, str]:
    """Words follow Zipf's law, as in real prose. The first pages contradict the last."""
    chance = random.Random(1)
    syllables = [c + v for c in "bdfgklmnprtvz" for v in "aiou"]
    words = ["".join(chance.choices(syllables, k=3)) for _ in range(20_000)]
    weights = list(accumulate(1 / (rank + 10) for rank in range(len(words))))

    def sentence() -> str:
        picked = chance.choices(words, cum_weights=weights, k=4)
        return chance.choice(PATTERNS).format(*picked, n=chance.randrange(2, 100))

    pages = [[sentence() for _ in range(SENTENCES_A_NOTE)] for _ in range(number)]
    for at in range(PLANTED):
        for page, value in ((pages[at], 3), (pages[-1 - at], 5)):
            page.append(f"The planted {words[-1 - at]} client retries {value} times.")
    return {
        f"wiki/{at}.md": f"# {chance.choice(words)}\n\n" + "".join(f"- {line}\n" for line in page)
        for at, page in enumerate(pages)
    }


def timed(workspace: Workspace, *paths: str) -> str:
    start = time.process_time()
    findings = workspace.check(*paths, select=["CLM"])
    planted = sum("planted" in finding.message for finding in findings)
    return f"{time.process_time() - start:.2f} s ({planted} planted, {len(findings)} in all)"


def main() -> None:
    workers.MAX_PROCESSES = 1  # so that all the work is on this process's clock
    gc.disable()  # as the command does
    for number in map(int, sys.argv[1:] or (2_000, 20_000)):
        with tempfile.TemporaryDirectory() as folder:
            workspace = Workspace(Path(folder))
            workspace.write(notes(number))
            print(f"{number:,} notes: cold {timed(workspace)}, warm {timed(workspace)}")
            workspace.write({"wiki/new.md": "The upload timeout is 30 seconds.\n"})
            print(
                f"  one new page, named: {timed(workspace, 'wiki/new.md')}; all: {timed(workspace)}"
            )


if __name__ == "__main__":
    main()
