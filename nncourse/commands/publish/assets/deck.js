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
  h4 { margin: .8em 0 0; font-size: 1em }
  pre { font-size: .8em; white-space: pre-wrap }
  td, th { padding: 0 .5em }
}</style>`;

const sliders = [...document.querySelectorAll(".frame .nn-slider input")];
const framesOf = (slider) => [...slider.closest(".nn-slider").querySelectorAll(".nn-frame")];

// The speaker's window previews the deck in two frames. They only display: what is pressed or
// dragged there goes to the room's window, whose state reveal.js sends back.
const isPreview = /[?&]receiver\b/.test(location.search);
const tellRoom = (message) => parent.opener?.postMessage(message, "*");
const call = (method, ...args) =>
  isPreview ? tellRoom(JSON.stringify({ method, args })) : Reveal[method](...args);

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

function showValue(slider, value) {
  slider.value = value;
  slider.dispatchEvent(new Event("input"));
}

// Each value of a slider but the first is a fragment, so "next" steps through them in every window.
function showSteps() {
  for (const slider of sliders) {
    const steps = framesOf(slider).filter((frame) => frame.classList.contains("visible")).length;
    if (steps !== Number(slider.value)) showValue(slider, steps);
  }
}

function stepTo(slider, value) {
  const frames = framesOf(slider);
  if (frames.length < 2 || !frames[value]) return;
  call("slide", Reveal.getIndices().h, 0, Number(frames[1].dataset.fragmentIndex) + value - 1);
}

function nudgeSlider(step) {
  const slider = Reveal.getCurrentSlide().querySelector(".frame .nn-slider input");
  if (slider) stepTo(slider, Number(slider.value) + step);
}

function connectSliders() {
  for (const slider of sliders) {
    const frames = framesOf(slider);
    frames.slice(1).forEach((frame) => frame.classList.add("fragment"));
    // Room for the longest value keeps the handle from jumping under the pointer.
    const longest = Math.max(...frames.map((frame) => frame.dataset.value.length));
    slider.parentElement.style.setProperty("--longest", longest);
    slider.addEventListener("input", (event) => event.isTrusted && stepTo(slider, Number(slider.value)));
    // reveal.js ignores keys while an input has the focus, which would strand a clicker.
    slider.tabIndex = -1;
    slider.closest("label").addEventListener("click", () => setTimeout(() => slider.blur()));
    slider.addEventListener("pointerup", () => slider.blur());
  }
  const changes = new MutationObserver(showSteps);
  for (const frame of sliders.flatMap(framesOf)) changes.observe(frame, { attributeFilter: ["class"] });
  // Paper has room for one value: the one that the lesson shows.
  addEventListener("beforeprint", () => sliders.forEach((slider) => showValue(slider, slider.defaultValue)));
  addEventListener("afterprint", showSteps);
}

// "Next" at the end of a deck opens the following one, and "previous" at its start the one before.
function turn(way) {
  const atEnd = way === "next" ? Reveal.isLastSlide() : Reveal.isFirstSlide();
  const deck = document.querySelector(`link[rel=${way}]`);
  if (atEnd && deck && !Reveal.availableFragments()[way]) location.href = deck.href;
  else Reveal[way]();
}

// A speaker's window outlives its deck. Its heartbeat tells the new deck where the previews are.
function keepPreviewsInStep() {
  const here = location.href.split(/[?#]/)[0];
  addEventListener("message", ({ data, source }) => {
    if (isPreview && data?.deck && source === parent.opener && data.deck !== here) {
      location.replace(`${data.deck}${location.search}#/${data.slide}`);
    } else if (data === "preview-ready") {
      Reveal.dispatchEvent({ type: "overviewhidden" }); // on which the notes plugin sends the state
    } else if (typeof data === "string" && data.includes('"heartbeat"')) {
      for (let i = 0; i < source.length; i++) {
        source[i].postMessage({ deck: here, slide: Reveal.getIndices().h }, "*");
      }
    }
  });
  if (!isPreview) return;
  document.querySelectorAll(".frame :is(a, button)").forEach((control) => (control.inert = true));
  parent.postMessage(JSON.stringify({ namespace: "reveal", eventName: "ready" }), "*");
  tellRoom("preview-ready");
}

// A preview would report each change back, late enough to undo the next. It says only "ready".
const noEchoes = { id: "no-echoes", init: (deck) => void (deck.getConfig().postMessageEvents = false) };

addEventListener("load", async () => {
  await MathJax.startup.promise;
  const sections = document.querySelectorAll(".slides > section");
  sections.forEach(fit);
  for (const notes of document.querySelectorAll("aside.notes")) {
    notes.insertAdjacentHTML("beforeend", NOTES_STYLE);
  }
  connectSliders();
  if (location.hash === "#/last") history.replaceState(null, "", `#/${sections.length - 1}/0/999`);
  // With Alt, reveal.js's own keys skip the steps within a slide.
  const key = (way) => (event) => {
    if (event.altKey || Reveal.isOverview()) Reveal[way]({ skipFragments: true });
    else turn(event.shiftKey && event.keyCode === 32 ? "prev" : way);
  };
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
    keyboard: {
      32: key("next"), // Space
      33: key("prev"), // Page Up and Page Down, which clickers send
      34: key("next"),
      37: key("prev"), // the arrows
      39: key("next"),
      38: () => nudgeSlider(1),
      40: () => nudgeSlider(-1),
    },
    keyboardCondition: ({ keyCode }) => {
      if (isPreview) call("triggerKey", keyCode);
      return !isPreview;
    },
    touch: !isPreview,
    plugins: [RevealNotes, noEchoes],
  });
  Reveal.registerKeyboardShortcut("&#8593; / &#8595;", "Move the slider");
  showSteps();
  keepPreviewsInStep();
});
