"""What a project's own words mean."""

import json

import yaml

from scripted_model import done

FILE = "agent-qa-knowledge/terms.yaml"
PAGE = """<h1>Project</h1><ul id={shelf}><li>notes.txt<li>plan.pdf</ul>
<h2>Others</h2><ul id=other><li>draft.doc<li>logo.png</ul><p>Mind the hoard</p>
<button id={button} onclick="fetch('/hit?zap')">Zq</button>
<button onclick="fetch('/hit?go')">Go</button>"""
TERMS = """# Ours.
terms:
  # The one on the left.
  - words: The Hoard
    page: /projects/*
    element: {role: list, markup: shelf}
  - {words: go, page: /projects/*, element: {role: button, name: Zq}}
"""


def hits(site):
    return [path[5:] for path in site.requests if path.startswith("/hit")]


def test_a_term_means_its_element_on_its_kind_of_page_and_is_never_guessed(project, site):
    site.pages["/projects/7"] = site.pages["/elsewhere"] = PAGE.format(shelf="shelf", button="b")
    site.pages["/projects/8"] = PAGE.format(shelf="renamed", button="b")
    project.write(FILE, TERMS)
    project.test("fits", "Go to /projects/7", 'Verify the hoard shows "notes.txt"',
                 'Verify "draft.doc" is not in the hoard', "Click Go")
    project.test("false", "Go to /projects/7", 'Verify the hoard shows "draft.doc"')
    project.test("lost", "Go to /projects/8", "Verify the hoard is shown")
    project.test("lost and denied", "Go to /projects/8", "Verify the hoard is not shown")
    project.test("other page", "Go to /elsewhere", 'Verify the hoard shows "notes.txt"')
    run = project.cli("run", "--json-output", "report.json")
    failures = {test["result"]["info"]["name"]: test["result"].get("failure", {})
                for test in project.report(run.run_id)["tests"]}
    assert {name: failure.get("cause") for name, failure in failures.items()} == {
        "fits": None, "false": "check", "lost": "not_understood",
        "lost and denied": "not_understood", "other page": "not_understood"}, run.output
    assert 'term "the hoard" no longer fits' in failures["lost"]["hint"]
    assert hits(site) == ["go"]

    saved = (project.root / FILE).read_text()
    assert saved.startswith(TERMS[:TERMS.index("  - words")]) and saved.endswith(
        TERMS.splitlines(True)[-1])
    first = yaml.safe_load(saved)["terms"][0]
    assert (first["confirmations"], first["contradictions"]) == (0, 1)


def test_a_model_s_term_is_a_candidate_until_accepted_or_confirmed(project, site, model):
    site.pages["/"] = PAGE.format(shelf="shelf", button="b")
    model.on("Click the zapper", done(("click", 'button "Zq"')))
    project.test("teach", "Click the zapper")
    project.test("use", "Double-click the zapper")
    project.configure(use={"timeout": {"expect": "100ms"}})

    def listed():
        return [(term["words"], term["origin"], term["confirmations"], term["inUse"])
                for term in json.loads(project.cli("terms", "list", "--json").stdout)]

    def is_usable():
        return project.cli("run", "tests/use.yaml", "--no-model").code == 0

    assert "proposed 1 new term" in project.cli("run", "tests/teach.yaml").output
    assert listed() == [("zapper", "model", 0, False)] and not is_usable()
    candidate = (project.root / FILE).read_text()
    assert project.cli("terms", "accept", "the", "Zapper").code == 0
    assert is_usable() and hits(site) == ["zap"] * 3

    project.write(FILE, candidate.replace("confirmations: 0", "confirmations: 2"))
    assert project.cli("run", "tests/teach.yaml", "--repeat", 2).code == 0
    assert listed() == [("zapper", "model", 3, True)]
    settled = (project.root / FILE).read_text()
    assert is_usable() and (project.root / FILE).read_text() == settled

    assert project.cli("terms", "forget", "zapper", "--page", "/nowhere").code == 1
    assert project.cli("terms", "forget", "zapper").code == 0
    assert listed() == []


def test_a_broken_file_is_named_and_left_alone(project):
    project.test("any", "Verify Home appears")
    broken = "terms:\n  - words: x\n    element: {rol: list}\n"
    project.write(FILE, broken)
    for command in (["validate"], ["terms", "forget", "x"]):
        result = project.cli(*command)
        assert result.code == 1 and f"{FILE}:3:15: unknown key" in result.output
    assert (project.root / FILE).read_text() == broken
