for (const heading of document.querySelectorAll("thead th")) {
  heading.addEventListener("click", () => {
    const body = heading.closest("table").tBodies[0];
    const direction = heading.ariaSort === "ascending" ? -1 : 1;
    for (const other of heading.parentElement.cells) other.ariaSort = null;
    heading.ariaSort = direction > 0 ? "ascending" : "descending";
    const compare = (one, other) => {
      const [a, b] = [one, other].map((row) => row.cells[heading.cellIndex]);
      const [x, y] = [a, b].map((cell) => cell.dataset.order);
      if (x && y) return direction * (x - y);
      if (x || y) return x ? -1 : 1; // a cell with no number goes last either way
      return direction * a.textContent.localeCompare(b.textContent, undefined, { numeric: true });
    };
    body.append(...[...body.rows].sort(compare));
  });
}

const filters = document.querySelector("#filters");
if (filters) {
  const rows = [...document.querySelectorAll(".scorecard tbody tr")];
  const [text, meeting, count] = ["#filter", "#meeting", "#count"].map((id) => document.querySelector(id));
  const apply = () => {
    // A number matches only as a whole, so that "1" does not find "11".
    const terms = text.value.toLowerCase().split(/\s+/).filter(Boolean).map((term) => {
      const escaped = term.replace(/[.*+?^${}()|[\]\\]/g, "\\$&");
      return new RegExp(escaped.replace(/^\d/, "(?<!\\d)$&").replace(/\d$/, "$&(?!\\d)"));
    });
    for (const row of rows) {
      const name = row.cells[0].textContent.toLowerCase();
      row.hidden = !terms.every((term) => term.test(name)) || Boolean(meeting?.checked && !row.matches(".meets"));
    }
    const shown = rows.filter((row) => !row.hidden).length;
    count.textContent = shown < rows.length ? `${shown} of ${rows.length}` : `${rows.length} rows`;
  };
  filters.addEventListener("input", apply);
  filters.hidden = false;
  apply();
}

// Nobody can unfold the rules on paper.
addEventListener("beforeprint", () => {
  const folded = document.querySelectorAll("details.printed:not([open])");
  for (const details of folded) details.open = true;
  addEventListener("afterprint", () => folded.forEach((details) => (details.open = false)), { once: true });
});
