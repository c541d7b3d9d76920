// The coordinator's JSON API, which docs/api.md describes.

import { here, withQuery } from "./router.js";

/**
 * @param {string} path
 * @param {Query} [query]
 * @param {RequestInit} [settings]
 */
export async function request(path, query, settings) {
  const response = await fetch(withQuery(`api/${path}`, query), settings).catch(() => undefined);
  if (!response || response.status > 500) {
    const error = new Error("The server does not answer. Trying again…");
    throw Object.assign(error, { name: "Unreachable" });
  }
  if (response.ok) return response;
  throw Object.assign(new Error((await response.json()).error),
    response.status === 401 && { name: "Unauthenticated" });
}

/**
 * @param {string} path
 * @param {Query} [query]
 * @param {string} [method]
 * @returns {Promise<any>}
 */
export const ask = async (path, query, method = "GET") => (await request(path, query, { method })).json();

/** The project that lists are limited to; "" for all. */
export const chosenProject = () => here().query.project ?? "";

/**
 * @param {string} path
 * @param {Query} [query]
 */
export const askOfProject = (path, query) => ask(path, { project: chosenProject(), ...query });
