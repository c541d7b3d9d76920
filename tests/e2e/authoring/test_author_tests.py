"""`author` from a page and its cases to tests, without Playwright. tests/peers runs the Gherkin."""

import json
import os
import pty
import re
import subprocess

import pytest

from authoring import (FEATURES, PANTRY, PLANNER_MEMORY, SEED, USER, author, author_json, read,
                       require_sign_in, without_config, write_csv)
from harness import BINARY
from scripted_model import done, say

ADD = ("Add an item", "Type <gen_test_data> into Item; Set Shelf to Bottom; Click Add",
       "<from_test_data> is listed; The number of rows increases by 1")
REMOVE = ("Remove one", "Click Remove next to Tea and accept the dialog", "Tea is not listed")
PLAN, STEPS = "e2e-tests/plans/*-plan.md", f"{FEATURES}/@Modules/@Pantry/steps.js"


@pytest.fixture(autouse=True)
def pantry(site):
    site.pages["/"] = PANTRY


def test_probe_needs_no_workspace_and_writes_nothing(project, site):
    site.pages["/"] += "<img src=/gone.png><script>console.error('Out of tea')</script>"
    output = author(without_config(project), "probe", site.url)
    assert "Title: Pantry" in output and '- textbox "Item"' in output
    assert "console: Out of tea" in output and "/gone.png: HTTP 404" in output
    assert not list(project.root.iterdir())


def test_a_plan_waits_for_approval_and_generation_spares_edits(project, site):
    write_csv(project, "pantry.csv", ADD, REMOVE, ("Unwanted", "Click Clear", "Item is empty"))
    author(project, "process", "pantry.csv")
    output = author(project, "plan", "--url", site.url, code=3)
    assert "Browser calls: 4 of 20" in output and "author generate --yes" in output
    assert "waits for approval" in author(project, "generate", code=3)
    assert "filter({ has: page.getByText('Tea', { exact: true }) }).getByRole('button'" in read(
        project, SEED)

    [plan] = project.root.glob(PLAN)
    text = plan.read_text()
    plan.write_text(text.replace("Click Clear", "Click Empty"))
    assert "TC3 has steps that were never performed" in author(project, "generate", "-y", code=2)
    plan.write_text(
        re.sub(r"(?s)### TC3.*?\n## ", "## ", text).replace(
            "### TC2", "## Test Case 2"))
    author(project, "generate", "--yes", "--no-prove")
    feature = read(project, f"{FEATURES}/@Modules/@Pantry/pantry.feature")
    assert "| Item       | <gen_test_data> | SharedGenerated |\n" in feature
    assert "TC2" in feature and "Unwanted" not in feature
    assert project.run_all() == {"TC1: Add an item": None, "TC2: Remove one": None}

    edited = project.write(STEPS, read(project, STEPS) + "// Mine\n")
    plan.write_text(text)
    assert "add --force" in author(project, "generate", "--yes", "--no-prove", code=2)
    assert "Unwanted" not in read(project, "tests/*/*.yaml") and "Mine" in edited.read_text()
    (project.root / SEED).write_text("")
    assert "seed spec has no locator" in author(project, "generate", "--force", code=2)
    assert "Browser calls: 1 of 5 (verification mode)" in author(project, "plan", "--yes")
    author(project, "generate", "--force", "--no-prove")
    assert "Mine" not in edited.read_text()


def test_a_script_compares_as_its_sentence_does(project, site):
    write_csv(project, "pantry.csv", (
        "Compare", "Type 5 into Quantity; Type Oatmeal into Note",
        'Quantity is more than 4; Note starts with "Oat"; Note does not contain "Rice"; '
        "The table has at least 1 row"))
    author(project, "plan", "pantry.csv", "--url", site.url, "--yes")
    author(project, "generate", "--no-prove")
    steps = read(project, STEPS)
    for check in [".toBeGreaterThan(amountOf('4'))", ".toHaveValue(starting(text1))",
                  ".not.toHaveValue(mention(text1))", ".toBeGreaterThanOrEqual(Number('1'))"]:
        assert check in steps


def test_what_the_budget_leaves_is_listed_and_planned_next_time(project, site):
    project.write(".claude/agents/playwright-test-planner.md", "---\nmaxBrowserCalls: 3\n---\n")
    write_csv(project, "pantry.csv", ("Wrong", "Click Clear", '"Cleared" appears'), ADD, REMOVE,
              ("Aimless", "Click Add", ""), ("Unknown", "Click Add", "<from_test_data> is listed"))
    output = author(project, "plan", "pantry.csv", "--url", site.url, code=1)
    assert re.findall(r"(\w+) +TC\d", output) == [
        "failed", "validated", "unexplored", "failed", "failed"]
    assert "checks nothing" in output and "no value to read" in output
    assert "## Not Explored\n\n- TC3: Remove one" in read(project, PLAN)
    card = author_json(project, "score")
    assert [part["points"] for part in card["parts"]] == [40, 30]
    assert card["deductions"] == {"score": 14, "band": "Poor", "items": [
        {"reason": "Cases with no test: 4 of 5", "points": 56}]} and card["score"] == 14

    write_csv(project, "pantry.csv", ADD, REMOVE)
    site.pages["/"] = PANTRY.replace("<label>Item", "<label>Name")
    output = author(project, "plan", "pantry.csv", "--yes")
    assert "Browser calls: 3 of 5" in output and "1 stale" in output
    assert "{ name: 'Name', exact: true }" in read(project, SEED)
    (project.root / PLANNER_MEMORY).unlink()
    assert "3 of 3" in author(project, "plan", code=3)


def test_a_case_that_signs_out_has_a_session_of_its_own(project, site):
    require_sign_in(site)
    site.pages["/"] = lambda request, page=site.pages["/"]: page(request) + "<a href=/>Sign out</a>"
    project.write("e2e-tests/.env.testing", USER)
    write_csv(project, "pantry.csv", ("Look", "", "Click Clear", "Tea is listed"),
              ("Leave", "", "Click Sign out", "Tea is listed"),
              ("Stranger", "The user is logged out", "Reload the page", '"Members only" appears'),
              header=("Title", "Precondition", "Steps", "Expected Result"))
    author(project, "automate", "pantry.csv", "--url", site.url, "-y", "--no-run")
    assert [("authState" in test, "PASSWORD" in test)
            for test in read(project, "tests/*/*.yaml").split("---")] == [
        (True, True), (True, False), (False, True), (False, False)]
    assert not list(project.root.glob("e2e-tests/plans/*")) and "TC1" not in read(project, SEED)


@pytest.mark.parametrize("settings, page", [
    ("OAUTH_STORAGE_KEY=user\nTEST_USER_NAME=Kim",
     "<body><script>document.body.append(JSON.parse(localStorage.user ?? '{}').name)</script>"),
    ("OAUTH_BUTTON_TEST_ID=sso", """<body><script>document.body.innerHTML = localStorage.user ??
     `<button data-testid=sso onclick="localStorage.user = 'Kim'; location.reload()">Go</button>`
     </script>""")], ids=["storage", "button"])
def test_oauth_strategies(project, site, settings, page):
    site.pages["/"] = page
    project.write("e2e-tests/.env.testing", f"AUTH_STRATEGY=oauth\n{settings}")
    assert "2 of 2 tests passed" in author(
        project, "automate", site.url, "--text", "Verify Kim appears", "-y", "--format", "yaml",
        "--no-prove")


def test_heal_rewords_a_renamed_button_but_never_an_expectation(project, site):
    write_csv(project, "pantry.csv",
              ("Add", "Type Oats into Item and click Add", '"Saved" appears'))
    author(project, "automate", "pantry.csv", "--url", site.url, "--yes", "--no-run")
    yaml = ["--format", "yaml"]
    site.pages["/"] = PANTRY.replace(">Add<", ">Discard<")
    assert author_json(project, "validate", *yaml, code=1)["status"] == "needs_healing"
    assert author_json(project, "heal", *yaml, "--yes", code=1)["userEscalations"] == 1

    generated = read(project, "tests/*/*.yaml"), read(project, STEPS)
    site.pages["/"] = PANTRY.replace("<button>Add<", "<button type=reset>Anew<")
    assert author_json(project, "heal", *yaml, "--yes", code=1)["fixesApplied"] == 0
    assert (read(project, "tests/*/*.yaml"), read(project, STEPS)) == generated

    site.pages["/"] = PANTRY.replace(">Add<", ">Store<")
    [file] = project.root.glob("tests/*/*.yaml")
    file.write_text(generated[0] + "  - Verify Cheese appears\n")
    assert "undone  the repair of TC1" in author(project, "heal", *yaml, "--yes", code=1)
    assert file.read_text() == generated[0] + "  - Verify Cheese appears\n"
    file.write_text(generated[0])

    assert '→ Type Oats into Item and click "Store"' in author(project, "heal", *yaml, code=1)
    assert file.read_text() == generated[0]
    assert author_json(project, "heal", *yaml, "--yes")["status"] == "fixes_applied"
    assert 'click "Store"' in file.read_text() and read(project, STEPS) == generated[1]
    assert 'The button "Add" is gone' in read(project, ".claude/agent-memory/*healer/MEMORY.md")
    assert author_json(project, "score")["score"] == 100

    before = read(project, "tests/*/*.yaml") + read(project, STEPS)
    site.pages["/"] = site.pages["/"].replace('"Saved"', '"Stored"')
    for review in project.root.glob("e2e-tests/reports/review-plan-*"):
        review.unlink()
    assert "needs_review" in author(project, "heal", *yaml, "--yes", code=1)
    assert read(project, "tests/*/*.yaml") + read(project, STEPS) == before
    assert "**Category:** assertion" in read(project, "e2e-tests/reports/review-plan-pantry-*.md")


def test_approval_at_a_terminal_and_a_rename_that_takes_a_model(project, site, model):
    site.pages["/"] = PANTRY
    write_csv(project, "pantry.csv", ("Add", "Type Oats into Item; Click Add", '"Saved" appears'))
    keyboard, terminal = pty.openpty()
    os.write(keyboard, b"v\na\n")
    asked = subprocess.run(
        [BINARY, "author", "automate", "pantry.csv", "--url", site.url, "--format", "yaml",
         "--no-run"], cwd=project.root, env=project.env, stdin=terminal, capture_output=True,
        text=True, timeout=120)
    os.close(keyboard)
    os.close(terminal)
    assert asked.returncode == 0 and asked.stdout.count("[a]ccept") == 2, asked

    site.pages["/"] = PANTRY.replace(
        "<button>Add</button>", "<button type=button>Print</button> <button>Keep</button>")
    model.on("Click Add", say("impossible"))
    model.on("ready", lambda _: {"name": "Keep"})
    output = author(project, "heal", "--format", "yaml", "--yes")
    assert "round 1 of at most 3" in output and 'Click "Keep"' in read(project, "tests/*/*.yaml")


def test_without_exploring_locators_come_from_the_source(project, site):
    project.write("src/Form.tsx", '<input data-testid="item-input"/><b data-testid={"addButton"}/>')
    write_csv(project, "pantry.csv", ("Add", 'Type "Tea" into Item; Click Add', '"Saved" appears'),
              ("Other", "Click Clear", '"Gone" appears'))
    output = author(project, "automate", "pantry.csv", "--url", site.url, "-y", "--no-explore",
                    "--no-run")
    assert "No single test ID" in output and "Selectors" not in output and not site.requests
    assert re.findall(r"getByTestId\('(.*?)'", read(project, STEPS)) == ["item-input", "addButton"]


@pytest.mark.parametrize("counts, score, band", [
    ({"discovered": 10, "validated": 9, "tests": 10, "passed": 8, "failures": 4, "fixed": 2},
     78.5, "Good"),
    ({"tests": 2, "passed": 1}, 66.7, "Fair")])
def test_the_score_weighs_the_phases_that_ran(project, counts, score, band):
    project.write("e2e-tests/reports/counts.json",
                  json.dumps(counts | {"entries": 1, "processed": 1}))
    assert f"Quality {score} of 100: {band}" in author(project, "score")
    assert json.loads(read(project, "e2e-tests/reports/score.json"))["score"] == score
    assert f"<strong>{score}</strong>" in read(project, "e2e-tests/reports/score.html")


def test_a_model_proposes_cases_and_performs_loose_steps(project, site, model):
    site.pages["/"] = "<button onclick=\"this.after('Hello')\">Greet</button>"
    model.on("more cases", lambda _: {"cases": [
        {"title": "Greeting", "kind": "happy-path",
         "steps": ["Coax a salutation out of it somehow"],
         "expected": ['"Hello" appears']}]})
    model.on("Coax", done(("click", "button")))
    assert "validated  TC1: Greeting" in author(project, "plan", site.url, "--yes")
    assert "getByRole('button', { name: 'Greet', exact: true }).click()" in read(project, SEED)


def test_a_test_that_cannot_fail_brings_the_score_down(project, site):
    write_csv(project, "pantry.csv", ("Idle", "Click Clear", '"Pantry" appears'))
    assert "100.0 of 100" in author(
        project, "automate", "pantry.csv", "--url", site.url, "-y", "--format", "yaml",
        "--no-prove")
    assert project.cli("prove").code == 1
    card = author_json(project, "score")
    assert (card["score"], card["band"]) == (0, "Poor")
    assert "weak tests: 1 of 1" in card["deductions"]["items"][0]["reason"]


def test_a_test_that_cannot_fail_is_only_a_draft(project, site):
    write_csv(project, "pantry.csv", ("Idle", "Click Clear", '"Pantry" appears'), ADD)
    output = author(project, "automate", "pantry.csv", "--url", site.url, "-y", "--format", "yaml")
    assert "proved 1 of 2" in output and "1 of 1 tests passed" in output
    assert "Cases with no test: 1 of 2" in output
    assert "# None of its checks depends" in read(project, "tests/pantry/*-drafts/tc1.yaml")
    assert 'Remember "maple{{unique}}" as ITEM' in read(project, "tests/pantry/pantry.yaml")
