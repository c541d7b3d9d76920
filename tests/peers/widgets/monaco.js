import { editor } from "monaco-editor";
import { add, report, startingText } from "./page.js";

// The editor needs no answer from its workers.
self.MonacoEnvironment = { getWorker: () => new Worker("data:text/javascript,") };
const view = editor.create(add("<div style='height: 200px'></div>"), {
  value: startingText,
  ariaLabel: "Entry",
  placeholder: "Write here",
});
report(() => view.getValue());
