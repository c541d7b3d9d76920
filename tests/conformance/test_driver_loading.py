"""A page that does not come, or comes as an error, is said to."""

import re

import pytest

pytestmark = pytest.mark.usefixtures("browser")


def test_a_start_page_that_is_an_error(project, site):
    site.pages |= {"/": lambda request: (
        "Welcome" if request.headers["Cookie"] else (503, {}, "<h1>Error 503</h1>Try later")),
        "/other": "Other"}
    project.test("absence", 'Verify "Payment failed" does not appear')
    project.test("a click", 'Click "Save"')
    project.test("denied", 'Verify "503" does not appear')
    project.test("expected", 'Verify "Error 503" appears', 'Verify "Try later" appears')
    project.test("left", "Go to /other", 'Verify "Other" appears')
    project.test("prepared", 'Set the cookie "a" to "b"', "Reload the page",
                 'Verify "Welcome" appears')
    failed = {name: outcome for name, outcome in project.run_all().items() if outcome}
    assert failed == dict.fromkeys(["absence", "a click", "denied"],
                                   (1, "The start page answered with status 503."))


def test_a_page_that_never_comes(project, held):
    project.test("held", "Go to /held", use={"timeout": {"navigation": "3s"}})
    assert "/held did not load in 3s. Raise use.timeout.navigation" in project.run_all()["held"][1]


def test_a_long_wait_says_what_it_was_for(project, site):
    site.pages["/"] = """<button onclick="fetch('/slow?delay=1.5')">Save</button>"""
    project.test("slow", 'Click "Save"', 'Verify "Failed" does not appear')
    result = project.cli("run")
    assert result.code == 0, result.output
    assert "the request GET /slow?delay=1.5 has not finished" in result.output


def test_a_shared_worker_holds_nothing_up(project, site):
    site.pages["/shared.js"] = (200, {"Content-Type": "text/javascript"},
                                "onconnect = ({ports}) => ports[0].postMessage('Connected')")
    site.pages["/"] = """<body><script>new SharedWorker("/shared.js").port.onmessage =
      ({data}) => document.body.append(data)</script>"""
    project.test("shared", {"step": 'Verify "Connected" appears', "timeout": "30s"})
    result = project.cli("run")
    assert result.code == 0, result.output
    assert not re.search(r"waited ([4-9]|\d\d).*: a script", result.output)
