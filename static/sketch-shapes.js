// The geometry of a sketch, in feet, with y running down. These figures are only shown: the server measures again.

export const distance = ([x1, y1], [x2, y2]) => Math.hypot(x2 - x1, y2 - y1);
export const midway = ([x1, y1], [x2, y2]) => [(x1 + x2) / 2, (y1 + y2) / 2];
export const links = (points) => points.slice(1).map((point, place) => [points[place], point]);
export const edges = (ring) => links([...ring, ring[0]]);
export const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
export const length = (points) => sum(links(points).map((link) => distance(...link)));
export const area = (ring) => Math.abs(sum(edges(ring).map(([[x1, y1], [x2, y2]]) => x1 * y2 - x2 * y1))) / 2;
export const rounded = (number, places) => Number(number.toFixed(places));
export const bearing = (degrees) => ((degrees % 360) + 360) % 360;

export function boxAround(points) {
  const across = points.map(([x]) => x);
  const down = points.map(([, y]) => y);
  const [left, top, right, bottom] = [Math.min(...across), Math.min(...down), Math.max(...across), Math.max(...down)];
  return { left, top, right, bottom, width: right - left, depth: bottom - top, middle: midway([left, top], [right, bottom]) };
}

export function rectangle([x, y], width, depth) {
  return [[-1, -1], [1, -1], [1, 1], [-1, 1]].map(([across, down]) => [x + (across * width) / 2, y + (down * depth) / 2]);
}

export function octagon([x, y], width) {
  const corners = [[-0.4, -1], [0.4, -1], [1, -0.4], [1, 0.4], [0.4, 1], [-0.4, 1], [-1, 0.4], [-1, -0.4]];
  return corners.map(([across, down]) => [x + (across * width) / 2, y + (down * width) / 2]);
}

export function turned([x, y], degrees, [aboutX, aboutY] = [0, 0]) {
  const [sine, cosine] = [Math.sin((degrees * Math.PI) / 180), Math.cos((degrees * Math.PI) / 180)];
  return [aboutX + (x - aboutX) * cosine - (y - aboutY) * sine, aboutY + (x - aboutX) * sine + (y - aboutY) * cosine];
}

// A shape's box as it would be if the shape were not turned.
export const frameOf = (shape) => boxAround(shape.points.map((point) => turned(point, -shape.turn)));
export const middleOf = (shape) => turned(frameOf(shape).middle, shape.turn);

export function move(shape, across, down) {
  shape.points = shape.points.map(([x, y]) => [x + across, y + down]);
}

export function turnTo(shape, degrees) {
  const middle = middleOf(shape);
  shape.points = shape.points.map((point) => turned(point, degrees - shape.turn, middle));
  shape.turn = bearing(degrees);
}

// `fixed` is the point of its frame that stays where it is.
export function stretch(shape, wider, deeper, [fixedX, fixedY] = frameOf(shape).middle) {
  shape.points = shape.points.map((point) => {
    const [x, y] = turned(point, -shape.turn);
    return turned([fixedX + (x - fixedX) * wider, fixedY + (y - fixedY) * deeper], shape.turn);
  });
}

export function distanceToEdge([x, y], [[x1, y1], [x2, y2]]) {
  const along = ((x - x1) * (x2 - x1) + (y - y1) * (y2 - y1)) / ((x2 - x1) ** 2 + (y2 - y1) ** 2 || 1);
  const within = Math.max(0, Math.min(1, along));
  return distance([x, y], [x1 + within * (x2 - x1), y1 + within * (y2 - y1)]);
}

function spans(ring, x) {
  const crossed = edges(ring).filter(([[x1], [x2]]) => x1 <= x !== x2 <= x);
  const heights = crossed.map(([[x1, y1], [x2, y2]]) => y1 + ((x - x1) * (y2 - y1)) / (x2 - x1)).sort((a, b) => a - b);
  return links(heights).filter((_, place) => place % 2 === 0);
}

export const contains = (ring, [x, y]) => spans(ring, x).some(([top, bottom]) => top <= y && y <= bottom);

// The ground that the rings cover together, by the same upright strips as on the server.
export function coveredArea(rings) {
  const sides = rings.flatMap(edges);
  const cuts = new Set(rings.flat().map(([x]) => x));
  for (const [place, [[ax, ay], [bx, by]]] of sides.entries()) {
    for (const [[cx, cy], [dx, dy]] of sides.slice(place + 1)) {
      const slant = (bx - ax) * (dy - cy) - (by - ay) * (dx - cx);
      const first = ((cx - ax) * (dy - cy) - (cy - ay) * (dx - cx)) / slant;
      const second = ((cx - ax) * (by - ay) - (cy - ay) * (bx - ax)) / slant;
      if (first > 0 && first < 1 && second > 0 && second < 1) cuts.add(ax + first * (bx - ax));
    }
  }
  let total = 0;
  for (const [left, right] of links([...cuts].sort((a, b) => a - b))) {
    let reached = -Infinity;
    for (const [top, bottom] of rings.flatMap((ring) => spans(ring, (left + right) / 2)).sort(([a], [b]) => a - b)) {
      total += Math.max(bottom - Math.max(top, reached), 0) * (right - left);
      reached = Math.max(reached, bottom);
    }
  }
  return total;
}

export const feet = (number) => `${rounded(number, 1).toLocaleString("en-US")} ft`;
export const squareFeet = (number) => `${Math.round(number).toLocaleString("en-US")} sq ft`;
