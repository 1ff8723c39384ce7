// Turns notifications on or off for this device, or says why they cannot work on it.

import "./copying.js";
import { HOME } from "./socket.js";
import { complain } from "./toasts.js";

// Some of them have the means, and then show nothing.
const CHAT_APPS = /KAKAOTALK|MicroMessenger|\bLine\/|\bQQ\/|FBA[NV]|Instagram|; wv\)/;
// A browser that cannot reach its push service may never say so.
const PATIENCE_MS = 20000;

function obstacle() {
  if (!isSecureContext) return "http";
  if (CHAT_APPS.test(navigator.userAgent)) return "browser";
  if (!("PushManager" in window && "serviceWorker" in navigator && "Notification" in window)) {
    return navigator.standalone === false ? "ios" : "browser";
  }
  return Notification.permission === "denied" ? "blocked" : "";
}

async function subscription() {
  const registration = await navigator.serviceWorker.getRegistration(HOME);
  return registration?.scope === HOME ? registration.pushManager.getSubscription() : null;
}

/** Says whether the site took it. If not, the page has said why. */
async function post(box, url, values) {
  let isTaken = false;
  const note = ({ detail }) => (isTaken = detail.xhr.status === 204);
  box.addEventListener("htmx:afterRequest", note);
  await htmx.ajax("POST", url, { source: box, swap: "none", values }).catch(() => {});
  box.removeEventListener("htmx:afterRequest", note);
  return isTaken;
}

async function subscribe({ worker, key }) {
  const registration = await navigator.serviceWorker.register(worker);
  while (!registration.active) {
    const coming = registration.installing ?? registration.waiting;
    await new Promise((resolve) => coming.addEventListener("statechange", resolve, { once: true }));
  }
  // One that is left from an earlier log-in may have ended, or be for another key.
  await (await subscription())?.unsubscribe();
  return registration.pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key });
}

/** It and `turnOff` give the state that follows. */
async function turnOn(box) {
  if ((await Notification.requestPermission()) !== "granted") return obstacle() || "off";
  const tooLate = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  const made = await Promise.race([subscribe(box.dataset), tooLate]).catch(() => null);
  if (!made) {
    if (navigator.onLine) return "unreachable";
    complain("offline");
    return "off";
  }
  if (!(await post(box, box.dataset.subscribe, { subscription: JSON.stringify(made) }))) return "off";
  import("./notifications-seen.js");
  return "on";
}

async function turnOff(box) {
  if (!(await post(box, box.dataset.unsubscribe))) return "on";
  for (const kind of box.querySelectorAll("[name=kind]")) kind.checked = true;
  return "off";
}

function show(box, state) {
  const hadFocus = box.contains(document.activeElement);
  box.dataset.state = state;
  for (const part of box.querySelectorAll("[data-when]")) part.hidden = !part.dataset.when.split(" ").includes(state);
  const toggle = box.querySelector("[role=switch]");
  if (toggle) toggle.checked = state === "on";
  if (hadFocus && !document.activeElement.offsetParent) box.querySelector("[tabindex]:not([hidden])")?.focus();
}

async function change(box) {
  if (box.ariaBusy === "true") return;
  box.ariaBusy = "true";
  show(box, await (box.dataset.state === "on" ? turnOff : turnOn)(box));
  box.ariaBusy = "false";
}

export async function mount() {
  const box = document.getElementById("notifications");
  if (!box) return;
  box.querySelector("[data-changes]").addEventListener("click", () => change(box));
  // The browser may have ended or replaced its subscription without the site's knowing.
  const isOn = async () => box.dataset.endpoint && (await subscription())?.endpoint === box.dataset.endpoint;
  show(box, obstacle() || ((await isOn()) ? "on" : "off"));
}
