// For Chromium, which can add headers to every WebSocket's handshake but not to one origin's.
// The driver turns them on just while a socket to the target is being made.

/**
 * @param {string} origin The target's.
 * @param {string} path A request for it reaches the driver, and no server.
 */
function announceSockets(origin, path) {
  if (window.origin !== origin) return {};
  const { XMLHttpRequest, URL } = window;
  const { open, send } = native.xhr;
  /** @param {"on" | "off"} state */
  const tellAndWait = (state) => {
    const request = new XMLHttpRequest();
    open.call(request, "POST", `${origin}${path}/${state}`, false);
    try {
      send.call(request);
    } catch {
      // The page's policy forbids requests to its own origin.
    }
  };
  window.WebSocket = new Proxy(WebSocket, {
    construct(target, [given, ...rest], newTarget) {
      const url = String(given);
      const isOwn = URL.canParse(url, document.baseURI) &&
        new URL(url, document.baseURI).origin.replace(/^ws/, "http") === origin;
      if (isOwn) tellAndWait("on");
      try {
        return Reflect.construct(target, [url, ...rest], newTarget);
      } finally {
        if (isOwn) tellAndWait("off");
      }
    },
  });
  return {};
}
