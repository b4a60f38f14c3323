"""What each agent loads, and what it skips. `claude` and `spec` hold limits and name lists."""

from typing import TYPE_CHECKING

from memlint.model.lazy import lazy_exports

if TYPE_CHECKING:
    from memlint.hosts.components import Component as Component
    from memlint.hosts.components import components_on_disk as components_on_disk
    from memlint.hosts.content import estimate_tokens as estimate_tokens
    from memlint.hosts.index import index_fit as index_fit
    from memlint.hosts.index import index_has_room as index_has_room
    from memlint.hosts.scoping import paths_match as paths_match
    from memlint.hosts.scoping import scope_patterns as scope_patterns
    from memlint.hosts.staging import pending_checkpoints as pending_checkpoints
    from memlint.hosts.staging import staging_folder as staging_folder
    from memlint.hosts.startup import Loaded as Loaded
    from memlint.hosts.startup import startup_files as startup_files
    from memlint.hosts.startup import startup_listings as startup_listings
    from memlint.hosts.tiers import empty_stores as empty_stores
else:
    __getattr__ = lazy_exports(
        __name__,
        {
            "components": ["Component", "components_on_disk"],
            "content": ["estimate_tokens"],
            "index": ["index_fit", "index_has_room"],
            "scoping": ["paths_match", "scope_patterns"],
            "staging": ["pending_checkpoints", "staging_folder"],
            "startup": ["Loaded", "startup_files", "startup_listings"],
            "tiers": ["empty_stores"],
        },
    )
