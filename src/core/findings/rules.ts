import { diverged } from "./descent/diverged";
import { notConverged } from "./descent/not-converged";
import { fileRules } from "./file";
import { autocorrelation } from "./fit/autocorrelation";
import { curvedResiduals } from "./fit/curved-residuals";
import { influentialRow } from "./fit/influential-row";
import { outlier } from "./fit/outlier";
import { overfit } from "./fit/overfit";
import { underfit } from "./fit/underfit";
import { unequalVariance } from "./fit/unequal-variance";
import { binaryTarget } from "./model/binary-target";
import { collinearity } from "./model/collinearity";
import { ignoredColumn } from "./model/ignored-column";
import { outOfDomain } from "./model/out-of-domain";
import { poorScaling } from "./model/poor-scaling";
import { singularMatrix } from "./model/singular-matrix";
import { targetLeak } from "./model/target-leak";
import { tooFewRows } from "./model/too-few-rows";

/** By what they need to run. Within each list a cause comes before what it can be mistaken for. */
export const RULES = {
  file: [...fileRules, outOfDomain],
  model: [ignoredColumn, singularMatrix, tooFewRows, binaryTarget, poorScaling, diverged, notConverged],
  fit: [
    targetLeak,
    overfit,
    underfit,
    collinearity,
    curvedResiduals,
    unequalVariance,
    autocorrelation,
    influentialRow,
    outlier,
  ],
};
