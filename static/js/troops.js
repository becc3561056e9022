// Drawing the pieces, pending moves, smoke and shots. It knows no rules.
const LABELS = { rifle: "Rifle", mortar: "Mor", sniper: "Snp" };
const SHOT_MS = 3000;
const PING_MS = 15000;
const layer = (id) => document.getElementById(id);
const drawn = new Map();

function svg(name, attributes = {}, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) node.setAttribute(key, value);
  node.append(...children.filter(Boolean));
  return node;
}

const line = ([x1, y1], [x2, y2]) => svg("line", { x1, y1, x2, y2 });

function badge(kind, words, x, y) {
  const width = 0.2 + 0.19 * words.length;
  const plate = svg("rect", { x: x - width / 2, y: y - 0.2, width, height: 0.4, rx: 0.12 });
  return svg("g", { class: `badge ${kind}` }, plate, svg("text", { x, y: y + 0.11 }, words));
}

function face(piece) {
  if (piece.kind === "ghost") {
    return [
      svg("use", { class: "look", href: `#look-${piece.look ?? "marker"}` }),
      svg("text", { class: "label", y: 0.22 }, `${piece.number}`),
    ];
  }
  const unit = (piece.unit_name ?? "").split(/[ .]/)[0].slice(0, 3);
  return [
    svg("text", { class: "label", y: 0.04 }, LABELS[piece.kind] ?? piece.kind.toUpperCase()),
    svg("text", { class: "unit", y: 0.4 }, unit),
  ];
}

/** `holds` is how many stands a ghost has, where the viewer may know. */
function draw(piece, holds) {
  let node = drawn.get(piece.id);
  if (!node) {
    node = svg("g", { "data-piece": piece.id, role: "button", tabindex: 0 });
    drawn.set(piece.id, layer("pieces").appendChild(node));
  }
  const look = JSON.stringify([piece, holds]);
  if (node.look === look) return;
  node.look = look;
  const { side, kind, mode, condition = "" } = piece;
  node.setAttribute("class", `piece ${side} ${kind} ${mode} ${condition}`);
  node.setAttribute("aria-label", [side, piece.name, piece.unit_name, condition].join(" ").trim());
  node.style.transform = `translate(${piece.pos[0]}px, ${piece.pos[1]}px)`;
  const turned = { transform: `rotate(${piece.facing})` };
  const parts = [
    kind === "hmg" && svg("path", { class: "arc", d: "M0 0-3.5-3.5A5 5 0 0 1 3.5-3.5z", ...turned }),
    svg("circle", { class: "halo", r: 0.84 }),
    svg("use", { class: "front", href: "#front", ...turned }),
    svg("use", { class: "base", href: `#base-${side}` }),
    ...face(piece),
    condition && badge(condition, condition === "pinned" ? "PIN" : "SUP", 0.42, -0.56),
    piece.no_fire && badge("no-fire", "NF", -0.48, -0.56),
    piece.prone && badge("prone", "prone", 0, 0.72),
    holds !== null && badge("holds", holds ? `×${holds}` : "dummy", holds ? 0.45 : 0, 0.64),
  ];
  node.replaceChildren(...parts.filter(Boolean));
}

export function drawTroops(view) {
  const holds = new Map();
  for (const { ghost } of view.pieces.values()) holds.set(ghost, (holds.get(ghost) ?? 0) + 1);
  for (const piece of view.pieces.values()) {
    const known = piece.side === view.side || view.side === "referee" || view.phase === "over";
    if (piece.pos) draw(piece, piece.kind === "ghost" && known ? (holds.get(piece.id) ?? 0) : null);
  }
  for (const [id, node] of drawn) {
    if (view.pieces.get(id)?.pos) continue;
    node.remove();
    drawn.delete(id);
  }
  const legs = pendingMoves(view).flatMap((move) => move.legs);
  layer("pending").replaceChildren(
    ...legs.map(({ start, end }) => line(start, end)),
    ...legs.map(({ end: [cx, cy] }) => svg("circle", { cx, cy, r: 0.625 })),
  );
  layer("smoke").replaceChildren(...view.smoke.map((ends) => line(...ends)));
}

export const pendingMoves = (view) => (view.pending ? [view.pending, ...view.also_pending] : []);

export function drawSelection({ piece, target }) {
  for (const [id, node] of drawn) {
    node.classList.toggle("selected", id === piece);
    node.classList.toggle("targeted", id === target);
  }
}

export function drawShots(shots) {
  for (const { from, to, result } of shots) {
    const burst = svg("use", { href: "#burst", x: to[0], y: to[1] });
    const shot = layer("shots").appendChild(svg("g", { class: result }, from && line(from, to), burst));
    setTimeout(() => shot.remove(), SHOT_MS);
  }
}

/** A ring at one point, or an arrow between two. A player's newest replaces their last. */
export function drawPing(points, by, size) {
  const [x, y] = points.at(-1);
  const mark = points.length > 1 ? line(...points) : svg("circle", { cx: x, cy: y, r: size * 1.6 });
  const name = svg("text", { x, y: y - size * 2, "font-size": size }, by);
  for (const old of [...layer("pings").children]) if ([by, ""].includes(old.dataset.by)) old.remove();
  const ping = svg("g", { "data-by": by, "stroke-width": size / 3.5 }, mark, name);
  layer("pings").append(ping);
  setTimeout(() => ping.remove(), by ? PING_MS : SHOT_MS);
}
