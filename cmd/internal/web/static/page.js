// What every page needs, and the helpers that the other modules share.

/**
 * Returns the element with this id, which the page is known to have.
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function byId(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof type)) throw new Error(`the page has no ${id}`);
  return element;
}

/** @param {number} milliseconds */
export const sleep = (milliseconds) => new Promise((wake) => setTimeout(wake, milliseconds));

/** @param {string} message empty to take the last one away */
export function toast(message) {
  byId("toast", HTMLElement).textContent = message;
}

/**
 * Asks the server for a part of a page, again and again until it answers. So a
 * phone that loses the network, or a server that is started again, goes on.
 * @param {string} url
 * @param {RequestInit} [options]
 * @param {string} [part]
 * @returns {Promise<{status: number, text: string}>}
 */
export async function ask(url, options = {}, part = "frame") {
  for (let failures = 0; ; failures++) {
    try {
      // A connection that died while a phone slept may never report it.
      const response = await fetch(url, { ...options, headers: { "X-Part": part }, signal: AbortSignal.timeout?.(part === "frame" ? 30_000 : 600_000) });
      const text = await response.text();
      if (failures > 0) toast("");
      return { status: response.status, text };
    } catch {
      if (failures > 0) toast("No connection. Trying again; nothing is lost.");
      await sleep(Math.min(300 * 2 ** failures, 1000));
    }
  }
}

/** The parts of the page as the server last sent them, by id. */
const parts = new Map([...document.querySelectorAll("[data-swap]")].map((part) => [part.id, part.innerHTML]));

/**
 * Puts the parts of a frame in place of those on the page. One that has not changed is
 * left alone, with whatever is being pressed, ticked or read aloud in it.
 * @param {string} html from the server, which has escaped all text in it
 */
export function swap(html) {
  const frame = document.createElement("template");
  frame.innerHTML = html;
  const before = new Map([...document.querySelectorAll("[data-key]")].map((e) => [e.getAttribute("data-key"), e.innerHTML]));
  for (const part of frame.content.querySelectorAll("[data-swap]")) {
    if (parts.get(part.id) === part.innerHTML) continue;
    parts.set(part.id, part.innerHTML);
    for (const element of part.querySelectorAll("[data-key]")) {
      element.classList.toggle("changed", before.get(element.getAttribute("data-key")) !== element.innerHTML);
    }
    byId(part.id, HTMLElement).replaceChildren(...part.childNodes);
  }
}

// A form is sent once, however often its button is tapped.
let sent = 0;

/** Loads the page again, but not while a form is on its way, which that would cancel. */
export async function reload() {
  while (Date.now() - sent < 5000) await sleep(100);
  location.reload();
}

addEventListener("pageshow", (event) => {
  sent = 0;
  // Back may bring a page out of the browser's memory, as it was.
  if (event.persisted && document.querySelector("[data-fresh]")) location.reload();
  toast("");
});
addEventListener("submit", (event) => {
  const form = event.target;
  if (event.defaultPrevented || !(form instanceof HTMLFormElement) || form.method !== "post" || event.submitter?.hasAttribute("formmethod")) return;
  const question = form.dataset.confirm;
  if (Date.now() - sent < 5000 || (question && !confirm(question))) event.preventDefault();
  else {
    sent = Date.now();
    if (form.hasAttribute("data-busy")) toast("Timing a few games…");
  }
});

// What is typed into a form with data-keep stays with the page's entry in the history,
// so neither Back nor a reload loses it.
const kept = document.querySelector("form[data-keep]");
if (kept instanceof HTMLFormElement) {
  const boxes = [...kept.elements].filter((e) => e instanceof HTMLInputElement || e instanceof HTMLSelectElement).filter((e) => e.name && !["hidden", "file"].includes(e.type));
  const typed = history.state?.typed === undefined ? null : new URLSearchParams(history.state.typed);
  for (const box of typed ? boxes : []) {
    const values = typed?.getAll(box.name) ?? [];
    const before = box.value;
    if (box instanceof HTMLInputElement && ["radio", "checkbox"].includes(box.type)) box.checked = values.includes(box.value);
    else box.value = values[0] ?? before;
    if (box.value !== before) box.closest("details")?.setAttribute("open", "");
  }
  kept.addEventListener("input", () => {
    const values = new URLSearchParams();
    for (const [name, value] of new FormData(kept)) if (typeof value === "string") values.append(name, value);
    history.replaceState({ ...history.state, typed: String(values) }, "");
  });
}

// Only the seats that the table has get a box.
function showSeats() {
  const chosen = document.querySelector("input[type=radio][name=players]:checked");
  if (!(chosen instanceof HTMLInputElement)) return;
  document.querySelectorAll("[data-field^='agent.']").forEach((field, seat) => field.toggleAttribute("hidden", seat >= Number(chosen.value)));
}
showSeats();
addEventListener("change", showSeats);

const mistake = document.querySelector("[aria-invalid]") ?? document.querySelector(".error.banner");
if (mistake instanceof HTMLElement) {
  mistake.focus();
  mistake.scrollIntoView({ block: "center" });
}
