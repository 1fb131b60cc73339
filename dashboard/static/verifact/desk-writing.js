// Citing, autosave and the reason for an override.
(() => {
  const AUTOSAVE_MILLISECONDS = 1000;
  const form = document.getElementById("write");
  if (!form) return;
  const body = document.getElementById("body");
  const status = document.getElementById("draft-status");
  const useSummary = document.getElementById("use-summary");
  let timer;
  let isUnsaved = false;
  let saving = null;

  async function send() {
    const data = new FormData(form);
    isUnsaved = false;
    try {
      const response = await fetch(form.dataset.autosave, { method: "POST", body: data, headers: { "HX-Request": "true" } });
      const text = await response.text();
      isUnsaved ||= !response.ok;
      status.textContent = response.ok ? text : `Not kept. ${text.trimStart().startsWith("<") ? "Copy your text, then reload." : text}`;
    } catch {
      isUnsaved = true;
      status.textContent = "Not kept: the server cannot be reached.";
    }
  }

  // One at a time, so that an older draft never lands after a newer one.
  function autosave() {
    const mine = (saving = (saving ?? Promise.resolve()).then(send).then(() => {
      if (saving === mine) saving = null;
    }));
  }

  form.addEventListener("input", () => {
    isUnsaved = true;
    status.textContent = "";
    clearTimeout(timer);
    timer = setTimeout(autosave, AUTOSAVE_MILLISECONDS);
    showWhatApplies();
  });
  form.addEventListener("submit", (event) => {
    clearTimeout(timer);
    isUnsaved = false;
    if (!saving) return;
    event.preventDefault();
    saving.then(() => setTimeout(() => form.requestSubmit(event.submitter)));
  });
  addEventListener("beforeunload", (event) => {
    if (!isUnsaved) return;
    const hasFailed = status.textContent.startsWith("Not kept");
    if (hasFailed || !navigator.sendBeacon(form.dataset.autosave, new FormData(form))) event.preventDefault();
  });
  document.addEventListener("keydown", (event) => {
    if (event.key !== "s" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    form.requestSubmit(document.getElementById("save"));
  });

  function insert(text) {
    document.getElementById("writing").open = true;
    const at = body.selectionEnd;
    const gap = at && !/[\s\]]/.test(body.value[at - 1]) ? " " : "";
    body.setRangeText(gap + text, at, at, "end");
    body.focus();
    body.dispatchEvent(new Event("input", { bubbles: true }));
  }

  function showWhatApplies() {
    const suggested = document.getElementById("suggestion").dataset.label;
    const chosen = form.querySelector("[name=rating]:checked")?.dataset.label;
    const override = document.getElementById("override");
    const isAsked = document.getElementById("sign-off").textContent.includes("Give a reason");
    override.hidden = !isAsked && !form.elements.override_reason.value && !(suggested && chosen && suggested !== chosen);
    useSummary.hidden = !document.getElementById("summary");
  }

  document.addEventListener("click", ({ target }) => {
    const cite = target.closest("[data-cites]");
    if (cite) insert(`[${cite.dataset.cites}]`);
  });
  useSummary.addEventListener("click", () => insert(document.getElementById("summary").textContent));
  document.addEventListener("htmx:afterSettle", showWhatApplies);
  body.setSelectionRange(body.value.length, body.value.length);
  showWhatApplies();
})();
