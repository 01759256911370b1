// Ticks show at once, wait on this device as operations, and reach the server whenever there is a signal.
"use strict";

{
  const { device } = platewise;
  const { store } = device;
  const list = document.getElementById("list");
  const signal = document.getElementById("signal");
  const hider = document.getElementById("hide-ticked");
  const WAITING = "shopping.operation.";
  const LOOK_EVERY_MS = 10000;
  const PATIENCE_MS = 15000;
  const MOST_AT_ONCE = 500;
  let served = "";
  let latest = Number(list.dataset.now);
  let syncing = false;
  let wanted = false;

  const newId = () => [...crypto.getRandomValues(new Uint32Array(4))].map((part) => part.toString(36)).join("");
  const rows = () => [...list.querySelectorAll("[data-item]")];
  const rowOf = (item) => rows().find((row) => row.dataset.item === item);
  const isTicked = (row) => row.querySelector(".tick").getAttribute("aria-checked") === "true";

  /** Each has a key of its own, so that two tabs never overwrite each other's. */
  const waiting = () =>
    Object.keys(store)
      .filter((key) => key.startsWith(WAITING))
      .map((key) => JSON.parse(store[key]))
      .sort((one, other) => Date.parse(one.at) - Date.parse(other.at));

  function record(action, item, rest = {}) {
    // The latest operation wins, so time goes by the server's clock and never stands still.
    latest = Math.max(latest + 1, Date.now() + Number(store["shopping.clock"] ?? 0));
    const operation = { action, item, id: newId(), at: new Date(latest).toISOString(), ...rest };
    store[WAITING + operation.id] = JSON.stringify(operation);
    show();
    sync();
  }

  function ownRow({ item, text }) {
    const row = document.getElementById("own-item").content.firstElementChild.cloneNode(true);
    row.dataset.item = item;
    row.querySelector(".wording").textContent = text;
    row.querySelector('[name="remove"]').setAttribute("aria-label", `Remove ${text}`);
    return row;
  }

  /** Lay the waiting operations over the list as it was served. */
  function show() {
    const unsent = document.getElementById("unsent");
    const datesOf = (seen = "") => seen.slice(0, 21);
    for (const operation of waiting()) {
      const row = rowOf(operation.item);
      if (operation.action === "remove") row?.remove();
      else if (operation.action === "add") row ?? unsent.lastElementChild.append(ownRow(operation));
      else if (row && datesOf(operation.seen) === datesOf(row.dataset.seen)) {
        row.querySelector(".tick").setAttribute("aria-checked", operation.action === "tick");
      }
    }
    for (const aisle of list.querySelectorAll(".aisle")) aisle.hidden = !aisle.querySelector("li");
    const toBuy = rows().filter((row) => !row.closest(".cupboard"));
    const got = toBuy.filter(isTicked).length;
    Object.assign(document.getElementById("progress"), { max: toBuy.length || 1, value: got });
    const textContent = got === toBuy.length ? "All ticked" : `${got} of ${toBuy.length} ticked`;
    Object.assign(document.getElementById("count"), { textContent, hidden: !toBuy.length });
  }

  function tell(message) {
    signal.hidden = !message;
    if (signal.lastElementChild.textContent !== message) signal.lastElementChild.textContent = message;
  }

  /** Fetch the list as it now is. Returns nothing, and leaves the page, if the login has changed. */
  async function fetchPage() {
    const response = await platewise.request(`/shopping?${list.dataset.dates}`, { signal: AbortSignal.timeout(PATIENCE_MS) });
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    const shopper = page.querySelector('meta[name="shopper"]');
    if (!shopper) throw new Error("Something other than platewise answered, such as a shop's Wi-Fi.");
    if (shopper.content !== device.shopper) throw Object.assign(new Error(), { status: 401 });
    const token = 'meta[name="csrf-token"]';
    document.querySelector(token).content = page.querySelector(token).content;
    const now = Number(page.getElementById("list").dataset.now);
    store["shopping.clock"] = now - Date.now();
    latest = Math.max(latest, now);
    return page;
  }

  /** One operation that the server refuses must not hold up the others. */
  async function send(operations) {
    try {
      await platewise.request("/api/shopping/operations", {
        method: "POST",
        headers: { "Content-Type": "application/json" },
        body: JSON.stringify({ operations }),
        signal: AbortSignal.timeout(PATIENCE_MS),
      });
    } catch (error) {
      if (![400, 422].includes(error.status)) throw error;
      if (operations.length === 1) platewise.showError(error);
      else for (const operation of operations) await send([operation]);
    }
  }

  function replaceAisles(aisles) {
    const focused = document.activeElement;
    const item = focused?.closest("[data-item]")?.dataset.item;
    document.getElementById("aisles").replaceWith(aisles);
    show();
    rowOf(item)?.querySelector(focused.name === "remove" ? '[name="remove"]' : ".tick").focus({ preventScroll: true });
  }

  async function exchange() {
    const sent = waiting().slice(0, MOST_AT_ONCE);
    if (sent.length) {
      await send(sent).catch(async (error) => {
        // A page that was kept may carry the token of an earlier session.
        if (error.status !== 403) throw error;
        await fetchPage();
        await send(sent);
      });
    }
    const aisles = (await fetchPage()).getElementById("aisles");
    // They wait until a list that has them is here, or a reload with no signal would show the old one bare.
    for (const { id } of sent) delete store[WAITING + id];
    await released;
    if (sent.length || aisles.innerHTML !== served) {
      served = aisles.innerHTML;
      replaceAisles(aisles);
    }
  }

  async function sync() {
    wanted = true;
    if (syncing) return;
    syncing = true;
    try {
      while (wanted) {
        wanted = false;
        if (!navigator.onLine) throw new Error("There is no network.");
        await exchange();
        wanted ||= waiting().length > 0;
      }
      tell("");
    } catch (error) {
      if (error.status === 401) {
        list.replaceChildren();
        await device.forgetLists();
        return location.assign("/shopping");
      }
      const count = waiting().length;
      tell(`No connection. ${count ? `${count} ${count > 1 ? "changes are" : "change is"}` : "Your ticks will be"} kept here until it is back.`);
    } finally {
      syncing = false;
    }
  }

  // A row that is replaced under a finger would lose its tap.
  let released;
  list.addEventListener("pointerdown", () => {
    released = new Promise((resolve) => {
      for (const end of ["pointerup", "pointercancel"]) addEventListener(end, () => setTimeout(resolve, 50), { once: true });
      setTimeout(resolve, 2000);
    });
  });

  list.addEventListener("submit", (event) => {
    event.preventDefault();
    const row = event.submitter.closest("[data-item]");
    if (!row) {
      event.submitter.closest("details").open = false;
      for (const own of rows().filter((each) => !each.dataset.seen && isTicked(each))) record("remove", own.dataset.item);
      return;
    }
    const next = rows().slice(rows().indexOf(row) + 1).find((each) => each.offsetParent);
    if (event.submitter.name === "remove") record("remove", row.dataset.item);
    else record(isTicked(row) ? "untick" : "tick", row.dataset.item, { seen: row.dataset.seen });
    if (!row.offsetParent) next?.querySelector(".tick").focus({ preventScroll: true });
  });

  document.getElementById("add").addEventListener("submit", (event) => {
    event.preventDefault();
    const text = event.target.elements.text.value.trim();
    event.target.reset();
    if (!text) return;
    record("add", `own:${newId()}`, { text });
    platewise.toast(`Added ${text}.`);
  });

  function hideTicked(hide) {
    store["shopping.hide"] = hide;
    hider.setAttribute("aria-pressed", hide);
    list.classList.toggle("hide-ticked", hide);
  }
  hider.addEventListener("click", () => hideTicked(!list.classList.contains("hide-ticked")));

  const look = () => document.hidden || sync();
  for (const change of ["online", "offline"]) addEventListener(change, sync);
  document.addEventListener("visibilitychange", look);
  setInterval(look, LOOK_EVERY_MS);

  served = document.getElementById("aisles").innerHTML;
  hideTicked(String(store["shopping.hide"]) === "true");
  show();
  sync();
  // On a first visit the worker starts too late to have kept this page, so it is fetched once more.
  if (!navigator.serviceWorker?.controller) device.install().then((installed) => installed && sync());
}
