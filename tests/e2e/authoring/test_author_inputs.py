"""`author process` reads the same cases from every kind of source."""

import base64
import io
import json
import re
import zipfile

import pytest

from authoring import author, read

CASES = """
## Test Case 1: Add an item
**Status:** PENDING_VALIDATION
**Kind:** happy-path
**Precondition:**
The shelf is empty
**Steps:**
1. Type "Crème; brûlée" into Item
2. Click "Add"
**Expected Results:**
1. "Saved" appears

## Test Case 2: Leave
**Status:** PENDING_VALIDATION
**Kind:** happy-path
**Steps:**
1. Set Quantity to 2
2. Click Clear
**Expected Results:**
1. Item is empty
"""
TYPE, ADD, SAVED = 'Type "Crème; brûlée" into Item', 'Click "Add"', '"Saved" appears'
ROWS = [["ID", "Title", "Preconditions", "Steps", "Expected Result"],
        ["1", "Add an item", "The shelf is empty", f"1. {TYPE}\n2. {ADD}", SAVED],
        ["2", "Leave", "", "Set Quantity to 2; Click Clear", "Item is empty"]]
MESSY = [["Pantry tests, spring", "", "", "", ""], [],
         ["S.No", " TEST NAME ", "given", "Test Steps", "Outcome", "Owner"],
         ["1", "Add an item", "The shelf is empty", TYPE, "", "Kim"], ["", "", "", "", ""],
         ["NaN", "", "", ADD, SAVED],
         ["2", "Leave", "N/A", "1. Set Quantity to 2 2. Click Clear", "Item is empty"]]
LINES = [("h", "Add an item"), ("p", "Precondition: The shelf is empty"), ("p", "Steps:"),
         ("li", TYPE), ("li", ADD), ("p", "Expected:"), ("li", SAVED), ("h", "Leave"),
         ("li", "Set Quantity to 2"), ("li", "Click Clear"),
         ("p", "Expected result: Item is empty")]


def as_csv(rows, separator=","):
    return "".join(separator.join('"' + cell.replace('"', '""') + '"' for cell in row) + "\r\n"
                   for row in rows)


def zipped(parts):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in parts.items():
            archive.writestr(name, text)
    return content.getvalue()


def related(*targets):
    return "<Relationships>" + "".join(
        f'<Relationship Id="r{n}" Target="{target}"/>' for n, target in enumerate(targets)
    ) + "</Relationships>"


def as_xlsx(rows):
    strings = sorted({cell for row in rows for cell in row})
    sheet = "".join("<row>" + "".join(
        f'<c r="{"BCDEFG"[at]}{n}" t="s"><v>{strings.index(cell)}</v></c>'
        for at, cell in enumerate(row) if cell) + "</row>" for n, row in enumerate(rows, 1))
    return zipped({
        "xl/workbook.xml": '<workbook xmlns:r="r"><sheet r:id="r1" state="hidden"/>'
                           '<sheet sheetId="1" r:id="r0"/></workbook>',
        "xl/_rels/workbook.xml.rels": related("worksheets/a.xml", "worksheets/missing.xml"),
        "xl/sharedStrings.xml": "<sst>" + "".join(
            f"<si><r><t>{text[:2]}</t></r><r><t>{text[2:]}</t></r></si>"
            for text in strings) + "</sst>",
        "xl/worksheets/a.xml": f"<worksheet>{sheet}</worksheet>"})


def as_docx():
    styles = {"h": '<pStyle val="Heading2"/>', "li": "<numPr/>", "p": ""}
    return zipped({"word/document.xml": "<document><body>" + "".join(
        f"<p><pPr>{styles[kind]}</pPr><r><t>{text}</t></r></p>" for kind, text in LINES
    ) + "</body></document>"})


def as_pptx():
    def slide(lines):
        body = "".join(f"<p><t>{text}</t></p>" for _, text in lines[1:])
        return f'<sld><sp><ph type="title"/><p><t>{lines[0][1]}</t></p></sp><sp>{body}</sp></sld>'
    return zipped({
        "ppt/presentation.xml": '<deck xmlns:r="r"><sldIdLst><sldId id="256" r:id="r1"/>'
                                '<sldId id="257" r:id="r0"/></sldIdLst></deck>',
        "ppt/_rels/presentation.xml.rels": related("slides/1.xml", "slides/2.xml"),
        "ppt/slides/1.xml": slide(LINES[7:]), "ppt/slides/2.xml": slide(LINES[:7])})


def as_pdf():
    starts = {"h": "Test Case: ", "li": "- ", "p": ""}
    text = "".join(f"({starts[kind]}{line}) '\n" for kind, line in LINES)
    return ("%PDF-1.4\n1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj\n"
            "2 0 obj <</Type/Pages/Kids[3 0 R]/Count 1>> endobj\n"
            "3 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Contents 4 0 R/Resources"
            "<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica/"
            "Encoding/WinAnsiEncoding>>>>>>>> endobj\n"
            f"4 0 obj <<>> stream\nBT /F 12 Tf 16 TL 50 750 Td {text}ET\nendstream endobj\n"
            "trailer <</Root 1 0 R>>\n").encode("cp1252")


def marked_up(heading, item):
    return "\r\n".join({"h": heading, "li": item, "p": ""}[kind] + text for kind, text in LINES)


SOURCES = {
    "clean.csv": as_csv(ROWS),
    "semicolons.csv": "\ufeffsep=;\n" + as_csv(MESSY, ";"),
    "tabs.tsv": as_csv(MESSY, "\t"),
    "clean.xlsx": as_xlsx(ROWS),
    "messy.XLSX": as_xlsx(MESSY),
    "prose.md": "# Pantry\n\nSome words about it.\n\n" + marked_up("## ", "* "),
    "table.md": "".join("| " + " | ".join(row).replace("\n", "<br>") + " |\n"
                        for row in [ROWS[0], ["---"] * 5, *ROWS[1:]]),
    "bare-table.md": "".join(" | ".join(row).replace("\n", "<br>") + "\n"
                             for row in [ROWS[0], ["---"] * 5, *ROWS[1:]]),
    "underlined.md": f"""Add an item\n===\n\n> Precondition: The shelf is empty\n\nSteps:\n1) {TYPE}
2) {ADD}\n\nExpected:\n{SAVED}\n---\n<!--\n## Not yet\n- Click Sell\n-->\n\nLeave\n---\n```
- Set Quantity to 2\n- Click Clear\n```\nExpected result: Item is empty""",
    "typed.csv": 'Title,Given,Steps,Expected\nAdd an item,The shelf is empty,'
                 f'{TYPE}; {ADD},{SAVED}\nLeave,,Set Quantity to 2; Click Clear,Item is empty\n',
    "gherkin.txt": f"Scenario: Add an item\n Given The shelf is empty\n When {TYPE}\n And {ADD}\n"
                   f" Then {SAVED}\nScenario: Leave\n When Set Quantity to 2\n And Click Clear\n"
                   " Then Item is empty\n",
    "list.json": json.dumps({"testCases": [
        {"name": "Add an item", "precondition": "The shelf is empty", "expectedResults": [SAVED],
         "steps": [TYPE, ADD]},
        {"title": "Leave", "steps": [{"action": "Set Quantity to 2"},
                                     {"action": "Click Clear", "expected": "Item is empty"}]}]}),
    "export.xml": f"""<suite><testcase name="Add an item">
        <preconditions><![CDATA[<p>The shelf is empty</p>]]></preconditions><steps>
        <step><actions>{TYPE}</actions></step>
        <step><actions>{ADD}</actions><expectedresults>{SAVED}</expectedresults></step></steps>
        </testcase><testcase><title>Leave</title><steps><step>Set Quantity to 2</step>
        <step>Click Clear</step></steps><expected>Item is empty</expected></testcase></suite>""",
    "prose.html": "".join(f"<{kind.replace('h', 'h2')}>{text}</{kind.replace('h', 'h2')}>"
                          for kind, text in LINES),
    "table.html": "<table>" + "".join(
        "<tr><td>" + "<td>".join(row).replace("\n", "<br>") for row in ROWS) + "</table>",
    "prose.docx": as_docx(),
    "slides.pptx": as_pptx(),
    "printed.pdf": as_pdf(),
}


def cases_in(project, module="pantry"):
    return read(
        project, f"e2e-tests/plans/{module}-parsed.md").split("**Total Test Cases:** ")[1][2:]


def test_every_format_gives_the_same_cases(project):
    for name, content in SOURCES.items():
        author(project, "process", project.write(name, content), "--module", "Pantry")
        assert cases_in(project) == CASES, name
    again = project.write("again.md", read(project, "e2e-tests/plans/pantry-parsed.md"))
    author(project, "process", again, "--module", "Pantry")
    assert cases_in(project) == CASES


def test_marks_in_a_markdown_step_are_its_own(project):
    step = r'Type "*a*_b_ &amp; \[c]" and <gen_test_data> into `#code`'
    for text in (f"## Add\n- {step} | 1", f"Title | Steps\n-|-\nAdd | {step} \\| 1"):
        author(project, "process", project.write("pantry.md", text))
        assert cases_in(project).endswith(f"**Steps:**\n1. {step} | 1\n")


def test_a_result_beside_an_early_step_is_checked_there(project):
    project.write("pantry.csv", "Title,Step,Action,Test Data,Expected\nAdd,1,Enter Item,Tea,"
                                "Add is enabled\n,2,Click Add,,Saved appears\n")
    author(project, "process", "pantry.csv")
    assert cases_in(project).endswith(
        '1. Set Item to "Tea"\n2. Click Add\n**Expected Results:**\n1. Add is enabled\n'
        "2. Saved appears\n**Checked after steps:** 1, 2\n")


@pytest.mark.parametrize("name, content, message", [
    ("old.xls", b"\xd0\xcf\x11\xe0", "--convert-to xlsx"),
    ("renamed.xlsx", b"\xd0\xcf\x11\xe0", "older format under a new name"),
    ("picture.png", b"\x89PNG", "Save it as .md"),
    ("windows.csv", as_csv(ROWS).encode("cp1252"), "CSV UTF-8"),
    ("open.csv", 'Title,Steps\nAdd,"Click\n', "quote in row 2"),
    ("commas.csv", "Title,Steps\nAdd,Click Add, then Save\n", "row 2 has more cells"),
    ("empty.csv", "", "no test case"),
    ("prose.md", "Users like saving things.", "free prose needs a model"),
    ("broken.xml", "<a>\n<b></a>", "line 2"),
    ("bomb.docx", zipped({"word/document.xml": " " * (33 << 20)}), "32 MiB"),
], ids=lambda value: value if re.fullmatch(r"\w+\.\w+", str(value)) else "")
def test_what_cannot_be_read_is_refused_with_the_way_out(project, name, content, message):
    output = author(project, "process", project.write(name, content), code=2)
    assert name in output and message in output
    assert not (project.root / "e2e-tests").exists()


def test_a_ticket_is_fetched_and_its_vague_criteria_questioned(project, site):
    def ticket(request):
        given = request.headers.get("Authorization", "")
        if given != "Basic " + base64.b64encode(b"kim@example.com:jira-token").decode():
            return 401, {}, ""
        return json.dumps({"fields": {"summary": "Add an item", "description":
                           f"Why.\r\nh3. Steps\r\n# {ADD}\r\n*Acceptance criteria:*\r\n"
                                      f"* {SAVED}\r\n* It works properly"}})
    site.pages["/jira/rest/api/2/issue/SHOP-12"] = ticket
    url = f"{site.url}/jira/browse/SHOP-12"
    assert "JIRA_API_TOKEN" in author(project, "process", url, code=2)
    project.write("e2e-tests/.env.testing", "JIRA_EMAIL=kim@example.com\nJIRA_API_TOKEN=jira-token")
    output = author(project, "process", "--jira", url)
    assert '"It works properly". What would the page show' in output and "jira-token" not in output
    assert f"1. {ADD}\n**Expected Results:**\n1. {SAVED}\n" in cases_in(project, "shop-12")

    # A token with scopes is refused by the site itself.
    cloud = "11111111-2222-4333-8444-555555555555"
    site.pages |= {"/_edge/tenant_info": json.dumps({"cloudId": cloud}),
                   "/rest/api/2/issue/SHOP-13": (401, {}, ""),
                   f"/gateway/ex/jira/{cloud}/rest/api/2/issue/SHOP-13": ticket}
    project.write("e2e-tests/.env.testing", "JIRA_EMAIL=kim@example.com\nJIRA_API_TOKEN=jira-token"
                                            f"\nJIRA_API_GATEWAY={site.url}/gateway")
    author(project, "process", "--jira", f"{site.url}/browse/SHOP-13")
    assert ADD in cases_in(project, "shop-13")


@pytest.mark.parametrize("kind", ["js", "yaml"])
def test_entries_run_in_order_past_one_that_fails(project, kind):
    project.write("cases.csv", as_csv(ROWS))
    entries = json.dumps([
        {"moduleName": "@Lost", "filePath": "none.csv"},
        {"moduleName": "@Pantry", "filePath": "cases.csv", "instructions": ["Click A", "Verify B"]},
        {"moduleName": "@Flow", "category": "@Workflows", "instructions": [
            "@1-Check (workflow-consumer): Verify Tea is listed",
            "@0-Add (precondition @cross-feature-data): Type Tea into Item; Click Add"]}])
    project.write(f"e2e-tests/instructions.{kind}",
                  f"console.log('hi');\nexport default {entries};" if kind == "js" else entries)
    assert "@Lost" in author(project, "process", code=2)
    assert cases_in(project).startswith(CASES) and "1. Click A\n2. Verify B" in cases_in(project)
    assert re.findall(r"Phase:\*\* (.*)", cases_in(project, "flow")) == ["@0-Add", "@1-Check"]
    project.write(f"e2e-tests/instructions.{kind}",
                  ("export default " if kind == "js" else "") +
                  '[{"moduleName": "A", "pageUrl": ""}]')
    assert "entry 1: pageUrl is no field of an entry. Write pageURL" in author(
        project, "process", code=2)


def test_a_model_reads_free_prose_with_the_projects_own_prompt(project, model):
    project.env["AGENT_QA_SECRET_PIN"] = "hunter2-secret"
    project.write(".claude/agents/playwright/input-processor.md",
                  "---\nname: x\ndescription: not: yaml\nplansDir: plans\n---\nBe brief.\n")
    model.on("ready", lambda _: {"cases": [
        {"title": "Save", "kind": "edge-case", "steps": ["Type {{secret:PIN}}"],
         "expected": [SAVED]}]})
    author(project, "process", project.write("pantry.md", "Users like saving hunter2-secret."))
    assert "1. Type { {secret:PIN}}" in read(project, "plans/*")
    system, user = model.calls[0].body["messages"]
    assert system["content"].startswith("Be brief.") and "saving {{secret:PIN}}" in user["content"]
