"""What an action sets going is awaited. What goes on for ever is not."""

import base64
import hashlib
import threading
import time

SLOW = "fetch('/data?delay=0.3')"

# Each ends by calling done().
AWAITED = {
    "a request": f"{SLOW}.then((r) => r.text()).then(done)",
    "an old request": """const x = new XMLHttpRequest(); x.open('GET', '/data?delay=0.3');
        x.onload = done; x.send()""",
    "a timer": "setTimeout(done, 900)",
    "a timer made from an interval": f"""const id = setInterval(() => {{
        clearInterval(id); {SLOW}.then(done) }}, 300)""",
    "a chain": f"await sleep(200); await {SLOW}; await sleep(200); await {SLOW}; done()",
    "queries to one address": """for (const body of 'abcde')
        await fetch('/data?delay=0.3', {method: 'POST', body}); done()""",
    "a short loop": f"for (let i = 0; i < 15; i++) await sleep(20); await {SLOW}; done()",
    "an animation": "document.body.animate({opacity: [0, 1]}, 400).onfinish = done",
    "a script": """document.head.append(Object.assign(document.createElement('script'),
        {src: '/late.js?delay=0.3'}))""",
    "a render in slices": """const {port1, port2} = new MessageChannel(); let left = 60;
        port1.onmessage = () => { busy(5); left-- ? port2.postMessage(0) : done() };
        port2.postMessage(0)""",
    "slices posted to the window": """let left = 60; postMessage(0);
        onmessage = () => { busy(5); left-- ? postMessage(0) : done() }""",
    "a stream": """const {body} = await fetch('/pieces');
        const reader = body.pipeThrough(new TextDecoderStream()).getReader();
        while (!(await reader.read()).done); done()""",
    "a move through history": "history.pushState(0, '', '#a'); onpopstate = done; history.back()",
}

ENDLESS = {
    "an interval": "setInterval(() => fetch('/data?delay=0.3'), 100)",
    "a timer that sets itself": "(function go() { clock.textContent++; setTimeout(go, 200) })()",
    "a clock that corrects itself": """(function go(late) {
        setTimeout(() => go(late + 1), 1000 - late) })(0)""",
    "a polling loop": "for (let n = 0; ; n++) { await fetch('/data?n=' + n); await sleep(200) }",
    "requests back to back": "for (;;) await fetch('/data?delay=0.2')",
    "a drawing loop": """(function draw() { clock.style.marginLeft = Math.random() * 9 + 'px';
        requestAnimationFrame(draw) })()""",
    "a spinner": "clock.animate({opacity: [0, 1]}, {duration: 300, iterations: Infinity})",
    "one pulse after another": "for (;;) await clock.animate({opacity: [0, 1]}, 300).finished",
    "a stream": "new EventSource('/held'); (await fetch('/stream')).body.getReader().read()",
    "a long poll": "for (let n = 0; ; n++) await fetch('/poll?n=' + n)",
}


def in_pieces(*pauses):
    def answer(request):
        request.wfile.write(b"HTTP/1.0 200 OK\r\nContent-Type: application/json\r\n\r\n")
        request.wfile.write(b" " * 2048)
        for pause in pauses:
            time.sleep(pause)
            request.wfile.write(b"piece")
        raise ConnectionAbortedError
    return answer


def test_what_an_action_starts_is_awaited(site, browser):
    site.pages["/data"] = "data"
    site.pages["/pieces"] = in_pieces(0.1, 0.1, 0.1)
    site.pages["/late.js"] = (200, {"Content-Type": "text/javascript"}, "done()")
    cases = browser.cases("Settling", share=True)
    for name, code in AWAITED.items():
        cases.add(name, f"""<script>let state = "Early"; const done = () => state = "Finished";
                  const busy = (ms) => {{ for (const t = Date.now(); Date.now() < t + ms; ); }};
                  async function start() {{ {code} }}</script>
                  <button onclick="start()">Start</button>
                  <button onclick="say(state)">Probe</button>""",
                  'Click "Start"', 'Click "Probe"', 'Verify "Finished" appears')
    late_error = f"""<script>const save = () => {SLOW}.then(() => say("Rejected"))</script>
      <button onclick="sleep(50).then(save)">Save</button>"""
    absent = 'Verify "Rejected" does not appear'
    cases.add("an error that comes late", late_error, 'Click "Save"', absent, fails="Rejected")
    # A faster poll would outrun the browser's six connections, and queue without end.
    cases.add("beside a poll", f"{late_error}<script>setInterval(() => {SLOW}, 80)</script>",
              'Click "Save"', absent, fails="Rejected")
    cases.add("while loading", f"{late_error}<script>onload = save</script>", absent,
              fails="Rejected")
    cases.add("after waiting in a loop", f"""{late_error}<script type=module>
              for (let i = 0; i < 11; i++) await sleep(1);
              save()</script>""", absent, fails="Rejected")
    cases.page("/rejected", "Rejected")
    cases.add("on the next page", "<form action=/rejected><button name=delay value=0.4>Save",
              'Click "Save"', absent, fails="Rejected")
    cases.check("--workers=3")


def answer_socket(request):
    """Says one word, some time after the handshake."""
    key = request.headers["Sec-WebSocket-Key"] + "258EAFA5-E914-47DA-95CA-C5AB0DC85B11"
    accept = base64.b64encode(hashlib.sha1(key.encode()).digest())
    request.wfile.write(b"HTTP/1.1 101 Switching\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
                        b"Sec-WebSocket-Accept: " + accept + b"\r\n\r\n")
    request.rfile.read(1)
    time.sleep(0.2)
    request.wfile.write(b"\x81\x02no")
    request.rfile.read()
    raise ConnectionAbortedError


def test_absence_waits_for_what_may_still_answer(site, browser):
    site.pages |= {"/socket": answer_socket, "/pieces": in_pieces(1.5), "/data": "data",
                   "/echo.js": (200, {"Content-Type": "text/javascript"}, """postMessage("up");
                                onmessage = () => setTimeout(() => postMessage("no"), 200)""")}
    # Each sets up, says when it is ready, and gives what a click runs.
    late = {
        "a longer timer": ("ready()", "setTimeout(reject, 1900)"),
        "a socket": ("const s = new WebSocket('/socket'); s.onopen = ready; s.onmessage = reject",
                     "s.send('save')"),
        "a worker": ("const w = new Worker('/echo.js');"
                     "w.onmessage = ({data}) => data === 'up' ? ready() : reject()",
                     "w.postMessage('save')"),
        "a stream that pauses": ("ready()", """fetch('/pieces').then(({body}) =>
                                 body.pipeTo(new WritableStream())).then(reject)"""),
        "an interval's first tick": ("ready()", "setInterval(reject, 1500)"),
        "a signal's timer": ("ready()", "AbortSignal.timeout(700).onabort = reject"),
        "a countdown": ("let left = 4; ready()", "setInterval(() => --left || reject(), 300)"),
        "a long animation": ("ready()", "this.animate({opacity: [0, 1]}, 1500).onfinish = reject"),
        "a hidden frame": ("""const f = Object.assign(document.createElement('iframe'), {
                           hidden: true, onload: ready, srcdoc: `<script>onmessage = () =>
                           setTimeout(() => parent.postMessage(0), 1200)<\\/script>`});
                           document.body.append(f); onmessage = reject""",
                           "setTimeout(() => f.contentWindow.postMessage(0), 200)"),
        "an image": ("ready()",
                     "Object.assign(new Image(), {onerror: reject, src: '/?delay=0.5'})"),
        "an image with a listener": ("const i = new Image(); i.addEventListener('error', reject);"
                                     "ready()", "i.src = '/?delay=0.5'"),
        "an event stream that opens late": (
            "ready()", "new EventSource('/data?delay=1.5').onerror = reject"),
        "a computation": ("ready()", """crypto.subtle.generateKey({name: 'RSA-PSS', hash: 'SHA-256',
                          modulusLength: 3072, publicExponent: new Uint8Array([1, 0, 1])}, true,
                          ['sign']).then(reject)"""),
        "a file": ("const r = new FileReader(); r.onload = reject; ready()",
                   "r.readAsDataURL(new Blob([new Uint8Array(2e7)]))"),
        "a slow request": ("ready()",
                           "fetch('/subscribe?delay=8.5', {method: 'POST'}).then(reject)"),
    }

    def absent(slow):
        """A false claim is tried until its time is up."""
        return {"step": 'Verify "Rejected" does not appear', "timeout": "20s" if slow else "6s"}

    cases = browser.cases("Settling")
    for name, (setup, click) in late.items():
        cases.add(name, f"""<script>const ready = () => say("Ready"), reject = () => {{
                  say("Rejected"); document.body.lastChild.role = "alert" }}; {setup}</script>
                  <button onclick="{click}">Save</button>""",
                  {"step": 'Verify "Ready" appears', "timeout": "20s"}, 'Click "Save"',
                  absent(slow=name in ("a computation", "a file", "a slow request")),
                  fails="found.*Rejected")
    cases.page("/rejected", "<p role=alert>Rejected")
    cases.add("a meta refresh", "<meta http-equiv=refresh content='2; url=/rejected'>Sent",
              absent(slow=False), fails="found.*Rejected")
    site.pages["/sent"] = (200, {"Refresh": "2; url=/rejected"}, "Sent")
    cases.add("a Refresh header", "", "Go to /sent", absent(slow=False), fails="found.*Rejected")
    cases.check("--workers=3")


def test_a_page_that_never_goes_quiet(site, browser):
    over = threading.Event()

    def stream(request):
        request.wfile.write(b"HTTP/1.0 200 OK\r\nContent-Type: text/event-stream\r\n\r\n: hi\n\n")
        over.wait()

    site.pages |= {"/data": "data", "/stream": stream, "/held": lambda _: over.wait(),
                   "/poll": lambda request: "hello" if "n=0" in request.path else over.wait()}
    cases = browser.cases("Settling")
    for name, code in ENDLESS.items():
        # Absence passes only on a settled page.
        cases.add(name, f"""<button onclick="say('Saved')">Save</button><p id=clock>0</p>
                  <script type=module>{code}</script>""", 'Verify "Saved" does not appear',
                  'Click "Save"', 'Verify "Saved" appears', 'Verify "Failed" does not appear')
    # It may be a long poll, or the list itself.
    cases.add("an answer that never comes", "<h1>Orders</h1><script>fetch('/held')</script>",
              'Verify "Orders" appears', 'Verify "Overdue" does not appear',
              fails="cannot be told.*GET /held has not finished")
    try:
        cases.check("--workers=3")
    finally:
        over.set()


def test_skipping_transitions_changes_no_outcome(browser):
    def page(start):
        return f"""<style>p {{position: fixed; left: 0; top: 200px; width: 99px}}</style>
          <p id=one>One</p><p id=two>Two</p><p id=away style="left: -200px">Saved it</p><script>
          const ended = [], note = (name) => () => say(ended.push(name) && ended.join(" then "));
          function slide(box, ms, end) {{
            const left = box.offsetLeft === 50 ? "0px" : "50px";
            Object.assign(box.style, {{transition: `left ${{ms}}ms`, left}});
            box.ontransitionend = end;
          }}</script><button onclick="{start}">Save</button>"""

    save = 'Click "Save"'
    cases = browser.cases("Settling", share=True)
    cases.add("an error at the end", page("slide(one, 900, note('Rejected'))"), save,
              'Verify "Rejected" does not appear', fails="Rejected")
    cases.add("in order", page("slide(one, 900, note('slow')); slide(two, 400, note('fast'))"),
              save, 'Verify "fast then slow" appears')
    cases.add("after a timer",
              page("slide(one, 990, note('slide')); sleep(200).then(note('timer'))"),
              save, 'Verify "timer then slide" appears')
    cases.add("a timer that stands for the end",
              page("slide(one, 900); sleep(900).then(note('Rejected'))"), save,
              'Verify "Rejected" does not appear', fails="Rejected")
    cases.add("such timers in order", page("slide(one, 900); sleep(905).then(note('slow')); "
              "slide(two, 300); sleep(300).then(note('fast')); sleep(150).then(note('other'))"),
              save, 'Verify "other then fast then slow" appears')
    cases.add("text that slides in and is timed out",
              page("slide(away, 900); sleep(940).then(() => away.remove())"), save,
              'Verify "Saved it" appears')
    cases.add("text that slides in and goes", page("slide(away, 900, () => away.remove())"), save,
              'Verify "Saved it" appears')
    cases.add("a countdown is not run out", page(
        "let left = 20; (function go() { left-- ? slide(one, 1000, go) : say('Too late') })()"),
        save, 'Verify "Too late" does not appear')
    cases.check("--workers=3")


def test_text_that_vanishes(browser):
    def toast(show):
        return f"""<div id=host></div><ul id=list><li>Old row</li></ul><script>
          const root = host.attachShadow({{mode: "closed"}});
          function flash(parent, html) {{
            const toast = Object.assign(document.createElement("div"), {{innerHTML: html}});
            toast.role = "alert";
            parent.append(toast);
            setTimeout(() => toast.remove(), 300);
            return toast;
          }}</script><button onclick="{show}">Save</button><button>Next</button>"""

    seen = ('Click "Save"', 'Verify "Saved it" appears')
    cases = browser.cases("Text that vanishes", share=True)
    cases.add("plain", toast("flash(list, 'Saved <b>it</b>')"), *seen)
    cases.add("in a shadow root", toast("flash(root, 'Saved it')"), *seen)
    cases.add("fading in", toast("flash(list, 'Saved it').animate({opacity: [0, 1]}, 200)"), *seen)
    cases.add("from an earlier action", toast("flash(list, 'Saved it')"), *seen, 'Click "Next"',
              seen[1], fails="Saved it")
    cases.add("never shown", toast("flash(list, '<p hidden>Saved it</p>')"), *seen,
              fails="Saved it")
    cases.add("in a clear box", toast("list.style.opacity = 0; flash(list, 'Saved it')"), *seen,
              fails="Saved it")
    cases.add("only drawn again", toast("""list.innerHTML += '<li>Working</li>';
              setTimeout(() => list.remove(), 100)"""), 'Click "Save"', 'Verify "Old row" appears',
              fails="Old row")
    cases.check()


def test_each_look_is_fresh(browser):
    """Only what differs is sent, and a step's last look may serve the next step."""
    cases = browser.cases("Settling", share=True)
    save = 'Click "Save"'
    cases.add("a rule that no element shows", """<style></style><p>Draft</p>
              <button onclick="document.styleSheets[0].insertRule('p {display: none}')">Save""",
              'Verify "Draft" appears', save, 'Verify "Draft" appears', fails="Draft")
    cases.add("a value", """<label>Total <input id=total value=1></label>
              <button onclick="total.value = 2">Save</button>""",
              "Verify Total is 1", save, "Verify Total is 2")
    cases.add("a script between two steps", "<p id=note>Draft</p><button>Save</button>", save,
              """Verify {{runJS:"note.textContent = 'Sent'"}} appears""",
              'Verify "Draft" does not appear')
    rows = "".join(f"<li>{name} <button onclick=\"say('Chose {name}')\">Pick</button>"
                   for name in ("Ash", "Birch", "Cedar", "Elm"))
    cases.add("rows that move and go", f"""<ul id=list>{rows}</ul><button
              onclick="list.prepend(list.lastChild); list.children[2].remove()">Save</button>""",
              save, 'Verify "Birch" does not appear', 'Click the first "Pick" button',
              'Verify "Chose Elm" appears', 'Click the third "Pick" button',
              'Verify "Chose Cedar" appears')
    cases.add("a label that changes sides", """<input id=a><input id=b value=Leeds>
              <p><label id=city for=a>City</label></p>
              <button onclick="city.htmlFor = 'b'">Save</button>""",
              "Verify City is empty", save, 'Verify City is "Leeds"')
    cases.check()
