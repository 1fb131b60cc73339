// Move through the queue's rows, and tick them.
(() => {
  const rows = [...document.querySelectorAll("#rows tbody tr")];
  if (!rows.length) return;
  const tickOf = (row) => row.querySelector("[name=claim]");
  const tickedCount = () => rows.filter((row) => tickOf(row).checked).length;

  document.getElementById("rows").addEventListener("change", ({ target }) => {
    if (target.id === "tick-all") rows.forEach((row) => (tickOf(row).checked = target.checked));
    document.getElementById("ticked").textContent = `${tickedCount()} ticked`;
  });
  // Enter in a field would press the first button, which is not the one beside it.
  document.querySelector(".bulk").addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !event.target.matches("input, select")) return;
    event.preventDefault();
    event.target.nextElementSibling.click();
  });

  document.addEventListener("desk:key", ({ detail: key }) => {
    const place = rows.indexOf(document.activeElement.closest("tr"));
    const step = { j: 1, k: -1 }[key];
    if (step) rows[Math.max(0, Math.min(rows.length - 1, place + step))].querySelector("a").focus();
    if (place >= 0 && (key === "x" || (key === "a" && !tickedCount()))) tickOf(rows[place]).click();
    if (key === "a" && tickedCount()) document.getElementById("take").click();
  });
})();
