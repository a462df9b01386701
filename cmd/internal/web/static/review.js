// Steps through a game that has been played.
import { ask, byId, sleep, swap, toast } from "./page.js";
import { pause, state } from "./room.js";

const slider = byId("slider", HTMLInputElement);
const viewer = byId("as", HTMLSelectElement);
const playButton = byId("play", HTMLButtonElement);
const analysis = byId("analysis", HTMLElement);

let requests = 0;
let playing = 0; // counts up whenever playing starts or stops

/** @param {string | number | undefined} at how many moves have been played */
async function go(at) {
  const request = ++requests;
  const url = new URL(location.href);
  url.searchParams.set("at", String(at));
  url.searchParams.set("as", viewer.value);
  const { status, text } = await ask(url.href);
  if (request !== requests) return;
  if (status !== 200) return toast(text);
  swap(text);
  slider.value = String(at);
  byId("move-number", HTMLOutputElement).value = String(at);
  markChances();
  // Browsers limit how often the address may change.
  setTimeout(() => request === requests && history.replaceState(null, "", url), 300);
}

/** Moves each seat's line and figure to the move on show. */
function markChances() {
  const at = Number(slider.value);
  analysis.style.setProperty("--at", String(at / Number(slider.max)));
  for (const figure of analysis.querySelectorAll("[data-chances]")) {
    figure.textContent = `${figure.getAttribute("data-chances")?.split(" ")[at]}%`;
  }
}

function stop() {
  playing++;
  playButton.textContent = "Play";
}

async function play() {
  const mine = ++playing;
  playButton.textContent = "Pause";
  if (slider.value === slider.max) await go(0);
  while (playing === mine && slider.value !== slider.max) {
    await go(state().dataset.next);
    await sleep(Math.max(pause(), 80));
  }
  if (playing === mine) stop();
}

/** @param {string | number | undefined} at */
function jump(at) {
  stop();
  void go(at);
}

playButton.addEventListener("click", () => (playButton.textContent === "Play" ? void play() : stop()));
byId("previous", HTMLElement).addEventListener("click", () => jump(state().dataset.previous));
byId("next", HTMLElement).addEventListener("click", () => jump(state().dataset.next));
slider.addEventListener("input", () => jump(slider.value));
viewer.addEventListener("change", () => {
  jump(slider.value);
  void analyse();
});
document.addEventListener("keydown", (event) => {
  if (event.altKey || event.metaKey || (event.target instanceof Element && event.target.closest("input, select, dialog"))) return;
  if (event.key === "ArrowLeft") jump(state().dataset.previous);
  if (event.key === "ArrowRight") jump(state().dataset.next);
});
analysis.addEventListener("click", (event) => {
  const target = event.target instanceof Element ? event.target : null;
  const moment = target?.closest("[data-go]");
  const chart = target?.closest(".spark")?.getBoundingClientRect();
  if (target?.id === "learn") {
    void analyse(true);
  } else if (moment) {
    jump(moment.getAttribute("data-go") ?? 0);
    byId("felt", HTMLElement).scrollIntoView();
  } else if (chart) {
    jump(Math.round(Math.min(Math.max((event.clientX - chart.left) / chart.width, 0), 1) * Number(slider.max)));
  }
});

let analyses = 0;

/** Shows the expert's opinion of the seat on show, or of all. */
async function analyse(learn = false) {
  const request = ++analyses;
  const url = new URL(location.href);
  url.searchParams.set("as", viewer.value);
  if (learn) url.searchParams.set("learn", "");
  analysis.setAttribute("aria-busy", "true");
  analysis.textContent = learn ? "The expert is learning these rules…" : "The expert is going through the game…";
  const { status, text } = await ask(url.href, {}, "analysis");
  if (request !== analyses) return;
  if (status === 200) analysis.innerHTML = text;
  else analysis.textContent = text;
  analysis.removeAttribute("aria-busy");
  markChances();
}
await analyse();
