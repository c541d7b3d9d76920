"""Studio: what it records, what it may write, and its page, which agent-qa itself tests."""

import json
import signal
import stat
import urllib.request

import pytest
import yaml

from dashboards import open_dashboard, visitor_of
from studios import Refused, Studio
from workspaces import Run, add_hook

SHOP = """<title>Shop</title><style>.menu ul { display: none } .menu:hover ul { display: block }
#dot { width: 30px; height: 30px; background: teal; cursor: pointer }</style>
<h1>Orders</h1>
<form onsubmit="event.preventDefault(); say(`Hello ${user.value}, ${pin.value.length}`)">
  <label>User <input id=user></label> <label>Password <input id=pin type=password></label>
  <button hidden></button></form>
<label id=gift><input type=checkbox> Gift wrap</label>
<label>Size <select id=size><option>Small<option>Large</select></label>
<span id=name>Status</span>
<div id=state role=combobox aria-labelledby=name aria-expanded=false tabindex=0
  onclick="options.hidden = false; this.ariaExpanded = true">Open</div>
<ul id=options role=listbox hidden style="position: absolute; background: white"
  onclick="state.textContent = event.target.textContent; this.hidden = true;
           state.ariaExpanded = false"><li role=option>Open<li role=option id=paid>Paid</ul>
<table onclick=0><tr><th>No.<th>Item<th>Price<th>
  <tr><td>1<td>Milk<td>$2<td><button onclick="drop(this)">Delete</button>
  <tr><td>2<td>Eggs<td>$3<td><button id=eggs onclick="drop(this)">Delete</button>
  <tr><td>3<td>Tea<td id=tea>$4<td><button onclick="drop(this)">Delete</button></table>
<div id=dot onclick="say('Dotted')"></div>
<p id=note ondblclick="say('Editing')">Leave at the door</p>
<iframe height=50 srcdoc="<button id=inner onclick=&quot;parent.say('Framed')&quot;>Inner</button>">
</iframe>
<p id=said role=status></p>
<div class=menu><a id=help href=#>Help</a>
  <ul><li><a id=about href=# onclick="say('Version one')">About</a></ul></div>
<div style="height: 2000px"></div><button id=far onclick="say('Far away')">Far</button>
<script>function say(text) { said.textContent = text }
function drop(button) { if (confirm('Really?')) button.closest('tr').remove() }</script>"""

RECORDED = """\
Type "noor" into User
Type "{{secret:PASSWORD}}" into Password
Press Enter
Verify "Hello noor, 12" is shown
Check "Gift wrap"
Set Size to "Large"
Set Status to "Paid"
Click "Delete" in the row for "Eggs"
Accept the dialog
Verify "Eggs" is not listed
Verify the Price of "Tea" is "$4"
Click `#dot`
Double-click "Leave at the door"
Click "Inner"
Hover over "Help"
Click "About"
Click "Far"
Verify "Far away" is shown""".splitlines()


def run_and_keep(studio, text):
    assert "failure" not in studio.run(text)
    studio.steps.append(text)


def keep_change(studio, text):
    studio.settle()
    assert text in studio.changes
    studio.steps.append(text)


def test_using_a_page_in_an_empty_folder_makes_a_test_that_passes(project, site):
    site.pages["/"] = SHOP
    (project.root / "agent-qa.config.yaml").unlink()
    studio = Studio.start(project, "--url", site.url)
    studio.begin(target="app")
    studio.click("#user")
    studio.type("noo", "x")
    studio.press("Backspace")
    studio.type("r")
    studio.press("Tab")
    studio.type("it's-", "a#word!")
    studio.press("Enter")
    keep_change(studio, 'Verify "Hello noor, 12" is shown')
    studio.click("#gift")
    studio.click("#size")
    assert studio.chooser["options"] == ["Small", "Large"]
    run_and_keep(studio, studio.chooser["pattern"]["step"].replace("\uFFFC", '"Large"'))
    studio.click("#state")
    studio.click("#paid")
    studio.click("#eggs")
    assert studio.use()["picture"]["page"]["dialog"]["message"] == "Really?"
    run_and_keep(studio, "Accept the dialog")
    keep_change(studio, 'Verify "Eggs" is not listed')
    pointed = studio.call("point", inputs=[studio.spot("#tea")], record=True)["pointed"]
    studio.steps.append(pointed["checks"][0]["step"])
    studio.click("#dot")
    studio.click("#note", times=2)
    studio.click("#inner")
    studio.hover("#help")
    studio.click("#about")
    studio.use({"kind": "wheel", "x": 600, "y": 300, "down": 5000})
    studio.click("#far")
    keep_change(studio, 'Verify "Far away" is shown')
    assert (studio.steps, studio.problems) == (RECORDED, [])

    saved = studio.call("save", name="Shop & pay", target="app", steps=studio.steps)
    assert saved["file"] == "tests/shop-pay.yaml"
    secrets = project.root / ".env.secrets.local"
    assert secrets.read_text() == 'PASSWORD="it\'s-a#word!"\n'
    assert stat.S_IMODE(secrets.stat().st_mode) == 0o600
    assert secrets.name in (project.root / ".gitignore").read_text()
    assert project.processes[0].finish(signal.SIGINT).code == 0
    assert project.run_all() == {"Shop & pay": None}


BOARD = """<ul id=todo aria-label=Todo><li id=roof draggable=true>Fix roof<li>Paint door</ul>
<section id=done aria-label=Done style="height: 90px" ondragover="return false"
  ondrop="this.append(roof)"><h2>Done</h2></section>
<label>Due <input id=due type=date></label> <label>Logo <input id=logo type=file></label>
<label>Message <textarea id=message onkeydown="if (event.key === 'Enter') {
  sent.textContent = 'Sent ' + this.value; this.value = ''; return false }"></textarea></label>
<p id=sent></p><a id=away href=/other target=_blank>Other</a>"""


def test_drags_choosers_and_tabs(project, site):
    site.pages |= {"/": BOARD, "/other": "<h1>Elsewhere</h1>"}
    studio = Studio.start(project)
    studio.begin(target="app")
    studio.click("#logo")
    file = studio.call("add-fixture", name="../logo.txt", content="aGk=")["file"]
    upload = studio.chooser["pattern"]["step"].replace("\uFFFC", f'"{file}"')
    assert studio.call("run", text=upload) == {"needsRestart": True}
    studio.begin(target="app", steps=[upload])
    run_and_keep(studio, upload)
    start, end = studio.hover("#roof"), studio.spot("#done")
    for kind, spot in [("down", start), ("move", start | {"y": start["y"] + 15}), ("move", end),
                       ("move", end | {"x": end["x"] + 5}), ("up", end)]:
        studio.use({"kind": kind, "clicks": 1, **spot})
    studio.click("#due")
    run_and_keep(studio, studio.chooser["pattern"]["step"].replace("\uFFFC", '"2027-03-04"'))
    studio.click("#message")
    studio.type("hello")
    studio.press("Enter")
    studio.click("#away")
    keep_change(studio, 'Verify the heading is "Elsewhere"')
    assert (studio.steps, studio.problems) == ([
        'Upload "fixtures/logo.txt" to "Logo"', 'Drag "Fix roof" to "Done"',
        'Set Due to "2027-03-04"', 'Type "hello" into "Message"', "Press Enter", 'Click "Other"',
        'Verify the heading is "Elsewhere"'], [])
    studio.call("save", name="Board", target="app", steps=studio.steps)
    assert project.processes[0].finish(signal.SIGINT).code == 0
    assert project.run_all() == {"Board": None}


def test_a_saved_test_begins_with_its_setup_and_sign_in_on_a_fleet(project, site, fleet):
    site.pages["/"] = lambda request: f"""<h1>{request.headers['Cookie']}</h1>
        <label>Password <input id=pin type=password></label><table id=files><tr><td id=a>a.txt
        <tr><td>b.txt</table><table><tr><td>c.txt<tr><td>d.txt</table>"""
    site.pages["/gone"] = site.pages["/ready"] = "ok"
    fleet.add_agent("one")
    project.write(".env.secrets.local", "OLD_WORD=open-sesame\nPASSWORD=another-one")
    project.write(".agent-qa/auth-states/app/noor.json", json.dumps({"origins": [], "cookies": [
        {"name": "who", "value": "noor", "domain": "127.0.0.1", "path": "/"}]}))
    seed = add_hook(project, "seed", "echo FILE=a.txt >/tmp/agent-qa.env")
    tidy = add_hook(project, "tidy", f"import urllib.request as r; r.urlopen('{site.url}/gone')",
                    "python")
    project.test("files", "Verify Files appears", setup=[seed, 'Send a GET request to "/ready"'],
                 teardown=[tidy], use={"authState": "noor"})
    studio = Studio.start(project, fleet.option)
    studio.begin(file="tests/files.yaml")
    assert "failure" not in studio.run('Verify "who=noor" and "{{env:FILE}}" are shown')
    assert "/ready" in site.requests

    for word in ["open-sesame", "a-third-word"]:
        studio.click("#pin")
        studio.press("Control+a")
        studio.type(word)
        studio.use(finish=True)
    assert studio.steps == ['Type "{{secret:%s}}" into Password' % name
                            for name in ["OLD_WORD", "PASSWORD_2"]]
    assert "failure" not in studio.run(studio.steps[1])

    refused = "Click a.txt in the inventory"
    assert "failure" in studio.call("preview", step={"text": refused})["step"]
    pointed = studio.call("point", inputs=[studio.spot("#a") | {"clicks": 2}],
                          step={"text": refused})["pointed"]
    studio.call("define-term", words=pointed["missed"], ref=pointed["ref"])
    assert "failure" not in studio.run(refused)
    assert "failure" not in studio.run('Verify "c.txt" is not shown in the inventory')
    [term] = studio.call("project")["terms"]
    studio.call("forget-term", **term)
    assert "failure" in studio.run(refused)

    first = studio.session
    studio.begin(target="app")
    assert "/gone" in site.requests
    with pytest.raises(Refused, match="409 another window"):
        studio.call("use", session=first)
    assert project.processes[-1].finish(signal.SIGINT).code == 0


def test_what_it_may_write(project, tmp_path):
    written = "name: Pay  # Keep me.\nsteps:\n  # First.\n  - 'Click Pay'\n  - Verify Paid\n"
    path = project.write("tests/pay.yaml", written)
    outside = tmp_path / "outside.yaml"
    outside.write_text(written)
    (project.root / "tests/link.yaml").symlink_to(outside)
    studio = Studio.start(project)

    opened = studio.call("open", file="tests/pay.yaml")
    saved = studio.call("save", **opened | {"name": "Pay: twice", "steps": [
        "Click Pay", 'Type "a: b" into Note', "Verify Paid"]})
    text = path.read_text()
    assert "  # Keep me.\nsteps:\n  # First.\n  - 'Click Pay'\n" in text
    assert yaml.safe_load(text) == {"name": saved["name"], "steps": saved["steps"]}
    path.write_text(text + "# Meanwhile.\n")
    for call in ["save", "delete"]:
        with pytest.raises(Refused, match="409 .* has changed on disk"):
            studio.call(call, **saved)
    assert path.read_text() == text + "# Meanwhile.\n"

    for file in ["../outside.yaml", str(outside), "tests/link.yaml", "agent-qa.config.yaml"]:
        for call in ["open", "save", "delete"]:
            with pytest.raises(Refused, match="403"):
                studio.call(call, **opened | {"file": file})
    assert outside.read_text() == written
    (project.root / "tests/link.yaml").unlink()
    for key in ["", studio.key[::-1]]:
        with pytest.raises(Refused, match="403 this page lacks Studio's key"):
            studio.call("project", key)
    assert studio.key.encode() not in urllib.request.urlopen(studio.base, timeout=60).read()

    twin = studio.call("save", name="Pay", target="app", steps=["Pay for it"])
    suite = studio.call("save", suite=True, name="All", target="app", steps=[twin["file"]])
    assert (twin["file"], suite["file"]) == ("tests/pay-2.yaml", "suites/all.suite.yaml")
    studio.call("add-phrase", sentence="Pay for it", steps=["Click Pay", "Verify Paid appears"])
    with pytest.raises(Refused, match="has that phrase"):
        studio.call("add-phrase", sentence="pay for it", steps=["Click Pay"])
    assert project.cli("validate").code == 0
    with pytest.raises(Refused, match="all.suite.yaml lists this test"):
        studio.call("delete", **twin)
    studio.call("delete", **suite)
    studio.call("delete", **twin)
    assert [test["name"] for test in studio.call("project")["tests"]] == ["Pay: twice"]

    assert project.processes[0].finish(signal.SIGINT).code == 0
    assert "pass --insecure" in project.cli("studio", "--host", "0.0.0.0", "--port", 0).stderr
    assert "no test or suite" in project.cli("studio", "agent-qa.config.yaml").stderr


def test_its_page_in_english_from_the_dashboard(project, site):
    site.pages["/"] = """<button style="position: fixed; inset: 20%; width: 60%"
        onclick="cart.textContent = 'Thank you'">Pay now</button><h1 id=cart>Cart</h1>"""
    dashboard = open_dashboard(project)
    assert dashboard.ask("/api/studio", "POST", Origin=site.url).status == 403
    visitor = visitor_of(dashboard.url, project)
    visitor.test(
        "record", "Click Studio", 'Wait until "None yet" appears', "Press Alt+N",
        "Type Paying into Name in the dialog", "Click Create",
        "Wait until the Address field is enabled", "Click `.screen`",
        'Wait until «Verify the heading is "Thank you"» appears',
        'Click «Verify the heading is "Thank you"»',
        'Type "Click Pay noww" into the Step field', "Press Enter",
        "Wait until `.failure` is visible", "Click `.failure .offer`",
        'Wait until there are 3 `.line.tone-passed`', 'Click "Run all"',
        'Wait until "Every step passed" appears', "Press Ctrl+S",
        'Wait until "tests/paying.yaml" appears')
    Run(visitor).assert_passed()
    assert yaml.safe_load((project.root / "tests/paying.yaml").read_text())["steps"] == [
        'Click "Pay now"', 'Verify the heading is "Thank you"', 'Click the "Pay now" button']
    assert project.processes[0].finish(signal.SIGINT).code == 0
