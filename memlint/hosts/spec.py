"""The limits of the Agent Skills specification, to which other hosts and uploads hold a skill."""

KEYS = frozenset({"name", "description", "license", "compatibility", "metadata", "allowed-tools"})
NAME_LENGTH = 64
DESCRIPTION_LENGTH = 1_024
COMPATIBILITY_LENGTH = 500
BODY_LINES = 500
RESOURCE_FOLDERS = ("references", "scripts", "assets")
