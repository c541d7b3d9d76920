import Inputmask from "inputmask";
import { add, report } from "./page.js";

const masks = {
  Phone: { mask: "+1 (999) 999-9999" },
  Price: { alias: "currency", prefix: "$" },
  Born: { alias: "datetime", inputFormat: "dd/MM/yyyy" },
  Pin: { regex: "\\d*" },
};
const fields = Object.entries(masks).map(([name, options]) => {
  const field = add(`<p><label>${name} <input></label></p>`).querySelector("input");
  new Inputmask(options).mask(field);
  return field;
});
report(() => fields.map((field) => field.value).filter(Boolean).join(" and "));
