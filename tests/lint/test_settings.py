"""Selection, severities, per-file ignores, the baseline, and where settings come from."""

import pytest

FAULTY = "---\ntitle: a: b\nlast_validated: 2026-01-10\n---\n[x](gone.md)\n"
THREE = {"invalid-frontmatter", "expired", "broken-link"}


@pytest.fixture
def names(workspace, memlint):
    workspace.write({"wiki/a.md": FAULTY})

    def found(*options):
        findings = memlint("check", "--output-format", "json", *options).json["findings"]
        return {finding["name"] for finding in findings} & THREE

    return found


@pytest.mark.parametrize(
    ("config", "options", "expected"),
    [
        ("", "", THREE),
        ("", "--select DOC", THREE - {"expired"}),
        ("", "--select wik007,broken_link", {"expired", "broken-link"}),
        ("", "--ignore DOC --extend-select DOC004", {"expired", "broken-link"}),
        ("select = ['WIK']", "--extend-select DOC004", {"expired", "broken-link"}),
        ("ignore = ['expired']", "--select WIK", {"expired"}),
        ("[per-file-ignores]\n'wiki/*.md' = ['DOC']", "", {"expired"}),
        ("[per_file_ignores]\n'b.md' = ['ALL']", "", THREE),
        ("exclude = ['a.md']", "", set()),
    ],
)
def test_selection(workspace, names, config, options, expected):
    workspace.write({"memlint.toml": config})
    assert names(*options.split()) == expected


def test_pyproject_lies_over_the_users_file(workspace, names):
    workspace.write({"~/.config/memlint/memlint.toml": "ignore = ['DOC004']\nwiki.ttl-days = 7"})
    assert names() == THREE - {"broken-link"}
    workspace.write({"pyproject.toml": "[tool.memlint.wiki]\nttl-days = 365\n"})
    assert names() == {"invalid-frontmatter"}


@pytest.mark.parametrize(
    ("config", "cause"),
    [
        ("[wiki]\nttl-day = 3", "unknown key `wiki.ttl-day`; did you mean `wiki.ttl-days`?"),
        ("ttl-days = 3", "did you mean `wiki.ttl-days`?"),
        ("[wiki]\nttl-days = 'soon'", "wiki.ttl-days"),
        ("[wiki]\nttl-days = -1", "wiki.ttl-days"),
        ("select = ['brokn-link']", "did you mean `broken-link`?"),
        ("select = [", "memlint.toml"),
        ("[notify]\nurls = ['json://localhost']", "may not name notification targets"),
    ],
)
def test_a_bad_setting_is_named(workspace, memlint, config, cause):
    workspace.write({"memlint.toml": config, "wiki/a.md": "A\n"})
    done = memlint("check")
    assert done.status == 2 and cause in done.err


def test_severity_and_fail_on_set_the_status(workspace, memlint):
    workspace.write({"wiki/a.md": "[x](gone.md)\n"})
    assert memlint("check").status == 0
    assert memlint("check", "--fail-on", "warning").status == 1
    workspace.write({"memlint.toml": "[severity]\nDOC = 'info'\nbroken-link = 'error'\n"})
    assert memlint("check").status == 1
    assert memlint("check", "--fail-on", "never").status == 0


def test_named_paths_alone_are_judged(workspace, memlint):
    workspace.write({"wiki/a.md": FAULTY, "wiki/b.md": "[[a]]\n", "wiki/index.md": "[[b]]\n"})
    found = memlint("check", "wiki/b.md", "--output-format", "json").json
    assert (found["scanned"], found["findings"]) == ({"wiki": 1}, [])


def test_the_auditors_keep_to_their_tiers(workspace, memlint):
    skill = "---\nname: s\ndescription: Use to ship\n---\n"
    workspace.write({"wiki/a.md": "A\n", ".claude/skills/s/SKILL.md": skill})
    for program, scanned in (("lint-memory", {"wiki": 1}), ("lint-skills", {"skill": 1})):
        assert memlint("--output-format", "json", program=program).json["scanned"] == scanned


def test_a_baseline_survives_moved_lines_and_passing_days(workspace, memlint, names):
    assert memlint("check", "--write-baseline").status == 0
    workspace.write({"wiki/a.md": FAULTY.replace("---\n", "---\nx: 1\n", 1)})
    workspace.today = "2026-06-20"
    assert names() == set()
    workspace.write({"wiki/a.md": FAULTY + "\n[x](gone.md)\n"})
    assert names() == {"broken-link"}


def test_a_baseline_never_overwrites_another_file(workspace, memlint):
    workspace.write({"wiki/a.md": FAULTY, "package.json": "{}"})
    done = memlint("check", "--write-baseline", "--baseline", "package.json")
    assert done.status == 2 and "not a memlint baseline" in done.err
    assert workspace.path("package.json").read_text() == "{}"


def test_unsafe_fixes_wait_to_be_asked_for(workspace, memlint):
    workspace.write({"wiki/a.md": "Run\u200b this\n"})
    memlint("check", "--fix")
    assert memlint("check", "--diff", "--unsafe-fixes").status == 1
    assert workspace.path("wiki/a.md").read_text("utf-8") == "Run\u200b this\n"
    workspace.write({"memlint.toml": "extend-safe-fixes = ['hidden-text']"})
    memlint("check", "--fix")
    assert workspace.path("wiki/a.md").read_text("utf-8") == "Run this\n"
