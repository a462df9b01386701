// Times a turn on the player's own phone, where neither the opened rules nor a
// stalled connection can pass for thinking.
import { rules, setting, state } from "./room.js";

// A reload goes on with the count of its frame.
let [frame, counted] = ["", 0];
try {
  [frame, counted] = JSON.parse(setting("stopwatch") ?? "");
} catch {
  // Nothing was stored.
}
let running = false;
let since = 0;

/** Returns the seconds for which the frame on show has been in sight. */
export function thought() {
  const now = performance.now();
  if (running) counted += (now - since) / 1000;
  [since, running] = [now, !rules.open];
  return counted;
}

/** Starts from zero if another frame is on show than the one that was being timed. */
export function timeFrame() {
  thought();
  const shown = `${state().dataset.base}/${state().dataset.at}`;
  if (shown !== frame) [frame, counted] = [shown, 0];
}

new MutationObserver(thought).observe(rules, { attributeFilter: ["open"] });
addEventListener("pagehide", () => {
  if (state().matches(".asking")) setting("stopwatch", JSON.stringify([frame, thought()]));
});
