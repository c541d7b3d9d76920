import flatpickr from "flatpickr";
import TomSelect from "tom-select";
import { $, badge, escape, money, notify, whenValid } from "./common.js";
import { products } from "./data.js";

const lines = new Map();
let discount = 0;
let receipt = [];

const subtotal = () => [...lines].reduce((sum, [item, count]) => sum + item.price * count, 0);
const entry = (label, value, style = "") => `
  <li class="list-group-item d-flex justify-content-between ${style}">
    <span>${label}</span> <span>${value}</span></li>`;

function totals(delivery) {
  const saved = subtotal() * discount;
  return entry("Subtotal", money(subtotal()))
    + (saved ? entry("Discount (10%)", `-${money(saved)}`, "text-success") : "")
    + (delivery === undefined ? "" : entry("Delivery", delivery ? money(delivery) : "Free"))
    + entry("Total", money(subtotal() - saved + (delivery ?? 0)), "fw-bold");
}

export function showCount() {
  $("#count").textContent = [...lines.values()].reduce((sum, count) => sum + count, 0);
}

const card = (item) => `
  <div class="col"><div class="card h-100">
    <div class="card-img-top bg-body-secondary text-center fs-1 py-1">
      <i class="bi bi-${item.icon}"></i></div>
    <div class="card-body">
      <h5 class="card-title">${item.name}</h5>
      <p class="card-text small text-body-secondary mb-2">${item.text}</p>
      <strong>${money(item.price)}</strong>
      ${item.was ? `<del class="small">${money(item.was)}</del> ${badge("Sale", "danger")}` : ""}
      ${item.stock ? "" : badge("Sold out", "secondary")}
    </div>
    <div class="card-footer d-flex justify-content-between" data-index="${products.indexOf(item)}">
      <button class="btn btn-primary btn-sm add" ${item.stock ? "" : "disabled"}>
        Add to basket</button>
      <button class="btn btn-outline-danger btn-sm like" title="Favourite">
        <i class="bi bi-heart${item.liked ? "-fill" : ""}"></i></button>
    </div>
  </div></div>`;

export function shop() {
  const orderings = [() => 0, (a, b) => a.price - b.price, (a, b) => b.price - a.price];
  function draw() {
    const category = $("#categories .active").textContent;
    const shown = products.filter((item) => item.listed
      && ["All products", item.category].includes(category)
      && item.price <= $("#max-price").valueAsNumber
      && (item.stock || !$("#in-stock").checked)
      && item.name.toLowerCase().includes($("#search").value.trim().toLowerCase()));
    shown.sort(orderings[$("#sort").selectedIndex]);
    $("#max-shown").textContent = `Up to £${$("#max-price").value}`;
    $("#found").textContent = `${shown.length} product${shown.length === 1 ? "" : "s"}`;
    $("#cards").innerHTML = shown.map(card).join("")
      || '<p class="lead w-100">Nothing matches your filters.</p>';
  }
  $("#catalogue").oninput = draw;
  $("#categories").onclick = ({ target }) => {
    if (!target.matches("button")) return;
    $("#categories .active").classList.remove("active");
    target.classList.add("active");
    draw();
  };
  $("#cards").onclick = ({ target }) => {
    const button = target.closest("button");
    if (!button) return;
    const item = products[button.parentElement.dataset.index];
    if (button.matches(".like")) {
      item.liked = !item.liked;
      button.firstElementChild.className = `bi bi-heart${item.liked ? "-fill" : ""}`;
    } else {
      lines.set(item, (lines.get(item) ?? 0) + 1);
      notify(`${item.name} was added to your basket.`);
      showCount();
    }
  };
  draw();
}

function basketRow(item, redraw) {
  const row = document.createElement("tr");
  row.innerHTML = `
    <td>${item.name}</td><td>${money(item.price)}</td>
    <td><div class="input-group input-group-sm" style="width: 8rem">
      <button class="btn btn-outline-secondary"><i class="bi bi-dash"></i></button>
      <input class="form-control text-center" inputmode="numeric" aria-label="Quantity">
      <button class="btn btn-outline-secondary"><i class="bi bi-plus"></i></button></div></td>
    <td></td>
    <td><button class="btn btn-sm btn-outline-danger" title="Remove">
      <i class="bi bi-trash"></i></button></td>`;
  const [less, field, more, remove] = row.querySelectorAll("button, input");
  function set(count) {
    lines.set(item, count);
    field.value = count;
    less.disabled = count === 1;
    row.cells[3].textContent = money(count * item.price);
    redraw();
  }
  less.onclick = () => set(lines.get(item) - 1);
  more.onclick = () => set(lines.get(item) + 1);
  field.oninput = () => parseInt(field.value) > 0 && set(parseInt(field.value));
  remove.onclick = () => {
    lines.delete(item);
    row.remove();
    redraw();
  };
  set(lines.get(item));
  return row;
}

export function basket() {
  function draw() {
    $("#totals").innerHTML = totals();
    $("#filled").classList.toggle("d-none", !lines.size);
    $("#empty").classList.toggle("d-none", lines.size > 0);
    showCount();
  }
  $("#lines").append(...[...lines.keys()].map((item) => basketRow(item, draw)));
  $("#promo-form").onsubmit = (event) => {
    event.preventDefault();
    discount = $("#promo").value.trim().toUpperCase() === "CAMP10" ? 0.1 : 0;
    $("#promo").classList.toggle("is-invalid", !discount);
    draw();
  };
  draw();
}

export function checkout() {
  const country = new TomSelect("#country");
  const calendar = flatpickr("#day", { dateFormat: "d/m/Y", allowInput: true });
  calendar.jumpToDate(new Date(2030, 4, 1));
  const delivery = () => Number($("[name=delivery]:checked").value);
  function draw() {
    $("#totals").innerHTML = [...lines].map(([item, count]) => (
      entry(`${count} × ${item.name}`, money(count * item.price)))).join("") + totals(delivery());
    $("#gift-box").classList.toggle("d-none", !$("#gift").checked);
  }
  $("#checkout").onchange = draw;
  whenValid($("#checkout"), () => {
    receipt = [
      ["Name", `${$("#first").value} ${$("#last").value}`], ["Email", $("#email").value],
      ["Country", $("#country").value], ["Delivery date", $("#day").value || "Any day"],
      ["Amount paid", money(subtotal() * (1 - discount) + delivery())],
    ];
    lines.clear();
    location.hash = "#/thanks";
  });
  draw();
  return () => [country, calendar].forEach((widget) => widget.destroy());
}

export function thanks() {
  $("#receipt").innerHTML = receipt.map(([label, value]) => (
    `<dt class="col-3">${label}</dt><dd class="col-9">${escape(value)}</dd>`)).join("");
}
