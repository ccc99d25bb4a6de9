/* The hall's screen: type as large as fits, pages that turn, and finding a name on a phone. */

const SECONDS_A_PAGE = 8;
// In hundredths of the screen's height. The smallest can still be read from the back of a room.
const TYPE_SIZES = [5.4, 4.8, 4.3, 3.8, 3.4, 3.1, 2.8, 2.5];

const hallScreen = document.querySelector(".screen");

function turnsPages() {
  return getComputedStyle(hallScreen).getPropertyValue("--pages").trim() === "turn";
}

function pageWidth(flow) {
  return flow.getBoundingClientRect().width + parseFloat(getComputedStyle(flow).columnGap);
}

function rowsIn(flow) {
  return [...flow.querySelectorAll(".row:not([hidden])")];
}

function pageOf(flow, row) {
  const start = flow.querySelector(".row:not([hidden])").getBoundingClientRect().left;
  return Math.floor((row.getBoundingClientRect().left - start + 2) / pageWidth(flow));
}

function pageCount(flow) {
  const last = rowsIn(flow).pop();
  return last && flow.offsetWidth ? pageOf(flow, last) + 1 : 1;
}

function fitType(flow) {
  for (const size of TYPE_SIZES) {
    flow.style.fontSize = `${size}vh`;
    const isWideEnough = flow.offsetWidth >= parseFloat(getComputedStyle(flow).columnWidth);
    if (isWideEnough && pageCount(flow) === 1) return flow.classList.add("one-page");
  }
}

/** The page follows the clock, so that it goes on turning when the lists are renewed. */
function turnPage(pane) {
  const flow = pane.querySelector(".flow");
  const pages = pageCount(flow);
  const page = Math.floor(Date.now() / 1000 / SECONDS_A_PAGE) % pages;
  const titles = new Set();
  for (const row of rowsIn(flow)) {
    const isOnPage = pageOf(flow, row) === page;
    if (isOnPage && row.parentElement.dataset.title) titles.add(row.parentElement.dataset.title);
  }
  pane.querySelector(".visible").textContent = [...titles].join(", ");
  pane.querySelector(".page").textContent = pages > 1 ? `${page + 1} / ${pages}` : "";
  // Scrolling would stop short on a last page that is not full.
  for (const part of flow.children) Object.assign(part.style, { position: "relative", left: `${-page * pageWidth(flow)}px` });
}

function turnPages() {
  if (turnsPages()) hallScreen.querySelectorAll(".pane").forEach(turnPage);
}

/** Müller, Mueller and Muller are all the same here. */
function plainLetters(text) {
  const others = { ß: "ss", ı: "i", ł: "l", ø: "o", đ: "d" };
  const unaccented = text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
  return unaccented.replace(/[ßıłøđ]/g, (letter) => others[letter]).replace(/([aou])e/g, "$1");
}

function findName() {
  const words = plainLetters(document.getElementById("find").value).split(/[\s,]+/).filter(Boolean);
  hallScreen.classList.toggle("finding", words.length > 0);
  for (const row of hallScreen.querySelectorAll(".row")) {
    row.hidden = !words.every((word) => plainLetters(row.dataset.name).includes(word));
  }
}

function layOutScreen() {
  hallScreen.dataset.show = location.hash.slice(1);
  findName();
  for (const flow of hallScreen.querySelectorAll(".flow")) {
    for (const part of [flow, ...flow.children]) part.removeAttribute("style");
    flow.classList.remove("one-page");
    if (turnsPages()) fitType(flow);
  }
  turnPages();
}

if (hallScreen) {
  for (const event of ["resize", "hashchange", "renewed"]) addEventListener(event, layOutScreen);
  document.getElementById("find").addEventListener("input", layOutScreen);
  setInterval(turnPages, 500);
  layOutScreen();
}
