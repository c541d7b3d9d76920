"""The language server, as a client speaks to it. tests/peers has a real editor."""

import json
import queue
import subprocess
import threading

import pytest

from harness import BINARY, SANITIZER_REPORT

CURSOR = "‸"


class Editor:
    def __init__(self, project):
        self.root = project.root
        self.popen = subprocess.Popen([BINARY, "lsp"], env=project.env, stdin=subprocess.PIPE,
                                      stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        self.messages = queue.Queue()
        threading.Thread(target=self.listen, daemon=True).start()
        assert self.ask("initialize", {"capabilities": {}})["capabilities"]["hoverProvider"]

    def listen(self):
        while header := self.popen.stdout.readline():
            self.popen.stdout.readline()
            self.messages.put(json.loads(self.popen.stdout.read(int(header.split()[1]))))

    def send(self, **message):
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self.popen.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.popen.stdin.flush()

    def wait(self, fits):
        while not fits(message := self.messages.get(timeout=60)):
            pass
        return message

    def ask(self, method, params):
        self.send(id=1, method=method, params=params)
        return self.wait(lambda message: "id" in message)["result"]

    def open(self, name, text):
        self.uri, self.text = (self.root / name).as_uri(), text.replace(CURSOR, "")
        before = text.split(CURSOR)[0].split("\n")
        self.position = {"line": len(before) - 1,
                         "character": len(before[-1].encode("utf-16-le")) // 2}
        self.send(method="textDocument/didOpen",
                  params={"textDocument": {"uri": self.uri, "text": self.text}})
        return self

    def at_cursor(self, question):
        return self.ask(f"textDocument/{question}", {
            "textDocument": {"uri": self.uri}, "position": self.position,
            "range": {"start": self.position, "end": self.position}})

    def findings(self):
        found = self.wait(lambda message: message.get("params", {}).get("uri") == self.uri)
        return [(each["range"]["start"]["line"], each["severity"], each["message"])
                for each in found["params"]["diagnostics"]]

    def apply(self, edit):
        """Returns the line after an edit within it."""
        start, end = edit["range"]["start"], edit["range"]["end"]
        line = self.text.split("\n")[start["line"]].encode("utf-16-le")
        return (line[:2 * start["character"]].decode("utf-16-le") + edit["newText"]
                + line[2 * end["character"]:].decode("utf-16-le"))

    def completions(self):
        return {item["label"]: self.apply(item["textEdit"])
                for item in self.at_cursor("completion")}


@pytest.fixture
def editor(project):
    project.write(".env", "WHO=Ann\n")
    project.write(".env.secrets.local", "WORD=hunter22\n")
    project.write("phrases.yaml", "# Ours.\nPay up:\n  - Click Pay\n")
    project.write("seed.sh", "true\n")
    project.write("hooks.yaml", {"hooks": [
        {"id": "h_seed", "name": "Seed", "runtime": "bash", "file": "seed.sh"}]})
    project.write("agent-qa-knowledge/terms.yaml", {"terms": [
        {"words": "the file list", "element": {"role": "list"}}]})
    project.test("a", "Pay up")
    made = Editor(project)
    yield made
    made.ask("shutdown", None)
    made.send(method="exit")
    assert made.popen.wait(60) == 0
    assert not SANITIZER_REPORT.search(made.popen.stderr.read().decode())


def test_findings_are_of_the_unsaved_text(project, editor):
    found = editor.open("tests/a.yaml", "nmae: A\nsteps:\n  - Verify it looks nice\n").findings()
    assert [each[:2] for each in found] == [(0, 1), (2, 2)]
    assert 'Did you mean "name"' in found[0][2] and "needs a model" in found[1][2]
    assert "broken YAML" in editor.open("tests/new.yaml", "steps: [\n").findings()[0][2]
    assert editor.open("compose.yaml", "services: [\n").findings() == []
    assert "broken YAML" in editor.open("agent-qa.config.yaml", "use: [\n").findings()[0][2]
    assert not (project.root / ".agent-qa").exists()


def test_completion_knows_where_it_is(editor):
    for name, text, label, line in [
        ("tests/a.yaml", "na‸", "name", "name: "),
        ("tests/a.yaml", "use:\n  browser:\n    locale: de\n    he‸", "headless", "    headless: "),
        ("tests/a.yaml", "use:\n  browser:\n    name: fi‸", "firefox", "    name: firefox"),
        ("tests/a.yaml", "target: ‸", "app", "target: app"),
        ("tests/a.yaml", "setup:\n- h‸", "h_seed", "- h_seed"),
        ("tests/a.yaml", "steps:\n- A\n- step: B\n  ti‸", "timeout", "  timeout: "),
        ("tests/a.yaml", "steps:\n  - step: A\n    retries: 1\n  - Pay u‸", "Pay up", "  - Pay up"),
        ("tests/a.yaml", "steps:\n  - step: Type 😀 in the fi‸ # c", "the file list",
         "  - step: Type 😀 in the file list # c"),
        ("tests/a.yaml", "steps:\n  - Type {{e‸", "env:WHO", "  - Type {{env:WHO}}"),
        ("tests/a.yaml", 'steps:\n  - "Type {{‸}}"', "secret:WORD", '  - "Type {{secret:WORD}}"'),
        ("tests/a.yaml", "steps:\n  - {{‸", 'runHook:"h_seed"', "  - '{{runHook:\"h_seed\"}}'"),
        ("suites/s.suite.yaml", "tests:\n  - test: ‸", "tests/a.yaml", "  - test: tests/a.yaml"),
    ]:
        assert editor.open(name, text).completions().get(label) == line, text
    assert "name" not in editor.open("tests/a.yaml", "meta:\n  ‸").completions()


def test_hover_and_definitions(project, editor):
    hover = editor.open("tests/a.yaml", "steps:\n  - Pay‸ up, then click Save").at_cursor("hover")
    assert hover["contents"]["value"] == '1. stands for: Click Pay\n2. click Save'
    for text, file, line in [("steps:\n  - Pay‸ up", "phrases.yaml", 1),
                             ("setup: [h_se‸ed]\nsteps: [A]", "hooks.yaml", 1),
                             ("steps: [Click the file‸ list]", "agent-qa-knowledge/terms.yaml", 1)]:
        [place] = editor.open("tests/a.yaml", text).at_cursor("definition")
        assert (place["uri"], place["range"]["start"]["line"]) == (
            (project.root / file).as_uri(), line)


def test_the_last_run_gives_labels_and_fixes(project, site, editor):
    site.pages["/"] = "<a href=/cart>Cart</a>"
    site.pages["/cart"] = "<label>Customer name <input></label><button>Total: 5</button>"
    project.configure(use={"timeout": {"expect": "200ms"}})
    start = "name: a\nsteps:\n  - Click Cart\n"
    text = start + "  - Type {{env:WHO}} into the Custmer name field‸ # c\n"
    project.write("tests/a.yaml", text.replace(CURSOR, ""))
    assert editor.open("tests/a.yaml", "# Moved down.\n" + text).findings() == []
    assert project.cli("run").code == 1
    while not (found := editor.findings()):
        pass
    assert found[0][:2] == (4, 2) and "Refused in the last run" in found[0][2]
    [fix] = editor.at_cursor("codeAction")
    assert editor.apply(fix["edit"]["changes"][editor.uri][0]) == (
        '  - Type {{env:WHO}} into the "Customer name" field # c')

    project.write("tests/a.yaml", start + "  - Go back\n")
    assert project.cli("run").code == 0
    editor.send(method="textDocument/didSave", params={"textDocument": {"uri": editor.uri}})
    offered = editor.open("tests/a.yaml", start + "  - Click cu‸\n  - Go back\n").completions()
    assert offered["Customer name"] == '  - Click "Customer name"' and "Cart" not in offered
    assert offered["Total: 5"] == "  - 'Click \"Total: 5\"'"
    assert "Cart" in editor.open("tests/a.yaml", start + "  - Go back\n  - Click ‸").completions()
