"""No test, word or variable is dropped in silence."""

import json
import shutil

import pytest

from workspaces import Run, add_hook, add_suite, selected

# Root could read anything, but has no such power in a user namespace that does not map it.
WITHOUT_PRIVILEGE = ["unshare", "--user"]


def refusal(project, *arguments, **options):
    result = project.cli("run", "--dry-run", *arguments, **options)
    assert result.code == 2, result.output
    return result.stderr


@pytest.mark.parametrize("encoding, newline", [
    ("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n")])
def test_text_that_a_comment_may_have_cut_is_refused(project, encoding, newline):
    def write(text):
        text = f"# Café 東京 🙂\n{text}\n".replace("\n", newline)
        project.write("tests/a.yaml", text.encode(encoding))

    for text, quoted in {
        "steps:\n- Verify Order #42 shipped": "Verify Order #42 shipped",
        'steps:\n- Verify "Order # 42" appears': 'Verify "Order # 42" appears',
        "steps:\n- step: Click Rita's #1 pick": "Click Rita''s #1 pick",
        "steps:\n- Verify the page\n  says Order #42": "Verify the page says Order #42",
        "steps:\n- Press #": "Press #",
        "name: Bug #7 is mended\nsteps: [Click Go]": "Bug #7 is mended",
        "name: #7 is mended\nsteps: [Click Go]": "#7 is mended",
        "steps:\n- step: Click Go\n  capture:\n    variable: A\n    method: selector\n"
        "    selector: main #total": "main #total",
    }.items():
        write(text)
        assert f"Write '{quoted}'" in refusal(project), text
    write("name: Rita's list # hers\nsteps:\n- Click \"Go\" # a note\n- 'Click #1' #note\n"
          "- Click the 5\" nail ## more\n- Go to /page#part\n#- Click Stop")
    assert selected(project) == ["Rita's list"]
    project.write("phrases.yaml", "Pick it:\n- Click Order #42\n")
    assert "phrases.yaml:2:3" in refusal(project)


def test_every_test_file_is_found_once(project, tmp_path):
    project.write("tests/short.yml", "name: short\nsteps: [Click Go]")
    project.write("suites/s.suite.yml", "tests: [{test: tests/short.yml}]")
    project.write("tests/own/a.yaml", "name: own\nsteps: [Click Go]")
    project.write("../shared/deep/b.yaml", "name: shared\nsteps: [Click Go]")
    for link, target in {"linked": tmp_path / "shared", "again": "own", "own/loop": ".."}.items():
        (project.root / "tests" / link).symlink_to(target)
    assert selected(project) == ["shared", "own", "short"]
    assert selected(project, "--suite") == ["short"]
    project.write("tests/data.yml", "users: [ann]")
    project.configure(workspace={"testMatch": ["tests/**/*.yaml"],
                                 "suiteMatch": ["suites/*.suite.yaml"]})
    assert selected(project) == ["shared", "own", "short"]
    assert selected(project, "--suite") == ["short"]


def test_what_may_hide_tests_is_an_error(project):
    project.test("fine", "Click Go")
    project.write("tests/locked/a.yaml", "steps: [Click Go]").parent.chmod(0)
    (project.root / "tests/gone.yaml").symlink_to("absent.yaml")
    (project.root / "tests/unmounted").symlink_to("../../absent")
    try:
        said = refusal(project, under=WITHOUT_PRIVILEGE)
        for words in ("tests/locked: it cannot be read", "tests/gone.yaml: this link leads nowhere",
                      "tests/unmounted: this link leads nowhere"):
            assert words in said
        assert project.cli("validate", under=WITHOUT_PRIVILEGE).code == 1
        assert project.cli("run", "--dry-run", "tests/fine.yaml", under=WITHOUT_PRIVILEGE).code == 0
        project.configure(workspace={"testPathIgnore": [
            "tests/locked/**", "tests/gone.yaml", "tests/unmounted"]})
        assert project.cli("run", "--dry-run", under=WITHOUT_PRIVILEGE).code == 0
    finally:
        (project.root / "tests/locked").chmod(0o700)


def test_a_skip_that_says_no_is_refused(project):
    for word in "no", "No", "false", "'false'", "off", "0", "never":
        project.write("tests/a.yaml", f"skip: {word}\nsteps: [Click Go]")
        assert "To run it, remove the line" in refusal(project), word
    project.write("tests/a.yaml", "skip: no staging data\nsteps: [Click Go]")
    assert "skipped: no staging data" in project.cli("run", "--dry-run").stdout


def test_every_filter_counts(project):
    project.test("a", "Click Go", tags=["smoke"])
    project.test("b", "Click Go", tags=["checkout"])
    add_suite(project, "flow", {"name": "m", "steps": ["Click Go"], "tags": ["nightly"]})
    assert 'the tag "chekout". Did you mean "checkout"?' in refusal(
        project, "--tag", "smoke,chekout")
    assert selected(project, "tests/a.yaml", "--tag", "smoke,checkout,nightly") == ["a"]
    assert selected(project, "--grep", "^a$", "--grep", "^b$") == ["a", "b"]
    assert selected(project, "tests/a.yaml", "--browser", "chromium", "--browser", "firefox") == [
        "a [chromium]", "a [firefox]"]
    for flag, first, second in ("--shard", "1/2", "2/2"), ("--platform", "ios", "web"):
        assert f"{flag} is given twice" in refusal(project, flag, first, flag, second)


def test_a_copy_does_not_inherit_a_quarantine(project):
    original = project.test("original", "Click Go")
    assert project.cli("quarantine", "add", "original").code == 0
    assert selected(project) == ["original"]
    shutil.copy(original, project.root / "tests/the-copy.yaml")
    for arguments in [], ["tests/the-copy.yaml"]:
        assert "is in quarantine, and is also the ID" in refusal(project, *arguments)


def test_changes_made_at_once_are_all_kept(project):
    names = [f"test {letter}" for letter in "abcdefghijkl"]
    for name in names:
        project.test(name, "Click Go")
    kept = project.write("../kept.jsonl", "")
    (project.root / "quarantine.jsonl").symlink_to(kept)
    started = [project.start("quarantine", "add", name) for name in names]
    assert [process.finish().code for process in started] == [0] * len(names)
    assert sorted(json.loads(line)["name"] for line in kept.read_text().splitlines()) == names


@pytest.mark.parametrize("file", [".env", ".env.secrets.local"])
def test_a_line_of_an_env_file_is_read_or_refused(project, file):
    project.test("a", "Click Go")
    for text, words in {
        'A=1\nB="hidden\nC=3\nD="four"\n': "the quote on line 2 is never closed",
        "A='hidden\nB=2\n": "the quote on line 1 is never closed",
        "A=1\n\nB: hidden\n": "line 3 is not NAME=value",
        "B: http://hidden/?a=1\n": "line 1 is not NAME=value",
        "A=#fff\nB=Order #7\nC=hidden  # staging\n": 'the "#" on line 3 may start a comment',
        "KEY=first\nhidden\n": "line 2 is not NAME=value",
    }.items():
        project.write(file, text)
        said = refusal(project)
        assert f"{file}: {words}" in said and "hidden" not in said


def test_values_of_an_env_file(project):
    project.write(
        ".env", '#\nexport A="one\n two" # more\nB = it\'s\nC="a" and "b"\nD=\' # \'')
    hook = add_hook(project, "show", 'printf "%s|" "$A" "$B" "$C" "$D"; exit 1')
    project.test("a", "Click Go", setup=[hook])
    assert Run(project).hooks("a")[0]["standardOutput"] == 'one\n two|it\'s|a" and "b| # |'
