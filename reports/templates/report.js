// Sorting, searching and shortening of tables. The page is whole without it.
const FIRST_ROWS = 12;
const NUMBER = /^[<>]?([+-]?[\d,]*\.?\d+)%?$/;
const alphabet = new Intl.Collator("en", { numeric: true });

function make(tag, properties) {
  return Object.assign(document.createElement(tag), properties);
}

function mainText(cell) {
  return [...cell.childNodes].filter((node) => node.nodeName !== "SMALL").map((node) => node.textContent).join("").trim();
}

// Numbers or else texts, with null for a missing value.
function sortKeys(cells) {
  const texts = cells.map(mainText).map((text) => (text === "" || text === "-" ? null : text));
  const numbers = cells.map((cell, index) => {
    const number = parseFloat(cell.dataset.order ?? texts[index]?.match(NUMBER)?.[1].replaceAll(",", ""));
    return Number.isNaN(number) ? null : number;
  });
  const numeric = cells.some((cell) => cell.dataset.order) || texts.every((text, index) => !text || numbers[index] !== null);
  return numeric ? numbers : texts;
}

function sorted(rows, column, sign) {
  const keys = sortKeys(rows.map((row) => row.cells[column]));
  const compare = (one, other) => (typeof one === "number" ? one - other : alphabet.compare(one, other));
  return rows
    .map((row, index) => ({ row, key: keys[index] }))
    .sort((a, b) => (a.key === null || b.key === null ? (a.key === null) - (b.key === null) : sign * compare(a.key, b.key)))
    .map(({ row }) => row);
}

function plain(text) {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
}

function enhance(grid) {
  const table = grid.querySelector("table");
  const body = table.tBodies[0];
  const rows = [...body.rows];
  const titles = [...table.tHead.rows[0].cells];
  const words = new Map(rows.map((row) => [row, plain([...row.cells].map((cell) => cell.textContent).join(" "))]));
  const search = make("input", { type: "search", placeholder: "Search this table" });
  const count = make("output");
  const more = make("button", { type: "button", className: "more" });
  let short = grid.classList.contains("long");

  function show() {
    const wanted = plain(search.value).split(/\s+/);
    const found = [...body.rows].filter((row) => wanted.every((word) => words.get(row).includes(word)));
    const visible = new Set(short ? found.slice(0, FIRST_ROWS) : found);
    rows.forEach((row) => row.classList.toggle("away", !visible.has(row)));
    count.textContent = found.length < rows.length ? `${found.length} of ${rows.length} rows match` : `${rows.length} rows`;
    more.textContent = short ? `Show all ${found.length} rows` : `Show only the first ${FIRST_ROWS}`;
    more.hidden = found.length <= FIRST_ROWS;
  }

  function sortBy(title) {
    const before = title.getAttribute("aria-sort");
    const ascending = before ? before === "descending" : title.classList.contains("words");
    titles.forEach((other) => other.removeAttribute("aria-sort"));
    title.setAttribute("aria-sort", ascending ? "ascending" : "descending");
    body.append(...sorted(rows, title.cellIndex, ascending ? 1 : -1));
    show();
  }

  for (const title of titles) {
    title.replaceChildren(make("button", { type: "button", textContent: title.textContent, onclick: () => sortBy(title) }));
  }
  if (grid.classList.contains("searchable")) {
    search.setAttribute("aria-label", `Search: ${table.getAttribute("aria-label")}`);
    search.oninput = show;
    grid.prepend(make("div", { className: "tools" }));
    grid.firstChild.append(search, count);
  }
  if (short) {
    more.onclick = () => {
      short = !short;
      show();
      if (short) more.scrollIntoView({ block: "nearest" });
    };
    grid.append(more);
  }
  grid.classList.add("live");
  show();
}

document.querySelectorAll(".sortable").forEach(enhance);
// Unfolding a table can move its chart to a row of its own.
for (const fold of document.querySelectorAll(".half details")) {
  fold.ontoggle = () => fold.firstElementChild.scrollIntoView({ block: "nearest" });
}
addEventListener("beforeprint", () => document.querySelector(".rulings")?.setAttribute("open", ""));
