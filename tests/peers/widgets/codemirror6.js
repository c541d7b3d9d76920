import { placeholder } from "@codemirror/view";
import { basicSetup, EditorView } from "codemirror";
import { add, report, startingText } from "./page.js";

const view = new EditorView({
  doc: startingText,
  parent: add("<div></div>"),
  extensions: [basicSetup, placeholder("Write here"),
    EditorView.contentAttributes.of({ "aria-label": "Entry" })],
});
report(() => view.state.doc.toString());
