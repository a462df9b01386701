// Shows who has joined, and loads the table when the game begins.
import { ask, reload, sleep, swap } from "./page.js";

for (;;) {
  await sleep(500);
  const { status, text } = await ask(location.href);
  if (status !== 200) break;
  swap(text);
}
await reload();
