// Builds elements, in which words only ever become text nodes.

const $ = (id) => document.getElementById(id);
const present = (children) => children.flat(Infinity).filter(Boolean);
const fill = (id, ...children) => $(id).replaceChildren(...present(children));
const number = (n) => n.toLocaleString("en");
const count = (n, noun) => `${number(n)} ${noun}${n === 1 ? "" : "s"}`;

function el(name, className, ...children) {
  const node = document.createElement(name);
  if (className) node.className = className;
  node.append(...present(children));
  return node;
}

function button(className, onClick, ...children) {
  const node = el("button", className, ...children);
  node.addEventListener("click", () => onClick(node));
  return node;
}

// A real link, so that it can be copied or opened in a new tab.
function link(changes, onClick, ...children) {
  const node = el("a", "", ...children);
  node.href = addressOf({ folder: state.folder, ...changes });
  node.addEventListener("click", (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    onClick();
  });
  return node;
}

function dot(kind, mark = "") {
  const node = el("span", `dot ${mark}`);
  node.style.setProperty("--hue", `var(--${kind})`);
  return node;
}

function commandToCopy(command) {
  const code = el("code", "", command);
  const copy = async (node) => {
    getSelection().selectAllChildren(code);
    node.textContent = await (navigator.clipboard?.writeText(command) ?? Promise.reject()).then(
      () => "Copied",
      () => "Selected",
    );
    setTimeout(() => (node.textContent = "Copy"), 1500);
  };
  return el("p", "command", code, button("small", copy, "Copy"));
}

// A list is one stop for Tab; the arrow keys move within it.
function list(name, className, items) {
  const node = el(name, `stops ${className}`, items);
  for (const control of controlsOf(node)) control.tabIndex = -1;
  if (node.firstChild) makeCurrent(node.firstChild);
  node.addEventListener("focusin", (event) => makeCurrent(event.target.closest(".stops > li")));
  node.addEventListener("keydown", (event) => {
    const item = event.target.closest(".stops > li");
    const next = {
      ArrowDown: item.nextSibling,
      ArrowUp: item.previousSibling,
      Home: node.firstChild,
      End: node.lastChild,
    }[event.key];
    if (!next || event.defaultPrevented || event.target.matches("textarea")) return;
    event.preventDefault();
    controlsOf(next)[0]?.focus();
  });
  return node;
}

const controlsOf = (node) => [...node.querySelectorAll("a, button, summary, input, textarea")];

function makeCurrent(item) {
  for (const control of item.parentNode.querySelectorAll("[tabindex='0']")) control.tabIndex = -1;
  for (const control of controlsOf(item)) control.tabIndex = 0;
}

// Shows as many of the things as the state's key says, and offers the rest.
function pagedList(key, pageSize, things, itemFor) {
  const shown = Number(state[key]) || pageSize,
    left = things.length - shown;
  const more = () => {
    go({ [key]: String(2 * shown) }, { replace: true });
    controlsOf(document.querySelector(`.stops.${key}`).children[shown])[0]?.focus({ preventScroll: true });
  };
  return [
    list("ul", key, things.slice(0, shown).map(itemFor)),
    left > 0 && button("more", more, `Show more (${number(left)} not shown)`),
  ];
}
