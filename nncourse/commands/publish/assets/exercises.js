// The exercises of a live site: an editor for each, and one Python worker that checks them all.

const Python = {
  address: new URL("worker.js", document.currentScript.src),
  worker: null,
  ready: false,
  finish: null, // ends the check in progress

  start() {
    if (Python.worker || location.protocol === "file:") return;
    Python.worker = new Worker(Python.address, { type: "module" });
    Python.worker.onerror = () => Python.stop("Python could not be loaded. Check your connection, then try again.");
    Python.worker.onmessage = ({ data }) => {
      if (data.ready) Python.ready = true;
      else if (data.failure) Python.stop(data.failure);
      else Python.finish(data);
    };
  },

  stop(failure = "Stopped. Your answer is as you left it.") {
    Python.worker?.terminate();
    Object.assign(Python, { worker: null, ready: false });
    Python.finish?.({ failure });
  },

  check(request) {
    if (Python.finish) Python.stop("Stopped, to check your other answer.");
    Python.start();
    Python.worker.postMessage(request);
    return new Promise((resolve) => {
      Python.finish = (outcome) => {
        Python.finish = null;
        resolve(outcome);
      };
    });
  },
};

const FROM_DISK =
  "A browser will not start Python in a page that was opened from disk. In a terminal, go to the " +
  "folder that holds index.html and run “python3 -m http.server --bind 127.0.0.1”, then open " +
  "http://127.0.0.1:8000. What you type here does not move there by itself.";
const NOT_SAVED = "This browser is not saving your answer. Download the notebook before you leave the page.";

const EXERCISE = `
  <label><span></span>
  <textarea wrap="off" spellcheck="false" autocapitalize="off" autocorrect="off" autocomplete="off"></textarea></label>
  <div class="nn-buttons">
    <button>Check</button> <button hidden>Stop</button> <button>Reset</button>
    <small>Shift+Enter checks. Tab indents; Esc, then Tab, moves on.</small>
  </div>
  <div class="nn-verdict mathjax_ignore" role="status"></div>
  <p class="nn-unsaved" role="alert"></p>`;

// The reader's code runs beside the checker and could forge its HTML, so only text and layout pass.
function layoutOnly(node) {
  if (node.nodeType === Node.TEXT_NODE) return node.data;
  const known = /^(div|p|pre|code|strong|b|em|br|ul|ol|li)$/.test(node.localName);
  const copy = document.createElement(known ? node.localName : "span");
  copy.append(...[...node.childNodes].map(layoutOnly));
  return copy;
}

function connectExercise(place, notebook, exercises) {
  const { name } = place.dataset;
  const { position, stub, check } = exercises[name];
  if (stub) place.previousElementSibling.remove(); // the stub, as the plain site shows it
  place.innerHTML = EXERCISE;
  const [box, verdictBox, unsaved] = place.querySelectorAll("textarea, .nn-verdict, .nn-unsaved");
  const [checkButton, stopButton, resetButton] = place.querySelectorAll("button");
  place.querySelector("span").textContent = `Your answer to ${name}`;
  for (const button of place.querySelectorAll("button")) button.ariaLabel = `${button.textContent} ${name}`;

  const element = (tag, textContent) => Object.assign(document.createElement(tag), { textContent });
  const save = (change) => (unsaved.textContent = Answers.write(name, change) ? "" : NOT_SAVED);
  const fitBox = () => (box.rows = Math.max(4, box.value.split("\n").length + 1));
  const isChecking = () => !stopButton.hidden;

  function say(words) {
    verdictBox.dataset.status = "";
    verdictBox.replaceChildren(words);
  }

  function showVerdict() {
    const { verdict } = Answers.read(name);
    if (!verdict || isChecking()) return;
    say(layoutOnly(new DOMParser().parseFromString(verdict.html, "text/html").body));
    if (verdict.printed) verdictBox.prepend(element("pre", verdict.printed));
    if (verdict.code === box.value) verdictBox.dataset.status = verdict.status;
    else verdictBox.prepend(element("p", "Before your latest change:"));
  }

  function restore() {
    box.value = Answers.read(name).code ?? stub;
    fitBox();
    showVerdict();
  }

  // The code of each cell above, with the reader's answers in place of the stubs.
  function earlierCells() {
    const cells = notebook.cells.map((cell) => (cell.cell_type === "code" ? [cell.source, false] : null));
    for (const [other, exercise] of Object.entries(exercises)) {
      cells[exercise.position] = [Answers.read(other).code ?? exercise.stub, true];
    }
    return cells.slice(0, position).filter(Boolean);
  }

  async function runCheck() {
    if (location.protocol === "file:") return say(FROM_DISK);
    if (isChecking()) return;
    const code = box.value;
    save({ code });
    say(Python.ready ? "Checking…" : "Loading Python, which takes a moment the first time…");
    stopButton.hidden = false;
    const outcome = await Python.check([earlierCells(), code, check]);
    if (document.activeElement === stopButton) checkButton.focus();
    stopButton.hidden = true;
    if (outcome.failure) return say(outcome.failure);
    save({ verdict: { ...outcome, code } });
    showVerdict();
  }

  indentAsPython(box);
  box.addEventListener("focus", Python.start);
  box.addEventListener("input", () => {
    save({ code: box.value });
    fitBox();
    // A screen reader would read the verdict out again at every key.
    if (verdictBox.dataset.status || Answers.read(name).verdict?.code === box.value) showVerdict();
  });
  box.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !(event.shiftKey || event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    runCheck();
  });
  checkButton.onclick = runCheck;
  stopButton.onclick = () => {
    Python.stop();
    Python.start();
  };
  resetButton.onclick = () => {
    if (confirm(`Replace your answer to ${name} with the blank exercise?`)) replaceText(box, 0, box.value.length, stub);
  };
  window.addEventListener("storage", ({ key }) => key === Answers.key(name) && restore());
  window.addEventListener("pageshow", ({ persisted }) => persisted && restore());
  restore();
  if (location.protocol === "file:") say(FROM_DISK);
}

async function connectExercises() {
  const places = document.querySelectorAll(".nn-exercise");
  if (!places.length) return;
  const [notebook, exercises] = await loadLesson(document.querySelector("a.nn-download"));
  places.forEach((place) => connectExercise(place, notebook, exercises));
}

document.addEventListener("DOMContentLoaded", connectExercises);
