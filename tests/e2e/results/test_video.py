"""Video, decoded again with ffmpeg."""

import re
import shutil
import subprocess
from pathlib import Path

from workspaces import Run

PAINT = """<body style='margin:0;background:#00f'>
<button onclick="document.body.style.background='#f00'">Red</button>
<button onclick="document.body.style.background='#0f0'">Green</button>
<button onclick="alert('Hello')">Greet</button>"""
# The field fills the top left of the page, in white.
VAULT = """<body style='margin:0;background:#00f'>
<input aria-label=Token style='width:600px;height:300px;background:#fff;border:0'>"""


def colours(video, x, y):
    """(time in ms, colour) of one pixel in each frame, with each channel rounded to 0 or 1."""
    done = subprocess.run(
        ["ffmpeg", "-i", video, "-vf", f"showinfo,crop=2:2:{x}:{y},scale=1:1", "-vsync",
         "passthrough", "-f", "rawvideo", "-pix_fmt", "rgb24", "-"], capture_output=True,
        check=True)
    times = re.findall(rb"pts_time:(\S+)", done.stderr)
    return [(round(float(time) * 1000), tuple(round(c / 255) for c in done.stdout[3 * i:3 * i + 3]))
            for i, time in enumerate(times)]


def video_of(run, name):
    index = list(run.tests).index(name) + 1
    return Path(re.search(r"Videos: (.*)", run.result.stdout)[1]) / f"test-{index}.webm"


def test_each_step_has_its_moment_and_secrets_are_covered(project, site, browser):
    site.pages |= {"/": PAINT, "/vault": VAULT}
    project.write(".env.secrets.local", "TOKEN=made-up-token-value\n")
    project.test("paint", 'Click "Red"', 'Click "Green"', 'Click "Greet"', "Accept the dialog")
    project.test("vault", f"Go to {site.url}/vault", 'Type "{{secret:TOKEN}}" into Token',
                 "Verify Token is visible")
    project.test("opted out", 'Click "Red"', meta={"record": False})
    project.configure(services={"recording": {"enabled": True}})
    run = Run(project)
    run.assert_passed()
    assert "video" not in run.tests["opted out"]["result"]

    frames = dict(colours(video_of(run, "paint"), 640, 600))
    starts = run.tests["paint"]["result"]["video"]["stepStartsMs"]
    assert [frames[start] for start in starts[:3]] == [(0, 0, 1), (1, 0, 0), (0, 1, 0)]

    typed_by = run.tests["vault"]["result"]["video"]["stepStartsMs"][2]
    field = colours(video_of(run, "vault"), 300, 150)
    assert (1, 1, 1) in [colour for time, colour in field if time < typed_by]
    assert {colour for time, colour in field if time >= typed_by} == {(0, 0, 0)}


def test_a_video_goes_on_during_a_wait(project, site):
    site.pages["/"] = PAINT + """<script>addEventListener("click", () => {
      fetch("/?delay=1.6").then(() => document.body.style.background = "#000");
      document.body.style.background = "#fff";
      setTimeout(() => document.body.style.background = "#ff0", 2300);
      setTimeout(() => document.body.style.background = "#0ff", 3700);
    })</script>"""
    project.test("waits", 'Click "Red"', 'Verify "Red" appears', "Wait 3 seconds")
    run = Run(project, "--record")
    shown = [colour for _, colour in colours(video_of(run, "waits"), 640, 600)]
    assert (1, 1, 1) in shown and (1, 1, 0) in shown


def test_only_failures_keep_theirs_when_asked(project, site, fleet):
    fleet.add_agent("one")
    project.configure(services={"recording": {"keepFailuresOnly": True}})
    project.test("bad", 'Verify "Away" appears')
    project.test("good", 'Verify "Home" appears')
    run = Run(project, "--record", fleet.option)
    assert "video" not in run.tests["good"]["result"]
    assert re.search(r"Video: +(.*)", run.result.stdout)[1] == str(video_of(run, "bad"))
    assert video_of(run, "bad").read_bytes().startswith(b"\x1a\x45\xdf\xa3")


def test_without_ffmpeg_tests_still_run_and_the_fix_is_named(project, tmp_path):
    programs = tmp_path / "bin"
    programs.mkdir()
    for program in Path(shutil.which("ffmpeg")).parent.iterdir():
        if program.name != "ffmpeg":
            (programs / program.name).symlink_to(program)
    project.test("good", 'Verify "Home" appears')
    run = Run(project, "--record", env={"PATH": str(programs)})
    run.assert_passed()
    assert "apt-get install ffmpeg" in run.result.stderr
