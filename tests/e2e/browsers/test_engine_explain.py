"""`explain` and `run --debug`, which both reach the page through an interactive job."""

import contextlib
import json
import re

from mcp_client import McpClient

PAGE = """<h1>Drafts</h1><a href=/saved>Save draft</a>
  <button onclick="fetch('/pressed'); this.after('Stored')">Save</button>"""


def test_a_step_is_read_without_a_page_or_a_workspace(project, tmp_path):
    result = project.cli("explain", 'Type "Ada" into Name and click "Save"', cwd=tmp_path)
    assert result.code == 0, result.output
    assert re.search(r'1\. Type "Ada" into Name\n +Read as: .*\n +2\. click "Save"', result.stdout)
    assert not (tmp_path / ".agent-qa").exists()


def test_an_unreadable_step_says_why(project):
    result = project.cli("explain", "Verify the page feels welcoming")
    assert result.code == 1
    assert re.search(r'Error: +"feels" .* needs a model', result.stdout)


def test_a_step_must_be_one_argument(project):
    result = project.cli("explain", "Click", "Save")
    assert result.code == 2
    assert "one step, in quotes" in result.stderr


def test_a_url_shows_the_element(project, site, tmp_path):
    site.pages["/"] = PAGE
    result = project.cli("explain", 'Click Save and verify "Stored" appears', "--url", site.url,
                         cwd=tmp_path)
    assert result.code == 0, result.output
    assert re.search(r'Target: +button "Save"', result.stdout)
    assert "/pressed" in site.requests
    assert not (tmp_path / ".agent-qa").exists()


def test_a_refusal_offers_steps_that_pass(project, site, tmp_path):
    site.pages["/"] = "<ul><li>Milk <button>Remove</button><li>Eggs <button>Remove</button></ul>"
    project.write("tests/a.yaml", {"name": "a", "steps": ["Click Remove"]})
    report = tmp_path / "report.json"
    assert project.cli("run", "--json-output", report).code == 1
    steps = json.loads(re.search(r'"suggestions": *(\[\s*".*?"\s*\])', report.read_text(), re.S)[1])
    assert ["Milk" in steps[0], "Eggs" in steps[1]] == [True, True]
    with contextlib.closing(McpClient(project)) as mcp:
        assert json.dumps(steps) in json.dumps(mcp.json("start_run", waitSeconds=100))
    project.write("tests/a.yaml", {"name": "a", "steps": steps})
    assert project.cli("run").code == 0


def test_a_workspace_lends_its_phrases(project, site):
    site.pages["/"] = PAGE
    project.write("phrases.yaml", {"stow it as {label}": ['Click "{label}"']})
    assert "Click" in project.cli("explain", "stow it as Save").stdout
    result = project.cli("explain", "stow it as Save", "--url", site.url)
    assert result.code == 0, result.output
    assert "/pressed" in site.requests


def test_a_url_that_cannot_be_opened(project):
    result = project.cli("explain", "Click Save", "--url", "shop.test")
    assert result.code == 2
    assert "a URL starts with http://" in result.stderr


def test_debug_pauses_at_each_failure(project, site):
    site.pages["/"] = PAGE
    project.test("a fails", 'Click "Store"')
    project.test("b fails too", 'Click "Keep"')
    project.test("c passes", 'Click "Save"')
    result = project.cli("run", "--debug", "--headless",
                         input='Click "Nothing"\n\nClick "Save"\nVerify "Stored" appears\n')
    assert result.code == 1, result.output
    assert re.findall(r"Paused at step 1 of ([a-z ]+?)  |(✓ passed|✗ failed)", result.stdout) == [
        ("a fails", ""), ("", "✗ failed"), ("", "✓ passed"), ("", "✓ passed"), ("b fails too", "")]
    # What was tried at the prompt is no part of the result.
    assert "1 of 3 passed" in result.stdout
    assert "Steps:  1 passed, 2 failed, 3 total" in result.stdout


def test_debug_needs_a_display(project):
    project.test("passes", 'Verify "Home" appears')
    result = project.cli("run", "--debug", env={"DISPLAY": "", "WAYLAND_DISPLAY": ""})
    assert result.code == 2
    assert "no display" in result.stderr and "--headless" in result.stderr
