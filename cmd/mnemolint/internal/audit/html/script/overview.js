// Says what shape the folder is in: figures, remarks, what to do first, and what is most wrong.

function showFigures({ health }) {
  const percent = (share) => `${Math.floor(100 * share + 1e-9)}%`;
  const share = ({ count, of, ignored = 0 }) => (of ? percent((count - ignored) / of) : "–");
  const apart = ({ ignored }) => ignored > 0 && `and ${number(ignored)} ignored`;
  const figure = (name, value, className, detail) =>
    el("div", "", el("dt", "", name), el("dd", className, String(value)), detail && el("dd", "muted", detail));
  const { index, single_fact: single } = health,
    used = Math.max(index.lines / index.max_lines, index.units / index.max_units);
  fill(
    "figures",
    figure("Notes", number(health.notes)),
    figure("Listed", share(health.listed)),
    figure("In sight", share(health.in_sight), "", "from the index itself"),
    figure("Linked", share(health.linked), "", apart(health.linked)),
    figure("One fact", share(single), "", apart(single)),
    figure("Errors", number(health.errors), health.errors ? "error" : ""),
    figure("Warnings", number(health.warnings), health.warnings ? "warning" : ""),
    index.readable
      ? figure(
          "Index budget",
          percent(used),
          used > 1 ? "error" : used > 0.8 ? "warning" : "",
          `${number(index.lines)} of ${index.max_lines} lines, ${number(index.units)} of ${number(index.max_units)} characters`,
        )
      : figure("Index budget", "–", "error", "MEMORY.md is missing or unreadable"),
  );
}

function showRemarks({ health }, general) {
  const { cut_line: cut, lost } = health.index;
  fill(
    "remarks",
    [...general, ...health.remarks].map((remark) =>
      el("li", "", remarkText(remark), remark.draft && [" (a draft)", commandToCopy(remark.draft)]),
    ),
    (cut > 0 || lost.length > 0) &&
      el(
        "li",
        "",
        cut > 0 && `The index is not loaded from line ${cut} on. `,
        lost.length > 0 &&
          link(
            { kind: "lost" },
            () => openNotes({ kind: "lost", search: "" }),
            `Claude never sees ${count(lost.length, "note")} that it lists.`,
          ),
      ),
  );
}

function remarkText({ kind, message }) {
  if (kind !== "review") return message;
  return link({ kind: "waiting" }, () => openNotes({ kind: "waiting", search: "" }), message);
}

function filterLink(changes, ...children) {
  return link(
    changes,
    () => {
      go({ filter: "", severity: "", rule: "", step: "", rows: "", ...changes });
      jumpTo("findings");
    },
    ...children,
  );
}

function showActions({ health, steps }) {
  const groups = health.hub_groups;
  fill(
    "actions",
    el("h2", "", "Do first"),
    health.actions.length === 0
      ? el("p", "muted", "Nothing to do.")
      : list(
          "ol",
          "",
          health.actions.map((action, i) =>
            el("li", "", filterLink({ step: steps[i] }, action.summary), commandToCopy(action.command)),
          ),
        ),
    groups.length > 0 &&
      el(
        "p",
        "",
        link(
          { kind: "groups" },
          () => openNotes({ kind: "groups", search: "" }),
          `${count(groups.length, "group")} of notes could become a hub`,
        ),
      ),
  );
}

function showCounts({ findings }) {
  const groups = [...Map.groupBy(findings, (finding) => finding.rule).values()].sort((a, b) => b.length - a.length);
  fill(
    "counts",
    groups.length > 0 && el("h2", "", "By rule"),
    list(
      "ul",
      "",
      groups.map((group) => {
        const [{ rule, severity }] = group,
          fixable = group.filter((finding) => finding.fix === "safe").length;
        const row = el(
          "li",
          severity,
          el("span", "tally", number(group.length)),
          filterLink({ rule }, rule),
          fixable > 0 && el("span", "fixable", `${number(fixable)} by --fix`),
        );
        row.style.setProperty("--share", `${(100 * group.length) / groups[0].length}%`);
        return row;
      }),
    ),
  );
}
