// Results that follow a form as it changes, running imports, and food names for the review forms.
"use strict";

const cookbook = {
  /** Return a function that runs `work` once typing pauses. A later call aborts the signal of an earlier one. */
  latest(work, pause = 0) {
    let running;
    return (...values) => {
      running?.abort();
      const { signal } = (running = new AbortController());
      setTimeout(async () => {
        try {
          if (!signal.aborted) await work(signal, ...values);
        } catch (error) {
          if (!signal.aborted) platewise.showError(error);
        }
      }, pause);
    };
  },

  /** Fetch a page, and put its parts in place of this page's. */
  async refresh(address, selectors, options) {
    const response = await platewise.request(address, { ...options, headers: { Accept: "text/html" } });
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    const focused = document.activeElement?.id;
    for (const selector of selectors.split(",")) {
      const part = page.querySelector(selector);
      if (part) document.querySelector(selector)?.replaceWith(part);
    }
    if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
  },

  announce(selector) {
    const source = selector && document.querySelector(selector);
    if (source) document.getElementById("announcer").textContent = source.innerText;
  },
};

{
  const show = cookbook.latest(async (signal, { live, announce }, address) => {
    await cookbook.refresh(address, live, { signal });
    history.replaceState(null, "", address);
    cookbook.announce(announce);
  }, 90);

  const follow = (form) => {
    const fields = [...new FormData(form)].filter(([, value]) => value !== "");
    const query = new URLSearchParams(fields).toString();
    if (form.checkValidity()) show(form.dataset, location.pathname + (query && `?${query}`));
  };

  for (const kind of ["input", "change"]) {
    document.addEventListener(kind, ({ target }) => {
      if (target.form?.dataset.live && (target.type === "search") === (kind === "input")) follow(target.form);
    });
  }

  document.addEventListener("submit", (event) => {
    if (!event.target.dataset.live) return;
    event.preventDefault();
    event.target.querySelector("details")?.removeAttribute("open");
    follow(event.target);
  });

  document.addEventListener("click", (event) => {
    const link = event.target.closest("#scaling a");
    if (!link) return;
    event.preventDefault();
    // Quick taps add up, though the links still show the last answer.
    const { servings, units } = link.closest("form").elements;
    if (link.id === "more") servings.value = Math.floor(servings.value) + 1;
    else if (link.id === "fewer") servings.value = Math.max(Math.ceil(servings.value) - 1, 0.5);
    else units.value = new URLSearchParams(link.search).get("units") ?? "";
    follow(servings.form);
  });
}

{
  // A failed look is tried again, since the import goes on whether or not this page can see it.
  const watch = cookbook.latest(async (signal) => {
    if (!document.querySelector("#imports[data-busy]")) return;
    await cookbook.refresh("/cookbook/import", "#imports", { signal }).catch(() => {});
    if (document.querySelector("#imports[data-busy]")) watch();
    else cookbook.announce("#latest");
  }, 600);
  watch();
  document.addEventListener("click", ({ target }) => {
    if (target.closest('a[href="#text"]')) document.getElementById("text").closest("details").open = true;
  });
  document.addEventListener("platewise:swapped", () => {
    document.getElementById("imports-heading")?.scrollIntoView({ block: "nearest" });
    watch();
  });
}

{
  const suggest = cookbook.latest(async (signal, text) => {
    const response = await platewise.request(`/api/foods?${new URLSearchParams({ q: text })}`, { signal });
    document.getElementById("foods").replaceChildren(...(await response.json()).map(({ food }) => new Option(food)));
  }, 120);

  document.addEventListener("input", ({ target }) => {
    if (target.list?.id === "foods") suggest(target.value);
    if (target.type === "radio" && target.form?.elements.other) target.form.elements.other.value = "";
    // Refused here, a file costs no upload, and the rest of the form is not lost.
    const { mostBytes, mostFiles = 1 } = target.dataset;
    if (mostBytes) {
      const bytes = [...target.files].reduce((sum, file) => sum + file.size, 0);
      const tooMany = target.files.length > mostFiles ? `Choose up to ${mostFiles} files, or zip them.` : "";
      target.setCustomValidity(bytes > mostBytes ? `The limit is ${mostBytes / 2 ** 20} MB.` : tooMany);
      target.reportValidity();
    }
  });
}
