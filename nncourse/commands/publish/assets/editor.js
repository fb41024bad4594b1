// Python's indentation in a plain text box.

// Typed as if by the reader, so that Undo takes it back.
function replaceText(box, start, end, text) {
  box.focus();
  box.setSelectionRange(start, end);
  if (text || start < end) document.execCommand(text ? "insertText" : "delete", false, text);
}

function indentAsPython(box) {
  const INDENT = "    ";
  // Tab indents only once the reader is at work here, so that tabbing through the page passes by.
  let editing = false;
  box.addEventListener("blur", () => (editing = false));
  box.addEventListener("pointerup", () => (editing = true));

  box.addEventListener("keydown", (event) => {
    const { value, selectionStart: start, selectionEnd: end } = box;
    const lineStart = value.slice(0, start).lastIndexOf("\n") + 1;
    const before = value.slice(lineStart, start);
    if (event.key === "Escape") editing = false;
    else if (!["Tab", "Shift"].includes(event.key)) editing = true;
    if (!editing || event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;

    if (event.key === "Tab" && start === end && !event.shiftKey) {
      replaceText(box, start, end, INDENT.slice(before.length % 4));
    } else if (event.key === "Tab") {
      const lineEnd = `${value}\n`.indexOf("\n", Math.max(start, end - 1));
      const lines = value.slice(lineStart, lineEnd);
      const moved = event.shiftKey ? lines.replace(/^ {1,4}/gm, "") : lines.replace(/^(?=.)/gm, INDENT);
      replaceText(box, lineStart, lineEnd, moved);
      const caret = Math.max(lineStart, start + moved.length - lines.length);
      if (start === end) box.setSelectionRange(caret, caret);
      else box.setSelectionRange(lineStart, lineStart + moved.length);
    } else if (event.key === "Enter" && !event.shiftKey) {
      const opensBlock = /^[^#]*:\s*(#.*)?$/.test(before);
      replaceText(box, start, end, `\n${before.match(/^ */)[0]}${opensBlock ? INDENT : ""}`);
    } else if (event.key === "Backspace" && start === end && /^ +$/.test(before)) {
      replaceText(box, start - (before.length % 4 || 4), end, "");
    } else {
      return;
    }
    event.preventDefault();
  });
}
