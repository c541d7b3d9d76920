"""Neovim, set up as docs/editors.md says."""

import json
import os
import re
import subprocess
from pathlib import Path

from harness import BINARY, ROOT

SESSION = """
local seen = {}
local function await(what, condition) assert(vim.wait(60000, condition, 20), what) end
local function at(line, column) vim.api.nvim_win_set_cursor(0, { line, column }) end
local function line(number) return vim.api.nvim_buf_get_lines(0, number - 1, number, true)[1] end
local function ask(method)
  local answers = vim.lsp.buf_request_sync(0, method, vim.lsp.util.make_position_params(), 60000)
  return select(2, next(answers)).result
end

await("findings", function() return #vim.diagnostic.get(0) > 0 end)
seen.finding = vim.diagnostic.get(0)[1].message
at(3, 6)
seen.hover = vim.lsp.util.convert_input_to_markdown_lines(ask("textDocument/hover").contents)

at(4, 6)
local before = line(4)
vim.ui.select = function(items, _, choose) choose(items[1]) end
vim.lsp.buf.code_action()
await("the fix", function() return line(4) ~= before end)
await("no findings", function() return #vim.diagnostic.get(0) == 0 end)
vim.cmd("write")

vim.api.nvim_buf_set_lines(0, 3, 3, true, { "  - Click Ch " })
at(4, 12)
seen.words = vim.tbl_map(function(item) return item.word end,
  vim.lsp.util.text_document_completion_list_to_complete_items(ask("textDocument/completion"), ""))

at(3, 6)
vim.lsp.buf.definition()
await("the phrase", function() return vim.fn.expand("%:t") == "phrases.yaml" end)
vim.fn.writefile({ vim.json.encode(seen) }, "seen.json")
"""


def test_neovim_shows_findings_and_applies_a_fix(project, site):
    site.pages["/"] = "<button>Add</button><button>Checkout</button>"
    project.write("phrases.yaml", {"Fill the basket": ["Click Add"]})
    file = project.write(
        "tests/pay.yaml", "name: Pay\nsteps:\n  - Fill the basket\n  - Click the Chekout button\n")
    assert project.cli("run").code == 1
    manual = (ROOT / "docs/editors.md").read_text()
    setup = project.write("init.lua", re.search(r"```lua\n(.*?)```", manual, re.S)[1])
    project.write("session.lua", SESSION)
    done = subprocess.run(
        ["nvim", "--headless", "-n", "-i", "NONE", "-u", setup, file,
         "-c", "luafile session.lua", "-c", "qall!"],
        cwd=project.root, capture_output=True, text=True, timeout=300, stdin=subprocess.DEVNULL,
        env=project.env | {"PATH": f"{Path(BINARY).parent}:{os.environ['PATH']}"})
    assert (project.root / "seen.json").exists(), done.stderr
    seen = json.loads((project.root / "seen.json").read_text())
    assert "Refused in the last run" in seen["finding"]
    assert "stands for: Click Add" in "".join(seen["hover"])
    assert any("Checkout" in word for word in seen["words"])
    assert project.cli("run").code == 0
