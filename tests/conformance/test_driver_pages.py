"""Frames, tabs, dialogs, storage and the network."""

import shutil

import pytest

from cases import Cases
from harness import Site

FORM = """<label>Card <input id=card></label><div style="height: 400px"></div>
  <button onclick="say('Paid with ' + card.value); parent.postMessage('Told', '*')">Pay</button>"""
PAY = ('Type "4242" into "Card"', 'Click "Pay"', 'Verify "Paid with 4242" appears')


@pytest.fixture
def other():
    """A site that the browser takes for a stranger's."""
    with Site() as served:
        served.url = served.url.replace("127.0.0.1", "localhost")
        yield served


def frame(url, attributes=""):
    return f"""<iframe src="{url}" {attributes}
      style="margin: 900px 0 0 150px; border: 20px solid; padding: 30px"></iframe>"""


def test_frames(site, other, browser):
    check_frames(browser.cases("Frames", share=True), site, other)


@pytest.mark.chromium_only
def test_frames_in_a_chromium_with_a_process_for_each_site(project, site, other):
    script = project.write(
        "isolating",
        f'#!/bin/sh\nexec {shutil.which("chromium-headless-shell")} --site-per-process "$@"\n')
    script.chmod(0o755)
    project.env["AGENT_QA_BROWSER_PATH"] = str(script)
    check_frames(Cases(project, site), site, other)


def check_frames(cases, site, other):
    cases.page("/form", FORM)
    cases.page("/form", FORM, other)
    cases.page("/outer", frame(f"{site.url}/form"), other)
    cases.page("/toast", """<p id=note role=status></p><button onclick="note.append('Copied');
               setTimeout(() => note.remove(), 300)">Copy</button>""", other)
    cases.add("same origin", frame("/form"), *PAY)
    cases.add("cross origin", frame(f"{other.url}/form") + """<script>
              onmessage = ({data}) => say(data)</script>""", *PAY, 'Verify "Told" appears')
    cases.add("nested", frame(f"{other.url}/outer", "width=600 height=300"), *PAY)
    cases.add("scaled", f'<div style="transform: scale(.5)">{frame("/form")}</div>', *PAY)
    slow = frame(f"{other.url}/form?delay=1.2")
    cases.add("slow", f"<button onclick='this.outerHTML = `{slow}`'>Open</button>",
              'Click "Open"', 'Verify "Pay" does not appear', fails="Pay")
    cases.add("lazy", '<div style="height: 9000px"></div>' + frame("/form", "loading=lazy"), *PAY)
    cases.add("hidden", "Shop" + frame("/form", "hidden"), 'Verify "Pay" does not appear')
    cases.add("see-through", f'<div style="opacity: 0">{frame("/form")}</div>',
              'Verify "Card" appears', fails="Card")
    cases.add("with a dialog of its own", """<button onclick="say('Left')">Leave</button>
              <iframe srcdoc="<dialog id=d>Tip</dialog><script>d.showModal()</script>"></iframe>""",
              'Click "Leave"', 'Verify "Left" appears')
    cases.add("keys beside frames", """<label>Name <input></label>
              <iframe srcdoc="<label>Note <input></label>"></iframe><iframe srcdoc=Last></iframe>
              <script>onkeydown = ({key}) => { if (key === "Escape") say("Heard") }</script>""",
              "Press Escape", 'Verify "Heard" appears', 'Type "Ada" into Name',
              'Type "Oak" into Note', "Press s", 'Type "Bo" into Name', 'Verify Name is "Bo"',
              'Verify Note is "Oaks"')
    cases.add("pasting", frame(f"{other.url}/form"), 'Copy "4242" to the clipboard',
              "Paste into Card", *PAY[1:])
    cases.add("without scripts", '<iframe sandbox srcdoc="<p>Preview</p>"></iframe>',
              'Verify "Preview" appears', 'Verify "Draft" does not appear')
    cases.add("covered", frame("/form") + """<div id=sheet style="position: fixed; inset: 0">""",
              'Click "Pay"', fails="covered by div#sheet")
    cases.add("toast", frame(f"{other.url}/toast") + "<button>Next</button>", 'Click "Copy"',
              'Verify "Copied" appears', 'Click "Next"', 'Verify "Copied" appears', fails="Copied")
    cases.check()


def test_dialogs(browser):
    cases = browser.cases("Dialogs")
    cases.page("/next", "Next page")
    ask = """<button onclick="say('Answer ' + %s)">Ask</button>"""
    cases.add("alert", ask % "alert('Mind the gap')", 'Click "Ask"',
              'Verify the alert says "Mind the gap"', "Accept the dialog",
              'Verify "Answer undefined" appears')
    cases.add("confirm", ask % "confirm('Sure?')", 'Click "Ask"', "Dismiss the dialog",
              'Verify "Answer false" appears', 'Click "Ask"', "Accept the dialog",
              'Verify "Answer true" appears')
    cases.add("prompt", ask % "prompt('Name?', 'Bob')", 'Click "Ask"', "Accept the dialog",
              'Verify "Answer Bob" appears', 'Click "Ask"', 'Type "Ada" into the prompt',
              'Verify "Answer Ada" appears')
    cases.add("while loading", "<script>alert('Early')</script>Loaded", "Accept the dialog",
              'Verify "Loaded" appears')
    cases.add("in a frame", """<iframe srcdoc="<button onclick='confirm(1)&&this.after(`Yes`)'
              >Ask</button>"></iframe>""", 'Click "Ask"', "Accept the dialog",
              'Verify "Yes" appears')
    cases.add("left open", ask % "alert('Stuck')", 'Click "Ask"', "Go to /next",
              'Verify "Next page" appears')
    cases.add("open at the end", ask % "confirm('Stuck')", 'Click "Ask"')
    unsaved = """<a href=/next>Leave</a> <button>Edit</button>
      <script>onbeforeunload = (event) => event.preventDefault()</script>"""
    cases.add("asked before leaving", unsaved, 'Click "Leave"', "Dismiss the dialog",
              'Click "Leave"', "Accept the dialog", 'Verify "Next page" appears',
              needs="Leave-page dialogs")
    cases.add("told to leave", unsaved, 'Click "Edit"', "Reload the page", 'Click "Edit"',
              "Go to /next", 'Verify "Next page" appears')
    cases.check()


def test_tabs_and_history(other, browser):
    cases = browser.cases("Tabs and history")
    cases.page("/help", "<title>Help</title>Help text")
    cases.page("/consent", """<button onclick="opener.postMessage('Signed in', '*'); window.close()"
               >Allow</button>""", other)
    cases.add("link", "Start <a href='/help?delay=0.3' target=_blank>Read</a>", 'Click "Read"',
              'Verify "Start" does not appear', 'Verify "Help text" appears', "Close the tab",
              'Verify "Start" appears')
    cases.add("closes itself", f"""<script>onmessage = ({{data}}) => say(data)</script>
              <button onclick="window.open('{other.url}/consent', '', 'popup')">Connect</button>""",
              'Click "Connect"', 'Click "Allow"', 'Verify "Signed in" appears')
    cases.add("written by its opener", """<button
              onclick="window.open().document.write('<p>Receipt</p>')">Print</button>""",
              'Click "Print"', 'Verify "Receipt" appears')
    cases.add("switching", "Start", "Open /help in a new tab", 'Verify "Help text" appears',
              "Switch to the first tab", 'Verify "Start" appears', "Switch to the new tab",
              'Verify "Help text" appears')
    cases.add("history", "<a href=/help>Read</a>", 'Click "Read"', "Go back",
              'Verify "Help text" does not appear', "Go forward", 'Verify "Help text" appears')
    cases.add("nowhere to go", "Start", "Go forward", fails="no page to go forward to")
    cases.add("nothing there", "Start", "Go to /absent", 'Verify "Not found" appears')
    with Site() as gone:
        cases.add("nobody there", "Start", f"Go to {gone.url}", fails="that the app is running")
    cases.add("single page", """<main id=view>List</main><script>
              const show = async () => {
                await fetch("/help?delay=0.2");
                view.textContent = location.pathname === "/item" ? "Details" : "List";
              };
              onpopstate = show;</script>
              <button onclick="history.pushState(0, '', '/item'); show()">Open</button>""",
              'Click "Open"', 'Verify the URL contains "/item"', 'Verify "Details" appears',
              "Go back", 'Verify "Details" appears', fails="Details")
    cases.check()


def test_storage_and_network(site, other, browser):
    site.pages["/api/x"] = "real"
    call = """<button onclick="fetch('%s').then(async (r) => say(`${r.status} ${await r.text()}`),
      () => say('Unreachable'))">Call</button>"""
    cases = browser.cases("Cookies and storage")
    cases.add("cookies", "<script>say('Has ' + document.cookie)</script>",
              'Set the cookie "a" to "b"', 'Verify the cookie "a" is "b"', "Reload the page",
              'Verify "Has a=b" appears', "Clear cookies", 'Verify the cookie "a" is "b"',
              fails="cookie")
    cases.add("saved state", "State", 'Set local storage "a" to "b"', 'Set the cookie "c" to "d"',
              'Save the browser state as "s"', 'Set local storage "a" to "changed"',
              'Set local storage "extra" to "1"', "Clear cookies", 'Restore the browser state "s"',
              'Verify local storage "a" is "b"', 'Verify the cookie "c" is "d"',
              'Verify the script "localStorage.length" returns "1"')
    cases.add("mock", call % "/api/x", 'Mock "/api/x" with status 500 and body "no"',
              'Click "Call"', 'Verify "500 no" appears', 'Stop mocking "/api/x"', 'Click "Call"',
              'Verify "200 real" appears', 'Verify a request to "/api/x" was made',
              'Verify a request to "/api/y" was made', fails="/api/y", needs="Mocks")
    cases.add("mock of another origin", call % f"{other.url}/api/z",
              'Mock "/api/*" with status 201 and body "made"', 'Click "Call"',
              'Verify "201 made" appears', needs="Mocks")
    cases.add("requests", call % "/api/x", 'Click "Call"', 'Verify a request to "/api/x" was made',
              'Verify a request to "/api/y" was made', fails="/api/y", needs="Network log")
    posting = """<button onclick="fetch('/api/x', {method: 'POST', body: 'van=Öak'})
      .then((got) => got.text()).then(() => fetch('/api/x?again'))">Call</button>"""
    cases.add("bodies", posting, 'Click "Call"',
              'Verify a POST request to "/api/x" was sent with body "van=Öak"',
              'Verify the response body is "real"',
              'Verify the body of the GET request to "/api/x" is empty',
              'Verify the response to the POST request to "/api/x" contains "fake"', fails="real",
              needs="Bodies of requests")
    cases.add("offline", call % "/api/x", "Go offline", 'Click "Call"',
              'Verify "Unreachable" appears', "Go online", 'Click "Call"',
              'Verify "200 real" appears', needs="Going offline")
    cases.add("slowed", "Page", "Throttle the network to 200 ms",
              'Verify the script "const t = Date.now(); await fetch(`/api/x`); '
              'Date.now() - t > 190" returns "true"', needs="Throttling")
    cases.add("console", """<button onclick="missing()">Break</button>
              <script>console.log("fine")</script>""", "Verify there are no console errors",
              'Click "Break"', "Verify there are no console errors", fails="missing",
              needs="Console")
    site.pages["/api/down"] = (500, {}, "down")
    quiet = "Verify there are no console errors"
    cases.add("a failed load", call % "/api/down", 'Click "Call"', quiet, fails="status 500",
              needs="Console")
    for claim in ("network errors", "failed requests"):
        cases.add(claim, call % "/api/down", 'Click "Call"', f"Verify there are no {claim}",
                  fails="500", needs="Network log")
    cases.add("a cancelled load", """<button onclick="fetch('/api/x?delay=1',
              {signal: AbortSignal.timeout(50)}).catch(() => {})">Call</button>""", 'Click "Call"',
              quiet, needs="Console")
    made = 'Verify a request to "/api/x" was made'
    cases.add("an earlier request", call % "/api/x" + "<button>Broken</button>", 'Click "Call"',
              made, 'Click "Broken"', made, fails="/api/x", needs="Network log")
    site.pages["/strict"] = (200, {"Content-Security-Policy": "default-src 'none'"}, "Strict")
    cases.add("scripts", "Page", "Go to /strict", 'Verify the script "1 + 1" returns "2"',
              'Verify the script "const n = await Promise.resolve(2); [n]" returns "[2]"',
              needs="Scripts")
    cases.add("script throws", "Page", 'Verify the script "nope()" returns "2"',
              fails="threw.*nope", needs="Scripts")
    cases.check()
    assert other.requests == []


def test_nothing_carries_over(browser):
    cases = browser.cases("A fresh context for each test")
    spoilers = [step for feature, step in (
        ("Mocks", 'Mock "/case" with status 500 and body "no"'), ("Going offline", "Go offline"),
    ) if browser.supports(feature)]
    for name in ("first", "second", "third"):
        cases.add(name, """<script>
                  say(`Found ${document.cookie.length + localStorage.length} things`);
                  document.cookie = "a=b; max-age=999";
                  localStorage.a = "b";
                  indexedDB.databases().then((all) => {
                    say(`${all.length} databases`);
                    indexedDB.open("notes");
                  })</script>""", 'Verify "Found 0 things" appears', 'Verify "0 databases" appears',
                  "Open / in a new tab", *spoilers,
                  "Switch to the first tab", 'Verify "Found 0 things" appears')
    cases.check("--workers=1")
