// Dialogs, messages and keyboard shortcuts, for every page of the desk.
(() => {
  const TOAST_MILLISECONDS = 6000;
  const toast = document.getElementById("toast");
  let toastTimer;

  function showProblem(origin, text) {
    const beside = origin.closest("dialog[open] form")?.querySelector("[data-problem]");
    const notice = beside ?? document.createElement("p");
    notice.textContent = text;
    notice.hidden = false;
    if (beside) return;
    notice.className = "notice tone-error";
    clearTimeout(toastTimer);
    toast.replaceChildren(notice);
  }

  document.addEventListener("htmx:responseError", ({ detail: { elt, xhr } }) => {
    const isPage = xhr.responseText.trimStart().startsWith("<");
    showProblem(elt, isPage ? `That did not work (error ${xhr.status}).` : xhr.responseText);
  });
  document.addEventListener("htmx:sendError", ({ detail }) => {
    showProblem(detail.elt, "The server cannot be reached. Nothing was changed.");
  });
  document.addEventListener("htmx:afterRequest", ({ detail: { elt, successful } }) => {
    if (!successful || !elt.matches("form")) return;
    if ("resets" in elt.dataset) elt.reset();
    elt.querySelector("[data-problem]")?.setAttribute("hidden", "");
    elt.closest("dialog")?.close();
  });
  document.addEventListener("htmx:oobAfterSwap", ({ detail }) => {
    if (detail.target !== toast) return;
    clearTimeout(toastTimer);
    toastTimer = setTimeout(() => toast.replaceChildren(), TOAST_MILLISECONDS);
  });
  toast.addEventListener("click", () => toast.replaceChildren());

  document.addEventListener("click", ({ target }) => {
    const opener = target.closest("[data-opens]");
    if (opener) document.getElementById(opener.dataset.opens).showModal();
    target.closest("[data-closes]")?.closest("dialog").close();
  });
  document.addEventListener("change", ({ target }) => {
    if (target.matches("select, [type=radio]")) target.closest("[data-submits-on-change]")?.requestSubmit();
  });

  // Speech input sets off single keys by accident, so they can be switched off.
  const singleKeys = document.getElementById("single-keys");
  if (!singleKeys) return;
  singleKeys.checked = localStorage.getItem("single-keys") !== "off";
  singleKeys.addEventListener("change", () => localStorage.setItem("single-keys", singleKeys.checked ? "on" : "off"));
  document.addEventListener("keydown", (event) => {
    const isTyping = event.target.matches("textarea, select, input:not([type=checkbox], [type=radio])");
    const hasModifier = event.ctrlKey || event.metaKey || event.altKey;
    if (isTyping || hasModifier || !singleKeys.checked || document.querySelector("dialog[open]")) return;
    document.dispatchEvent(new CustomEvent("desk:key", { detail: event.key }));
    const control = document.querySelector(`[data-key="${CSS.escape(event.key)}"]`);
    if (!control) return;
    event.preventDefault();
    control.closest("details")?.setAttribute("open", "");
    if (control.matches("a, button")) control.click();
    else control.focus();
  });
})();
