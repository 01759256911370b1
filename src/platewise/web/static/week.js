// Sheets over the week, and dragging a meal to another day. Both have plain pages behind them.
"use strict";

{
  const sheet = document.getElementById("sheet");
  const toasts = document.getElementById("toasts");
  let focusAfter = "";

  async function openSheet(address) {
    try {
      const response = await platewise.request(address);
      const body = new DOMParser().parseFromString(await response.text(), "text/html").getElementById("sheet-body");
      for (const form of body.querySelectorAll('form[method="post"]')) form.dataset.swap = "#week";
      // Nothing outside a modal dialog can be seen or heard, so messages move in with it.
      toasts.replaceChildren();
      sheet.replaceChildren(body, toasts);
      if (!sheet.open) sheet.showModal();
      sheet.scrollTop = 0;
      body.querySelector("h1").focus();
    } catch (error) {
      platewise.showError(error);
    }
  }

  sheet.addEventListener("close", () => {
    if (sheet.open) return;
    document.body.append(toasts);
    sheet.replaceChildren();
  });

  sheet.addEventListener("submit", (event) => {
    const form = event.target;
    if (form.method !== "get") return;
    event.preventDefault();
    openSheet(`${form.action}?${new URLSearchParams(new FormData(form))}`);
  });

  document.addEventListener("click", (event) => {
    const link = event.target.closest("a[data-sheet], a[data-close]");
    if (event.target === sheet) return sheet.close();
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    if (link.matches("[data-close]")) return sheet.close();
    if (!sheet.open) focusAfter = link.id;
    openSheet(link.href);
  });

  /** Fetching the list is enough for the service worker to keep it, ready for a shop with no signal. */
  let keeping;
  function keepList() {
    clearTimeout(keeping);
    keeping = setTimeout(async () => {
      const { list } = document.getElementById("week").dataset;
      if (list && navigator.onLine && (await platewise.device.install())) platewise.request(list).catch(() => {});
    }, 1000);
  }
  keepList();

  document.addEventListener("platewise:swapped", () => {
    for (const outdated of document.querySelectorAll("main > .flash")) outdated.remove();
    if (sheet.open) {
      sheet.close();
      (document.getElementById(focusAfter) ?? document.getElementById("main")).focus({ preventScroll: true });
    }
    document.querySelector('#week [role="alert"]')?.scrollIntoView({ block: "nearest" });
    keepList();
  });

  const START_PX = 8;
  const EDGE_PX = 90;

  // A mouse may take the whole card. A finger takes the handle, so that the page still scrolls.
  document.addEventListener("pointerdown", (down) => {
    const card = down.target.closest(".meal[data-date]");
    const grip = down.target.closest(".handle") || (down.pointerType === "mouse" && !down.target.closest(".card-actions"));
    if (!card || !grip || down.button) return;
    const listening = new AbortController();
    const listen = (name, handler) => addEventListener(name, handler, { signal: listening.signal });
    const from = { x: down.pageX, y: down.pageY };
    let pointer = null;
    let target = null;

    function follow() {
      if (listening.signal.aborted) return;
      const { clientX: x, clientY: y } = pointer;
      scrollBy(0, (Math.max(0, y - innerHeight + EDGE_PX) - Math.max(0, EDGE_PX - y)) / 5);
      card.style.translate = `${x + scrollX - from.x}px ${y + scrollY - from.y}px`;
      aim(pointer);
      requestAnimationFrame(follow);
    }

    function aim({ clientX, clientY }) {
      target?.classList.remove("target");
      target = document.elementFromPoint(clientX, clientY)?.closest(".meal[data-date]");
      target?.classList.add("target");
    }

    function end() {
      listening.abort();
      card.style.translate = "";
      card.classList.remove("dragged");
      target?.classList.remove("target");
      document.body.classList.remove("dragging");
    }

    listen("pointermove", (move) => {
      if (!pointer && Math.hypot(move.pageX - from.x, move.pageY - from.y) < START_PX) return;
      if (!pointer) requestAnimationFrame(follow);
      pointer = move;
      card.classList.add("dragged");
      document.body.classList.add("dragging");
    });
    listen("pointercancel", end);
    listen("keydown", (event) => event.key === "Escape" && end());
    listen("pointerup", (up) => {
      if (pointer) aim(up);
      end();
      if (!target) return;
      const form = document.getElementById("dragged");
      form.setAttribute("action", `/week/meals/${card.dataset.date}/${card.dataset.kind}/move`);
      form.elements.seen.value = card.dataset.seen;
      form.elements.to.value = target.dataset.date;
      form.elements.to_kind.value = target.dataset.kind;
      form.requestSubmit();
    });
  });
}
