"""What each agent loads, and what it skips. `claude` and `spec` hold limits and name lists."""

from typing import TYPE_CHECKING

from memlint.model.lazy import lazy_exports

if TYPE_CHECKING:
    from memlint.hosts.codex import CODEX_NAMES as CODEX_NAMES
    from memlint.hosts.codex import codex_budget as codex_budget
    from memlint.hosts.codex import codex_files as codex_files
    from memlint.hosts.components import Component as Component
    from memlint.hosts.components import components_on_disk as components_on_disk
    from memlint.hosts.content import estimate_tokens as estimate_tokens
    from memlint.hosts.definitions import DEFINED_KINDS as DEFINED_KINDS
    from memlint.hosts.definitions import definition as definition
    from memlint.hosts.definitions import names_in as names_in
    from memlint.hosts.hooks import Hook as Hook
    from memlint.hosts.hooks import checked_hooks as checked_hooks
    from memlint.hosts.hooks import declared_hooks as declared_hooks
    from memlint.hosts.hooks import hook_files as hook_files
    from memlint.hosts.importing import Imported as Imported
    from memlint.hosts.importing import follow_imports as follow_imports
    from memlint.hosts.importing import passed_over as passed_over
    from memlint.hosts.index import index_fit as index_fit
    from memlint.hosts.index import index_has_room as index_has_room
    from memlint.hosts.likeness import alike_pairs as alike_pairs
    from memlint.hosts.likeness import word_set as word_set
    from memlint.hosts.listing import listing_budget as listing_budget
    from memlint.hosts.listing import listing_entries as listing_entries
    from memlint.hosts.matchers import exact_names as exact_names
    from memlint.hosts.matchers import matches as matches
    from memlint.hosts.matchers import regex_fault as regex_fault
    from memlint.hosts.origins import Origin as Origin
    from memlint.hosts.origins import found_origins as found_origins
    from memlint.hosts.origins import store_origins as store_origins
    from memlint.hosts.placement import SESSION_SCOPES as SESSION_SCOPES
    from memlint.hosts.placement import Placement as Placement
    from memlint.hosts.placement import is_agent_name as is_agent_name
    from memlint.hosts.placement import launch_folder as launch_folder
    from memlint.hosts.placement import placements as placements
    from memlint.hosts.placement import plugin_declares as plugin_declares
    from memlint.hosts.placement import shadowed as shadowed
    from memlint.hosts.pointers import DeadPointer as DeadPointer
    from memlint.hosts.pointers import Survey as Survey
    from memlint.hosts.pointers import live_notes as live_notes
    from memlint.hosts.pointers import mentioned_names as mentioned_names
    from memlint.hosts.pointers import surveys as surveys
    from memlint.hosts.resources import unreached_files as unreached_files
    from memlint.hosts.scoping import Pattern as Pattern
    from memlint.hosts.scoping import path_pattern as path_pattern
    from memlint.hosts.scoping import paths_match as paths_match
    from memlint.hosts.scoping import project_paths as project_paths
    from memlint.hosts.scoping import rule_host as rule_host
    from memlint.hosts.scoping import scope_patterns as scope_patterns
    from memlint.hosts.scripts import Script as Script
    from memlint.hosts.scripts import hook_code as hook_code
    from memlint.hosts.scripts import hook_commands as hook_commands
    from memlint.hosts.scripts import hook_home as hook_home
    from memlint.hosts.scripts import hook_scripts as hook_scripts
    from memlint.hosts.scripts import hook_variables as hook_variables
    from memlint.hosts.settings import auto_memory_enabled as auto_memory_enabled
    from memlint.hosts.settings import has_relative_memory_folder as has_relative_memory_folder
    from memlint.hosts.settings import host_variable as host_variable
    from memlint.hosts.settings import session_memory_folder as session_memory_folder
    from memlint.hosts.staging import pending_checkpoints as pending_checkpoints
    from memlint.hosts.staging import staging_folder as staging_folder
    from memlint.hosts.startup import Loaded as Loaded
    from memlint.hosts.startup import is_read_whole as is_read_whole
    from memlint.hosts.startup import startup_files as startup_files
    from memlint.hosts.startup import startup_listings as startup_listings
    from memlint.hosts.tiers import empty_stores as empty_stores
    from memlint.hosts.tiers import misrouted_server as misrouted_server
    from memlint.hosts.wiki_pointer import is_pointed_to as is_pointed_to
else:
    __getattr__ = lazy_exports(
        __name__,
        {
            "codex": ["CODEX_NAMES", "codex_budget", "codex_files"],
            "components": ["Component", "components_on_disk"],
            "content": ["estimate_tokens"],
            "definitions": ["DEFINED_KINDS", "definition", "names_in"],
            "hooks": ["Hook", "checked_hooks", "declared_hooks", "hook_files"],
            "importing": ["Imported", "follow_imports", "passed_over"],
            "index": ["index_fit", "index_has_room"],
            "likeness": ["alike_pairs", "word_set"],
            "listing": ["listing_budget", "listing_entries"],
            "matchers": ["exact_names", "matches", "regex_fault"],
            "origins": ["Origin", "found_origins", "store_origins"],
            "placement": [
                "Placement",
                "SESSION_SCOPES",
                "is_agent_name",
                "launch_folder",
                "placements",
                "plugin_declares",
                "shadowed",
            ],
            "pointers": ["DeadPointer", "Survey", "live_notes", "mentioned_names", "surveys"],
            "resources": ["unreached_files"],
            "scoping": [
                "Pattern",
                "path_pattern",
                "paths_match",
                "project_paths",
                "rule_host",
                "scope_patterns",
            ],
            "scripts": [
                "Script",
                "hook_code",
                "hook_commands",
                "hook_home",
                "hook_scripts",
                "hook_variables",
            ],
            "settings": [
                "auto_memory_enabled",
                "has_relative_memory_folder",
                "host_variable",
                "session_memory_folder",
            ],
            "staging": ["pending_checkpoints", "staging_folder"],
            "startup": ["Loaded", "is_read_whole", "startup_files", "startup_listings"],
            "tiers": ["empty_stores", "misrouted_server"],
            "wiki_pointer": ["is_pointed_to"],
        },
    )
