"""A Screen holds what a person could see, and how it looks."""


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
