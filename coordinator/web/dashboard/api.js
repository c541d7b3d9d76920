// The coordinator's JSON API, which docs/api.md describes.

import { withQuery } from "./router.js";

/**
 * @param {string} path
 * @param {Query} [query]
 * @param {string} [method]
 * @returns {Promise<any>}
 */
export async function ask(path, query, method = "GET") {
  const response = await fetch(withQuery(`api/${path}`, query), { method }).catch(() => undefined);
  if (!response || response.status > 500) {
    const error = new Error("The server does not answer. Trying again…");
    throw Object.assign(error, { name: "Unreachable" });
  }
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.error);
  return answer;
}

const PROJECT_KEY = "agent-qa.project";

/** The project that lists are limited to; "" for all. */
export const chosenProject = () => sessionStorage.getItem(PROJECT_KEY) ?? "";

/** @param {string} project */
export const chooseProject = (project) => sessionStorage.setItem(PROJECT_KEY, project);

/**
 * @param {string} path
 * @param {Query} [query]
 */
export const askOfProject = (path, query) => ask(path, { project: chosenProject(), ...query });
