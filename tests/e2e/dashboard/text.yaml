name: Markup from a test or a page stays text
target: app
steps:
  - Go to /runs/r_red/tests/0?tab=console
  - Verify the heading is "<img src=/stolen> in a name".
  - Verify the Evidence section shows "</script><b id=injected>".
  - Verify the script "document.querySelectorAll('#injected, [src*=stolen]').length" returns "0".
  - Verify there are no console errors.
