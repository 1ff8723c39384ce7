// A player's name may change in mid-match. The fragments follow by themselves, and this sees to the frame.

import { on } from "./messages.js";
import { forgetMovesOf } from "./recap.js";
import { nameAt, seats } from "./state.js";
import { forgetLinesOf } from "./voice.js";

function rename(seat, name) {
  const old = nameAt(seat);
  const listed = [...document.querySelectorAll("#menu bdi, #pick-target bdi")].filter(
    ({ textContent }) => textContent === old,
  );
  const inSentences = [
    ...listed.map((each) => each.parentNode.querySelector("[data-report] > :last-child")),
    document.getElementById("untimed"),
  ];
  for (const each of inSentences.filter(Boolean)) each.textContent = each.textContent.replace(old, () => name);
  for (const each of [seats[seat].querySelector("bdi"), ...listed]) each.textContent = name;
  forgetMovesOf(old);
  forgetLinesOf(old);
}

on("names", ({ names }) => {
  for (const [seat, name] of names.entries()) if (name !== nameAt(seat)) rename(seat, name);
});
