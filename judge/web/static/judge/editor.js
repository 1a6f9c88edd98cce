// Puts an editor in the place of the text area. The form works without it.
(() => {
  const form = document.getElementById("solution");
  const outcome = document.getElementById("outcome");
  const { code, language, file, input } = form.elements;
  const MODES = { c: "c_cpp", cpp: "c_cpp", go: "golang", pypy: "python" };
  const chosen = () => language.selectedOptions[0]?.dataset ?? {};

  ace.config.set("useStrictCSP", true);
  const box = Object.assign(document.createElement("div"), { id: "editor" });
  code.after(box);
  code.hidden = true;
  const editor = ace.edit(box, {
    theme: { cssClass: "ace-judge" }, // its colours are in pages.css
    minLines: 14,
    maxLines: 26,
    useWorker: false,
    showPrintMargin: false,
    showFoldWidgets: false,
    placeholder: code.placeholder,
  });
  editor.renderer.setScrollMargin(8, 8);
  editor.session.setNewLineMode("unix");
  editor.textInput.getElement().setAttribute("aria-labelledby", "editor-name keys");

  function useLanguage(name) {
    if ([...language.options].some((option) => option.value === name)) language.value = name;
    editor.session.setMode(`ace/mode/${MODES[language.value] ?? language.value}`);
    for (const fact of document.querySelectorAll("[data-fact]")) fact.textContent = chosen()[fact.dataset.fact];
  }

  const codeDraft = new Draft(
    `code:${form.dataset.problem}`,
    box,
    () => ({ code: editor.getValue(), language: language.value }),
    (values) => {
      useLanguage(values.language);
      editor.session.setValue(values.code); // with no undo, which would lead into another draft
    },
  );
  const inputDraft = new Draft(
    `input:${form.dataset.problem}`,
    input,
    () => ({ input: input.value }),
    (values) => (input.value = values.input),
  );

  function isUntouched() {
    return !code.value.trim() || [...language.options].some((option) => option.dataset.starter === code.value);
  }

  function useStarter(name) {
    useLanguage(name);
    codeDraft.begin({ code: chosen().starter ?? "", language: language.value });
  }

  function refuse(text) {
    const notice = Object.assign(document.createElement("p"), { className: "notice bad", textContent: text });
    outcome.replaceChildren(notice);
    code.dispatchEvent(new Event("input"));
    outcome.scrollIntoView({ block: "nearest" });
  }

  async function open(picked) {
    if (picked.size > form.dataset.mostBytes) return refuse(form.dataset.tooLarge);
    const bytes = new Uint8Array(await picked.arrayBuffer());
    const encoding = { 0xff: "utf-16le", 0xfe: "utf-16be" }[bytes[0]] ?? "utf-8";
    const extension = picked.name.slice(picked.name.lastIndexOf(".")).toLowerCase();
    const fits = (option) => option.dataset.extensions.split(" ").includes(extension);
    const name = [...language.selectedOptions, ...language.options].find(fits)?.value ?? language.value;
    try {
      codeDraft.replace({ code: new TextDecoder(encoding, { fatal: true }).decode(bytes), language: name });
    } catch {
      refuse(form.dataset.notText);
    }
  }

  // Earlier releases kept a problem's code and input under one key.
  const oldKey = `draft:${form.dataset.problem}`;
  const old = stored.get("localStorage", oldKey);
  const moved = (draft, values) => Draft.add(draft.name, { values, isTyped: true, at: Date.now() });
  if (old && moved(codeDraft, { code: old.code, language: old.language }) && moved(inputDraft, { input: old.input })) {
    stored.set("localStorage", oldKey, null);
  }

  const earlier = "earlier" in form.dataset && { code: code.value, language: language.value };
  code.value = "";
  editor.on("change", () => {
    code.value = editor.getValue();
    code.dispatchEvent(new Event("input"));
    codeDraft.save();
  });
  inputDraft.resume();
  codeDraft.resume();
  if (earlier) {
    codeDraft.replace(earlier);
    const url = new URL(location);
    url.searchParams.delete("edit");
    history.replaceState(null, "", url);
  } else if (isUntouched()) useStarter(stored.get("localStorage", "language"));

  input.addEventListener("input", () => inputDraft.save());
  language.addEventListener("change", () => {
    useLanguage(language.value);
    stored.set("localStorage", "language", language.value);
    if (isUntouched()) useStarter(language.value);
    else codeDraft.save();
  });
  form.addEventListener("htmx:beforeRequest", () => stored.set("localStorage", "language", language.value));
  file.addEventListener("change", async () => {
    if (file.files.length) await open(file.files[0]);
    file.value = "";
  });

  for (const [keys, id] of [["Enter", "run"], ["Shift-Enter", "submit"]]) {
    editor.commands.addCommand({
      name: id,
      bindKey: { win: `Ctrl-${keys}`, mac: `Command-${keys}|Ctrl-${keys}` },
      exec: () => document.getElementById(id).click(),
    });
  }
  // Tab indents. Right after Esc it is hidden from the editor, and so moves the focus.
  let isLeaving = false;
  const onKey = (event) => {
    if (event.key === "Tab" && isLeaving) event.stopPropagation();
    if (event.key !== "Shift") isLeaving = event.key === "Escape";
  };
  box.addEventListener("keydown", onKey, { capture: true });

  // "Edit and run" takes a sample from the page, and a failing input from the server.
  document.body.classList.add("has-editor");
  document.addEventListener("click", async ({ target }) => {
    if (!target.matches(".use-input")) return;
    let text = target.closest("figure").querySelector("pre").textContent;
    if (target.dataset.from) {
      const reply = await fetch(target.dataset.from, { headers: { "HX-Request": "true" } });
      const isInput = reply.headers.has("Content-Disposition");
      const size = isInput && Number(reply.headers.get("Content-Length"));
      if (!isInput || size > input.dataset.mostBytes) {
        const reason = isInput ? input.dataset.tooLarge : new DOMParser().parseFromString(await reply.text(), "text/html").body.textContent;
        return target.replaceWith(Object.assign(document.createElement("span"), { className: "fault", textContent: reason }));
      }
      text = await reply.text();
    }
    inputDraft.replace({ input: text });
    document.getElementById("own").open = true;
    input.focus();
  });

  let marker = null;
  outcome.addEventListener("outcome", ({ detail }) => {
    if (marker !== null) editor.session.removeMarker(marker);
    const blamed = outcome.querySelector(".why [data-line]") ?? outcome.querySelector("[data-line]");
    const row = detail.isCurrent ? blamed?.dataset.line - 1 : NaN;
    marker = row >= 0 ? editor.session.addMarker(new ace.Range(row, 0, row, 1), "failed-line", "fullLine") : null;
    if (row >= 0) editor.scrollToLine(row, true, false);
  });
})();
