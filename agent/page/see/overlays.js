// What lies over the whole page.

/** The box in front of a see-through sheet that covers the whole window. */
function findOverlaid() {
  const sheet = elementAt(2, innerHeight - 2);
  if (!sheet || sheet !== elementAt(innerWidth - 20, 2)) return null;
  const style = getComputedStyle(sheet);
  const seeThrough = Number(style.opacity) < 1 || /^rgba.* 0\.\d+\)$/.test(style.backgroundColor);
  if (style.position !== "fixed" || !seeThrough) return null;
  let front = elementAt(innerWidth / 2, innerHeight / 2);
  if (front === sheet) front = elementAt(innerWidth / 2, innerHeight / 4);
  if (!front || front === sheet) return null;
  for (let up; (up = parentOf(front)) && !encloses(up, sheet); ) front = up;
  const marked = "dialog, [role=dialog], [role=alertdialog]";
  return front.closest(marked) || front.querySelector(marked) ? null : front;
}

/** A dialog or menu that is open may keep the window from scrolling, but only until it closes. */
function isOverlayOpen() {
  const { documentElement, body } = document;
  const popups = document.querySelectorAll("dialog, [role$=dialog], [role=menu], [role=listbox]");
  // A script's lock is written on the element, and a layout's in a style sheet.
  if (documentElement.style.overflow || body?.style.overflow || [...popups].some((popup) =>
    popup.checkVisibility({ visibilityProperty: true }) &&
    popup.matches(":modal, :focus-within"))) {
    return true;
  }
  for (let at = elementAt(2, innerHeight - 2); at && !isWholePage(at); at = parentOf(at)) {
    if (getComputedStyle(at).position === "fixed") return true;
  }
  return false;
}
