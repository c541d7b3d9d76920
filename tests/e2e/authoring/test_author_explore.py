"""`author` from an address and a login alone. tests/bench/authoring tries others' applications."""

import copy
import re

from authoring import USER, author, read, without_config
from nursery import Nursery

CYCLE, REFUSAL = "Tree is added, found, edited and deleted", "Tree is refused without Name"


def test_an_address_gives_proved_tests_that_catch_bugs_and_spare_the_data(project, site):
    nursery = Nursery(site)
    trees = copy.deepcopy(nursery.trees)
    settings = without_config(project).write("e2e-tests/.env.testing", USER.replace("tea", "pop"))
    assert "cannot sign in" in author(project, "plan", site.url, code=2)
    settings.write_text(USER)
    output = author(project, "automate", site.url, "--yes", "--format", "yaml")
    assert re.findall(r"(validated|failed) +TC\d: (.*)", output) == [
        ("validated", "The About page opens"), ("failed", "The Reports page opens"),
        ("validated", CYCLE), ("validated", "Tree is refused with an empty form"),
        ("validated", REFUSAL)]
    assert "/broken answers 500" in output and "proved 4 of 4" in output
    assert "5 of 5 tests passed" in output
    assert nursery.trees == trees and nursery.harms == []

    tests = read(project, "tests/home/home.yaml")
    for step in ['Type "Test {{unique}} X" into Name', 'Type "5" into Height',
                 'Click "Delete" in the row for "Test {{unique}} X"']:
        assert f"  - {step}\n" in tests
    assert tests.count("TEST_USER_PASSWORD") == 1 and "Photo" not in tests
    holders = {path.name for path in project.root.rglob("*")
               if path.is_file() and b"biscuits" in path.read_bytes()}
    assert holders == {".env.testing", ".env.secrets.local"} and "biscuits" not in output

    project.cli("config", "set", "use.timeout.expect", "300ms")
    sign_ins = nursery.sign_ins
    for nursery.bug, name, step in zip(Nursery.BUGS, (CYCLE, CYCLE, REFUSAL, CYCLE), (
            'Verify the Height of "Test u', 'is still listed', "needs a name", "Total: ")):
        result = project.cli("run", "--grep", name)
        assert result.code == 1 and re.search(f"Step \\d+: .*{step}", result.output), result.output
    assert nursery.sign_ins == sign_ins
