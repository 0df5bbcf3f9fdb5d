// Lets the reader tick steps, reword them, and save them as a plan for "mnemolint apply".
// A folder's `draft` holds the ids of the ticked steps, and the reader's words for each step by its id.

const storageKey = (folder) => `mnemolint ${folder.planFile}`;

function loadDraft(folder) {
  try {
    const { ticked, words } = JSON.parse(sessionStorage.getItem(storageKey(folder)));
    return { ticked: new Set(ticked.filter((id) => folder.offers.has(id))), words: new Map(words) };
  } catch {
    return { ticked: new Set(), words: new Map() };
  }
}

// Where the browser keeps nothing, it asks before the page is left.
function storeDraft() {
  const { ticked, words } = folder.draft;
  try {
    sessionStorage.setItem(storageKey(folder), JSON.stringify({ ticked: [...ticked], words: [...words] }));
  } catch {
    onbeforeunload = (event) => event.preventDefault();
  }
}

const wordsFor = (offer) => folder.draft.words.get(offer.id) ?? offer.fields.map((field) => field.value);

function offerStep(offer) {
  const tick = el("input", "tick");
  tick.type = "checkbox";
  tick.onchange = () => tickStep(offer, tick.checked);
  const certainty = offer.draft ? el("strong", "warning", " draft: ") : el("strong", "fixable", " sure: ");
  const fields = offer.fields.map((field, i) => field.label && editableField(offer, field, i));
  const step = el("div", "step", el("label", "", tick, certainty, offer.effect), fields);
  step.dataset.step = offer.id;
  showStep(step);
  return step;
}

function editableField(offer, field, position) {
  const text = el("textarea", "");
  text.rows = 1;
  text.dataset.position = position;
  text.oninput = () => {
    folder.draft.words.set(offer.id, wordsFor(offer).with(position, text.value));
    tickStep(offer, true);
  };
  return el("label", "field", field.label, text);
}

// The same step may be on the page several times: in the list, in the open note, and beside other findings.
function showStep(step) {
  const offer = folder.offers.get(step.dataset.step);
  step.querySelector(".tick").checked = folder.draft.ticked.has(offer.id);
  for (const text of step.querySelectorAll("textarea")) {
    if (text !== document.activeElement) text.value = wordsFor(offer)[text.dataset.position];
  }
}

function tickStep(offer, isTicked) {
  const { ticked } = folder.draft;
  for (const other of tickedOffers()) {
    const isRival = isTicked && offer.choice !== "" && other.choice === offer.choice;
    if (other.id === offer.id || isRival) ticked.delete(other.id);
  }
  if (isTicked) ticked.add(offer.id);
  storeDraft();
  document.querySelectorAll(".step").forEach(showStep);
  showPlan();
}

// A note is always merged into one with an earlier path, so taking later paths first follows a chain of merges.
function tickedOffers() {
  const compare = (a, b) => (a < b ? -1 : Number(a > b));
  const offers = [...folder.draft.ticked].map((id) => folder.offers.get(id));
  return offers.sort((a, b) => a.order - b.order || compare(b.note, a.note) || compare(a.id, b.id));
}

// A split finds its lines by how they start, which a replacement earlier in the plan may have changed.
function startOfLine(offer, field) {
  const original = folder.byPath.get(offer.note).source.split("\n")[field.line - 1];
  let line = original;
  for (const other of tickedOffers()) {
    if (other.old && other.note === offer.note) line = line.replace(other.old, () => oneLine(wordsFor(other)[0] ?? ""));
  }
  return line.includes(field.value) ? field.value : line.trim();
}

const oneLine = (text) => text.replace(/\s*[\r\n]\s*/g, " ");

// Each value is written as a JSON string, which YAML reads whatever punctuation is in it.
function stepText(offer) {
  const values = offer.fields.map((field, i) =>
    field.label ? oneLine(wordsFor(offer)[i]) : startOfLine(offer, field),
  );
  return offer.pieces.map((piece, i) => (i < values.length ? piece + JSON.stringify(values[i]) : piece)).join("");
}

function planText() {
  const steps = tickedOffers().map(stepText).join("\n");
  return `${folder.planHeader}\n${steps.replace(/^/gm, "  ")}\n`;
}

function savePlan() {
  const download = el("a", "");
  download.href = URL.createObjectURL(new Blob([planText()]));
  download.download = folder.planFile;
  download.click();
}

function showPlan() {
  const offers = tickedOffers();
  const list = el(
    "details",
    "",
    el("summary", "", "What you ticked"),
    el(
      "ol",
      "",
      offers.map((offer) => el("li", "", offer.effect)),
    ),
  );
  list.open = $("plan").querySelector("details")?.open ?? false;
  $("plan").hidden = offers.length === 0;
  fill(
    "plan",
    button("", savePlan, `Save ${count(offers.length, "step")} as a plan`),
    el("p", "muted", "Then, in the download folder: ", el("code", "", `mnemolint apply ${folder.planFile}`)),
    list,
  );
  makeRoomForPlan();
}

function makeRoomForPlan() {
  const MARGIN = 24;
  const height = $("plan").hidden ? 0 : $("plan").offsetHeight + MARGIN;
  document.documentElement.style.setProperty("--bar", `${height}px`);
}
