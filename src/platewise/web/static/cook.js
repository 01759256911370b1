// Cook mode: one step at a time, timers that outlast a reload, and a screen that stays on.
"use strict";

{
  const steps = [...document.querySelectorAll(".cook-step")];
  const [previous, next, finish] = ["previous", "next", "finish"].map((id) => document.getElementById(id));
  let current = 0;

  const show = (number) => {
    current = Math.max(0, Math.min(number, steps.length - 1));
    steps.forEach((step, index) => (step.hidden = index !== current));
    previous.disabled = current === 0;
    next.hidden = current === steps.length - 1;
    finish.hidden = !next.hidden;
    document.querySelector("progress").value = current;
    history.replaceState(null, "", `#${steps[current].id}`);
    steps[current].focus({ preventScroll: true });
    scrollTo(0, 0);
  };
  const showLinked = () => show(steps.findIndex((step) => `#${step.id}` === location.hash));

  previous.addEventListener("click", () => show(current - 1));
  next.addEventListener("click", () => show(current + 1));
  addEventListener("hashchange", showLinked);
  addEventListener("keydown", ({ key, altKey }) => {
    const move = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (move && !altKey) show(current + move);
  });
  showLinked();

  // Browsers offer this on HTTPS and localhost only, and take it back whenever the page is hidden.
  const stayAwake = () => document.hidden || navigator.wakeLock?.request("screen").catch(() => {});
  document.addEventListener("visibilitychange", stayAwake);
  stayAwake();
}

{
  const list = document.getElementById("timers");
  const store = `timers of ${list.dataset.recipe}`;
  const timers = new Map();
  let audio;

  const save = () => sessionStorage.setItem(store, JSON.stringify([...timers.values()]));

  const clock = (seconds) => new Date(seconds * 1000).toISOString().slice(11, 19).replace(/^00:0?|^0/, "");

  const ring = () => {
    if (!audio) return;
    navigator.vibrate?.(300);
    for (const delay of [0, 0.25]) {
      const tone = new OscillatorNode(audio, { frequency: 880 });
      tone.connect(new GainNode(audio, { gain: 0.3 })).connect(audio.destination);
      tone.start(audio.currentTime + delay);
      tone.stop(audio.currentTime + delay + 0.15);
    }
  };

  // Each timer keeps the time at which it ends, so a sleeping phone does not make it late.
  const draw = () => {
    for (const [row, { name, ends }] of timers) {
      const left = Math.ceil((ends - Date.now()) / 1000);
      if (left <= 0 && !row.matches(".ringing")) document.getElementById("alarm").textContent = `${name}: time is up.`;
      row.classList.toggle("ringing", left <= 0);
      row.querySelector("b").textContent = left > 0 ? clock(left) : "Time is up";
    }
  };

  const add = (timer) => {
    const row = document.getElementById("timer").content.firstElementChild.cloneNode(true);
    row.querySelector(".name").textContent = timer.name;
    timers.set(row, timer);
    list.append(row);
  };

  document.addEventListener("click", ({ target }) => {
    // Sound is allowed only after a tap.
    audio ??= new AudioContext();
    const { seconds, name, extend, stop } = target.closest("button")?.dataset ?? {};
    const row = target.closest("#timers li");
    if (seconds) add({ name, ends: Date.now() + seconds * 1000 });
    if (extend !== undefined) timers.get(row).ends = Math.max(timers.get(row).ends, Date.now()) + 60_000;
    if (stop !== undefined) {
      timers.delete(row);
      row.remove();
    }
    save();
    draw();
  });

  JSON.parse(sessionStorage.getItem(store) ?? "[]").forEach(add);
  draw();
  setInterval(draw, 250);
  setInterval(() => list.querySelector(".ringing") && ring(), 1500);
}
