// A heading of a table.sortable sorts by its cells' data-key, or else their text.
// Numbers compare by value however long they are, and empty cells go last.
const collator = new Intl.Collator("en", { numeric: true });
const isNumber = (key) => /^\d+(\.\d+)?$/.test(key);
const digits = (key) => (key + ".").indexOf(".");
const compare = (a, b) =>
  isNumber(a) && isNumber(b) ? digits(a) - digits(b) || (a > b) - (a < b) : collator.compare(a, b);
for (const heading of document.querySelectorAll("table.sortable thead th")) {
  const button = document.createElement("button");
  button.append(...heading.childNodes);
  heading.append(button);
  heading.addEventListener("click", () => {
    const sign = heading.ariaSort === "ascending" ? -1 : 1;
    for (const other of heading.parentNode.cells) other.ariaSort = null;
    heading.ariaSort = sign > 0 ? "ascending" : "descending";
    const body = heading.closest("table").tBodies[0];
    const keyed = Array.from(body.rows, (row) => {
      const cell = row.cells[heading.cellIndex];
      return [cell.dataset.key ?? cell.textContent.trim(), row];
    });
    keyed.sort(([a], [b]) => !a - !b || sign * compare(a, b));
    body.replaceChildren();
    for (const [, row] of keyed) body.append(row);
  });
}
