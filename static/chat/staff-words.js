// A reply or note by staff. It must never pass for the guide's own text.

import { linked } from "./cell.js";
import { el, fill, text } from "./dom.js";

// Characters kept on each side of the marked sentence until the citizen asks for the rest.
const CONTEXT = 60;
const YEAR_MS = 365 * 24 * 3600 * 1000;

export const dates = (entry) => text.staffDates.replace("%s", entry.date).replace("%s", entry.expires);

export function staffWords(entry, label) {
  // "Shown until" beside an old date would read as a promise that the rule still holds.
  const old = Date.now() - Date.parse(entry.date) > YEAR_MS;
  return el(
    "div.staff-words",
    {},
    el("p.staff-label", {}, label),
    entry.question && el("p", {}, el("b", {}, entry.question)),
    entry.mark ? inContext(entry) : el("p", {}, linked(entry.text)),
    entry.department && el("small", {}, text.staffDepartment.replace("%s", () => entry.department)),
    el("small", {}, old ? `${entry.date} · ${text.staffOld}` : dates(entry)),
  );
}

function inContext({ text: words, mark: [start, end] }) {
  // The offsets count code points, and a string's own indexes count UTF-16 units.
  const characters = [...words];
  const part = (from, to) => characters.slice(from, to).join("");
  const sentence = el("mark", {}, linked(part(start, end)));
  const whole = () => [linked(part(0, start)), sentence, linked(part(end))];
  const [from, to] = [Math.max(start - CONTEXT, 0), Math.min(end + CONTEXT, characters.length)];
  if (characters.length - (to - from) <= CONTEXT) return el("p", {}, whole());

  // Cut text holds no links: half an address would lead somewhere else.
  const cut = [from > 0 && "…", part(from, start), sentence, part(end, to), to < characters.length && "…"];
  const body = el("p", { tabindex: "-1" }, cut);
  const more = el("button.quiet", { onclick: showAll }, text.wholeReply);
  function showAll() {
    fill(body, whole()).focus({ preventScroll: true });
    more.remove();
  }
  return [body, more];
}
