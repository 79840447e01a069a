// Notes of the guide that speak of what was asked, in its own words.

import { cell } from "./cell.js";
import { el, text } from "./dom.js";
import { title } from "./options.js";

/** Outside a card, each says which item it stands under. */
export function passages(reply) {
  return (reply.passages ?? []).map((passage) =>
    el(
      "section.part.asked.passage",
      {},
      el("h3", {}, text.passage),
      reply.status !== "answer" && el("p.place", {}, title(passage)),
      cell(passage),
    ),
  );
}
