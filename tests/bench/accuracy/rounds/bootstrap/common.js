import { Modal } from "bootstrap";

export const $ = (selector) => document.querySelector(selector);
export const money = (amount) => `£${amount.toFixed(2)}`;
export const badge = (text, colour) => `<span class="badge text-bg-${colour}">${text}</span>`;
export const escape = (text) => text.replace(/[&<>"]/g, (mark) => `&#${mark.charCodeAt(0)};`);

export function notify(text, kind = "success") {
  $("#alerts").innerHTML = `
    <div class="alert alert-${kind} alert-dismissible fade show" role="alert">${escape(text)}
      <button type="button" class="btn-close" data-bs-dismiss="alert" aria-label="Close"></button>
    </div>`;
  scrollTo({ top: 0, behavior: "instant" });
}

export function ask(title, text, action) {
  const modal = Modal.getOrCreateInstance("#confirm");
  $("#confirm-title").textContent = title;
  $("#confirm .modal-body").textContent = text;
  $("#confirm .btn-danger").onclick = () => {
    modal.hide();
    action();
  };
  modal.show();
}

export function whenValid(form, action) {
  form.onsubmit = (event) => {
    event.preventDefault();
    form.classList.add("was-validated");
    if (form.checkValidity()) action();
  };
}
