"""Whole journeys on the stand-in for Appium, from phone_journeys.yaml."""

from pathlib import Path

import pytest
import yaml

from phone.machine import give_each_test_a_phone

JOURNEYS = yaml.safe_load(Path(__file__).with_name("phone_journeys.yaml").read_text())


@pytest.mark.parametrize("platform", ["android", "ios"])
def test_journeys(project, appium, platform):
    add_test = give_each_test_a_phone(project, appium, platform)
    expected, gestures, sweeping = {}, {}, []
    for name, journey in JOURNEYS.items():
        if journey.get("only", platform) != platform:
            continue
        steps, did = journey["steps"], journey.get("did")
        if did:
            device = add_test(name, *steps)
            gestures[device] = did[platform] if isinstance(did, dict) else did
            sweeping += [device] * journey.get("sweeps", False)
            expected[name] = None
        for step, words in journey.get("fails", {}).items():
            add_test(f"{name}: {step}", *steps, step)
            expected[f"{name}: {step}"] = (len(steps) + 1, words)

    outcomes = project.run_all("--workers", len(expected))
    for name, (number, words) in ((n, wanted) for n, wanted in expected.items() if wanted):
        if outcomes[name] and outcomes[name][0] == number and words in outcomes[name][1]:
            outcomes[name] = (number, words)
    assert outcomes == expected
    received = {session.capabilities["appium:udid"]: session.did for session in appium.sessions}
    for device in sweeping:
        received[device] = [deed for deed in received[device]
                            if deed not in ("swipe up", "swipe down")]
    assert {device: received[device] for device in gestures} == gestures
    assert not appium.live


def test_a_gesture_is_refused_on_the_web(project):
    project.test("swipe", "Swipe left")
    assert "needs an android or ios target" in project.run_all()["swipe"][1]
