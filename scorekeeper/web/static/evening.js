/* Starting a casual game. */

clubPage(location.pathname);

byId("start").addEventListener("submit", async (event) => {
  event.preventDefault();
  const fields = new FormData(event.target);
  const button = event.target.querySelector("button");
  button.disabled = true;
  const wish = { request: newRequestName(), rules: fields.get("rules"), players: fields.getAll("player") };
  const { isTaken, reply } = await post("start", wish);
  button.disabled = false;
  if (isTaken) location.assign(reply.open);
  else showNotices([{ text: reply.message, warns: true }]);
});
