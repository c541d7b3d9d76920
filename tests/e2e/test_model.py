"""The model tier, against scripted servers."""

import json
import time

import pytest

KEY = "key-0123456789"
PAGE = """<label>Name <input id=n></label><label><input type=checkbox id=c>Gift</label>
<label><input type=checkbox id=d checked>News</label>
<label>Size <select id=s><option>S<option>Large</select></label>
<button onclick="o.textContent=`Saved ${n.value} ${c.checked} ${d.checked} ${s.value}`">Save
</button><p id=o></p>"""
LOOSE = "Get the whole thing sorted out however you see fit"
CLAIM = "Verify the page looks reasonable"


def answer(*steps, holds=True):
    return {"holds": holds, "reason": "as seen", "steps": [
        dict(zip(("verb", "target", "value"), (*step, ""))) for step in steps]}


def openai(given, finish="stop"):
    return {"choices": [{"finish_reason": finish, "message": {"content": json.dumps(given)}}],
            "usage": {"prompt_tokens": 321, "completion_tokens": 12}}


def anthropic(given):
    return {"stop_reason": "tool_use", "content": [{"type": "tool_use", "input": given}],
            "usage": {"input_tokens": 321, "output_tokens": 12}}


def gemini(given):
    return {"candidates": [
        {"finishReason": "STOP", "content": {"parts": [{"text": json.dumps(given)}]}}],
        "usageMetadata": {"promptTokenCount": 321, "candidatesTokenCount": 12}}


def configure(project, site, provider="openai-compatible"):
    site.pages["/"] = PAGE
    project.env |= {f"{name}_API_KEY": KEY for name in ("OPENAI", "ANTHROPIC", "GEMINI")}
    entry = {"name": "main", "provider": provider, "model": "m",
             "baseURL": site.url.rstrip("/") + "/v1"}
    project.configure(registry={"llms": [entry]}, use={"llm": "main"})


@pytest.mark.parametrize("provider, path, header, wrap", [
    ("openai-compatible", "/v1/chat/completions", "Authorization", openai),
    ("anthropic-compatible", "/v1/messages", "x-api-key", anthropic),
    ("gemini", "/v1/models/m:generateContent", "x-goog-api-key", gemini)])
def test_plans_and_judges_after_a_busy_reply(project, site, provider, path, header, wrap):
    configure(project, site, provider)
    plan = answer(("type", "Name", "Ann"), ("check", "Gift"), ("uncheck", "News"),
                  ("select", "Size", "Large"), ("click", "Save"))
    proof = answer(("appears", "Saved"), ("absent", "Error"))
    replies = [(429, {"Retry-After": "1"}, ""), json.dumps(wrap(plan)), json.dumps(wrap(proof))]
    calls = []

    def serve(request):
        calls.append((time.monotonic(), request.headers[header], request.body.decode()))
        return replies.pop(0)
    site.pages[path] = serve
    project.test("loose", LOOSE, 'Verify "Saved Ann true false Large" appears', CLAIM,
                 context=f"Uses {KEY}")
    report = project.root / "report.json"
    assert project.run_all("--json-output", report) == {"loose": None}
    assert len(calls) == 3 and calls[1][0] - calls[0][0] >= 1
    assert all(KEY in sent and KEY not in body and "Gift" in body for _, sent, body in calls)
    text = report.read_text()
    assert "judged by a model" in text and "inputTokens" in text and KEY not in text


def test_a_bad_answer_never_passes(project, site):
    configure(project, site)
    true = answer(("appears", "Save"))
    cases = {
        "invented": (CLAIM, openai(answer(("appears", "Welcome"))), "Welcome"),
        "bare": (CLAIM, openai(answer()), "malformed"),
        "acting": (CLAIM, openai(answer(("click", "Save"))), "malformed"),
        "cut": (CLAIM, openai(true, "length"), "cut off"),
        "denied": (CLAIM, openai(answer(holds=False)), "says no"),
        "relabelled": ('Click "Publish"', openai(answer(("click", "Save"))), "leaves out"),
        "false": ('Verify "Welcome" appears', openai(true), "Welcome"),
        "outage": (CLAIM, None, "HTTP 401"),
    }
    asked = []

    def serve(request):
        asked.append(next(name for name in cases if f"case-{name}" in request.body.decode()))
        reply = cases[asked[-1]][1]
        return json.dumps(reply) if reply else (401, {}, "")
    site.pages["/v1/chat/completions"] = serve
    for name, (step, _, _) in cases.items():
        project.test(name, step, context=f"case-{name}")
    result = project.cli("run")
    assert result.code != 0 and "0 of 8 passed" in result.output
    assert "7 asked, 1926 tokens in, 72 out" in result.output
    assert "Set OPENAI_API_KEY" in result.output
    assert all(message in result.output for _, _, message in cases.values()), result.output
    assert sorted(asked) == sorted(cases.keys() - {"false"})


def test_no_model_asks_nothing(project, site):
    configure(project, site)
    project.test("loose", CLAIM)
    assert "needs a model" in project.run_all("--no-model")["loose"][1]
    assert "/v1/chat/completions" not in site.requests


def test_llm_picks_a_model_and_plain_steps_ignore_a_broken_one(project, site, either_mode):
    configure(project, site)
    main = project.config["registry"]["llms"][0]
    project.configure(registry={"llms": [main, main | {"name": "other", "baseURL": site.url}]})
    site.pages["/chat/completions"] = json.dumps(openai(answer(("appears", "Save"))))
    project.test("plain", 'Click "Save"')
    project.test("loose", CLAIM)
    broken = project.cli("run").output
    assert "1 of 2 passed" in broken and "HTTP 404" in broken and " ERROR " in broken
    assert project.run_all("--llm", "other") == {"plain": None, "loose": None}


def test_a_stored_key_beats_the_environment_until_logout(project, site):
    configure(project, site, "anthropic-compatible")
    sent = []

    def serve(request):
        sent.append((request.headers["Authorization"], request.headers["x-api-key"]))
        return json.dumps(anthropic(answer(("appears", "Save"))))
    site.pages["/v1/messages"] = serve
    project.test("loose", CLAIM)
    store = project.root.parent / "data/agent-qa/auth.json"
    command = ["auth", "set", "--config", "main", "--type", "bearer-token"]
    assert project.cli(*command, input="two\nlines").code == 1 and not store.exists()
    assert project.cli(*command, input="token-9876543210\r\n").code == 0
    assert store.stat().st_mode & 0o777 == 0o600
    assert "main (anthropic-compatible): stored key" in project.cli("auth", "status").stdout
    assert project.cli("run").code == 0
    assert project.cli("auth", "logout", "--config", "main").code == 0
    assert "ANTHROPIC_API_KEY" in project.cli("auth", "status").stdout
    store.write_text("{damaged")
    assert project.cli(*command, "key").code == 1 and store.read_text() == "{damaged"
    assert project.cli("run").code == 0
    assert sent == [("Bearer token-9876543210", None), (None, KEY)]


def test_a_late_answer_is_not_a_pass(project, site):
    configure(project, site)

    def serve(_):
        time.sleep(4)
        return json.dumps(openai(answer(("appears", "Save"))))
    site.pages["/v1/chat/completions"] = serve
    project.test("late", {"step": CLAIM, "timeout": "2s"})
    output = project.cli("run").output
    assert " ERROR " in output and "Timeout" in output, output


def test_captures_only_shown_text_and_keeps_to_limits(project, site):
    configure(project, site)
    project.configure(use={"planner": {"maxActions": 1, "maxPlanningTurns": 1}})
    replies = {"shown": {"value": "Gift"}, "invented": {"value": "Gif"},
               "long": answer(("click", "Save"), ("click", "Save")),
               "talkative": answer(("appears", "Save"))}
    prompts = {}

    def serve(request):
        name = next(name for name in replies if f"case-{name}" in request.body.decode())
        prompts[name] = request.body.decode()
        return json.dumps(openai(replies[name]))
    site.pages["/v1/chat/completions"] = serve
    capture = {"step": 'Verify "Save" appears',
               "capture": {"variable": "EXTRA", "method": "ai", "description": "the first extra"}}
    project.test("shown", "Uncheck News", capture, 'Type "{{env:EXTRA}}" into Name', "Click Save",
                 'Verify "Saved Gift" appears', context="case-shown")
    project.test("invented", capture, context="case-invented")
    project.test("long", LOOSE, context="case-long")
    project.test("talkative", f"{CLAIM}. {CLAIM}.", context="case-talkative")
    outcomes = project.run_all()
    assert outcomes["shown"] is None and "Earlier step: Uncheck News" in prompts["shown"]
    assert "found no text" in outcomes["invented"][1]
    assert "maxActions (1)" in outcomes["long"][1]
    assert "maxPlanningTurns (1)" in outcomes["talkative"][1]
