"""A step does not wait out its time on a page that nothing can change, and does on any other."""

import json
import time

from cases import Cases

LATE_SECONDS = 2.5
WAKERS = {
    "a long timer": "setTimeout(done, 2500)",
    "a timer's text": "setTimeout('done()', 2500)",
    "a quick poll": "let left = 120; setInterval(() => left-- || done(), 20)",
    "an abort signal": "(window.kept = AbortSignal.timeout(2500)).onabort = done",
    "a long animation": "document.body.animate({color: ['red', 'blue']}, 2500).onfinish = done",
    "a worker": """new Worker(URL.createObjectURL(new Blob(
        ['setTimeout(() => postMessage(0), 2500)']))).onmessage = done""",
    "an event stream": "new EventSource('/late').onerror = done",
    "an image": """document.body.appendChild(new Image()).onerror = done;
        document.images[0].src = '/late'""",
    "a hidden frame": """document.body.insertAdjacentHTML('beforeend',
        `<iframe hidden srcdoc="<script>setTimeout(parent.done, 2500)<\\/script>">`)""",
}


def test_a_page_that_may_wake_gets_its_time(project, site):
    site.pages["/late"] = lambda _: time.sleep(LATE_SECONDS) or "Late"
    project.configure(use={"timeout": {"expect": "10s"}})
    cases = Cases(project, site)
    for name, code in WAKERS.items():
        cases.add(name, f"""<button onclick="start()">Start</button><script>
          function done() {{ say("Woken") }} function start() {{ {code} }}</script>""",
                  'Click "Start"', 'Verify "Woken" appears')
    cases.check("--workers=5")


def test_a_dormant_page_is_not_waited_for(project, site):
    project.configure(use={"timeout": {"expect": "10s"}})
    site.pages["/"] = "<h1>Orders</h1><script>setTimeout(() => location.reload(), 600000)</script>"
    project.test("dormant", 'Verify "Orders" appears', 'Verify "Saved" appears')
    result = project.cli("run", "--reporter", "json")
    failed = json.loads(result.stdout)["tests"][0]["tries"][0]["steps"][1]
    assert failed["failure"]["cause"] == "check"
    assert int(failed["durationMs"]) < 10000
