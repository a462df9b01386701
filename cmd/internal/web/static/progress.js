// Follows a study until it leaves the queue, and then shows its answer.
import { ask, reload, sleep, swap } from "./page.js";

for (;;) {
  await sleep(600);
  const { status, text } = await ask(location.href);
  if (status !== 200) break;
  swap(text);
}
await reload();
