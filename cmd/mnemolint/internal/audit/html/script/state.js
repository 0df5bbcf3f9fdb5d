// Keeps what is shown in the address, and the scroll positions and the focus in the history.

const STATE_KEYS = [
  "folder",
  "note",
  "finding",
  "view",
  "search",
  "kind",
  "filter",
  "severity",
  "rule",
  "step",
  "rows",
  "listed",
];
let state = {},
  lastTyped = "";

function addressOf(wanted) {
  return "#" + new URLSearchParams(STATE_KEYS.filter((key) => wanted[key]).map((key) => [key, wanted[key]]));
}

function readAddress() {
  const given = new URLSearchParams(location.hash.slice(1)),
    before = state;
  state = Object.fromEntries(STATE_KEYS.map((key) => [key, given.get(key) ?? ""]));
  if (!isKind(state.kind) && state.kind !== "groups") state.kind = "";
  render((...keys) => before.folder !== state.folder || keys.some((key) => before[key] !== state[key]));
}

// Typing in one field makes one step of history, not one for each letter.
function go(changes, { replace = false, typed = "" } = {}) {
  const address = addressOf({ ...state, ...changes });
  if (address === addressOf(state)) return;
  saveScroll();
  leaveList();
  history[replace || (typed && typed === lastTyped) ? "replaceState" : "pushState"](null, "", address);
  lastTyped = typed;
  readAddress();
  saveScrollSoon();
}

let saving;
function saveScroll() {
  clearTimeout(saving);
  history.replaceState({ page: scrollY, details: $("details").scrollTop, focus: focusedLink() }, "");
}

// Browsers limit how often the history may be written.
function saveScrollSoon() {
  clearTimeout(saving);
  saving = setTimeout(saveScroll, 80);
}

function restore() {
  clearTimeout(saving);
  const saved = history.state;
  lastTyped = "";
  readAddress();
  if (!saved) return state.note && revealDetails();
  scrollTo(0, saved.page);
  $("details").scrollTop = saved.details;
  focusLink(saved.focus);
}

// Links are made anew at each redraw, so one is known by its address and by the part of the page that it is in.
function focusedLink() {
  const { activeElement } = document;
  return activeElement.matches("a") ? { address: activeElement.hash, part: activeElement.closest("[id]").id } : null;
}

function focusLink(saved) {
  if (!saved) return;
  const links = [...$(saved.part).querySelectorAll("a")];
  links.find(({ hash }) => hash === saved.address)?.focus({ preventScroll: true });
}

function followHistory() {
  history.scrollRestoration = "manual";
  addEventListener("popstate", restore);
  addEventListener("beforeunload", saveScroll);
  addEventListener("scroll", saveScrollSoon, { capture: true, passive: true });
  restore();
}
