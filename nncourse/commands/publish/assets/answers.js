// The reader's answers: keeping them, counting them, and putting them in a downloaded notebook.

// One entry for each exercise, so that two tabs never write over each other's work:
// {format: 1, code, verdict: {code, status, html, printed}}. A verdict names the code that it judged.
const Answers = {
  FORMAT: 1,
  key: (name) => `nncourse:answer:${name}`,
  unsaved: new Map(), // what the browser would not store

  stored(name) {
    try {
      return JSON.parse(localStorage.getItem(Answers.key(name)));
    } catch {
      return null;
    }
  },

  read(name) {
    const entry = Answers.unsaved.get(name) ?? Answers.stored(name);
    return entry?.format === Answers.FORMAT ? entry : {};
  },

  // Says whether the change will outlast the page. An entry in a later format is never replaced.
  write(name, change) {
    const entry = { ...Answers.read(name), ...change, format: Answers.FORMAT };
    Answers.unsaved.set(name, entry);
    if (Answers.stored(name)?.format > Answers.FORMAT) return false;
    try {
      localStorage.setItem(Answers.key(name), JSON.stringify(entry));
    } catch {
      return false;
    }
    return Answers.unsaved.delete(name);
  },

  isCorrect(name) {
    const { code, verdict } = Answers.read(name);
    return verdict?.status === "correct" && verdict.code === code;
  },
};

// The notebook behind a download link, and its exercises by name.
function loadLesson(link) {
  return new Promise((resolve, reject) => {
    const script = Object.assign(document.createElement("script"), { src: `${link.href}.js`, onerror: reject });
    script.onload = () => resolve(script.lesson);
    document.head.append(script);
  });
}

document.addEventListener("click", async (event) => {
  const link = event.target.closest("a.nn-download");
  if (!link) return;
  event.preventDefault();
  const [notebook, exercises] = await loadLesson(link);
  for (const [name, { position, check }] of Object.entries(exercises)) {
    const { code } = Answers.read(name);
    if (code?.trim()) notebook.cells[position].source = `${code.trimEnd()}\n\n\n${check}`;
  }
  const file = new Blob([JSON.stringify(notebook, null, 1)], { type: "application/x-ipynb+json" });
  const download = decodeURIComponent(link.pathname.split("/").pop());
  Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download }).click();
});

function showProgress() {
  for (const place of document.querySelectorAll(".nn-progress")) {
    const names = place.dataset.names.split(" ");
    const done = names.filter(Answers.isCorrect).length;
    const bar = Object.assign(document.createElement("progress"), { max: names.length, value: done, ariaHidden: "true" });
    place.replaceChildren(bar, `${done} of ${names.length} done`);
  }
}

window.addEventListener("pageshow", showProgress);
window.addEventListener("storage", showProgress);
