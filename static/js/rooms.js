// A live room, on its own page or in the drawer at the table.

import { showTimes } from "./countdown.js";
import { leavingFor } from "./departure.js";
import { keepDraft, pauseInTyping } from "./drafts.js";
import { send, whenLinked } from "./link.js";
import "./steady-buttons.js";
import { keep, recall } from "./tab-memory.js";
import { toast } from "./toasts.js";

// The link itself pings only when all is quiet, and the server must hear from a busy page too.
const REPORT_MS = 10000;

const byId = (id) => document.getElementById(id);
const root = byId("room") ?? byId("room-panel");
// The drawer rides on the page's socket.
const socket = byId("room") ?? byId("socket");
const isOurs = ({ message }) => root.isConnected && message.startsWith("<!-- room -->");
const lines = byId("room-lines");
const drawer = byId("room-drawer");
const signal = () => byId("room-signal").firstElementChild.dataset;
const numberOf = (line) => Number(line?.id.split("-")[1] ?? 0);

let table = signal().table;
let wasRunning = "moreToCome" in signal();
let newestLine = numberOf(lines.lastElementChild);
let unread = 0;
let claim = "";
let before;

async function goToTheTable() {
  await pauseInTyping();
  await whenLinked(socket);
  // Leaving, or asking for a rematch, is news on the socket too, which must not cancel that navigation.
  if (table && !leavingFor()) location.assign(table);
}

function follow() {
  const { gone, table: dealt } = signal();
  if (gone) {
    htmx.swap(root, "", { swapStyle: "delete" });
    if (leavingFor()) return;
    if (root.dataset.home) location.replace(root.dataset.home);
    else toast(gone);
    return;
  }
  noticeRole();
  noticeClaim();
  noticeTheEnd();
  wasRunning = "moreToCome" in signal();
  if (dealt === table) return;
  table = dealt;
  if (dealt) goToTheTable();
  // Their seat is gone, and the room's page says why.
  else if ("dropped" in signal() && drawer) location.replace(drawer.querySelector("[data-room]").href);
}

function noticeTheEnd() {
  const { podium, table: dealt, moreToCome } = signal();
  if (dealt || moreToCome !== undefined) return;
  // The scoreboard of a series or a tournament becomes its finish.
  if (document.querySelector("[data-between-hands]")) location.reload();
  else if (podium && wasRunning && !drawer) location.assign(podium);
}

function noticeRole() {
  const { code, host, seated } = signal();
  if (seated && recall(`seated-${code}`) === false) toast(seated, "success");
  keep(`seated-${code}`, Boolean(seated));
  if (host && recall(`host-${code}`) === false) toast(host);
  keep(`host-${code}`, Boolean(host));
}

function noticeClaim() {
  const newest = byId("room-claims").lastElementChild;
  if (newest && newest.dataset.number !== claim && !drawer?.open) {
    toast(newest.dataset.told);
    if (drawer) showUnread(unread + 1);
  }
  claim = newest?.dataset.number;
}

function showUnread(count) {
  unread = count;
  Object.assign(byId("room-unread"), { textContent: count, hidden: !count });
}

function scrollToEnd() {
  lines.scrollTop = lines.scrollHeight;
}

function noticeLines() {
  const fresh = [...lines.children].filter((line) => numberOf(line) > newestLine);
  newestLine = Math.max(newestLine, numberOf(lines.lastElementChild));
  if (before.atEnd || fresh.some((line) => line.matches(".own"))) scrollToEnd();
  if (drawer && !drawer.open) showUnread(unread + fresh.length);
  // On a phone the chat is far down the page.
  if (!drawer && fresh.length && lines.getBoundingClientRect().top > innerHeight) {
    const { firstElementChild: name, lastElementChild: text } = fresh.at(-1).querySelector("p");
    toast(`${name.textContent}: ${text.textContent}`);
  }
}

/** The long parts are the same for everyone, so the page finds its own reader in them. */
function markOwn() {
  for (const own of root.querySelectorAll(`[data-member="${signal().me}"]`)) own.setAttribute("aria-current", "true");
}

function announceStatus() {
  const status = byId("room-status")?.textContent.trim().replace(/\s+/g, " ");
  if (status && status !== byId("room-announcer").textContent) byId("room-announcer").textContent = status;
}

socket.addEventListener("htmx:wsBeforeMessage", ({ detail }) => {
  if (!isOurs(detail)) return;
  before = { focused: document.activeElement, atEnd: lines.scrollHeight - lines.scrollTop - lines.clientHeight < 40 };
});

// A watcher has no seat for the table's address to speak of. The room's page says why they were put out.
socket.addEventListener("htmx:wsBeforeMessage", (event) => {
  if (!root.dataset.home || !event.detail.message.includes("<meta data-shut-out")) return;
  event.preventDefault();
  location.replace(root.dataset.home);
});

socket.addEventListener("htmx:wsAfterMessage", ({ detail }) => {
  if (!isOurs(detail)) return;
  if (!before.focused.isConnected) byId(before.focused.id)?.focus({ preventScroll: true });
  markOwn();
  showTimes();
  noticeLines();
  announceStatus();
  follow();
});

// An order that went through is answered with 204; anything else must not stay on the screen as if it had.
root.addEventListener("htmx:afterRequest", ({ target, detail }) => {
  const done = detail.xhr.status === 204;
  if (target.id === "room-say") {
    const input = target.elements.text;
    const sent = detail.requestConfig.formData.get("text");
    // Whatever has been typed since then stays.
    if (done && input.value.startsWith(sent)) input.value = input.value.slice(sent.length);
    keepDraft();
  } else if (!done && target instanceof HTMLFormElement) target.reset();
});

document.body.addEventListener("uno:told", ({ detail }) => toast(detail.words));

// A time is sent as the moment that it is on this device, so the site need not know the zone.
root.addEventListener("htmx:configRequest", ({ target, detail }) => {
  const typed = target.querySelector("[type=datetime-local]");
  const moment = typed && new Date(typed.value).toJSON();
  if (moment) detail.formData.set(typed.name, moment);
});

if (drawer) {
  root.querySelector("[data-opens]").addEventListener("click", () => {
    showUnread(0);
    requestAnimationFrame(scrollToEnd);
  });
  drawer.addEventListener("click", ({ target, clientX, clientY }) => {
    const box = drawer.getBoundingClientRect();
    if (target === drawer && (clientX < box.left || clientY > box.bottom)) drawer.close();
  });
}

// A tournament's deal takes this page to its table, so a whole crowd need not fetch the notice of it first.
addEventListener("uno:match", (event) => root.isConnected && "tournament" in signal() && event.stopPropagation(), true);

setInterval(() => send(socket, { do: "ping" }), REPORT_MS);
markOwn();
scrollToEnd();
noticeRole();
noticeClaim();
