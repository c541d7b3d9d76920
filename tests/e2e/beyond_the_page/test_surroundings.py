"""Time and place, downloaded files, and several users."""

from errands import Trials, attachments, workbook
from workspaces import Run, files_holding

CLOCKS = """<p id=loaded></p><p id=idle>Active</p><p id=ticks>0</p><p id=facts></p>
<label>Due <input type=date></label><label>Note <input></label>
<button onclick="tell()">Tell</button>
<button onclick="navigator.geolocation.getCurrentPosition(({coords}) =>
  facts.textContent = `At ${coords.latitude} ${coords.longitude}`)">Locate</button><script>
const now = () => new Date().toLocaleString("sv").slice(0, 16);
loaded.textContent = `Loaded ${now()}`;
setTimeout(() => idle.textContent = `Idle since ${now()}`, 30 * 60000);
let count = 0;
setInterval(() => ticks.textContent = `${++count} ticks`, 10 * 60000);
const tell = () => facts.textContent = `Now ${now()}, ${innerWidth} wide, ${navigator.language}, ` +
  (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light");
</script>"""


def test_time_and_place(project, site):
    site.pages["/"] = CLOCKS
    project.configure(use={"timeout": {"expect": "300ms"}, "browser": {"timezone": "Asia/Tokyo"}})
    trials = Trials(project)
    trials.twins("time", [
        "Set the clock to 2031-03-03 10:00", 'Verify "Loaded 2031-03-03 10:00" appears',
        "Advance the clock by 29 minutes", 'Verify "Active" and "2 ticks" are shown',
        "Advance the clock by 2 hours", 'Verify "Idle since 2031-03-03 10:30" appears',
        "Freeze the clock at tomorrow 9:30", "Reload the page",
        'Verify "Loaded 2031-03-04 09:30" appears', 'Type "tomorrow" into Note',
        "Set Due to tomorrow", "Verify Due is 5 March 2031", "Verify Due is tomorrow",
        'Set Due to "in 3 days"', "Set Due to next Friday", "Set Due to in 3 days",
    ], [
        'Verify Due is "{{date:in 3 days}}"', "Verify Due is 7 March 2031",
        'Verify Due is "in 3 days"', 'Verify Note is "tomorrow"',
    ], {"Verify Due is tomorrow": "2031-03-07", 'Verify "Idle" appears': "Idle"})
    trials.passes(
        "place", "Set the clock to 2031-03-03 10:00", "Click Tell",
        'Verify "1280 wide, en-US, light" appears', "Set the viewport to 390x844",
        "Set the colour scheme to dark", "Set the locale to de-DE",
        "Set the time zone to Europe/London", "Click Tell",
        'Verify "Now 2031-03-03 01:00, 390 wide, de-DE, dark" appears', "Open / in a new tab",
        "Click Tell", 'Verify "Now 2031-03-03 01:00, 390 wide, de-DE, dark" appears',
        "Set the position to 53.8, -1.55", "Click Locate",
        {"step": 'Verify "At 53.8 -1.55" appears', "timeout": "10s"})
    trials.passes(
        "shared", "Set the clock to 2031-03-03 10:00", "Set the viewport to 390x844",
        "Set the colour scheme to dark", "Set the time zone to Europe/London",
        "As a guest, click Tell", 'Verify "Now 2031-03-03 01:00, 390 wide, en-US, dark" appears',
        "Set the viewport to 500x844", "Advance the clock by 2 hours",
        'As myself, verify "Idle since 2031-03-03 01:30" appears', "Set the viewport to 600x844",
        "Set the locale to de-DE", "Freeze the clock at 2032-01-01 09:00", "As a guest, click Tell",
        'Verify "Now 2032-01-01 09:00, 500 wide, de-DE, dark" appears')
    trials.fails("not known to take a date", "Set Note to tomorrow")
    trials.fails("is not a time", "Set the clock to 2031-02-30 10:00")
    trials.fails("not a position", "Set the geolocation to 91, 0")
    trials.fails("IANA zone", "Set the time zone to Mars/Olympus")
    trials.run()


PDF = b"""%PDF-1.4
1 0 obj <</Type /Catalog /Pages 2 0 R>> endobj
2 0 obj <</Type /Pages /Kids [3 0 R] /Count 1>> endobj
3 0 obj <</Type /Page /Parent 2 0 R /MediaBox [0 0 200 99] /Contents 4 0 R /Resources
<</Font <</F <</Type /Font /Subtype /Type1 /BaseFont /Helvetica>> >> >> >> endobj
4 0 obj <</Length 44>> stream
BT /F 12 Tf 20 50 Td (Invoice for Oak) Tj ET
endstream endobj
trailer <</Root 1 0 R>>"""


def test_downloaded_files(project, site, tmp_path, either_mode):
    files = {"vans.csv": 'Van,Load\nOak,120\n"Ash, old",3\n', "bill.pdf": PDF, "bad.pdf": "<p>Oak",
             "vans.xlsx": workbook(tmp_path / "vans.xlsx", [["Van", "Due"], ["Oak", (47910,)]]),
             "noise.bin": b"\0\1\2", "blank.pdf": PDF.replace(b"Invoice for Oak", b" " * 15),
             "wide.txt": "Öak".encode("utf-16")}
    for name, content in files.items():
        site.pages[f"/{name}"] = (
            200, {"Content-Disposition": f"attachment; filename={name}"}, content)
    site.pages["/"] = "".join(f"<p><a href=/{name}>Get {name}</a>" for name in files) + """
        <button>Other</button><label>Import <input type=file onchange="files[0].text().then(
        (text) => out.textContent = `${files[0].name} has ${text.slice(0, 8)}`)"></label>
        <p id=out>"""
    project.configure(use={"timeout": {"expect": "300ms"}})
    has = 'Verify the downloaded file contains "Oak"'
    lacks = 'Verify the downloaded file does not contain "Elm"'
    trials = Trials(project)
    trials.twins("csv", ['Click "Get vans.csv"'], [
        has, lacks, 'Verify the downloaded file contains "120"', "Verify the download has 3 lines",
        "Verify the downloaded file has 2 rows", 'Verify the downloaded file is named "vans.csv"',
        'Verify the downloaded file has a row with "Ash, old" and "3"',
        'Verify the downloaded file has the columns "Van" and "Load"',
        "Verify the downloaded file is smaller than 1 KB", "Verify the downloaded file is 30 bytes",
        "Verify the downloaded file is not empty", 'Verify "Elm" is not in the downloaded file',
    ], {
        'Verify the downloaded file contains "12"': "to contain",
        'Verify the downloaded file does not contain "Oak"': "not to contain",
        'Verify "Oak" is not in the downloaded file': "not to contain",
        'Verify the downloaded file does not contain "Elm" or "Oak"': "not to contain",
        "Verify the downloaded file has 3 rows": "found 2",
        'Verify the downloaded file has a row with "Oak" and "3"': "none among its 2",
        'Verify the downloaded file has no row with "Oak"': "Oak, 120",
        'Verify the downloaded file has a column "Oak"': "Van, Load",
        "Verify the downloaded file is larger than 1KB": "found 30",
        'Verify the downloaded file "other.csv" does not contain "Elm"': "other.csv to have been",
    })
    trials.passes(
        "kinds", 'Click "Get bill.pdf"', has, "Verify the downloaded PDF has 1 page",
        'Click "Get vans.xlsx"', 'Verify the download has a row with "Oak" and "3 March 2031"',
        'Click "Get wide.txt"', 'Verify the downloaded file contains "öak"', 'Click "Get vans.csv"',
        "Click Other", "Upload the downloaded file to Import",
        'Verify "vans.csv has Van,Load" appears')
    for words, name in [("damaged", "bad.pdf"), ("not text", "noise.bin"),
                        ("no text", "blank.pdf")]:
        trials.fails(words, f'Click "Get {name}"', lacks)
    trials.fails("since the last action", 'Click "Get vans.csv"', "Click Other", lacks)
    trials.fails("downloaded no file", "Upload the downloaded file to Import")
    assert "Oak,120" in attachments(trials.run(), "csv")[0]["text"]


def test_several_users(project, site, on_fleet):
    token = "bob-0123456789abcdef"
    site.pages["/"] = lambda request: (
        f"<h1>Hello {request.headers.get('Cookie', 'u=stranger')[2:].split('-')[0]}</h1>"
        "<label>Draft <input></label>")
    for name, value in [("alice", "alice-1"), ("bob", token)]:
        site.pages[f"/{name}"] = (200, {"Set-Cookie": f"u={value}"}, "In")
        project.test(f"in {name}", f"Go to /{name}",
                     use={"authState": {"name": name, "load": False, "capture": True}})
    project.write("phrases.yaml", {"greet {user}": ['As {user}, verify "Hello" appears']})
    talk = project.test(
        "talk", "Type mine into Draft", 'As Bob, verify "Hello bob" appears',
        "Verify the Draft field is empty", "Type his into Draft", "Send a GET request to /",
        'Verify the response contains "Hello bob"', 'As a guest, verify "Hello stranger" appears',
        'As alice, verify Draft is "mine"', "Greet bob", 'Verify Draft is "his"',
        use={"authState": "alice"})
    project.test("wrong", 'As bob, verify "Hello alice" appears', use={"authState": "alice"})
    project.test("nobody", 'As cy, verify "Hello" appears')

    run = Run(project)

    assert run.outcomes == {"in alice": "passed", "in bob": "passed", "talk": "passed",
                            "wrong": "failed", "nobody": "failed"}, run.result.output
    assert 'no auth state "cy"' in run.error("nobody")
    saved = Run(project, talk, "--trace", "on", "--record")
    saved.assert_passed()
    assert project.cli("runs", "rerun", saved.result.run_id).code == 0
    assert files_holding(project.root.parent / "fleet", token) == []
