// Gives the target's headers to each request for its origin. BiDi can hold only those of pages.

const { webRequest, tabs } = /** @type {any} */ (globalThis).browser;

/** @typedef {{name: string, value: string}} Header */

/** @param {{origin: string, headers: Header[]}} target */
async function sendHeaders({ origin, headers }) {
  const values = new Map(headers.map(({ name, value }) => [name.toLowerCase(), value]));
  /** @param {{url: string, requestHeaders: Header[]}} request */
  const amend = ({ url, requestHeaders }) => {
    const isOwn = new URL(url).origin.replace(/^ws/, "http") === new URL(origin).origin;
    // A redirect takes the headers of the last hop with it.
    const others = requestHeaders.filter(({ name, value }) =>
      !values.has(name.toLowerCase()) || (!isOwn && values.get(name.toLowerCase()) !== value));
    return { requestHeaders: isOwn ? [...others, ...headers] : others };
  };
  webRequest.onBeforeSendHeaders.addListener(amend, { urls: ["<all_urls>"] },
    ["blocking", "requestHeaders"]);
  // This tells the driver to go on.
  await tabs.create({ url: "about:blank", active: false });
}

fetch("target.json").then((response) => response.json()).then(sendHeaders);
