// The ontology's names and colours, and the filter by type.

export const { types, edges } = JSON.parse(document.getElementById("explorer-config").textContent);

const COLOURS = [
  "#475569", "#1d4ed8", "#0e7490", "#15803d", "#b45309", "#7e22ce", "#be123c",
  "#4d7c0f", "#a21caf", "#0f766e", "#9a3412", "#4338ca", "#57534e",
];
const boxes = [...document.querySelectorAll("#types input")];

export const colourOf = (label) => COLOURS[Object.keys(types).indexOf(label) % COLOURS.length];
export const hiddenTypes = () => boxes.filter((box) => !box.checked).map((box) => box.value);

export function paint(element, label) {
  element.style.setProperty("--kind", colourOf(label));
  return element;
}

export function showCounts(counts) {
  for (const box of boxes) box.nextElementSibling.textContent = counts[box.value].toLocaleString();
}

for (const box of boxes) paint(box.parentElement, box.value);
