"""Uploads and downloads."""


def test_uploads(project, browser):
    project.write("fixtures/my notes.txt", "hello")
    read = """onchange="files[0].text().then((text) => say(`${files[0].name} has ${text}`))" """
    got = 'Verify "my notes.txt has hello" appears'
    cases = browser.cases("Uploads")
    cases.add("field", f"<label>Logo <input type=file {read}></label>",
              'Upload "fixtures/my notes.txt" to Logo', got)
    cases.add("chooser", f"""<input id=field type=file hidden {read}>
              <button onclick="field.click()">Attach</button>""",
              'Upload "fixtures/my notes.txt" to "Attach"', got)
    cases.add("no such file", "<label>Logo <input type=file></label>",
              'Upload "fixtures/absent.txt" to Logo', fails="absent.txt.* not found")
    cases.check()


def test_downloads(site, browser):
    site.pages["/report"] = (200, {"Content-Disposition": 'attachment; filename="r.csv"'}, "a,b")

    def cut_short(request):
        request.protocol_version = "HTTP/1.1"
        return 200, {"Content-Disposition": "attachment; filename=r.csv", "Content-Length": 99}, "a"

    site.pages["/broken"] = cut_short
    downloaded = 'Verify "r.csv" was downloaded'
    cases = browser.cases("Downloads")
    cases.add("a download", "<a href='/report?delay=0.3'>Export</a>", 'Click "Export"', downloaded)
    cases.add("a download in a tab", "Start <a href=/report target=_blank>Export</a>",
              'Click "Export"', downloaded, 'Verify "Start" appears')
    cases.add("a made download", """<a download=r.csv href="data:,a">Export</a>""",
              'Click "Export"', downloaded)
    cases.add("cut short", "<a href=/broken>Export</a>", 'Click "Export"', downloaded,
              fails="r.csv")
    cases.add("not this action", "<a href=/report>Export</a> <button>Broken</button>",
              'Click "Export"', downloaded, 'Click "Broken"', downloaded, fails="r.csv")
    cases.add("not this test", "Nothing", downloaded, fails="r.csv")
    cases.check()
