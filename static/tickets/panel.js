// One ticket as its citizen sees it, in the chat or at its link, kept up to date.

import { linked } from "../chat/cell.js";
import { newId } from "../chat/conversation.js";
import { announce, el, fill, text } from "../chat/dom.js";
import { request } from "./calls.js";
import { linkPanel } from "./link.js";
import { unwatch, watch } from "./watching.js";

const words = text.ticket;

export const stateTag = (state) => el(`span.state.${state}`, {}, words.states[state]);

export class TicketPanel {
  constructor(token, { responded = () => {}, gone = () => {} } = {}) {
    Object.assign(this, { token, responded, gone, revision: -1 });
    this.node = el("article.ticket", { tabindex: -1 });
    // Redrawn apart from the form, so that a reply does not wipe what is being typed.
    this.history = el("div.history");
    watch(token, (revision) => revision !== this.revision && this.refresh());
  }

  async refresh() {
    const ticket = await request("read", { ticket: this.token });
    if (ticket.gone) this.remove(ticket.message);
    else if (ticket.ticket) this.show(ticket);
    else if (this.revision < 0) fill(this.node, el("p.history", {}, ticket.message));
  }

  show(ticket) {
    if (this.stopped || ticket.revision <= this.revision) return;
    const first = this.revision < 0;
    this.revision = ticket.revision;
    const state = stateTag(ticket.state);
    fill(
      this.history,
      el("h2", {}, words.number.replace("%s", ticket.number), state),
      ticket.messages.map((each) =>
        el(`div.said.${each.from}`, {}, el("small", {}, `${words.from[each.from]} · ${each.at}`), el("p", {}, linked(each.text))),
      ),
      ticket.due && el("p.due", {}, words.due.replace("%s", ticket.due)),
    );
    if (first) {
      const remove = el("button.quiet", { onclick: () => this.delete() }, words.delete);
      fill(this.node, this.history, linkPanel(ticket), this.followUpForm(remove));
    } else if (ticket.state !== "open") {
      const last = ticket.messages[ticket.messages.length - 1];
      announce([state.textContent, last.from === "staff" ? last.text : ""].join("\n"));
      this.responded(this);
    }
  }

  followUpForm(remove) {
    let messageId = newId();
    const field = el("textarea", { rows: 2, autocomplete: "off", placeholder: words.followUp, "aria-label": words.followUp });
    // Only the same words sent again are a resend.
    field.addEventListener("input", () => (messageId = newId()));
    this.problem = el("p.trouble", { role: "alert" });
    const send = async () => {
      button.disabled = true;
      const sent = field.value;
      const ticket = await request("follow-up", { ticket: this.token, text: sent, message_id: messageId });
      button.disabled = false;
      this.problem.textContent = ticket.message ?? "";
      if (!ticket.ticket) return;
      if (field.value === sent) field.value = "";
      messageId = newId();
      this.show(ticket);
    };
    const button = el("button.quiet.tinted", { onclick: send }, words.send);
    return el("div.follow-up", {}, field, this.problem, el("div", {}, remove, button));
  }

  delete() {
    // Not confirm(): it would stop a kiosk's idle timer with the link still on screen.
    const sure = el("button.quiet", { onclick: () => this.reallyDelete() }, words.deleteYes);
    fill(this.problem, words.deleteSure, sure);
  }

  async reallyDelete() {
    const outcome = await request("delete", { ticket: this.token });
    if (outcome.gone) this.remove(words.deleted);
    else this.problem.textContent = outcome.message;
  }

  remove(message) {
    if (this.stopped) return;
    this.stop();
    fill(this.node, el("p.history", {}, message));
    this.gone();
  }

  stop() {
    this.stopped = true;
    unwatch(this.token);
  }
}
