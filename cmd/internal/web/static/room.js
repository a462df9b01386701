// What a live table and a review share: the rules, and the pace.
import { byId } from "./page.js";

/**
 * Reads a setting, or with a value stores it. A browser may refuse both.
 * @param {string} key
 * @param {string} [value]
 */
export function setting(key, value) {
  try {
    if (value !== undefined) localStorage.setItem(key, value);
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}

export const rules = byId("rules", HTMLDialogElement);
byId("show-rules", HTMLButtonElement).addEventListener("click", () => rules.showModal());

rules.addEventListener("click", (event) => {
  if (event.target instanceof Element && event.target.matches(".below")) rules.scrollBy({ top: 0.8 * rules.clientHeight, behavior: "smooth" });
});

const pace = byId("pace", HTMLSelectElement);
pace.value = setting("pace") ?? pace.value;
pace.addEventListener("change", () => setting("pace", pace.value));

/** What the server says about the frame on show. */
export const state = () => byId("state", HTMLElement);

/** By how much the viewer stretches every pause. */
export const slowness = () => Number(pace.value);

/** How long the frame on show should stay, in milliseconds. */
export const pause = () => Number(state().dataset.pause) * slowness();
