"""A look that recalls the last one gives the Screen that reading the whole page gives."""

import json

import yaml

from harness import ROOT

SCRIPT = f"<script>{(ROOT / 'tests/fixtures/mutations.js').read_text()}</script>"
SEEDS = 8


def script(code):
    return f'Set variable "result" to "{{{{runJS:"{code}"}}}}"'


def test_random_changes_among_the_pages_of_every_kind(browser, site):
    pages = [f"<div>{case['page']}</div>"
             for file in sorted((ROOT / "tests/e2e/kinds").glob("*.yaml"))
             for case in yaml.safe_load(file.read_text()).values()]
    cases = browser.cases("Scripts", share=True)
    for seed in range(SEEDS):
        site.pages[f"/{seed}.json"] = json.dumps(pages[seed::SEEDS])
        cases.add(f"seed {seed}", SCRIPT, script(
            f"build({seed * 7919 + 1}, (await (await fetch('/{seed}.json')).json()).join(''));"
            " await mutateAndCompare(3)"))
    cases.add("cards and tables alone", SCRIPT, script("build(5); await mutateAndCompare(60)"))
    cases.check()


def test_real_input_on_a_large_page(browser):
    """Past 10,000 rows, where a look stops reading colours."""
    rows = "".join(f"<tr><td>Part {number}<td>Shelf<td><b>Sold</b>" for number in range(1300))
    page = f"""{SCRIPT}<style>#hide:checked ~ table tr:last-child b {{visibility: hidden}}
      button:hover + p {{display: none}}</style><label>Name <input></label>
      <input type=checkbox id=hide><label for=hide>Hide</label>
      <div><button onclick="note.innerHTML = '<p>One<p>Two'">Add</button><p>Unhovered</p></div>
      <div id=note></div><table>{rows}<tr><td><b>Last</b></table>"""
    cheap = script("if (await compareLooks('input') > 0.1) throw 'most was read again'")
    cases = browser.cases("Scripts")
    cases.add("input", page, 'Fill Name with "Ada"', 'Click "Add"', 'Verify "Two" appears',
              'Verify "Unhovered" is not shown', cheap, 'Verify "Last" appears', 'Check "Hide"',
              'Verify "Last" is not shown', 'Verify Name is "Ada"',
              script("await compareLooks('all')"))
    cases.check()
