"use strict";
// Only one page of each list is ever in the document, which keeps a long log quick and readable aloud.
const MESSAGES_A_PAGE = 400, THREADS_A_PAGE = 100;
const byId = (id) => document.getElementById(id);
const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children); // a string becomes a text node, never markup
  return made;
}

function button(className, onclick, ...children) {
  return Object.assign(element("button", className, ...children), { type: "button", onclick });
}

const threadsByKey = new Map(), messagesByKey = new Map();
const messages = JSON.parse(byId("data").textContent).map(([log, index, kind, time, speaker, text, parent, first]) => {
  const message = { log, kind, time: time ?? "", speaker: speaker ?? "", text };
  message.parent = messagesByKey.get(`${parent} ${log}`);
  message.searched = `${message.speaker} ${text}`.toLowerCase();
  messagesByKey.set(`${index} ${log}`, message);
  if (kind !== "event" || first !== index) {
    const key = `${first} ${log}`;
    // The golden angle keeps the hues of neighbouring threads far apart.
    if (!threadsByKey.has(key)) threadsByKey.set(key, { log, first, messages: [], hue: (210 + threadsByKey.size * 137.5) % 360 });
    message.thread = threadsByKey.get(key);
    message.thread.messages.push(message);
  }
  return message;
});
const threads = [...threadsByKey.values()];
const hasSeveralLogs = messages.some((message) => message.log !== messages[0].log);
let followed = null;

class PagedList {
  constructor(list, controls, size, draw) {
    Object.assign(this, { list, controls, size, draw, items: [], page: 0 });
    this.number = Object.assign(element("input", ""), { type: "number", min: 1, ariaLabel: "Page" });
    this.number.onchange = () => this.turnTo(Math.round(this.number.value) - 1);
    this.total = element("span", "");
    const turn = (label, step) => button("", () => this.turnTo(this.page + step), label);
    controls.append(turn("Previous", -1), this.number, this.total, turn("Next", 1));
  }

  show(items, wanted) {
    this.items = items;
    this.turnTo(Math.floor(items.indexOf(wanted) / this.size));
  }

  turnTo(page) {
    const pages = Math.max(1, Math.ceil(this.items.length / this.size));
    this.page = Math.min(Math.max(page, 0), pages - 1);
    this.list.replaceChildren(...this.items.slice(this.page * this.size, (this.page + 1) * this.size).flatMap(this.draw));
    this.list.parentElement.scrollTop = 0;
    this.number.value = this.page + 1;
    this.total.textContent = `of ${pages}`;
    this.controls.hidden = pages === 1;
  }
}

function inColour(thread, item) {
  item.style.setProperty("--hue", thread.hue);
  return item;
}

function drawThread(thread) {
  const speakers = [...new Set(thread.messages.map((message) => message.speaker))].join(", ");
  const about = element("span", "about", element("span", "tag", `#${thread.first}`),
    ` ${hasSeveralLogs ? `${thread.log}, ` : ""}${counted(thread.messages.length, "message")}: ${speakers}`);
  const control = button("", () => follow(thread, "threads"), about, element("span", "", thread.messages[0].text.slice(0, 120)));
  control.ariaPressed = thread === followed;
  thread.control = control;
  return inColour(thread, element("li", "", control));
}

function drawMessage(message, at, page) {
  const place = (each) => [hasSeveralLogs && each.log, each.time.match(/^\d{4}-\d\d-\d\d/)?.[0]].filter(Boolean).join(", ");
  const previous = page.slice(0, at).findLast(place);
  const heading = place(message) && (!previous || place(previous) !== place(message)) ? [element("li", "heading", place(message))] : [];
  const { thread, parent } = message;
  if (!thread) return [...heading, element("li", "event", message.text)];
  message.control = button("tag", () => follow(thread, "messages", message), `#${thread.first}`);
  message.control.ariaLabel = `Thread #${thread.first}`;
  message.control.ariaPressed = thread === followed;
  const text = element("span", "text", message.text);
  if (!parent) text.append(element("span", "parent", " (starts the thread)"));
  else if (parent.speaker !== message.speaker) text.append(element("span", "parent", ` (to ${parent.speaker})`));
  const time = element("span", "time", message.time.match(/\d\d?:\d\d/)?.[0] ?? "");
  const item = element("li", message.kind, message.control, time, element("bdi", "speaker", message.speaker), text);
  return [...heading, inColour(thread, item)];
}

const messageList = new PagedList(byId("messages"), byId("message-pages"), MESSAGES_A_PAGE, drawMessage);
const threadList = new PagedList(byId("threads"), byId("thread-pages"), THREADS_A_PAGE, drawThread);

function refresh(wanted) {
  const query = byId("search").value.trim().toLowerCase();
  const found = messages.filter((message) => message.searched.includes(query));
  const foundThreads = new Set(found.map((message) => message.thread));
  messageList.show(followed ? followed.messages : found, wanted);
  threadList.show(threads.filter((thread) => foundThreads.has(thread) || thread === followed), wanted?.thread);
  byId("all").hidden = !followed;
  byId("status").textContent = followed
    ? `Following thread #${followed.first}: ${counted(followed.messages.length, "message")}`
    : `${counted(found.length, "message")}${query ? " found" : ""} in ${counted(threadList.items.length, "thread")}`;
  if (wanted) for (const each of [wanted, wanted.thread]) each.control?.scrollIntoView({ block: "center" });
}

// Following the followed thread again lets it go. The focus stays where the reader was.
function follow(thread, list, message = thread.messages[0]) {
  followed = followed === thread ? null : thread;
  refresh(message);
  (list === "threads" ? thread : message).control?.focus();
}

byId("search").oninput = () => { followed = null; refresh(); };
byId("all").onclick = () => follow(followed, "messages");
document.onkeydown = (event) => {
  if (event.key === "/" && event.target !== byId("search")) {
    event.preventDefault();
    byId("search").focus();
  } else if (event.key === "Escape") {
    byId("search").value = "";
    if (followed) follow(followed, "messages"); else refresh();
  }
};
refresh();
