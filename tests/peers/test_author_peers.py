"""Generated tests under real playwright-bdd: on the demo app, on DokuWiki, and on a page that
changes."""

import http.client
import json
import re
import subprocess
import sys

import pytest

import dokuwiki
from authoring import (FEATURES, PANTRY, USER, author, author_json, read, require_sign_in,
                       without_config, write_csv)
from harness import Site
from packages import npm_package, python_packages

HEADER = ("Phase", "Title", "Steps", "Expected Result")
TASKS = [
    ("", "Create a task", 'Click Create task; Type <gen_test_data> into Title; '
     'Set Priority to "Urgent"; Click Save task',
     "<from_test_data> is listed; The number of rows increases by 1"),
    ("", "A title is required", "Click Create task; Click Save task", '"Enter a title." appears'),
    ("", "A finished task leaves Assigned",
     "Click Create task; Fill Title with <gen_test_data> and click Save task", ""),
    ("", "", "Verify task <from_test_data> is listed in the Assigned view", ""),
    ("", "", 'Open task <from_test_data>, then change its status to "Done"',
     "The task is no longer shown in the Assigned view")]
HANDOVER = [
    ("@0-Create (precondition)", "Create", "Click Create task; Type <gen_test_data> into Title; "
     "Set Priority to Urgent; Click Save task", "<from_test_data> is listed"),
    ("@1-Check (workflow-consumer)", "Find", "Open task <from_test_data>",
     "The heading is <from_test_data>; Priority is Urgent; No error is shown")]
WORKBOOK = """import json, sys, openpyxl
book = openpyxl.Workbook()
for row in [["Regression"], [], *json.load(sys.stdin)]:
    book.active.append(row)
book.save(sys.argv[1])"""


@pytest.fixture(autouse=True)
def playwright(project):
    package = npm_package("playwright-bdd", "9.2.1", "@playwright/test@1.66.1")
    without_config(project)
    (project.root / "node_modules").symlink_to(package.parent)
    project.env["ACTION_TIMEOUT"] = "5000"


def write_xlsx(project, name, rows):
    subprocess.run([sys.executable, "-c", WORKBOOK, project.root / name], text=True, check=True,
                   env={"PYTHONPATH": str(python_packages("openpyxl==3.1.5"))},
                   input=json.dumps([HEADER, *rows]))


def npm_test(project):
    """As a user runs them, with nothing of ours in between."""
    done = subprocess.run(["npm", "test"], cwd=project.root, env=project.env, text=True,
                          capture_output=True, timeout=300)
    return done.returncode, done.stdout + done.stderr


def serve_demo(project, *arguments):
    demo = project.start("demo", "--serve", *arguments)
    return demo, demo.wait_for(r"http://[\d.:]+")[0]


def calls_in(output):
    return [int(count) for count in re.findall(r"calls: (\d+) of 5 \(verification", output)]


def test_the_demo_from_a_spreadsheet_to_a_review_plan(project, site):
    demo, own_url = serve_demo(project)
    url, labels = site.url, {}
    site.pages = Relay(own_url, labels)
    write_xlsx(project, "tasks.xlsx", TASKS)
    write_xlsx(project, "handover.xlsx", HANDOVER)
    project.write("e2e-tests/instructions.js", "export default " + json.dumps([
        {"moduleName": f"@{name.title()}", "filePath": f"{name}.xlsx", "pageURL": f"{url}/tasks",
         "autoApprove": True, "runExploredCases": True, "runGeneratedCases": True}
        for name in ("tasks", "handover")]))
    output = author(project, "automate", "--no-prove")
    assert "5 of 5 tests passed" in output and "Execution     9 of 9" in output
    assert "--project=precondition --project=workflow-consumers" in output
    assert 'Given I load predata from "handover"' in read(project, f"{FEATURES}/*/*/@1-*/*.feature")
    code, printed = npm_test(project)
    assert code == 0 and "5 passed" in printed, printed
    assert list(project.run_all().values()) == [None] * 4
    assert calls_in(author(project, "plan")) == [1, 1]

    labels[b">Save task<"] = b">Store task<"
    author(project, "heal", "--module", "Tasks", "--yes", "--format", "yaml")
    assert "Store task" not in read(project, f"{FEATURES}/*/@Tasks/steps.js")
    healed = author_json(project, "heal", "--module", "Tasks", "--yes")
    assert (healed["status"], healed["passed"]) == ("fixes_applied", 6)
    assert "name: 'Store task'" in read(project, f"{FEATURES}/*/@Tasks/steps.js")
    assert 'Click "Store task"' in read(project, "tests/tasks/tasks.yaml")

    demo.finish(15)
    serve_demo(project, "--bug", "--port", own_url.rsplit(":", 1)[1])
    files = {path: path.read_text() for path in project.root.glob(f"{FEATURES}/*/@Tasks/*")}
    result = author_json(project, "heal", "--module", "Tasks", "--yes", code=1)
    assert (result["status"], result["fixesApplied"]) == ("needs_review", 0)
    assert [(each["format"], each["test"][:3], each["category"])
            for each in result["failures"]] == [
        ("bdd", "TC3", "assertion"), ("yaml", "TC3", "assertion")]
    assert files == {path: path.read_text() for path in files}
    assert "steps.js:" in read(project, "e2e-tests/reports/review-plan-tasks-*.md")


def test_dokuwiki_with_a_sign_in_a_workflow_and_a_renamed_button(project):
    with dokuwiki.serve({"notes": "Old notes"}) as url, Site() as front:
        labels = {}
        front.pages = Relay(url, labels)
        project.write("e2e-tests/.env.testing",
                      f"BASE_URL={front.url}\nOAUTH_SIGNIN_PATH=/doku.php?do=login\n"
                      f"TEST_USER_EMAIL={dokuwiki.USER}\nTEST_USER_PASSWORD={dokuwiki.PASSWORD}\n")
        write_xlsx(project, "wiki.xlsx", [
            ("Write", "Edit the notes", "Click Edit this page; Type <gen_test_data:comment> into "
             "the text area; Type Tidied into Edit summary; Click Save",
             "<from_test_data> appears"),
            ("Read", "See the change",
             "Click Old revisions; Verify Tidied appears; Click Show page",
             "<from_test_data> appears; The URL contains notes")])
        page = f"{front.url}/doku.php?id=notes"
        assert "4 of 4 tests passed" in author(
            project, "automate", "wiki.xlsx", "--url", page, "-y", "--no-prove")
        assert calls_in(author(project, "plan", "wiki.xlsx", "--url", page, "-y")) == [1]

        labels[b">Save</button>"] = b">Publish</button>"
        assert author_json(project, "heal", "--yes")["status"] == "fixes_applied"
        assert "name: 'Publish'" in read(project, f"{FEATURES}/*/*/@0-Write/steps.js")
        code, printed = npm_test(project)
        assert code == 0 and dokuwiki.PASSWORD not in printed, printed


class Relay:
    """Pages that come from another server, with some of their words changed."""

    def __init__(self, url, changes):
        self.host, self.changes = url.split("/")[2], changes

    def get(self, *_):
        return self.fetch

    def fetch(self, request):
        connection = http.client.HTTPConnection(self.host, timeout=60)
        connection.request(request.command, request.path, request.body, {
            name: value for name, value in request.headers.items() if name != "Accept-Encoding"})
        reply = connection.getresponse()
        body = reply.read()
        for old, new in self.changes.items():
            body = body.replace(old, new)
        headers = {name: value for name, value in reply.getheaders()
                   if name in ("Content-Type", "Content-type", "Location")}
        return reply.status, headers | {"Set-Cookie": "\r\nSet-Cookie: ".join(
            reply.headers.get_all("Set-Cookie", ["relay=1"]))}, body


def test_awkward_text_stays_text_and_false_twins_fail(project, site):
    require_sign_in(site)
    project.write("e2e-tests/.env.testing", USER)
    odd = r"a|b \ ${x} `y` it's (1/2) {z} */ $& 日本"
    write_csv(
        project, "pantry.csv",
        (f"Odd {odd}", f'Type "{odd}" into Item; Type "{odd}" into Note; Click Add',
         f'"{odd}" is listed; Item is "{odd}"; Shelf is Top; The table has 3 rows'),
        ("Remove", "Click Remove next to Tea; Accept the dialog",
         "Tea is not listed; the row for Rice shows Top; the Shelf of Rice is Top"),
        ("States", "Type 12 into Quantity; Press Enter",
         "Quantity is invalid; Quantity is more than 9; Item is empty; Add is enabled"),
        ("Beyond a script", "Click Clear", "There are no console errors"),
        ("(serial): First", "Type Oats into Item; Click Add", "Saved appears"),
        ("(serial): Second", "Click Clear", "Oats is listed; The title is Pantry"))
    output = author(project, "automate", "pantry.csv", "--url", site.url, "--yes", "--no-prove")
    assert "TC4 has no Gherkin" in output and "11 of 11 tests passed" in output
    assert "--project=setup --project=serial-execution" in output

    site.pages["/"] = PANTRY.replace("items.splice(at, 1);", "").replace("max=9", "").replace(
        '"Saved"', '"Not saved"').replace("items.push(", "items.push(['Extra', ''], ")
    result = author_json(project, "validate", "--format", "bdd", code=1)
    assert [(each["test"][:3], each["category"]) for each in result["failures"]] == [
        (f"TC{number}", "assertion") for number in (1, 2, 3, 5, 6)]


def test_hand_written_steps_are_healed_from_the_source(project, site):
    site.pages["/"] = PANTRY
    author(project, "automate", site.url, "--text", "Verify Rice is listed", "-y", "--no-run")
    project.write(f"{FEATURES}/@Modules/@Own/own.feature", """@own
Feature: Own
  Scenario: Note
    Given I navigate to the "home" page
    When I leave a note
    Then I should see the heading "Pantry"
    And the element with test ID "note-field" should be visible
""")
    steps = project.write(f"{FEATURES}/@Modules/@Own/steps.js", """
import { When } from '../../../../playwright/fixtures.js';
When('I leave a note', ({ page }) => page.getByTestId('note').fill('Hi'));
""")
    site.pages["/"] = PANTRY.replace("data-testid=note", "data-testid=note-field")
    project.write("src/form.vue", '<input data-testid="note-field"><a data-testid="home-link">')
    assert "src/form.vue has note-field" in author(project, "heal", "--module", "own")
    assert "getByTestId('note-field')" in steps.read_text()
