/* A link to the page where casual games are started, on a phone that has opened that page before. */

import { clubPage } from "./page.js";

for (const link of document.querySelectorAll(".to-club")) {
  link.hidden = !clubPage();
  link.href = clubPage() ?? "";
}
