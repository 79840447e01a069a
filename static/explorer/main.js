// Asks the graph, lists what it found, and keeps the address in step so that a view can be shared.

import * as canvas from "./canvas.js";
import * as detail from "./detail.js";
import { make, nodeButton } from "./detail.js";
import { read, scope } from "./reading.js";
import { hiddenTypes, paint, showCounts, types } from "./types.js";

const [form, entries, more, similar] = ["ask", "entries", "more", "similar"].map((id) => document.getElementById(id));
const modes = [...form.querySelectorAll("[name=mode]")];
const field = form.elements.text;
const DRAW = { path: canvas.addPaths, needs: canvas.addHubs };
let asked;

function setMode(name) {
  const mode = modes.find((each) => each.value === name) ?? modes[0];
  mode.checked = true;
  field.placeholder = mode.dataset.hint;
  // A stored turn's question is what it was.
  if (field.readOnly) field.value = "";
  field.readOnly = "fixed" in mode.dataset;
  field.required = mode.value !== "search" && !field.readOnly;
  if (field.readOnly) field.value = mode.dataset.fixed;
  return mode.value;
}

function startAfresh() {
  detail.close();
  canvas.clear();
}

function pick({ node, choice }, question) {
  if (choice) return ask({ ...question, choices: [...question.choices, choice] });
  if (!canvas.has(node.id)) startAfresh();
  detail.open(node);
}

function entryItem(entry, question) {
  const { node, tag } = entry;
  const heading = make("span", {}, make("span", { className: "kind" }, types[node.label]), tag && ` ${tag}`);
  const parts = [heading, make("strong", {}, node.caption.slice(0, 300)), make("small", {}, node.note)];
  return make("li", {}, paint(make("button", { onclick: () => pick(entry, question) }, ...parts), node.label));
}

const pairsOf = ({ text, choices }) => [["text", text], ...choices.map((choice) => ["choice", choice])];

async function load(question, skip = 0) {
  const hidden = hiddenTypes().map((label) => ["hide", label]);
  const finding = await read(question.mode, [...pairsOf(question), ...hidden, ["skip", skip]], "finding");
  if (!finding) return;
  document.getElementById("summary").textContent = finding.summary;
  entries[skip ? "append" : "replaceChildren"](...finding.entries.map((entry) => entryItem(entry, question)));
  more.hidden = finding.next === null;
  more.onclick = () => load(question, finding.next);
  similar.hidden = !finding.similar.length;
  similar.lastElementChild.replaceChildren(
    ...finding.similar.map((node) => nodeButton(node, () => ask({ mode: "needs", text: node.caption }))),
  );
  if (!skip) entries.parentElement.scrollTop = 0;
  if (question.mode in DRAW) {
    if (!skip) startAfresh();
    DRAW[question.mode](finding.drawing);
    canvas.fit(question.mode === "needs" ? finding.drawing.edges[0]?.[2] : undefined);
  }
  return finding;
}

async function ask({ mode, text, choices = [] }, node) {
  mode = setMode(mode);
  if (!field.readOnly) field.value = text;
  const question = { mode, text: field.readOnly ? "" : text, choices };
  history.replaceState(null, "", `?${new URLSearchParams([...scope(), ["mode", mode], ...pairsOf(question)])}`);
  asked = question;
  const finding = await load(question);
  const first = node ? { node: { id: node } } : mode === "search" && finding?.entries[0];
  if (first) pick(first);
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  ask({ mode: modes.find((mode) => mode.checked).value, text: field.value.trim() });
});
for (const mode of modes) mode.addEventListener("change", () => setMode(mode.value));
for (const action of document.querySelectorAll("#detail [data-mode]")) {
  action.onclick = () => ask({ mode: action.dataset.mode, text: detail.chosenNode().caption });
}
document.getElementById("types").addEventListener("change", () => {
  canvas.filter();
  detail.redraw();
  if (asked?.mode === "search") load(asked);
});
document.getElementById("fit").onclick = () => canvas.fit();
document.getElementById("clear").onclick = startAfresh;
canvas.onTap(detail.open);

const wanted = new URLSearchParams(location.search);
read("counts").then((counts) => counts && showCounts(counts));
ask({ mode: wanted.get("mode"), text: wanted.get("text") ?? "", choices: wanted.getAll("choice") }, wanted.get("node"));
