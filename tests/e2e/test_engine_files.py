"""Uploads and downloads."""

from cases import Cases


def test_files(project, site, browser):
    project.write("fixtures/my notes.txt", "hello")
    site.pages["/report"] = (200, {"Content-Disposition": 'attachment; filename="r.csv"'}, "a,b")
    site.pages["/broken"] = (
        200, {"Content-Disposition": 'attachment; filename="r.csv"', "Content-Length": 999}, "a")
    read = """onchange="files[0].text().then((text) => say(`${files[0].name} has ${text}`))" """
    got = 'Verify "my notes.txt has hello" appears'
    downloaded = 'Verify "r.csv" was downloaded'
    cases = Cases(project, site)
    cases.add("field", f"<label>Logo <input type=file {read}></label>",
              'Upload "fixtures/my notes.txt" to Logo', got)
    cases.add("chooser", f"""<input id=field type=file hidden {read}>
              <button onclick="field.click()">Attach</button>""",
              'Upload "fixtures/my notes.txt" to "Attach"', got)
    cases.add("no such file", "<label>Logo <input type=file></label>",
              'Upload "fixtures/absent.txt" to Logo', fails="absent.txt.* not found")
    cases.add("a download", "<a href='/report?delay=0.3'>Export</a>", 'Click "Export"', downloaded)
    cases.add("a download in a tab", "Start <a href=/report target=_blank>Export</a>",
              'Click "Export"', downloaded, 'Verify "Start" appears')
    cases.add("a made download", """<a download=r.csv href="data:,a">Export</a>""",
              'Click "Export"', downloaded)
    cases.add("cut short", "<a href=/broken>Export</a>", 'Click "Export"', downloaded,
              fails="r.csv")
    cases.add("not this test", "Nothing", downloaded, fails="r.csv")
    cases.check()
