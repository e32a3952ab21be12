// The lesson editor works without this file. It updates the preview as a moderator types. site.js comes first.
"use strict";

const TYPING_MS = 400;

function startPreview(form) {
  const { signature } = form.elements;
  let timer, latest;
  let suggested = signature?.value;
  let isUnsaved = "unsaved" in form.dataset;

  async function update() {
    const { signal } = (latest = new AbortController());
    try {
      const body = new URLSearchParams(new FormData(form));
      const preview = await fetchFragment(form.dataset.preview, { method: "POST", body, signal });
      swapIn(preview);
      if (signature && !signature.value && document.activeElement !== signature) {
        signature.value = suggested = preview.dataset.signature;
      }
    } catch {
      if (signal.aborted) return;
      const notice = Object.assign(document.createElement("p"), { className: "notice bad" });
      notice.textContent = form.dataset.failed;
      document.getElementById("trial").replaceChildren(notice);
      document.getElementById("trial").ariaBusy = null;
    }
  }

  form.addEventListener("input", ({ target }) => {
    if (target.name === "tell") return;
    isUnsaved ||= target.name !== "sample";
    // The server suggests a signature for the new line. One that was typed is kept.
    if (target.name === "line" && signature.value === suggested) signature.value = "";
    document.getElementById("trial").ariaBusy = "true";
    latest?.abort();
    clearTimeout(timer);
    timer = setTimeout(update, TYPING_MS);
  });
  // This runs after site.js has asked for any confirmation.
  addEventListener("submit", (event) => {
    if (event.target === form && !event.defaultPrevented && !event.submitter.value.startsWith("roll_back")) {
      isUnsaved = false;
    }
  });
  addEventListener("beforeunload", (event) => isUnsaved && event.preventDefault());
}

document.querySelectorAll("[data-preview]").forEach(startPreview);
