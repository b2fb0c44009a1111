// The moving picture. Everything is drawn in metres, with the origin at the centre spot.

const canvas = document.getElementById("pitch");
const pen = canvas.getContext("2d");
const MARKINGS = new Path2D(match.pitch.path);
const PLAYER_RADIUS = 1.3;
const BALL_RADIUS = 0.55;
const BALL_TRAIL = 12; // frames
const PLAYER_TRAIL = 50;
const STRIPES = 14;
const INK = "#0c1117";
const LOST = "#ff6b6b";

const radians = (degrees) => (degrees * Math.PI) / 180;

function disc([x, y], radius, fill, outline) {
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  if (fill) {
    pen.fillStyle = fill;
    pen.fill();
  }
  if (outline) {
    Object.assign(pen, { strokeStyle: outline, lineWidth: 0.2 });
    pen.stroke();
  }
}

function line(from, to, colour, width) {
  Object.assign(pen, { strokeStyle: colour, lineWidth: width });
  pen.beginPath();
  pen.moveTo(...from);
  pen.lineTo(...to);
  pen.stroke();
}

function wedge(place, radius, degrees, spread, fill) {
  pen.fillStyle = fill;
  pen.beginPath();
  pen.moveTo(...place);
  pen.arc(...place, radius, radians(degrees - spread), radians(degrees + spread));
  pen.fill();
}

/** Browsers round small font sizes, so text is drawn large and scaled down. */
function label(text, [x, y], size, colour) {
  pen.save();
  pen.translate(x, y);
  pen.scale(size / 20, size / 20);
  Object.assign(pen, { fillStyle: colour, font: "700 20px Inter, system-ui, sans-serif", textAlign: "center" });
  pen.fillText(text, 0, 7);
  pen.restore();
}

function drawGrass() {
  const { halfLength, halfWidth } = match.pitch;
  const width = (2 * halfLength) / STRIPES;
  for (let stripe = 0; stripe < STRIPES; stripe++) {
    pen.fillStyle = stripe % 2 ? "#17573c" : "#1a5f42";
    pen.fillRect(stripe * width - halfLength, -halfWidth, width, 2 * halfWidth);
  }
  Object.assign(pen, { strokeStyle: "#9cc4b0", lineWidth: 0.18 });
  pen.stroke(MARKINGS);
}

function drawTrail(pointOf, position, frames, colour, width) {
  for (let age = 0; age < Math.min(frames, position); age++) {
    const [from, to] = [pointOf(position - age), pointOf(Math.max(0, position - age - 1))];
    if (distance(from, to) >= LONGEST_STEP) break;
    pen.globalAlpha = 0.75 * (1 - age / frames);
    line(from, to, colour, width * (1 - age / frames / 2));
  }
}

function drawPlayInFlight(position) {
  const play = match.plays.findLast((play) => play.frame <= position);
  if (!play || position > play.frame + play.frames) return;
  const colour = isLostPass(play) ? LOST : match.colours[play.side];
  disc(play.to, 0.8, null, colour);
  pen.setLineDash([0.7, 0.7]);
  line(play.from, play.to, colour, 0.2);
}

function drawPlayers(position) {
  for (const player of playersAt(position)) {
    const { place, body } = player;
    const colour = match.colours[player.side];
    const isSelected = player.index === view.selected;
    if (isSelected) drawTrail((at) => placeAt(player.index, at), position, PLAYER_TRAIL, colour, 0.4);
    pen.globalAlpha = player.tackles ? 0.55 : 1;
    wedge(place, isSelected ? 9 : 3.6, body + player.neck, 30, isSelected ? "#ffffff30" : "#ffffff12");
    if (player.kicks || isSelected) disc(place, PLAYER_RADIUS + 0.7, null, "#fff");
    const nose = [Math.cos, Math.sin].map((part, axis) => place[axis] + 1.55 * PLAYER_RADIUS * part(radians(body)));
    wedge(nose, PLAYER_RADIUS, body + 180, 36, colour);
    disc(place, PLAYER_RADIUS, player.goalie ? INK : colour, colour);
    label(player.shirt, place, 1.55, player.goalie ? colour : INK);
  }
}

const drawBallTrail = (position) => drawTrail(ballAt, position, BALL_TRAIL, "#fff", 0.6);
const drawBall = (position) => disc(ballAt(position), BALL_RADIUS, "#fff", INK);

/** Drawn in order. Each takes the position, and may leave the pen as it likes. */
const layers = [drawGrass, drawPlayInFlight, drawBallTrail, drawPlayers, drawBall];

function pixelsPerMetre() {
  const { halfLength, halfWidth, margin } = match.pitch;
  return Math.min(canvas.clientWidth / (halfLength + margin), canvas.clientHeight / (halfWidth + margin)) / 2;
}

function drawPitch(position) {
  const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((size) => Math.round(size * devicePixelRatio));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  pen.clearRect(0, 0, width, height);
  const scale = pixelsPerMetre() * devicePixelRatio;
  for (const draw of layers) {
    pen.save();
    pen.setTransform(scale, 0, 0, scale, width / 2, height / 2);
    draw(position);
    pen.restore();
  }
}

/** The index of the player under the pointer, or null. */
function playerUnder({ offsetX, offsetY }) {
  const point = [offsetX - canvas.clientWidth / 2, offsetY - canvas.clientHeight / 2].map((v) => v / pixelsPerMetre());
  const gap = (player) => distance(player.place, point);
  const [nearest] = playersAt(view.position).sort((a, b) => gap(a) - gap(b));
  return nearest && gap(nearest) < 2 * PLAYER_RADIUS ? nearest.index : null;
}
