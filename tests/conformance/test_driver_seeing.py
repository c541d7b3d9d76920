"""A Screen holds what a person could see, and how it looks."""

import re


def test_how_things_look(browser):
    screens = browser.screens()
    screens.add("page", """<style>#close::before {content: "\\d7"; color: #00f}</style>
      <p id=price style="color: #f00; background: oklch(1 0 0); font: bold 20px serif">9</p>
      <s><span id=old>12</span></s> <button id=close></button>
      <svg id=icon width=9 height=9><rect width=9 height=9 fill="#0f0" /></svg>
      <div id=card style="position: fixed; right: 0; border: solid; cursor: pointer">Card</div>
      <div id=ghost style="pointer-events: none">Ghost</div>
      <input id=stale type=checkbox checked aria-checked=false>
      <div id=panel style="height: 50px; overflow: auto"><p style="height: 500px">Long</div>
      <div style="height: 3000px"></div><script>panel.scrollTop = 999</script>""")
    screen = screens.take()["page"]

    def facts(element_id, *names):
        return [screen.node(element_id)[name] for name in names]

    assert facts("price", "ink", "fill", "fontSize", "bold") == [0xff0000ff, 0xffffffff, 20, True]
    assert facts("old", "struck", "bold", "outlined", "floating") == [True, False, False, False]
    assert facts("close", "glyph", "ink") == ["×", 0x0000ffff]
    assert facts("icon", "ink") == [0x00ff00ff]
    assert facts("card", "outlined", "floating", "pointer", "inert") == [True, True, True, False]
    assert facts("ghost", "inert") == [True]
    assert facts("stale", "checked") == ["off"]
    assert facts("panel", "moreAbove", "moreBelow") == [True, False]
    assert [screen["nodes"][0][name] for name in ("moreAbove", "moreBelow")] == [False, True]
    assert (screen["viewport"]["width"], screen["viewport"]["height"]) == (1280, 720)
    assert screen["status"] == 200


CLIP = "overflow: hidden; position: relative"
SHEET = "background: #fff; inset: 0"
TALL = '<div style="height: 2000px"></div>'
CARD = """<div style="transform-style: preserve-3d; transform: rotateY(%sdeg)">
  <p style="backface-visibility: hidden">%s</p>
  <p style="backface-visibility: hidden; transform: rotateY(180deg)">%s</p></div>"""
# A person can see each word that starts with "Seen", and none that starts with "Unseen".
PARTS = f"""
  <div style="max-height: 0; {CLIP}"><p>UnseenCollapsed</p>
    <p style="position: fixed; right: 0; top: 0">SeenEscaping</p></div>
  <div style="display: grid; grid-template-rows: 0fr"><p style="{CLIP}">UnseenFolded</p></div>
  <div style="width: 200px; display: flex; {CLIP}"><p style="flex: 0 0 200px">SeenSlide</p>
    <p>UnseenSlide</p></div>
  <p style="width: 9em; height: 20px; line-height: 20px; {CLIP}">SeenFirstOfLines UnseenLastLine</p>
  <p style="position: fixed; left: 0; transform: translateX(-100%)">UnseenDrawer</p>
  <p style="position: absolute; left: -300px">UnseenOffPage</p>
  <p style="clip-path: inset(0 0 100% 0)">UnseenInset</p>
  <p style="clip-path: circle(0)">UnseenCircle</p>
  <p style="clip-path: inset(0 round 4px)">SeenRounded</p>
  <div style="contain: paint; height: 0"><p>UnseenContained</p></div>
  <p style="position: absolute; clip: rect(0, auto, 0, 0)">UnseenRect</p>
  <p style="position: absolute; right: 0; clip: rect(0, auto, auto, 0)">SeenRect</p>
  <p style="mask-image: linear-gradient(transparent, #0000)">UnseenMasked</p>
  <p style="mask-image: linear-gradient(#000, #000); mask-size: 0 100%">UnseenWiped</p>
  <p style="mask-image: linear-gradient(#000, transparent)">SeenFading</p>
  <p style="filter: blur(9px)">UnseenBlurred</p>
  <p style="-webkit-text-security: disc">UnseenDots</p>
  <div style="background: #123"><p style="color: #123">UnseenToneOnTone</p></div>
  <p style="filter: opacity(0)">UnseenFiltered</p>
  <p style="-webkit-text-fill-color: transparent">UnseenUnfilled</p>
  <svg height=30><text y=20>SeenLabel</text><text y=90>UnseenLabel</text></svg>
  <p style="scale: 0.01">UnseenScaled</p><p style="color: transparent">UnseenInkless</p>
  <p style="color: transparent; background: red; background-clip: text">SeenGradient</p>
  {CARD % (0, "SeenFront", "UnseenBack")} {CARD % (180, "UnseenFront", "SeenBack")}
  <div style="height: 40px; overflow: auto">{TALL}SeenByScrolling</div>
  <div id=wheeled style="height: 40px; {CLIP}">{TALL}SeenByWheel</div>
  <script>wheeled.addEventListener("wheel", () => {{}})</script>
  <style>.bar {{overflow: hidden}} .bar:hover {{overflow-y: auto}}</style>
  <div class=bar style="height: 40px">{TALL}SeenOnHover</div>
  <div style="height: 40px; overflow: auto; display: flex; flex-direction: column-reverse">
    <div>SeenUpwards{TALL}</div></div>
  {TALL}
  <div style="position: relative"><p>UnseenUnderPanel</p>
    <div style="height: 20px; overflow: auto">{TALL}UnseenScrolledUnderPanel</div>
    <p style="position: relative; z-index: 1">SeenAbovePanel</p>
    <div style="position: absolute; {SHEET}">SeenPanel</div></div>
  <div style="position: relative"><div style="position: absolute; z-index: -1; {SHEET}"></div>
    SeenOnBackground</div>
  <div style="display: grid"><div style="grid-area: 1/1">UnseenStacked</div>
    <div style="grid-area: 1/1; background: #fff">SeenStacked</div></div>
  <div><ul role=listbox style="position: absolute; margin: 0; width: 300px; height: 40px;
    background: #fff"><li>SeenOption</ul>SeenUnderDropdown</div>
  <div style="position: relative"><p>UnseenUnderGradient</p>
    <div style="position: absolute; inset: 0; background: linear-gradient(red, blue)"></div></div>
  <div style="position: relative"><p>SeenUnderFade</p>
    <div style="position: absolute; inset: 0; background: linear-gradient(#0000, red)"></div></div>
  <div><div style="height: 30px">UnseenSlidUnder</div>
    <div style="height: 30px; background: #fff; transform: translateY(-30px)"></div></div>
  <style>.after::after, .before::before {{content: ""; position: absolute; {SHEET}}}
    .after, .before, .before b {{position: relative}} .low::after {{z-index: -1}}</style>
  <div class=after>UnseenSkeleton</div><div class="after low">SeenOverOrnament</div>
  <div class=before>UnseenVeiled <b>SeenRaised</b></div>
  <div contenteditable>UnseenDraft</div>"""
DOT = ("data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg'>"
       "<rect width='999' height='99'/></svg>")
WHITES = f"""<style>body {{color: #fff}} .at, .at b {{position: relative}}
  .under, .pill::before {{content: ""; position: absolute; inset: 0; width: 100%; height: 100%}}
  .pill::before {{background: teal}}</style>
  <p>UnseenWhite</p><p style="color: #fefefe">UnseenOffWhite</p><p style="color: #eee">SeenPale</p>
  <p class=at>UnseenPositioned</p>
  <p style="color: oklch(1 0 0)">UnseenOtherSpace</p>
  <div style="background: #0008"><p>SeenOnTint</p><p style="color: #777">UnseenOnTint</p></div>
  <div style="background: navy"><p style="float: left">UnseenFallenOut</p></div><br clear=all>
  <div style="background: navy; height: 40px; overflow: auto">{TALL}SeenInDarkScroller</div>
  <p style="background: linear-gradient(red, blue)">SeenOnGradient</p>
  <p style="background: linear-gradient(#fff, #fff0)">UnseenOnWhiteGradient</p>
  <p style="background: url(&quot;{DOT}&quot;)">SeenOnPicture</p>
  <div class=at><img class=under src="{DOT}" alt=""><b>SeenOnImage</b></div>
  <div class=at><div class=under style="background: teal"></div><b>SeenOnSibling</b></div>
  <div class="at pill"><b>SeenOnOrnament</b></div>
  <div class=at><div class=under style="background: teal"></div>
    <div class=at style="background: #fff"><b>UnseenOnCard</b></div></div>
  <p style="box-shadow: inset 0 0 0 99px teal">SeenOnInset</p>
  <p style="text-shadow: 0 0 2px #000">SeenShadow</p>
  <p style="text-shadow: 0 0 #fff">UnseenShadow</p>
  <p style="color: #0000; text-shadow: 0 0 #0000">UnseenClearShadow</p>
  <p style="-webkit-text-stroke: 1px #000">SeenStroke</p>
  <p style="color: #0000; -webkit-text-stroke: 1px">UnseenClearStroke</p>
  <p style="color: #0000; background: linear-gradient(red, blue) text">SeenCut</p>
  <p style="color: #0000; background-clip: text">UnseenCutFromNothing</p>
  <p style="mix-blend-mode: difference">SeenBlended</p>
  <svg height=60><rect width=200 height=30 /><text y=20 fill=#fff>SeenOnShape</text>
    <text y=55 fill=#fff>UnseenOffShape</text></svg>
  <iframe height=40 srcdoc="<body text=white>UnseenFramed"></iframe>
  <div style="background: navy">
    <iframe height=40 srcdoc="<body text=white>SeenFramed"></iframe></div>
  """
PAGES = {
    "parts": PARTS,
    "whites": WHITES,
    "dark": """<meta name=color-scheme content=dark><p style="color: #fff">SeenLight</p>
      <p style="color: Canvas">UnseenDark</p>""",
    "painted": f"""<style>body {{background: navy; height: 0}}</style>{TALL}
      <p style="color: #fff">SeenLight</p><p style="color: navy">UnseenNavy</p>""",
    "wallpaper": f"""<div style="position: fixed; inset: 0; z-index: -1; background: navy"></div>
      {TALL}<p style="color: #fff">SeenByScrolling</p>""",
    "splash": f"""UnseenTop {TALL} UnseenBottom
      <div style="position: fixed; {SHEET}">SeenSplash</div>""",
    "modal": f"""<style>body {{overflow: hidden}}</style><p style="margin: 300px">SeenBehind</p>
      {TALL} SeenBelow <div style="position: fixed; inset: 0; background: #0008"><div role=dialog
      style="position: absolute; inset: 10%; background: #fff">SeenDialog</div></div>""",
    "backdrop": """<style>::backdrop {background: #fff}</style>UnseenBehind
      <dialog id=box>SeenDialog</dialog><script>box.showModal()</script>""",
    "bar": """SeenUnderBar <div style="position: fixed; inset: 0 0 80%; background: #fff"></div>""",
    "shell": """<style>body {overflow: hidden}</style>SeenShell
      <p style="position: absolute; top: 100%">UnseenSheet</p>
      <p style="position: absolute; left: 100%">UnseenSide</p>""",
}


def test_only_what_can_be_seen_is_shown(browser):
    screens = browser.screens()
    for name, html in PAGES.items():
        screens.add(name, html)
    screens.add("sealed", """<script>new MutationObserver((records) => records.some(
      ({removedNodes}) => removedNodes.length) && say("Disturbed"))
      .observe(document, {childList: true, subtree: true})</script>
      <div id=host hidden><template shadowrootmode=closed>Payment failed</template></div>
      <button onclick="host.hidden = false">Pay</button>""", 'Click "Pay"')
    taken = screens.take()
    for name, html in PAGES.items():
        assert set(taken[name].text.split()) == set(re.findall(r"Seen\w+", html)), name
        assert taken[name]["incomplete"] == ""
    assert "closed shadow root" in taken["sealed"]["incomplete"]
    assert taken["sealed"].text == "Pay"


def test_words_in_pixels_are_not_called_absent(browser):
    chart = """<h1>Stock</h1><canvas id=chart></canvas><script>const pen = chart.getContext("2d");
      pen.fillText("Old price", 9, 9); pen.clearRect(0, 0, 300, 150); pen.fillText("Sold out", 9, 9)
      </script><img src="data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg' width='99'
      height='30'><text y='20'>Last few</text></svg>">"""
    cases = browser.cases("Settling")
    cases.add("a canvas", chart, 'Verify "Old price" is not shown',
              'Verify "Sold out" is not shown', fails="cannot be told.*in a picture")
    cases.add("a drawing", chart, 'Verify the page does not contain "Last few"', fails="picture")
    cases.add("a style sheet", """<style>@media screen { p::after {content: attr(title)} }</style>
              <p title="Sold out">Kettle""", 'Verify "Sold out" is not shown', fails="ornament")
    lazy = f"""<h1>Shop</h1>{TALL}<div id=more style="height: 50px"></div><script>
      new IntersectionObserver(([seen]) => seen.isIntersecting && more.append("Sold out"))
        .observe(more)</script>"""
    cases.add("not drawn yet", lazy, "Verify no error is shown", 'Verify "Sold out" is not shown',
              fails="once it is scrolled to")
    cases.add("a stage", """<h1>Game</h1><canvas id=stage width=1200 height=600></canvas>
              <script>stage.transferControlToOffscreen()</script>""",
              'Verify "Game over" is not shown', fails="canvas whose words cannot be read")
    cases.check()


def test_only_messages_count_after_they_have_gone(browser):
    screens = browser.screens()
    screens.add("page", """<style>.float {position: fixed; right: 0}</style><div id=host></div>
      <ul id=list aria-live=polite><li>Old row</ul><div id=box></div><p id=note role=status></p>
      <p id=state role=status>Unpaid</p><div id=shut style="height: 0; overflow: hidden"></div>
      <div id=clear style="opacity: 0"></div><div id=again><p role=alert>Old alert</p></div>
      <div id=pop popover=manual>A popover</div><p id=result role=status></p><div id=orders></div>
      <div id=form></div><button onclick="start()">Start</button><script>
      const root = host.attachShadow({mode: "closed"});
      const frame = () => new Promise(requestAnimationFrame);
      const shown = () => frame().then(frame).then(() => sleep(300));
      function flash(parent, html, until = shown()) {
        const made = Object.assign(document.createElement("template"), {innerHTML: html});
        const toast = parent.appendChild(made.content.firstChild);
        until.then(() => toast.remove());
        return toast;
      }
      function start() {
        flash(box, "<div class=toast-error style='color: red'><p role=alert>An <b>alert</b></div>");
        flash(root, "<p role=alert>In a shadow root</p>");
        flash(box, "<p class=float>Floating</p>").animate({opacity: [0, 1]}, 20);
        flash(note, "<span>A status</span>");
        flash(box, "<p>Plain text</p>");
        flash(list, "<li>A row</li>");
        flash(box, "<p role=status>No orders found</p>");
        flash(box, "<p role=alert>Saving…</p>");
        flash(box, "<p role=alert hidden>Hidden</p>");
        flash(shut, "<p role=alert>Collapsed</p>");
        flash(clear, "<p role=alert>Clear</p>");
        flash(box, "<p role=alert>Never drawn</p>", Promise.resolve().then().then());
        flash(document.body, "<p style='position: absolute; top: 0; right: 50%'>On the page</p>");
        flash(box, "<p role=status>Your cart is empty</p>");
        flash(orders, "<p role=alert>No orders yet</p>", shown().then(() => orders.append("Oak")));
        flash(form, "<p role=alert>No such user</p>");
        pop.showPopover();
        result.textContent = "Upload failed";
        shown().then(() => { pop.hidePopover(); result.textContent = "Ready" });
        again.innerHTML += "";
        state.textContent = "Paid";
        shown().then(() => { state.textContent = "Unpaid"; again.remove() });
      }</script>""", 'Click "Start"')
    screen = screens.take()["page"]
    assert sorted(screen.departed) == [
        "A popover", "A status", "An alert", "Floating", "In a shadow root", "No such user",
        "On the page", "Upload failed"]
    alert = screen["departed"][screen.departed.index("An alert")]
    assert (alert["role"], alert["ink"]) == ("alert", 0xff0000ff)
    assert {"name": "class", "value": "toast-error"} in alert["attributes"]
