// All that surrounds the pitch. Text from a log only ever enters the page as a text node.

const FLOW_POINTS = 240;
const byId = (id) => document.getElementById(id);

function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name, value);
    else node.setAttribute(name, value);
  }
  node.append(...children);
  return node;
}

const element = (tag, attributes, ...children) => filled(document.createElement(tag), attributes, children);
const shape = (tag, attributes, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

function buildHeader() {
  for (const side of [0, 1]) {
    document.documentElement.style.setProperty(`--team-${side}`, match.colours[side]);
    byId(`name-${side}`).textContent = match.teams[side];
  }
  byId("game").textContent = match.name;
  byId("notes").textContent = match.notes.join(". ");
  byId("last-cycle").textContent = `of ${match.cycles.at(-1)}`;
}

function buildFigures() {
  const shootOut = match.shootOut ? [["Shoot-out", ...match.shootOut]] : [];
  for (const [name, left, right] of [...match.figures, ...shootOut]) {
    const bars = [left, right].map((text, side) =>
      element("i", { class: `side-${side}`, style: `flex: ${parseFloat(text) || 0}` }),
    );
    const texts = [element("b", {}, left), element("span", {}, name), element("b", {}, right)];
    byId("figures").append(element("div", { class: "figure" }, ...texts, element("div", { class: "bar" }, ...bars)));
  }
}

/** Behind the scrub bar: how far into the other half each team had the ball, and the goals. */
function buildTimeline() {
  const depths = Array.from({ length: FLOW_POINTS + 1 }, (_, point) => {
    const [first, stop] = [point - 1.5, point + 1.5].map((at) => Math.max(0, (at * FRAMES) / FLOW_POINTS));
    const xs = tracks.ballX.subarray(first, Math.ceil(stop));
    return xs.reduce((sum, x) => sum + x, 0) / xs.length / match.unitsPerMetre / match.pitch.halfLength;
  });
  const areas = [Math.max, Math.min].map((keep, side) => {
    const outline = depths.map((depth, point) => `L${point} ${-keep(0, depth)}`).join("");
    return shape("path", { class: `side-${side}`, d: `M0 0${outline}V0z` });
  });
  filled(byId("flow"), { viewBox: `0 -1.3 ${FLOW_POINTS} 2.6` }, areas);
  for (const goal of match.goals) {
    const style = `left: ${(100 * goal.frame) / Math.max(1, FRAMES - 1)}%`;
    byId("marks").append(element("i", { class: `dot side-${goal.side}`, style }));
  }
  byId("scrub").max = FRAMES - 1;
}

function buildMoments(jumpTo) {
  for (const moment of moments) {
    const parts = [
      element("time", {}, match.cycles[moment.frame]),
      element("i", { class: "dot" }),
      element("span", {}, moment.title),
      element("small", {}, moment.detail),
    ];
    const button = element("button", { title: match.teams[moment.side], click: () => jumpTo(moment) }, ...parts);
    moment.row = element("li", { class: `${moment.kind} side-${moment.side}` }, button);
    byId("events").append(moment.row);
  }
  if (!moments.length) byId("events").append(element("li", { class: "none" }, "No goals, shots or lost passes."));
  for (const [kind, name] of Object.entries({ goal: "Goals", shot: "Shots", lost: "Lost passes" })) {
    const toggle = ({ currentTarget: chip }) => {
      const hide = chip.getAttribute("aria-pressed") === "true";
      chip.setAttribute("aria-pressed", !hide);
      for (const moment of moments) if (moment.kind === kind) moment.row.hidden = hide;
    };
    byId("filters").append(element("button", { "aria-pressed": true, click: toggle }, name));
  }
}

function drawMap(id, plays, jumpTo) {
  const [x, y] = [match.pitch.halfLength + 3, match.pitch.halfWidth + 2];
  const marks = plays.map((play) => {
    const isPass = play.kind === "pass";
    const look = isLostPass(play) ? "lost" : play.ending === "goal" ? "goal" : play.kind;
    const [cx, cy] = isPass ? play.to : play.from;
    return shape(
      "g",
      { class: `side-${play.side} ${look}`, click: () => jumpTo(play) },
      shape("title", {}, `Cycle ${match.cycles[play.frame]}: ${describe(play)}`),
      shape("path", { d: `M${play.from}L${play.to}` }),
      shape("circle", { cx, cy, r: isPass ? 0.5 : 1.4 }),
    );
  });
  byId(id).replaceChildren(shape("path", { class: "lines", d: match.pitch.path }), ...marks);
  byId(id).setAttribute("viewBox", [-x, -y, 2 * x, 2 * y].join(" "));
}

function press(chips, chosen) {
  [...chips.children].forEach((chip, index) => chip.setAttribute("aria-pressed", index === chosen));
}

function buildMaps(jumpTo) {
  const showPasses = (side) => {
    press(byId("pass-sides"), side);
    drawMap("pass-map", match.plays.filter((play) => play.kind === "pass" && play.side === side), jumpTo);
  };
  match.teams.forEach((name, side) => {
    byId("pass-sides").append(element("button", { class: `side-${side}`, click: () => showPasses(side) }, name));
  });
  showPasses(0);
  drawMap("shot-map", match.plays.filter((play) => play.kind === "shot"), jumpTo);
}

function showBadge(id, side, text) {
  Object.assign(byId(id), { className: `badge side-${side}`, textContent: text, hidden: !text });
}

/** Bring the panels up to a frame. `current` is the moment to mark in the list, if any. */
function updatePanels(frame, current) {
  byId("score").textContent = scoreAt(frame).join(" : ");
  byId("scrub").value = frame;
  if (document.activeElement !== byId("cycle")) byId("cycle").value = match.cycles[frame];
  const { mode, side } = callAt(frame);
  showBadge("mode", side, mode === "play on" ? "" : [mode, match.teams[side]].filter(Boolean).join(" · "));
  const player = playersAt(frame).find((player) => player.index === view.selected);
  const place = player?.place.map((metres) => metres.toFixed(1)).join(", ");
  const stamina = player?.stamina ? ` · stamina ${player.stamina}` : "";
  showBadge("selected", player?.side, player ? `${match.teams[player.side]} #${player.shirt} · at ${place}${stamina}` : "");

  const list = byId("events");
  const marked = list.querySelector(".current");
  if (marked === (current?.row ?? null)) return;
  marked?.classList.remove("current");
  current?.row.classList.add("current");
  if (current && !list.matches(":hover")) list.scrollTop = current.row.offsetTop - list.clientHeight / 2;
}
