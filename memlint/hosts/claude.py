"""Claude Code's limits and name lists, as of 2.1.358. It changes often: none is complete."""

IMPORT_HOPS = 4
INSTRUCTION_BYTES = 4 << 20  # a larger CLAUDE.md is skipped
INDEX_LINE_LENGTH = 200  # what the host asks of a pointer
INDEX_NEARLY_FULL = 0.8  # from this share of the limit, the host starts to remind the model
NOT_IMPORTED = frozenset(".mdc .pdf .png .jpg .jpeg .gif .webp .zip .docx .xlsx".split())

LISTING_ENTRY_LENGTH = 1_536  # `description` and `when_to_use` together
LISTING_FRACTION = 0.01
WINDOW_CHARACTERS = 800_000  # a context window of 200K tokens
KEPT_SKILL_TOKENS = 5_000  # of each skill, after compaction

SESSION_END_SECONDS = 1.5
SESSION_END_MOST_SECONDS = 60

TOOLS = frozenset(
    """
    Agent Artifact AskUserQuestion Bash CronCreate CronDelete CronList Edit EndConversation
    EnterPlanMode EnterWorktree ExitPlanMode ExitWorktree Glob Grep ListAgents ListMcpResourcesTool
    LSP Monitor NotebookEdit PowerShell PushNotification Read ReadMcpResourceTool RemoteTrigger
    ReportFindings ScheduleWakeup SendMessage SendUserFile ShareOnboardingGuide Skill TaskCreate
    TaskGet TaskList TaskOutput TaskStop TaskUpdate TodoWrite ToolSearch WaitForMcpServers WebFetch
    WebSearch Workflow Write
    Task MultiEdit LS BashOutput KillBash KillShell NotebookRead SlashCommand TeamCreate TeamDelete
    """.split()
)

COMMAND_KEYS = frozenset(
    """
    name description license compatibility metadata allowed-tools when_to_use argument-hint
    arguments disable-model-invocation user-invocable disallowed-tools model effort context agent
    background hooks paths shell
    """.split()
)
AGENT_KEYS = frozenset(
    """
    name description tools disallowedTools model permissionMode maxTurns skills mcpServers hooks
    memory background effort isolation color initialPrompt
    """.split()
)
IGNORED_IN_PLUGINS = ("hooks", "mcpServers", "permissionMode")  # of a subagent
TOOL_KEYS = ("allowed-tools", "disallowed-tools", "tools", "disallowedTools")
BOOLEAN_KEYS = ("disable-model-invocation", "user-invocable", "background")
TRUE = ("true", "yes", "on", "1")
FALSE = ("false", "no", "off", "0")
MODELS = ("sonnet", "opus", "haiku", "fable", "inherit")
CHOICES = {
    "effort": ("low", "medium", "high", "xhigh", "max"),
    "context": ("fork",),
    "shell": ("bash", "powershell"),
    "memory": ("user", "project", "local"),
    "isolation": ("worktree",),
    "permissionMode": ("default", "acceptEdits", "auto", "dontAsk", "bypassPermissions", "plan"),
}

# A malformed hook on one of these switches off every hook of its file.
GUARD_EVENTS = ("PreToolUse", "PermissionRequest")
TOOL_EVENTS = (*GUARD_EVENTS, "PostToolUse", "PostToolUseFailure", "PermissionDenied")
UNMATCHED_EVENTS = ("Stop", "UserPromptSubmit")
MATCHED_VALUES = {
    "SessionStart": ("startup", "resume", "clear", "compact", "fork"),
    "SessionEnd": (
        "clear", "resume", "logout", "prompt_input_exit", "bypass_permissions_disabled", "other",
    ),
    "PreCompact": ("manual", "auto"),
    "PostCompact": ("manual", "auto"),
    "InstructionsLoaded": (
        "session_start", "nested_traversal", "path_glob_match", "include", "compact",
    ),
}  # fmt: skip
EVENTS = frozenset(
    """
    UserPromptExpansion SubagentStart SubagentStop PostToolBatch TaskCreated TaskCompleted
    TeammateIdle ConfigChange Elicitation ElicitationResult WorktreeCreate WorktreeRemove Setup
    CwdChanged FileChanged Notification MessageDisplay StopFailure DirectoryAdded
    """.split()
).union(TOOL_EVENTS, UNMATCHED_EVENTS, MATCHED_VALUES)
# Each type of hook, and the field that says what it runs.
HOOK_TYPES = {
    "command": "command",
    "http": "url",
    "mcp_tool": "tool",
    "prompt": "prompt",
    "agent": "prompt",
}
# What a hook's exit status 2 does.
BLOCKING_EFFECTS = {
    "PreToolUse": "denies every tool call that it matches",
    "UserPromptSubmit": "erases every prompt",
    "UserPromptExpansion": "blocks the command",
    "Stop": "keeps the agent from stopping",
    "SubagentStop": "keeps the subagent from stopping",
    "PreCompact": "blocks compaction",
}
