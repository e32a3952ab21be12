// Keeps the progress of sources up to date, and refuses a large upload before it is sent.
"use strict";

const PROGRESS_MS = 2000;

// Only what is changing is replaced, so an open note or a half-typed question stays.
async function followProgress(address) {
  while (document.querySelector("[data-active]")) {
    await new Promise((resolve) => setTimeout(resolve, PROGRESS_MS));
    const response = document.hidden ? null : await fetch(address).catch(() => null);
    if (response?.status === 401 || response?.status === 403) return;
    if (!response?.ok) continue;
    const fresh = new DOMParser().parseFromString(await response.text(), "text/html");
    for (const element of document.querySelectorAll("[data-active], [data-follows]")) {
      if (!fresh.getElementById(element.id)?.isEqualNode(element)) element.replaceWith(fresh.getElementById(element.id) ?? "");
    }
  }
}

function checkSize(picker) {
  const bytes = [...picker.files].reduce((sum, file) => sum + file.size, 0);
  picker.setCustomValidity(bytes > picker.dataset.maxBytes ? picker.dataset.tooLarge : "");
  picker.reportValidity();
}

document.querySelectorAll("[data-sources]").forEach((list) => followProgress(list.dataset.sources));
document.querySelectorAll("[data-max-bytes]").forEach((picker) => picker.addEventListener("change", () => checkSize(picker)));
