// Whatever has a place on the table: features, contours, zones and entry points. Each has a key.
import { battle, change } from "./draft.js";
import { annexe, centre, distance, rounded, same, scaled, shifted, turned } from "./geometry.js";

export const SIDES = ["red", "blue"];
export const selection = new Set();
const LINES = new Set([...document.querySelectorAll('[name=kind][data-form="line"]')].map((input) => input.value));

export const features = () => battle().table.features ?? [];
const contours = () => battle().table.contours ?? [];
export const isLine = (kind) => LINES.has(kind);
export const areas = () => features().filter((feature) => !isLine(feature.kind));

export function label({ id, kind, name, fort }) {
  const what = (fort?.kind ?? kind).replace("-", " ");
  return name ? `${name} (${id})` : `${what[0].toUpperCase()}${what.slice(1)} ${id}`;
}

export function shape(key) {
  const [type, at] = key.split(":");
  const feature = type === "feature" ? features()[at] : undefined;
  const [holder, field] = {
    feature: () => [feature, "points"],
    contour: () => [contours(), at],
    zone: () => [battle()[at], "zone"],
    entry: () => [battle()[at].arrival, "entry"],
  }[type]();
  if (!holder?.[field]) return null;
  return {
    key, type, at, feature,
    closed: type !== "entry" && !isLine(feature?.kind),
    get points() { return type === "entry" ? [holder[field]] : holder[field]; },
    set points(points) { holder[field] = type === "entry" ? rounded(points[0]) : points.map(rounded); },
  };
}

export function everything() {
  return [
    ...contours().map((_, n) => `contour:${n}`),
    ...features().map((_, n) => `feature:${n}`),
    ...SIDES.flatMap((side) => [`zone:${side}`, `entry:${side}`]),
  ].map(shape).filter((each) => each?.points.length);
}

export const selected = () => [...selection].map(shape).filter((each) => each?.points.length);
const shared = (a, b) => a.points.filter((p) => b.points.some((q) => same(p, q))).length;

/** The selection, with the rest of any building that it is part of. */
export function assembly() {
  const found = selected();
  const sectors = everything().filter((each) => each.feature?.kind === "building");
  for (const part of found) {
    if (part.feature?.kind !== "building") continue;
    found.push(...sectors.filter((s) => shared(s, part) > 1 && !found.some(({ key }) => key === s.key)));
  }
  return found;
}

export function select(...keys) {
  selection.clear();
  for (const key of keys) selection.add(key);
}

function addFeature(feature) {
  const id = String(1 + Math.max(0, ...features().map((each) => Number(each.id) || 0)));
  return `feature:${(battle().table.features ??= []).push({ ...feature, id }) - 1}`;
}

/** `kind` is from the palette. It gives the new shape's key. */
export function add(kind, points) {
  if (kind === "contour") return `contour:${(battle().table.contours ??= []).push(points) - 1}`;
  const fort = ["hardpoint", "bunker"].includes(kind);
  return addFeature(fort ? { kind: "building", points, fort: { kind } } : { kind, points });
}

export function addSector({ points }, wall) {
  const corners = features().flatMap((each) => (each.kind === "building" ? each.points : []));
  const snapped = (point) => corners.find((corner) => distance(corner, point) < 0.15) ?? point;
  const sector = annexe(points, points[wall], points[(wall + 1) % points.length]);
  change(() => select(add("building", sector.map(snapped))));
}

export const isPartyWall = (sector, a, b) =>
  features().some((f) => f !== sector && f.kind === "building" && shared({ points: [a, b] }, f) === 2);

/** Gives a function that moves the shapes from where they are now. A fort's front turns with it. */
export function mover(shapes) {
  const before = shapes.map((each) => [each.points, each.feature?.fort?.facing ?? 0]);
  return (move, radians = 0) => shapes.forEach((each, n) => {
    each.points = before[n][0].map(move);
    if (radians && each.feature?.fort) each.feature.fort.facing = Math.round(before[n][1] + 720 + (radians * 180) / Math.PI) % 360;
  });
}

export const middle = (shapes) => centre(shapes.flatMap((each) => each.points));

/** Give each id that the scenario mentions its new value, or drop it if it has none. */
export function rename(ids) {
  const renamed = (list) => list.flatMap((id) => (ids.has(id) ? [ids.get(id)] : []));
  for (const objective of battle().objectives ?? []) objective.features &&= renamed(objective.features);
  for (const side of SIDES.map((name) => battle()[name])) {
    side.holds &&= renamed(side.holds);
    if (ids.has(side.command_drop?.feature)) side.command_drop.feature = ids.get(side.command_drop.feature);
    else delete side.command_drop;
  }
}

export function renumber() {
  const place = (f) => [isLine(f.kind), Math.floor(centre(f.points)[1] / 8), centre(f.points)[0]];
  const order = (a, b) => place(a).map((value, n) => value - place(b)[n]).find(Boolean) ?? 0;
  change(() => {
    select();
    features().sort(order);
    rename(new Map(features().map((feature, n) => [feature.id, String(n + 1)])));
    features().forEach((feature, n) => (feature.id = String(n + 1)));
  });
}

function transform(make, radians) {
  const shapes = assembly();
  if (shapes.length) change(() => mover(shapes)(make(middle(shapes)), radians));
}

export const nudge = (dx, dy) => transform(() => shifted(dx, dy));
export const actions = {
  turn: () => transform((about) => turned(about, Math.PI / 12), Math.PI / 12),
  grow: () => transform((about) => scaled(about, 1.15)),
  shrink: () => transform((about) => scaled(about, 1 / 1.15)),
  copy: () => change(() => select(...assembly().flatMap(({ type, feature, points }) => {
    const beside = points.map(shifted(2, 2)).map(rounded);
    if (feature) return addFeature({ ...structuredClone(feature), name: "", points: beside });
    return type === "contour" ? add("contour", beside) : [];
  }))),
  remove: () => change(() => {
    const { table } = battle();
    table.features = features().filter((_, n) => !selection.has(`feature:${n}`));
    table.contours = contours().filter((_, n) => !selection.has(`contour:${n}`));
    rename(new Map(features().map(({ id }) => [id, id])));
    select();
  }),
};
