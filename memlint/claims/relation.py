"""How two statements relate."""

from typing import Literal

import msgspec


class Slot(msgspec.Struct, frozen=True):
    """The place where two statements disagree, with what each has there."""

    kind: str
    a: str
    b: str

    def __str__(self) -> str:
        return f"{self.a} vs {self.b}"


class Relation(msgspec.Struct, frozen=True):
    kind: Literal["duplicate", "refines", "conflict", "compatible"]
    """`refines` says that the later statement holds all of the earlier one, and more."""
    slot: Slot | None = None
    proof: bool = False
    """Whether the earlier statement can go, with nothing that is still true lost."""
    fuller: Literal["a", "b"] | None = None
    """The side that holds all of the other and more. If that is `a`, the kind is `compatible`."""
