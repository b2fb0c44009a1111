// Playing, seeking and the keyboard.

const FRAMES_PER_SECOND = 10;
const SPEEDS = [0.25, 0.5, 1, 2, 4, 8, 16];
const LEAD_IN = 25; // frames shown before a moment
const LONG_STEP = 50;
const LONGEST_TICK = 250; // ms; a hidden tab does not skip ahead

let shownFrame = null;
let lastTick = null;
let animation = null;

const frameNow = () => Math.floor(view.position);
const startOf = (moment) => Math.max(0, moment.frame - LEAD_IN);
const listed = () => moments.filter((moment) => !moment.row.hidden);
const momentNow = () => listed().findLast((moment) => startOf(moment) <= frameNow());

function render() {
  drawPitch(view.position);
  if (shownFrame !== frameNow()) updatePanels(frameNow(), momentNow());
  shownFrame = frameNow();
}

function seek(position) {
  view.position = Math.max(0, Math.min(FRAMES - 1, position));
  render();
}

function tick(now) {
  const elapsed = Math.min(now - (lastTick ?? now), LONGEST_TICK);
  lastTick = now;
  seek(view.position + (elapsed / 1000) * FRAMES_PER_SECOND * view.speed);
  if (view.position < FRAMES - 1) animation = requestAnimationFrame(tick);
  else setPlaying(false);
}

function setPlaying(playing) {
  cancelAnimationFrame(animation);
  view.playing = playing;
  byId("play").setAttribute("aria-pressed", playing);
  lastTick = null;
  seek(playing && view.position >= FRAMES - 1 ? 0 : frameNow());
  if (playing) animation = requestAnimationFrame(tick);
}

function setSpeed(index) {
  if (!(index in SPEEDS)) return;
  view.speed = SPEEDS[index];
  press(byId("speeds"), index);
}

function step(frames) {
  setPlaying(false);
  seek(view.position + frames);
}

function jumpTo(moment) {
  if (!moment) return;
  seek(startOf(moment));
  setPlaying(true);
}

function select(index) {
  view.selected = index;
  shownFrame = null;
  render();
}

/** An address that ends in #1234 opens at that cycle. */
function followAddress() {
  if (/^#\d+$/.test(location.hash)) seek(frameOf(Number(location.hash.slice(1))));
}

const KEYS = {
  " ": () => setPlaying(!view.playing),
  ArrowLeft: (event) => step(event.shiftKey ? -LONG_STEP : -1),
  ArrowRight: (event) => step(event.shiftKey ? LONG_STEP : 1),
  ArrowUp: () => setSpeed(SPEEDS.indexOf(view.speed) + 1),
  ArrowDown: () => setSpeed(SPEEDS.indexOf(view.speed) - 1),
  Home: () => step(-FRAMES),
  End: () => step(FRAMES),
  Escape: () => select(null),
  d: (event) => decisions.length && jumpToDecision(event.shiftKey),
  n: () => jumpTo(listed().find((moment) => startOf(moment) > frameNow())),
  p: () => jumpTo(listed().findLast((moment) => moment.frame < frameNow())),
};

function onKey(event) {
  const action = KEYS[event.key] ?? KEYS[event.key.toLowerCase()];
  if (!action || event.ctrlKey || event.metaKey || event.altKey || event.target === byId("cycle")) return;
  event.preventDefault();
  action(event);
}

function onCycleTyped({ target }) {
  target.blur();
  setPlaying(false);
  shownFrame = null;
  seek(frameOf(Number(target.value)));
}

buildHeader();
buildFigures();
buildTimeline();
buildMoments(jumpTo);
buildMaps(jumpTo);
byId("speeds").append(...SPEEDS.map((speed, index) => element("button", { click: () => setSpeed(index) }, `${speed}×`)));
setSpeed(SPEEDS.indexOf(1));

byId("play").addEventListener("click", KEYS[" "]);
byId("back").addEventListener("click", KEYS.ArrowLeft);
byId("forward").addEventListener("click", KEYS.ArrowRight);
byId("scrub").addEventListener("input", ({ target }) => seek(Number(target.value)));
byId("cycle").addEventListener("change", onCycleTyped);
canvas.addEventListener("click", (event) => select(playerUnder(event)));
addEventListener("keydown", onKey);
addEventListener("hashchange", followAddress);
new ResizeObserver(render).observe(canvas);

render();
followAddress();
