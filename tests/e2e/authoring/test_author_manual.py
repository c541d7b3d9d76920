"""Cases as testers keep them: with test data, in workbooks, in test managers and in stories."""

import json
import re
from xml.sax.saxutils import quoteattr

from authoring import PANTRY, author, read
from test_author_inputs import as_csv, cases_in, related, zipped


def process(project, name, content):
    output = author(project, "process", project.write(name, content), "--module", "Pantry")
    return output, cases_in(project).split("## Test Case ")[1:]


def lines_of(case):
    return re.findall(r"(?m)^\d+\. (.*)", case)


def test_data_goes_into_the_steps_that_ask_for_it(project):
    rows = [
        ("Enter the item; Click Add", "Tea; green", ['Set item to "Tea; green"', "Click Add"]),
        ("Enter a valid email and password, then click Go", "Email: a@b.example, Password=x, y",
         ['Set email to "a@b.example"', 'Set password to "x, y"', "click Go"]),
        ("Fill in the form", "Item: Tea\nNote: (blank)\nSize: 5\" pot",
         ['Set Item to "Tea"', "Clear the Note field", "Set Size to '5\" pot'"]),
        ('Type the item into the "Item" field', "Item: Tea", ['Set Item to "Tea"']),
        ('Type <item> into Item; Verify "Got {item}" appears', "item = Tea",
         ['Type "Tea" into Item', 'Verify "Got Tea" appears']),
        ("Search for an item", "Tea", ['Search for "Tea"']),
        ("Open the shop page", "https://shop.example/a", ["Go to https://shop.example/a"]),
        ("Type Tea into Item", "Item: Tea", ["Type Tea into Item"]),
        ("Type Rice into Item", "Item: Oats", ["Type Rice into Item"]),
        ("Enter the item; Enter the note", "Salt", ["Enter the item", "Enter the note"]),
        ("Enter an invalid email", "invalid-email", ['Set email to "invalid-email"']),
        ("Fill the form with valid data", "Item: Tea", ['Set Item to "Tea"']),
        ("Log in with valid credentials", "Username: kim; Password: pot",
         ['Sign in with username "kim" and password "pot"']),
    ]
    output, cases = process(project, "a.csv", as_csv(
        [["Title", "Steps", "Test Data", "Owner", "Build"]] +
        [[f"Row {n}", steps, data, "Kim", ""] for n, (steps, data, _) in enumerate(rows)]))
    assert [lines_of(case) for case in cases] == [steps for _, _, steps in rows]
    assert re.findall(r"Case (\d+) has test data that no step uses: (.*?)\. ", output) == [
        ("9", "Item: Oats"), ("10", "Salt")]
    assert "Columns that are ignored: Owner\n" in output
    parsed = (project.root / "e2e-tests/plans/pantry-parsed.md").read_text()
    assert process(project, "again.md", parsed)[1] == cases


def test_data_for_a_whole_case_reaches_its_later_steps(project):
    _, [case] = process(project, "a.csv", as_csv([
        ["Title", "Steps", "Test Data", "Expected"],
        ["Try", "Click New", "Item: Tea; Note: Hot", ""],
        ["", "Enter item and note", "", "Go is enabled"],
        ["", "Click Go", "", "<item> is listed"]]))
    assert lines_of(case) == ["Click New", 'Set item to "Tea"', 'Set note to "Hot"', "Click Go",
                              "Go is enabled", '"Tea" is listed']
    assert "**Checked after steps:** 3, 4" in case and "Precondition" not in case
    _, [case] = process(project, "a.md", "## Try\nTest data: Item: Tea\n1. Enter the item\n")
    assert lines_of(case) == ['Set item to "Tea"']


def test_cells_are_read_as_the_workbook_shows_them(project):
    cells = [
        (14, 46449, "2027-03-03"), (9, 0.15, "15%"), ("00000", 123, "00123"),
        (0, "0.30000000000000004", "0.3"), (4, 1234567.005, "1,234,567.01"), (2, 0.5, "0.50"),
        ("dd/mm/yyyy", 46449, "03/03/2027"),
        ("[$-409]dddd, mmmm d, yyyy;@", 46449, "Wednesday, March 3, 2027"),
        (18, 0.5625, "1:30 PM"), (46, 1.5, "36:00:00"), ("mm:ss", 65 / 86400, "01:05"),
        ('"$"#,##0.00_);[Red]\\("$"#,##0.00\\)', -1200, "($1,200.00)"),
        ("#,##0.0#\\ [$€-407]", -5, "-5.0 €"),
        ("\\(000\\)\\ 000\\-0000", 2025550123, "(202) 555-0123"),
        ('0 "days"', 2.5, "3 days"), (49, 7, "7"), (14, 1e30, "1e+30")]
    styles = "<s><numFmts>" + "".join(
        f'<numFmt numFmtId="{200 + n}" formatCode={quoteattr(code)}/>'
        for n, (code, _, _) in enumerate(cells) if isinstance(code, str)
    ) + '</numFmts><cellStyleXfs><xf numFmtId="2"/></cellStyleXfs><cellXfs>' + "".join(
        f'<xf numFmtId="{200 + n if isinstance(code, str) else code}"/>'
        for n, (code, _, _) in enumerate(cells)) + "</cellXfs></s>"

    def text(words):
        return f'<c t="inlineStr"><is><t>{words}</t></is></c>'

    def shown(settings):
        _, [case] = process(project, "a.xlsx", zipped({
            "xl/workbook.xml": f'<workbook xmlns:r="r">{settings}<sheet r:id="r0"/></workbook>',
            "xl/_rels/workbook.xml.rels": related("a.xml"), "xl/styles.xml": styles,
            "xl/a.xml": f"<w><row>{text('Steps')}{text('Test Data')}</row>" + "".join(
                f'<row>{text("Enter Note")}<c s="{n}"><f>1+1</f><v>{value}</v></c></row>'
                for n, (_, value, _) in enumerate(cells)) + "</w>"}))
        return re.findall(r'(?m)^\d+\. Set Note to "(.*)"', case)
    assert shown("") == [each for _, _, each in cells]
    assert shown('<workbookPr date1904="1"/>')[0] == "2031-03-04"


def test_test_managers_exports_give_the_same_case(project):
    steps = [("Enter Item", "Tea", "Add is enabled"), ("Click Add", "", "Tea is listed")]
    one, two = 'Set Item to "Tea"', "Click Add"
    script = "Test Script (Step-by-Step) - "
    xray = json.dumps([
        {"index": n, "fields": dict(zip(("Action", "Data", "Expected Result"), step))}
        for n, step in enumerate(steps, 1)])
    testrail = ["ID", "Title", "Steps", "Steps (Expected Result)", "Steps (Step)"]
    exports = {
        "testrail-rows.csv": as_csv([testrail, ["C1", "Stock", "All of it", steps[0][2], one],
                                     ["", "", "", steps[1][2], f"<p>{two}</p>"]]),
        "testrail.csv": as_csv([testrail, [
            "C1", "Stock", "All of it", f"1. {steps[0][2]}\n2. {steps[1][2]}",
            f"1. {one}\n2. {two}"]]),
        "testrail.xml": f"""<suite><sections><section><name>Shelf</name><cases><case><id>C1</id>
            <title>Stock</title><custom><steps_separated>
            <step><index>1</index><content>{one}</content><expected>{steps[0][2]}</expected></step>
            <step><index>2</index><content>{two}</content><expected>{steps[1][2]}</expected></step>
            </steps_separated></custom></case></cases></section></sections></suite>""",
        "zephyr.csv": as_csv([
            ["Key", "Name", script + "Step", script + "Test Data", script + "Expected Result",
             "Test Script (BDD)"], ["P-T1", "Stock", *steps[0], ""], ["", "", *steps[1], ""]]),
        "zephyr-bdd.csv": as_csv([["Name", script + "Step", "Test Script (BDD)"], [
            "Stock", "", f"When {one}\nThen {steps[0][2]}\nWhen {two}\nThen {steps[1][2]}"]]),
        "zephyr.xml": '<project><testCases><testCase key="P-T1"><name>Stock</name>'
                      '<testScript type="steps"><steps>' + "".join(
                          f'<step index="0"><description>{action}</description><testData>{data}'
                          f"</testData><expectedResult>{result}</expectedResult></step>"
                          for action, data, result in steps
                      ) + "</steps></testScript></testCase></testCases></project>",
        "xray.csv": as_csv([["TCID", "Test Summary", "Action", "Data", "Result"],
                            ["1", "Stock", *steps[0]], ["1", "", *steps[1]]], ";"),
        "xray-jira.csv": as_csv([["Issue key", "Summary", "Custom field (Manual Test Steps)"],
                                 ["P-1", "Stock", xray]]),
        "xray.json": json.dumps([{"testtype": "Manual", "fields": {"summary": "Stock"}, "steps": [
            dict(zip(("action", "data", "result"), step)) for step in steps]}]),
    }
    for name, content in exports.items():
        output, [case] = process(project, name, content)
        assert case.startswith("1: Stock\n") and "ignored" not in output, name
        assert lines_of(case) == [one, two, steps[0][2], steps[1][2]], name
        assert "**Checked after steps:** 1, 2" in case, name


def test_a_story_gives_a_case_for_each_criterion(project):
    _, cases = process(project, "a.md", """# Shelves
As a cook, I want to see my stock.

## Acceptance criteria
- Given I am on /shelf, when I click "Sort, then show", then Tea is listed
- When I click Clear, Item is empty
- AC3: The table has 2 rows
""")
    assert [lines_of(case) for case in cases] == [
        ['I click "Sort, then show"', "Tea is listed"], ["I click Clear", "Item is empty"],
        ["The table has 2 rows"]]
    assert ["I am on /shelf\n" in case for case in cases] == [True, False, False]


def test_data_that_a_run_uses_up_is_warned_of(project):
    output, _ = process(project, "a.csv", as_csv([
        ["Title", "Steps"], ["Register", "Type kim@example.com into Email; Click Register"],
        ["Drop", "Click Remove next to Green Tea"],
        ["Register anew", "Type <gen_test_data> into Email; Click Register"],
        ["Come and go", "Type Oats into Name; Click Add; Click Remove next to Oats"],
        ["Sign in", "Type kim@example.com into Email; Click Sign in"]]))
    assert re.findall(r'Case (\d) (\w+) "(.*?)"', output) == [
        ("1", "creates", "kim@example.com"), ("2", "removes", "Green Tea")]


def test_a_path_with_two_slashes_keeps_its_host(project, site):
    project.write("src/page.html", '<button data-testid="add">Add</button>')
    project.write("e2e-tests/instructions.yaml", json.dumps([{
        "moduleName": "@Pantry", "pageURL": f"{site.url}//shelf", "explore": False,
        "instructions": ["@0-Stock: Click Add"]}]))
    author(project, "plan", "--yes")
    author(project, "generate", "--format", "yaml")
    assert f"Go to {site.url}//shelf" in read(project, "tests/*/*.yaml")


def test_a_case_that_cannot_be_finished_is_a_skipped_draft_with_its_problems(project, site):
    site.pages["/"] = PANTRY
    good = ("Stock", "Enter the item; Click Add", "Oats is listed", "Item: Oats")
    vague = "Verify the layout looks good and feels right to a first-time user"

    def write(*rows):
        project.write("pantry.csv", as_csv([["Title", "Steps", "Expected", "Test Data"], *rows]))
        return author(project, "plan", "pantry.csv", "--url", site.url, "--yes",
                      code=int(len(rows) > 1))
    output = write(
        good, ("Typo", f"Type Oats into Itme; Click Add; {vague}", "", ""),
        ("Wrong", "Click Clear", "Item is \"a\"; Tea is listed; Note is \"b\"", ""),
        ("Aimless", "Type <from_test_data> into Item; Type {{env:NO}}{{x}} into Note", "", ""))
    typo, wrong, aimless = re.split(r"TC\d: ", output)[2:]
    assert re.search("Write: `.*Item", typo) and f"{vague}: " in typo
    assert re.findall(r"(?m)^ +Verify (\w+)", wrong) == ["Item", "Note"]
    assert "no value to read" in aimless and "checks nothing" in aimless
    author(project, "generate", "-y", "--format", "yaml", "--no-prove")
    assert f"# {vague}: " in read(project, "tests/pantry/*-drafts/tc2.yaml")
    ran = project.cli("run")
    assert ran.code == 0 and "1 of 4 passed, 3 skipped" in ran.output, ran.output

    [edited] = project.root.glob("tests/pantry/*-drafts/tc3.yaml")
    edited.write_text(edited.read_text() + "# Mine\n")
    write(good)
    author(project, "generate", "-y", "--format", "yaml", "--no-prove")
    assert list(edited.parent.iterdir()) == [edited]


def test_a_testers_shorthand_is_spelled_out_but_no_result_is_dropped(project):
    rows = [
        ("Open the home page and click Shop at the top right", "",
         'Returns to the stock list with the message "Done. Thanks". Mr. Oak is listed.'),
        ("Click the Price heading; Click the heading again", "",
         "The list is sorted by price: Tea, Rice, Oats"),
        ("Type in the item and choose the shelf from the drop-down but leave Note empty",
         "Item: Tea\nShelf: Top\nNote: (blank)", "The item is not saved"),
        ('Leave the shelf as it is and type a word in Quantity instead of a number; '
         'Type "a (see test data)" into Note', "Quantity: six", "Quantity is invalid")]
    output, cases = process(project, "cases.csv", as_csv(
        [["Title", "Steps", "Test Data", "Expected"],
         *([f"Case {'abcd'[index]}", *row] for index, row in enumerate(rows))]))
    assert "no step uses" not in output
    assert [lines_of(case) for case in cases] == [
        ["Go to /", "Click Shop", "the stock list is shown", '"Done. Thanks" is shown.',
         "Mr. Oak is listed."],
        ["Click the Price heading", "Click the Price heading", "The list is sorted by price",
         "Tea, Rice and Oats appear in that order"],
        ['Set item to "Tea"', 'Set shelf to "Top"', "Leave Note empty", "The item is not saved"],
        ['Set Quantity to "six"', 'Type "a (see test data)" into Note', "Quantity is invalid"]]
