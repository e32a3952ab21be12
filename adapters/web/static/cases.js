// The case and group pages work without this file. It keeps a half-written reply, and shows a delivery as it ends.
"use strict";

const DELIVERIES = document.currentScript.dataset.deliveries;
const LONGEST_WAIT_MS = 30000;

// A reply outlasts a link, a reload and an ended session. It stays in this tab until it has been sent.
function keepReply() {
  const box = document.querySelector("[data-reply]");
  const key = `reply ${location.pathname}`;
  const isSent = new URLSearchParams(location.search).get("done")?.startsWith("answer");
  if (isSent && sessionStorage.submitted === key) sessionStorage.removeItem(key);
  delete sessionStorage.submitted;
  if (!box) return;
  box.value ||= sessionStorage.getItem(key) ?? "";
  box.addEventListener("input", () => sessionStorage.setItem(key, box.value));
  box.form.addEventListener("submit", () => (sessionStorage.submitted = key));
}

async function followDeliveries(wait) {
  const pending = [...document.querySelectorAll("[data-pending]")];
  if (!pending.length) return;
  await new Promise((resolve) => setTimeout(resolve, wait));
  const cases = pending.map((line) => line.dataset.pending).join("-");
  const fresh = await fetchFragment(`${DELIVERIES}?cases=${cases}`).catch(() => null);
  for (const line of [...(fresh?.children ?? [])]) {
    if (pending.some((old) => old.id === line.id)) swapIn(line);
  }
  followDeliveries(Math.min(2 * wait, LONGEST_WAIT_MS));
}

keepReply();
followDeliveries(500);
