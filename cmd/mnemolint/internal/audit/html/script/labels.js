// Shows the labels that have room, the best-linked notes' first. Zooming in makes room for more.

function placeLabels(notes, lit, selected, zoom) {
  const CELL = 4,
    ASCENT = 12,
    HEIGHT = 16,
    taken = new Set();
  const cells = (left, top, width, height) => {
    const keys = [];
    for (let x = Math.floor(left / CELL); x <= Math.floor((left + width) / CELL); x++) {
      for (let y = Math.floor(top / CELL); y <= Math.floor((top + height) / CELL); y++) keys.push(x * 1e6 + y);
    }
    return keys;
  };
  const take = (keys) => keys.forEach((key) => taken.add(key));
  const visible = notes.filter((note) => !lit || lit.has(note));
  for (const { x, y, radius } of visible) take(cells(x * zoom - radius / 2, y * zoom - radius / 2, radius, radius));
  for (const note of notes) note.text.setAttribute("display", "none");
  const weight = (note) => (note === selected ? notes.length : note.near.size);
  for (const note of visible.sort((a, b) => weight(b) - weight(a))) {
    const x = note.x * zoom,
      y = note.y * zoom;
    for (const baseline of [y + note.radius + 17, y - note.radius - 10]) {
      const keys = cells(x - note.textWidth / 2 - 2, baseline - ASCENT, note.textWidth + 4, HEIGHT);
      // The selected note's label comes first, so it can cover only dots.
      if (note !== selected && keys.some((key) => taken.has(key))) continue;
      take(keys);
      setAll(note.text, { x, y: baseline, display: "inline" });
      break;
    }
  }
}
