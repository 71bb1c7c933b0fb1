// Least squares in exact rational arithmetic, as the oracle for accuracy.
const gcd = (a, b) => {
  while (b) [a, b] = [b, a % b];
  return a < 0n ? -a : a;
};
const reduce = (n, d) => [n / gcd(n, d), d / gcd(n, d)];
const add = ([a, b], [c, d]) => reduce(a * d + c * b, b * d);
const sub = (x, [c, d]) => add(x, [-c, d]);
const div = (x, [c, d]) => mul(x, [d, c]);
export const mul = ([a, b], [c, d]) => reduce(a * c, b * d);
export const power = ([a, b], exponent) => [a ** BigInt(exponent), b ** BigInt(exponent)];
const [ZERO, ONE] = [0n, 1n].map((n) => [n, 1n]);
const dot = (a, b) => a.reduce((sum, value, i) => add(sum, mul(value, b[i])), ZERO);

/** A float64's exact value. */
export function exact(value) {
  let denominator = 1n;
  for (; !Number.isInteger(value); value *= 2) denominator *= 2n;
  return [BigInt(value), denominator];
}

function toNumber([n, d]) {
  const shift = 40 + String(d).length - String(n).length;
  const scaled = shift >= 0 ? (n * 10n ** BigInt(shift)) / d : n / (d * 10n ** BigInt(-shift));
  return Number(`${scaled}e${-shift}`);
}

/** `columns` hold rationals, and `y` numbers. Solves the normal equation by Gauss–Jordan elimination. */
export function exactFit(columns, y) {
  const target = y.map(exact);
  const moments = columns.map((column) => dot(column, target));
  const rows = columns.map((a, i) => [
    ...columns.map((b) => dot(a, b)),
    moments[i],
    ...columns.map((_, j) => (i === j ? ONE : ZERO)),
  ]);
  const size = columns.length;
  for (let k = 0; k < size; k++) {
    const pivot = rows[k][k];
    rows[k] = rows[k].map((value) => div(value, pivot));
    for (let i = 0; i < size; i++) {
      const factor = rows[i][k];
      if (i !== k) rows[i] = rows[i].map((value, j) => sub(value, mul(factor, rows[k][j])));
    }
  }
  const theta = rows.map((row) => row[size]);
  const variance = div(sub(dot(target, target), dot(theta, moments)), exact(y.length - size));
  return {
    estimates: theta.map(toNumber),
    standardErrors: rows.map((row, i) => Math.sqrt(toNumber(mul(variance, row[size + 1 + i])))),
  };
}
