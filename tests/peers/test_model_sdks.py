"""Each vendor's own SDK accepts our request, sends the same, and reads the scripted reply."""

import json
import os
import subprocess
import sys

import pytest

from packages import python_packages
from scripted_model import true

KEY = "not-a-real-key"
START = "import json, sys; url, key, body = sys.argv[1], sys.argv[2], json.load(sys.stdin)\n"
OPENAI = """import openai
client = openai.OpenAI(base_url=url + "/v1", api_key=key, _strict_response_validation=True)
print(client.chat.completions.create(**body).choices[0].message.content)"""
ANTHROPIC = """import anthropic
client = anthropic.Anthropic(base_url=url, api_key=key, _strict_response_validation=True)
print(client.messages.create(**body).content[-1].text)"""
GEMINI = """from google import genai
client = genai.Client(api_key=key, http_options={"base_url": url, "api_version": "v1"})
config = body["generationConfig"] | {"systemInstruction": body["systemInstruction"]}
print(client.models.generate_content(model="m", contents=body["contents"], config=config).text)"""


def comparable(body):
    """Gemini's SDK respells what its API takes either way: member names, and base64."""
    return json.loads(json.dumps(body).replace("mime_type", "mimeType").translate(
        str.maketrans("-_", "+/")))


@pytest.mark.parametrize("provider, package, script, headers", [
    ("openai-compatible", "openai==3.76.1", OPENAI, ["Authorization"]),
    ("anthropic-compatible", "anthropic==2.25.0", ANTHROPIC,
     ["Authorization", "anthropic-version"]),
    ("gemini", "google-genai==3.12.0", GEMINI, ["x-goog-api-key"]),
], ids=["openai", "anthropic", "gemini"])
def test_an_sdk_sends_what_we_send(project, site, model, provider, package, script, headers):
    model.use_in(project, provider, vision=True)
    model.on("looks", true(("shows", 0, "Home")))
    project.env |= {f"{name}_API_KEY": KEY for name in ("OPENAI", "ANTHROPIC", "GEMINI")}
    project.test("loose", "Verify the page looks reasonable")
    assert project.run_all() == {"loose": None}

    done = subprocess.run(
        [sys.executable, "-c", START + script, site.url, KEY],
        env=os.environ | {"PYTHONPATH": str(python_packages(package))},
        input=json.dumps(model.calls[0].body), capture_output=True, text=True, timeout=120)
    assert done.returncode == 0, done.stderr
    assert json.loads(done.stdout)["status"] == "true"
    ours, theirs = model.calls
    assert ours.path == theirs.path and comparable(ours.body) == comparable(theirs.body)
    assert all(ours.headers[name] and ours.headers[name] == theirs.headers[name]
               for name in headers)
