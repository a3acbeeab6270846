// Sets a table that is too wide for the page as a list: each row a block, and
// each cell under its column's name. So no word of it has to break.

{
  /** @param {HTMLTableElement} table */
  const fit = (table) => {
    table.classList.remove("stacked");
    const room = table.parentElement?.clientWidth ?? 0;
    table.classList.toggle("stacked", table.offsetWidth > room + 1);
  };

  for (const wrapper of document.querySelectorAll(".table-wrapper")) {
    const table = wrapper.querySelector("table");
    if (!table) continue;
    for (const cell of table.querySelectorAll("td")) {
      cell.dataset.column = table.rows[0].cells[cell.cellIndex].textContent;
    }
    // Stacking changes the wrapper's height, so watch something that has none.
    const ruler = wrapper.appendChild(document.createElement("div"));
    new ResizeObserver(() => fit(table)).observe(ruler);
    document.fonts.addEventListener("loadingdone", () => fit(table));
  }
}
