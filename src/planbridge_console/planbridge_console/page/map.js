// The home from above. Boxes are [x, y, yaw, length, width] on the map, in metres.

const MARGIN_PX = 12;

export class MapView {
  constructor(canvas, redraw) {
    Object.assign(this, { canvas, redraw, pen: canvas.getContext("2d"), zoom: 1, centre: null, follows: false });
    this.walls = new Image();
    this.walls.onload = redraw;
    new ResizeObserver(redraw).observe(canvas);
    canvas.onpointerdown = (event) => canvas.setPointerCapture(event.pointerId);
    canvas.onpointermove = (event) => event.buttons && !this.isGrabbed && this.shift(-event.movementX, event.movementY);
    canvas.onkeydown = (event) => {
      if (this.takeKey?.(event)) return event.preventDefault();
      const step = { ArrowLeft: [-40, 0], ArrowRight: [40, 0], ArrowUp: [0, 40], ArrowDown: [0, -40] }[event.key];
      if (step) event.preventDefault(), this.shift(...step);
    };
  }

  shift(right, up) {
    if (!this.middle) return;
    this.look({ centre: [this.middle[0] + right / this.scale, this.middle[1] + up / this.scale], follows: false });
  }

  look(change) {
    Object.assign(this, change);
    this.zoom = Math.min(Math.max(this.zoom, 0.5), 64);
    this.redraw();
  }

  draw(state) {
    const { canvas, pen } = this;
    const [width, height, density] = [canvas.clientWidth, canvas.clientHeight, devicePixelRatio];
    Object.assign(canvas, { width: width * density, height: height * density });
    if (!state.home || !width || !height) return;
    const style = getComputedStyle(canvas);
    this.colour = (name) => style.getPropertyValue(name) || name;
    const [left, bottom, right, top] = bounds(state);
    this.scale = this.zoom * Math.min((width - 2 * MARGIN_PX) / (right - left), (height - 2 * MARGIN_PX) / (top - bottom));
    this.middle = (this.follows && state.robot?.pose) || this.centre || [(left + right) / 2, (bottom + top) / 2];
    this.toPixels = ([x, y]) => [width / 2 + (x - this.middle[0]) * this.scale, height / 2 - (y - this.middle[1]) * this.scale];
    this.toMap = ([x, y]) => [this.middle[0] + (x - width / 2) / this.scale, this.middle[1] - (y - height / 2) / this.scale];
    pen.scale(density, density);
    this.drawHome(state);
    this.drawMovers(state);
    this.drawNames(state, width, height);
  }

  drawHome({ home, map, things }) {
    const { pen } = this;
    for (const room of Object.values(home.rooms)) this.shape(room, "--floor", "--line");
    if (map) {
      const source = `data:image/png;base64,${map.png}`;
      if (this.walls.src !== source) this.walls.src = source;
      pen.save();
      pen.translate(...this.toPixels(map.origin));
      pen.scale(this.scale, -this.scale);
      pen.rotate(map.origin[2]);
      pen.imageSmoothingEnabled = false;
      if (this.walls.naturalWidth) pen.drawImage(this.walls, 0, 0, ...map.size);
      pen.restore();
    }
    for (const room of this.showsRooms ? Object.values(home.rooms) : []) this.line([...room, room[0]], "--good", [2, 4], 1.5);
    const lit = new Set(things?.on);
    for (const [name, box] of Object.entries(home.furniture)) this.shape(corners(box), lit.has(name) ? "--lit" : "--furniture", "--quiet");
    for (const door of things?.doors ?? []) this.shape(corners(door), "--furniture", "--quiet");
    for (const zone of Object.values(home.zones)) this.line([...zone, zone[0]], "--bad", [6, 4]);
    for (const place of Object.values(home.places)) this.dot(place, 0, "--quiet", 2);
  }

  drawMovers({ home, things, robot, trail, plan, people }) {
    this.pen.globalAlpha = 0.35;
    this.line(trail, "--accent", []);
    this.pen.globalAlpha = 1;
    this.line(plan?.points ?? [], "--accent", [5, 5]);
    if (robot?.pose) {
      const [x, y, yaw] = robot.pose;
      const size = Math.max(home.radius, 7 / this.scale);
      const ahead = (turn, share) => [x + share * size * Math.cos(yaw + turn), y + share * size * Math.sin(yaw + turn)];
      for (const hand of robot.hands) this.line([robot.pose, hand], "--accent", [], 5);
      this.dot(robot.pose, size, "--accent");
      this.shape([ahead(0, 0.75), ahead(2.4, 0.6), ahead(-2.4, 0.6)], "--card", "--card");
    }
    for (const person of people?.points ?? []) this.dot(person, 0.2, "--bad", 5);
    for (const { box, state, colour } of Object.values(things?.things ?? {})) {
      const [x, y, yaw, ...size] = box;
      this.pen.globalAlpha = state === "remembered" ? 0.4 : 1;
      if (state === "person") this.dot(box, size[0] / 2, "--bad", 5);
      else this.shape(corners([x, y, yaw, ...size.map((side) => Math.max(side, 7 / this.scale))]), colour ?? "--quiet", "--ink");
    }
    this.pen.globalAlpha = 1;
  }

  // The more important names first. One that finds no free room is left out, until the map is zoomed in.
  drawNames({ home, things }, width, height) {
    const { pen } = this;
    const isInView = ([x, y]) => x > 0 && y > 0 && x < width && y < height;
    const movable = Object.entries(things?.things ?? {}).filter(([, { box }]) => isInView(this.toPixels(box)));
    const isSpacious = this.scale > 12;
    const taken = isSpacious ? movable.map(([, { box }]) => [...this.toPixels(box), 4]) : [];
    const names = [
      ...movable.filter(([, { state }]) => isSpacious || state === "person").map(([name, { box }]) => [name, box, "--ink", 11]),
      ...Object.entries(isSpacious ? home.furniture : {}).map(([name, box]) => [name, box, "--quiet", 11]),
      ...Object.entries(isSpacious ? home.places : {}).map(([name, at]) => [name, at, "--quiet", 11]),
      ...Object.entries(home.rooms)
        .map(([address, room]) => [address.replace(/^[^.]+\.(?=[^.]+$)/, ""), room]) // without its building
        .filter(([name, room]) => widthOf(room) * this.scale > 4 * name.length)
        .map(([name, room]) => [name, middleOf(room), "--quiet", 13]),
    ];
    Object.assign(pen, { textAlign: "center", textBaseline: "middle", lineWidth: 3, lineJoin: "round", strokeStyle: this.colour("--floor") });
    pen.setLineDash([]);
    for (const [name, at, colour, size] of names) {
      const [x, y] = this.toPixels(at);
      if (!isInView([x, y])) continue;
      pen.font = `${size}px system-ui, sans-serif`;
      const text = name.replace(/\.n\.\d+_\d+$/, "").replaceAll("_", " ").slice(0, 28);
      const half = pen.measureText(text).width / 2 + 2;
      const spots = [[x, y - 13], [x, y + 13], [x + half + 7, y], [x - half - 7, y], [x, y - 27], [x, y + 27]];
      const isFree = ([a, b]) => a > half && a < width - half && taken.every(([c, d, other]) => Math.abs(a - c) > half + other || Math.abs(b - d) > 11);
      const spot = spots.find(isFree);
      if (!spot) continue;
      taken.push([...spot, half]);
      pen.fillStyle = this.colour(colour);
      pen.strokeText(text, ...spot);
      pen.fillText(text, ...spot);
    }
  }

  trace(points) {
    this.pen.beginPath();
    for (const point of points) this.pen.lineTo(...this.toPixels(point));
  }

  shape(points, fill, edge) {
    this.trace(points);
    Object.assign(this.pen, { fillStyle: this.colour(fill), strokeStyle: this.colour(edge), lineWidth: 1 });
    this.pen.setLineDash([]);
    this.pen.closePath();
    this.pen.fill();
    this.pen.stroke();
  }

  line(points, colour, dashes, lineWidth = 2) {
    this.trace(points);
    Object.assign(this.pen, { strokeStyle: this.colour(colour), lineWidth, lineCap: "round", lineJoin: "round" });
    this.pen.setLineDash(dashes);
    this.pen.stroke();
  }

  dot(at, radius, colour, leastPx = 0) {
    this.pen.beginPath();
    this.pen.arc(...this.toPixels(at), Math.max(radius * this.scale, leastPx), 0, 2 * Math.PI);
    this.pen.fillStyle = this.colour(colour);
    this.pen.fill();
  }
}

export function corners([x, y, yaw, length, width]) {
  const [cos, sin] = [Math.cos(yaw), Math.sin(yaw)];
  return [[1, 1], [-1, 1], [-1, -1], [1, -1]].map(([ahead, left]) => [
    x + (ahead * length * cos - left * width * sin) / 2,
    y + (ahead * length * sin + left * width * cos) / 2,
  ]);
}

function widthOf(points) {
  const xs = points.map(([x]) => x);
  return Math.max(...xs) - Math.min(...xs);
}

export function middleOf(points) {
  return [0, 1].map((axis) => points.reduce((sum, point) => sum + point[axis], 0) / points.length);
}

// Of the map. A robot without one works close by, so its room would be mostly empty.
function bounds({ home, map, robot }) {
  const points = Object.values(home.furniture).flatMap(corners);
  if (robot?.pose) points.push(...corners([...robot.pose, 3 * home.radius, 3 * home.radius]));
  if (map) {
    const [[x, y, yaw], [length, width]] = [map.origin, map.size];
    const [middle] = corners([x, y, yaw, length, width]);
    points.push(...corners([...middle, yaw, length, width]));
  }
  const [xs, ys] = [0, 1].map((axis) => points.map((point) => point[axis]));
  return points.length ? [Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)] : [-1, -1, 1, 1];
}
