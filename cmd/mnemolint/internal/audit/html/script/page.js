// Starts the page, and draws again the parts that a change of state touches.

let audit, folder, view;

function render(changed) {
  if (changed()) showFolder(audit.folders.find(({ health }) => health.path === state.folder) ?? audit.folders[0]);
  // A bookmark may name a rule of which this audit has no finding.
  for (const id of ["severity", "rule"]) {
    if (![...$(id).options].some((option) => option.value === state[id])) state[id] = "";
  }
  for (const id of ["search", "filter", "severity", "rule"]) {
    if ($(id).value !== state[id]) $(id).value = state[id];
  }
  if (changed("filter", "severity", "rule", "step", "rows")) showFindings();
  if (changed("note", "finding", "view", "search", "kind")) showDetails();
  else if (changed("listed")) keepingScroll($("details"), showDetails);
  markCurrentFinding();
  markLegend();
  document.title = `Memory audit: ${state.note || folder.health.path}`;
}

function keepingScroll(node, redraw) {
  const { scrollTop } = node;
  redraw();
  node.scrollTop = scrollTop;
}

function showFolder(chosen) {
  folder = prepare(chosen);
  const { notes, links, health, byPath } = folder;
  $("title").textContent = $("folders").value = health.path;
  for (const show of [showFigures, showActions, showCounts, showFilters, showLegend, showPlan]) show(folder);
  showRemarks(folder, audit.remarks);
  view.show(
    notes,
    links,
    health.islands.map((island) => island.map((path) => byPath.get(path))),
  );
}

function jumpTo(id) {
  $(id).focus({ preventScroll: true });
  $(id).scrollIntoView({ block: "start" });
}

function listenToControls() {
  const find = () =>
    go(
      { search: $("search").value, kind: isKind(state.kind) ? state.kind : "", note: "", finding: "", listed: "" },
      { typed: "search" },
    );
  $("search").addEventListener("input", () => {
    find();
    revealDetails();
  });
  $("search").addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    const found = pickedNotes(),
      next = found[(found.findIndex((note) => note.path === state.note) + 1) % found.length];
    go({ note: next?.path ?? "", finding: "", view: "" });
    revealDetails();
  });
  $("filter").addEventListener("input", () => go({ filter: $("filter").value, rows: "" }, { typed: "filter" }));
  for (const id of ["severity", "rule"]) $(id).addEventListener("change", () => go({ [id]: $(id).value, rows: "" }));
  $("folders").addEventListener("change", () =>
    go({ ...Object.fromEntries(STATE_KEYS.map((key) => [key, ""])), folder: $("folders").value }),
  );
  for (const jump of $("jumps").children) jump.addEventListener("click", () => jumpTo(jump.dataset.jump));
  $("zoom-in").addEventListener("click", () => view.zoomBy(1.4));
  $("zoom-out").addEventListener("click", () => view.zoomBy(1 / 1.4));
  $("fit").addEventListener("click", () => view.fit());
  $("enlarge").addEventListener("click", () => ($("enlarge").ariaPressed = $("enlarge").ariaPressed !== "true"));

  const keys = { "/": () => $("search").focus(), j: () => stepFinding(1), k: () => stepFinding(-1), Escape: closeNote };
  addEventListener("keydown", (event) => {
    const isTyping =
      event.target.matches("textarea") || (event.target.matches("[type=search]") && event.key !== "Escape");
    if (event.ctrlKey || event.metaKey || event.altKey || isTyping) return;
    if (event.key.startsWith("Page")) turnPage(event.key === "PageDown" ? 1 : -1, event);
    if (!keys[event.key]) return;
    event.preventDefault();
    keys[event.key]();
  });
}

function start() {
  audit = JSON.parse($("data").textContent);
  view = new GraphView($("graph"), $("scene"), (note) => (note ? openNotes({ note: note.path }) : closeNote()));
  fill(
    "folders",
    audit.folders.map(({ health }) => new Option(`${health.path} (${count(health.errors, "error")})`, health.path)),
  );
  $("folders").hidden = audit.folders.length < 2;
  new ResizeObserver(makeRoomForPlan).observe($("plan"));
  listenToControls();
  followHistory();
}
