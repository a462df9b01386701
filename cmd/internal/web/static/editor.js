// The editor of a game file: numbered lines, indenting, and mistakes shown where they are.
import { byId, swap, toast } from "./page.js";
import { follow, save, text, unsaved } from "./saving.js";

const lines = byId("lines", HTMLElement);
const verdict = byId("verdict", HTMLElement);
const indent = "    ";

/** An unseen copy of the text lies under the box, to carry the numbers and the marks. */
function copyLines() {
  const typed = text.value.split("\n");
  while (lines.children.length > typed.length) lines.lastChild?.remove();
  while (lines.children.length < typed.length) lines.append(document.createElement("div"));
  typed.forEach((line, i) => lines.children[i].textContent === line || (lines.children[i].textContent = line));
}

/** @param {Iterable<Element>} remarks */
function mark(remarks) {
  for (const line of lines.querySelectorAll("[class]")) line.removeAttribute("class");
  for (const remark of [...remarks].reverse()) {
    const line = lines.children[Math.min(Number(remark.getAttribute("data-line")), lines.children.length) - 1];
    line.className = remark.className;
    line.setAttribute("data-says", remark.querySelector("span")?.textContent ?? "");
  }
}

let checking = new AbortController();

async function check() {
  checking.abort();
  checking = new AbortController();
  verdict.setAttribute("aria-busy", "true");
  try {
    const response = await fetch(`${location.pathname}/check`, { headers: { "X-Part": "verdict" }, signal: checking.signal });
    const answer = await response.text();
    if (!response.ok) return toast(answer);
    swap(answer);
  } catch {
    return; // more was typed, or the server is away; the next save checks again
  }
  verdict.removeAttribute("aria-busy");
  mark(verdict.querySelectorAll("[data-line]"));
  const title = verdict.querySelector("ul")?.dataset.title;
  if (title) byId("title", HTMLElement).textContent = title;
}

let checked = check();
text.addEventListener("saved", () => (checked = check()));
text.addEventListener("input", () => {
  checking.abort();
  verdict.setAttribute("aria-busy", "true");
  mark([]);
  copyLines();
});

/** @param {number} number from 1 */
function goToLine(number) {
  const end = text.value.split("\n").slice(0, number).join("\n").length;
  text.focus({ preventScroll: true });
  text.setSelectionRange(end, end);
  lines.children[number - 1]?.scrollIntoView({ block: "center" });
}

// A link is followed once the text is saved, and one to a table only if the game is sound.
document.addEventListener("click", async (event) => {
  const target = event.target instanceof Element ? event.target : null;
  const line = target?.closest("[data-go]")?.getAttribute("data-go");
  const link = target?.closest("a[href^='/']");
  if (line) goToLine(Number(line));
  if (!(link instanceof HTMLAnchorElement) || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  if (unsaved()) await save();
  if (link.hasAttribute("data-if-sound")) await checked;
  const mistake = link.hasAttribute("data-if-sound") && verdict.querySelector(".mistake");
  if (!mistake) return location.assign(link.href);
  toast("Mend the mistake first.");
  setTimeout(() => toast(""), 3000);
  goToLine(Number(mistake.getAttribute("data-line") ?? 1));
});

/**
 * Types in place of the selection. No newer way leaves the browser's undo working.
 * @param {string} typed
 */
const type = (typed) => document.execCommand(typed ? "insertText" : "delete", false, typed);

let escaped = false;
text.addEventListener("keydown", (event) => {
  const { value, selectionStart: start, selectionEnd: end } = text;
  const lineStart = value.slice(0, start).lastIndexOf("\n") + 1;
  const leaving = escaped;
  if (event.key !== "Shift") escaped = event.key === "Escape";
  if (event.key === "s" && (event.ctrlKey || event.metaKey)) void save();
  else if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  else if (event.key === "Enter") {
    const before = value.slice(lineStart, start);
    type("\n" + /^ */.exec(before)?.[0] + (/^\s*(def|if|elif|else|for|while)\b.*:$/.test(before) ? indent : ""));
  } else if (event.key !== "Tab" || leaving) return;
  else if (start === end && !event.shiftKey) type(indent);
  else {
    const block = value.slice(lineStart, end);
    const shifted = event.shiftKey ? block.replace(/^ {1,4}/gm, "") : block.replace(/^(?=.)/gm, indent);
    text.setSelectionRange(lineStart, end);
    if (shifted !== block) type(shifted);
    text.setSelectionRange(start === end ? lineStart + shifted.length : lineStart, lineStart + shifted.length);
  }
  event.preventDefault();
});

copyLines();
await follow();
