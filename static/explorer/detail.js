// The chosen node: its whole text, and its neighbours a page at a time.

import * as canvas from "./canvas.js";
import { abandon, read } from "./reading.js";
import { edges, hiddenTypes, paint, types } from "./types.js";

const panel = document.getElementById("detail");
const list = document.getElementById("branches");
let chosen;
let branches = [];

export const make = (tag, properties, ...children) => {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
};
export const chosenNode = () => chosen;

export function nodeButton(node, onclick) {
  const text = node.caption.slice(0, 200);
  return paint(make("button", { className: "node", title: text, onclick }, text), node.label);
}

const shownBranches = () => branches.filter((branch) => !hiddenTypes().includes(branch.label));

async function extend(branch) {
  const { id } = chosen;
  const { edge, outward, label, nodes } = branch;
  const page = await read("branch", Object.entries({ node: id, edge, outward, label, skip: nodes.length }), "node");
  if (!page) return;
  canvas.addBranches(id, [{ ...page, left: branch.left }]);
  canvas.fit(page.nodes[page.nodes.length >> 1]?.id);
  nodes.push(...page.nodes);
  listBranches();
  list.children[shownBranches().indexOf(branch)]?.lastElementChild.lastElementChild.focus();
}

function listBranches() {
  list.replaceChildren(
    ...shownBranches().map((branch) => {
      const { edge, outward, label, total, nodes } = branch;
      const name = outward ? `${edges[edge]} → ${types[label]}` : `${types[label]} → ${edges[edge]}`;
      const buttons = nodes.map((node) => nodeButton(node, () => open(node)));
      if (nodes.length < total) {
        const text = `${list.dataset.more} ${nodes.length}/${total}`;
        buttons.push(make("button", { className: "button", onclick: () => extend(branch) }, text));
      }
      return make("li", {}, make("small", {}, name), make("p", { className: "chips" }, ...buttons));
    }),
  );
}

// After the filter has changed.
export function redraw() {
  if (chosen) canvas.addBranches(chosen.id, shownBranches());
  listBranches();
}

export function close() {
  abandon("node");
  [chosen, branches] = [undefined, []];
  panel.hidden = true;
}

export async function open(node) {
  // A question that was only typed is in the drawing, and not in the graph.
  const found = node.id === "asked" ? { node, branches: [] } : await read("expand", [["node", node.id]], "node");
  if (!found) return;
  [chosen, branches] = [found.node, canvas.takeSides(found.branches)];
  const hadFocus = panel.contains(document.activeElement);
  paint(panel, chosen.label).querySelector(".kind").textContent = types[chosen.label];
  document.getElementById("note").textContent = chosen.note;
  document.getElementById("caption").textContent = chosen.caption;
  for (const action of panel.querySelectorAll("[data-for]")) {
    action.hidden = action.dataset.for !== chosen.label;
    if (action.dataset.href) action.href = `${action.dataset.href}?${new URLSearchParams({ node: chosen.id })}`;
  }
  panel.hidden = false;
  panel.scrollTop = 0;
  canvas.choose(chosen);
  redraw();
  canvas.fit(chosen.id);
  if (hadFocus) panel.focus({ preventScroll: true });
}
