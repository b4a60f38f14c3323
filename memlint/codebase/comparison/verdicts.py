"""Whether the repository confirms a claim, says otherwise, or is silent."""

import re
from collections.abc import Iterable
from functools import cached_property

from memlint.codebase.comparison.places import locate
from memlint.codebase.comparison.stack import Stack
from memlint.codebase.facts.constants import Definition, constant_definitions, same_value
from memlint.codebase.facts.definitions import defined_names
from memlint.codebase.facts.tree import ancestors
from memlint.codebase.manifests.manifest import Proof
from memlint.codebase.reading import vocabulary
from memlint.codebase.reading.sentences import script_words
from memlint.codebase.reading.statement import Claim, Verdict
from memlint.codebase.repository import Repository

_DELEGATES = frozenset("run npm pnpm yarn make just turbo nx sh node".split())


class Judge:
    """Judges a batch of claims, so that the repository is searched once for all of them."""

    def __init__(self, repo: Repository, claims: Iterable[Claim]) -> None:
        self._repo = repo
        self._claims = list(claims)
        self._verdicts: dict[tuple[str, str, str, str], Verdict | None] = {}
        self.stack = Stack(repo)

    def verdict(self, claim: Claim, folder: str = "") -> Verdict | None:
        """`folder` is the note's, from which its paths may start."""
        key = (claim.kind, claim.name, claim.value, folder)
        if key not in self._verdicts:
            self._verdicts[key] = self._judge(claim, folder)
        return self._verdicts[key]

    def _judge(self, claim: Claim, folder: str) -> Verdict | None:
        match claim.kind:
            case "uses":
                return self.stack.verdict(claim.name, claim.value, folder)
            case "script":
                return self._script(claim, folder)
            case "constant":
                return self._constant(claim)
            case "defines":
                return self._definition(claim, folder)
            case "lists":
                return self._listing(claim, folder)

    @cached_property
    def _constants(self) -> dict[str, list[Definition]]:
        names = {claim.name for claim in self._claims if claim.kind == "constant"}
        return constant_definitions(self._repo, names)

    def _constant(self, claim: Claim) -> Verdict | None:
        definitions = self._constants[claim.name]
        results = [d.value and same_value(claim.value, d.value) for d in definitions]
        if not results or None in results or len(set(results)) > 1:
            return None
        return Verdict(bool(results[0]), definitions[0].proof)

    def _script(self, claim: Claim, folder: str) -> Verdict | None:
        runner, _, target = claim.name.partition(" ")
        manifests = self._repo.manifests
        scripts = [
            (manifest, script)
            for manifest in manifests.all
            if manifest.runner == runner
            for script in manifest.scripts
            if script.name == target
        ]
        scripts = [place for place in scripts if folder and place[0].folder == folder] or scripts
        said = script_words(claim)
        for manifest, script in scripts:
            own = set(re.findall(r"[\w:.-]+|$", f"{target} {script.value}".lower()))
            own |= {*re.split(r"[:_-]", target), f"`{script.value.lower()}`"}
            if all(word in own or word.strip("`") in own or word[:-1] in own for word in said):
                return Verdict(True, manifests.proof(manifest, script))
        if scripts and all(_runs_otherwise(claim, said, script.value) for _, script in scripts):
            return Verdict(False, manifests.proof(*scripts[0]))
        return None

    def _definition(self, claim: Claim, folder: str) -> Verdict | None:
        path = locate(self._repo, ancestors(folder), claim.value)
        if path is None or path not in self._repo.tree.files:
            return None
        for number, line in enumerate(self._repo.read_text(path).split("\n"), 1):
            if claim.name in line and claim.name in defined_names(f"\n{line}"):
                return Verdict(True, Proof(path, number, line.strip()))
        return None

    def _listing(self, claim: Claim, folder: str) -> Verdict | None:
        path = f"{claim.value.rstrip('/')}/{claim.name}".lstrip("/")
        path = path.removeprefix(f"{self._repo.project.main.name}/")
        found = locate(self._repo, ancestors(folder), path)
        return Verdict(True, Proof(found, 1, "")) if found and found in self._repo.tree else None


def _runs_otherwise(claim: Claim, said: set[str], command: str) -> bool:
    """The note names one tool, or quotes one program, and the script runs another."""
    programs = set(re.findall(r"[\w-]+", command.lower()))
    named = {word.strip("`").partition(" ")[0] for word in said}
    delegates = programs & _DELEGATES
    if named & (vocabulary.NEGATIONS | vocabulary.ELSEWHERE) or named & programs:
        return False
    if any(named & family and programs & family for family in vocabulary.RIVALS):
        return not delegates - {"run"}
    quoted = re.match(r"\W*(?:runs|executes|calls|is) `[a-z][\w-]*(?: [^`]+)?`\W*$", claim.value)
    return bool(quoted and command and not delegates and "$" not in command and "/" not in command)
