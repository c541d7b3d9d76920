"""Protocols, keys, sign-in and outages, against scripted servers."""

import base64
import hashlib
import json
import signal
import struct
import time
import urllib.parse
import urllib.request

import pytest

from harness import wait_until
from scripted_model import chat, done, messages, texts_in, true

KEY = "key-0123456789"
PAGE = """<label>Name <input id=n></label><label><input type=checkbox id=c>Gift</label>
<label><input type=checkbox id=d checked>News</label>
<label>Size <select id=s><option>S<option>Large</select></label>
<button onclick="o.textContent=`Saved ${n.value} ${c.checked} ${d.checked} ${s.value}`">Save
</button><p id=o></p>"""
LOOSE = "Get the whole thing sorted out however you see fit"
CLAIM = "Verify the page looks reasonable"
PROOF = true(("shows", 0, "Save"))


@pytest.fixture(autouse=True)
def page(site, project):
    site.pages["/"] = PAGE
    project.env |= {f"{name}_API_KEY": KEY for name in ("OPENAI", "ANTHROPIC", "GEMINI")}


@pytest.mark.parametrize("provider, header, busy", [
    ("openai-compatible", "Authorization", (429, {"Retry-After": "2"}, "")),
    ("anthropic-compatible", "x-api-key", (529, {"retry-after-ms": "1500"}, "")),
    ("gemini", "x-goog-api-key", (429, {}, '{"error": {"details": [{"retryDelay": "1.5s"}]}}'))])
def test_plans_with_a_screenshot_after_a_busy_reply(project, model, provider, header, busy):
    model.use_in(project, provider, vision=True, effectiveResolution=400)
    model.on("sorted", busy, done(
        ("type", 'textbox "Name"', "Ann"), ("check", 'checkbox "Gift"'),
        ("uncheck", 'checkbox "News"'), ("select", "combobox", "Large"), ("click", "button")))
    project.test("loose", LOOSE, 'Verify "Saved Ann true false Large" appears',
                 context=f"Uses {KEY}")
    result = project.cli("run")
    assert result.code == 0 and "1 call, 321 tokens in, 12 out" in result.output, result.output
    first, second = model.calls
    assert second.time - first.time >= 1.5
    assert KEY in second.headers[header] and KEY not in json.dumps(second.body)
    picture = next(text for text in texts_in(second.body) if "iVBOR" in text)
    assert struct.unpack(">II", base64.b64decode(picture.split(",")[-1])[16:24]) == (400, 225)
    report = project.report(result.run_id)
    clause = report["tests"][0]["tries"][0]["steps"][0]["clauses"][0]
    assert (clause["tier"], clause["inputTokens"], clause["target"]) == (
        "model", 321, 'button "Save"')
    assert KEY not in json.dumps(report)


def unknown_member(name):
    return [{"type": "extra_forbidden", "loc": ["body", name], "input": "the request",
             "msg": "Extra inputs are not permitted"}]


def like_mistral(body):
    return "max_completion_tokens" in body and (422, {}, json.dumps({
        "object": "error", "message": {"detail": unknown_member("max_completion_tokens")}}))


def like_vllm(body):
    asked = body.get("max_completion_tokens", body.get("max_tokens", 0))
    return asked > 3000 and (400, {}, json.dumps({"object": "error", "message": (
        f"'max_tokens' or 'max_completion_tokens' is too large: {asked}. This model's maximum "
        "context length is 4096 tokens and your request has 1096 input tokens.")}))


def like_ollama(body):
    """It would talk on for ever, since it reads no other limit."""
    return "max_tokens" not in body and chat({}, "length")


def without_structured_output(body):
    return "output_config" in body and (422, {}, json.dumps({
        "detail": unknown_member("output_config")}))


def ignoring_structured_output(body):
    return "tools" not in body and messages("Ready!")


def test_each_kind_of_server_works_with_no_setting(project, model):
    model.on("ready", lambda _: {"reason": "", "value": "ready"})
    check = ["auth", "test", "--config", "main"]
    for provider, model.refusal in [
            ("openai", like_mistral), ("openai", like_vllm), ("openai", like_ollama),
            ("anthropic", like_vllm), ("anthropic", without_structured_output),
            ("anthropic", ignoring_structured_output)]:
        model.use_in(project, f"{provider}-compatible")
        assert "answered in" in (said := project.cli(*check).output), (model.refusal, said)
    for reply, reason in [({"message": "no such model"}, "no such model"),
                          ({"detail": unknown_member("system")}, "system: Extra inputs")]:
        model.refusal = lambda _: (400, {}, json.dumps(reply))
        said = project.cli(*check).output
        assert f"HTTP 400, {reason}" in said and "the request" not in said


def test_a_bad_reply_is_an_error_and_never_a_pass(project, model):
    def late(prompt):
        time.sleep(4)
        return PROOF(prompt)
    cases = {
        "empty": ("", "empty, cut off"),
        "cut": (chat({"status": "true", "steps": []}, "length"), "cut off"),
        "prose": (chat("Yes, it does."), "malformed"),
        "acting": (true(("click", "button")), "malformed"),
        "late": (late, "no answer came in time"),
        "refused": ((401, {}, json.dumps({"error": {"message": f"bad key {KEY}"}})),
                    "Set OPENAI_API_KEY"),
        "down": ((503, {"Retry-After": "3600"}, ""), "HTTP 503"),
    }
    for name, (answer, _) in cases.items():
        model.on(f"{name} page", answer)
        project.test(name, {"step": f"Verify the {name} page looks right", "timeout": "3s"})
    project.test("plain", "Click Save")
    result = project.cli("run")
    assert result.code == 2 and KEY not in result.output, result.output
    found = {test["result"]["info"]["name"]: test["result"]
             for test in project.report(result.run_id)["tests"]}
    assert found.pop("plain")["outcome"] == "passed"
    for name, (_, message) in cases.items():
        assert found[name]["outcome"] == "error" and message in str(found[name]["failure"]), name


def test_flags_pick_a_model_or_forbid_one(project, model, either_mode):
    main = project.config["registry"]["llms"][0]
    project.configure(registry={"llms": [main | {"baseURL": f"{model.url}/gone"},
                                         main | {"name": "other"}]})
    model.on("reasonable", PROOF)
    project.test("loose", CLAIM)
    assert "needs a model" in project.run_all("--llm", "other", "--no-model")["loose"][1]
    assert "auth test --config main" in project.cli("run").output and not model.calls
    assert project.run_all("--llm", "other") == {"loose": None}


def test_max_tokens_holds_across_agents(project, model, either_mode):
    model.on("reasonable", PROOF)
    for number in range(6):
        project.test(f"loose {'abcdef'[number]}", CLAIM)
    project.test("plain", "Click Save")
    result = project.cli("run", "--max-tokens", 1800)
    assert result.code == 2 and "past --max-tokens 1800" in result.output, result.output
    assert 1 <= len(model.calls) <= 1800 // 333
    assert f"{len(model.calls) + 1} of 7 passed" in result.output


def test_an_interrupt_ends_a_question(project, model):
    model.on("reasonable", lambda _: time.sleep(100))
    project.test("loose", CLAIM)
    run = project.start("run")
    wait_until(lambda: model.calls, "the question")
    result = run.finish(signal.SIGINT)
    assert result.code == 130 and "CANCEL" in result.output


def test_a_stored_key_beats_the_environment_until_logout(project, model):
    model.use_in(project, "anthropic-compatible")
    model.on("ready", lambda _: {"reason": "", "value": "ready"})
    store = project.root.parent / "data/agent-qa/auth.json"
    command = ["auth", "set", "--config", "main", "--type", "bearer-token"]
    check = ["auth", "test", "--config", "main"]
    assert project.cli(*command, input="two\nlines").code == 1 and not store.exists()
    assert project.cli(*command, input="token-9876543210\r\n").code == 0
    assert store.stat().st_mode & 0o777 == 0o600
    assert "main (anthropic-compatible): stored key" in project.cli("auth", "status").stdout
    assert "answered in" in project.cli(*check).stdout
    assert project.cli("auth", "logout", "--config", "main").code == 0
    assert "ANTHROPIC_API_KEY" in project.cli("auth", "status").stdout
    store.write_text("{damaged")
    assert project.cli(*command, "key").code == 1 and store.read_text() == "{damaged"
    assert project.cli(*check, "--model", "other").code == 0
    assert [(call.headers["Authorization"], call.headers["x-api-key"], call.body["model"])
            for call in model.calls] == [("Bearer token-9876543210", None, "m"),
                                         (f"Bearer {KEY}", KEY, "other")]
    model.on("ready", (401, {}, json.dumps({"error": {"message": f"{KEY} is wrong"}})))
    refused = project.cli(*check)
    assert refused.code == 1 and "ANTHROPIC_API_KEY" in refused.output
    assert KEY not in refused.output


class OAuthServer:
    """Checks PKCE, and takes each refresh token once."""

    def __init__(self, site):
        self.issued = 0
        site.pages |= {"/authorize": self.authorize, "/token": self.token}

    def authorize(self, request):
        self.asked = dict(urllib.parse.parse_qsl(urllib.parse.urlsplit(request.path).query))
        query = urllib.parse.urlencode({"code": "one time", "state": self.asked["state"]})
        return 302, {"Location": f"{self.asked['redirect_uri']}?{query}"}, ""

    def token(self, request):
        form = dict(urllib.parse.parse_qsl(request.body.decode()))
        proof = base64.urlsafe_b64encode(
            hashlib.sha256(form.pop("code_verifier", "").encode()).digest()).decode().rstrip("=")
        first = {"grant_type": "authorization_code", "code": "one time", "client_id": "ours",
                 "redirect_uri": self.asked["redirect_uri"]}
        again = {"grant_type": "refresh_token", "refresh_token": f"refresh-{self.issued}",
                 "client_id": "ours"}
        if form != again and (form != first or proof != self.asked["code_challenge"]):
            return 400, {}, '{"error": "invalid_grant"}'
        self.issued += 1
        return json.dumps({"access_token": f"access-token-{self.issued}", "expires_in": 3600,
                           "refresh_token": f"refresh-{self.issued}"})


@pytest.mark.parametrize("vendor, path", [
    ("openai", "/v1/responses"), ("anthropic", "/v1/messages")])
def test_a_subscription_signs_in_and_refreshes(project, site, model, vendor, path):
    oauth = OAuthServer(site)
    project.configure(registry={"llms": [
        {"name": "main", "provider": f"{vendor}-subscription", "model": "m"}]})
    model.on("reasonable", PROOF)
    project.test("loose", CLAIM)
    project.test("plain", "Click Save")
    login = ["auth", "login", "--config", "main"]
    assert f"options.{vendor}.clientId" in project.cli(*login).output
    project.configure(plugins=[{
        "name": "subscription", "package": "@vostride/agent-qa-subscription-auth",
        "options": {vendor: {"clientId": "ours", "authorizeUrl": f"{site.url}/authorize",
                             "tokenUrl": f"{site.url}/token", "baseURL": model.url,
                             "scope": "ask offline"}}}])
    before = project.cli("run").output
    assert "1 of 2 passed" in before and "auth login --config main" in before, before

    signing_in = project.start(*login)
    url = signing_in.wait_for(r"http\S+/authorize\S+\s")[0].strip()
    callback = dict(urllib.parse.parse_qsl(url))["redirect_uri"]
    with pytest.raises(urllib.error.HTTPError):
        urllib.request.urlopen(f"{callback}?code=stale&state=other")
    assert b"close this tab" in urllib.request.urlopen(url).read()
    assert signing_in.finish().code == 0 and oauth.asked["scope"] == "ask offline"
    assert "signed in" in project.cli("auth", "status").stdout
    assert project.cli("run").code == 0

    store = project.root.parent / "data/agent-qa/auth.json"

    def expire(**changes):
        saved = json.loads(store.read_text())
        saved["main"]["tokens"] |= {"expires": 1, "issued": 0} | changes
        store.write_text(json.dumps(saved))
    expire()
    runs = [project.start("run", "--grep", "loose") for _ in range(2)]
    assert [run.finish().code for run in runs] == [0, 0]
    assert [(call.path, call.headers["Authorization"]) for call in model.calls] == [
        (path, f"Bearer access-token-{number}") for number in (1, 2, 2)]
    expire(refresh="revoked")
    after = project.cli("run").output
    assert "1 of 2 passed" in after and "invalid_grant" in after and "access-token" not in after
