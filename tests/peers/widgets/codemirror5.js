import CodeMirror from "codemirror5";
import "codemirror5/addon/display/placeholder.js";
import "codemirror5/addon/edit/closebrackets.js";
import "codemirror5/lib/codemirror.css";
import { add, report, startingText } from "./page.js";

const view = new CodeMirror(add("<div></div>"), {
  screenReaderLabel: "Entry",
  value: startingText,
  placeholder: "Write here",
  lineNumbers: true,
  autoCloseBrackets: true,
});
report(() => view.getValue());
