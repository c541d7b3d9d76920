"""Real masks, editors, drag libraries and renderers take input as they would from a person."""

import os
import subprocess
from pathlib import Path

import pytest

from cases import Cases
from packages import npm_package

LIBRARIES = [
    "inputmask@5.0.10", "sortablejs@1.15.7", "monaco-editor@0.58.0", "codemirror@6.0.2",
    "codemirror5@npm:codemirror@5.65.20", "quill@2.0.3", "slate@0.147.7", "slate-dom@0.147.3",
    "slate-react@0.146.1", "react@19.3.1", "react-dom@19.3.1", "@mui/material@9.6.0",
    "@mui/x-date-pickers@9.19.0", "@emotion/react@11.14.0", "@emotion/styled@11.14.1",
    "dayjs@1.11.23",
]
SOURCES = Path(__file__).with_name("widgets")
TYPES = {".js": "text/javascript; charset=utf-8", ".css": "text/css"}


@pytest.fixture(scope="module")
def bundles(tmp_path_factory):
    modules = npm_package("esbuild", "0.25.10", *LIBRARIES).parent
    folder = tmp_path_factory.mktemp("widgets")
    subprocess.run([modules / ".bin/esbuild", *SOURCES.iterdir(), "--bundle", "--minify",
                    "--jsx=automatic", "--log-level=error", "--loader:.ttf=dataurl",
                    f"--outdir={folder}"],
                   env=os.environ | {"NODE_PATH": modules}, check=True, timeout=300)
    return folder


def got(text):
    return 'Click "Show"', f'Verify "Got [{text}]" appears'


def add_masks(cases, page):
    cases.add("Inputmask", page("inputmask"), 'Type "5551234567" into "Phone"',
              'Type "1500.5" into "Price"', 'Type "09022026" into "Born"',
              *got("+1 (555) 123-4567 and $1,500.50 and 09/02/2026"),
              'Type "2025550100" into "Phone"', 'Type "25" into "Price"',
              *got("+1 (202) 555-0100 and $25.00 and 09/02/2026"),
              'Type "12ab3" into "Pin"', fails='it holds "123"')


def add_editors(cases, page):
    empty, code = 'Verify the "Entry" field is empty', "sum(a, [2]) > 1"
    for name in ("monaco", "codemirror5", "codemirror6", "slate", "quill"):
        cases.add(name, page(name), empty, 'Type "draft" into "Entry"',
                  'Verify "draft" does not appear', f'Type "{code}" into "Entry"', *got(code),
                  f'Verify the "Entry" field is "{code}"', 'Clear "Entry"', *got(""), empty)
    for name in ("monaco", "codemirror5", "codemirror6"):
        cases.add(f"{name}, long", page(name, "data-lines=900"),
                  'Verify the "Entry" field contains "line 2"',
                  'Verify the "Entry" field does not contain "line 500"', fails="some of its lines")


def add_drags(cases, page):
    across = 'Drag "Oak" below "Fir"', *got("Ash Elm and Fir Oak")
    within = 'Drag "Oak" above "Elm"', *got("Ash Oak Elm and Fir")
    for options, steps in {"": across, "data-force-fallback=1": across, "data-delay=300": within,
                           "data-handle=.handle": within}.items():
        cases.add(f"SortableJS {options}", page("sortable", options), *steps)
    cases.add("SortableJS disabled", page("sortable", "data-disabled=1"), across[0],
              fails="nothing moved")


def add_renders(cases, page):
    cases.add("React hydrates and renders in slices", page("react"), 'Click "Only pots"',
              'Verify "Blue Kettle" appears', fails="Blue Kettle")
    cases.add("MUI draws for a desktop", page("picker"), 'Click "Choose date"',
              'Verify the script "!!document.querySelector(`.MuiPickerPopper-root`)" '
              'returns "true"')


@pytest.mark.parametrize("engine", ["chromium", "firefox", "webkit"])
def test_widgets(project, site, bundles, engine):
    def page(name, options=""):
        sheet = f"<link rel=stylesheet href=/{name}.css>" if f"/{name}.css" in site.pages else ""
        return f"{sheet}<script src=/{name}.js {options}></script>"

    for file in bundles.iterdir():
        site.pages[f"/{file.name}"] = (200, {"Content-Type": TYPES[file.suffix]}, file.read_bytes())
    project.configure(use={"browser": {"name": engine}, "workers": 1, "timeout": {"expect": "3s"}})
    cases = Cases(project, site)
    for add in (add_masks, add_editors, add_drags, add_renders):
        add(cases, page)
    cases.check()
