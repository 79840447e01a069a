// The drawing. Nodes take free cells of a grid beside the node that they hang from, so that nothing
// already drawn moves, and adding costs the same however large the graph is.

import cytoscape from "./vendor/cytoscape-3.35.1.min.js";
import { complain } from "./reading.js";
import { colourOf, edges as edgeTitles, hiddenTypes } from "./types.js";

const MAX_NODES = 400;
const [COLUMN, ROW, LINE_LENGTH] = [270, 50, 12];
const TALL = 14;
const PADDING = 24;
const container = document.getElementById("canvas");
const dark = () => document.documentElement.classList.contains("dark");

const style = [
  {
    selector: "node",
    style: {
      shape: "round-rectangle", width: 176, height: 40, "background-color": "data(colour)", color: "#fff",
      label: "data(text)", "font-size": 13, "line-height": 1.2, "text-wrap": "wrap", "text-valign": "center",
      "font-family": getComputedStyle(container).fontFamily, "min-zoomed-font-size": 5,
    },
  },
  { selector: "node.chosen", style: { "outline-width": 3, "outline-offset": 3, "outline-color": "#f59e0b" } },
  {
    selector: "edge",
    style: {
      width: 1.3, "curve-style": "straight", "line-color": "#94a3b8", "target-arrow-color": "#94a3b8",
      "target-arrow-shape": "triangle", "font-size": 11, "min-zoomed-font-size": 7, "text-background-opacity": 0.9,
      color: () => (dark() ? "#cbd5e1" : "#475569"), "text-background-color": () => (dark() ? "#18181b" : "#fff"),
    },
  },
  { selector: "edge.named", style: { label: "data(text)" } },
  { selector: "edge.forward", style: { "source-endpoint": "50% 0", "target-endpoint": "-50% 0" } },
  { selector: "edge.backward", style: { "source-endpoint": "-50% 0", "target-endpoint": "50% 0" } },
  { selector: ".hidden", style: { display: "none" } },
];
const cy = cytoscape({ container, style, minZoom: 0.1, maxZoom: 2, autounselectify: true, boxSelectionEnabled: false });
const taken = new Set();

function twoLines(caption) {
  const characters = [...caption.slice(0, 200).replace(/\s+/g, " ")];
  if (characters.length > 2 * LINE_LENGTH) characters.splice(2 * LINE_LENGTH - 1, Infinity, "…");
  if (characters.length > LINE_LENGTH) characters.splice(LINE_LENGTH, 0, "\n");
  return characters.join("");
}

function cellOf(id) {
  const { x, y } = cy.$id(id).position();
  return [Math.round(x / COLUMN), Math.round(y / ROW)];
}

// The first row of the nearest run of free cells that is long enough.
function freeRun(column, middle, length) {
  for (let step = 0; ; step = step > 0 ? -step : 1 - step) {
    const first = middle - Math.floor(length / 2) + step;
    if (Array.from({ length }).every((_, place) => !taken.has(`${column},${first + place}`))) return first;
  }
}

// Draws those of the nodes that are new, one under another.
function addColumn(nodes, column, middle) {
  const fresh = [...new Map(nodes.filter((node) => !has(node.id)).map((node) => [node.id, node])).values()];
  if (cy.nodes().length + fresh.length > MAX_NODES) return complain(document.getElementById("explorer").dataset.full);
  const first = freeRun(column, middle, fresh.length);
  cy.add(
    fresh.map((node, place) => {
      taken.add(`${column},${first + place}`);
      const data = { id: node.id, node, text: twoLines(node.caption), colour: colourOf(node.label) };
      return { data, position: { x: column * COLUMN, y: (first + place) * ROW } };
    }),
  );
}

function connect(source, edge, target, named = true) {
  const id = `${source} ${edge} ${target}`;
  if (has(id) || !has(source) || !has(target)) return;
  const across = cellOf(target)[0] - cellOf(source)[0];
  const classes = [named && "named", across > 0 && "forward", across < 0 && "backward"].filter(Boolean);
  cy.add({ data: { id, source, target, text: edgeTitles[edge] }, classes });
}

export const has = (id) => cy.hasElementWithId(id);

export function filter() {
  const hidden = hiddenTypes();
  cy.batch(() => cy.nodes().forEach((node) => void node.toggleClass("hidden", hidden.includes(node.data("node").label))));
}

// Brings a node and its neighbours into view, or with no id the whole drawing.
export function fit(id) {
  const shown = (id ? cy.$id(id).closedNeighborhood() : cy).nodes().not(".hidden");
  if (shown.empty()) return;
  cy.resize();
  const { w, h, x1, y1 } = shown.boundingBox();
  const whole = Math.min(1, (cy.width() - 2 * PADDING) / w, (cy.height() - 2 * PADDING) / h);
  // Better some of many neighbours in print that can be read, than all of them as specks.
  const zoom = id ? Math.max(whole, Math.min(0.7, (cy.width() - 2 * PADDING) / w)) : whole;
  const slack = Math.max(0, (h - (cy.height() - 2 * PADDING) / zoom) / 2);
  const middle = y1 + h / 2;
  const y = id ? Math.min(middle + slack, Math.max(middle - slack, cy.$id(id).position("y"))) : middle;
  cy.viewport({ zoom, pan: { x: cy.width() / 2 - (x1 + w / 2) * zoom, y: cy.height() / 2 - y * zoom } });
}

export function clear() {
  cy.elements().remove();
  taken.clear();
}

export function choose(node) {
  addColumn([node], 0, 0);
  cy.nodes().removeClass("chosen");
  cy.$id(node.id).addClass("chosen");
}

// What an edge comes from goes on the left, and what it leads to on the right, unless that grows too tall.
export function takeSides(branches) {
  for (const branch of branches) branch.left = !branch.outward;
  const height = (left) => branches.filter((each) => each.left === left).flatMap((each) => each.nodes).length;
  for (const branch of branches) {
    branch.left ||= height(false) > TALL && height(true) + branch.nodes.length < height(false);
  }
  return branches;
}

export function addBranches(id, branches) {
  if (!has(id)) return;
  const [column, row] = cellOf(id);
  const nodesOn = (left) => branches.filter((each) => each.left === left).flatMap((each) => each.nodes);
  addColumn(nodesOn(true), column - 1, row);
  addColumn(nodesOn(false), column + 1, row);
  for (const { edge, outward, nodes } of branches) {
    // One name on a bundle of like edges is enough.
    nodes.forEach((node, place) =>
      connect(outward ? id : node.id, edge, outward ? node.id : id, place === nodes.length >> 1),
    );
  }
  filter();
}

// Paths run down one column, with the question to the left and the answers to the right.
export function addPaths({ nodes, edges }) {
  const all = Object.values(nodes);
  const steps = all.filter((node) => !["Answer", "Question"].includes(node.label));
  const ends = new Set(edges.filter(([, edge]) => edge === "ASKS_ABOUT").map(([, , end]) => end));
  if (ends.size > 1) {
    // Options fan out, so they read better as a tree from left to right.
    for (const step of steps) {
      addColumn([step], 0, 0);
      const below = edges.filter(([start]) => start === step.id).map(([, , end]) => nodes[end]);
      addColumn(below, cellOf(step.id)[0] + 1, cellOf(step.id)[1]);
    }
    addColumn(all, Math.max(...steps.map((step) => cellOf(step.id)[0])) + 1, 0);
  } else {
    steps.forEach((step, place) => addColumn([step], 0, 2 * place));
    const last = 2 * (steps.length - 1);
    addColumn(all.filter((node) => node.label === "Question"), 0, last + 2);
    addColumn(all, 1, last);
  }
  for (const edge of edges) connect(...edge);
  filter();
}

// Each node that many edges lead to, with where they come from.
export function addHubs({ nodes, edges }) {
  for (const hub of new Set(edges.map(([, , end]) => end))) {
    const toHub = edges.filter(([, , end]) => end === hub);
    addColumn([nodes[hub]], 0, 0);
    addBranches(hub, [{ edge: toHub[0][1], outward: false, left: true, nodes: toHub.map(([start]) => nodes[start]) }]);
  }
}

export const onTap = (listener) => cy.on("tap", "node", (event) => listener(event.target.data("node")));

cy.on("mouseover mouseout", "node", ({ type, target }) => {
  container.title = type === "mouseover" ? target.data("node").caption.slice(0, 300) : "";
  container.classList.toggle("pointing", type === "mouseover");
});
new MutationObserver(() => cy.style().update()).observe(document.documentElement, { attributeFilter: ["class"] });
