// Opens and closes notes, and lists those that the search and the legend pick.

const NOTES_PER_PAGE = 50;
const KIND_NAMES = {
  other: "other or no type",
  unlinked: "links to no note",
  unlisted: "not in the index",
  lost: "never loaded",
  stale: "cites something that is gone",
  waiting: "waits for review",
};

const noteLink = (note, ...children) => link({ note: note.path }, () => openNotes({ note: note.path }), ...children);
const noteItem = (note, ...more) =>
  el(
    "li",
    "",
    noteLink(note, dot(note.kind ?? "other", note.unlinked ? "unlinked" : ""), note.label),
    waitingMark(note),
    ...more,
  );
// Files that are no notes, such as the index, come last: it mentions nearly everything.
function pickedNotes() {
  const words = wordsOf(state.search);
  const notes = isKind(state.kind) ? folder.notes.filter(KINDS[state.kind]) : folder.notes;
  let others = [];
  if (state.kind === "waiting") others = folder.others.filter(KINDS.waiting);
  else if (words.length > 0 && !isKind(state.kind)) others = folder.others;
  return [...searchNotes(notes, words), ...searchNotes(others, words)];
}

function countMatches(picked) {
  const others = picked.filter((file) => !file.kind).map((file) => file.path);
  return [`${number(picked.length - others.length)} of ${count(folder.notes.length, "note")}`, ...others].join(
    ", and ",
  );
}

// Focus moves to the details, since what had it may be gone.
function openNotes(changes) {
  go({ note: "", finding: "", view: "", ...("note" in changes ? {} : { listed: "" }), ...changes });
  $("details").focus({ preventScroll: true });
  revealDetails();
}

// In the narrow layout the details are below the findings.
function revealDetails() {
  const { top } = $("details").getBoundingClientRect();
  if (getComputedStyle($("notes")).position !== "sticky" && (top < 0 || top > innerHeight / 2))
    $("notes").scrollIntoView();
  else if (top > innerHeight - 200) $("details").scrollIntoView({ block: "nearest" });
  const place = state.note && $("details").querySelector(".line.current, mark");
  if (place && place.getBoundingClientRect().top > innerHeight - 120) place.scrollIntoView({ block: "center" });
}

function showDetails() {
  const note = folder.byPath.get(state.note),
    picked = pickedNotes(),
    narrowed = wordsOf(state.search).length > 0 || isKind(state.kind);
  const finding = folder.findings.find(({ id, path }) => id === state.finding && path === state.note);
  $("matches").textContent = narrowed ? countMatches(picked) : "";
  const drawn = note?.kind && note;
  $("notes").classList.toggle("reading", Boolean(note));
  view.highlight(drawn, drawn ? new Set([note, ...note.near]) : narrowed ? new Set(picked) : null);
  const back = link({}, closeNote, narrowed ? "← Matching notes" : "← All notes");
  if (note) fill("details", describeNote(note, finding, back));
  else if (finding)
    fill("details", back, el("h2", "", finding.path), el("div", "finding current", describeFinding(finding, Infinity)));
  else if (state.note)
    fill("details", back, el("p", "", `${state.note} is not in this audit. It may have been renamed or removed.`));
  else fill("details", state.kind === "groups" ? describeGroups() : describePicked(picked));
  $("details").scrollTop = 0;
  if (note) showPlace();
}

// Brings the open finding's line, or else the first word found, into view.
function showPlace() {
  const place = $("details").querySelector(".line.current") ?? $("details").querySelector("mark");
  if (place)
    $("details").scrollTop += place.getBoundingClientRect().top - $("details").getBoundingClientRect().top - 200;
}

// The place that a note was opened from.
let left;

function leaveList() {
  if (!state.note)
    left = { page: scrollY, details: $("details").scrollTop, focus: focusedLink(), search: state.search };
}

function closeNote() {
  if (!state.note) return;
  go({ note: "", finding: "", view: "" });
  if (left?.search !== state.search) return;
  scrollTo(0, left.page);
  $("details").scrollTop = left.details;
  if (!document.activeElement.matches("input")) focusLink(left.focus);
}

// Part of the pane may lie below the window, and the browser's own page would skip that part.
function turnPage(by, event) {
  const pane = $("details"),
    { top, bottom } = pane.getBoundingClientRect(),
    was = pane.scrollTop;
  if (!pane.contains(event.target)) return;
  pane.scrollTop += by * (Math.min(bottom, innerHeight) - Math.max(top, 0) - 40);
  if (pane.scrollTop !== was) event.preventDefault();
}

const clearKind = () => state.kind && link({}, () => openNotes({ kind: "" }), "← All notes");

function describePicked(picked) {
  const words = wordsOf(state.search);
  const removed =
    state.kind === "waiting" ? folder.removed.filter((path) => words.every((word) => folded(path).includes(word))) : [];
  return [
    clearKind(),
    el("h2", "", words.length ? "Matching notes" : "Notes", state.kind && `: ${KIND_NAMES[state.kind] ?? state.kind}`),
    !words.length &&
      !state.kind &&
      folder.others.map((file) => el("p", "", noteLink(file, file.path), waitingMark(file))),
    pagedList("listed", NOTES_PER_PAGE, picked, (note) =>
      noteItem(note, words.length > 0 && whyItMatched(note, words)),
    ),
    removed.map((path) => el("p", "", path, el("span", "warning", " · removed, waits for review"))),
    picked.length + removed.length === 0 && sayNoNoteMatches(),
  ];
}

function sayNoNoteMatches() {
  if (!state.search && !state.kind) return el("p", "muted", "This folder has no notes.");
  return el(
    "p",
    "muted",
    "No note matches. ",
    link({}, () => openNotes({ kind: "", search: "" }), "Show all notes"),
  );
}

function describeGroups() {
  return [
    clearKind(),
    el("h2", "", "Groups that could become a hub"),
    folder.health.hub_groups.map((group) =>
      el(
        "details",
        "",
        el("summary", "", `${group.name} (${group.notes.length})`),
        list(
          "ul",
          "",
          group.notes.map((path) => noteItem(folder.byPath.get(path))),
        ),
      ),
    ),
  ];
}

function showLegend({ notes }) {
  fill(
    "legend",
    list(
      "ul",
      "",
      Object.entries(KINDS)
        .filter(([, test]) => notes.some(test))
        .map(([kind, test]) => {
          const mark = ["unlinked", "unlisted"].includes(kind)
            ? dot("other", kind)
            : !["lost", "stale", "waiting"].includes(kind) && dot(kind);
          const toggle = button(
            "plain",
            () => go({ kind: state.kind === kind ? "" : kind, note: "", finding: "", listed: "" }),
            mark,
            `${KIND_NAMES[kind] ?? kind} (${number(notes.filter(test).length)})`,
          );
          toggle.dataset.kind = kind;
          return el("li", "", toggle);
        }),
    ),
  );
}

function markLegend() {
  for (const toggle of $("legend").querySelectorAll("button")) toggle.ariaPressed = toggle.dataset.kind === state.kind;
}
