// Starts a deck: typeset the maths, fit each slide, then hand over to reveal.js.

// Only spans marked as maths are typeset, so a "\(" in printed output stays as it is.
window.MathJax = {
  startup: { elements: [".math"] },
  options: { enableMenu: false },
  svg: { fontCache: "none" }, // notes are copied to another window, and must bring their glyphs
};

// The speaker's window has none of our style sheets, so the notes carry their own.
const NOTES_STYLE = `<style>.speaker-controls-notes {
  .value { font-size: 18px; line-height: 1.4 }
  mjx-assistive-mml { display: none }
  mjx-container[display] { display: block; margin: .6em 0 }
  svg, img { max-width: 100% }
  h2, h3 { font-size: 1.1em }
  pre { font-size: .8em; white-space: pre-wrap }
  td, th { padding: 0 .5em }
  summary { font-weight: bold }
}</style>`;

const sliders = [...document.querySelectorAll(".frame .nn-slider input")];

// Lowers the type size of some elements together until they fit, and says whether they do.
function shrink(elements, smallest, overflows) {
  if (!elements.length) return true;
  let size = parseFloat(getComputedStyle(elements[0]).fontSize);
  while (overflows() && size > smallest) {
    size -= 1;
    for (const element of elements) element.style.fontSize = `${size}px`;
  }
  return !overflows();
}

// Fonts differ between machines, so type sizes are found here and not at build time.
function fit(section) {
  section.style.display = "block";
  const all = (selector) => [...section.querySelectorAll(selector)];
  const tooWide = (box) => box.scrollWidth > box.clientWidth;
  const body = section.querySelector(".body");

  // A headline or a table reads best unwrapped, if a slightly smaller size allows it.
  for (const [selector, smallest] of [[".frame > h2", 38], [".body :is(.tables, .output):has(table)", 28]]) {
    for (const box of all(selector)) {
      box.style.whiteSpace = "nowrap";
      if (!shrink([box], smallest, () => tooWide(box))) box.style.whiteSpace = "";
    }
  }
  // Code and formulas cannot wrap. They shrink alone, and leave the rest of the slide its size.
  for (const boxes of [all(".body div.math"), all(".body pre:has(code)")]) {
    shrink(boxes, 8, () => boxes.some(tooWide));
  }
  for (const box of all(".body [style*=font-size]:is(div.math, pre, .tables, .output)")) {
    const around = parseFloat(getComputedStyle(box.parentElement).fontSize);
    box.style.fontSize = `${parseFloat(getComputedStyle(box).fontSize) / around}em`;
  }
  shrink([body], 8, () => body.scrollHeight > body.clientHeight || tooWide(body));
  section.style.display = "";
}

function setSlider(slider, value) {
  slider.value = value;
  slider.dispatchEvent(new Event("input", { bubbles: true }));
}

function nudgeSlider(step) {
  const slider = Reveal.getCurrentSlide().querySelector(".frame .nn-slider input");
  if (slider) setSlider(slider, Number(slider.value) + step);
}

function connectSliders() {
  sliders.forEach((slider, index) => {
    // Room for the longest value keeps the handle from jumping under the pointer.
    const frames = [...slider.closest(".nn-slider").querySelectorAll(".nn-frame")];
    const longest = Math.max(...frames.map((frame) => frame.dataset.value.length));
    slider.parentElement.style.setProperty("--longest", longest);
    // reveal.js ignores keys while an input has the focus, which would strand a clicker.
    slider.addEventListener("pointerup", () => slider.blur());
    slider.addEventListener("keydown", (event) => {
      if (!["PageUp", "PageDown", " ", "Escape"].includes(event.key)) return;
      event.preventDefault();
      slider.blur();
    });
    // The speaker's window shows a copy of the deck. A slider moved there moves for the room too.
    slider.addEventListener("input", () => {
      if (!Reveal.isSpeakerNotes()) return;
      window.parent.opener?.postMessage({ slider: index, value: slider.value }, "*");
    });
  });
  window.addEventListener("message", ({ data }) => {
    if (sliders[data?.slider]) setSlider(sliders[data.slider], data.value);
  });
}

// Only reveal.js's print view has one page to a slide, so Ctrl+P goes there first.
function connectPrinting() {
  document.addEventListener("keydown", (event) => {
    if (event.key !== "p" || !(event.ctrlKey || event.metaKey) || Reveal.isPrintView()) return;
    event.preventDefault();
    location.search = "?print-pdf&dialog";
  });
  if (new URLSearchParams(location.search).has("dialog")) Reveal.on("pdf-ready", () => print());
}

window.addEventListener("load", async () => {
  await MathJax.startup.promise;
  document.querySelectorAll(".slides > section").forEach(fit);
  for (const notes of document.querySelectorAll("aside.notes")) {
    notes.insertAdjacentHTML("beforeend", NOTES_STYLE);
  }
  connectSliders();
  connectPrinting();
  await Reveal.initialize({
    width: 1280,
    height: 720,
    margin: 0,
    maxScale: 4,
    center: false,
    controls: false,
    hash: true,
    transition: "none",
    backgroundTransition: "none",
    scrollActivationWidth: null,
    pdfSeparateFragments: false,
    pdfMaxPagesPerSlide: 1,
    keyboard: { 38: () => nudgeSlider(1), 40: () => nudgeSlider(-1) },
    plugins: [RevealNotes],
  });
  Reveal.registerKeyboardShortcut("&#8593; / &#8595;", "Move the slider");
});
