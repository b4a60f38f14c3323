- id: memlint-skills
  name: memlint (skills)
  description: Lint the staged skills, commands, subagents and hooks.
  entry: lint-skills --no-user
  language: python
  require_serial: true
  files: |
    (?x)(
      (^|/)SKILL\.md$
      | (^|/)skills/[^/]+/(?i:skill\.md)$
      | (^|/)\.claude/(?i:skills?|commands?|agents?)/.+\.md$
      | ^(plugins/[^/]+/)?(commands|agents)/.+\.md$
      | (^|/)\.claude/settings(\.local)?\.json$
      | ^(plugins/[^/]+/)?hooks/hooks\.json$
    )
  exclude: &test-data (^|/)(fixtures|__fixtures__|testdata|test-fixtures|test_data|node_modules)/

- id: memlint
  name: memlint
  description: Lint every staged memory file, skills included.
  entry: memlint check --no-user
  language: python
  require_serial: true
  files: |
    (?x)(
      (^|/)(CLAUDE(\.local)?|AGENTS(\.override)?|GEMINI|SKILL)\.md$
      | ^(\.claude/)?(?i:claude(\.local)?\.md)$
      | (^|/)\.cursorrules$
      | ^(?!docs?/)(.+/)?MEMORY\.md$
      | (^|/)skills/[^/]+/(?i:skill\.md)$
      | (^|/)\.claude/(?i:skills?|commands?|agents?|rules?|wiki|memory|agent-memory)/.+\.mdc?$
      | ^(plugins/[^/]+/)?(commands|agents)/.+\.md$
      | (^|/)\.claude/settings(\.local)?\.json$
      | ^(plugins/[^/]+/)?hooks/hooks\.json$
      | (^|/)(\.cursor/rules|\.github/instructions|\.serena/memories|memory-bank)/.+\.mdc?$
      | ^\.github/copilot-instructions\.md$
      | ^((docs/)?(llm-)?wiki/(?!raw/).+|(\.claude/)?wiki|memory/.+)\.md$
      | ^((\.claude|\.mcp|\.aim)/)?memory\.jsonl?$
    )
  exclude: *test-data
