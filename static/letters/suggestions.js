// Loads earlier replies under a ticket's reply box, and copies one into it on a click.

import { fill } from "../guides/fragments.js";

const list = document.getElementById("suggestions");
const box = document.getElementById("id_text");

list.addEventListener("click", ({ target }) => {
  if (!target.matches("button")) return;
  const words = target.closest("li").querySelector("[data-reply]").textContent;
  // What staff have typed already stays.
  if (!box.value.includes(words)) box.value = [box.value.trimEnd(), words].filter(Boolean).join("\n");
  box.dispatchEvent(new Event("input", { bubbles: true }));
  box.focus();
});

await fill(list);
