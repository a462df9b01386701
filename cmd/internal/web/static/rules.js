// Prints the sheet of rules.
import { byId } from "./page.js";

byId("print", HTMLElement).addEventListener("click", () => print());
