import "bootstrap/dist/css/bootstrap.css";
import "bootstrap-icons/font/bootstrap-icons.css";
import "tom-select/dist/css/tom-select.bootstrap5.css";
import "flatpickr/dist/flatpickr.css";
import "datatables.net-bs5/css/dataTables.bootstrap5.css";
import { $ } from "./common.js";
import { dashboard, orderList, settings, stock } from "./office.js";
import { basket, checkout, shop, showCount, thanks } from "./shop.js";

const screens = {
  shop, basket, checkout, thanks, dashboard, orders: orderList, stock, settings, help() {},
};
let cleanUp;

function route() {
  const wanted = location.hash.slice(2);
  const name = wanted in screens ? wanted : "shop";
  cleanUp?.();
  $("#alerts").replaceChildren();
  $("#view").replaceChildren($(`#${name}-screen`).content.cloneNode(true));
  for (const link of document.querySelectorAll(".navbar a[href^='#/']:not(.navbar-brand)")) {
    link.classList.toggle("active", link.hash === `#/${name}`);
  }
  cleanUp = screens[name]();
  showCount();
  scrollTo({ top: 0, behavior: "instant" });
}

addEventListener("hashchange", route);
route();
