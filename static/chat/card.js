// An answer: what the guide leaves out first, then what was asked for, then the rest one tap away.

import { cardActions } from "./card-actions.js";
import { cell } from "./cell.js";
import { el, icon, text } from "./dom.js";
import { officePanel, phoneLine } from "./office.js";
import { asMessage, cases, place, title } from "./options.js";
import { passages } from "./passages.js";
import { dates, staffWords } from "./staff-words.js";

const SIBLINGS_SHOWN = 6;

export const hasGaps = (reply) => reply.missing.length + reply.silent_on.length > 0;

/** Without `choose` the card stands alone: every section is open, and nothing leads into a chat. */
export function card(reply, choose, leave) {
  const asked = reply.asked.map((key) => reply.sections.find((section) => section.key === key)).filter(Boolean);
  const others = reply.sections.filter((section) => !asked.includes(section));
  // Where the guide does not say where to go, the office's halls are the next best thing.
  const hallsFirst = reply.missing.includes("location") && reply.office?.halls.length > 0;
  const contact = reply.office && folded(text.office, officePanel(reply.office), !choose || hallsFirst);
  const overview = asked.length || hallsFirst || reply.text ? [] : overviewOf(others);
  const isOpen = (section) => !choose || overview.includes(section);
  const source = reply.source && text.source.replace("%s", () => `${reply.source.name} · ${reply.source.date}`);
  const notes = reply.notes.length > 0 && el("div.part.notes", {}, reply.notes.map((note) => staffWords(note, text.staffNote)));
  // Where the guide is silent, a note may be the very thing that was asked. Only an overview comes before it.
  const notesFirst = asked.length > 0 || hasGaps(reply);
  const node = el(
    "article.card",
    {},
    hasGaps(reply) && caution(reply, leave),
    el(
      "div.card-top",
      {},
      el("p.place", {}, place(reply), reply.source?.sample && el("span.badge", {}, text.sample)),
      el("h2", {}, reply.item, reply.case && el("span.case", {}, " ", cases(reply))),
    ),
    passages(reply),
    asked.map((section) => el("section.part.asked", {}, el("h3", {}, section.title), cell(section))),
    notesFirst && notes,
    hallsFirst && contact,
    others.map((section) => folded(section.title, cell(section), isOpen(section))),
    !reply.sections.length && el("p.part", {}, text.nameOnly),
    !notesFirst && notes,
    choose && reply.siblings.length > 0 && siblings(reply, choose),
    !hallsFirst && contact,
  );
  const foot = el("div.card-foot", {}, source && el("p.source", {}, source));
  foot.append(cardActions(node, reply, asText(reply, [...asked, ...others], source), Boolean(choose)));
  node.append(foot);
  return node;
}

function overviewOf(sections) {
  const essentials = sections.filter((section) => ["conditions", "materials"].includes(section.key));
  return essentials.length ? essentials : sections.slice(0, 2);
}

const phoneOf = (reply) => reply.sections.find((section) => section.key === "phone")?.text || reply.office?.phone;

function caution(reply, leave) {
  const phone = phoneOf(reply);
  const toStaff = leave && el("button.chip", { onclick: leave }, icon("message"), text.ticket.leave);
  return el("div.caution", {}, icon("alert"), el("div", {}, el("p", {}, reply.message), phone && phoneLine(phone), toStaff));
}

function folded(heading, content, open) {
  return el("details.part", { open }, el("summary", {}, el("h3", {}, heading), icon("next")), content);
}

function siblings(reply, choose) {
  const chips = reply.siblings.map((row) => {
    const name = [cases(row) || row.item, row.district].filter(Boolean).join(" · ");
    const same = row.case === reply.case && row.district === reply.district;
    const onclick = () => choose(asMessage(row));
    return el("li", {}, el("button.chip", { onclick }, same && row.hint ? `${name} · ${row.hint}` : name));
  });
  const list = el("ul.chips", {}, chips);
  const node = folded(text.otherCases, list, chips.length <= SIBLINGS_SHOWN);
  node.classList.add("siblings");
  return node;
}

function asText(reply, sections, source) {
  return [
    [reply.source?.sample && `【${text.sample}】`, title(reply), place(reply) && `（${place(reply)}）`],
    hasGaps(reply) ? [reply.message, phoneOf(reply)] : [],
    ...sections.map((section) => [`【${section.title}】\n`, section.text]),
    [source],
    ...reply.notes.map((note) => [[`【${text.staffNote}】`, note.question, note.text, dates(note)].join("\n")]),
  ]
    .map((parts) => parts.filter(Boolean).join(""))
    .filter(Boolean)
    .join("\n\n");
}
