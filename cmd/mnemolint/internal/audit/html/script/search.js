// Finds the notes that hold every word, accents and case aside, and says where.

const folded = (text) => text.normalize("NFD").replace(/[\u0300-\u036f]/g, "").toLowerCase();
const wordsOf = (query) => folded(query).split(/\s+/).filter(Boolean);

// Notes that have the words in their name or description come first.
function searchNotes(notes, words) {
  if (words.length === 0) return notes;
  for (const note of notes) {
    note.foldedHead ??= folded([note.label, note.path, note.description, note.type].join(" "));
    note.foldedBody ??= folded(note.body);
    note.rank = words.filter((word) => note.foldedHead.includes(word)).length;
  }
  return notes.filter((note) => words.every((word) => note.foldedHead.includes(word) || note.foldedBody.includes(word))).sort((a, b) => b.rank - a.rank);
}

// Returns the line with most of the words, cut to where they start, with each marked.
function whyItMatched(note, words) {
  const LEAD = 30, LENGTH = 160;
  const held = (line) => words.filter((word) => folded(line).includes(word)).length;
  const line = [note.description, ...note.body.split("\n"), note.path, note.type].reduce((best, next) => (held(next) > held(best) ? next : best));
  // Folding changes lengths, so each folded unit remembers its letter.
  const letters = [...line], plain = letters.map(folded), letterAt = plain.flatMap((units, i) => Array(units.length).fill(i));
  const text = plain.join(""), marked = letters.map(() => false);
  for (const word of words) {
    for (let at = text.indexOf(word); at >= 0; at = text.indexOf(word, at + 1)) marked.fill(true, letterAt[at], letterAt[at + word.length - 1] + 1);
  }
  const first = Math.max(0, marked.indexOf(true) - LEAD), end = Math.min(letters.length, first + LENGTH), runs = [];
  for (let start = first, i = first + 1; i <= end; i++) {
    if (i < end && marked[i] === marked[start]) continue;
    runs.push(el(marked[start] ? "mark" : "span", "", letters.slice(start, i).join("")));
    start = i;
  }
  return el("p", "muted why", first > 0 && "…", runs, end < letters.length && "…");
}
