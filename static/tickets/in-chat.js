// Tickets in the chat: the offer under each reply, and the tickets that this visitor has left.

import { byId, config, el, fill, icon, text } from "../chat/dom.js";
import { thisDevice, thisTab } from "../chat/storage.js";
import { request } from "./calls.js";
import { forgetDraft, leaveQuestion } from "./leaving.js";
import { stateTag, TicketPanel } from "./panel.js";

const MAX_KEPT = 10;
const words = text.ticket;
// A phone keeps links for after its chat has closed. A kiosk keeps them only until the next visitor.
const store = config.kioskIdleSeconds ? thisTab : thisDevice;
const kept = () => store.get("tickets") ?? [];
const news = byId("ticket-news");
let panels = [];

/** The way to staff, plain to see where the reply leaves the citizen without an answer. */
export function ticketOffer(reply, question, urged) {
  if (!reply.conversation) return {};
  const slot = el("div.offer");
  const opened = (ticket) => {
    // The visitor has left, and the screen belongs to the next.
    if (!slot.isConnected && config.kioskIdleSeconds) return;
    const entry = { token: ticket.ticket, turn: reply.turn, question: ticket.messages[0].text.slice(0, 60) };
    keep([entry, ...kept()].slice(0, MAX_KEPT));
    const panel = attach(slot, ticket.ticket);
    panel.show(ticket);
    reveal(panel.node);
  };
  const leave = () => (slot.querySelector(".ticket") ? reveal(slot.firstChild) : leaveQuestion(reply, question, opened));
  const mine = reply.turn && kept().find((each) => each.turn === reply.turn);
  if (mine) attach(slot, mine.token).refresh();
  else fill(slot, el(urged ? "button.chip" : "button.quiet", { onclick: leave }, icon("message"), words.leave));
  return { offer: slot, leave };
}

export function forgetTickets() {
  panels.forEach((panel) => panel.stop());
  panels = [];
  forgetDraft();
  fill(news);
  if (config.kioskIdleSeconds) keep([]);
  else listOnWelcome();
}

function attach(slot, token) {
  const gone = () => keep(kept().filter((each) => each.token !== token));
  const panel = new TicketPanel(token, { responded, gone });
  panels.push(panel);
  panel.node.addEventListener("click", () => fill(news));
  fill(slot, panel.node);
  return panel;
}

/** The chat may have moved on, so a reply is pointed to and never scrolled to unasked. */
function responded(panel) {
  const onclick = () => {
    fill(news);
    reveal(panel.node);
  };
  fill(news, el("button.solid", { onclick }, words.arrived));
}

function reveal(node) {
  node.focus({ preventScroll: true });
  node.scrollIntoView({ block: "start" });
}

function keep(tickets) {
  store.set("tickets", tickets);
  listOnWelcome();
}

function listOnWelcome() {
  const tickets = config.kioskIdleSeconds ? [] : kept();
  const row = ({ token, question }) => {
    const asked = el("span.words", {}, question);
    request("read", { ticket: token }).then(({ state }) => state && asked.after(stateTag(state)));
    return el("li", {}, el("a.option", { href: `/ticket/#${token}` }, asked, icon("next")));
  };
  fill(byId("my-tickets"), tickets.length > 0 && [el("h3.label", {}, words.mine), el("ul.rows.boxed", {}, tickets.map(row))]);
}

listOnWelcome();
