// Reads the graph, shows that it is doing so, and says when it cannot.

const PATIENCE_MS = 500;
const SCOPE = ["draft", "turn"];
const root = document.getElementById("explorer");
const [busy, fault] = ["busy", "fault"].map((id) => document.getElementById(id));
const latest = new Map();
let waiting = 0;

export function complain(message) {
  fault.textContent = message;
  fault.hidden = !message;
}

export const scope = () => [...new URLSearchParams(location.search)].filter(([name]) => SCOPE.includes(name));

// Gives nothing if it fails, or if a later read of the same lane has begun meanwhile.
export async function read(what, pairs = [], lane = what) {
  const ticket = Symbol();
  latest.set(lane, ticket);
  const timer = setTimeout(() => (busy.hidden = false), PATIENCE_MS);
  root.ariaBusy = String(++waiting > 0);
  complain("");
  try {
    const response = await fetch(`${what}/?${new URLSearchParams([...scope(), ...pairs])}`);
    // A redirect leads to the login page, which a reload shows.
    if (response.redirected) return location.reload();
    if (!response.ok) return complain(response.status === 404 ? root.dataset.gone : root.dataset.failed);
    const data = await response.json();
    return latest.get(lane) === ticket ? data : undefined;
  } catch {
    complain(root.dataset.failed);
  } finally {
    clearTimeout(timer);
    root.ariaBusy = String(--waiting > 0);
    if (!waiting) busy.hidden = true;
  }
}

// For when the drawing is replaced, and what is on its way no longer belongs in it.
export const abandon = (lane) => latest.delete(lane);
