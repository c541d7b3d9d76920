// Trades a token for a session, and ends one.

import { ask, request } from "./api.js";
import { element, icon, tag } from "./dom.js";
import { label } from "./format.js";
import { chip, withCode } from "./parts.js";

/** @param {SubmitEvent} event */
async function signIn(event) {
  event.preventDefault();
  const form = /** @type {HTMLFormElement} */ (event.currentTarget);
  const token = /** @type {HTMLInputElement} */ (form.querySelector("input")).value.trim();
  try {
    if (!/^[!-~]+$/.test(token)) throw new Error("that is not a token. Paste the whole of it, and nothing else");
    await request("session", {}, { method: "POST", headers: { Authorization: `Bearer ${token}` } });
    location.reload();
  } catch (error) {
    const { message } = /** @type {Error} */ (error);
    form.querySelector("[role=alert]")?.replaceChildren(tag("p.banner.tone-failed", withCode(label(message[0]) + message.slice(1))));
  }
}

/** @type {Page} */
export const signInPage = async () => ({
  title: "Sign in",
  shown: () => document.querySelector("input")?.focus(),
  body: element("form.card.sign-in", { onsubmit: signIn, "data-own": "sign-in" },
    tag("span.empty-icon", icon("key")),
    tag("h1", "Sign in"),
    tag("label", "Token", element("input", { type: "password", required: true, autocomplete: "current-password" })),
    element("div", { role: "alert" }),
    tag("button.primary", "Sign in"),
    tag("p.detail", withCode("An admin makes a token with `agent-qa tokens create NAME --role read`."))),
});

/** @param {Info} info */
export const sessionTools = ({ role, project, signedIn }) => [
  role && chip(`Role: ${role}${project && ` in ${project}`}`),
  signedIn && element("button.quiet",
    { onclick: () => ask("session/end", {}, "POST").then(() => location.reload()) }, "Sign out"),
];
