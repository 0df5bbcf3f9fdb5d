// Shows one file: rendered to read, or as its source with the findings at their lines.

function describeNote(note, current, back) {
  const words = wordsOf(state.search),
    asked = state.view || (current ? "source" : "");
  let text = asked === "source" ? sourceOf(note, current) : readable(note);
  // A word that only the header or an address holds shows in the source alone.
  if (!markWords(text, words) && words.length > 0 && !asked && markWords(sourceOf(note), words))
    markWords((text = sourceOf(note)), words);
  const isSource = text.matches(".source"),
    elsewhere = note.findings.filter((finding) => !isSource || finding.path !== note.path);
  const viewButton = (name, view, pressed) =>
    Object.assign(
      button(
        "small",
        () => {
          go({ view }, { replace: true });
          $("details").querySelector("[aria-pressed=true]").focus();
        },
        name,
      ),
      { ariaPressed: pressed },
    );
  const section = (title, notes) => [
    el("h3", "", `${title} (${notes.length})`),
    list(
      "ul",
      "",
      notes.map((other) => noteItem(other)),
    ),
  ];
  return [
    el(
      "div",
      "heading",
      back,
      el(
        "div",
        "toolbar",
        el("h2", "", note.label),
        viewButton("Read", "read", !isSource),
        viewButton("Source", "source", isSource),
      ),
    ),
    el(
      "p",
      "muted",
      note.kind && [dot(note.kind), `${note.hub ? "hub" : note.type || "no type"} · `],
      note.path,
      waitingMark(note),
    ),
    text,
    elsewhere.length > 0 && el("h3", "", `Findings (${note.findings.length})`),
    elsewhere.map((finding) =>
      el(
        "div",
        "finding",
        el(
          "p",
          "",
          findingLink(
            finding,
            finding.path === note.path
              ? `Line ${finding.line}`
              : `${finding.path}:${finding.line}, which hides this note`,
          ),
        ),
        describeFinding(finding, finding.path === note.path ? Infinity : 0),
      ),
    ),
    note.kind && [section("Links to", note.to), section("Linked from", note.from)],
  ];
}

const waitingMark = (note) => note.waiting && el("span", "warning", ` · ${note.waiting}, waits for review`);

function sourceOf(note, current) {
  const byLine = Map.groupBy(
    note.findings.filter(({ path }) => path === note.path),
    ({ line }) => line,
  );
  return el(
    "div",
    "source",
    note.source.split("\n").map((text, i) => {
      const findings = byLine.get(i + 1) ?? [],
        row = el(
          "div",
          `line ${findings.length ? "faulty" : ""} ${findings.includes(current) ? "current" : ""}`,
          el("span", "", text),
        );
      row.dataset.line = i + 1;
      // The open finding goes right below its line, since the others on that line could push it out of view.
      findings.sort((a, b) => (b === current) - (a === current));
      return [
        row,
        findings.map((finding) =>
          el(
            "div",
            finding === current ? "finding current" : "finding",
            describeFinding(finding, finding === current ? Infinity : 3),
          ),
        ),
      ];
    }),
  );
}

// The HTML is the markdown renderer's own: all that a note wrote is escaped in it.
function readable(note) {
  const text = el("article", "");
  text.innerHTML = note.html;
  const linkTo = (target, ...children) => {
    const other = Object.hasOwn(note.targets, target) && folder.byPath.get(note.targets[target]);
    return other ? noteLink(other, ...children) : el("span", "dead", ...children);
  };
  for (const anchor of text.querySelectorAll("a")) {
    const address = anchor.getAttribute("href");
    if (/^https?:/i.test(address)) Object.assign(anchor, { target: "_blank", rel: "noreferrer" });
    else anchor.replaceWith(linkTo(decoded(address.split("#")[0]), ...anchor.childNodes));
  }
  for (const node of textNodesOf(text).filter(
    (node) => node.data.includes("[[") && !node.parentNode.closest("code, pre, a"),
  )) {
    node.replaceWith(
      ...node.data
        .split(/\[\[([^[\]]+)\]\]/)
        .map((part, i) => (i % 2 ? linkTo(part.split(/[#|]/)[0].trim(), part.split("|").at(-1)) : part)),
    );
  }
  if (note.description) text.prepend(el("p", "description", note.description));
  return text;
}

function decoded(address) {
  try {
    return decodeURIComponent(address);
  } catch {
    return address;
  }
}
