// Tells the driver that a page is about to be left or a tab opened. It is for protocols that say
// so only once it has happened, when a check could already have passed on the old page.

/** @param {string} target A link's or a form's. */
function namesNewTab(target) {
  const name = target || document.querySelector("base")?.target || "_self";
  return !/^_(self|parent|top)$/i.test(name) && !(name in frames) && name !== window.name;
}

let openings = 0;

function announceOpening() {
  tellDriver({ opening: true });
  return ++openings;
}

/** @param {Event} event */
function noteActivation(event) {
  const link = event.composedPath().find((each) => each instanceof HTMLAnchorElement);
  const form = event instanceof SubmitEvent ? /** @type {HTMLFormElement} */ (event.target) : null;
  if (!form && !link?.href) return;
  const { ctrlKey, shiftKey, metaKey } = /** @type {MouseEvent} */ (event);
  const target = (form ?? link)?.getAttribute("target") ?? "";
  if (!(ctrlKey || shiftKey || metaKey || namesNewTab(target) || link?.hasAttribute("download"))) {
    return;
  }
  // The page's own listeners have yet to run, and may open something else in its place.
  const told = announceOpening();
  native.setTimeout(() => {
    if (event.defaultPrevented && told === openings) tellDriver({ opening: false });
  });
}

let watchingDepartures = false;

function watchDepartures() {
  if (watchingDepartures) return {};
  watchingDepartures = true;
  addEventListener("beforeunload", () => tellDriver({ leaving: true }));
  addEventListener("click", noteActivation, true);
  addEventListener("submit", noteActivation, true);
  const { open } = window;
  window.open = (url, target, ...rest) => {
    if (url && !String(url).startsWith("about:") && namesNewTab(target || "_blank")) {
      announceOpening();
    }
    return open.call(window, url, target, ...rest);
  };
  return {};
}
