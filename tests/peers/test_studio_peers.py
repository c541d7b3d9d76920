"""Journeys through other people's applications, made with a real mouse and keyboard on Studio's
page, and then run ten times as they were saved. Elements are found by CSS, and never by name."""

import runpy
import signal
import sys
import types

import pytest
import yaml

import dokuwiki
from harness import ROOT
from studios import Studio

BENCH = ROOT / "tests/bench/accuracy"


class Person:
    def __init__(self, page, studio):
        self.page, self.studio = page, studio
        page.on("request", self.note_session)
        page.goto(studio.url)
        page.wait_for_selector("canvas:visible")

    def note_session(self, request):
        if request.url.endswith("/api/use"):
            self.studio.session = request.post_data_json["session"]

    def await_picture(self):
        """Until all that was done has been sent, and the page has settled."""
        for quiet in range(600):
            with self.page.expect_response("**/api/use") as caught:
                pass
            answer = caught.value.json()
            is_idle = not caught.value.request.post_data_json["inputs"]
            if quiet > 0 and is_idle and not answer["picture"]["page"]["pending"]:
                return
        raise AssertionError("the page never settled")

    def point(self, selector):
        for _ in range(10):
            self.await_picture()
            spot = self.studio.find(selector)
            canvas = self.page.locator("canvas").bounding_box()
            scale = canvas["width"] / 1280
            height = spot["y"] if 0 < spot["y"] < 715 else 360
            self.page.mouse.move(canvas["x"] + spot["x"] * scale, canvas["y"] + height * scale)
            if height == spot["y"]:
                return
            self.page.mouse.wheel(0, spot["y"] - height)
        raise AssertionError(f"{selector} never came into view")

    def click(self, selector):
        self.point(selector)
        self.page.mouse.down()
        self.page.mouse.up()

    def type(self, selector, text):
        self.click(selector)
        self.page.keyboard.press("Control+a")
        self.page.keyboard.type(text)

    def choose(self, selector, option):
        self.click(selector)
        self.page.locator(".popover").get_by_role("button", name=option, exact=True).click()
        self.page.wait_for_selector("text=Run all")

    def confirm(self):
        self.page.locator(".native").get_by_role("button", name="OK").click()
        self.page.wait_for_selector(".native", state="detached")
        self.page.wait_for_selector("text=Run all")

    def check_change(self, words):
        self.page.locator(".changes .offer", has_text=words).first.click()

    def check(self, selector):
        self.point(selector)
        self.page.keyboard.down("Alt")
        self.page.mouse.down()
        self.page.mouse.up()
        self.page.keyboard.up("Alt")
        self.page.locator(".popover .choice").first.click()


def edit_a_wiki(person):
    person.click("li.login a")
    person.type("[name=u]", dokuwiki.USER)
    person.type("[name=p]", dokuwiki.PASSWORD)
    person.click("#remember__me")
    person.click("#dw__login button")
    person.check("li.user")
    person.click("#dokuwiki__pagetools a[href*='do=edit']")
    person.type("#wiki__text", "====== Garden rota ======\nNoor waters on Fridays.")
    person.type("#edit__summary", "First rota")
    person.click("#edbtn__save")
    person.check_change("Garden rota")
    person.type("#qsearch__in", "Fridays")
    person.page.keyboard.press("Enter")
    person.check_change("Search")
    person.click("#dokuwiki__sitetools li.recent a")
    person.check("#dw__recent li:first-child .sum")
    person.click("li.logout a")


def edit_a_database(person):
    person.choose("[name='auth[driver]']", "SQLite 3")
    person.type("[name='auth[password]']", "potting-shed")
    person.type("[name='auth[db]']", "nursery.db")
    person.click("[value=Login]")
    person.click("#tables a[href$='select=suppliers']")
    person.click(".links a[href$='edit=suppliers']")
    person.type("[name='fields[name]']", "Ashgrove Trees")
    person.type("[name='fields[town]']", "Marlow")
    person.type("[name='fields[lead_days]']", "4")
    person.click("[value=Save]")
    person.check_change("inserted")
    person.check("#table tbody tr:first-child td:nth-child(4)")
    person.click("#table tbody tr:last-child a.edit")
    person.click("[name=delete]")
    person.confirm()
    person.check_change("deleted")


def file_an_issue(person):
    person.click("a.login")
    person.type("#username", "mira")
    person.page.keyboard.press("Tab")
    person.page.keyboard.type("quiet-harbour-7\n")
    person.click("#project-jump .drdn-trigger")
    person.click("#project-jump a[title='Depot App']")
    person.click("#main-menu a.issues")
    person.click(".contextual a.new-issue")
    person.type("#issue_subject", "Labels print upside down")
    person.type("#issue_description", "Seen on the dock printer.")
    person.choose("#issue_priority_id", "High")
    person.click("#issue-form [name=commit]")
    person.check_change("created")
    person.check(".attributes .priority .value")
    person.click("#content > :nth-child(1 of .contextual) a.icon-edit")
    person.type("#issue_notes", "Turned the roll around.")
    person.click("#issue-form [name=commit]")
    person.check_change("Successful update")


@pytest.fixture(scope="module")
def bench():
    """The accuracy benchmark's way to its applications and to Playwright."""
    sys.path.append(str(BENCH))
    return types.SimpleNamespace(**runpy.run_path(str(BENCH / "reference.py")))


@pytest.mark.parametrize("name, journey", [
    ("dokuwiki", edit_a_wiki), ("adminer", edit_a_database), ("redmine", file_an_issue)])
def test_a_recorded_journey_replays_ten_times(project, bench, name, journey):
    (project.root / "agent-qa.config.yaml").unlink()
    app = dokuwiki.serve(per_browser=True) if name == "dokuwiki" else bench.Round(name, {}).serve()
    with app as url:
        with bench.browser() as chromium:
            page = chromium.new_page(viewport={"width": 1700, "height": 950})
            person = Person(page, Studio.start(project, "--url", url))
            try:
                journey(person)
                person.await_picture()
            finally:
                page.screenshot(path=project.root.parent / "studio.png")
                print(*page.locator(".line-text, .offer, .notice").all_inner_texts(), sep="\n")
            page.get_by_role("button", name="Save", exact=True).click()
            page.wait_for_selector("text=tests/my-first-test.yaml")
        assert project.processes[0].finish(signal.SIGINT).code == 0
        steps = yaml.safe_load((project.root / "tests/my-first-test.yaml").read_text())["steps"]
        assert len(steps) >= 15 and sum(step.startswith("Verify") for step in steps) >= 3
        assert sum("{{secret:PASSWORD}}" in step for step in steps) == 1
        assert list(project.run_all("--repeat", 10, "--workers", 1).values()) == [None] * 10
