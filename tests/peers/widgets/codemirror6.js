import { placeholder } from "@codemirror/view";
import { basicSetup, EditorView } from "codemirror";
import { add, report } from "./page.js";

const view = new EditorView({
  parent: add("<div></div>"),
  extensions: [basicSetup, placeholder("Write here"),
    EditorView.contentAttributes.of({ "aria-label": "Entry" })],
});
report(() => view.state.doc.toString());
