import { range } from "../arrays";
import { submatrix, zeros } from "./matrix";
import { triangularise, type Piece } from "./triangular";

/**
 * Pieces with the same AᵀA in far fewer rows, for pieces that have a few columns of their own beside those that all
 * have, as a category's levels do. Factored with its own columns first, a piece keeps one row for each of those. Its
 * other rows hold the common columns alone, and merge into one small triangle.
 */
export function condense(pieces: Piece[]): Piece[] {
  const placesOf = ({ matrix, places }: Piece): number[] => places ?? range(0, matrix.columns);
  const common = pieces.map(placesOf).reduce((left, right) => {
    const present = new Set(right);
    return left.filter((place) => present.has(place));
  });
  if (pieces.every(({ matrix }) => matrix.columns === common.length)) return pieces;

  const isCommon = new Set(common);
  const tops: Piece[] = [];
  let rest = zeros(common.length, common.length);
  for (const piece of pieces) {
    const own = placesOf(piece).filter((place) => !isCommon.has(place));
    const places = [...own, ...common];
    const order = new Map(places.map((place, j) => [place, j]));
    const reordered = { matrix: piece.matrix, places: placesOf(piece).flatMap((place) => order.get(place) ?? []) };
    const r = triangularise([reordered], places.length);
    tops.push({ matrix: submatrix(r, range(0, r.columns), 0, own.length), places });
    const below = submatrix(r, range(own.length, r.columns), own.length);
    rest = triangularise([{ matrix: below }], common.length, rest);
  }
  return [...tops, { matrix: rest, places: common }];
}
