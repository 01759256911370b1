// The recipe editor: each line's reading and food names as they are typed.
"use strict";

{
  const form = document.getElementById("editor");
  const lines = form.elements.ingredients;
  const completions = document.getElementById("completions");

  const read = cookbook.latest(async (signal) => {
    const body = new FormData(form);
    body.delete("photo");
    await cookbook.refresh("/cookbook/reading", "#reading", { method: "POST", body, signal });
    // On a phone the keyboard hides the list, so the line being typed is read out just below it.
    const typed = lines.value.split("\n")[lines.value.slice(0, lines.selectionStart).split("\n").length - 1].trim();
    const row = [...document.querySelectorAll(".readings li")].find((li) => li.querySelector(".written").textContent === typed);
    const says = row ? `This line: ${row.dataset.says}` : "";
    const status = document.getElementById("line-reading");
    status.className = `small ${row?.className ?? ""}`;
    if (status.textContent !== says) status.textContent = says;
  }, 180);

  const complete = cookbook.latest(async (signal) => {
    const before = lines.value.slice(0, lines.selectionStart);
    const start = before.lastIndexOf("\n") + 1;
    const line = before.slice(start, start + 1000);
    const response = await platewise.request(`/api/foods/completions?${new URLSearchParams({ line })}`, { signal });
    const buttons = (await response.json()).map((completion) => {
      const button = Object.assign(document.createElement("button"), { type: "button", className: "chip" });
      button.textContent = completion.name;
      button.addEventListener("click", () => {
        if (lines.value.startsWith(line, start)) lines.setRangeText(completion.line, start, start + line.length, "end");
        lines.focus();
        completions.replaceChildren();
        read();
      });
      return button;
    });
    completions.replaceChildren(...buttons);
  }, 80);

  form.addEventListener("input", ({ target }) => {
    form.dataset.unsaved = "";
    if (target === lines) complete();
    if (target.type !== "file") return read();
    const [photo] = target.files;
    if (photo) Object.assign(form.querySelector(".thumbnail"), { src: URL.createObjectURL(photo), hidden: false });
  });
  form.addEventListener("submit", () => delete form.dataset.unsaved);
  addEventListener("beforeunload", (event) => "unsaved" in form.dataset && event.preventDefault());
}
