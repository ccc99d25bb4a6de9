/* A photo after a turn becomes a draft, which the recorder checks and confirms like a typed one. */

import { draft, takePhoto, tell } from "./composer.js";
import { expectedLog } from "./outbox.js";
import { byId, element, pause, warningOf } from "./page.js";
import { RETRY_MILLISECONDS, attempt, isWorthRepeating } from "./requests.js";

// More adds nothing for the reader, and takes long on a hall's Wi-Fi.
const PHOTO_PIXELS = 2400;
const PHOTO_PATIENCE_MILLISECONDS = 30000;

const texts = byId("recorder").dataset;
let photoCount = 0;

/** Drawing it anew also turns it upright, makes it a JPEG, and leaves out where and when it was taken. */
async function shrunk(file) {
  const picture = await createImageBitmap(file);
  const scale = Math.min(1, PHOTO_PIXELS / Math.max(picture.width, picture.height));
  const size = { width: Math.round(scale * picture.width), height: Math.round(scale * picture.height) };
  const canvas = element("canvas", size);
  const context = Object.assign(canvas.getContext("2d"), { imageSmoothingQuality: "high" });
  context.drawImage(picture, 0, 0, size.width, size.height);
  return new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg", 0.9));
}

/** Returns a text that changes when the words of the draft or the game do. A score that is typed does not change it. */
function situation() {
  return JSON.stringify([draft.words, draft.text, draft.correction, expectedLog()]);
}

/** Sends a photo until it is answered, or until it `isWanted` no more. */
async function readPhoto(photo, isWanted) {
  const options = { method: "POST", headers: { "Content-Type": "image/jpeg" }, body: photo };
  for (;;) {
    const answer = await attempt(`${location.pathname}/photo`, options, PHOTO_PATIENCE_MILLISECONDS);
    if (!isWorthRepeating(answer.status) || !isWanted()) return answer;
    setStatus(texts.sayPhotoWaits);
    await pause(RETRY_MILLISECONDS);
  }
}

async function offerPhoto(file) {
  const [own, before] = [++photoCount, situation()];
  setStatus(texts.sayReading);
  const photo = await shrunk(file).catch(() => null);
  const answer = photo && (await readPhoto(photo, () => own === photoCount && situation() === before));
  if (own !== photoCount) return;
  setStatus("");
  if (!answer) return tell([{ text: texts.sayNoPhoto, warns: true }]);
  if (situation() !== before) return byId("notices").prepend(element("p", { textContent: texts.sayPhotoUnused }));
  if (answer.status !== 200) return tell([warningOf(answer.reply)]);
  if (!answer.reply.offers.length) return tell(answer.reply.notices);
  takePhoto(answer.reply);
}

function setStatus(text) {
  Object.assign(byId("photo-status"), { textContent: text, hidden: !text });
}

byId("camera").addEventListener("click", () => byId("photo").click());

byId("photo").addEventListener("change", ({ target }) => {
  const [file] = target.files;
  if (!file) return;
  tell([]);
  offerPhoto(file);
  target.value = "";
});
