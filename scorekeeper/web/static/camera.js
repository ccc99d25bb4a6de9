/* A photo after a turn becomes a draft, which the recorder checks and confirms like a typed one. */

import { draft, takePhoto, tell } from "./composer.js";
import { expectedLog } from "./outbox.js";
import { byId, element, pause, warningOf } from "./page.js";
import { RETRY_MILLISECONDS, attempt } from "./requests.js";

// More adds nothing for the reader, and takes long on a hall's Wi-Fi.
const PHOTO_PIXELS = 2400;
const PHOTO_PATIENCE_MILLISECONDS = 30000;

const texts = byId("recorder").dataset;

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

async function readPhoto(photo) {
  const options = { method: "POST", headers: { "Content-Type": "image/jpeg" }, body: photo };
  for (;;) {
    const answer = await attempt(`${location.pathname}/photo`, options, PHOTO_PATIENCE_MILLISECONDS);
    if (answer.status !== 503) return answer;
    await pause(RETRY_MILLISECONDS);
  }
}

async function offerPhoto(file) {
  const photo = await shrunk(file).catch(() => null);
  if (!photo) return tell([{ text: texts.sayNoPhoto, warns: true }]);
  const before = JSON.stringify([draft, expectedLog()]);
  const { status, reply } = await readPhoto(photo);
  const isOvertaken = JSON.stringify([draft, expectedLog()]) !== before;
  if (isOvertaken) return;
  if (status !== 200) return tell([warningOf(reply)]);
  if (!reply.offers.length) return tell(reply.notices);
  takePhoto(reply);
}

byId("camera").addEventListener("click", () => byId("photo").click());

byId("photo").addEventListener("change", async ({ target }) => {
  const [file] = target.files;
  if (!file) return;
  tell([{ text: texts.sayReading }]);
  await offerPhoto(file);
  target.value = "";
});
