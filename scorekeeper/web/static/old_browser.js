/* Tells a browser that is too old for the pages. It is no module, and uses only what the oldest browsers can read. */

if (!window.HTMLDialogElement || !Array.prototype.at) document.getElementById("too-old").removeAttribute("hidden");
