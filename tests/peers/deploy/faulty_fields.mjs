// Checks the Kubernetes object on standard input with the validator in the module that is named.
// Prints its errors, and each field that it never looked at, since it lets unknown ones pass.
import { readFileSync } from "node:fs";

const { validate } = await import(process.argv[2]);
const unread = new Set();

function watched(value, path) {
  if (typeof value !== "object") return value;
  for (const key of Object.keys(value)) {
    unread.add(`${path}/${key}`);
    value[key] = watched(value[key], `${path}/${key}`);
  }
  return new Proxy(value, {
    get(target, key) {
      unread.delete(`${path}/${String(key)}`);
      return target[key];
    },
  });
}

validate(watched(JSON.parse(readFileSync(0, "utf8")), ""));
const invalid = (validate.errors ?? []).map((error) => error.instancePath);
console.log(JSON.stringify([...invalid, ...unread]));
