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
