// Recorded decisions with the ball: while the match is paused, what the player believed and weighed.

const BELIEVED_BALL = 2 * TEAM_SIZE; // it follows the players, of whom the player's own team comes first
const CHOSEN = "#ffe066";

const decisions = match.decisions ? await new Response(inflate(match.decisions)).json() : [];
const turningPoints = decisions.filter(({ kind, released }) => released && ["pass", "shot", "clear"].includes(kind));
let shownDecision = null;

function decisionNow() {
  const now = view.playing ? [] : decisions.filter(({ frame }) => frame === Math.floor(view.position));
  return now.find(({ side, shirt }) => side * TEAM_SIZE + shirt - 1 === view.selected) ?? now[0];
}

function jumpToDecision(backwards) {
  const decision = backwards
    ? turningPoints.findLast(({ frame }) => frame < frameNow())
    : turningPoints.find(({ frame }) => frame > frameNow());
  setPlaying(false);
  if (decision) seek(decision.frame);
}

function optionRow([name, why, chance, score], rank) {
  const cells = [element("i", {}, rank + 1), element("b", {}, name), element("span", {}, `${chance}%`)];
  return element("li", {}, ...cells, element("span", {}, score), element("small", {}, why));
}

function pairs(values) {
  const cell = ([name, value]) => element("div", {}, element("span", {}, name), `${value ?? "unknown"}`);
  return element("div", { class: "pairs" }, ...Object.entries(values).map(cell));
}

function showDecision(decision) {
  shownDecision = decision;
  byId("decision").hidden = !decision;
  if (!decision) return;
  const { side, shirt, options, pass, fallback } = decision;
  const setUp = decision.released || decision.kind === "hold" ? "" : " This touch only sets the ball up.";
  const heading = element("h2", { class: `side-${side}` }, `${match.teams[side]} #${shirt}: ${options[0][0]}`);
  const columns = ["", `best of ${decision.weighed} options`, "chance", "score"].map((text) => element("span", {}, text));
  byId("decision").replaceChildren(
    heading,
    element("p", {}, `Chosen because ${decision.because}.${setUp} Dashed rings are where it believed the others were.`),
    element("ol", {}, element("li", {}, ...columns), ...options.map(optionRow)),
    ...(pass ? [element("h3", {}, `The tree, on the ${pass.label}`), element("p", {}, pass.rule), pairs(pass.attributes)] : []),
    element("h3", {}, `The fallback's table, state ${fallback.state}`),
    element("p", {}, fallback.description),
    pairs(fallback.moves),
  );
}

function drawBelief() {
  const decision = decisionNow();
  if (decision !== shownDecision) showDecision(decision);
  const { believed, side } = decision ?? { believed: [] };
  pen.setLineDash([0.45, 0.35]);
  for (let at = 0; at < believed.length; at += 3) {
    const [index, x, y] = believed.slice(at, at + 3);
    const colour = index === BELIEVED_BALL ? "#fff" : match.colours[index < TEAM_SIZE ? side : 1 - side];
    disc([x / 10, y / 10], index === BELIEVED_BALL ? BALL_RADIUS + 0.3 : PLAYER_RADIUS + 0.35, null, colour);
  }
}

function drawOptions(position) {
  for (const [rank, option] of [...(shownDecision?.options ?? []).entries()].reverse()) {
    const [target, colour] = [option.slice(-2), rank ? "#ffffffb0" : CHOSEN];
    if (distance(ballAt(position), target) < PLAYER_RADIUS) continue;
    line(ballAt(position), target, colour, rank ? 0.15 : 0.4);
    disc(target, 0.85, colour);
    label(rank + 1, target, 1.25, INK);
  }
}

if (decisions.length) {
  layers.splice(layers.indexOf(drawPlayers), 0, drawBelief);
  layers.splice(layers.indexOf(drawBall), 0, drawOptions);
  byId("why").hidden = byId("decision-keys").hidden = false;
  byId("why").addEventListener("click", () => jumpToDecision(false));
}
