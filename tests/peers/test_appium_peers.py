"""The Appium client against a real Appium server, with its fake driver."""

import json
import re
import socket
import time
import urllib.request

import pytest

from harness import Process
from packages import alone, npm_package
from phone.machine import add_android, aim_at_phone
from scripted_model import done
from workspaces import Run

# The fake driver serves this back as the page source. It types only into a MockInputField.
APP = """<hierarchy width="800" height="1600">
  <android.widget.FrameLayout class="android.widget.FrameLayout" bounds="[0,0][800,1600]">
    <android.widget.TextView class="android.widget.TextView" text="Größe &amp; Farbe"
      bounds="[0,100][800,200]"/>
    <MockInputField class="android.widget.EditText" hint="Email" text="Email"
      bounds="[0,200][800,300]"/>
    <MockInputField class="android.widget.EditText" hint="Name" text="Name"
      bounds="[0,300][800,400]"/>
    <android.widget.Button class="android.widget.Button" text="Save" clickable="true"
      bounds="[100,500][300,600]"/>
  </android.widget.FrameLayout>
</hierarchy>"""
JOURNEY = ['Verify "Größe & Farbe" appears', "Type Zoë into Name", "Tap Save", "Long press Save",
           "Swipe up", "Zoom in", "Rotate to landscape", "{{appium: fake: setThing, thing: 7}}",
           {"step": "Verify Save is enabled", "screenshot": True}]


@pytest.fixture(scope="module")
def home():
    folder = npm_package("appium", "3.9.0", "@appium/fake-driver@6.2.4").parents[1]
    # Appium picks a driver by platform, and this one claims only its own.
    manifest = folder / "node_modules/@appium/fake-driver/package.json"
    with alone("fake-driver"):
        package = json.loads(manifest.read_text())
        if "Android" not in package["appium"]["platformNames"]:
            package["appium"]["platformNames"].append("Android")
            manifest.write_text(json.dumps(package))
    return folder


@pytest.fixture
def fake_phone(project, home):
    project.env |= {"APPIUM_HOME": str(home),
                    "PATH": f"{home}/node_modules/.bin:{project.env['PATH']}"}
    add_android(project, [("R1", "Pixel 8", "14")])
    aim_at_phone(project, "android", device="fake", app={"path": "app.xml"})
    project.write("app.xml", APP)
    project.configure(registry={"devices": {
        "fake": {"platform": "android", "capabilities": {"automationName": "Fake"}}}})


@pytest.fixture
def server(project, fake_phone):
    """An Appium of the test's own, as the remote of the device."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    process = Process(["appium", "--address=127.0.0.1", f"--port={port}", "--base-path=/wd/hub",
                       "--log-no-colors"], project.root.parent / "appium.log", env=project.env)
    project.processes.append(process)
    process.wait_for("listener started")
    process.url = f"http://127.0.0.1:{port}/wd/hub"
    project.configure(registry={
        "remotes": [{"name": "lab", "protocol": "appium", "url": process.url}],
        "devices": {"fake": {"remote": "lab"}},
        "targets": {"app": {"app": {"ref": str(project.root / "app.xml")}}}})
    return process


def test_a_server_that_the_agent_starts(project, fake_phone):
    project.test("journey", *JOURNEY)
    project.test("unsupported", "Go back")
    run = Run(project)
    assert run.outcomes == {"journey": "passed", "unsupported": "failed"}, run.result.output
    assert "Appium cannot do that" in run.error("unsupported")
    assert run.tests["journey"]["tries"][0]["steps"][-1]["screenshot"]


def test_a_remote_gets_the_gestures(project, server):
    project.test("journey", *JOURNEY)
    Run(project).assert_passed()
    gestures = re.findall(r"--> POST /wd/hub/session/\S+/actions (.*)", server.output)
    assert len(gestures) == 4 and '"x":200,"y":550' in gestures[0]
    assert "<-- DELETE /wd/hub/session/" in server.output


def test_a_refused_capability(project, server):
    project.configure(registry={"devices": {"fake": {"capabilities": {"orientation": "SIDEWAYS"}}}})
    project.test("refused", "Tap Save")
    failure = Run(project).tests["refused"]["result"]["failure"]
    assert failure["refusal"] == "refused" and "orientation" in failure["message"]


def test_an_idle_session_is_kept_alive(project, server, model):
    project.configure(registry={"devices": {"fake": {"capabilities": {"newCommandTimeout": 3}}}})

    def slowly(prompt):
        time.sleep(5)
        return done(("type", 'textbox "Name"', "noor"))(prompt)
    model.on("Let yourself in", slowly)
    project.test("idle", "Let yourself in as noor", "Tap Save", 'Verify "Truffles" is not shown')
    Run(project).assert_passed()
    assert model.calls


def test_a_session_that_appium_ends(project, server, model):
    def end_the_session(prompt):
        session = server.wait_for(r"GET /wd/hub/session/(\S+)/source")[1]
        request = urllib.request.Request(f"{server.url}/session/{session}", method="DELETE")
        urllib.request.urlopen(request, timeout=60).close()
        return done(("type", 'textbox "Name"', "noor"))(prompt)
    model.on("Let yourself in", end_the_session)
    project.test("ended", "Let yourself in as noor")
    assert Run(project).tests["ended"]["result"]["failure"]["refusal"] == "ended"
