// What every page shares. Pages work without it.
"use strict";

const platewise = {
  /** `fetch` with the CSRF token. Rejects with the server's message, and its `status`, on failure. */
  async request(address, options = {}) {
    const headers = {
      "X-CSRF-Token": document.querySelector('meta[name="csrf-token"]').content,
      "X-Requested-With": "fetch",
      Accept: "application/json, text/html",
      ...options.headers,
    };
    const response = await fetch(address, { ...options, headers });
    if (response.ok) return response;
    const { detail } = await response.json().catch(() => ({}));
    throw Object.assign(new Error(detail || "That did not work. Try again."), { status: response.status });
  },

  /** Call the REST API with JSON, and return its JSON. */
  async api(method, address, body) {
    const headers = body === undefined ? {} : { "Content-Type": "application/json" };
    const response = await platewise.request(address, { method, headers, body: JSON.stringify(body) });
    return response.status === 204 ? null : response.json();
  },

  toast(message, kind = "ok") {
    const toast = Object.assign(document.createElement("p"), { className: `toast ${kind}`, textContent: message });
    document.getElementById("toasts").replaceChildren(toast);
    setTimeout(() => toast.remove(), 3000 + 50 * message.length);
  },

  showError(error) {
    platewise.toast(error.status ? error.message : "There is no connection. Try again in a moment.", "error");
  },

  /** Post a form, and put the parts of the answer that match its `data-swap` in place of this page's. */
  async swap(form, submitter) {
    if (form.ariaBusy === "true") return;
    form.ariaBusy = "true";
    try {
      const action = submitter?.getAttribute("formaction") ?? form.getAttribute("action") ?? location.href;
      const body = new FormData(form, submitter);
      const headers = { "X-Requested-With": "swap" };
      const response = await platewise.request(action, { method: "POST", body, headers });
      const page = new DOMParser().parseFromString(await response.text(), "text/html");
      const selectors = form.dataset.swap.split(",");
      if (!selectors.every((selector) => page.querySelector(selector))) return location.assign(response.url);
      const focused = document.activeElement?.id;
      const messages = [...page.querySelectorAll(".flash")];
      messages.forEach((message) => message.remove());
      for (const selector of selectors) document.querySelector(selector)?.replaceWith(page.querySelector(selector));
      if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
      const failed = messages.some((message) => message.matches(".error"));
      if (messages.length) platewise.toast(messages.map((m) => m.textContent.trim()).join(" "), failed ? "error" : "ok");
      document.dispatchEvent(new CustomEvent("platewise:swapped"));
    } catch (error) {
      platewise.showError(error);
    } finally {
      form.ariaBusy = null;
    }
  },
};
window.platewise = platewise;

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (event.defaultPrevented) return;
  if (form.dataset.confirm && !confirm(form.dataset.confirm)) return event.preventDefault();
  if (form.dataset.swap) {
    event.preventDefault();
    platewise.swap(form, event.submitter);
  }
});

// A second tap would cancel the first answer, and with it a new login or a link that is shown once.
// On `window`, this comes after every listener that might send the form in its own way.
{
  const PATIENCE_MS = 10000;
  let sent = {};
  addEventListener("submit", (event) => {
    const form = event.target;
    if (event.defaultPrevented || form.getAttribute("method") !== "post") return;
    const fields = [...new FormData(form, event.submitter)].map(([name, value]) => [name, value.name ?? value]);
    const content = JSON.stringify([event.submitter?.getAttribute("formaction"), fields]);
    if (sent.form === form && sent.content === content && Date.now() < sent.until) event.preventDefault();
    else sent = { form, content, until: Date.now() + PATIENCE_MS };
  });
  addEventListener("pageshow", () => (sent = {}));
}

// Reloading would post again, and make another secret or cancel the one that was just passed on.
for (const shown of document.querySelectorAll("[data-page]")) {
  history.replaceState(null, "", shown.dataset.page + location.hash);
}

document.addEventListener("change", (event) => {
  if (event.target.closest("[data-autosubmit]")) event.target.form?.requestSubmit();
});

document.addEventListener("click", async (event) => {
  for (const menu of document.querySelectorAll("details.menu[open]")) {
    if (!menu.contains(event.target)) menu.open = false;
  }
  if (event.target.closest("[data-print]")) print();
  // Going back in the history, unlike following the link, keeps what was typed into a form.
  if (event.target.closest("[data-back]") && document.referrer) {
    event.preventDefault();
    history.back();
  }
  const copier = event.target.closest("[data-copy]");
  if (copier) {
    const field = document.querySelector(copier.dataset.copy);
    field.select();
    // Browsers offer the clipboard on HTTPS and localhost only.
    const copied = await navigator.clipboard?.writeText(field.value).then(() => true, () => false);
    platewise.toast(copied ? "Copied." : "It is selected, ready to copy.");
  }
});

document.addEventListener("keydown", (event) => {
  const menu = event.key === "Escape" && document.querySelector("details.menu[open]");
  if (menu) {
    menu.open = false;
    menu.querySelector("summary").focus();
  }
});
