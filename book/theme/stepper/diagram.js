// The growing space-time diagram, in the manner of src/lab/trace/svg. Its classes
// get their looks from the style sheet inside the diagram that stands in.

/** @typedef {[x: number, y: number]} Point */

const ROW = 30;
const MARGIN = 118;
const STEP_NUMBERS = 20;
const RADIUS = 11;
const NAMES = 28;

/** From one site's line to the next. `drawDiagram` fits it to the page. */
let column = 0;

/** @type {Record<string, string | undefined>} */
const DEEDS = { demande: "asks", attente: "enters", fin: "leaves" };

/** @type {(site: number, row: number) => Point} */
function at(site, row) {
  return [STEP_NUMBERS + MARGIN + column * (site - 1), 16 + ROW * row];
}

/** @type {(text: string, at: Point, look?: string, anchor?: string) => Element} */
function drawText(text, [x, y], look = "", anchor = "middle") {
  const attributes = { class: look, "text-anchor": anchor, x, y: y + 4.5 };
  return svg("text", attributes, text);
}

/**
 * Labels stand in the margins, where no arrow passes. A band leads there from
 * the circle of a site in the middle.
 * @type {(run: Run, text: string, site: number, row: number, look?: string) => Element[]}
 */
function drawLabel(run, text, site, row, look = "") {
  const [x, y] = at(site, row);
  const gap = RADIUS + 7;
  if (site === 1) return [drawText(text, [x - gap, y], look, "end")];
  const [edge] = at(run.sites.length, row);
  const label = drawText(text, [edge + gap, y], look, "start");
  if (x === edge) return [label];
  const band = { x, y: y - 8, width: edge + MARGIN - x, height: 16 };
  return [svg("rect", { class: "band", ...band }), label];
}

/** @type {(look: string, centre: Point, radius?: number) => Element} */
function drawCircle(look, [cx, cy], r = RADIUS) {
  return svg("circle", { class: look, cx, cy, r });
}

/**
 * Stops short of the circle at its tip.
 * @type {(kind: string, from: Point, to: Point) => Element}
 */
function drawArrow(kind, [x, y], [toX, toY]) {
  const angle = (Math.atan2(toY - y, toX - x) * 180) / Math.PI;
  const tip = Math.hypot(toX - x, toY - y) - RADIUS - 1;
  return svg(
    "g",
    { class: kind, transform: `translate(${x} ${y}) rotate(${angle})` },
    svg("path", { class: "shaft", d: `M0 0H${tip - 9}` }),
    svg("path", { class: "head", d: `M${tip} 0l-10 -4v8z` }),
  );
}

/**
 * The site's line, with a bar wherever its user waits or is inside.
 * @param {Run} run
 * @param {number} me
 */
function drawLifeline(run, me) {
  const [x, top] = at(me, 0);
  const end = at(me, run.length + 0.7)[1];
  const users = run.moments.map((moment) => run.site(me, moment).user);
  const bars = users.flatMap((user, row) => {
    const begins = user !== users[row - 1];
    if (!begins || (user !== "waiting" && user !== "inside")) return [];
    const over = users.findIndex((other, i) => i > row && other !== user);
    const [y, width] = [at(me, row)[1], user === "inside" ? 14 : 6];
    const height = (over < 0 ? end : at(me, over)[1]) - y;
    return svg("rect", { class: user, x: x - width / 2, y, width, height });
  });
  return [
    svg("line", { class: "site", x1: x, y1: top + 12, x2: x, y2: end }),
    ...bars,
  ];
}

/**
 * A message still in flight gets a row of its own below the steps.
 * @param {Run} run
 */
function drawMessages(run) {
  const arrivals = [
    ...run.moments.map(({ step }) => step?.received),
    ...run.now.flights,
  ];
  const [arrows, labels] = [svg("g", {}), svg("g", {})];
  arrivals.forEach((flight, row) => {
    if (!flight) return;
    const { from, to, message, sentAt } = flight;
    const [kind] = message.split(" ");
    arrows.append(drawArrow(kind, at(from, sentAt), at(to, row)));
    labels.append(...drawLabel(run, message, to, row));
    if (row > run.length) labels.append(drawText("…", at(to, row), "faint"));
  });
  return [arrows, labels];
}

/** @param {Run} run */
function drawSteps(run) {
  return run.moments.flatMap((moment, row) => {
    if (!moment.step) return [];
    const { site, effect } = moment.step;
    const [centre, deed] = [at(site, row), DEEDS[effect.entry]];
    const look = effect.entry === "demande" ? "" : "strong";
    return [
      drawText(`${row}`, [STEP_NUMBERS, centre[1]], "faint", "end"),
      ...(deed ? drawLabel(run, deed, site, row, look) : []),
      drawCircle("clock", centre),
      drawText(`${run.site(site, moment).clock}`, centre),
    ];
  });
}

/**
 * The columns' names, and under them the rest, which scrolls.
 * @param {Run} run
 * @param {number} room The width to fit. Scaling down would shrink the text.
 */
function drawDiagram(run, room) {
  const share = (room - STEP_NUMBERS - 2 * MARGIN) / (run.sites.length - 1);
  column = Math.min(Math.max(share, 55), 200);
  const rows = run.length + run.now.flights.length + 1;
  const [x, height] = at(run.sites.length, rows);
  const width = x + MARGIN;
  const rings = (run.failure?.sites ?? []).map((site) =>
    drawCircle("failure", at(site, run.length), RADIUS + 3.5),
  );
  /** @type {(top: number, height: number) => Attributes} */
  const strip = (top, height) => {
    return { width, height, viewBox: `0 ${top} ${width} ${height}` };
  };
  const names = svg(
    "svg",
    { class: "diagram names", "aria-hidden": true, ...strip(0, NAMES) },
    ...run.sites.map((me) => drawText(`site ${me}`, at(me, 0), "strong")),
  );
  const steps = svg(
    "svg",
    { class: "diagram", role: "img", ...strip(NAMES, height - NAMES) },
    svg("title", {}, `Your schedule, to step ${run.length}`),
    ...run.sites.flatMap((me) => drawLifeline(run, me)),
    ...drawMessages(run),
    ...drawSteps(run),
    ...rings,
  );
  return [names, steps];
}

/**
 * Scrolls the last step to the middle, with the messages in flight under it.
 * @param {Run} run
 * @param {HTMLElement} box
 */
function showDiagram(run, box) {
  box.replaceChildren(...drawDiagram(run, box.clientWidth));
  box.scrollTop = at(1, run.length)[1] - box.clientHeight / 2;
}
