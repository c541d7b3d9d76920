"""Requests that a test sends, those that the page sends, and mocks."""

import json

from errands import Trials, as_json, attachments
from workspaces import files_holding

VAN = {"van": {"id": 71, "name": "Oak", "load": 1.5, "sold": False, "note": None, "a.b": "dot"},
       "vans": [{"name": "Oak"}, {"name": "Ash"}], "ids": [5, 6], "none": []}
CREATE = """Send a POST request to "/api/vans" with body '{"name":"Oak"}'"""
ECHO = 'Send a POST request to "/echo" with '


def echo(request):
    return as_json({"method": request.command, "body": request.body.decode(), "path": request.path,
                    "headers": {name.lower(): value for name, value in request.headers.items()}})


def echoed(path, value):
    return f"""Verify "{path}" in the response is '{value}'"""


def test_requests_need_no_browser(project, site, either_mode):
    site.pages |= {
        "/api/vans": as_json(VAN, 201, Location="/api/vans/71"), "/echo": echo,
        "/in": (302, {"Location": "/", "Set-Cookie": "sid=s1; HttpOnly"}, ""),
        "/out": (200, {"Set-Cookie": "sid=; Max-Age=0"}, "bye")}
    project.write(".env.secrets.local", 'KEY=tops3cret"value\n')
    project.write("tests/van.json", '{"name": "{{env:ODD}}", "key": "{{secret:KEY}}"}')
    project.write("broken.json", "{")
    project.write("phrases.yaml", {"make a van": [CREATE, "Verify the response status is 201"]})
    project.configure(registry={"targets": {"app": {"headers": {"X-Depot": "Leeds"}}}})
    trials = Trials(project)
    trials.fails("three digits", CREATE, 'Verify the response status is not "fine"')
    trials.twins("spellings", [CREATE], [
        "Verify the status is 201 and the field van.name is Oak",
        """Verify the response status is 201 and "van.id" in the response is 71""",
        "Verify the response status is not 400 or 500", "Verify the status is 200, 201 or 204",
        "Verify the response status is 2xx", "Verify the response status is 201 Created",
        "Verify the response status is not an error", "Verify the request succeeded",
        "Verify the API returns 201", "Verify the response is JSON",
        'Verify the response content type is "application/json"',
        'Verify "Elm" is not in the response', 'Verify "Oak" appears in the response body',
        'Verify the response contains "Elm" or "Ash"', 'Verify the response has no "Elm" or "Fir"',
        'Verify "van.id" in the response is a number', 'Verify "vans" in the response is a list',
        'Verify the response is JSON and it contains "Oak"',
        "Verify the ids in the response contains 5",
    ], {
        "Verify the status is 201 and the field van.name is Ash": 'found "Oak"',
        'Verify the response status is 201 and "van.id" in the response is 7': "found 71",
        "Verify the response status is not 200 or 201": 'not to be "201"',
        "Verify the response status is 200 or 204": '"200" or "204"',
        "Verify the response status is not 2xx": "found 201",
        "Verify the response status is not successful": "found 201",
        "Verify the response is not successful": "found 201",
        "Verify the response status is not OK": "found 201",
        'Verify the response status is not "201 Created"': "found 201",
        "Verify the request failed": "found 201", "Verify the response is not JSON": "be JSON",
        "Verify the response is a server error": "found 201",
        'Verify "Oak" is not in the response': "not to contain",
        'Verify "Elm" is in the response': "to contain",
        'Verify the response does not contain "Elm" or "Oak"': 'not to contain "Oak"',
        'Verify the response contains neither "Elm" nor "Oak"': 'not to contain "Oak"',
        'Verify the response contains "Elm" or "Fir"': '"Elm" or "Fir"',
        'Verify "van.name" in the response is not "Oak" or "Elm"': 'found "Oak"',
        'Verify "van.name" in the response is a number': "be a number",
    })
    trials.fails("to be JSON", "Send a GET request to /out", "Verify the response is JSON")
    trials.twins("answers", [CREATE, 'Remember "van.id" from the response as VAN'], [
        "Verify the response status is 201", "The response should be successful",
        'Verify "van.name" in the response is "Oak"', 'Verify VAN is exactly "71"',
        'Verify the response field "van.id" is 71', "Verify the variable VAN is more than 70",
        'Verify the response has the field "van.note"', 'Verify the response has no field "van.x"',
        'Verify "vans" in the response has 2 items', 'Verify "vans[1].name" in the response is Ash',
        'Verify "$.vans.0.name" in the response is not "Ash"',
        'Verify "van.sold" in the response is false and the response contains "Ash"',
        'Verify "van.load" in the response is 1.50', 'Verify "van.a.b" in the response is "dot"',
        'Verify "none" in the response is empty', 'Verify "ids" in the response contains 6',
        """Verify the response contains '{"name": "Ash"}'""",
        'Verify the response does not contain "Elm"',
        'Verify the response header "Location" ends with "/71"',
        "Verify the response time is under 30 seconds",
    ], {
        "Verify the response status is 200": "found 201",
        "Verify the response status is not 201": "found 201",
        'Verify the response does not contain "Oa"': "not to contain",
        'Verify VAN is exactly "7"': 'found "71"',
        'Verify "van.name" in the response is "oak"': 'found "Oak"',
        'Verify "van.nam" in the response is "Oak"': '"van" has id, name',
        'Verify "van.nam" in the response is not "Oak"': "no such field",
        'Verify "van.nam" in the response is empty': "no such field",
        'Verify "van.nam" in the response does not contain "x"': "no such field",
        'Verify the response has no field "truck.id"': "the body has van",
        'Verify the response has no field "van.id"': "found 71",
        'Verify "vans[2].name" in the response is not "Oak"': "a list of 2",
        'Verify "vans" in the response has 3 items': "found 2",
        'Verify "van" in the response has no items': "not a list",
        'Verify the response contains "Oa"': "to contain",
        'Verify the response contains "Oak" and "Elm"': '"Elm"',
        'Verify the response does not contain "Oak"': "not to contain",
        """Verify the response contains '{"name": "Elm"}'""": "to contain",
        'Verify the response header "ETag" is not "x"': "found none",
        "Verify the response time is over 30 seconds": "time",
        'Remember "van.ID" from the response as X': "no such field",
    })
    trials.passes(
        "sending",
        ECHO + """header "X-Van: 7" and the bearer token "{{secret:KEY}}" and body '[1]'""",
        echoed("headers.x-van", 7), echoed("headers.x-depot", "Leeds"),
        echoed("headers.authorization", "Bearer {{secret:KEY}}"),
        echoed("headers.content-type", "application/json"),
        ECHO + """body '{"name":"{{env:ODD}}"}'""", echoed("body", r'{"name":"a\"&b"}'),
        'Send a PUT request to "/echo" with the body from "van.json"', echoed("method", "PUT"),
        r"""Verify "body" in the response starts with '{"name": "a\"&b", "key": "tops'""",
        ECHO + 'the form body "a={{env:ODD}}"', echoed("body", "a=a%22%26b"),
        'Send a GET request to "/echo" with header "X-Van: 7"', echoed("headers.x-van", 7),
        'GET "/echo?q={{env:ODD}}"', echoed("path", "/echo?q=a%22%26b"),
        'Send a GET request to "/in"', "Verify the response status is 302",
        'Send a DELETE request to "/echo"', echoed("headers.cookie", "sid=s1"),
        'Send a GET request to "/echo" without cookies',
        'Verify the response has no field "headers.cookie"',
        'Send a GET request to "/out"', 'Send a GET request to "/echo"',
        'Verify the response has no field "headers.cookie"', "Make a van", env={"ODD": 'a"&b'})
    trials.fails("body is not JSON", ECHO + "body '{name: Oak}'")
    trials.fails("file is not JSON", ECHO + 'body from "broken.json"')
    trials.fails('"gone.json" was not found', ECHO + 'body from "gone.json"')
    trials.fails("not JSON", "Send a GET request to /out", echoed("a", "b").replace("is", "is not"))
    trials.fails("nothing to remember", CREATE, 'Remember "van.note" from the response as N')
    trials.fails("would prove nothing", CREATE, 'Verify the response contains ""')
    trials.fails("X is not set", CREATE, 'Verify X is not "1"')
    trials.fails("one line", ECHO + 'header "X-A: {{env:A}}"', env={"A": "1\nX-B: 2"})

    run = trials.run("--trace", "on")

    assert "/" not in site.requests
    request, response = attachments(run, "sending")[:2]
    assert "authorization: [hidden]" in request["text"] and "[1]" in request["text"]
    assert '"authorization": "[hidden]"' in response["text"]
    assert "tops3cret" not in json.dumps(run.report) + run.result.output
    assert files_holding(project.root / ".agent-qa", "tops3cret") == []


def test_what_an_api_hands_out_is_masked(project, site):
    site.pages |= {
        "/": "<button onclick=\"fetch('/page').then((got) => got.text())\">Load</button>",
        "/page": as_json({"refreshToken": "page-LIVE-" + "x" * 300}),
        "/in": as_json({"access_token": "tok/LIVE-1234567890"}, Authorization="Bearer LIVE-2345",
                       **{"Set-Cookie": "sid=LIVE-3456; Path=/"}),
        "/key": as_json({"value": "LIVE-4567"}),
        "/echo": lambda request: " ".join([request.path, *request.headers.values()])}
    trials = Trials(project)
    trials.fails(
        "[hidden]", "Send a POST request to /in", 'Remember "access_token" from the response as T',
        'Remember the response header "Authorization" as A',
        'Send a GET request to "/echo?t={{env:T}}" with header "X-Was: {{env:A}}"',
        'Verify the response contains "{{env:A}}"', 'Verify the response body is "other"')
    trials.fails("[hidden]", "Click Load", 'Verify the response to "/page" is empty')
    trials.fails("[hidden]",
                 'Send a GET request to /key and remember "value" from the response as API_KEY',
                 'Verify API_KEY is "other"')

    run = trials.run("--trace", "on")

    assert "/echo?t=tok%2FLIVE-1234567890" in site.requests
    assert "LIVE" not in json.dumps(run.report) + run.result.output
    assert files_holding(project.root / ".agent-qa", "LIVE") == []


PAGE = """<button onclick="call('POST')">Save</button><button onclick="call('GET')">Load</button>
<p id=out></p><dl><dt>Response<dd>Yes<dt>VAT<dd>20<dt>Status<dd>Open</dl><script>
document.cookie = "page=1";
async function call(method) {
  out.textContent = "Working";
  try {
    const body = method == "POST" ? JSON.stringify({name: "Oak"}) : undefined;
    const answer = await fetch("/api/vans", {method, body});
    out.textContent = `Got ${answer.status} ${(await answer.text()).slice(0, 20)}`;
  } catch { out.textContent = "No network"; }
}</script>"""


def test_the_page_and_its_requests(project, site):
    site.pages |= {"/": PAGE, "/api/vans": as_json(VAN, 201), "/echo": echo,
                   "/in": (200, {"Set-Cookie": "sid=s1"}, "")}
    project.configure(use={"timeout": {"expect": "200ms"}})
    trials = Trials(project)
    trials.twins("traffic", ["Click Save"], [
        'Verify a POST request to "/api/vans" was sent',
        """Verify a POST request to "/api/vans" was sent with body '{"name": "Oak"}'""",
        'Verify "name" in the request is "Oak"', "Verify the response status is 201",
        'Verify the page sent a request to "/api/vans" with a body containing "Oak"',
        'Verify the response to "/api/vans" has status 201',
        'Verify "van.id" in the response to "/api/vans" is 71',
        'Verify no DELETE request to "/api/vans" was sent',
    ], {
        'Verify a PUT request to "/api/vans" was sent': "found POST",
        'Verify a POST request to "/api/van" was sent': "Expected",
        'Verify a POST request to "/api/vans" was sent with body containing "Ash"': '"Oak"',
        'Verify a POST request to "/api/vans" returned 200': "status 201",
        'Verify no POST request to "/api/vans" was sent': "Expected no POST",
        'Verify the response to "/api/other" does not have status 500': "found none",
        'Verify "van.id" in the response to "/api/vans" is 72': "found 71",
    })
    denial = 'Verify no POST request to "/api/vans" was sent'
    trials.twins("earlier", ["Click Save", "Click Load"], [
        denial + " since the last action", 'Verify no request to "/api/van" was made',
    ], {denial: "in this test", 'Verify no POST request to "/api/" was sent': "found POST",
        'Verify no request to "/api/vans" was made': "Expected no request",
        'Verify the page did not send a POST request to "/api/vans"': "found POST"})
    trials.fails("found POST", "Click Save", 'Verify a POST request to "/api/vans" was sent',
                 denial.replace("no", "no other"), "Click Load", denial, "Click Save",
                 "Reload the page", denial)
    trials.fails("Open", "Click Load", "Send a GET request to /echo", "Verify the status is 200")
    trials.passes("cookies", "Send a GET request to /echo",
                  'Verify the response contains "sid=s1" and "page=1"',
                  'Verify the cookie "sid" is "s1"', setup=["Send a GET request to /in"])
    trials.twins("the page's words", [], ['Verify the response is "Yes"', 'Verify VAT is "20"'],
                 {"Verify VAT is {{env:VAT}}": "20", 'Verify VAT is "5"': "20"}, env={"VAT": 5})
    trials.fails("not clear which response", "Send a GET request to /echo", "Click Save",
                 "Verify the response status is 200")
    trials.run()


def test_mocks(project, site, either_mode):
    site.pages |= {"/": PAGE, "/api/vans": "real"}
    project.write("fixtures/vans.json", '["filed"]')
    trials = Trials(project)
    trials.passes(
        "kinds", 'Mock POST "/api/vans" with status 500 and body "no"',
        "Click Load", 'Verify "Got 200 real" appears', "Click Save", 'Verify "Got 500 no" appears',
        'Mock GET "/api/vans" from "fixtures/vans.json"',
        'Mock "/api/vans" with status 503 once', "Click Load", 'Verify "Got 503" appears',
        "Click Load", """Verify 'Got 200 ["filed"]' appears""",
        'Abort requests to "/api/vans"', "Click Load", 'Verify "No network" appears',
        'Stop mocking "/api/vans"', 'Mock "/api/vans" with a delay of 1 second', "Click Load",
        'Verify "Working" appears', {"step": 'Verify "Got 200 real" appears', "timeout": "10s"})
    trials.fails("Got 500", 'Mock "/api/vans" with status 500 after 0.5 seconds', "Click Load",
                 'Verify "Got 500" is not shown')
    trials.fails("was not found", 'Mock "/api/vans" from "gone.json"')
    project.write("broken.json", '{"van": ')
    trials.fails("file is not JSON", 'Mock "/api/vans" from "broken.json"')
    trials.fails("body is not JSON", """Mock "/api/vans" with body '{van: 1}'""")
    trials.passes("broken", 'Mock "/api/vans" with the text body from "broken.json"', "Click Load",
                  """Verify 'Got 200 {"van":' appears""")
    trials.fails("A mock answers", 'Mock "/api/vans" once')
    trials.run()
