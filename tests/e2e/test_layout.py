"""The tree keeps to docs/architecture.md, and the manual's links lead somewhere."""

import graphlib
import json
import re
import subprocess
from pathlib import Path

from harness import BINARY, ROOT

MAY_INCLUDE = {
    "common": ("common/",),
    "proto": ("proto/", "common/", "agentqa/"),
    "plugins": ("plugins/", "common/"),
    "coordinator": ("coordinator/", "proto/", "common/"),
    "agent": ("agent/", "proto/", "common/"),
    "cli": ("cli/", "proto/", "common/", "coordinator/coordinator.h", "agent/agent.h",
            "agent/remotes.h", "agent/device_names.h", "agent/phrase_mentions.h",
            "agent/screens.h", "agent/inventory.h",
            "coordinator/results/"),
}
INCLUDES = {str(path.relative_to(ROOT)): re.findall(r'^#include "(.*?)"', path.read_text(), re.M)
            for folder in MAY_INCLUDE for path in (ROOT / folder).rglob("*.[ch]")}
PAGES = [ROOT / "README.md", *(ROOT / "docs").rglob("*.md")]


def test_includes_point_one_way():
    assert [(file, header) for file, headers in INCLUDES.items() for header in headers
            if not header.startswith(MAY_INCLUDE[file.split("/")[0]])] == []
    graphlib.TopologicalSorter(INCLUDES).prepare()  # Raises on a cycle.


def symbols():
    """Yields (source, symbol, is it defined there) for each file that the binary's build made."""
    build = Path(BINARY).resolve().parents[1]
    sources = {re.search(r" -o (\S+)", entry["command"])[1]: Path(entry["file"])
               for entry in json.loads((build / "compile_commands.json").read_text())}
    made = [name for name in sources if (build / name).exists()]
    listing = subprocess.check_output(["nm", "-gAP", *made], cwd=build, text=True)
    for name, symbol, kind in re.findall(r"^(.*): (\S+) (\w)", listing, re.M):
        if (source := str(sources[name].relative_to(ROOT))) in INCLUDES:
            yield source, symbol, kind != "U"


def test_no_files_call_each_other_in_a_circle():
    found = list(symbols())
    homes = {symbol: source for source, symbol, defined in found if defined}
    calls = {}
    for source, symbol, defined in found:
        if not defined and symbol in homes:
            calls.setdefault(source, set()).add(homes[symbol])
    assert "cli/command_line.c" in calls["cli/main.c"]
    graphlib.TopologicalSorter(calls).prepare()  # Raises on a cycle, and names its files.


def anchors(page):
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-")
            for heading in re.findall(r"^#+ (.*)", page.read_text(), re.M)}


def test_links_lead_somewhere_and_the_readme_names_every_page():
    broken = []
    for page in PAGES:
        prose = re.sub(r"```.*?```", "", page.read_text(), flags=re.S)
        for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
            target = page.parent / path if path else page
            if not target.exists() or anchor and anchor not in anchors(target):
                broken.append((page.name, path, anchor))
    assert broken == []
    readme = PAGES[0].read_text()
    assert [page.name for page in (ROOT / "docs").glob("*.md")
            if f"(docs/{page.name}" not in readme] == []
