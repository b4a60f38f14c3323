"""Where each platform wants our folders. An idle hook reads this, so it imports little."""

import os
import sys

# The variable that overrides each, and its place under the home on Linux, macOS and Windows.
_PLACES = {
    "config": ("XDG_CONFIG_HOME", ".config", ".config", "AppData/Roaming"),
    "cache": ("XDG_CACHE_HOME", ".cache", "Library/Caches", "AppData/Local/Cache"),
    "state": ("XDG_STATE_HOME", ".local/state", "Library/Application Support", "AppData/Local"),
}


def own_folder(purpose: str, variables: dict[str, str], home: str) -> str:
    variable, linux, macos, windows = _PLACES[purpose]
    default = {"darwin": macos, "win32": windows}.get(sys.platform, linux)
    # A relative value would put our state in whichever repository we run in.
    chosen = variables.get(variable, "")
    return os.path.join(chosen if os.path.isabs(chosen) else os.path.join(home, default), "memlint")
