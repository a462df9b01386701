// Prints an answer.
import "./page.js";

document.getElementById("print")?.addEventListener("click", () => print());
