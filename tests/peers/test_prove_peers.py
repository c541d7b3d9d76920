"""`fix` and `prove` on DokuWiki."""

import json

import dokuwiki

EDIT = ['Remember "{{runJS:"`Words ${Date.now()}`"}}" as WORDS',
        f"Type {dokuwiki.USER} into Username", "Type {{secret:WORD}} into Password", "Press Enter",
        "Click Edit this page", 'Type "{{env:WORDS}}" into the text area', "Click Save"]


def test_a_weak_test_is_mended_and_is_told_what_would_catch_a_lost_save(project):
    with dokuwiki.serve({"notes": "Old notes"}) as url:
        start = f"{url}/doku.php?id=notes&do=login"
        project.configure(registry={"targets": {"app": {"url": start}}})
        project.write(".env.secrets.local", f"WORD={dokuwiki.PASSWORD}\n")
        weak = [*EDIT, 'Verify "Last modified" appears']
        file = project.test("edit", *[step.replace("Username", "Usernme") for step in weak])
        assert project.cli("fix", input="1\n").code == 0 and "Username" in file.read_text()

        result = project.cli("prove", "--json")
        [test] = json.loads(result.stdout)["tests"]
        [lost] = [each for each in test["findings"] if each["counts"]]
        assert (result.code, lost["step"], lost["kind"]) == (1, len(EDIT), "lost"), result.output
        assert dokuwiki.PASSWORD not in result.output
        assert "{{env:WORDS}}" in lost["suggestion"][-1]
