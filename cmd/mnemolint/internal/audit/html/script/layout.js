// Gives each note an x and a y. There is no chance in it, so a folder always looks the same.

const SPACING = 70;

function layOut(notes, islands, aspect) {
  const boxes = islands
    .filter((island) => island.length > 1)
    .map((island) => {
      relax(island, aspect);
      return boxAround(island);
    });
  const alone = islands.filter((island) => island.length === 1).flat();
  const area = boxes.reduce((sum, box) => sum + box.width * box.height, alone.length * SPACING * SPACING);
  const width = Math.max(Math.sqrt(area * aspect), ...boxes.slice(0, 1).map((box) => box.width));

  // Islands fill shelves, largest first. The notes with no link at all come last, in rows.
  let x = 0,
    y = 0,
    shelf = 0;
  const place = (box) => {
    if (x > 0 && x + box.width > width * 1.02) [x, y, shelf] = [0, y + shelf, 0];
    for (const note of box.notes) [note.x, note.y] = [note.x - box.left + x, note.y - box.top + y];
    x += box.width;
    shelf = Math.max(shelf, box.height);
  };
  boxes.forEach(place);
  [x, y, shelf] = [0, y + shelf, 0];
  const cell = SPACING * (notes.length > 60 ? 0.7 : 1.6);
  for (const note of alone.sort((a, b) => a.kind.localeCompare(b.kind))) {
    [note.x, note.y] = [0, 0];
    place({ notes: [note], left: -cell / 2, top: -SPACING / 4, width: cell, height: SPACING * 0.7 });
  }
}

function boxAround(notes, margin = SPACING / 2) {
  let left = Infinity,
    right = -Infinity,
    top = Infinity,
    bottom = -Infinity;
  for (const { x, y } of notes) {
    [left, right, top, bottom] = [Math.min(left, x), Math.max(right, x), Math.min(top, y), Math.max(bottom, y)];
  }
  return {
    notes,
    left: left - margin,
    top: top - margin,
    width: right - left + 2 * margin,
    height: bottom - top + 2 * margin,
  };
}

// Links pull, notes push each other away, and a pull to the centre gives the island the shape of the frame.
function relax(island, aspect) {
  const goldenAngle = Math.PI * (3 - Math.sqrt(5));
  byDistanceFromHeart(island).forEach((note, i) => {
    note.x = SPACING * 0.6 * Math.sqrt(i + 0.5) * Math.cos(i * goldenAngle);
    note.y = SPACING * 0.6 * Math.sqrt(i + 0.5) * Math.sin(i * goldenAngle);
  });
  const stretch = Math.sqrt(aspect);
  const rounds = Math.min(300, Math.ceil(200000 / island.length));
  // In a large island each note is pushed by a changing sample of the others, which keeps the cost linear.
  const stride = Math.ceil(island.length / 500);
  for (let round = 0; round < rounds; round++) {
    const reach = SPACING * (1 + Math.sqrt(island.length) / 8) * (1 - round / rounds) ** 2 + 0.5;
    for (const note of island) {
      let fx = (-note.x * 0.9) / stretch,
        fy = -note.y * 0.9 * stretch;
      for (let i = round % stride; i < island.length; i += stride) {
        const dx = note.x - island[i].x,
          dy = note.y - island[i].y;
        const push = (stride * SPACING * SPACING * 0.6) / (dx * dx + dy * dy + 1);
        fx += dx * push;
        fy += dy * push;
      }
      for (const other of note.near) {
        const dx = other.x - note.x,
          dy = other.y - note.y;
        const pull = Math.sqrt(dx * dx + dy * dy) / SPACING / Math.min(note.near.size, other.near.size);
        fx += dx * pull;
        fy += dy * pull;
      }
      const scale = Math.min(0.25, reach / (Math.hypot(fx, fy) || 1));
      note.x += fx * scale;
      note.y += fy * scale;
    }
  }
}

// Starting from the best-linked note outward leaves fewer crossings to undo.
function byDistanceFromHeart(island) {
  const ordered = new Set([island.reduce((a, b) => (b.near.size > a.near.size ? b : a))]);
  for (const note of ordered) note.near.forEach((other) => ordered.add(other));
  return [...ordered];
}
