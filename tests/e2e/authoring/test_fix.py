"""agent-qa fix, and run --watch."""

import re
import signal

from harness import wait_until

SHOP = """<h1>Shop</h1><label>Customer name <input onchange="hit('name-' + value)"></label>
<label>Password <input type=password onchange="hit('word-' + value)"></label>
<label>Quantity <input value=5></label>
<button onclick="hit('add')">Add</button> <button onclick="hit('pay')">Checkout</button>
<table><tr><th>Item<th></tr>
<tr><td>Milk<td><button onclick="hit('milk')">Remove</button>
<tr><td>Eggs<td><button onclick="hit('eggs')">Remove</button></table>
<script>sent = Promise.resolve();  // One after another, so that they arrive in order.
hit = what => sent = sent.then(() => fetch('/hit?' + what))</script>"""
WRITTEN = """# Ours.
name: Buys
steps:
  - Type "{{env:WHO}}" into the Custmer name field   # who
  - step: "Type {{secret:WORD}} into Password, click Add and click the Chekout button"
    timeout: 1s

  - Click Remove
  - Zap it all
  - Verify the "Quantty" field is 5
"""


def hits(site):
    return [path[5:] for path in site.requests if path.startswith("/hit")]


def open_shop(project, site):
    site.pages["/"] = SHOP
    project.configure(use={"timeout": {"expect": "200ms"}})
    project.write(".env", "WHO=Ann Lee\n")
    project.write(".env.secrets.local", "WORD=hunter22\n")


def test_one_pass_mends_a_whole_test_and_repeats_nothing(project, site, either_mode):
    open_shop(project, site)
    file = project.write("tests/buys.yaml", WRITTEN)
    result = project.cli("fix", input="1\n1\n9\n2\nFrob it\nClick Add\n1\n")
    assert result.code == 0, result.output
    assert file.read_text() == (
        WRITTEN.replace("Custmer name", '"Customer name"').replace("Chekout", '\\"Checkout\\"')
        .replace("Click Remove", 'Click the "Remove" button in the "Eggs" row')
        .replace("Zap it all", "Click Add").replace("Quantty", "Quantity"))
    assert hits(site) == ["name-Ann%20Lee", "word-hunter22", "add", "pay", "eggs", "add"]
    assert site.requests.count("/") == 1 and "hunter22" not in result.output
    assert "Mended 5 steps. Every test passes." in result.output


def test_false_checks_and_values_are_left_alone(project, site):
    open_shop(project, site)
    site.pages["/"] += """<p role=status>Order 17 was placed</p><ul role=listbox>
        <li role=option>Urgent<li role=option>Low</ul><button>Pay</button>"""
    files = [project.test(name, step, "Click Add") for name, step in {
        "a": 'Verify the Quantity field is 6', "b": 'Click the "Urgnt" option',
        "c": "Pay 50 dollars", "d": "Click the Chekout button", "e": "Click the Ad button"}.items()]
    before = [file.read_text() for file in files]
    result = project.cli("fix", input="1\ns\n1\ns\nq\n")
    assert result.code == 1, result.output
    assert re.findall(r"^  \d  (.*)", result.output, re.M) == ['Click the "Checkout" button']
    assert "The check was understood, and is false" in result.output
    assert [file.read_text() for file in files] == before and "pay" not in hits(site)


def test_a_phrase_is_mended_where_it_is_written_and_a_suite_goes_on(project, site):
    open_shop(project, site)
    phrases = project.write("phrases.yaml", (
        "Order for {who}:\n  - Type {who} into the Custmer name field # first\n  - Click Add\n"))
    project.test("one", "Order for Bo", "Click the Chekout button")
    project.test("two", 'Click Remove for "Milk"')
    project.write("suites/all.suite.yaml", {"tests": [
        {"test": "tests/one.yaml"}, {"test": "tests/two.yaml"}]})
    result = project.cli("fix", "suites/all.suite.yaml", input="1\n1\n")
    assert result.code == 0, result.output
    assert 'Type {who} into the "Customer name" field # first' in phrases.read_text()
    assert hits(site) == ["name-Bo", "add", "pay", "milk"]


def test_watch_reruns_only_what_a_save_affects(project, site):
    open_shop(project, site)
    project.write("phrases.yaml", {"Pay up": ["Click Checkout"]})
    project.test("named", 'Type "{{env:WHO}}" into Customer name', "Press Tab")
    project.test("pays", "Pay up")
    watch = project.start("run", "--watch")

    def after(name, content):
        turns = watch.output.count("Watching")
        site.requests.clear()
        # All at once, since a file that is seen half written is a save of its own.
        (project.root / name).parent.mkdir(parents=True, exist_ok=True)
        project.write("../draft", content).rename(project.root / name)
        wait_until(lambda: watch.output.count("Watching") > turns, name)
        return hits(site)

    watch.wait_for("2 of 2 passed(.|\n)*Watching")
    assert after("phrases.yaml", {"Pay up": ["Click Add"]}) == ["add"]
    assert after(".env", "WHO=Bo\nOTHER=1\n") == ["name-Bo"]
    assert after("tests/deep/er/new.yaml", "steps: [") == [] and "broken YAML" in watch.output
    assert after("tests/deep/er/new.yaml", {"steps": ["Click Checkout"]}) == ["pay"]
    assert after("tests/pays.yaml", (project.root / "tests/pays.yaml").read_text()) == ["add"]
    assert watch.finish(signal.SIGINT).code == 130
    assert watch.output.count("Run ID") == 5
