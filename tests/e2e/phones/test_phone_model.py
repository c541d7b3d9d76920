"""The model tier on the stand-in phone: plans, gestures, claims, and their replay."""

import time

import pytest

from phone.machine import give_each_test_a_phone
from scripted_model import done, more, true
from workspaces import Run, add_hook, files_holding, inline

JOURNEY = ["Let yourself in as noor with {{secret:PW}}", "Do away with Eggs for good",
           "Make sure we can spot Flour somewhere"]
GESTURES = ["tap Sign in", "swipe left Eggs", "tap Delete"]


@pytest.fixture(params=["android", "ios"])
def add_test(request, project, appium, model):
    project.write(".env.secrets.local", "PW=open sesame\n")
    return give_each_test_a_phone(project, appium, request.param)


def test_a_plan_and_a_claim_are_replayed_without_the_model(project, appium, model, add_test):
    model.on("Let yourself in", done(("type", 'textbox "Email"', "noor"),
                                     ("type", 'textbox "Password"', "[secret:PW]"),
                                     ("click", 'button "Sign in"')))
    model.on("Do away", more(("swipe", '"Eggs"', "left")),
             done(("click", 'Eggs > button "Delete"')))
    model.on("spot", true(("shows", 0, "Flour")))
    add_test("tidy", *JOURNEY)
    Run(project).assert_passed()
    assert len(model.calls) == 4
    assert "- long_press" in str(model.calls[0].body) and "- hover" not in str(model.calls[0].body)
    assert not any("open sesame" in str(call.body) for call in model.calls)
    assert not files_holding(project.root / ".agent-qa", "open sesame")

    replay = Run(project, "--no-model")
    replay.assert_passed()
    assert "3 cache, 0 model" in replay.result.output
    assert [session.did for session in appium.sessions] == [GESTURES, GESTURES]

    appium.before = lambda *_: [app.stock.remove("Flour") for app in appium.apps.values()
                                if "Flour" in app.stock]
    assert project.run_all("--no-model")["tidy"][0] == 3


def test_other_gestures_and_a_false_claim(project, appium, model, add_test):
    model.on("out of the way", done(("hide_keyboard",)))
    model.on("chart", done(("zoom_in", 'img "Map"')))
    model.on("larder", true(("shows", 0, "Truffles")))
    add_test("wishful", "Open pantry://app/tea", "Type ab into Note",
             "Shoo those keys out of the way", "Tap Settings", "Get a closer look at the chart",
             'Verify "Zoom 250%" appears', "Make sure the larder still boasts Truffles")
    assert project.run_all()["wishful"][0] == 7 and model.asked("larder")
    [session] = appium.sessions
    assert session.did[1:] == ["tap" if session.is_ios else "hideKeyboard", "tap Settings",
                               "pinch Map"]


def test_a_toast_during_a_hook_or_a_model_call_is_seen(project, model, add_test):
    """The stand-in's toast comes after 1.5 s and lasts for 2."""
    model.on("spot", lambda prompt: time.sleep(3.6) or true(("shows", 0, "Milk"))(prompt))
    hook = add_hook(project, "slow", "sleep 3.6")
    for name, slow in ("hook", inline(hook)), ("model", "Make sure we can spot Milk somewhere"):
        add_test(name, "Open pantry://app/pantry", "Swipe right on Milk", slow,
                 'Verify "Sharing failed" appears')
    assert project.run_all() == {"hook": None, "model": None}
