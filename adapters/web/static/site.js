// Every page works without this file. It adds shortcuts and updates to the conversation.
"use strict";

const POLL_MS = 15000;
const DRAFT_CHARACTERS = 2_000_000;

function addCopyButtons(root) {
  const { copy, copied } = document.body.dataset;
  for (const block of root.querySelectorAll(".answer pre:has(code), #report pre, .file-text pre")) {
    const frame = Object.assign(document.createElement("div"), { className: "copyable" });
    const button = Object.assign(document.createElement("button"), { type: "button", textContent: copy });
    button.addEventListener("click", async () => {
      // A page served over plain HTTP has no clipboard, so there the text is selected.
      if (!navigator.clipboard) return getSelection().selectAllChildren(block);
      await navigator.clipboard.writeText(block.textContent.trimEnd());
      button.textContent = copied;
    });
    block.replaceWith(frame);
    frame.append(block, button);
  }
}

// The server has escaped the fragment, as it does a whole page.
async function fetchFragment(url, options) {
  const response = await fetch(url, options);
  if (!response.ok) throw new Error(response.statusText);
  return new DOMParser().parseFromString(await response.text(), "text/html").body.firstElementChild;
}

function swapIn(fragment) {
  document.getElementById(fragment.id).replaceWith(fragment);
  addCopyButtons(fragment);
}

// What was typed outlasts a button press or a refusal. It stays in this tab until it has been sent.
function keepDraft(form) {
  const box = form.querySelector("textarea");
  const isDone = sessionStorage.isSent && form.dataset.draft !== "refused";
  if (isDone || new URLSearchParams(location.search).get("done") === "forget") delete sessionStorage.draft;
  delete sessionStorage.isSent;
  if (!box) return;
  box.value ||= sessionStorage.draft ?? "";
  box.addEventListener("input", () => {
    delete sessionStorage.draft; // a text over the storage's quota must not leave an older one behind
    if (box.value.length <= DRAFT_CHARACTERS) sessionStorage.draft = box.value;
  });
  form.addEventListener("submit", () => (sessionStorage.isSent = "1"));
}

// An error page hands the text back, and its Back button leads to the box with the text in it.
function showDraft(label) {
  const box = label.querySelector("textarea");
  if (sessionStorage.isSent) box.value ||= sessionStorage.draft ?? "";
  delete sessionStorage.isSent;
  label.hidden = !box.value;
}

async function refreshTranscript() {
  const { poll, version } = document.getElementById("transcript").dataset;
  if (!poll || document.hidden) return;
  const fresh = await fetchFragment(poll).catch(() => null);
  if (fresh && fresh.dataset.version !== version) swapIn(fresh);
}

document.addEventListener("submit", (event) => {
  const question = event.submitter?.dataset.confirm;
  if (question && !confirm(question)) return event.preventDefault();
  const { busy } = event.target.dataset;
  if (busy && event.submitter) {
    const label = event.submitter.textContent;
    event.submitter.textContent = busy;
    addEventListener("pageshow", () => (event.submitter.textContent = label), { once: true });
  }
});

document.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.isComposing) return;
  const field = event.target;
  const isShortcut = field.matches("textarea") && (event.ctrlKey || event.metaKey);
  const button = isShortcut
    ? field.form?.querySelector("[data-default]")
    : field.matches(".search input") && field.parentElement.querySelector("button");
  if (button) {
    event.preventDefault();
    button.click();
  }
});

// A screenshot can be pasted straight into the box.
document.addEventListener("paste", (event) => {
  const picker = event.target.form?.querySelector("[type=file]");
  if (!picker || !event.clipboardData.files.length || event.clipboardData.getData("text/plain")) return;
  const files = new DataTransfer();
  for (const file of [...picker.files, ...event.clipboardData.files]) files.items.add(file);
  picker.files = files.files;
  event.preventDefault();
});

addCopyButtons(document);
document.querySelectorAll("[data-draft]").forEach(keepDraft);
document.querySelectorAll("[data-typed]").forEach(showDraft);
if (document.getElementById("transcript")) {
  setInterval(refreshTranscript, POLL_MS);
  document.addEventListener("visibilitychange", refreshTranscript);
}
