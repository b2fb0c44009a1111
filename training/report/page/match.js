// The match, as replay.py wrote it, and where the viewer is in it.

const match = JSON.parse(document.getElementById("match").textContent);
const FRAMES = match.cycles.length;
const TEAM_SIZE = 11;
const LONGEST_STEP = 4; // metres; anything that moves farther in a frame was placed there

/** `position` counts frames, with a fraction between two. `selected` is a player's index, or null. */
const view = { position: 0, playing: false, speed: 1, selected: null };

function inflate(text) {
  const bytes = Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
  return new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
}

async function unpack(text) {
  const values = new Int16Array(await new Response(inflate(text)).arrayBuffer());
  for (let i = 1; i < values.length; i++) values[i] += values[i - 1];
  return values;
}

const tracks = {};
for (const [name, text] of Object.entries(match.tracks)) tracks[name] = await unpack(text);

const valueAt = (track, object, frame) => track[object * FRAMES + frame];

function pointAt(xs, ys, object, position) {
  const frame = Math.floor(position);
  const [here, next] = [frame, Math.min(frame + 1, FRAMES - 1)].map((at) =>
    [xs, ys].map((track) => valueAt(track, object, at) / match.unitsPerMetre),
  );
  const share = distance(here, next) < LONGEST_STEP ? position - frame : 0;
  return [here[0] + (next[0] - here[0]) * share, here[1] + (next[1] - here[1]) * share];
}

const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
const ballAt = (position) => pointAt(tracks.ballX, tracks.ballY, 0, position);
const placeAt = (index, position) => pointAt(tracks.x, tracks.y, index, position);
const scoreAt = (frame) => [0, 1].map((side) => valueAt(tracks.score, side, frame));
const callAt = (frame) => match.calls.findLast((call) => call.frame <= frame);

/** Those on the pitch. The left team has the indices 0 to 10. */
function playersAt(position) {
  const frame = Math.floor(position);
  const players = Array.from({ length: 2 * TEAM_SIZE }, (_, index) => {
    const has = (bit) => (valueAt(tracks.state, index, frame) & match.stateBits[bit]) !== 0;
    return {
      index,
      side: Math.floor(index / TEAM_SIZE),
      shirt: (index % TEAM_SIZE) + 1,
      place: placeAt(index, position),
      body: valueAt(tracks.body, index, frame),
      neck: valueAt(tracks.neck, index, frame),
      stamina: valueAt(tracks.stamina, index, frame),
      stands: has("stands"),
      goalie: has("goalie"),
      kicks: has("kicks") && !has("kickFails"),
      tackles: has("tackles"),
    };
  });
  return players.filter((player) => player.stands);
}

/** The first frame of a cycle, or of the next one that the log has. */
function frameOf(cycle) {
  const frame = match.cycles.findIndex((logged) => logged >= cycle);
  return frame < 0 ? FRAMES - 1 : frame;
}

const isLostPass = (play) => play.kind === "pass" && play.ending !== "team_mate";

function describe(play) {
  const endings = {
    team_mate: `to #${play.taker}`,
    opponent: `${play.kind === "pass" ? "cut out" : "stopped"} by #${play.taker}`,
    out: play.kind === "pass" ? "out of play" : "wide",
    offside: "offside",
    goal: "goal",
  };
  return [`#${play.shirt}`, endings[play.ending]].filter(Boolean).join(" ");
}

/** Goals, shots and lost passes, in order. */
const moments = [
  ...match.goals.map((goal) => ({
    ...goal,
    kind: "goal",
    title: `Goal, ${scoreAt(Math.min(goal.frame + 1, FRAMES - 1)).join(" : ")}`,
    detail: [match.teams[goal.side], goal.shirt && `#${goal.shirt}`].filter(Boolean).join(" "),
  })),
  ...match.plays
    .filter((play) => play.kind === "shot" && play.ending !== "goal")
    .map((play) => ({ ...play, title: "Shot", detail: describe(play) })),
  ...match.plays
    .filter(isLostPass)
    .map((play) => ({ ...play, kind: "lost", title: "Lost pass", detail: describe(play) })),
].sort((a, b) => a.frame - b.frame);
