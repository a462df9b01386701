// Lets a playtest sheet be dropped anywhere on the form.
import "./page.js";

const upload = document.getElementById("upload");
if (upload instanceof HTMLInputElement) {
  const box = upload.closest(".drop");
  const chosen = () => {
    const most = Number(upload.dataset.most);
    const size = upload.files?.[0]?.size ?? 0;
    upload.setCustomValidity(size > most ? `This file is over the limit of ${most / 2 ** 20} MiB.` : "");
    upload.reportValidity();
    const sheet = document.querySelector("[name=pace][value=sheet]");
    if (sheet instanceof HTMLInputElement && upload.files?.length) sheet.checked = true;
  };
  upload.addEventListener("change", chosen);
  // Choosing another pace lets go of the file.
  document.addEventListener("change", (event) => {
    if (event.target instanceof Element && event.target.matches("[name=pace]:not([value=sheet])")) {
      upload.value = "";
      chosen();
    }
  });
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
    box?.scrollIntoView({ block: "center" });
    chosen();
  });
}
