import json
import random
import string

import pytest

# Built here, so that no scanner takes this file for a leak.
RANDOM = "".join(random.Random(1).choices(string.ascii_letters + string.digits, k=36))
SECRETS = [
    f"ghp_{RANDOM}",
    f"sk-ant-api03-{RANDOM}",
    f"postgres://app:{RANDOM}@db.acme.net/app",
    f"password: {RANDOM}",
    f"Authorization: Bearer {RANDOM}",
    f"-----BEGIN RSA PRIVATE KEY-----\n{RANDOM}{RANDOM}\n-----END RSA PRIVATE KEY-----",
]


def test_text_shows_the_line_and_marks_the_place(workspace, memlint):
    workspace.write({"wiki/a.md": "# A\n\n語 see [x](gone.md) now\n"})
    assert memlint("check", "--select", "DOC").out.splitlines()[:3] == [
        "wiki/a.md:3:7: warning DOC004 broken-link: `gone.md` does not exist; "
        "correct the link or remove it",
        "    3 | 語 see [x](gone.md) now",
        "      |        ^^^^^^^^^^^^",
    ]


def test_json_has_the_promised_keys(workspace, memlint):
    workspace.write({"wiki/a.md": "---\ntitle: a: b\n---\n"})
    done = memlint("check", "--select", "DOC", "--output-format", "json")
    (finding,) = done.json["findings"]
    assert done.status == 1 and done.json["scanned"] == {"wiki": 1}
    expected = {"code": "DOC002", "name": "invalid-frontmatter", "severity": "error"}
    expected |= {"path": str(workspace.path("wiki/a.md")), "line": 2, "column": 8, "related": []}
    assert finding.items() >= expected.items() and finding["fix"]["safe"]


def test_a_diff_can_be_json(workspace, memlint):
    workspace.write({"wiki/a.md": "---\ntitle: a: b\n---\n"})
    done = memlint("check", "--diff", "--output-format", "json")
    assert not done.json["applied"]
    assert [action["path"] for action in done.json["actions"]] == [str(workspace.path("wiki/a.md"))]


def test_a_report_never_replaces_a_note(workspace, memlint):
    workspace.write({"wiki/a.md": "A\n"})
    done = memlint("check", "--output-file", "wiki/a.md")
    assert done.status == 2 and "it is a memory file" in done.err
    assert workspace.path("wiki/a.md").read_text() == "A\n"


def test_a_report_follows_no_link_out_of_the_repository(workspace, memlint, tmp_path):
    workspace.commit({"wiki/a.md": "A\n"})
    outside = tmp_path / "outside.txt"
    workspace.path("out.sarif").symlink_to(outside)
    done = memlint("check", "--output-file", "out.sarif")
    assert done.status == 2 and "outside the project" in done.err and not outside.exists()


def test_sarif_is_relative_and_encoded(workspace, memlint):
    workspace.write({"wiki/a b.md": "[x](gone.md)\n"})
    memlint("check", "--select", "DOC", "--output-format", "sarif", "--output-file", "out.sarif")
    (run,) = json.loads(workspace.path("out.sarif").read_text())["runs"]
    (result,) = run["results"]
    assert result["locations"][0]["physicalLocation"] == {
        "artifactLocation": {"uri": "wiki/a%20b.md"},
        "region": {"startLine": 1, "startColumn": 1, "endLine": 1, "endColumn": 13},
    }
    assert result["ruleId"] in {rule["id"] for rule in run["tool"]["driver"]["rules"]}


def test_a_note_cannot_forge_an_annotation(workspace, memlint):
    workspace.write({"wiki/a,b.md": "[x](a%0A::error::b%25.md)\n"})
    lines = memlint("check", "--select", "DOC", "--output-format", "github").out.splitlines()
    (command,) = (line for line in lines if line.lstrip().startswith("::"))
    assert "file=wiki/a%2Cb.md," in command and "a%0A::error::b%25.md" in command


@pytest.mark.parametrize("output", ["text", "concise", "github"])
def test_a_note_cannot_drive_the_terminal(workspace, memlint, output):
    workspace.write({"wiki/a.md": "\x1b]0;title\x07 [x](%1B[2Jgone.md) \u202e\n"})
    printed = memlint("check", "--output-format", output).out
    assert "broken-link" in printed and not set(printed) & set("\x1b\x07\u202e")


@pytest.mark.parametrize("secret", SECRETS)
def test_no_output_prints_a_secret(workspace, memlint, secret):
    line = secret.replace("\n", " ")
    workspace.write({"wiki/a.md": f"---\ntitle: a: {line}\n---\n[x](gone.md) {secret}\n"})
    assert "DOC005" in memlint("check").out
    formats = [("check", "--output-format", f) for f in ("text", "json", "sarif", "github")]
    for arguments in [*formats, ("check", "--diff"), ("check", "--fix"), ("log",)]:
        done = memlint(*arguments)
        assert RANDOM[8:24] not in done.out + done.err
    run = memlint("log", "--output-format", "json").json["runs"][0]["run"]
    assert RANDOM[8:24] not in memlint("log", run).out


@pytest.mark.parametrize(
    "text",
    [
        "sk-" + "x" * 40,
        "ghp_" + "YOUR_TOKEN_HERE",
        "postgres://user:password@localhost/app",
        "token: ${{ secrets.GITHUB_TOKEN }}",
        "api_key = os.environ['KEY']",
        "task-management-and-planning-for-large-teams",
        "The secret is consistency",
    ],
)
def test_placeholders_and_prose_are_no_secrets(workspace, text):
    workspace.write({"wiki/a.md": text})
    assert workspace.check(select=["secret"]) == []


def skills(workspace, names, header):
    workspace.write({f".claude/skills/{name}/SKILL.md": f"---\n{header}\n---\n" for name in names})


def test_text_folds_many_fixable_findings_of_one_cause(workspace, memlint):
    skills(workspace, "abcdef", "name: Other\ndescription: Ship a build")
    out = memlint("check").out
    assert out.count("warning SKL001") == 1 and "`--select skill-name` lists them all" in out
    assert memlint("check", "--select", "skill-name").out.count("warning SKL001") == 6
    assert "Fixed 6 findings" in memlint("check", "--fix", "--unsafe-fixes").out


def test_a_new_finding_is_not_folded_into_the_baseline(workspace, memlint):
    skills(workspace, "abcdef", "license: MIT")
    select = ("--select", "skill-description")
    assert memlint("check", *select).out.count("SKL002") == 6
    memlint("check", "--write-baseline")
    skills(workspace, "g", "license: MIT")
    report = memlint("check", *select, "--output-format", "json").json
    assert [f["path"] for f in report["findings"]] == [
        str(workspace.path(".claude/skills/g/SKILL.md"))
    ]
    assert report["baselined"] == 6


def test_naming_only_excluded_paths_is_no_failure(workspace, memlint):
    workspace.write({"memlint.toml": 'exclude = ["old", "*.draft.md"]', "empty/a.txt": ""})
    workspace.write({"wiki/old/a.md": "A\n", "wiki/new/b.draft.md": "B\n"})
    done = memlint("check", "wiki/old/a.md", "wiki/new")
    assert done.status == 0 and "`exclude` in the settings covers every path" in done.out
    assert memlint("check").status == memlint("check", "wiki/old", "empty").status == 2


@pytest.mark.parametrize("part", [["wiki/b.md"], ["--select", "DOC002"]])
def test_a_baseline_of_a_part_keeps_the_rest(workspace, memlint, part):
    workspace.write({"wiki/a.md": "[x](gone.md)\n"})
    memlint("check", "--write-baseline")
    workspace.write({"wiki/b.md": "---\ntitle: a: b\n---\n"})
    memlint("check", "--write-baseline", *part)
    assert "Found nothing (2 more" in memlint("check", "--select", "DOC").out
    workspace.write({"wiki/a.md": "Mended.\n"})
    memlint("check", "--write-baseline")
    assert "broken-link" not in workspace.path(".memlint-baseline.json").read_text()


def test_an_empty_selection_does_not_pass_everything(workspace, memlint):
    workspace.write({"wiki/a.md": "---\ntitle: a: b\n---\n"})
    assert memlint("check", "--select", "").status == 1
