// What this device keeps for the shop belongs to one login, and goes when another takes its place.
"use strict";

platewise.device = {
  shopper: document.querySelector('meta[name="shopper"]').content,

  /** A browser that blocks storage still ticks, for as long as the page stays open. */
  store: (() => {
    try {
      return localStorage ?? {};
    } catch {
      return {};
    }
  })(),

  forgetLists: () => window.caches?.delete("platewise-lists"),

  forgetAll() {
    for (const key of Object.keys(this.store)) if (key.startsWith("shopping.")) delete this.store[key];
    this.forgetLists();
  },

  /** Resolves once lists that are fetched get kept. Browsers allow that on HTTPS and localhost only. */
  async install() {
    if (!(await navigator.serviceWorker?.register("/service-worker.js").catch(() => null))) return false;
    if (navigator.serviceWorker.controller) return true;
    (await navigator.serviceWorker.ready).active.postMessage("claim");
    return new Promise((resolve) => navigator.serviceWorker.addEventListener("controllerchange", resolve));
  },
};

{
  const { device } = platewise;
  // Unsent ticks outlast a session that merely expired, in case the same person logs in again.
  if (!device.shopper) device.forgetLists();
  else if (device.store["shopping.shopper"] !== device.shopper) {
    device.forgetAll();
    device.store["shopping.shopper"] = device.shopper;
  }
  document.addEventListener("submit", (event) => {
    if (event.target.getAttribute("action") === "/logout") device.forgetAll();
  });
}
