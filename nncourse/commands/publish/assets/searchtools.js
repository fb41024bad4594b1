// Search by passage. Sphinx's own finds only pages, and cannot quote them when opened from disk.
// searchindex.js calls search() with the passages of each page. Sphinx supplies the stemmer.

function search(pages) {
  const query = new URLSearchParams(location.search).get("q") ?? "";
  const wordsOf = (text) => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  const stemmer = new Stemmer();
  const known = new Map();
  const stem = (word) => known.get(word) ?? known.set(word, stemmer.stemWord(word)).get(word);

  const typed = wordsOf(query);
  const telling = typed.filter((word) => !new Set(stopwords).has(word));
  const terms = telling.length ? telling : typed;
  if (!terms.length) return;
  const mentions = (text, term) =>
    wordsOf(text).some((word) => stem(word) === stem(term) || (term.length > 3 && word.startsWith(term)));
  const matches = (text) => terms.every((term) => mentions(text, term));

  // A definition comes first, then a heading, then the phrase as it was typed.
  function score({ text, heading, terms: bold, folded }) {
    const phrase = wordsOf(text).join(" ").includes(typed.join(" "));
    return 4 * matches(bold) + 2 * (text === heading) + phrase - 8 * folded;
  }

  function excerpt({ text, folded }) {
    const quote = document.createElement("p");
    if (folded) return Object.assign(quote, { textContent: "In a part that is folded until you open it." });
    const pieces = text.match(/(?:\\\(.*?\\\)|\S)+/g); // a formula stays in one piece
    const isHit = (piece) => terms.some((term) => mentions(piece, term));
    const start = Math.max(0, pieces.findIndex(isHit) - 14);
    if (start) quote.append("… ");
    for (const piece of pieces.slice(start, start + 40)) {
      const mark = Object.assign(document.createElement("mark"), { textContent: piece });
      quote.append(isHit(piece) ? mark : piece, " ");
    }
    if (start + 40 < pieces.length) quote.append("…");
    return quote;
  }

  const found = Object.entries(pages)
    .map(([page, passages]) => ({
      page,
      title: passages[0]?.text,
      hits: passages.filter(({ text }) => matches(text)).sort((a, b) => score(b) - score(a)),
    }))
    .filter(({ hits }) => hits.length)
    .sort((a, b) => score(b.hits[0]) - score(a.hits[0]));

  document.addEventListener("DOMContentLoaded", () => {
    const add = (parent, tag, properties) => parent.appendChild(Object.assign(document.createElement(tag), properties));
    const results = document.getElementById("search-results");
    const count = found.length === 1 ? "1 page" : `${found.length} pages`;
    add(results, "p", { textContent: found.length ? `Found on ${count}.` : "No passage has all of those words." });
    for (const { page, title, hits } of found) {
      add(results, "h2", { textContent: title });
      const list = add(results, "ul");
      const sections = hits.filter((hit, i) => hits.findIndex(({ heading }) => heading === hit.heading) === i);
      for (const hit of sections.slice(0, 3)) {
        const item = add(list, "li");
        const href = `${page.split("/").map(encodeURIComponent).join("/")}#${hit.anchor}`;
        add(item, "a", { href, textContent: hit.heading });
        // A heading is best explained by what follows it.
        const following = pages[page][pages[page].indexOf(hit) + 1];
        item.append(excerpt(hit.text === hit.heading && following?.text ? following : hit));
      }
    }
    document.querySelectorAll("input[name=q]").forEach((input) => (input.value = query));
    results.classList.add("mathjax_process");
    window.addEventListener("load", () => MathJax.startup.promise.then(() => MathJax.typesetPromise([results])));
  });
}
