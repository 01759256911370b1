// Keeps the last few shopping lists, with the files that they need, and shows one when there is no signal.
"use strict";

const LISTS = "platewise-lists";
const FILES = "platewise-files";
const LISTS_KEPT = 4;
/** A shop's weak signal can hang for a minute before it fails. */
const PATIENCE_MS = 3000;
const LOGIN_CHANGES = /^\/(login|logout|signup|reset)(\/|$)/;
const NOTHING_KEPT = `<!doctype html><html lang="en-GB"><meta charset="utf-8"><title>No connection</title>
<meta name="viewport" content="width=device-width"><meta name="color-scheme" content="light dark">
<h1>No connection</h1><p>No shopping list is kept on this device. <a href="">Try again</a></p>`;

/** Counts changes of login, so that a list which was on its way during one is not kept. */
let logins = 0;

addEventListener("install", () => skipWaiting());
addEventListener("activate", (event) => event.waitUntil(clients.claim()));
addEventListener("message", (event) => event.waitUntil(clients.claim()));

addEventListener("fetch", (event) => {
  const { request } = event;
  const { pathname } = new URL(request.url);
  const opening = request.mode === "navigate";
  if (LOGIN_CHANGES.test(pathname)) return event.waitUntil(forget());
  if (request.method !== "GET") return;
  if (pathname.startsWith("/static/")) {
    event.respondWith(caches.match(request, { cacheName: FILES, ignoreVary: true }).then((file) => file ?? fetch(request)));
  } else if (pathname === "/shopping") {
    const fresh = fetchList(event);
    event.respondWith(opening ? orKept(fresh, request.url) : fresh);
  } else if (opening && (pathname === "/" || pathname === "/week")) {
    event.respondWith(fetch(request).catch(() => Response.redirect("/shopping")));
  }
});

function forget() {
  logins += 1;
  return caches.delete(LISTS);
}

async function fetchList(event) {
  const login = logins;
  const response = await fetch(event.request);
  const dates = response.headers.get("x-shopping-list");
  if (dates) event.waitUntil(keep(dates, response.clone(), login));
  else if (response.status === 401 || response.redirected || response.type === "opaqueredirect") await forget();
  return response;
}

async function keep(dates, response, login) {
  const page = await response.clone().text();
  const files = await caches.open(FILES);
  for (const [, address] of page.matchAll(/(?:src|href)="(\/static\/[^"]+)"/g)) {
    if (await files.match(address, { ignoreVary: true })) continue;
    await files.delete(address, { ignoreSearch: true, ignoreVary: true });
    await files.add(address);
  }
  const lists = await caches.open(LISTS);
  if (login !== logins) return;
  await lists.put(`/shopping?${dates}`, response);
  for (const old of (await lists.keys()).slice(0, -LISTS_KEPT)) await lists.delete(old);
}

async function orKept(fresh, address) {
  const slow = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  const answer = await Promise.race([fresh.catch(() => null), slow]);
  if (answer && answer.status < 500) return answer;
  const lists = await caches.open(LISTS);
  const names = await lists.keys();
  const name = names.find(({ url }) => url === address) ?? names.at(-1);
  if (name) return lists.match(name, { ignoreVary: true });
  return fresh.catch(() => new Response(NOTHING_KEPT, { headers: { "content-type": "text/html" } }));
}
