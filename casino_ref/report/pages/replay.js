"use strict";
// Draws the positions that Python computed. It knows no rule of play, and sets text only as text.

const AUTOPLAY_MS = 1100;
const CROWDED = 20;
const SUITS = { S: "spades", H: "hearts", D: "diamonds", C: "clubs" };
const RANKS = { A: "ace", J: "jack", Q: "queen", K: "king" };
const CARD = /\b((?:10|[2-9AJQK])[SHDC])\b/g;

const byId = (id) => document.getElementById(id);
const game = JSON.parse(byId("data").textContent);
const frames = game.frames.map((packed) =>
  Object.fromEntries(game.keys.map((key, at) => [key, game.values[packed[at]]])),
);
let current = 0;
let autoplay = null;

function make(tag, className, ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children.filter((child) => child || child === 0));
  return element;
}

const listOf = (cards) => (cards ? cards.split(" ") : []);
const counted = (count, thing) => `${count}\u00a0${thing}${count === 1 ? "" : "s"}`;
const rankOf = (card) => card.slice(0, -1);
const spoken = (card) => `${RANKS[rankOf(card)] ?? rankOf(card)} of ${SUITS[card.at(-1)]}`;

const nameOf = (text) => make("bdi", "name", text);

function pictured(element, label) {
  element.setAttribute("role", "img");
  element.setAttribute("aria-label", label);
  return element;
}

// Cards

function suit(card, className) {
  const namespace = document.querySelector("svg").namespaceURI;
  const svg = document.createElementNS(namespace, "svg");
  svg.setAttribute("class", className);
  svg.appendChild(document.createElementNS(namespace, "use")).setAttribute("href", `#suit-${card.at(-1)}`);
  return svg;
}

function face(card, className, ...children) {
  const element = pictured(make("span", className, ...children), spoken(card));
  element.classList.toggle("red", "HD".includes(card.at(-1)));
  return element;
}

function drawCard(card, frame) {
  const element = face(card, "card", make("b", "", rankOf(card)), suit(card, "corner"), suit(card, "pip"));
  const place = listOf(frame.marked).indexOf(card);
  element.dataset.card = card;
  element.classList.toggle("marked", place >= 0);
  element.classList.toggle("played", place === 0 && frame.seat !== null);
  return element;
}

const drawCards = (cards, frame) => listOf(cards).map((card) => drawCard(card, frame));
const drawBack = () => pictured(make("span", "card back"), "a hidden card");
const drawChip = (card) => face(card, "chip", rankOf(card), suit(card, "suit"));

function drawText(frame) {
  if (frame.seat === null) return make("span", "", frame.text);
  const parts = frame.text.split(CARD).map((part, at) => {
    if (at % 2 === 0) return part;
    return pictured(make("span", "short", rankOf(part), suit(part, "suit")), spoken(part));
  });
  return make("span", "", ...parts);
}

// The table

function drawBuild([value, owner, multiple, sets], frame) {
  const fans = sets.map((set) => {
    const cards = drawCards(set, frame);
    cards.forEach((card, at) => card.style.setProperty("--place", at - (cards.length - 1) / 2));
    return make("div", "fan", ...cards);
  });
  const kind = make("span", "badge", multiple ? "multiple" : "single");
  const label = make("div", "label", make("span", "value", value), nameOf(game.players[owner]), kind);
  const build = make("div", "build", make("div", "sets", ...fans), label);
  build.setAttribute("role", "group");
  build.setAttribute("aria-label", `${game.players[owner]}'s build of ${value}`);
  return build;
}

function drawSeat(seat, frame) {
  const [known, unknown, source] = frame.hands[seat] ?? ["", 0, ""];
  const shown = byId("hide").checked ? listOf(known).map(drawBack) : drawCards(known, frame);
  const label = make(
    "div",
    "label",
    nameOf(game.players[seat]),
    source && (known || source !== "inferred") && make("span", "badge", source),
    frame.turn === seat && frame.kind !== "end" && make("span", "badge turn", "to play"),
  );
  const cards = make("div", "cards", ...shown, ...Array.from({ length: unknown }, drawBack));
  return make("div", source === "inferred" ? "seat inferred" : "seat", label, cards);
}

function drawPile(side, frame) {
  const [cards, spades, sweeps, prized] = frame.piles[side] ?? [];
  const total = game.scored && make("span", "total", frame.totals[side]);
  if (total) total.title = "Total of the completed rounds";
  const counts = [counted(cards, "card"), counted(spades, "spade"), counted(sweeps, "sweep")];
  return make(
    "div",
    "panel pile",
    make("div", "label", nameOf(game.sides[side]), total),
    frame.piles[side] && make("p", "faint", counts.join(", ")),
    make("div", "cards", ...listOf(prized).map(drawChip)),
  );
}

function drawTable(frame) {
  const things = [...drawCards(frame.loose, frame), ...frame.builds.map((build) => drawBuild(build, frame))];
  const nothing = frame.loose === null ? "No cards were written down." : "The table is empty.";
  const table = byId("table");
  table.replaceChildren(...(things.length ? things : [nothing]));
  table.classList.toggle("crowded", table.querySelectorAll(".card").length > CROWDED);
  byId("taken").replaceChildren();
  if (frame.taken) {
    const label = `${frame.kind === "move" ? "Taken by" : "Left to"} ${game.sides[frame.takenBy]}`;
    byId("taken").append(nameOf(label), make("div", "cards", ...drawCards(frame.taken, frame)));
  }
}

function placeOf(frame) {
  if (frame.kind === "deal" && game.scored) return `Round ${frame.round}`;
  if (frame.seat === null) return "";
  return game.scored ? `Round ${frame.round}, move ${frame.move}` : `Move ${frame.move}`;
}

function draw() {
  const frame = frames[current];
  // Clockwise from the bottom left, so that partners sit across from each other.
  const seats = game.players.map((_, seat) => drawSeat(seat, frame));
  byId("far").replaceChildren(...seats.slice(1, 3));
  byId("near").replaceChildren(seats[0], ...seats.slice(3));
  drawTable(frame);
  byId("piles").replaceChildren(...game.sides.map((_, side) => drawPile(side, frame)));
  byId("remarks").replaceChildren(frame.comments.length ? drawComments(frame) : "");
  const who = frame.seat === null ? "" : make("b", "", make("bdi", "", game.players[frame.seat]), ": ");
  byId("caption").replaceChildren(placeOf(frame) && make("span", "faint", placeOf(frame)), who, drawText(frame));
  byId("board").classList.toggle("at-fault", frame.kind === "fault");
  if (byId("fault")) byId("fault").hidden = frame.kind !== "fault";
  for (const id of ["first", "back"]) byId(id).setAttribute("aria-disabled", current === 0);
  for (const id of ["forward", "last"]) byId(id).setAttribute("aria-disabled", current === frames.length - 1);
}

function announce(frame) {
  const move = frame.seat !== null && `${game.players[frame.seat]}: ${frame.text.replace(CARD, spoken)}`;
  const fault = frame.kind === "fault" && byId("fault").querySelector("h2").textContent;
  const parts = [placeOf(frame), move || frame.text, fault, ...frame.comments];
  byId("announce").textContent = parts.filter(Boolean).join(". ");
}

// The move list

const drawComments = (frame) => make("p", "comment", frame.comments.join("\n"));

const buttons = frames.map((frame, at) => {
  const lead =
    frame.seat === null
      ? [placeOf(frame) && `${placeOf(frame)},`]
      : [make("span", "number", `${frame.move}.`), nameOf(game.players[frame.seat])];
  const button = make("button", frame.kind, ...lead, drawText(frame));
  button.tabIndex = -1;
  button.dataset.at = frame.id;
  button.addEventListener("click", () => choose(at));
  byId("moves").append(make("li", "", button, frame.comments.length > 0 && drawComments(frame)));
  return button;
});

function markInList(before) {
  const list = byId("moves");
  const button = buttons[current];
  buttons[before].removeAttribute("aria-current");
  buttons[before].tabIndex = -1;
  button.setAttribute("aria-current", "step");
  button.tabIndex = 0;
  if (list.contains(document.activeElement)) button.focus({ preventScroll: true });
  // Scroll the list alone: scrollIntoView would also move the page away from the table.
  const above = button.offsetTop - list.scrollTop;
  if (above < 30 || above + button.offsetHeight > list.clientHeight - 30) {
    list.scrollTop = button.offsetTop - list.clientHeight / 2;
  }
}

// Moving about

function show(at) {
  const before = current;
  current = Math.max(0, Math.min(at, frames.length - 1));
  draw();
  markInList(before);
  announce(frames[current]);
  if (current === frames.length - 1) setAutoplay(false);
}

function go(at) {
  show(at);
  try {
    history.replaceState(null, "", `#${frames[current].id}`);
  } catch {
    // Some mail viewers forbid it; the replay works without links.
  }
}

function choose(at) {
  setAutoplay(false);
  go(at);
}

function setAutoplay(on) {
  clearInterval(autoplay);
  autoplay = on ? setInterval(() => go(current + 1), AUTOPLAY_MS) : null;
  byId("play").setAttribute("aria-pressed", on);
}

function nextDeal(step) {
  let at = current + step;
  while (frames[at] && frames[at].kind !== "deal") at += step;
  return at;
}

function linked() {
  return frames.findIndex((frame) => `#${frame.id}` === location.hash);
}

const KEYS = new Map([
  ["ArrowLeft", () => current - 1],
  ["ArrowRight", () => current + 1],
  ["ArrowUp", () => nextDeal(-1)],
  ["ArrowDown", () => nextDeal(1)],
  ["Home", () => 0],
  ["End", () => frames.length - 1],
]);

for (const [id, key] of Object.entries({ first: "Home", back: "ArrowLeft", forward: "ArrowRight", last: "End" })) {
  byId(id).addEventListener("click", () => choose(KEYS.get(key)()));
}
byId("play").addEventListener("click", () => {
  const starting = autoplay === null;
  setAutoplay(starting);
  if (starting) go(current === frames.length - 1 ? 0 : current + 1);
});
byId("hide").addEventListener("change", draw);
document.addEventListener("keydown", (event) => {
  if (!KEYS.has(event.key) || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  choose(KEYS.get(event.key)());
});
window.addEventListener("hashchange", () => {
  if (linked() >= 0) choose(linked());
});

setAutoplay(false);
show(linked() >= 0 ? linked() : game.start);
