// The shared screen. It swaps in the scene that the server names, and needs no touch.

import { stayAwake } from "../awake.js";
import { runTimes, showTimes } from "../countdown.js";
import { send } from "../socket.js";
import { isAudible, sound, wake } from "../table/sound.js";
import { direct } from "./director.js";
import { fit } from "./fit.js";
import * as tables from "./tables.js";

// The server looks for news that was lost whenever it is pinged, and a busy link would never ping.
const PING_MS = 5000;
const TICK_MS = 200;

const byId = (id) => document.getElementById(id);
const [screen, scene, countdown] = ["screen", "scene", "countdown"].map(byId);
const peopleShown = () => [...scene.querySelectorAll("[data-member]")];

let shownHtml;
let next = null;

function welcome(known) {
  const newcomers = peopleShown().filter(({ dataset }) => !known.has(dataset.member));
  for (const each of newcomers) each.classList.add("new");
  if (newcomers.length) sound("pop");
}

function swap({ name, html }) {
  const known = new Set(peopleShown().map(({ dataset }) => dataset.member));
  const wasAt = screen.dataset.scene;
  screen.dataset.scene = name;
  scene.innerHTML = shownHtml = html;
  tables.takeOver(scene);
  welcome(known);
  fit();
  if (wasAt === "tables" && name === "board") sound(scene.querySelector(".final") ? "won" : "coins");
  if (wasAt !== name) byId("announcer").textContent = scene.querySelector("h1").textContent;
}

function countDownFrom(seconds) {
  const timer = countdown.querySelector("b");
  countdown.hidden = seconds === null;
  Object.assign(timer, { due: null }).dataset.seconds = seconds ?? 0;
  showTimes();
}

function tick() {
  // A last card is seen to land before its table gives way.
  if (next && !tables.hasJustEnded()) {
    if (next.html !== shownHtml) swap(next);
    next = null;
  }
  direct();
  tables.showClocks();
  byId("allow-sound").hidden = isAudible();
}

document.body.addEventListener("uno:scene", ({ detail }) => {
  if (detail.html !== null) next = detail;
  countDownFrom(detail.seconds);
  tick();
});
document.body.addEventListener("uno:table", ({ detail }) => tables.hear(detail));

stayAwake();
runTimes();
wake();
tables.takeOver(scene);
fit();
addEventListener("resize", fit);
setInterval(tick, TICK_MS);
setInterval(() => send({ do: "ping" }), PING_MS);
