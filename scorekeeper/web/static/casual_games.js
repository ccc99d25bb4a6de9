/* Starting a casual game. */

import { byId, clubPage, showNotices, warningOf } from "./page.js";
import { postAndAsk } from "./question.js";

clubPage(location.pathname);

byId("start").addEventListener("submit", async (event) => {
  event.preventDefault();
  const fields = new FormData(event.target);
  const button = event.target.querySelector("button");
  button.disabled = true;
  const wish = { rules: fields.get("rules"), players: fields.getAll("player") };
  const { isTaken, reply } = await postAndAsk("start", wish);
  button.disabled = false;
  if (isTaken) location.assign(reply.open);
  else showNotices([warningOf(reply)]);
});
