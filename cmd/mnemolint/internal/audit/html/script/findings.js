// Lists the findings that pass the filters, and steps through them.

const FINDINGS_PER_PAGE = 25,
  RELATED_SHOWN = 6;
const FIXES = { safe: "--fix mends this", unsafe: "--fix --unsafe-fixes mends this" };

const findingLink = (finding, text) =>
  link({ note: finding.path, finding: finding.id }, () => openFinding(finding), text);

function filteredFindings() {
  const words = wordsOf(state.filter);
  return folder.findings.filter(
    (finding) =>
      ["severity", "rule", "step"].every((key) => [finding[key], ""].includes(state[key])) &&
      words.every((word) => folded(`${finding.path} ${finding.rule} ${finding.message}`).includes(word)),
  );
}

function showFilters({ findings }) {
  fill(
    "severity",
    new Option("All severities", ""),
    SEVERITIES.map((name) => new Option(name)),
  );
  fill(
    "rule",
    new Option("All rules", ""),
    [...new Set(findings.map((finding) => finding.rule))].sort().map((name) => new Option(name)),
  );
}

function showFindings() {
  const shown = filteredFindings(),
    action = folder.health.actions[folder.steps?.indexOf(state.step)];
  $("shown").textContent = `${number(shown.length)} of ${number(folder.findings.length)}`;
  fill(
    "hint",
    state.step && [`Only those of “${action?.summary ?? state.step}”. `, filterLink({}, "Show all"), " "],
    shown.length === 0 && folder.findings.length > 0 && ["No finding matches. ", filterLink({}, "Clear the filters")],
    shown.length > 1 && el("span", "keys", "Press j for the next finding, k for the one before."),
  );
  fill(
    "rows",
    pagedList("rows", FINDINGS_PER_PAGE, shown, (finding) => {
      const row = el(
        "li",
        "finding",
        findingLink(finding, `${finding.path}:${finding.line}`),
        describeFinding(finding),
      );
      row.dataset.id = finding.id;
      return row;
    }),
  );
}

function describeFinding(finding, relatedShown = RELATED_SHOWN) {
  const related = finding.related.slice(0, relatedShown).map(({ path, position, message }) => {
    const other = path !== finding.path && folder.byPath.get(path);
    return el("p", "muted", "→ ", other ? noteLink(other, position) : position, `: ${message}`);
  });
  const left = finding.related.length - related.length;
  return [
    el(
      "p",
      "",
      el("strong", finding.severity, `${finding.severity} ${finding.rule}`),
      `: ${finding.message} `,
      FIXES[finding.fix] && el("span", "fixable", FIXES[finding.fix]),
    ),
    related,
    left > 0 && relatedShown > 0 && el("p", "muted", `… and ${number(left)} more`),
    el("p", "muted", finding.help),
    finding.offers.map(offerStep),
  ];
}

function markCurrentFinding() {
  for (const row of $("rows").querySelectorAll("li")) row.classList.toggle("current", row.dataset.id === state.finding);
}

function openFinding(finding) {
  go({ note: finding.path, finding: finding.id, view: "" });
  revealDetails();
}

// Focus stays in the list, and a run of steps is one step of history.
function stepFinding(by) {
  const shown = filteredFindings(),
    from = document.activeElement.closest("#rows li")?.dataset.id ?? state.finding;
  const next = shown.findIndex((finding) => finding.id === from) + by,
    rows = Number(state.rows) || FINDINGS_PER_PAGE;
  if (!shown[next]) return;
  go(
    { note: shown[next].path, finding: shown[next].id, view: "", rows: next < rows ? state.rows : String(next + rows) },
    { typed: "step" },
  );
  const row = $("rows").querySelector(".current");
  row.firstChild.focus({ preventScroll: true });
  row.scrollIntoView({ block: "nearest" });
}
