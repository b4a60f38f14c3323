"""Which wiki a graph feeds."""

import os
from pathlib import Path

from memlint.memory.memory import Memory
from memlint.memory.project import is_within
from memlint.memory.store import Store
from memlint.model.kinds import Tier


def stores_of(memory: Memory, scope: str, tier: Tier = Tier.WIKI) -> list[Store]:
    """The one that takes new entries comes first."""
    stores = [
        store
        for store in memory.stores
        if store.tier is tier
        and store.scope == scope
        and (store.configured or os.path.exists(store.root))
    ]
    return sorted(stores, key=lambda store: (not store.configured, store.root.stem != "wiki"))


def store_at(memory: Memory, path: Path) -> Store:
    """The store at a place that the user named. It need not exist yet."""
    tiers = (Tier.WIKI, Tier.VAULT, Tier.AUTO_MEMORY)
    around = [s for s in memory.stores if s.tier in tiers and is_within(path, s.root)]
    exact = next((store for store in around if store.root == path), None)
    files = around[0].files if around else {}
    return exact or Store(Tier.WIKI, path, {p: k for p, k in files.items() if is_within(p, path)})
