"""Screenshots that are compared with baselines."""

from PIL import Image, ImageFilter

from dashboards import visitor_of
from errands import Trials, attachments
from workspaces import Run

PAGE = """<!doctype html><style>body {font: 14px sans-serif} section {width: 300px; border: solid}
@keyframes spin {to {rotate: 1turn}} i {display: block; width: 30px; animation: spin 1s infinite}
</style><h1>Depot</h1><input autofocus aria-label=Search><i>/</i>
<section aria-label=Clock><p id=clock>Time</section>
<section aria-label=Summary><p>3 vans<p><button>Save</button></section>
<div style="height: 900px"></div><p id=end>The end</p>
<script>clock.textContent = "Time " + "1".repeat(Math.random() * 9) + Math.random()</script>"""
WHOLE = 'Verify the page matches the screenshot "depot", ignoring the Clock section'
PART = 'Verify the Summary section matches the screenshot "summary"'


def test_baselines(project, site, either_mode):
    site.pages["/"] = PAGE
    project.configure(use={"browser": {"viewport": {"width": 500, "height": 400}}})
    first = project.test("looks", WHOLE, PART, "Take a screenshot")
    folder = project.root / "tests/__screenshots__"

    assert "no baseline tests/__screenshots__/depot.chromium.500x400" in Run(project).error("looks")
    assert not folder.exists()
    Run(project, "--update-snapshots").assert_passed()
    sizes = {path.name: Image.open(path).size for path in folder.iterdir()}
    assert sizes["summary.chromium.500x400.png"][0] == 306
    assert sizes["depot.chromium.500x400.png"][1] > 1000

    first.unlink()
    trials = Trials(project)
    trials.passes("same", WHOLE + " and `#end`", PART, 'Take a screenshot named "after"')
    for number, (old, new, words) in enumerate([
            ("3 vans", "8 vans", 'the text "3 vans" now says "8 vans"'),
            ("<button>", "<button style='margin-left: 20px'>", 'button "Save" moved 20 px right'),
            ("<h1>", "<h1 style='color: #333'>", 'the heading "Depot" looks different'),
            ("The end", "The end.", 'now says "The end."'),
            ("<button>Save", "<button style='visibility: hidden'>Save", '"Save" is gone'),
            ("border: solid", "border: solid #00f", "an area of 306×")]):
        site.pages[f"/{number}"] = PAGE.replace(old, new)
        trials.fails(words, f"Go to /{number}", WHOLE)
    trials.passes("elsewhere", "Go to /2", PART)
    trials.fails("Time", 'Verify the page matches the screenshot "depot"')
    trials.fails("no such part", WHOLE + " and `#gone`")
    trials.fails("no baseline", "Set the viewport to 600x400", PART)
    trials.fails("would prove nothing", PART + " ignoring the Summary section")
    before = {path: path.read_bytes() for path in folder.iterdir()}

    run = trials.run()

    assert attachments(run, "same")[0]["title"] == "after"
    assert before == {path: path.read_bytes() for path in folder.iterdir()}
    drawn, = project.root.glob(".agent-qa/artifacts/*/test-2-step-2-difference.png")
    assert str(drawn) in run.result.output
    assert 0 < list(Image.open(drawn).getdata()).count((230, 0, 40)) < 100


def test_smoothing_is_borne_and_a_change_is_accepted_in_the_dashboard(project, site):
    site.pages["/"] = PAGE
    project.test("looks", "Send a GET request to /", PART)
    Run(project, "--update-snapshots").assert_passed()
    baseline, = project.root.glob("tests/__screenshots__/*")
    written, sharp = baseline.read_bytes(), Image.open(baseline).convert("RGB")
    Image.blend(sharp, sharp.filter(ImageFilter.BoxBlur(1)), 0.15).save(baseline)
    Run(project).assert_passed()

    baseline.write_bytes(written)
    site.pages["/"] = PAGE.replace("3 vans", "8 vans")
    page = f"/runs/{Run(project).result.run_id}/tests/0"
    url = project.start("dashboard", "--port", 0).wait_for(r"Dashboard: (\S+)")[1]
    visitor = visitor_of(url, project)
    visitor.test("accept", f"Go to {page}?step=0", 'Verify "200 from GET" appears', f"Go to {page}",
                 'Verify the Comparison section shows "Difference"', "Click Accept",
                 'Verify "Now the baseline" appears')
    Run(visitor).assert_passed()
    Run(project).assert_passed()
