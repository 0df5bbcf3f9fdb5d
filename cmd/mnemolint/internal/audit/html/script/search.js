// Finds the notes that hold every word, accents and case aside, and says where.

// Korean syllables are put together again, so that none is found as the start of another.
const folded = (text) =>
  text
    .normalize("NFD")
    .replace(/[\u0300-\u036f]/g, "")
    .normalize("NFC")
    .toLowerCase();
const wordsOf = (query) => folded(query).split(/\s+/).filter(Boolean);

// The keys of the header are left out, since nearly every note has the same ones.
const searchedLines = (note) => [...note.headerValues, ...note.source.split("\n").slice(note.headerLines)];

// Notes that have the words in their name or description come first.
function searchNotes(notes, words) {
  if (words.length === 0) return notes;
  for (const note of notes) {
    note.foldedHead ??= folded([note.label, note.path, note.description, note.type].join(" "));
    note.foldedBody ??= folded(searchedLines(note).join("\n"));
    note.rank = words.filter((word) => note.foldedHead.includes(word)).length;
  }
  return notes
    .filter((note) => words.every((word) => note.foldedHead.includes(word) || note.foldedBody.includes(word)))
    .sort((a, b) => b.rank - a.rank);
}

// Returns the line with most of the words, cut to where they start, with each marked.
function whyItMatched(note, words) {
  const LEAD = 30;
  const held = (line) => words.filter((word) => folded(line).includes(word)).length;
  const line = [note.description, ...searchedLines(note), note.path, note.type].reduce((best, next) =>
    held(next) > held(best) ? next : best,
  );
  const runs = markedRuns(line, words),
    [lead] = runs;
  if (typeof lead === "string" && lead.length > LEAD) runs[0] = `…${[...lead].slice(-LEAD).join("")}`;
  return el("p", "muted why", runs);
}

// Returns a text in pieces, with a mark around each of the words.
function markedRuns(line, words) {
  // Folding changes lengths, so each folded unit remembers its letter.
  const letters = [...line.normalize("NFC")],
    plain = letters.map(folded),
    letterAt = plain.flatMap((units, i) => Array(units.length).fill(i));
  const text = plain.join(""),
    marked = letters.map(() => false),
    runs = [];
  for (const word of words) {
    for (let at = text.indexOf(word); at >= 0; at = text.indexOf(word, at + 1))
      marked.fill(true, letterAt[at], letterAt[at + word.length - 1] + 1);
  }
  for (let start = 0, i = 1; i <= letters.length; i++) {
    if (i < letters.length && marked[i] === marked[start]) continue;
    const run = letters.slice(start, i).join("");
    runs.push(marked[start] ? el("mark", "", run) : run);
    start = i;
  }
  return runs;
}

function textNodesOf(root) {
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT),
    nodes = [];
  while (walker.nextNode()) nodes.push(walker.currentNode);
  return nodes;
}

// Marks the words in a note's text, and reports whether it has any.
function markWords(root, words) {
  const holders = textNodesOf(root).filter(
    (node) => !node.parentNode.closest(".finding") && words.some((word) => folded(node.data).includes(word)),
  );
  for (const node of holders) node.replaceWith(...markedRuns(node.data, words));
  return holders.length > 0;
}
