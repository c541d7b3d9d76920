import Sortable from "sortablejs";
import { add, report } from "./page.js";

const options = { ...document.currentScript.dataset };
const grip = options.handle ? "<i class=handle>⠿</i> " : "";
const columns = { Planned: ["Oak", "Ash", "Elm"], Done: ["Fir"] };
const lists = Object.entries(columns).map(([name, items]) => {
  const cards = items.map((item) => `<li style="padding: 9px" data-id=${item}>${grip}${item}`);
  const column = add(`<section aria-label=${name} style="display: inline-block; width: 250px;
    vertical-align: top"><h2>${name}</h2><ul>${cards.join("")}</ul></section>`);
  return new Sortable(column.querySelector("ul"), { group: "cards", animation: 150, ...options });
});
report(() => lists.map((list) => list.toArray().join(" ")).join(" and "));
