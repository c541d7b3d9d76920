"""Every character is a key press, and a field's answer to them is read back."""

SHOW = """<button onclick="say(`Got [${got()}]`)">Show</button>"""


def field(script, attributes=""):
    return f"""<label>Entry <input id=field {attributes}></label>{SHOW}
      <script>var got = () => field.value; {script}</script>"""


def typed(text, got=None):
    return f'Type "{text}" into "Entry"', 'Click "Show"', f'Verify "Got [{got or text}]" appears'


def test_fields_that_act_on_keys(browser):
    cases = browser.cases("Keyboard and fields", share=True)
    cases.add("each key", field("""let keys = ""; got = () => keys;
              field.onkeydown = (e) => e.key.length > 1 || (keys += e.key + (e.shiftKey ? "!" : ""))
              """), *typed("aB é@1", "aB! é@!1"))
    cases.add("a filter", field(r"field.onkeypress = (e) => /\d/.test(e.key)"),
              'Type "555abc1" into "Entry"', fails='it holds "5551"')
    cases.add("a filter that empties it", field(r"field.oninput = () => field.value = ''"),
              'Type "abc" into "Entry"', fails="it is empty")
    cases.add("a mask that moves the caret late", field(r"""field.oninput = () => {
              field.value = "+1 " + field.value.replace(/^\+1 /, "");
              field.setSelectionRange(0, 0);
              setTimeout(() => field.setSelectionRange(99, 99)) }"""),
              *typed("5551234", "+1 5551234"))
    cases.add("rewritten on focus",
              field("field.onfocus = () => setTimeout(() => field.value = 10)", "value=$10.00"),
              *typed("25"))
    cases.add("boxes", field("""const boxes = [...document.querySelectorAll("input")];
              got = () => boxes.map((box) => box.value).join("");
              boxes.forEach((box, at) => box.oninput = () =>
                setTimeout(() => boxes[at + 1]?.focus()))
              """, "maxlength=1").replace("</label>", "</label>" + "<input maxlength=1>" * 3),
              *typed("4815"))
    cases.add("the focus is stolen", "<input id=other style='width: 300px'>" + field(
              "field.oninput = () => other.focus()"), 'Type "Ada" into "Entry"', fails='holds "A"')
    cases.add("drawn again after one key", field(
              "field.oninput = () => field.replaceWith(field.cloneNode())"),
              'Type "Ada" into "Entry"', fails="left the page before it had all of the text")
    cases.add("tags", field("""field.onkeydown = ({key}) => {
              if (key !== ",") return;
              say("Tag " + field.value);
              field.value = "";
              return false }"""), 'Type "oak, ash," into "Entry"', 'Verify "Tag ash" appears')
    cases.add("submits itself", field("""field.oninput = () => {
              if (field.value.length === 4) { say("Sent " + field.value); field.value = "" } }"""),
              'Type "0000" into "Entry"', 'Verify "Sent 0000" appears')
    cases.add("long prose", field("got = () => field.value.length").replace(
              "<input id=field >", "<textarea id=field></textarea>"),
              *typed("word " * 40 + "x", 201))
    cases.check()


def test_a_mangled_secret_is_not_quoted(project, site, browser):
    drops = """oninput="value = value.replace('-', '')" """
    site.pages["/"] = (f"<label>Token <input {drops}></label>"
                       f"<label>Word <input type=password {drops}></label>")
    project.test("secret", 'Type "{{secret:TOKEN}}" into "Token"')
    project.test("password", 'Type "open-sesame" into "Word"')
    project.env["AGENT_QA_SECRET_TOKEN"] = "open-sesame"
    assert [outcome[1].split("; ")[1] for outcome in project.run_all().values()] == [
        "it holds 10 characters."] * 2


def test_editors(browser):
    def editor(content, script=""):
        return f"""<div id=field contenteditable aria-label=Entry>{content}</div>{SHOW}
          <script>var got = () => field.innerText.trim(); {script}</script>"""

    cases = browser.cases("Keyboard and fields", share=True)
    cases.add("replaced", editor("<p>Old <b>words</b></p><p>and more</p>"), *typed("New text"))
    cases.add("a placeholder", editor("""<span contenteditable=false
              style="pointer-events: none">Write something</span>&#xfeff;"""),
              "Verify the Entry field is empty")
    cases.add("markdown", editor("", r"""field.oninput = () => field.textContent.endsWith("d**") &&
              (field.innerHTML = "<b>loud</b>")"""), *typed("**loud**", "loud"))
    cases.add("drawn beside its input", f"""<div style="position: relative; height: 60px">
              <textarea aria-label=Entry oninput="view.append(value); value = ''"
              style="position: absolute; width: 1px; height: 1px; opacity: 0"></textarea>
              <div class=gutter>1</div><pre id=view></pre></div>{SHOW}
              <script>var got = () => view.textContent</script>""",
              *typed("select 2"), 'Verify Entry is "select 2"')
    cases.add("an edit context", f"""<div id=field aria-label=Entry style="height: 60px"></div>
              {SHOW}<script>var got = () => field.textContent;
              if (!window.EditContext) field.contentEditable = true;
              else (field.editContext = new EditContext()).ontextupdate =
                ({{target}}) => field.textContent = target.text</script>""", *typed("select 2"))
    cases.check()
