// Follows a live table at the viewer's pace, and sends their moves.
import { ask, reload, sleep, swap, toast } from "./page.js";
import { pause, rules, setting, slowness, state } from "./room.js";
import { thought, timeFrame } from "./stopwatch.js";

/** The second tap of a double tap must not land on the next frame's button. */
const settleTime = 350;

/** No request waits on the server, since a browser has few connections for all its tabs. */
const pollTime = 250;

let skipping = false;
let sending = false;
let shownAt = 0;
let settling = 0;

const at = () => Number(state().dataset.at);

/** @param {string} html a frame, which is dropped if a later one is on show */
function show(html) {
  const ahead = Number(/data-at="(\d+)"/.exec(html)?.[1]) - at();
  if (ahead === 0) {
    swap(html);
    markTitle();
  }
  if (ahead <= 0) return;
  const elsewhere = document.activeElement?.closest("select, dialog, .side");
  const onSkip = document.activeElement?.id === "skip";
  swap(html);
  timeFrame();
  shownAt = performance.now();
  document.body.classList.add("settling");
  clearTimeout(settling);
  if (!state().matches(".asking")) document.body.classList.remove("settling");
  else settling = setTimeout(() => document.body.classList.remove("settling"), settleTime);
  if (state().matches(".asking, .over")) skipping = false;
  if (!elsewhere) (document.getElementById("ask") ?? (onSkip ? document.getElementById("skip") : null))?.focus({ preventScroll: true });
  markTitle();
}

const title = document.title;
function markTitle() {
  document.title = state().matches(".asking") ? `Your turn: ${title}` : title;
}

async function follow() {
  while (!state().matches(".over")) {
    while (rules.open || (!skipping && performance.now() < shownAt + pause())) await sleep(40);
    const changes = document.querySelector("[data-changes]")?.getAttribute("data-changes");
    const { status, text } = await ask(`${state().dataset.base}/next?at=${at()}&changes=${changes}${skipping || slowness() === 0 ? "&skip" : ""}`);
    if (status === 200) show(text);
    else if (status === 204) await sleep(pollTime);
    else return reload();
  }
}

/**
 * The move names its position, so sending it again after a failure is safe.
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} button
 */
async function send(form, button) {
  const body = new URLSearchParams();
  for (const [name, value] of new FormData(form)) body.append(name, String(value));
  if (button instanceof HTMLButtonElement && button.name) body.append(button.name, button.value);
  body.append("thought", String(thought()));
  sending = true;
  const { status, text } = await ask(form.action, { method: "POST", body });
  sending = false;
  toast(status === 200 || status === 409 ? "" : text);
  if (status === 200) show(text);
}

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!(form instanceof HTMLFormElement) || !form.action.endsWith("/move")) return;
  event.preventDefault();
  if (!sending) void send(form, event.submitter);
});

document.addEventListener("click", (event) => {
  if (event.target instanceof HTMLElement && event.target.id === "skip") skipping = true;
});

// The button of an offer says what has been picked.
function sumOffer() {
  const total = document.querySelector(".offer output");
  const picked = [...document.querySelectorAll(".offer :checked")].map((card) => Number(card.getAttribute("value")));
  const cards = picked.length === 1 ? "1 card" : `${picked.length} cards`;
  if (total) total.textContent = picked.length ? `${picked.reduce((a, b) => a + b)} in ${cards}` : "nothing";
}
document.addEventListener("change", sumOffer);
addEventListener("pageshow", sumOffer);

// The moves behind a fold come into view as it opens.
document.addEventListener("toggle", (event) => {
  if (event.target instanceof HTMLDetailsElement && event.target.open) event.target.scrollIntoView({ block: "nearest" });
}, true);

// The guide is fetched when it is asked for.
const guide = document.querySelector("[data-guide]");
guide?.addEventListener("toggle", async () => {
  const body = guide.lastElementChild;
  if (!guide.hasAttribute("open") || !body) return;
  const { status, text } = await ask(guide.getAttribute("data-guide") ?? "");
  if (status === 200) body.innerHTML = text;
  else body.textContent = text;
});

// A player who has not seen these very rules begins with them.
const seen = `rules of ${rules.dataset.stamp}`;
if (!setting(seen) && document.querySelector(".seat.you") && !state().matches(".over")) rules.showModal();
rules.addEventListener("close", () => setting(seen, "seen"));

markTitle();
timeFrame();
void follow();
