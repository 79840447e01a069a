// The turns on screen.

import { forgetTickets } from "../tickets/in-chat.js";
import { Busy } from "./api.js";
import { announce, byId, config, el, fill, text } from "./dom.js";
import { title } from "./options.js";
import { replyParts, spoken } from "./replies.js";

const thread = byId("thread");
const scroller = byId("scroller");

export class Thread {
  constructor(chat) {
    this.chat = chat;
    // What a ticket starts from: after a tap, the words that led to it.
    this.lastAsked = "";
  }

  clear() {
    fill(thread);
    forgetTickets();
    this.lastAsked = "";
    fill(byId("announcer"));
    this.settle();
    scroller.scrollTop = 0;
  }

  /** Turns from before a reload. They go above anything that was asked in the meantime. */
  past(turns) {
    const nodes = turns.map(({ text: words, choice, helpful, reply }) => {
      const chosen = choice === config.noneOfThese ? text.noneOfThese : title(reply) || text.chosenEntry;
      this.lastAsked = words || this.lastAsked;
      return turnNode(words || chosen, el("div.reply", {}, replyParts(reply, this.chat, this.lastAsked, helpful)));
    });
    thread.prepend(...nodes);
    this.settle();
    reveal(thread.lastElementChild, "auto");
  }

  /** Show a question at once. Its reply takes the place of the dots. */
  open(message) {
    const asked = (this.lastAsked = message.text || this.lastAsked);
    const waiting = el("p.waiting", {}, el("i"), el("i"), el("i"), el("span.unseen", {}, text.waiting));
    const slot = el("div.reply", { tabindex: -1 }, waiting);
    const node = turnNode(message.text || message.label, slot);
    thread.append(node);
    this.settle();
    // The button that was pressed may be gone, and the keyboard should go on from here.
    if (message.choice) slot.focus({ preventScroll: true });
    reveal(node, "auto");
    return {
      delay(failure) {
        const why = failure instanceof Busy ? text.busy : text.offline;
        if (!slot.isConnected || slot.textContent === why) return;
        fill(slot, el("p.lead.delayed", {}, why));
        announce(why);
      },
      answer: (reply) => {
        fill(slot, replyParts(reply, this.chat, asked));
        this.settle();
        this.chat.answered(reply);
        announce(spoken(reply));
        reveal(node, "smooth");
      },
    };
  }

  settle() {
    byId("welcome").hidden = thread.childElementCount > 0;
    // "None of these" can only mean the latest choices.
    thread.querySelectorAll(".turn:not(:last-child) .none").forEach((button) => (button.disabled = true));
  }
}

function turnNode(question, reply) {
  return el("div.turn", {}, el("p.question", {}, el("span.unseen", {}, text.you), question), reply);
}

/** Scroll to the top of a turn, not its end: a warning comes first. A long question gives way to its reply. */
function reveal(turn, behavior) {
  if (!turn) return;
  const top = Math.max(turn.offsetTop, turn.lastElementChild.offsetTop - scroller.clientHeight / 4);
  const still = matchMedia("(prefers-reduced-motion: reduce)").matches;
  scroller.scrollTo({ top, behavior: still ? "auto" : behavior });
}
