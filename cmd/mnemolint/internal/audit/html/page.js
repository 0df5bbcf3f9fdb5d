// Fills the page. A note's words only ever become text nodes.

const TYPES = ["user", "feedback", "project", "reference"];
const SEVERITIES = ["error", "warning", "info"];
const MOST_ROWS = 1000;

const $ = (id) => document.getElementById(id);
const folders = JSON.parse($("data").textContent);
const view = new GraphView($("graph"), $("scene"), select);
let folder, byPath, selected;

function el(name, className, ...children) {
  const node = document.createElement(name);
  if (className) node.className = className;
  node.append(...children.flat().filter(Boolean));
  return node;
}

const fill = (id, ...children) => $(id).replaceChildren(...children.flat().filter(Boolean));
const count = (n, noun) => `${n.toLocaleString("en")} ${noun}${n === 1 ? "" : "s"}`;
const folded = (text) => text.normalize("NFD").replace(/[\u0300-\u036f]/g, "").toLowerCase();
const holdsAll = (text, query) => folded(query).split(/\s+/).every((word) => text.includes(word));

function showFolder(index) {
  folder = folders[index];
  const { notes, links, findings, health } = folder;
  byPath = new Map(notes.map((note) => [note.path, note]));
  for (const note of notes) {
    const kind = note.hub ? "hub" : TYPES.includes(note.type) ? note.type : "other";
    const words = folded([note.label, note.path, note.description, note.type].join(" "));
    Object.assign(note, { kind, words, to: [], from: [], near: new Set(), findings: [] });
  }
  for (const [from, to] of links.map((pair) => pair.map((i) => notes[i]))) {
    from.to.push(to);
    to.from.push(from);
    from.near.add(to);
    to.near.add(from);
  }
  for (const finding of findings) byPath.get(finding.path)?.findings.push(finding);
  for (const note of notes) note.unlinked = note.findings.some((finding) => finding.rule === "note-unlinked");

  document.title = `Memory audit: ${health.path}`;
  $("title").textContent = health.path;
  document.querySelector("main").classList.toggle("few", notes.length <= 12);
  showFigures(health);
  showLegend(notes);
  showBudget(health.index);
  showActions(health);
  view.show(notes, links, health.islands.map((island) => island.map((path) => byPath.get(path))));
  $("search").value = "";
  select(null);
  fill("severity", new Option("All severities", ""), SEVERITIES.map((name) => new Option(name)));
  fill("rule", new Option("All rules", ""), [...new Set(findings.map((f) => f.rule))].sort().map((name) => new Option(name)));
  showFindings();
}

function showFigures(health) {
  const share = ({ count, of }) => (of ? `${Math.floor((100 * count) / of)}%` : "–");
  const figure = (name, value, className) => el("div", "", el("dt", "", name), el("dd", className, String(value)));
  fill("figures", figure("Notes", health.notes), figure("Listed", share(health.listed)), figure("Linked", share(health.linked)),
    figure("One fact", share(health.single_fact)), figure("Errors", health.errors, health.errors ? "error" : ""),
    figure("Warnings", health.warnings, health.warnings ? "warning" : ""));
}

function dot(kind, mark = "") {
  const node = el("span", `dot ${mark}`);
  node.style.setProperty("--hue", `var(--${kind})`);
  return node;
}

function showLegend(notes) {
  const item = (mark, name, test) => notes.some(test) && el("li", "", mark, `${name} (${notes.filter(test).length})`);
  fill("legend",
    [...TYPES, "hub", "other"].map((kind) => item(dot(kind), kind === "other" ? "other or no type" : kind, (note) => note.kind === kind)),
    item(dot("other", "unlinked"), "links to no note", (note) => note.unlinked),
    item(dot("other", "unlisted"), "not in the index", (note) => !note.listed));
}

function showBudget(index) {
  const gauge = (name, used, limit) => {
    const bar = el("div", `bar ${used > limit ? "error" : used > 0.8 * limit ? "warning" : ""}`, el("div"));
    bar.firstChild.style.width = `${Math.min(100, (100 * used) / limit)}%`;
    return [el("p", "gauge", name, el("span", "muted", `${used.toLocaleString("en")} of ${limit.toLocaleString("en")}`)), bar];
  };
  if (!index.readable) return fill("budget", el("h2", "", "Index budget"), el("p", "error", "MEMORY.md is missing or unreadable."));
  const lost = index.lost.filter((path) => byPath.has(path));
  fill("budget", el("h2", "", "Index budget"), gauge("Lines", index.lines, index.max_lines), gauge("Characters", index.units, index.max_units),
    index.cut_line > 0 && el("p", "gauge error", `Not loaded from line ${index.cut_line} on.`),
    lost.length > 0 && el("details", "", el("summary", "", `${count(lost.length, "note")} past the cut`),
      lost.map((path) => el("p", "", noteButton(byPath.get(path))))));
}

function showActions({ actions, hub_groups: groups }) {
  fill("actions", el("h2", "", "Do first"),
    actions.length ? el("ol", "", actions.map((action) => el("li", "", el("p", "", action.summary), el("code", "", action.command))))
      : el("p", "muted", "Nothing to do."),
    groups.length > 0 && el("h3", "", "Groups that could become a hub"),
    groups.slice(0, 8).map((group) => el("details", "", el("summary", "", `${group.notes.length} around ${byPath.get(group.centre).label}`),
      group.notes.map((path) => el("p", "", noteButton(byPath.get(path)))))));
}

function button(onClick, ...children) {
  const node = el("button", "link", ...children);
  node.addEventListener("click", onClick);
  return node;
}

// Focus moves to the details, since the button that had it may be gone.
function reveal(note) {
  select(note);
  $("details").focus();
}

const noteButton = (note) => button(() => reveal(note), dot(note.kind, note.unlinked ? "unlinked" : ""), note.label);
const noteList = (notes) => el("ul", "", notes.slice(0, MOST_ROWS).map((note) => el("li", "", noteButton(note))));
const matches = () => folder.notes.filter((note) => holdsAll(note.words, $("search").value));

function select(note) {
  selected = note;
  const searching = $("search").value.trim() !== "", found = matches();
  $("matches").textContent = searching ? `${found.length} of ${count(folder.notes.length, "note")}` : "";
  view.highlight(note, note ? new Set([note, ...note.near]) : searching ? new Set(found) : null);
  if (note) showNote(note);
  else fill("details", el("h2", "", searching ? "Matching notes" : "Notes"), found.length ? noteList(found) : el("p", "muted", "None."));
  $("details").scrollTop = 0;
}

function showNote(note) {
  const section = (title, notes) => [el("h3", "", `${title} (${notes.length})`), noteList(notes)];
  fill("details", button(() => reveal(null), "← All notes"), el("h2", "", note.label),
    el("p", "muted", dot(note.kind), `${note.hub ? "hub" : note.type || "no type"} · ${note.path}`),
    note.description && el("p", "gauge", note.description),
    section("Links to", note.to), section("Linked from", note.from),
    el("h3", "", `Findings (${note.findings.length})`),
    note.findings.slice(0, MOST_ROWS).map((finding) => el("div", "finding",
      el("p", "", el("strong", finding.severity, finding.rule), ` line ${finding.line}: ${finding.message}`),
      el("ul", "", [...finding.related.map((text) => `→ ${text}`), finding.help].map((text) => el("li", "", text))))));
}

function showFindings() {
  const shown = folder.findings
    .filter((f) => [f.severity, ""].includes($("severity").value) && [f.rule, ""].includes($("rule").value))
    .filter((f) => holdsAll(folded(`${f.path} ${f.rule} ${f.message}`), $("filter").value))
    .sort((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity));
  $("shown").textContent = `${shown.length} of ${folder.findings.length}${shown.length > MOST_ROWS ? `; the first ${MOST_ROWS} are shown` : ""}`;
  fill("rows", shown.slice(0, MOST_ROWS).map((f) => {
    const place = `${f.path}:${f.line}`, note = byPath.get(f.path);
    return el("tr", "", el("td", f.severity, f.severity), el("td", "", f.rule),
      el("td", "", note ? button(() => reveal(note), place) : place), el("td", "", f.message, el("p", "muted", f.help)));
  }));
}

$("search").addEventListener("input", () => select(null));
$("search").addEventListener("keydown", (event) => {
  if (event.key !== "Enter") return;
  const found = matches();
  select(found[(found.indexOf(selected) + 1) % found.length] ?? null);
});
addEventListener("keydown", (event) => {
  if (event.key === "Escape") select(null);
  if (event.key === "/" && event.target.tagName !== "INPUT") {
    event.preventDefault();
    $("search").focus();
  }
});
$("zoom-in").addEventListener("click", () => view.zoomBy(1.4));
$("zoom-out").addEventListener("click", () => view.zoomBy(1 / 1.4));
$("fit").addEventListener("click", () => view.fit());
for (const id of ["filter", "severity", "rule"]) $(id).addEventListener("input", showFindings);

fill("folders", folders.map(({ health }, i) => new Option(health.path, i)));
$("folders").hidden = folders.length < 2;
$("folders").addEventListener("change", () => showFolder($("folders").value));
showFolder(0);
