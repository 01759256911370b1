// Eating out: the browser's position, a point picked on the map, and panels that stay current.
"use strict";

const REFRESH_MS = 4000;

function searchFrom(latitude, longitude) {
  const form = document.getElementById("dining-search");
  // A hundred metres is exact enough to rank by, and it is all that leaves the browser.
  form.elements.near.value = `${latitude.toFixed(3)}, ${longitude.toFixed(3)}`;
  form.requestSubmit();
}

document.querySelector("[data-locate]")?.addEventListener("click", () => {
  navigator.geolocation.getCurrentPosition(
    ({ coords }) => searchFrom(coords.latitude, coords.longitude),
    () => platewise.toast("The browser gave no position. Pick a point on the map, or type a town.", "error"),
    { maximumAge: 300_000, timeout: 15_000 },
  );
});

document.querySelector(".map[data-view]")?.addEventListener("click", (event) => {
  if (event.target.closest("a")) return;
  const map = event.currentTarget;
  const [world, left, top] = map.dataset.view.split(" ").map(Number);
  const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(map.getScreenCTM().inverse());
  const across = (left + x) / world;
  const latitude = (Math.atan(Math.sinh(Math.PI * (1 - (2 * (top + y)) / world))) * 180) / Math.PI;
  searchFrom(latitude, (across - Math.floor(across)) * 360 - 180);
});

document.getElementById("dining-search")?.addEventListener("submit", ({ target }) => {
  target.elements.within.disabled = !target.elements.near.value.trim();
});

async function refresh(panels) {
  if (!document.hidden) {
    const response = await platewise.request(location.href).catch(() => null);
    const page = new DOMParser().parseFromString((await response?.text().catch(() => "")) ?? "", "text/html");
    const fresh = page.querySelector("[data-live]");
    if (fresh && fresh.innerHTML !== panels.innerHTML) panels.replaceChildren(...fresh.childNodes);
  }
  setTimeout(refresh, REFRESH_MS, panels);
}

for (const panels of document.querySelectorAll("[data-live]")) setTimeout(refresh, REFRESH_MS, panels);
