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
