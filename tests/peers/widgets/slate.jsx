import { createRoot } from "react-dom/client";
import { createEditor, Node } from "slate";
import { Editable, Slate, withReact } from "slate-react";
import { add, report } from "./page.js";

const editor = withReact(createEditor());
createRoot(add("<div></div>")).render(
  <Slate editor={editor} initialValue={[{ children: [{ text: "" }] }]}>
    <Editable aria-label="Entry" placeholder="Write here" />
  </Slate>);
report(() => editor.children.map(Node.string).join("\n"));
