// Loads the suggested departments. A key presses the control that shows it, whatever the input method.

import { fill } from "../guides/fragments.js";

document.addEventListener("keydown", (event) => {
  if (event.isComposing || event.repeat || event.altKey || event.ctrlKey || event.metaKey) return;
  if (event.target.matches("textarea, select, input")) return;
  const key = event.code.replace("Numpad", "Digit");
  [...document.querySelectorAll("[data-key]")].find((control) => control.dataset.key === key)?.click();
});

await fill(document.getElementById("departments"));
