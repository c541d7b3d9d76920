import Quill from "quill";
import "quill/dist/quill.snow.css";
import { add, report } from "./page.js";

const view = new Quill(add("<div></div>"), { theme: "snow", placeholder: "Write here" });
view.root.ariaLabel = "Entry";
report(() => view.getText().trim());
