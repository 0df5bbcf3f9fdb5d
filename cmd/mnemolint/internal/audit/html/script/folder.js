// Joins up one folder's notes, links and findings.

const TYPES = ["user", "feedback", "project", "reference"];
const SEVERITIES = ["error", "warning", "info"];

// The parts of the legend, each with its test.
const KINDS = {
  ...Object.fromEntries([...TYPES, "hub", "other"].map((kind) => [kind, (note) => note.kind === kind])),
  unlinked: (note) => note.unlinked,
  unlisted: (note) => !note.listed,
  lost: (note) => note.lost,
  stale: (note) => note.stale,
  waiting: (note) => note.waiting,
};

// The address may hold any word, such as "constructor", which every object has.
const isKind = (name) => Object.hasOwn(KINDS, name);

function prepare(folder) {
  if (folder.byPath) return folder;
  const { notes, links, findings, health } = folder;
  folder.byPath = new Map([...notes, ...folder.others].map((note) => [note.path, note]));
  folder.offers = new Map(findings.flatMap((finding) => finding.offers).map((offer) => [offer.id, offer]));
  folder.draft = loadDraft(folder);
  for (const other of folder.others) Object.assign(other, { label: other.path, findings: [] });
  const lost = new Set(health.index.lost),
    stale = new Set(health.stale);
  for (const note of notes) {
    const kind = note.hub ? "hub" : TYPES.includes(note.type) ? note.type : "other";
    Object.assign(note, {
      kind,
      lost: lost.has(note.path),
      stale: stale.has(note.path),
      to: [],
      from: [],
      near: new Set(),
      findings: [],
    });
  }
  for (const [from, to] of links.map((pair) => pair.map((i) => notes[i]))) {
    from.to.push(to);
    to.from.push(from);
    from.near.add(to);
    to.near.add(from);
  }
  findings.sort((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity));
  findings.forEach((finding, i) => {
    finding.id = String(i + 1);
    const own = folder.byPath.get(finding.path);
    // What is wrong with the index is also a finding of each note that it hides.
    const concerned = own?.kind
      ? [own]
      : present([own, finding.related.map(({ path }) => folder.byPath.get(path)).filter((note) => note?.lost)]);
    for (const note of concerned) note.findings.push(finding);
    if (own && finding.rule === "note-unlinked") own.unlinked = true;
  });
  return folder;
}
