"""E-mail against real Mailpit, a whole journey through Redmine, and errands on other engines."""

import runpy

import pytest

from errands import Trials
from harness import ROOT
from inboxes import mailpit
from mail_trials import try_inbox
from packages import program

ACCURACY = ROOT / "tests/bench/accuracy"


@pytest.fixture
def inbox():
    with mailpit(program("mailpit", "mailpit")) as served:
        yield served


def test_mailpit(project, site, inbox):
    try_inbox(project, site, inbox)


@pytest.fixture
def redmine(inbox, monkeypatch):
    monkeypatch.syspath_prepend(ACCURACY)
    monkeypatch.setenv("REDMINE_PREPARE", f"""
        ActionMailer::Base.perform_deliveries = true
        ActionMailer::Base.delivery_method = :smtp
        ActionMailer::Base.smtp_settings = {{address: "127.0.0.1", port: {inbox.smtp_port}}}
        Setting.self_registration = "1"
        Setting.rest_api_enabled = "1"
        Setting.host_name = "127.0.0.1:#{{ARGV[0]}}"
    """)
    with runpy.run_path(ACCURACY / "rounds/redmine/app.py")["serve"]() as url:
        yield url


def test_a_sign_up_an_approval_and_an_export(project, inbox, redmine, on_fleet):
    project.configure(registry={"targets": {"app": {"url": redmine, "inbox": inbox.settings}}},
                      use={"timeout": {"expect": "10s"}})
    project.write(".env.secrets.local", "MIRA=quiet-harbour-7\nOWN=a-long-new-password\n")
    trials = Trials(project)
    trials.passes(
        "manager", "Go to /login", "Fill Login with mira", "Fill Password with {{secret:MIRA}}",
        "Press Enter", 'Verify "Logged in as mira" appears',
        use={"authState": {"name": "mira", "load": False, "capture": True}})
    trials.twins("journey", [
        "Click Register", "Fill Login with {{unique}}", "Fill Password with {{secret:OWN}}",
        "Fill Confirmation with {{secret:OWN}}", "Fill First name with Noor",
        "Fill Last name with Khan", "Fill Email with {{env:MAIL}}", "Click Submit",
        'Wait for an email to {{env:MAIL}} with the subject "account activation"',
        "Follow the link in the email that contains \"activate\"",
        'Verify "Your account has been activated" appears',
        "Fill Login with {{unique}}", "Fill Password with {{secret:OWN}}", "Press Enter",
        "Go to /projects/help-desk/issues/new", 'Fill Subject with "Laptop for {{unique}}"',
        'Click "Create"', 'Send a GET request to "/issues.json?subject=~{{unique}}"',
        'Verify "issues[0].status.name" in the response is "New"',
        'Remember "issues[0].id" from the response as ISSUE',
        "As mira, go to /issues/{{env:ISSUE}}/edit", "Set Status to Resolved", 'Click "Submit"',
        'Verify "Successful update" appears', "As myself, go to /projects/help-desk/issues",
        'Verify "Logged in as {{unique}}" appears', "Click CSV", "Click Export",
    ], [
        'Verify the downloaded file has a row with "Laptop for {{unique}}" and "Resolved"',
        "Verify the downloaded file has 5 rows",
    ], {
        'Verify the downloaded file has a row with "Laptop for {{unique}}" and "New"': "none among",
    }, env={"MAIL": "{{unique}}@example.com"})
    trials.run()


@pytest.mark.parametrize("engine", ["firefox", "webkit"])
def test_other_engines_do_it_or_refuse(project, site, engine):
    site.pages["/file"] = (200, {"Content-Disposition": "attachment; filename=a.csv"}, "a\nOak\n")
    site.pages["/me"] = lambda request: (200, {"Set-Cookie": "b=2"}, request.headers["Cookie"])
    site.pages["/"] = """<a href=/file>Export</a><p id=out>Ready</p><button onclick="fetch('/x',
      {method: 'POST'}).then((r) => r.status, () => 'none').then((status) => out.textContent =
      `${status} in ${new Date().getFullYear()} at ${innerWidth}`)">Call</button>
      <script>document.cookie = "a=1"</script>"""
    project.configure(use={"browser": {"name": engine}, "timeout": {"expect": "5s"}})
    trials = Trials(project)
    shared = ['Verify the page matches the screenshot "home"', "Click Export",
              'Verify the downloaded file contains "Oak"', "Send a GET request to /me",
              'Verify the response contains "a=1"', 'Verify the cookie "b" is "2"', "Click Call",
              'Verify a POST request to "/x" returned 404']
    if engine == "webkit":
        trials.fails("cannot read the bodies", *shared, 'Verify the response contains "Not found"')
        trials.fails("cannot change the page's clock", "Set the clock to 2031-03-03 10:00")
    else:
        trials.passes("shared", *shared)
        trials.passes("changed", "Set the clock to 2031-03-03 10:00", "Set the viewport to 600x500",
                      'Mock POST "/x" with status 201 after 0.2 seconds', "Click Call",
                      'Verify "201 in 2031 at 600" appears', 'Abort requests to "/x"', "Click Call",
                      'Verify "none in 2031" appears')
    trials.run("--update-snapshots")
