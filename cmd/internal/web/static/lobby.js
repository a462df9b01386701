// Loads the page again when somebody joins, or the game begins.
import { ask, byId } from "./page.js";

const next = byId("lobby", HTMLElement).dataset.next ?? "";
let status = 204;
while (status === 204) ({ status } = await ask(next));
location.reload();
