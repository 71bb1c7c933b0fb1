import tQuantile from "@stdlib/stats-base-dists-t-quantile";
import { expect, it } from "vitest";
import { tCritical } from "../../../src/core/assess/distributions";
import { digits } from "./support";

it.each([1, 2, 3, 7, 30, 1000, 1e6, 1e8])(
  "finds Student's t with %d degrees of freedom as a library does",
  (freedom) => {
    const tails = [0.05, 1e-3, 1e-6, 1e-11];
    const expected = tails.map((tail) => -tQuantile(tail / 2, freedom));
    expect(
      digits(
        tails.map((tail) => tCritical(tail, freedom)),
        expected,
      ),
    ).toBeGreaterThan(freedom > 1000 ? 9 : 12);
  },
);
