/** @typedef {{id: number, title: string, description: string, status: string, priority: string}} Task */

// Signing in guards nothing here: it gives the tests a secret to type.
const PASSWORD = "marmot-on-the-ridge";

/** @type {Record<string, string[]>} */
const CHOICES = {
  status: ["Todo", "In Progress", "Done"],
  priority: ["Low", "Medium", "High", "Urgent"],
};

/**
 * @param {ParentNode} root
 * @param {string} selector
 * @returns {any}
 */
const find = (root, selector) => root.querySelector(selector);

/** @type {HTMLDialogElement} */
const dialog = find(document, "dialog");
/** @type {HTMLFormElement} */
const form = find(dialog, "form");

/**
 * @param {string} tag
 * @param {object} properties
 * @param {(Node | string)[]} children
 */
function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/**
 * @param {string} method
 * @param {string} path
 * @param {object} [body]
 */
async function api(method, path, body) {
  const response = await fetch(`/api/tasks${path}`, { method, body: JSON.stringify(body) });
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.error);
  return answer;
}

let toastTimer = 0;

/** @param {string} message */
function toast(message) {
  const box = find(document, "#toast");
  box.textContent = message;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (box.textContent = ""), 2500);
}

/**
 * @param {ParentNode} root
 * @param {Record<string, unknown>} values
 */
function fillChoices(root, values) {
  for (const select of root.querySelectorAll("select")) {
    select.replaceChildren(...CHOICES[select.name].map((choice) => new Option(choice)));
    select.value = String(values[select.name]);
  }
}

/**
 * @param {string} name
 * @returns {DocumentFragment}
 */
const template = (name) => find(document, `#${name}`).content.cloneNode(true);

/** @param {string} text */
const badge = (text) => element("span", { className: `badge ${text.split(" ")[0]}` }, text);

async function homePage() {
  const page = template("home");
  /** @type {Task[]} */
  const tasks = await api("GET", "");
  for (const status of CHOICES.status) {
    const count = String(tasks.filter((task) => task.status === status).length);
    const card = element("div", {}, element("dt", {}, status), element("dd", {}, count));
    find(page, "dl").append(card);
  }
  return page;
}

/** @param {Task} task */
function taskRow(task) {
  const remove = async () => {
    await api("DELETE", `/${task.id}`);
    await render();
    toast("Task deleted");
  };
  const cells = [
    element("a", { href: `/tasks/${task.id}` }, task.title),
    badge(task.status),
    badge(task.priority),
    element("button", { className: "quiet", onclick: remove }, "Delete"),
  ];
  return element("tr", {}, ...cells.map((cell) => element("td", {}, cell)));
}

/** @param {string} view */
async function listPage(view) {
  const page = template("list");
  for (const tab of page.querySelectorAll("[role=tab]")) tab.ariaSelected = String(tab.id === view);
  find(page, "section").setAttribute("aria-labelledby", view);
  find(page, "tbody").append(...(await api("GET", `?view=${view}`)).map(taskRow));
  find(page, "#create").onclick = () => {
    form.reset();
    fillChoices(form, { status: "Todo", priority: "Medium" });
    find(form, "[role=alert]").textContent = "";
    dialog.showModal();
  };
  return page;
}

/** @param {string} id */
async function detailPage(id) {
  const page = template("detail");
  /** @type {Task} */
  const task = await api("GET", `/${id}`);
  find(page, "h1").textContent = task.title;
  find(page, "#number").textContent = `Task number ${task.id}`;
  find(page, ".lead").textContent = task.description;
  fillChoices(page, task);
  for (const select of page.querySelectorAll("select")) {
    select.onchange = async () => {
      await api("PATCH", `/${id}`, { [select.name]: select.value });
      toast("Task updated");
    };
  }
  return page;
}

async function accountPage() {
  const page = template("account");
  /** @type {HTMLFormElement} */
  const signIn = find(page, "form");
  const user = sessionStorage.getItem("user");
  find(page, ".lead").textContent = user ? `Signed in as ${user}` : "You are a guest.";
  if (user) signIn.remove();
  signIn.onsubmit = async (event) => {
    event.preventDefault();
    const given = new FormData(signIn);
    if (given.get("password") !== PASSWORD) {
      find(signIn, "[role=alert]").textContent = "That password is wrong.";
      return;
    }
    sessionStorage.setItem("user", String(given.get("email")));
    await render();
  };
  return page;
}

async function exportTasks() {
  /** @type {Task[]} */
  const tasks = await api("GET", "");
  const rows = [["Title", "Status", "Priority"],
    ...tasks.map((task) => [task.title, task.status, task.priority])];
  // A spreadsheet would run a cell that starts like a formula.
  const quote = (/** @type {string} */ cell) =>
    `"${cell.replace(/^[=+@-]/, "'$&").replaceAll('"', '""')}"`;
  const file = new Blob(rows.map((row) => `${row.map(quote).join()}\r\n`), { type: "text/csv" });
  const download = `tasks-${new Date().toLocaleDateString("sv")}.csv`;
  element("a", { href: URL.createObjectURL(file), download }).click();
}

async function sharePage() {
  const page = template("share");
  find(page, "#export").onclick = exportTasks;
  const field = find(page, "input");
  find(page, "form").onsubmit = async (/** @type {Event} */ event) => {
    event.preventDefault();
    const { ok } = await fetch("/api/invitations", { method: "POST", body: field.value });
    toast(ok ? "Invitation sent" : "Enter an e-mail address.");
  };
  return page;
}

function currentPage() {
  const [, section, id] = location.pathname.split("/");
  if (section === "account") return accountPage();
  if (section === "share") return sharePage();
  if (section !== "tasks") return homePage();
  if (id) return detailPage(id);
  return listPage(location.search === "?view=assigned" ? "assigned" : "created");
}

async function render() {
  const page = await currentPage().catch((error) => element("h1", {}, error.message));
  find(document, "main").replaceChildren(page);
  document.title = `${find(document, "h1").textContent} · Trailhead`;
  const section = `/${location.pathname.split("/")[1]}`;
  for (const link of document.querySelectorAll("body > nav a")) {
    link.ariaCurrent = link.getAttribute("href") === section ? "page" : null;
  }
}

form.onsubmit = async (event) => {
  event.preventDefault();
  try {
    await api("POST", "", Object.fromEntries(new FormData(form)));
  } catch (error) {
    find(form, "[role=alert]").textContent = /** @type {Error} */ (error).message;
    return;
  }
  dialog.close();
  await render();
  toast("Task saved");
};
find(form, "#cancel").onclick = () => dialog.close();

document.addEventListener("click", (event) => {
  const link = /** @type {Element} */ (event.target).closest("a");
  if (!link || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  history.pushState(null, "", link.href);
  render();
});
addEventListener("popstate", render);
render();

export {};
