// Checks that run inside a page or a deck. Each returns the faults it finds.

const all = (selector, root = document) => [...root.querySelectorAll(selector)];

function rawLatex() {
  const content = document.querySelector("article.bd-article, .slides").cloneNode(true);
  const failed = all("[data-mjx-error], [data-mml-node=mtext][fill=red]", content);
  const faults = failed.map((node) => node.closest("mjx-container").textContent);
  all("pre, code, style, mjx-container, .mathjax_ignore.nn-table", content).forEach((n) => n.remove());
  return faults.concat(content.textContent.match(/\\[a-zA-Z([].{0,30}|\$[^$\n]+\$|\$\$/g) ?? []);
}

function brokenImages() {
  return all("img").filter((image) => !image.naturalWidth).map((image) => image.src.slice(0, 80));
}

// Sphinx, nbconvert and matplotlib fill in a file name or a stock phrase when there is no alt text.
function placeholderAlts() {
  const stock = /\.(png|jpe?g|webp|svg)$|^data:|^<Figure|no description|^(an? )?(image|figure|plot)\b/i;
  return all("img").map((image) => image.alt).filter((alt) => stock.test(alt) || alt.split(" ").length < 6);
}

function sidewaysScroll() {
  const { scrollWidth, clientWidth } = document.documentElement;
  const article = document.querySelector("article.bd-article");
  const extra = Math.max(scrollWidth - clientWidth, article.scrollWidth - article.clientWidth);
  return extra > 0 ? [`${extra} px too wide`] : [];
}

// Measured on what is drawn, with every fragment shown, and not as deck.js measures it.
function badSlides() {
  const SMALLEST_TYPE = 18; // lets a line of code reach 100 characters
  return Reveal.getSlides().flatMap((slide, index) => {
    Reveal.slide(index, 0, 99);
    const body = slide.querySelector(".body");
    const top = slide.querySelector("h1, h2").getBoundingClientRect().bottom;
    const bottom = slide.querySelector("footer").getBoundingClientRect().top;
    const drawn = all("*", body).filter((node) => !node.closest("mjx-assistive-mml, svg *"));
    const boxes = drawn.map((node) => node.getBoundingClientRect()).filter((box) => box.width && box.height);
    const sizes = [body, ...all("div.math, pre, table", body)].map((node) => parseFloat(getComputedStyle(node).fontSize));
    const faults = {
      "is empty": !body.innerText.trim() && !body.querySelector("img, svg"),
      overflows: bottom > 720 || boxes.some((b) => b.left < 0 || b.right > 1280 || b.top < top - 1 || b.bottom > bottom + 1),
      "is too full to read": Math.min(...sizes) < SMALLEST_TYPE,
    };
    return Object.keys(faults).filter((fault) => faults[fault]).map((fault) => `slide ${index + 1} ${fault}`);
  });
}

// What a reader can see from each prediction to the next.
function afterEachPrediction() {
  const found = [];
  let passedFold = false;
  const walker = document.createTreeWalker(document.querySelector("article"));
  for (let node; (node = walker.nextNode()); ) {
    if (node.matches?.("blockquote") && /^\s*Predict first/.test(node.textContent)) {
      found.push({ text: "", outputs: 0, outputsBeforeFold: 0 });
      passedFold = false;
    }
    const seen = found.at(-1);
    if (!seen || !(node.checkVisibility ? node : node.parentElement).checkVisibility()) continue;
    if (node.nodeType === Node.TEXT_NODE) seen.text += node.data.replace(/\s+/g, " ");
    else if (node.matches?.(".nn-result")) passedFold = true;
    else if (node.matches?.(".cell_output")) seen[passedFold ? "outputs" : "outputsBeforeFold"] += 1;
  }
  return found;
}
