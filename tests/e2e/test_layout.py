"""The tree keeps to docs/architecture.md, and the manual's links lead somewhere."""

import graphlib
import re

from harness import ROOT

MAY_INCLUDE = {
    "common": ("common/",),
    "proto": ("proto/", "common/", "agentqa/"),
    "plugins": ("plugins/", "common/"),
    "coordinator": ("coordinator/", "proto/", "common/"),
    "agent": ("agent/", "proto/", "common/"),
    "cli": ("cli/", "proto/", "common/", "coordinator/coordinator.h", "agent/agent.h",
            "agent/remotes.h", "agent/device_names.h", "agent/phrase_mentions.h",
            "coordinator/results/"),
}
INCLUDES = {str(path.relative_to(ROOT)): re.findall(r'^#include "(.*?)"', path.read_text(), re.M)
            for folder in MAY_INCLUDE for path in (ROOT / folder).rglob("*.[ch]")}
PAGES = [ROOT / "README.md", *(ROOT / "docs").rglob("*.md")]


def test_includes_point_one_way():
    assert [(file, header) for file, headers in INCLUDES.items() for header in headers
            if not header.startswith(MAY_INCLUDE[file.split("/")[0]])] == []
    graphlib.TopologicalSorter(INCLUDES).prepare()  # Raises on a cycle.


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
