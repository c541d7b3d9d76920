"""Replaying and healing what a model decided."""

import json
import shutil

import pytest

from harness import Site
from scripted_model import done, more, say, true

DISCARD = 'Do away with "{{env:ITEM}}" for good'


def basket(items=("Milk", "Eggs"), button="Remove", before="", heading="Basket 17", state="Fresh"):
    rows = "".join(
        f"<tr><td>{item}<td>{state if item == 'Milk' else 'Fresh'}<td>"
        f"<button onclick=\"hit('keep-{item}')\">Keep</button>"
        + (f"<button onclick=\"hit('drop-{item}')\">{button}</button>" if button else "")
        for item in items)
    return f"""{before}<h1>{heading}</h1><table><tr><th>Item<th>State<th></tr>{rows}</table>
    <label>Note <input onchange="hit('note-' + value)"></label>
    <script>hit = what => fetch('/hit?' + what)</script>"""


class Shop:
    def __init__(self, project, site, model):
        self.project, self.site, self.model = project, site, model
        site.pages["/hit"] = ""

    def run(self, page, *arguments, item="Milk"):
        """Returns the exit code, what was pressed, and how often the model was asked."""
        self.site.pages["/"] = page
        self.site.requests.clear()
        self.model.calls.clear()
        self.result = self.project.cli("run", *arguments, "--var", f"ITEM={item}")
        hits = [path[5:] for path in self.site.requests if path.startswith("/hit")]
        return self.result.code, hits, len(self.model.calls)

    @property
    def files(self):
        return list(self.project.root.glob(".agent-qa/cache/*.json"))


@pytest.fixture
def shop(project, site, model):
    model.on("Do away", done(("click", 'Milk > button "Remove"')))
    project.test("discard", DISCARD, "Verify Note appears")
    return Shop(project, site, model)


def test_an_entry_survives_other_values_and_unrelated_changes(shop, project):
    assert shop.run(basket()) == (0, ["drop-Milk"], 1)
    saved = shop.files[0].read_text()
    assert json.loads(saved)["entries"][0]["orders"][0]["element"] == {
        "role": "button", "name": "Remove", "row": "{{1}}", "section": "Basket #",
        "beside": ["Keep"]}
    changed = basket(("Tea", "Eggs", "Milk"), heading="Basket 18",
                     before="<div><h2>Sale</h2><p>Half price</p><button>Remove</button></div><div>")
    assert shop.run(changed, "--no-model", item="Eggs") == (0, ["drop-Eggs"], 0)
    assert "1 built-in, 1 cache, 0 model" in shop.result.output
    with Site() as preview:
        preview.pages["/orders/9"] = basket()
        assert shop.run("", "--target-url", f"app={preview.url}/orders/9") == (0, [], 0)
        assert "/hit?drop-Milk" in preview.requests
    assert shop.files[0].read_text() == saved


def test_a_renamed_target_is_healed_but_never_into_another_control(shop, model, project):
    shop.run(basket())
    saved = shop.files[0].read_text()
    model.on("Do away", done(("click", 'Milk > button "Keep"')),
             done(("click", 'Eggs > button "Remove"')), done(("hover", "button")))
    assert shop.run(basket(("Milk", "Eggs")).replace(">Remove", ">Bin", 1)) == (1, [], 3)
    assert "--refresh-cache" in shop.result.output and shop.files[0].read_text() == saved
    assert shop.run(basket(("Eggs",)), "--no-model") == (1, [], 0)

    model.on("Do away", done(("click", 'Milk > button "Bin"')))
    project.configure(use={"healing": {"maxAttempts": 0}})
    assert shop.run(basket(button="Bin")) == (1, [], 0)
    project.configure(use={"healing": {"maxAttempts": 1}})
    assert shop.run(basket(button="Bin")) == (0, ["drop-Milk"], 1)
    assert "HEALED" in shop.result.output
    assert 'healed: button "Remove" beside "Milk"' in shop.result.output
    assert '→ button "Bin" beside "Milk"' in shop.result.output
    assert shop.run(basket(button="Bin")) == (0, ["drop-Milk"], 0)
    assert len(json.loads(shop.files[0].read_text())["entries"]) == 1


def test_a_plan_that_breaks_halfway_goes_on_from_there_and_is_kept_whole(shop, model):
    model.on("Do away", done(("click", 'Eggs > button "Keep"'), ("click", 'Milk > button "Rem')))
    assert shop.run(basket()) == (0, ["keep-Eggs", "drop-Milk"], 1)
    hidden = basket().replace("<button onclick=\"hit('drop-Milk')\">Remove</button>", (
        "<details><summary>More</summary><button onclick=\"hit('drop-Milk')\">Remove</button>"
        "</details>"))
    model.on("Do away", more(("click", 'button "More"')), done(("click", 'Milk > button "Rem')))
    assert shop.run(hidden) == (0, ["keep-Eggs", "drop-Milk"], 2)
    assert shop.run(hidden) == (0, ["keep-Eggs", "drop-Milk"], 0)


def test_only_a_pass_is_saved_and_a_bad_file_is_a_miss(shop, project):
    assert shop.run(basket().replace("Note", "Memo")) == (1, ["drop-Milk"], 1) and not shop.files
    assert shop.run(basket(), "--disable-cache")[0] == 0 and not shop.files
    project.configure(use={"cache": False})
    assert shop.run(basket())[0] == 0 and not shop.files
    project.configure(use={"cache": True})
    assert shop.run(basket(), "--repeat", 2)[0] == 0
    [file] = shop.files
    good = file.read_text()
    file.write_text(f"<<<<<<< ours\n{good}")
    assert f"{file.name}: " in (said := project.cli("run", "--no-model").output), said
    assert "not a cache file" in said
    for damaged in (good[:60], good.replace('"click"', '"launch"'),
                    good.replace('"row": "{{1}}', '"row": "Eggs')):
        file.write_text(damaged)
        assert shop.run(basket()) == (0, ["drop-Milk"], 1) and file.read_text() == good
    file.write_bytes(b"\xef\xbb\xbf" + good.replace("\n", "\r\n").encode())
    assert shop.run(basket())[2] == 0 and shop.run(basket(), "--refresh-cache")[2] == 1
    assert project.cli("cache", "purge", "--all").code == 0 and shop.run(basket())[2] == 1


def test_a_choice_is_made_again_when_what_it_rested_on_changes(shop, model, project):
    model.on("whichever", done(("click", 'Eggs > button "Remove"')))
    project.test("discard", "Be done with whichever thing is the newest")
    assert shop.run(basket()) == (0, ["drop-Eggs"], 1) and shop.run(basket())[2] == 0
    model.on("whichever", done(("click", 'Tea > button "Remove"')))
    assert shop.run(basket(("Milk", "Eggs", "Tea"))) == (0, ["drop-Tea"], 1)

    for item in ("Milk", "Eggs"):
        model.on("that thing", done(("click", f'{item} > button "Remove"')))
        project.test("discard", f"Verify {item} appears",
                     "Be done with that thing once and for good")
        assert shop.run(basket()) == (0, [f"drop-{item}"], 1)

    model.on("Echo", done(("type", "textbox", "Basket 17")))
    project.test("discard", "Echo the headline wherever there is room to write")
    assert [shop.run(basket())[2] for _ in range(2)] == [1, 1]


def test_a_cached_check_is_evaluated_anew_and_never_healed(shop, model, project):
    model.on("stands", true(("is", 'Milk > "Fresh"', "Fresh")))
    project.test("discard", 'Make sure "{{env:ITEM}}" stands as Fresh')
    assert shop.run(basket()) == (0, [], 1) and "judged:" not in shop.result.output
    assert shop.run(basket(), item="Eggs") == (0, [], 0)
    assert shop.run(basket(state="Sour")) == (1, [], 0) and '"Sour"' in shop.result.output
    model.on("stands", true(("shows", 0, "Milk"), ("shows", 0, "Fresh")))
    assert shop.run(basket(("Eggs",), before="Milk was removed"))[0] == 1
    model.on("stands", say("false"))
    assert shop.run(basket(("Eggs",)), "--no-model") == (1, [], 0)


def test_the_loose_demo_asks_once_even_from_a_fresh_checkout(project, model, fleet, tmp_path):
    title = "Check the spring catalogue"
    model.on("tasks are kept", done(("click", 'link "Tasks"')))
    model.on("Jot down", more(("click", 'button "Create task"')),
             done(("type", 'textbox "Title"', title), ("click", 'button "Save task"')))
    model.on("Narrow", lambda prompt: done(
        ("click", 'tab "Assigned"' if 'tab "Assigned"' in prompt else 'link "Assigned"'))(prompt))
    model.on("turns up", true(("shows", 0, title)))
    model.on("Wrap up", more(("click", f'link "{title}"')),
             done(("select", 'combobox "Status"', "Done")))
    model.on("nowhere", true(("lacks", 0, title)))
    demo = ["demo", "--model", "m", "--base-url", model.url, fleet.option]
    first = fleet.add_agent("first", "--allow-unsandboxed-hooks")
    cold = project.cli(*demo)
    assert cold.code == 0 and len(model.calls) == 9 and "0 judged" in cold.output, cold.output
    assert f"{9 + len(model.ballots)} calls" in cold.output, cold.output

    first.finish(15)
    fleet.add_agent("second")
    shutil.rmtree(tmp_path / "cache/agent-qa/demo-loose")
    model.calls.clear()
    warm = project.cli(*demo)
    assert warm.code == 0 and "7 cache, 0 model" in warm.output, warm.output
    broken = project.cli(*demo, "--bug")
    assert broken.code == 1 and "not to be shown" in broken.output, broken.output
    assert "1 test." in project.cli("cache", "purge", "--all", fleet.option).output
    assert project.cli(*demo[:-1]).code == 0 and not model.calls
