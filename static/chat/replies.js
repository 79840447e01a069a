// What stands under a question, for each status.

import { ticketOffer } from "../tickets/in-chat.js";
import { card, hasGaps } from "./card.js";
import { announce, config, el, fill, icon, text } from "./dom.js";
import { officePanel } from "./office.js";
import { cases, optionButton, place, title } from "./options.js";
import { passages } from "./passages.js";
import { staffWords } from "./staff-words.js";

const AT_EASE = ["greeting", "thanks", "empty", "too_long", "rate_limited"];

/** `chat` is what a reply can set off: say(message), rate(turn, helpful), browse() and office(). */
export function replyParts(reply, chat, question, helpful = null) {
  const declined = ["none", "related"].includes(reply.status) && !AT_EASE.includes(reply.reason);
  const { offer, leave } = ticketOffer(reply, question, declined || helpful === false);
  const lead = el("p.lead", {}, reply.message);
  const related = reply.related.length > 0 && [
    (reply.status !== "related" || reply.replies.length > 0) && el("p.label", {}, text.related),
    el("ul.rows.boxed", {}, reply.related.map((row) => el("li", {}, optionButton(row, chat.say)))),
  ];
  if (reply.status === "answer") {
    return [!hasGaps(reply) && lead, card(reply, chat.say, leave), related, feedback(reply, chat, helpful, offer), offer];
  }
  const noted = reply.passages?.length > 0 && el("div.boxed", {}, passages(reply));
  if (reply.status === "ask") return [noted, lead, choices(reply, chat), related, offer];
  const browsing = ["no_match", "no_subject", "none_of_these", "not_covered", "unrelated", "greeting", "withdrawn"];
  return [
    lead,
    reply.replies.map((entry) => staffWords(entry, text.staffReply)),
    related,
    offer,
    browsing.includes(reply.reason) && el("button.chip", { onclick: () => chat.browse() }, icon("grid"), text.browse),
    officePanel(reply.office),
  ];
}

/** What a screen reader hears when the reply arrives. */
export function spoken(reply) {
  const options = reply.options.map((row, index) => `${index + 1}. ${title(row)}`);
  const staff = [...reply.notes.map((note) => `${text.staffNote}\n${note.text}`), ...reply.replies.map((each) => each.text)];
  const notes = (reply.passages ?? []).map((passage) => passage.text).filter((words) => words !== reply.text);
  return [reply.message, reply.row_id && title(reply), ...notes, reply.text, ...options, ...staff].filter(Boolean).join("\n");
}

function choices({ options }, chat) {
  // Cases of one item are easier to tell apart with the item said once.
  const [first] = options;
  const oneItem = options.every((row) => row.case && row.item === first.item && place(row) === place(first));
  const buttons = options.map((row, index) =>
    optionButton(row, chat.say, { number: index + 1, ...(oneItem && { name: cases(row), note: "" }) }),
  );
  const none = () => chat.say({ choice: config.noneOfThese, label: text.noneOfThese });
  return el(
    "div.boxed",
    {},
    oneItem && first && el("p.boxed-top", {}, el("b", {}, first.item), el("small", {}, place(first))),
    el(
      "ul.rows",
      {},
      buttons.map((button) => el("li", {}, button)),
      el("li", {}, el("button.option.none", { onclick: none }, text.noneOfThese)),
    ),
  );
}

function feedback(reply, chat, helpful, offer) {
  if (!reply.turn) return null;
  const outcome = el("div.rated");
  const buttons = [true, false].map((verdict) => {
    const label = verdict ? text.helpful : text.notHelpful;
    const attributes = { "aria-pressed": String(helpful === verdict), onclick: () => rate(verdict) };
    return el("button.quiet", attributes, icon(verdict ? "up" : "down"), label);
  });

  async function rate(verdict) {
    const { saved } = await chat.rate(reply.turn, verdict).catch(() => ({}));
    const words = !saved ? text.failed : verdict ? text.thanks : text.sorry;
    if (saved) buttons.forEach((button, index) => button.setAttribute("aria-pressed", verdict === !index));
    fill(outcome, el("p", {}, words), saved && !verdict && officePanel(chat.office()));
    if (saved && !verdict) offer?.firstChild.classList.replace("quiet", "chip");
    outcome.scrollIntoView({ block: "nearest" });
    announce(words);
  }

  return el("div.feedback", {}, buttons, outcome);
}
