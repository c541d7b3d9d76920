"""Choosing engines, where one is missing. tests/peers runs them side by side."""

import pytest

pytestmark = pytest.mark.own_browser


@pytest.mark.parametrize("engine", ["firefox", "webkit"])
def test_a_missing_engine_is_named_with_its_fix_before_anything_runs(project, site, engine):
    project.test("one", 'Verify "Home" appears')
    project.test("two", 'Verify "Home" appears', use={"browser": {"name": engine}})
    bare = {"PATH": "/nowhere", "AGENT_QA_BROWSER_PATH": "/usr/bin/chromium-headless-shell"}
    fix = f"agent-qa install-browsers --{engine}"
    doctor = project.cli("doctor", env=bare)
    assert doctor.code == 3 and fix in doctor.stdout
    run = project.cli("run", "tests/one.yaml", f"--browser=chromium,{engine}", env=bare)
    assert run.code == 2 and fix in run.stderr and not site.requests


def test_an_unknown_engine_in_a_list_is_refused(project):
    project.test("one", 'Verify "Home" appears')
    result = project.cli("run", "--browser=chromium,safari")
    assert result.code == 2 and "chromium, firefox" in result.stderr
