// Lets the reader tick steps, reword them, and save them as a plan for "mnemolint apply".

// Each step is known by its first wording, so that one which mends many findings is taken once.
function offerStep({ yaml, draft }) {
  const tick = el("input", "tick"), words = el("textarea", "");
  Object.assign(tick, { type: "checkbox", onchange: () => chooseStep(yaml, tick.checked ? words.value : undefined) });
  Object.assign(words, { spellcheck: false, ariaLabel: "The step's words", oninput: () => chooseStep(yaml, words.value) });
  const step = el("div", "step", el("label", "", tick, el("strong", draft ? "warning" : "fixable", draft ? " draft: read it first" : " sure")), words);
  step.dataset.step = yaml;
  showStep(step);
  return step;
}

function showStep(step) {
  const chosen = folder.chosen.get(step.dataset.step), words = step.querySelector("textarea");
  step.querySelector("input").checked = chosen !== undefined;
  if (words !== document.activeElement) words.value = chosen ?? (words.value || step.dataset.step);
  words.rows = words.value.split("\n").length;
}

function chooseStep(yaml, words) {
  if (words === undefined) folder.chosen.delete(yaml);
  else folder.chosen.set(yaml, words);
  document.querySelectorAll(".step").forEach(showStep);
  showPlan();
}

// Steps that move lines or notes come last, so that the others still find them.
function planText() {
  const isLate = (words) => /^- \{?(fit|merge|retire|rm|mv)\b/.test(words), steps = [...folder.chosen.values()].sort((a, b) => isLate(a) - isLate(b));
  return `version: 1\nfolder: ${JSON.stringify(folder.health.path)}\nsteps:\n${steps.join("\n").replace(/^/gm, "  ")}\n`;
}

function showPlan() {
  const save = () => Object.assign(el("a", ""), { href: URL.createObjectURL(new Blob([planText()])), download: "plan.yaml" }).click();
  $("plan").hidden = folder.chosen.size === 0;
  fill("plan", button("", save, `Save ${count(folder.chosen.size, "step")} as a plan`), el("code", "", " then: mnemolint apply plan.yaml"));
}
