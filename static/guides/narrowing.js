// A guide has too many rows for one list, so typing fetches those that fit. Whatever is chosen stays.

const PAUSE_MS = 150;
const OPEN_LINES = 8;
const control = (choice) => choice.querySelector("input") ?? choice;
const stays = ({ checked, selected, value }) => checked || selected || value === "";

export function narrow(input) {
  const list = document.getElementById(input.dataset.narrow);
  input.addEventListener("keydown", (event) => event.key === "Enter" && event.preventDefault());
  input.addEventListener("input", async () => {
    const q = input.value;
    await new Promise((resume) => setTimeout(resume, PAUSE_MS));
    if (input.value !== q) return;
    const html = await fetch(`${input.dataset.from}?${new URLSearchParams({ q })}`, { redirect: "error" })
      .then((response) => (response.ok ? response.text() : null))
      .catch(() => null);
    if (input.value !== q) return;
    input.nextElementSibling.hidden = html !== null;
    if (html === null) return;
    for (const choice of [...list.children]) if (!stays(control(choice))) choice.remove();
    const kept = new Set([...list.children].map((choice) => control(choice).value));
    const { content } = Object.assign(document.createElement("template"), { innerHTML: html });
    const found = [...content.children].filter((choice) => !kept.has(control(choice).value));
    list.append(...found);
    // A closed list would not show that anything was found.
    if (list.options) list.size = q ? Math.min(Math.max(list.length, 2), OPEN_LINES) : 0;
    // Ticked rows may fill the box, and hide what was found.
    if (q && found.length) list.scrollTop += found[0].getBoundingClientRect().top - list.getBoundingClientRect().top;
  });
}
