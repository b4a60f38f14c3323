from memlint import Config, Severity


def off_spec(config: Config) -> Severity:
    """The severity of what Claude Code accepts, and the Agent Skills specification does not."""
    return Severity.ERROR if config.skills.strict_spec else Severity.WARNING
