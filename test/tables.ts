// Small synthetic tables whose least-squares fit is known, for the tests that run in an editor.

/** Noise that sums to zero and is uncorrelated with the row number over every 8 rows. */
const NOISE = [1, -1, -1, 1, -0.5, 0.5, 0.5, -0.5];

/** y = 10 + slope·x exactly in the least-squares sense, for a row count that is a multiple of 8. */
export function line(slope, rows = 24) {
  const cells = Array.from({ length: rows }, (_, row) => `${row},${10 + slope * row + NOISE[row % 8]}\n`);
  return `x,y\n${cells.join("")}`;
}

/** The same line over 8 values of x, repeated to at least this many bytes. */
export function longLine(slope, bytes) {
  const padded = (value) => value.toFixed(12);
  const rows = NOISE.map((noise, x) => `${padded(x)},${padded(10 + slope * x + noise)}\n`).join("");
  return `x,y\n${rows.repeat(Math.ceil(bytes / rows.length))}`;
}

/** Over the size at which VS Code stops giving extensions a document. */
export const OVER_50_MB = 51 * 2 ** 20;

/** growth = 10 + 2·celsius, with a kelvin column that adds nothing. */
export function dependent(kelvin = "kelvin") {
  const cells = Array.from({ length: 24 }, (_, row) => {
    const celsius = row / 2;
    return `${celsius},${(celsius + 273.15).toFixed(2)},${10 + 2 * celsius + NOISE[row % 8]}\n`;
  });
  return `celsius,${kelvin},growth\n${cells.join("")}`;
}
