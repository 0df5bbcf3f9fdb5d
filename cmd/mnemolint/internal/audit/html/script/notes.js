// Shows one note, or the list of those that the search and the legend pick.

const NOTES_PER_PAGE = 50;
const KIND_NAMES = { other: "other or no type", unlinked: "links to no note", unlisted: "not in the index", lost: "never loaded", stale: "cites a path that is gone" };

const noteLink = (note, ...children) => link({ note: note.path }, () => openNotes({ note: note.path }), ...children);
const noteItem = (note, ...more) => el("li", "", noteLink(note, dot(note.kind, note.unlinked ? "unlinked" : ""), note.label), ...more);
const pickedNotes = () => searchNotes(folder.notes.filter(KINDS[state.kind] ?? Boolean), wordsOf(state.search));

// Focus moves to the details, since what had it may be gone.
function openNotes(changes) {
  go({ note: "", finding: "", ...("note" in changes ? {} : { listed: "" }), ...changes });
  $("details").focus({ preventScroll: true });
  revealDetails();
}

// In the narrow layout the details are below the findings.
function revealDetails() {
  const { top } = $("details").getBoundingClientRect();
  if (getComputedStyle($("notes")).position !== "sticky" && (top < 0 || top > innerHeight / 2)) $("notes").scrollIntoView();
  else if (top > innerHeight - 200) $("details").scrollIntoView({ block: "nearest" });
}

function showDetails() {
  const note = folder.byPath.get(state.note), picked = pickedNotes(), narrowed = wordsOf(state.search).length > 0 || state.kind in KINDS;
  const finding = folder.findings.find(({ id, path }) => id === state.finding && path === state.note);
  $("matches").textContent = narrowed ? `${number(picked.length)} of ${count(folder.notes.length, "note")}` : "";
  view.highlight(note, note ? new Set([note, ...note.near]) : narrowed ? new Set(picked) : null);
  const back = link({}, () => openNotes({ note: "" }), narrowed ? "← Matching notes" : "← All notes");
  if (note) fill("details", back, describeNote(note, finding));
  else if (finding) fill("details", back, el("h2", "", finding.path), el("div", "finding current", describeFinding(finding, Infinity)));
  else fill("details", state.kind === "groups" ? describeGroups() : describePicked(picked));
  $("details").scrollTop = 0;
}

const clearKind = () => state.kind && link({}, () => openNotes({ kind: "" }), "← All notes");

function describePicked(picked) {
  const words = wordsOf(state.search);
  return [clearKind(), el("h2", "", words.length ? "Matching notes" : "Notes", state.kind && `: ${KIND_NAMES[state.kind] ?? state.kind}`),
    picked.length ? pagedList("listed", NOTES_PER_PAGE, picked, (note) => noteItem(note, words.length > 0 && whyItMatched(note, words))) : el("p", "muted", "None.")];
}

function describeGroups() {
  return [clearKind(), el("h2", "", "Groups that could become a hub"), folder.health.hub_groups.map((group) => el("details", "",
    el("summary", "", `${group.name} (${group.notes.length})`), list("ul", "", group.notes.map((path) => noteItem(folder.byPath.get(path))))))];
}

// The finding that was asked for comes first, so that it is in sight.
function describeNote(note, current) {
  const section = (title, notes) => [el("h3", "", `${title} (${notes.length})`), list("ul", "", notes.map((other) => noteItem(other)))];
  const findings = note.findings.toSorted((a, b) => (b === current) - (a === current));
  return [el("h2", "", note.label), el("p", "muted", dot(note.kind), `${note.hub ? "hub" : note.type || "no type"} · ${note.path}`),
    el("h3", "", `Findings (${findings.length})`),
    findings.map((finding) => el("div", finding === current ? "finding current" : "finding",
      el("p", "muted", finding.path === note.path ? `Line ${finding.line}` : `${finding.path}:${finding.line}, which hides this note`),
      describeFinding(finding, finding.path === note.path ? Infinity : 0))),
    section("Links to", note.to), section("Linked from", note.from),
    el("h3", "", "Text"), note.description && el("p", "description", note.description), el("pre", "", note.body)];
}

function showLegend({ notes }) {
  fill("legend", list("ul", "", Object.entries(KINDS).filter(([, test]) => notes.some(test)).map(([kind, test]) => {
    const mark = ["unlinked", "unlisted"].includes(kind) ? dot("other", kind) : !["lost", "stale"].includes(kind) && dot(kind);
    const toggle = button("plain", () => go({ kind: state.kind === kind ? "" : kind, note: "", finding: "", listed: "" }), mark, `${KIND_NAMES[kind] ?? kind} (${number(notes.filter(test).length)})`);
    toggle.dataset.kind = kind;
    return el("li", "", toggle);
  })));
}

function markLegend() {
  for (const toggle of $("legend").querySelectorAll("button")) toggle.ariaPressed = toggle.dataset.kind === state.kind;
}
