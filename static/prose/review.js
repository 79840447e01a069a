// Ties each cell to its place in the source, and copies selected words into a cell.

const source = document.getElementById("source");
const adders = [...document.querySelectorAll("[data-add-to]")];
const marks = (name) => [...source.querySelectorAll(`mark.${CSS.escape(name)}`)];

function show(found) {
  marks("shown").forEach((mark) => mark.classList.remove("shown"));
  found.forEach((mark) => mark.classList.add("shown"));
  if (found.length) source.scrollTop = found[0].offsetTop - source.clientHeight / 8;
}

function selected() {
  const selection = getSelection();
  const inside = selection.rangeCount && source.contains(selection.getRangeAt(0).commonAncestorContainer);
  return inside ? selection.toString().trim() : "";
}

document.addEventListener("focusin", ({ target }) => {
  if (target.matches("textarea, input[type=text]")) show(marks(target.name === "case" ? "item" : target.name));
});

document.addEventListener("selectionchange", () => {
  const nothing = !selected();
  adders.forEach((button) => (button.hidden = nothing));
});

for (const button of adders) {
  // A press elsewhere would clear the selection before the click.
  button.addEventListener("mousedown", (event) => event.preventDefault());
  button.addEventListener("click", () => {
    const cell = document.getElementById(button.dataset.addTo);
    cell.value = [cell.value.trim(), selected()].filter(Boolean).join("\n");
    cell.dispatchEvent(new Event("input", { bubbles: true }));
    getSelection().removeAllRanges();
  });
}

let place = -1;
document.querySelector("[data-next-unused]")?.addEventListener("click", () => {
  const unused = marks("unused");
  place = (place + 1) % unused.length;
  show([unused[place]]);
});

const [own] = marks("item").slice(-1);
if (own) source.scrollTop = own.offsetTop - 16;
