// Lets a playtest sheet be dropped anywhere on the form.
import { byId, toast } from "./page.js";

const upload = document.getElementById("upload");
if (upload instanceof HTMLInputElement) {
  const box = upload.closest(".drop");
  // The server keeps the file at once, since no browser keeps it through Back or a reload.
  const chosen = () => {
    const size = upload.files?.[0]?.size ?? 0;
    if (size > Number(upload.dataset.most)) {
      upload.value = "";
      toast("That file is far too large for a playtest sheet.");
    } else if (upload.files?.length) byId("keep-sheet", HTMLButtonElement).click();
  };
  upload.addEventListener("change", chosen);
  document.addEventListener("dragover", (event) => {
    event.preventDefault();
    box?.classList.add("over");
  });
  document.addEventListener("dragleave", () => box?.classList.remove("over"));
  document.addEventListener("drop", (event) => {
    event.preventDefault();
    box?.classList.remove("over");
    if (!event.dataTransfer?.files.length) return;
    upload.files = event.dataTransfer.files;
    chosen();
  });
}
