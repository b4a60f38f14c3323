const files = document.getElementById("files");
const [search, verdict] = files.querySelectorAll("input, select");
const headings = [...files.querySelectorAll("th")];
const body = files.querySelector("tbody");
const rows = [...body.rows];
const collator = new Intl.Collator("en", { numeric: true });

files.addEventListener("input", () => {
  const wanted = search.value.trim().toLowerCase();
  for (const row of rows) {
    const hasVerdict = !verdict.value || row.dataset.verdict === verdict.value;
    row.hidden = !(hasVerdict && row.textContent.toLowerCase().includes(wanted));
  }
  files.querySelector("output").value = rows.filter((row) => !row.hidden).length;
});

headings.forEach((heading, column) => {
  heading.addEventListener("click", () => {
    const isNumber = heading.classList.contains("number");
    const descending = heading.ariaSort ? heading.ariaSort === "ascending" : isNumber;
    const key = (row) => row.cells[column].textContent.replaceAll(",", "");
    rows.sort((a, b) => (descending ? -1 : 1) * collator.compare(key(a), key(b)));
    for (const other of headings) other.ariaSort = null;
    heading.ariaSort = descending ? "descending" : "ascending";
    body.replaceChildren(...rows);
  });
});
