"""Pointer and keyboard input reaches the right element, or fails and says what blocked it."""

SAVE = """<button onclick="say(event.isTrusted ? 'Saved' : 'Forged')">Save</button>"""
BANNER = """<div id=banner class=cookies onclick="fetch('/wrong')"
  style="position: fixed; inset: 0 0 auto; height: 300px; background: gray">Cookies</div>"""
TALL = '<div style="height: 3000px"></div>'
CLICK_SAVE = ('Click "Save"', 'Verify "Saved" appears')


def shadowed(mode):
    return f"""<div id=host></div><script>
      const root = host.attachShadow({{mode: "{mode}"}});
      root.innerHTML = "<label>Name <input></label><button>Greet</button>";
      root.querySelector("button").onclick = () => say("Hi " + root.querySelector("input").value);
    </script>"""


def test_pressing(site, browser):
    cases = browser.cases("Pointer", share=True)
    cases.add("off screen", TALL + SAVE, *CLICK_SAVE)
    cases.add("in a panel", f'<div style="height: 90px; overflow: auto">{TALL}{SAVE}</div>',
              *CLICK_SAVE)
    cases.add("in a list with one listener", """<ul onclick="say('Got ' + event.target.innerText)"
              ><li>Oak<li>Ash<li>Elm</ul>""", 'Click "Oak"', 'Verify "Got Oak" appears')
    cases.add("in a wide cell", f'<table width=900><tr><td>Draft<td width=800 align=right>{SAVE}',
              'Click Save next to "Draft"', CLICK_SAVE[1])
    cases.add("under a header", f"{BANNER}{TALL}{SAVE}{TALL}<script>scrollTo(0, 2950)</script>",
              *CLICK_SAVE)
    cases.add("between two bars", f"""<header style="position: sticky; top: 0; height: 420px">
              </header>{TALL}{SAVE}{TALL}<p style="position: fixed; inset: auto 0 0; height: 120px;
              margin: 0">""", *CLICK_SAVE)
    cases.add("beside a sticky column", f"""<div style="display: flex; width: 600px;
              overflow: auto">
              <div style="position: sticky; left: 0; flex: 0 0 450px"></div>
              <div style="flex: none; padding: 50px 900px">{SAVE}</div></div>""", *CLICK_SAVE)
    cases.add("in a strip that follows the wheel", f"""<div id=strip style="overflow: hidden;
              width: 200px"><div id=tabs style="width: 900px; text-align: right">{SAVE}</div></div>
              <script>strip.addEventListener("wheel", (e) =>
                tabs.style.translate = -e.deltaX + "px");
              strip.onmousedown = () => strip.scrollLeft = 0</script>""", *CLICK_SAVE)
    wake = """<button id=late>Save</button><script>
      const wake = () => setTimeout(() => late.onclick = () => say("Saved"), 300); %s</script>"""
    cases.add("wakes when idle",
              wake % "onload = () => (window.requestIdleCallback ?? setTimeout)(wake)", *CLICK_SAVE)
    cases.add("wakes when in view", TALL + wake % """new IntersectionObserver(
              ([seen]) => seen.isIntersecting && wake()).observe(late)""", *CLICK_SAVE)
    cases.add("its row is reused", f"""{TALL}<ul><li><button id=one onclick="fetch('/wrong')"
              >Save</button><li id=two></ul>{TALL}<script>addEventListener("scroll", () => {{
              one.textContent = "Delete"; two.innerHTML = `{SAVE}` }}, {{once: true}})</script>""",
              *CLICK_SAVE)
    cases.add("a mouse", """<script>say("Has " + matchMedia(
              "(pointer: fine) and (hover: hover)").matches)</script>""",
              'Verify "Has true" appears')
    cases.add("cover leaves",
              f"{SAVE}{BANNER}<script>setTimeout(() => banner.remove(), 1100)</script>",
              {"step": 'Click "Save"', "timeout": "10s"}, CLICK_SAVE[1])
    cases.add("cover stays", SAVE + BANNER, 'Click "Save"', fails="covered by div#banner.cookies")
    cases.add("cover comes with the pointer", f"""{SAVE}{BANNER}<script>banner.hidden = true;
              onmousemove = () => banner.hidden = false</script>""",
              'Click "Save"', fails="covered by div#banner")
    cases.add("styled label", """<label style="position: relative">
              <input type=checkbox style="opacity: 0" onchange="say('Agreed')">
              <span style="position: absolute; inset: 0; background: #eee">Terms</span></label>""",
              'Check "Terms"', 'Verify "Agreed" appears')
    for name, style in {"clear": "opacity: 0", "sizeless": "width: 0; height: 0",
                        "clipped": "clip: rect(0 0 0 0); width: 1px; height: 1px"}.items():
        cases.add(f"a {name} checkbox in a drawn box", f"""
          <span style="display: inline-block; position: relative"
          onclick="event.target === box || box.click()"><input id=box type=checkbox
          aria-label=Terms style="position: absolute; margin: 0; {style}" onchange="say('Agreed')"
          ><i style="display: block; position: relative; padding: 8px; border: solid"></i>""",
                  'Check "Terms"', 'Verify "Agreed" appears')
    cases.add("a dropdown's field under its own value", """<div onmousedown="say('Opened')"
              style="position: relative; width: 200px; border: solid"><input role=combobox
              aria-label=Room style="width: 2px; border: 0; opacity: 0"><span
              style="position: absolute; inset: 0">Choose</span></div>""",
              'Click "Room"', 'Verify "Opened" appears')
    cases.add("moving", """<style>@keyframes slide {from {margin-left: 900px}}
              button {animation: slide 1.3s linear}</style>
              <button onclick="say(this.getAnimations().length ? 'Early' : 'Saved')"
              >Save</button>""",
              {"step": 'Click "Save"', "timeout": "10s"}, CLICK_SAVE[1])
    cases.add("enabled later", f"""<fieldset id=f disabled>{SAVE}</fieldset>
              <script>setTimeout(() => f.disabled = false, 1100)</script>""",
              {"step": 'Click "Save"', "timeout": "10s"}, CLICK_SAVE[1])
    cases.add("disabled", "<button disabled>Save</button>", 'Click "Save"', fails="disabled")
    cases.add("drawn again", f"""<div id=box>{SAVE}</div><script>
              box.addEventListener("mousemove", () => box.innerHTML += "", {{once: true}})
              </script>""", *CLICK_SAVE, alone=True)
    cases.add("the page's own names", f"<script>class Text {{}} var Range = 0</script>{SAVE}",
              *CLICK_SAVE)
    cases.add("other buttons", """<button oncontextmenu="say('Menu')" ondblclick="say('Twice')"
              onmouseenter="say('Over')">Item</button>""",
              'Hover over "Item"', 'Verify "Over" appears', 'Right-click "Item"',
              'Verify "Menu" appears', 'Double-click "Item"', 'Verify "Twice" appears',
              alone=True)
    cases.add("scrolling", f"""{TALL}<p id=end>The end</p><script>
              addEventListener("scroll", () => say("Moved"), {{once: true}});
              new IntersectionObserver(([seen]) => seen.isIntersecting && say("More")).observe(end)
              </script>""", "Scroll down", 'Verify "Moved" appears',
              'Verify "More" does not appear', 'Scroll to "The end"', 'Verify "More" appears')
    cases.check()
    assert "/wrong" not in site.requests


def test_typing(browser):
    cases = browser.cases("Keyboard and fields", share=True)
    for mode in ("open", "closed"):
        cases.add(f"{mode} shadow root", shadowed(mode),
                  'Type "Zoë 🙂" into "Name"', 'Click "Greet"', 'Verify "Hi Zoë 🙂" appears')
    cases.add("controlled field", """<label>Name <input id=field value=old></label><script>
              let state = "old";
              field.oninput = (event) => event.isTrusted && (state = field.value);
              setInterval(() => field.value !== state && (field.value = state), 20);
              </script><button onclick="say('Is ' + state)">Show</button>""",
              'Type "new" into "Name"', 'Click "Show"', 'Verify "Is new" appears')
    cases.add("too long", "<label>Code <input maxlength=3></label>",
              'Type "12345" into "Code"', fails="did not keep what was typed")
    cases.add("sign dropped", """<label>Amount
              <input oninput="value = value.replace('-', '')"></label>""",
              'Type "-5" into "Amount"', fails="did not keep what was typed")
    cases.add("choice undone", """<label>Size <select onchange="value = 'Small'">
              <option>Small<option>Large</select></label>""",
              'Select "Large" from "Size"', fails='went back to "Small"')
    cases.add("keys", """<button onclick="say(event.shiftKey ? 'Shifted' : 'Plain')">Pick</button>
              <script>onkeydown = (e) => e.ctrlKey && say(`Chord ${e.code}`)</script>""",
              "Press Control+k", 'Verify "Chord KeyK" appears', "Hold down Shift", 'Click "Pick"',
              'Verify "Shifted" appears', "Release Shift", 'Click "Pick"', 'Verify "Plain" appears')
    cases.check()


def test_clipboard(browser):
    cases = browser.cases("Clipboard")
    field = """<label>Name <input oninput="say('Got ' + value)"></label>"""
    cases.add("copy and paste", field, 'Copy "Ada" to the clipboard', "Paste into Name",
              'Verify "Got Ada" appears', "Press Control+v", 'Verify "Got AdaAda" appears')
    cases.add("the page copies and reads", """
              <button onclick="navigator.clipboard.writeText('first')">Share</button>
              <button onclick="old.select(); document.execCommand('copy')">Legacy</button>
              <button onclick="navigator.clipboard.readText().then((t) => say('Read ' + t))"
              >Take</button><input id=old value=second>""",
              'Click "Share"', 'Verify the clipboard contains "first"', 'Click "Legacy"',
              'Verify the clipboard contains "second"', 'Click "Take"',
              'Verify "Read second" appears')
    cases.add("the page handles a paste", """<label>Code <input onpaste="event.preventDefault();
              say('Pasted ' + event.clipboardData.getData('text'))"></label>""",
              'Copy "123" to the clipboard', "Paste into Code", 'Verify "Pasted 123" appears')
    cases.add("with nothing copied", field, "Paste into Name", fails="clipboard is empty")
    cases.check("--workers=1")


def test_dragging(browser):
    cases = browser.cases("Dragging", share=True)
    native = """<div draggable=true ondragstart="event.dataTransfer.setData('text', 'card')"
      >Card</div>%s<section aria-label=Done ondragover="event.preventDefault()"
      ondrop="event.preventDefault(); say('Dropped ' + event.dataTransfer.getData('text'))"
      style="height: 200px"><h2>Done</h2></section>"""
    steps = ('Drag "Card" to "Done"', 'Verify "Dropped card" appears')
    cases.add("native", native % "", *steps, needs="HTML drag and drop")
    cases.add("native and far", native % TALL, *steps, needs="HTML drag and drop")
    cases.add("where it is and how it ends", """<div draggable=true ondragend="say(
      `Ended ${event.dataTransfer.dropEffect}, moved ${places.size > 1}`)">Card</div>
      <section aria-label=Done style="height: 200px" ondragover="places.add(event.y);
      event.dataTransfer.dropEffect = 'link'; return false"><h2>Done</h2></section>
      <script>const places = new Set()</script>""",
              steps[0], 'Verify "Ended link, moved true" appears', needs="HTML drag and drop")
    cases.add("pointer", """<div id=card style="user-select: none">Card</div>
      <section aria-label=Done id=done style="margin-top: 200px"><h2>Done</h2></section>
      <div id=shield hidden style="position: fixed; inset: 0"></div><script>
      let moves = 0;
      card.onpointerdown = () => onpointermove = (e) => shield.hidden = !(moves += e.buttons);
      onpointerup = ({x, y}) => {
        shield.hidden = true;
        if (moves > 2 && done.contains(document.elementFromPoint(x, y))) say("Dropped card");
      };</script>""", *steps)
    board = """<style>div {user-select: none}</style><div id=card><i id=grip %s>::</i> Card</div>
      <div id=other>Other</div>
      <section aria-label=Done id=done style="margin-top: 200px"><h2>Done</h2></section><script>
      let held, timer;
      onpointermove = () => clearTimeout(timer);
      onpointerup = ({target}) => held && done.contains(target) && say("Dropped card");
      %s</script>"""
    cases.add("after a hold", board % (
        "", "card.onpointerdown = () => timer = setTimeout(() => held = true, 250)"), *steps)
    cases.add("followed from an interval", board % ("", """let over;
              onpointermove = ({target}) => over = target;
              card.onpointerdown = () => setInterval(() => held = done.contains(over), 90)"""),
              *steps)
    by_handle = board % ("style='cursor: grab'", "grip.onpointerdown = () => held = true")
    cases.add("by its handle", by_handle, *steps)
    cases.add("not by a neighbour's handle", by_handle + """<script>
              done.onpointerup = () => held || done.append(other)</script>""",
              'Drag "Other" to "Done"', steps[1], fails="Dropped card")
    cases.check()
