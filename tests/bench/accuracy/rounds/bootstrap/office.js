import { Modal, Offcanvas } from "bootstrap";
import DataTable from "datatables.net-bs5";
import TomSelect from "tom-select";
import { $, ask, badge, money, notify, whenValid } from "./common.js";
import { orders, products } from "./data.js";

const colours = { Pending: "warning", Paid: "primary", Shipped: "success", Refunded: "secondary" };
const status = (text) => badge(text, colours[text]);

export function dashboard() {
  $("#order-count").textContent = orders.length;
  $("#pending-count").textContent = orders.filter((order) => order.status === "Pending").length;
  $("#low").innerHTML = products.filter((item) => item.stock < 5).map((item) => `
    <li class="list-group-item d-flex justify-content-between align-items-center">${item.name}
      <span class="badge rounded-pill text-bg-danger">${item.stock}</span></li>`).join("");
  $("#tasks").onchange = () => {
    const percent = 25 * $("#tasks").querySelectorAll(":checked").length;
    $(".progress").setAttribute("aria-valuenow", percent);
    $(".progress-bar").style.width = $(".progress-bar").textContent = `${percent}%`;
  };
}

const actions = `
  <div class="dropdown">
    <button class="btn btn-sm btn-light" data-bs-toggle="dropdown" aria-label="Actions">
      <i class="bi bi-three-dots-vertical"></i></button>
    <ul class="dropdown-menu">
      <li><button class="dropdown-item view">View details</button></li>
      <li><button class="dropdown-item ship">Mark as shipped</button></li>
      <li><hr class="dropdown-divider"></li>
      <li><button class="dropdown-item text-danger delete">Delete</button></li>
    </ul>
  </div>`;

export function orderList() {
  const table = new DataTable("#orders", {
    data: orders,
    order: [[0, "desc"]],
    columns: [
      { title: "Order", data: "number", className: "dt-left" },
      { title: "Customer", data: "customer" },
      { title: "Date", data: "date", className: "dt-left" },
      { title: "Status", data: "status", render: { display: status } },
      { title: "Total", data: "total", render: money },
      { title: "", data: null, defaultContent: actions, orderable: false, searchable: false },
    ],
  });
  $("#status").onchange = ({ target }) => table.column(3).search(target.value).draw();
  $("#orders tbody").onclick = ({ target }) => {
    if (!target.matches(".dropdown-item")) return;
    const row = table.row(target.closest("tr"));
    const order = row.data();
    if (target.matches(".view")) {
      $("#details-title").textContent = `Order ${order.number}`;
      $("#details dl").innerHTML = Object.entries({
        Customer: order.customer, Placed: order.date, Status: status(order.status),
        Items: order.item, Total: money(order.total),
      }).map(([label, value]) => `<dt>${label}</dt><dd>${value}</dd>`).join("");
      Offcanvas.getOrCreateInstance("#details").show();
    } else if (target.matches(".ship")) {
      order.status = "Shipped";
      row.invalidate().draw(false);
      notify(`Order ${order.number} was marked as shipped.`);
    } else {
      ask(`Delete order ${order.number}?`, "This cannot be undone.", () => {
        orders.splice(orders.indexOf(order), 1);
        row.remove().draw(false);
        notify(`Order ${order.number} was deleted.`, "warning");
      });
    }
  };
  return () => table.destroy();
}

export function stock() {
  const level = (count) => (count === 0 ? badge("Sold out", "secondary")
    : count < 5 ? badge("Low", "warning") : badge("In stock", "success"));
  function draw() {
    $("#stock").innerHTML = products.map((item) => `
      <tr><td>${item.name}</td><td>${item.category}</td><td>${money(item.price)}</td>
        <td>${item.stock}</td><td>${level(item.stock)}</td>
        <td><div class="form-check form-switch"><input class="form-check-input" type="checkbox"
          role="switch" ${item.listed ? "checked" : ""}></div></td>
        <td><button class="btn btn-sm btn-outline-secondary" title="Edit">
          <i class="bi bi-pencil"></i></button></td></tr>`).join("");
  }
  $("#stock").onclick = ({ target }) => {
    const item = products[target.closest("tr").sectionRowIndex];
    if (target.matches("input")) item.listed = target.checked;
    if (!target.closest("button")) return;
    const modal = Modal.getOrCreateInstance("#editor");
    $("#editor-title").textContent = `Edit ${item.name}`;
    $("#editor form").classList.remove("was-validated");
    $("#category").value = item.category;
    $("#price").value = item.price.toFixed(2);
    $("#units").value = item.stock;
    whenValid($("#editor form"), () => {
      item.category = $("#category").value;
      item.price = $("#price").valueAsNumber;
      item.stock = $("#units").valueAsNumber;
      modal.hide();
      draw();
      notify(`${item.name} was updated.`);
    });
    modal.show();
  };
  draw();
}

export function settings() {
  const carriers = new TomSelect("#carriers", { plugins: ["remove_button"] });
  $("#threshold").oninput = ({ target }) => {
    $("#threshold-shown").textContent = `£${target.value}`;
  };
  $("#digest").onchange = ({ target }) => {
    $("#digest-day").disabled = !target.checked;
  };
  whenValid($("#settings"), () => {
    $("#settings").classList.remove("was-validated");
    notify("Your settings have been saved.");
  });
  return () => carriers.destroy();
}
