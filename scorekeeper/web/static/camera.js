/* A photo after a turn becomes a draft, which the recorder checks and confirms like a typed one. */

// More adds nothing for the reader, and takes long on a hall's Wi-Fi.
const PHOTO_PIXELS = 2400;
const PHOTO_PATIENCE_MILLISECONDS = 30000;

/** Drawing it anew also turns it upright, makes it a JPEG, and leaves out where and when it was taken. */
async function shrunk(file) {
  const picture = await createImageBitmap(file);
  const scale = Math.min(1, PHOTO_PIXELS / Math.max(picture.width, picture.height));
  const size = { width: Math.round(scale * picture.width), height: Math.round(scale * picture.height) };
  const canvas = Object.assign(document.createElement("canvas"), size);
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
  if (!photo) return tell([{ text: recorder.dataset.sayNoPhoto, warns: true }]);
  const before = JSON.stringify([draft, expectedLog()]);
  const { status, reply } = await readPhoto(photo);
  const isOvertaken = JSON.stringify([draft, expectedLog()]) !== before;
  if (isOvertaken) return;
  if (status !== 200) return tell([{ text: reply.message, warns: true }]);
  if (!reply.offers.length) return tell(reply.notices);
  draft.photo = reply;
  takeOffer(0);
}

byId("camera").addEventListener("click", () => byId("photo").click());

byId("photo").addEventListener("change", async ({ target }) => {
  const [file] = target.files;
  if (!file) return;
  tell([{ text: recorder.dataset.sayReading }]);
  await offerPhoto(file);
  target.value = "";
});
