// The document's one socket. It follows the feeds that the current screen names with data-feed="NAME=ARGUMENT".

import { onceThere } from "./departure.js";
import { Link, PING } from "./link.js";
import { showLink } from "./link-banner.js";
import { patience } from "./round-trip.js";

export const HOME = document.querySelector("link[rel=home]").href;
const NOT_LOGGED_IN = 4401;
const WATCHED = { quietMs: 4000, answerMs: 2000, longestRetryMs: 1500 };
// With nothing on it but news, nobody needs to know at once that it is down.
const IN_BACKGROUND = { quietMs: 25000, answerMs: 5000, longestRetryMs: 5000 };
// A crowd that comes back together does not fetch what it may have missed together.
const CATCH_UP_MS = 3000;
const FAILURES_BEFORE_ASKING_WHY = 3;
const FIRST_OPENING_MS = 6000;
const TRIPS_TO_OPEN = 5;

let link = null;
let feeds = {};
let isWatched = false;
let isBlocked = false;
let hasMissedNews = false;
// The screens are numbered: the one that is shown, the last that the server was told of, and the last that it answered.
const screens = { shown: 0, asked: 0, followed: 0 };

const currentScreen = () => document.getElementById("current-screen");
// A shared screen has no user, and so an address of its own.
const ownAddress = () => document.querySelector("[data-socket]")?.dataset.socket;

function address(failures) {
  screens.asked = screens.followed = screens.shown;
  const url = new URL(ownAddress() ?? "ws/site/", HOME);
  url.protocol = url.protocol.replace("http", "ws");
  const { drawnAt } = currentScreen().dataset;
  // By `near`, a proxy can send a whole table to one process. After a failure, that process may be the very trouble.
  const near = feeds.match && !failures && { near: feeds.match };
  const { edition } = document.body.dataset;
  url.search = new URLSearchParams({
    ...near,
    edition,
    ...(!ownAddress() && { news: drawnAt, deal: drawnAt }),
    ...feeds,
  });
  return url.href;
}

const fire = (name, detail) => document.body.dispatchEvent(new CustomEvent(`uno:${name}`, { bubbles: true, detail }));
const tell = ({ event, ...detail }) => event && onceThere(() => fire(event, detail));

export const swapIn = (html) => htmx.swap(document.body, html, { swapStyle: "none", settleDelay: 0 });

function hear({ data }) {
  if (data.startsWith("{")) {
    const news = JSON.parse(data);
    if (news.event !== "following") return tell(news);
    screens.followed = news.screen;
    // A table counts its page as there from this ping, and times the link by it.
    if (isWatched) link.send(PING);
  } else if (screens.followed === screens.shown) {
    const isWanted = document.dispatchEvent(new CustomEvent("uno:html", { cancelable: true, detail: { html: data } }));
    if (isWanted) swapIn(data);
  }
}

/** Whether ordinary requests get through. If so, it is only the sockets that something drops. */
export const siteAnswers = () =>
  fetch(`${HOME}healthz`, { method: "HEAD", cache: "no-store" }).then(
    ({ ok }) => ok,
    () => false,
  );

/** A page that needs the log-in would lead to the log-in form, and from there back here: for whoever comes next. */
async function showLoggedOut() {
  try {
    const { ok } = await fetch(location.href, { method: "HEAD", redirect: "manual" });
    onceThere(() => (ok ? location.reload() : location.replace(HOME)));
  } catch {
    setTimeout(onceThere, WATCHED.longestRetryMs, showLoggedOut);
  }
}

function showState() {
  const trouble = link.stopped ? "stopped" : isBlocked && !link.hasOpened ? "blocked" : "lost";
  showLink(link.up === false && isWatched && trouble, link.up);
}

function noticeUp() {
  showState();
  fire("link-up", { isBack: hasMissedNews });
  if (hasMissedNews) setTimeout(tell, Math.random() * CATCH_UP_MS, { event: "reconnected" });
  hasMissedNews = false;
}

async function noticeDown() {
  if (link.stopped === NOT_LOGGED_IN) return onceThere(showLoggedOut);
  hasMissedNews = true;
  showState();
  fire("link-down");
  if (link.hasOpened || !isWatched || link.failures % FAILURES_BEFORE_ASKING_WHY || isBlocked) return;
  isBlocked = await siteAnswers();
  showState();
}

function askForFeeds() {
  if (screens.asked === screens.shown) return;
  screens.asked = screens.shown;
  link.ask(JSON.stringify({ do: "follow", screen: screens.shown, feeds }));
}

// Nobody is sent a notification while they look at the site.
const tellIfSeen = () => ownAddress() || send({ do: document.hidden ? "hide" : "show" });
document.addEventListener("visibilitychange", tellIfSeen);

function open() {
  link = new Link({ address, pace: () => (isWatched ? WATCHED : IN_BACKGROUND) });
  link.addEventListener("opened", askForFeeds);
  link.addEventListener("opened", () => document.hidden && tellIfSeen());
  link.addEventListener("message", hear);
  link.addEventListener("up", noticeUp);
  link.addEventListener("down", noticeDown);
}

/** Drops the feeds of the screen before, and follows those of this one. Of two with one name, the first counts. */
export function followScreen() {
  const named = [...currentScreen().querySelectorAll("[data-feed]")].reverse();
  const wasWatched = isWatched;
  feeds = Object.fromEntries(named.flatMap(({ dataset }) => [...new URLSearchParams(dataset.feed)]));
  isWatched = named.length > 0 || Boolean(ownAddress());
  if (!(ownAddress() || "document" in document.documentElement.dataset)) return;
  if (wasWatched || isWatched) screens.shown++;
  if (!link || link.stopped) open();
  else if (link.canSend) askForFeeds();
  else if (link.up === false && isWatched) link.wake();
  showState();
}

/** Says whether it could. */
export function send(command) {
  link?.send(JSON.stringify(command));
  return Boolean(link?.canSend);
}

export const canOpenSockets = () => !link || link.hasOpened;

/** Waits a little for the socket to open. Says whether it has. */
export async function socketsOpen() {
  await new Promise((resolve) => {
    setTimeout(resolve, patience(FIRST_OPENING_MS, TRIPS_TO_OPEN));
    link.addEventListener("opened", resolve, { once: true });
  });
  return canOpenSockets();
}
