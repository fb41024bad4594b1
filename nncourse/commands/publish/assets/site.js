// On a phone a wide formula shrinks a little and then scrolls, and a keyboard must reach what scrolls.
function fitWideContent() {
  for (const svg of document.querySelectorAll("div.math mjx-container > svg")) {
    svg.style.maxWidth = `max(100%, 0.65 * ${svg.getAttribute("width")})`;
  }
  for (const box of document.querySelectorAll("article :is(div.math, mjx-container, pre, .output)")) {
    if (box.scrollWidth > box.clientWidth) box.tabIndex = 0;
  }
}

window.addEventListener("load", () => MathJax.startup.promise.then(fitWideContent));
window.addEventListener("resize", fitWideContent);
document.addEventListener("toggle", fitWideContent, true);

// myst-nb names each fold "Toggle hidden content", which a reader who speaks its words cannot reach.
document.addEventListener("DOMContentLoaded", () => {
  document.querySelectorAll("article summary").forEach((fold) => fold.removeAttribute("aria-label"));
});

// A tap on a figure enlarges it, and another puts it back.
document.addEventListener("click", ({ target }) => {
  if (!target.matches("article.bd-article img:not(a img)")) return;
  const dialog = document.createElement("dialog");
  dialog.className = "nn-enlarged";
  dialog.innerHTML = "<button>Close</button>";
  dialog.append(Object.assign(new Image(), { src: target.src, alt: target.alt }));
  dialog.onclick = () => dialog.close();
  dialog.onkeydown = (event) => event.stopPropagation(); // Sphinx would swallow Escape
  dialog.onclose = () => dialog.remove();
  document.body.appendChild(dialog).showModal();
});

// On a phone the contents lie over the text, and the theme leaves them there after a choice.
document.addEventListener("click", ({ target }) => {
  const link = target.closest("dialog a[href^='#']");
  if (!link) return;
  const dialog = link.closest("dialog");
  // Closing moves the focus back to the top of the page, so scroll after that.
  const scroll = () => document.getElementById(decodeURIComponent(link.hash.slice(1)))?.scrollIntoView();
  dialog.addEventListener("close", scroll, { once: true });
  dialog.close();
});

// Paper is white, and cannot be unfolded.
window.addEventListener("beforeprint", () => {
  const page = document.documentElement.dataset;
  const { theme } = page;
  const folds = document.querySelectorAll(".nn-result:not([open])");
  page.theme = "light";
  folds.forEach((fold) => (fold.open = true));
  const restore = () => {
    page.theme = theme;
    folds.forEach((fold) => (fold.open = false));
  };
  window.addEventListener("afterprint", restore, { once: true });
});
