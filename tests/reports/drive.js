// Uses a long table as a reader would, and writes what was visible after each step into the page's title.
addEventListener("load", () => {
  const grid = document.querySelector(".grid");
  const seen = {};
  const look = (step) => {
    const rows = [...grid.querySelectorAll("tbody tr")].filter((row) => row.getClientRects().length);
    seen[step] = rows.map((row) => row.cells[0].firstChild.textContent.trim());
  };
  const press = (label) => {
    const button = [...grid.querySelectorAll("button")].find((button) => button.textContent.startsWith(label));
    button.focus();
    document.activeElement.click();
  };
  const search = (words) => {
    grid.querySelector("input").value = words;
    grid.querySelector("input").dispatchEvent(new Event("input"));
  };

  look("at first");
  press("Value");
  look("top values");
  press("Show all");
  look("values down");
  press("Value");
  look("values up");
  press("Games");
  look("games down");
  press("Card");
  look("names up");
  search("STICKS fetches");
  look("by what it does");
  seen.count = grid.querySelector("output").textContent;
  search("<script>");
  look("by an odd name");
  search("cafe");
  look("without the accent");
  search("");
  look("cleared");
  document.title = JSON.stringify(seen);
});
