import { diverged } from "./descent/diverged";
import { notConverged } from "./descent/not-converged";
import { ambiguousFormat } from "./file/ambiguous-format";
import { missingValues } from "./file/missing-values";
import { notANumber } from "./file/not-a-number";
import { outOfDomain } from "./file/out-of-domain";
import { raggedRow } from "./file/ragged-row";
import { sentinelValue } from "./file/sentinel-value";
import { similarCategories } from "./file/similar-categories";
import { skippedLines } from "./file/skipped-lines";
import { unclosedQuote } from "./file/unclosed-quote";
import { undecodableText } from "./file/undecodable-text";
import { autocorrelation } from "./fit/autocorrelation";
import { curvedResiduals } from "./fit/curved-residuals";
import { extrapolation } from "./fit/extrapolation";
import { influentialRow } from "./fit/influential-row";
import { outlier } from "./fit/outlier";
import { overfit } from "./fit/overfit";
import { underfit } from "./fit/underfit";
import { unequalVariance } from "./fit/unequal-variance";
import { binaryTarget } from "./model/binary-target";
import { collinearity } from "./model/collinearity";
import { ignoredColumn } from "./model/ignored-column";
import { poorScaling } from "./model/poor-scaling";
import { singularMatrix } from "./model/singular-matrix";
import { targetLeak } from "./model/target-leak";
import { tooFewRows } from "./model/too-few-rows";

/** By what they need to run. Within each list a cause comes before what it can be mistaken for. */
export const RULES = {
  file: [
    undecodableText,
    unclosedQuote,
    raggedRow,
    skippedLines,
    ambiguousFormat,
    notANumber,
    missingValues,
    sentinelValue,
    similarCategories,
    outOfDomain,
  ],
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
  prediction: [extrapolation],
};
