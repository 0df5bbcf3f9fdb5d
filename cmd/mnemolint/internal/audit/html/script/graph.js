// Draws the link graph, and lets it be panned and zoomed. Notes and labels keep their size on screen.

function svg(name, attributes, parent) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", name);
  setAll(node, attributes);
  return parent.appendChild(node);
}

function setAll(node, attributes) {
  for (const [key, value] of Object.entries(attributes)) node.setAttribute(key, value);
}

class GraphView {
  constructor(frame, scene, onSelect) {
    Object.assign(this, { frame, scene, onSelect, notes: [], edges: [], x: 0, y: 0, zoom: 1 });
    this.listenToPointer();
    this.listenToKeys();
    new ResizeObserver(() => this.followSize()).observe(frame);
  }

  // The graph fits its frame until the reader moves it. From then on, its centre stays in the centre.
  followSize() {
    const { clientWidth: width, clientHeight: height } = this.frame;
    if (width === this.width && height === this.height) return;
    if (!this.isMoved) return this.fit();
    this.shiftBy((width - this.width) / 2, (height - this.height) / 2);
    Object.assign(this, { width, height });
  }

  show(notes, links, islands) {
    Object.assign(this, { notes, selected: null, lit: null });
    const { width, height } = this.frame.getBoundingClientRect();
    layOut(notes, islands, Math.min(2, Math.max(0.6, width / height)));
    this.scene.replaceChildren();
    this.frame.classList.toggle("dense", links.length > 150);
    this.edges = links.map(([from, to]) => ({ from: notes[from], to: notes[to], line: svg("line", {}, this.scene) }));
    for (const note of notes) {
      note.shape = svg("g", { class: "node" + (note.unlinked ? " unlinked" : "") }, this.scene);
      note.shape.style.setProperty("--hue", `var(--${note.kind})`);
      note.frame = note.listed ? null : svg("rect", { rx: 2 }, note.shape);
      note.circle = svg("circle", {}, note.shape);
      svg("title", {}, note.shape).textContent = note.label;
      note.shape.addEventListener("click", () => this.dragged || this.onSelect(note));
    }
    if (notes.length === 0) svg("text", { x: "50%", y: "50%" }, this.scene).textContent = "This folder has no notes.";
    const ruler = document.createElement("canvas").getContext("2d");
    ruler.font = "12px system-ui, sans-serif";
    for (const note of notes) {
      // The colour gives the type already.
      const letters = [...note.label.replace(/^(user|feedback|project|reference)[-_](?=.)/, "")];
      note.text = svg("text", {}, this.scene);
      note.text.textContent = letters.length > 24 ? letters.slice(0, 23).join("") + "…" : letters.join("");
      note.textWidth = ruler.measureText(note.text.textContent).width;
    }
    this.fit();
  }

  fit() {
    Object.assign(this, { width: this.frame.clientWidth, height: this.frame.clientHeight, isMoved: false });
    if (this.notes.length === 0) return this.shiftBy(-this.x, -this.y);
    const { width, height } = this.frame.getBoundingClientRect();
    const box = boxAround(this.notes, 1);
    this.zoom = Math.max(
      0.005,
      Math.min((width - Math.min(180, width / 4)) / box.width, (height - 72) / box.height, 2.2),
    );
    this.x = width / 2 - (box.left + box.width / 2) * this.zoom;
    this.y = height / 2 - (box.top + box.height / 2) * this.zoom;
    this.draw();
  }

  zoomBy(factor, atX = this.frame.clientWidth / 2, atY = this.frame.clientHeight / 2) {
    factor = Math.min(6, Math.max(0.005, this.zoom * factor)) / this.zoom;
    [this.x, this.y, this.zoom] = [atX - (atX - this.x) * factor, atY - (atY - this.y) * factor, this.zoom * factor];
    Object.assign(this, { isMoved: true, placeBeforeNote: null });
    this.draw();
  }

  // A move by the reader, which the graph then keeps.
  panBy(dx, dy) {
    Object.assign(this, { isMoved: true, placeBeforeNote: null });
    this.shiftBy(dx, dy);
  }

  shiftBy(dx, dy) {
    [this.x, this.y] = [this.x + dx, this.y + dy];
    this.scene.setAttribute("transform", `translate(${this.x} ${this.y})`);
  }

  // Fades all but the lit notes, and brings the selected one into the frame. Closing it goes back to the old place.
  highlight(selected, lit) {
    if (selected && !this.selected) {
      const { x, y, zoom, width, height, isMoved } = this;
      this.placeBeforeNote = { x, y, zoom, width, height, isMoved };
    } else if (!selected && this.selected) {
      Object.assign(this, this.placeBeforeNote);
    }
    Object.assign(this, { selected, lit });
    this.followSize();
    for (const note of this.notes) {
      note.shape.classList.toggle("faded", Boolean(lit) && !lit.has(note));
      note.shape.classList.toggle("selected", note === selected);
    }
    for (const { from, to, line } of this.edges) {
      const near = from === selected || to === selected;
      line.setAttribute("class", near ? "near" : lit ? "faded" : "");
    }
    if (selected) {
      const x = selected.x * this.zoom + this.x,
        y = selected.y * this.zoom + this.y;
      const { clientWidth: width, clientHeight: height } = this.frame;
      if (x < 0 || x > width || y < 0 || y > height) this.shiftBy(width / 2 - x, height / 2 - y);
    }
    this.draw();
  }

  draw() {
    const { zoom } = this,
      size = Math.min(1.25, 0.3 + zoom * 0.75);
    for (const note of this.notes) {
      const r = (note.radius = size * Math.min(15, 5 + 1.2 * Math.sqrt(note.near.size)));
      note.shape.setAttribute("transform", `translate(${note.x * zoom} ${note.y * zoom})`);
      note.circle.setAttribute("r", r);
      if (note.frame) setAll(note.frame, { x: -r - 3.5, y: -r - 3.5, width: 2 * r + 7, height: 2 * r + 7 });
    }
    for (const { from, to, line } of this.edges) {
      const dx = (to.x - from.x) * zoom,
        dy = (to.y - from.y) * zoom;
      const part = Math.max(0, 1 - (to.radius + 2) / (Math.hypot(dx, dy) || 1));
      setAll(line, {
        x1: from.x * zoom,
        y1: from.y * zoom,
        x2: from.x * zoom + dx * part,
        y2: from.y * zoom + dy * part,
      });
    }
    placeLabels(this.notes, this.lit, this.selected, zoom);
    this.shiftBy(0, 0);
  }

  listenToPointer() {
    let last = null;
    this.frame.addEventListener("pointerdown", (event) => ([last, this.dragged] = [event, false]));
    for (const end of ["pointerup", "pointercancel"]) addEventListener(end, () => (last = null));
    addEventListener("pointermove", (event) => {
      if (!last) return;
      const dx = event.clientX - last.clientX,
        dy = event.clientY - last.clientY;
      if (!this.dragged && Math.hypot(dx, dy) < 4) return;
      [last, this.dragged] = [event, true];
      this.panBy(dx, dy);
    });
    this.frame.addEventListener("click", (event) => {
      if (event.target === this.frame && !this.dragged) this.onSelect(null);
    });
    // A plain turn of the wheel scrolls the page. A pinch comes as one with Ctrl.
    this.frame.addEventListener(
      "wheel",
      (event) => {
        if (!event.ctrlKey && !event.metaKey) return;
        event.preventDefault();
        const { left, top } = this.frame.getBoundingClientRect();
        this.zoomBy(
          Math.exp(-event.deltaY * (event.deltaMode ? 0.05 : 0.002)),
          event.clientX - left,
          event.clientY - top,
        );
      },
      { passive: false },
    );
  }

  listenToKeys() {
    const STEP = 60;
    const keys = {
      ArrowLeft: () => this.panBy(STEP, 0),
      ArrowRight: () => this.panBy(-STEP, 0),
      ArrowUp: () => this.panBy(0, STEP),
      ArrowDown: () => this.panBy(0, -STEP),
      "+": () => this.zoomBy(1.3),
      "=": () => this.zoomBy(1.3),
      "-": () => this.zoomBy(1 / 1.3),
      0: () => this.fit(),
    };
    this.frame.addEventListener("keydown", (event) => {
      if (!keys[event.key] || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      keys[event.key]();
    });
  }
}
