// Keeps the editor's text and the game's file the same. Until the server has a text, the
// browser's own storage holds it.
import { ask, byId, sleep, toast } from "./page.js";

export const text = byId("text", HTMLTextAreaElement);
const note = byId("saved", HTMLElement);
const path = location.pathname;
const drafts = `draft of ${path} `;
const ownDraft = drafts + Math.random(); // another tab has its own

/** The file as this tab last knew it. */
let file = { text: text.value, stamp: text.dataset.stamp ?? "" };
/** @type {Promise<void> | undefined} */
let saving;
let timer = 0;

export const unsaved = () => text.value !== file.text;

/** @param {Record<string, string>} fields */
function form(fields) {
  const body = new FormData();
  for (const [name, value] of Object.entries(fields)) body.append(name, value);
  return body;
}

/**
 * A browser may refuse its storage, and the text is then safe only once it is saved.
 * @param {() => void} use
 */
function withStorage(use) {
  try {
    use();
  } catch {
    // See above.
  }
}

/** @param {string} message */
function tell(message) {
  toast(message);
  setTimeout(() => toast(""), 15_000);
}

function keepDraft() {
  withStorage(() => (unsaved() ? localStorage.setItem(ownDraft, JSON.stringify({ text: text.value, stamp: file.stamp })) : localStorage.removeItem(ownDraft)));
}

async function send() {
  while (unsaved()) {
    const sent = text.value;
    const answer = await ask(path, { method: "POST", body: form({ text: sent, stamp: file.stamp }) });
    if (answer.status !== 200) return void (note.textContent = `Not saved. ${answer.text}`);
    const { stamp, kept } = JSON.parse(answer.text);
    file = { text: sent, stamp };
    keepDraft();
    if (kept) tell(`The file had been changed elsewhere. That text is kept as version ${kept}.`);
  }
  note.textContent = "Saved.";
  text.dispatchEvent(new Event("saved"));
}

/** Sends what has been typed, one request at a time. */
export function save() {
  clearTimeout(timer);
  return (saving ??= send().finally(() => (saving = undefined)));
}

text.addEventListener("input", () => {
  keepDraft();
  note.textContent = "Saving…";
  clearTimeout(timer);
  timer = setTimeout(save, 400);
});
addEventListener("pagehide", () => unsaved() && navigator.sendBeacon(path, form({ text: text.value, stamp: file.stamp })));

/** @param {string} value */
function replaceText(value) {
  const { selectionStart, selectionEnd } = text;
  text.value = value;
  text.setSelectionRange(selectionStart, selectionEnd);
  text.dispatchEvent(new Event("input"));
}

/** Takes up what a tab left unsaved. If the file has changed since, that becomes a version. */
async function recover() {
  /** @type {[string, typeof file][]} */
  let left = [];
  withStorage(() => (left = Object.entries(localStorage).filter(([key]) => key.startsWith(drafts) && key !== ownDraft).map(([key, draft]) => [key, JSON.parse(draft)])));
  for (const [key, draft] of left) {
    if (draft.stamp === file.stamp && !unsaved()) replaceText(draft.text);
    else {
      const answer = await ask(path, { method: "POST", body: form({ text: draft.text, aside: "" }) });
      if (answer.status !== 200) continue;
      const { kept } = JSON.parse(answer.text);
      if (kept) tell(`The file has changed since you last typed here. What you typed is kept as version ${kept}.`);
    }
    withStorage(() => localStorage.removeItem(key));
  }
}

/** Shows a change that another tab or editor makes, unless something is being typed here. */
export async function follow() {
  await recover();
  for (; ; await sleep(1000)) {
    const known = file;
    if (document.hidden || unsaved() || saving) continue;
    const answer = await ask(`${path}?stamp=${known.stamp}`);
    if (answer.status === 404) note.textContent = "This game has been removed. Type anything to bring it back.";
    if (answer.status !== 200 || known !== file || unsaved() || saving) continue;
    file = JSON.parse(answer.text);
    replaceText(file.text);
  }
}
