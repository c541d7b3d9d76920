"""What other users of the machine, and readers of the config, cannot get at."""

import json

from dashboards import open_dashboard


def test_no_password_in_the_config_is_shown(project):
    urls = {
        "https://qa:hid/den@example.test/a": "https://qa:***@example.test/a",
        "https://qa:hid@d?e#n@example.test": "https://qa:***@example.test",
        "https://qa:12/hidden@example.test": "https://qa:***@example.test",
        "https://qa:{{secret:KEY}}@example.test": "https://qa:{{secret:KEY}}@example.test",
        "http://localhost:3000/@rita": "http://localhost:3000/@rita",
    }
    project.configure(registry={"targets": {
        f"t{index}": {"platform": "web", "url": url, "proxy": "http://me:hid/den@proxy.test:80",
                      "httpCredentials": {"username": "qa", "password": "hidden"}}
        for index, url in enumerate(urls)}})
    shown = project.cli("config", "show", "--json").stdout
    targets = json.loads(shown)["registry"]["targets"]
    assert [targets[f"t{index}"]["url"] for index in range(len(urls))] == list(urls.values())
    served = json.dumps(open_dashboard(project).json("workspace"))
    for text in shown, served, project.cli("config", "show").stdout:
        assert "example.test" in text and "hid" not in text and "den@" not in text
