"""Profiles, capabilities and sessions of devices on the agent's own machine."""

import json

import pytest
from PIL import Image, ImageOps

from harness import Fleet, wait_until
from phone.machine import add_android, add_appium, add_simulators, aim_at_phone
from phone.session import Refusal
from scripted_model import done
from workspaces import Run, add_suite, files_holding

CHECK = "Verify the title is Sign in"
SIGN_IN = ["Type noor into Email", "Fill Password with {{secret:PW}} and press Enter"]


@pytest.fixture
def phones(project, appium):
    """One Pixel, which the target uses unless a test says otherwise."""
    aim_at_phone(project, "android")
    add_android(project, [("R1", "Pixel 8", "14")])
    project.env["AGENT_QA_APPIUM_URL"] = appium.url
    project.write(".env.secrets.local", "PW=open sesame\nLAB_KEY=k\"ey-0123456789\n")


def test_profiles_find_their_devices(project):
    add_android(project, [("R1", "Pixel 8", "14"), ("R2", "Pixel 8", "14"),
                          ("emulator-5554", "Work_Tablet", "13")],
                [("Work_Tablet", "pixel_tablet", 33), ("Spare_Tablet", "pixel_tablet", 33),
                 ("Newest", "pixel_9", 35)])
    add_simulators(project, ("A", "iPhone 16", "18.2", "Shutdown"), ("B", "iPhone 16", "18.10", ""),
                   ("C", "iPhone 16", "17.5", "Booted"))
    wanted = {
        "any": ({}, "pixel_9, Android 15, Newest (stopped)"),
        "running": ({"model": "PIXEL-tablet"}, "pixel_tablet, Android 13, emulator-5554"),
        "named": ({"id": "Work_Tablet"}, "pixel_tablet, Android 13, emulator-5554"),
        "serial": ({"id": "R2"}, "Pixel 8, Android 14, R2"),
        "tie": ({"model": "pixel 8"}, "several devices fit"),
        "part": ({"model": "Pixel"}, "no device here fits"),
        "digit": ({"os": "1"}, "no device here fits"),
        "locked": ({"id": "locked"}, "no device here fits"),
        "major": ({"platform": "ios", "os": "18"}, "iPhone 16, iOS 18.10, B (stopped)"),
        "minor": ({"platform": "ios", "os": "18.1"}, "no device here fits"),
        "far": ({"model": "Galaxy", "remote": "lab"}, "Galaxy, Android")}
    project.configure(registry={
        "remotes": [{"name": "lab", "protocol": "appium", "url": "http://127.0.0.1:1"}],
        "devices": {name: {"platform": "android"} | keys for name, (keys, _) in wanted.items()}})
    listing = json.loads(project.cli("devices", "list", "--json").stdout)
    for row, (_, words) in zip(listing["profiles"], wanted.values(), strict=True):
        assert row.get("device", row.get("problem")).startswith(words), row
    assert len(listing["attached"]) == 8
    assert "✓ far          lab" in project.cli("devices").stdout


def test_what_is_missing_is_said_before_anything_runs(project):
    aim_at_phone(project, "android")
    project.test("one", CHECK)
    project.env |= {"PATH": "/nowhere", "ANDROID_HOME": "/nowhere"}
    for fix, words in [(lambda: add_appium(project), "appium driver install uiautomator2"),
                       (lambda: add_android(project, []), "adb is not installed"),
                       (lambda: add_android(project, [("R1", "Pixel", "14")]), "has: none")]:
        doctor, run = project.cli("doctor"), project.cli("run")
        assert (doctor.code, run.code) == (3, 2) and words in doctor.stdout and words in run.stderr
        fix()
    project.env["PATH"] += ":/usr/bin"
    assert project.cli("doctor").code == 0
    Run(project).assert_passed()
    far = project.cli("run", env={"AGENT_QA_APPIUM_URL": "http://lab.invalid"})
    assert far.code == 2 and "must be on this machine" in far.stderr


def test_capabilities_follow_from_the_config(project, appium, phones):
    add_android(project, [], [("Small", "pixel_4", 30)])
    project.write("build/app.apk", b"PK a build")
    aim_at_phone(project, "android", appActivity=".Main", app={"path": "build/app.apk"},
                 device="unused")
    project.configure(registry={"devices": {"unused": {"platform": "android", "os": "3"}, "old": {
        "platform": "android", "os": "11", "capabilities": {
            "language": "fr", "appium:options": {"adbPort": 5038},
            "settings[waitForIdleTimeout]": None,
            "lab:options": {"accessKey": "{{secret:LAB_KEY}}"}}}}})
    project.test("one", CHECK, meta={"timeout": "10m"}, use={"device": "unused"})
    Run(project, "--device", "old").assert_passed()
    [session] = appium.sessions
    assert session.build == b"PK a build"
    assert session.capabilities.pop("appium:app").endswith(".apk")
    assert session.capabilities == {
        "platformName": "Android", "appium:automationName": "UiAutomator2", "appium:avd": "Small",
        "appium:deviceName": "pixel_4", "appium:platformVersion": "11", "appium:noReset": False,
        "appium:appPackage": "com.example.pantry", "appium:appActivity": ".Main",
        "appium:newCommandTimeout": 600, "appium:language": "fr", "appium:adbPort": 5038,
        "appium:settings[enableMultiWindows]": True,
        "lab:options": {"accessKey": 'k"ey-0123456789'}}
    assert not files_holding(project.root / ".agent-qa", "ey-0123456789")


@pytest.mark.parametrize("device, words", [
    ({"capabilities": {"platformName": "iOS"}}, "platformName contradicts"),
    ({"capabilities": {"udid": "R2"}}, "appium:udid contradicts"),
    ({"capabilities": {"appium:options": {"appPackage": "a.b"}}}, "appium:appPackage contradicts"),
    ({"capabilities": {"appium:noReset": False}}, "appium:noReset contradicts"),
    ({"capabilities": {"fullReset": True}}, "appium:fullReset contradicts"),
    ({"platform": "ios"}, "is for ios, but the target app is for android")])
def test_a_contradiction_is_refused(project, appium, phones, device, words):
    project.configure(registry={"devices": {"it": {"platform": "android"} | device}})
    project.test("one", CHECK, use={"device": "it", "mobile": {"appState": "preserve"}})
    result = project.cli("run")
    assert result.code == 2 and words in result.stderr and not appium.sessions


def test_app_state_is_reset_unless_it_is_preserved(project, appium, phones):
    project.test("a signs in", *SIGN_IN)
    project.test("b is still in", "Verify the title is Pantry",
                 use={"mobile": {"appState": "preserve"}})
    project.test("c is not", CHECK)
    add_suite(project, "together", {"name": "in", "steps": SIGN_IN},
              {"name": "stays", "steps": ["Verify the title is Pantry"]})
    Run(project, "--workers", 1).assert_passed()
    Run(project, "suites/together.suite.yaml").assert_passed()
    assert len(appium.sessions) == 4


@pytest.mark.parametrize("platform, keys, launch", [
    ("android", {}, "activateApp com.example.pantry"),
    ("android", {"appActivity": ".Main"}, "startActivity"),
    ("ios", {}, "launchApp")])
def test_a_new_build_is_installed_over_preserved_data(
        project, appium, phones, platform, keys, launch):
    add_simulators(project, ("A", "iPhone 16", "18.2", "Booted"))
    aim_at_phone(project, platform, app={"path": "app.zip"}, **keys)
    for build, steps in [(b"old", [*SIGN_IN, "Tap Tea"]), (b"new", ["Verify the title is Pantry"])]:
        project.write("app.zip", build)
        project.test("one", *steps, use={"mobile": {"appState": "preserve"}})
        Run(project).assert_passed()
        assert appium.sessions[-1].app.build == build
    assert appium.sessions[-1].did == ["terminateApp com.example.pantry", "installApp", launch]


def test_a_preserved_app_starts_afresh(project, appium, phones):
    for steps in [*SIGN_IN, "Tap Tea"], ["Verify the title is Pantry"]:
        project.test("one", *steps, use={"mobile": {"appState": "preserve"}})
        Run(project).assert_passed()
    assert appium.sessions[0].capabilities["appium:settings[waitForIdleTimeout]"] == 100


def use_remote(project, appium, platform, capabilities=None, **target):
    aim_at_phone(project, platform, device="far", **target)
    project.configure(registry={
        "remotes": [{"name": "lab", "protocol": "appium", "url": appium.url}],
        "devices": {"far": {"platform": platform, "remote": "lab",
                            "capabilities": capabilities or {}}}})


def install_over(project, appium, platform, capabilities, **target):
    use_remote(project, appium, platform, capabilities, app={"ref": "/builds/app.zip"}, **target)
    project.test("one", CHECK, use={"mobile": {"appState": "preserve"}})
    return Run(project)


@pytest.mark.parametrize("form", [dict, json.dumps])
def test_a_new_build_starts_as_the_capabilities_say_on_ios(project, appium, form):
    install_over(project, appium, "ios", {
        "processArguments": form({"args": ["-demo"], "env": {"API": "test"}}), "language": "fr",
        "locale": "fr_CA", "appTimeZone": "Asia/Tokyo"}).assert_passed()
    assert appium.sessions[0].launched_with == {
        "bundleId": "com.example.pantry", "environment": {"API": "test", "TZ": "Asia/Tokyo"},
        "arguments": ["-demo", "-AppleLanguages", "(fr)", "-NSLanguages", "(fr)",
                      "-AppleLocale", "fr_CA"]}


def test_a_new_build_starts_as_the_capabilities_say_on_android(project, appium):
    install_over(project, appium, "android", {
        "optionalIntentArguments": "--es api test", "intentAction": "a.VIEW",
        "allowTestPackages": True}, appActivity="Main").assert_passed()
    assert appium.sessions[0].installed_with["allowTestPackages"]
    assert appium.sessions[0].launched_with == {
        "component": "com.example.pantry/.Main", "wait": True, "intent": "--es api test",
        "action": "a.VIEW", "categories": "android.intent.category.LAUNCHER", "flags": "0x10200000"}
    failed = install_over(project, appium, "android", {}, appActivity=".Gone")
    assert "the new build did not start" in failed.error("one")


def test_a_real_iphone_is_reset_only_with_a_build(project, appium):
    appium.iphones_are_real = True
    use_remote(project, appium, "ios")
    project.test("one", CHECK)
    assert "only by installing it again" in Run(project).error("one") and not appium.live
    use_remote(project, appium, "ios", app={"ref": "https://builds.example/app.ipa"})
    Run(project).assert_passed()
    use_remote(project, appium, "ios", {"enforceAppInstall": False})
    assert "enforceAppInstall contradicts" in project.cli("run").output


@pytest.mark.parametrize("ref", ["lab://1234", "storage:filename=app.apk", "team/Nightly"])
def test_a_vendor_installs_its_own_upload(project, appium, ref):
    use_remote(project, appium, "android", app={"ref": ref})
    project.test("one", CHECK, use={"mobile": {"appState": "preserve"}})
    Run(project).assert_passed()
    assert appium.sessions[0].did == []


def test_a_real_iphones_clipboard_is_reached_through_its_runner(project, appium):
    appium.iphones_are_real = True
    use_remote(project, appium, "ios")
    project.test("one", 'Copy "Oak" to the clipboard', "Paste into Email",
                 'Verify the Email field is "Oak"', use={"mobile": {"appState": "preserve"}})
    Run(project).assert_passed()
    assert appium.sessions[0].front == "com.example.pantry"

    def rename_runner(*_):
        for session in appium.live.values():
            session.runner = "com.example.runner.xctrunner"
    appium.before = rename_runner
    assert "needs WebDriverAgent in front" in Run(project).error("one")


@pytest.mark.parametrize("setting, value", [("enableMultiWindows", False), ("snapshotMaxDepth", 2)])
def test_absence_is_unknown_in_a_partial_source(project, appium, setting, value):
    use_remote(project, appium, "android", {f"settings[{setting}]": value})
    project.test("one", CHECK, 'Verify "Truffles" is not shown')
    number, words = project.run_all()["one"]
    assert number == 2 and setting in words


def test_a_remote_device_is_kept_alive_during_a_model_call(project, appium, model):
    use_remote(project, appium, "android", {"newCommandTimeout": 4})
    requests = []
    appium.before = lambda _, path: requests.append(path[-1])

    def slowly(prompt):
        requests.clear()
        wait_until(lambda: requests.count("timeouts") > 4, "the session to outlast its limit")
        return done(("type", 'textbox "Email"', "noor"))(prompt)
    model.on("Let yourself in", slowly)
    project.test("one", "Let yourself in as noor", "Verify the Email field is noor")
    Run(project).assert_passed()
    assert model.calls


def test_the_agents_own_server_may_fetch_chromedriver(project, phones):
    del project.env["AGENT_QA_APPIUM_URL"]
    add_appium(project)
    aim_at_phone(project, "android", url="https://shop.example/", device="chrome")
    project.configure(registry={"devices": {
        "chrome": {"platform": "android", "capabilities": {"browserName": "Chrome"}}}})
    project.test("one", CHECK)
    Run(project).assert_passed()


def test_a_script_gets_a_secret_whole(project, appium, phones):
    project.test("one", "{{appium: mobile: deepLink, url: a://b/{{secret:ODD}} }}")
    Run(project, env={"AGENT_QA_SECRET_ODD": 'x", \\n"y'}).assert_passed()
    assert appium.sessions[0].did == ['deepLink a://b/x", \\n"y']
    assert appium.sessions[0].headers["X-Appium-Is-Sensitive"] == "true"


def test_a_mobile_browser_is_entered_only_to_navigate(project, appium, phones):
    aim_at_phone(project, "android", url="https://shop.example/", device="chrome")
    project.configure(registry={"devices": {
        "chrome": {"platform": "android", "capabilities": {"browserName": "Chrome"}}}})
    project.test("one", CHECK)
    Run(project).assert_passed()
    [session] = appium.sessions
    assert (session.did, session.context) == (["https://shop.example/ in CHROMIUM"], "NATIVE_APP")


def test_a_device_serves_one_job_at_a_time(project, appium, phones):
    add_android(project, [("R1", "Pixel 8", "14"), ("R2", "Pixel 7", "13")])
    project.configure(registry={"devices": {
        "new": {"platform": "android", "model": "Pixel 8"},
        "old": {"platform": "android", "model": "Pixel 7"}}})
    for number in range(4):
        project.test(f"test {'abcd'[number]}", CHECK, use={"device": ["new", "old"][number % 2]})
    runs = [project.start("run", "--workers", 4) for _ in range(2)]
    assert [run.finish().code for run in runs] == [0, 0]
    assert len(appium.sessions) == 8
    assert appium.overlaps and all(one != other for one, other in appium.overlaps)


def test_a_fleet_sends_a_job_to_the_agent_that_has_its_device(project, appium, phones):
    project.write("app.apk", b"PK a build")
    aim_at_phone(project, "android", app={"path": "app.apk"})
    project.configure(registry={"devices": {"pixel": {"platform": "android", "model": "pixel_8"},
                                            "galaxy": {"platform": "android", "model": "Galaxy"}}})
    fleet = Fleet(project)
    for name, connected in [("without", []), ("with", [("R1", "Pixel 8", "14")])]:
        add_android(project, connected)
        fleet.add_agent(name, slots=2)
    assert project.cli("nodes", "list", "--json", fleet.option).stdout.count("device:") == 1
    project.test("one", CHECK)
    project.test("two", CHECK)
    Run(project, fleet.option, "--device", "pixel").assert_passed()
    assert not appium.overlaps and appium.sessions[0].build == b"PK a build"
    waited = Run(project, fleet.option, "--device", "galaxy", "--queue-timeout", "1s")
    assert "No agent with device:android/galaxy" in waited.error("one")


def test_appium_failures_are_errors_of_the_environment(project, appium, phones):
    def fault(request, path):
        if path[-1] == "back":
            raise ConnectionError
        if path[-1] == "orientation":
            raise Refusal(404, "invalid session id")
    appium.before = fault
    project.configure(registry={"devices": {
        "odd": {"platform": "android", "capabilities": {"rooted": True}}}})
    project.test("refused", CHECK, use={"device": "odd"})
    project.test("lost", "Go back")
    project.test("ended", "Rotate to landscape")
    project.test("unharmed", CHECK)
    run = Run(project)
    assert run.outcomes == dict.fromkeys(["refused", "lost", "ended"], "error") | {
        "unharmed": "passed"}
    assert run.error("refused") == (
        "Appium refused the session: The capability appium:rooted is bad.")
    assert "connection to Appium was lost" in run.error("lost")
    assert "Appium ended the session" in run.error("ended")


@pytest.mark.parametrize("platform", ["android", "ios"])
def test_a_secret_is_painted_over(project, appium, phones, platform):
    aim_at_phone(project, platform)
    project.test("leaks", "Type {{secret:PW}} into Email", 'Verify "Nothing" appears')
    assert Run(project).outcomes == {"leaks": "failed"}
    [path] = (project.root / ".agent-qa/artifacts").rglob("*.png")
    picture = Image.open(path).convert("L")
    assert ImageOps.invert(picture).getbbox() == (40, 240, 760, 328)
    assert not files_holding(project.root / ".agent-qa", "open sesame")
