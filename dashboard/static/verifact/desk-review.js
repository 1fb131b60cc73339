// The stored copy's viewer and the graph.
(() => {
  document.addEventListener("htmx:afterSwap", ({ detail: { target } }) => {
    if (target.id !== "viewer") return;
    target.showModal();
    target.querySelector("#quote")?.scrollIntoView({ block: "center" });
  });
  document.addEventListener("selectionchange", () => {
    const selection = getSelection();
    if (!selection.isCollapsed && selection.anchorNode.parentElement?.closest(".copy")) {
      document.getElementById("selected-words").value = selection.toString().replace(/\s+/g, " ");
    }
  });

  // What was unfolded stays so when the evidence is redrawn.
  let folds = [];
  document.addEventListener("htmx:beforeSwap", () => {
    folds = [...document.querySelectorAll("#evidence details[id]")].map(({ id, open }) => ({ id, open }));
  });
  document.addEventListener("htmx:oobAfterSwap", () => {
    for (const { id, open } of folds) document.getElementById(id)?.toggleAttribute("open", open);
  });
  document.addEventListener("toggle", ({ target }) => {
    if (target.matches(".exclude[open]")) target.querySelector("[name=reason]").focus();
  }, true);

  document.addEventListener("click", (event) => {
    const node = event.target.closest(".graph [href='#graph']");
    if (!node) return;
    event.preventDefault();
    const graph = node.closest("svg");
    const chosen = graph.dataset.chosen === node.dataset.node ? "" : node.dataset.node;
    graph.dataset.chosen = chosen;
    const linked = new Set([chosen]);
    for (const edge of graph.querySelectorAll(".edge")) {
      const ends = [edge.dataset.from, edge.dataset.to];
      if (edge.classList.toggle("lit", ends.includes(chosen))) ends.forEach((end) => linked.add(end));
    }
    for (const each of graph.querySelectorAll(".node")) each.classList.toggle("lit", linked.has(each.dataset.node));
  });
})();
